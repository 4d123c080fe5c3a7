"""How often real prompts recall the notes of unrelated projects: `python -m benchmarks.quiet [--split heldout]`."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from benchmarks import histories, routing, spread
from benchmarks.sweep import add_sweep_option, each_value
from leafnote.recall.gate import Decision, decide
from leafnote.recall.scoring import score
from leafnote.text.prompts import ends

PROMPTS_OF_A_REPOSITORY = 60  # So that no one person's prompts decide the figures.
SMALL_SIZES = (1, 3, 10)


@dataclass(frozen=True)
class Repository:
    source: histories.Source
    prompts: list[histories.Prompt]
    usage: spread.Usage


def read_repositories(split: str, clones: Path) -> list[Repository]:
    found = []
    for source in histories.sources(split):
        prompts = list(histories.prompts(source, clones))
        found.append(Repository(source, prompts, spread.read_usage(source.language, (one.text for one in prompts))))
    return found


def each_unseen(repositories: list[Repository]) -> Iterator[Repository]:
    """Each repository in turn, with its own words left out of the lexicon's counts while the loop's body runs."""
    for repository in repositories:
        others = [other.usage for other in repositories if other is not repository]
        with spread.counted_from(others) if repository.source.split == "tuning" else nullcontext():
            yield repository


def invented_split(split: str) -> str:
    """The invented projects that go with a split of the real histories."""
    return "tuning" if split == "tuning" else "heldout"


def add_options(parser: argparse.ArgumentParser) -> None:
    """What every routing benchmark on real histories takes."""
    parser.add_argument("--split", choices=histories.SPLITS, default="tuning", help="tune only on tuning")
    histories.add_clones_option(parser)
    add_sweep_option(parser)


def measure(repositories: list[Repository], projects: list[routing.Project]) -> dict[str, float]:
    """Each prompt goes to every project of its language, as the first of a session."""
    indexes = [routing.compile_project(project, cues=True) for project in projects]
    count: Counter[str] = Counter()
    for repository in each_unseen(repositories):
        sample = random.Random(0).sample(repository.prompts, min(len(repository.prompts), PROMPTS_OF_A_REPOSITORY))
        for project, index in zip(projects, indexes, strict=True):
            core_leaves, core_notes = routing.core_of(project)
            for prompt in sample if project["language"] == repository.source.language else ():
                decision = decide(score(index, ends(prompt.text), skip=core_notes), core_leaves)
                characters = _characters(project, decision)
                whole = any(note.form == "whole" for note in decision.notes)
                count.update(prompts=1, anything=bool(characters), whole=whole, characters=characters)
    return {name: count[name] / count["prompts"] for name in ("anything", "whole", "characters")}


def _characters(project: routing.Project, decision: Decision) -> int:
    """The length of what is sent, without the wording around it."""
    forms = {choice.name: choice.form for choice in decision.notes + decision.leaves if choice.form}
    texts = [leaf["label"] for leaf in project["leaves"] if leaf["path"] in forms]
    texts += [note["description"] for note in project["notes"] if note["name"] in forms]
    texts += [note["body"] for note in project["notes"] if forms.get(note["name"]) == "whole"]
    return sum(map(len, [*forms, *texts]))


def _shrunk(project: routing.Project, size: int) -> routing.Project:
    return {**project, "leaves": [], "notes": random.Random(0).sample(project["notes"], size)}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quiet", description="Measure needless recall.")
    add_options(parser)
    parser.add_argument("--small", action="store_true", help="also try memories of a few notes")
    options = parser.parse_args(argv)
    repositories = read_repositories(options.split, options.clones)
    projects = routing.read_projects(routing.DATA / invented_split(options.split))
    memories = {"whole projects": projects}
    if options.small:
        memories |= {f"{size} of their notes": [_shrunk(one, size) for one in projects] for size in SMALL_SIZES}
    for _ in each_value(options.sweep):
        for name, memory in memories.items():
            figures = measure(repositories, memory)
            print(
                f"Unrelated notes, {options.split}, {name}: anything {figures['anything']:.1%},"
                f" a whole note {figures['whole']:.1%}, {figures['characters']:.0f} characters"
            )


if __name__ == "__main__":
    main()
