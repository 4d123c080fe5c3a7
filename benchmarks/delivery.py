"""How many of the notes that real prompts need reach the agent whole: `python -m benchmarks.delivery`."""

import argparse
import shlex
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks import histories, routing
from benchmarks.scratch import Scratch, new_project
from benchmarks.sweep import add_sweep_option, each_value
from leafnote.memory.places import TYPES
from leafnote.text.plain import one_line

DATA = Path(__file__).parent / "data" / "recall"
REAL_STRANGERS = 3  # Other real projects whose notes crowd a memory, beside one invented project in each language.


def strangers(case: routing.Project) -> list[routing.Project]:
    """About 200 notes of unrelated projects."""
    real = [other for other in routing.read_projects(DATA / "tuning") if other["repo"] != case["repo"]]
    invented = {other["language"]: other for other in routing.read_projects(routing.DATA / "tuning")}
    others = [*real[:REAL_STRANGERS], *invented.values()]
    notes = ((number, note) for number, other in enumerate(others) for note in other["notes"])
    return [{**note, "name": f"{note['name']}-{number}", "standing": False} for number, note in notes]


def replay(project: Scratch, case: routing.Project, clones: Path) -> Counter[str]:
    """A need is met when the note's text came with this prompt, an earlier one of its session, or the start."""
    source = histories.Source(case["repo"], case["commit"], case["language"], "")
    texts = {prompt.id: prompt.text for prompt in histories.prompts(source, clones)}
    notes, count = {note["name"]: note for note in case["notes"]}, Counter[str]()
    for session in case["sessions"]:
        sent = project.start(session["session"])
        count.update(sessions=1, start=len(sent))
        for label in session["prompts"]:
            sent += (context := project.prompt(session["session"], texts[label["id"]]))
            count.update(prompts=1, later=len(context))
            for note in (notes[name] for name in label["needs"]):
                kind = "standing" if note["standing"] else "other"
                count.update({kind: 1, f"met {kind}": one_line(note["body"]) in one_line(sent)})
    return count


def measure(case: routing.Project, clones: Path, crowded: bool, budget: int, grower: str = "") -> Counter[str]:
    with new_project(case["language"]) as project:
        project.configure(caps=dict.fromkeys(TYPES, 1000), start_budget=budget)
        for note in case["notes"] + (strangers(case) if crowded else []):
            project.write_note(note)
        if grower:
            project.set_reader(shlex.split(grower))
            project.run("tree", "--grow", "--yes")
        project.configure(capture="off")
        return replay(project, case, clones)


def row(title: str, count: Counter[str]) -> str:
    shares = [f"{count[f'met {kind}']} of {count[kind]} {kind}" for kind in ("standing", "other")]
    whole = (count["met standing"] + count["met other"]) / (count["standing"] + count["other"])
    sizes = f"{count['start'] / count['sessions']:.0f} at the start, {count['later'] / count['prompts']:.0f} a prompt"
    return f"{title}: {whole:.0%} whole ({', '.join(shares)}); characters: {sizes}"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.delivery", description=__doc__)
    parser.add_argument("--split", choices=("tuning", "heldout"), default="tuning", help="tune only on tuning")
    parser.add_argument("--grow", default="", metavar="COMMAND", help="first run `tree --grow` with this reader")
    histories.add_clones_option(parser)
    add_sweep_option(parser)
    options = parser.parse_args(argv)
    cases = routing.read_projects(DATA / options.split)
    memories = {"30 notes": (False, 8000), "30 notes, router alone": (False, 0), "230 notes, router alone": (True, 0)}
    for _ in each_value(options.sweep):
        for title, (crowded, budget) in memories.items():
            counts = (measure(case, options.clones, crowded, budget, options.grow) for case in cases)
            print(row(title, sum(counts, Counter())), flush=True)


if __name__ == "__main__":
    main()
