"""What each hook costs: `python -m benchmarks.speed [NOTES...]`.

A hook is run as its host runs it, through `sh` and in a new process, in turns with `python -c pass`. Each figure is
the median of the ratios of such pairs, so it depends little on the machine or its load.
"""

import argparse
import itertools
import json
import os
import random
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from benchmarks.routing import DATA, core_of, read_projects
from leafnote.hosts import HOSTS
from leafnote.hosts.commands import hook_command
from leafnote.memory.document import write_document
from leafnote.memory.places import MEMORY, TYPES
from leafnote.system import launcher

SIZES = (110, 1100, 10_000)
ROUNDS = 25
EDITS = 7
NOTES_WITH_TRIGGERS = 20
RULE_FILES = 20
FAILURE = "Exit code 1\nnpm ERR! Could not resolve dependency: peer react@18 from some-widget"
HOOK = hook_command(HOSTS["claude"], "local", portable=False)
BARE = f"{shlex.quote(sys.executable)} -c pass"
# A child's peak counts its parent's, so a small process stands between.
PEAK = "import os, resource, sys; os.system(sys.argv[1]); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"


class Bench:
    def __init__(self, folder: Path) -> None:
        self.root = folder / "project"
        self.root.mkdir()
        own = {"CLAUDE_PROJECT_DIR": str(self.root), "LEAFNOTE_WORKSPACE": ""}
        own |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(folder))
        self.env = {**os.environ, **own, "PYTHONDONTWRITEBYTECODE": ""}
        self.prompts: list[str] = []

    def run(self, command: str, stdin: str = "") -> str:
        options = {"cwd": self.root, "env": self.env, "shell": True, "capture_output": True}
        return subprocess.run(command, input=stdin, encoding="utf-8", check=True, **options).stdout

    def write(self, relative: str, text: str) -> None:
        path = self.root / MEMORY / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    def fill(self, size: int) -> None:
        """The tuning projects, their notes recombined until there are `size`."""
        projects, rng = read_projects(DATA / "tuning"), random.Random(0)
        notes = [note for project in projects for note in project["notes"]]
        leaves = {leaf["path"]: leaf for project in projects for leaf in project["leaves"]}
        core = sorted({path for project in projects for path in core_of(project)[0]})
        rng.shuffle(notes)
        assignments = {}
        for number, note in zip(range(size), itertools.cycle(notes)):
            name, metadata = f"{note['name']}-{number}", {"cues": note["cues"]}
            if number < NOTES_WITH_TRIGGERS:
                metadata |= {"commands": [f"tool{number} deploy"], "paths": [f"area{number}/**"]}
            fields = {key: note[key] for key in ("description", "type", "tags")}
            fields |= {"name": name, "created": date.today(), "metadata": metadata}
            self.write(f"{note['type']}/{name}.md", write_document(fields, f"{rng.choice(notes)['body']} t{number}"))
            assignments[name] = [path for path in note["leaves"] if path not in core or number < SIZES[0]]
        for path, leaf in leaves.items():
            self.write(
                f"v3/data/leaves/{path}.md", write_document({"path": path, "in_core": path in core}, leaf["label"])
            )
        self.write("v3/data/assignments.json", json.dumps(assignments))
        self.write("v3/data/core.json", json.dumps({"alwaysOn": core}))
        self.write("config.yaml", f"caps: {json.dumps(dict.fromkeys(TYPES, size))}\n")
        cases = [case for project in projects for case in project["prompts"] if case["kind"] == "literal"]
        self.prompts = [case["prompt"] for case in rng.sample(cases, ROUNDS)]

    def add_layers(self) -> None:
        """A private and a personal note, and rule files for several tools and folders."""
        self.run("git init -q")
        for layer in ("private", "personal"):
            self.run(f"{launcher.through_python()} add 'Keep {layer} answers short.' --type user --layer {layer}")
        for number in range(RULE_FILES):
            path = self.root / (f"area{number}/AGENTS.md" if number % 2 else f".cursor/rules/rule{number}.mdc")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(f"## Topic {n}\n\n{self.prompts[number + n]}\n\n" for n in range(5)), "utf-8")

    def seconds(self, command: str, stdin: str = "") -> float:
        started = time.perf_counter()
        self.run(command, stdin)
        return time.perf_counter() - started

    def ratio(self, name: str, session: int, **fields: object) -> float:
        return self.seconds(HOOK, event(name, session, **fields)) / self.seconds(BARE)

    def peak_megabytes(self) -> float:
        command = shlex.join([sys.executable, "-c", PEAK, f"({HOOK}) >/dev/null"])
        peak = int(self.run(command, event("UserPromptSubmit", -1, prompt=self.prompts[0])))
        return peak / (1024**2 if sys.platform == "darwin" else 1024)


def event(name: str, session: int, **fields: object) -> str:
    return json.dumps({"hook_event_name": name, "session_id": f"s{session}", **fields})


def first_build(size: int, python: str) -> float:
    """In seconds, with the leafnote that `python` has."""
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        bench.fill(size)
        return bench.seconds(shlex.join([python, *launcher.PYTHON_ARGUMENTS, "route", "warm"]))


def measure(size: int, layered: bool = False) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        bench.fill(size)
        build = bench.seconds(f"{launcher.through_python()} route warm") / bench.seconds(BARE)
        if layered:
            bench.add_layers()
        bench.ratio("SessionStart", -1, source="startup")
        ratios: dict[str, list[float]] = defaultdict(list)
        for n, prompt in enumerate(bench.prompts):
            ratios["SessionStart"].append(bench.ratio("SessionStart", n, source="startup"))
            ratios["prompt"].append(bench.ratio("UserPromptSubmit", n, prompt=prompt))
            call = {"tool_name": "Bash", "tool_input": {"command": "git status && pytest -q"}}
            ratios["tool, no match"].append(bench.ratio("PreToolUse", n, **call))
            ratios["failure"].append(bench.ratio("PostToolUseFailure", n, error=FAILURE, **call))
            ratios["Stop"].append(bench.ratio("Stop", n))
        peak = bench.peak_megabytes()
        edited = ratios["prompt after an edit"] = []
        for path in sorted((bench.root / MEMORY / "project").iterdir())[:EDITS]:
            path.write_text(path.read_text("utf-8") + "One more line.\n", "utf-8")
            edited.append(bench.ratio("UserPromptSubmit", 0, prompt=bench.prompts[0]))
    medians = {name: f"{statistics.median(values):.1f}" for name, values in ratios.items()}
    return {
        "notes": f"{size:,}" + ", layered" * layered,
        **medians,
        "first build": f"{build:.0f}",
        "peak MB": f"{peak:.0f}",
    }


def outside_a_project() -> tuple[float, float]:
    """The ratio, and a bare start in milliseconds."""
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        ratios = [bench.ratio("UserPromptSubmit", 0, prompt="hello") for _ in range(ROUNDS)]
        return statistics.median(ratios), 1000 * statistics.median(bench.seconds(BARE) for _ in range(ROUNDS))


def installed_megabytes() -> float:
    """The files of leafnote and of all that it requires."""
    waiting, sizes = ["leafnote"], {}
    while waiting:
        try:
            package = distribution(waiting.pop())
        except PackageNotFoundError:
            continue  # Required on another system.
        if package.name not in sizes:
            sizes[package.name] = sum(
                os.path.getsize(file.locate()) for file in package.files or () if os.path.isfile(file.locate())
            )
            waiting += [re.split(r"[^\w.-]", need)[0] for need in package.requires or () if "extra ==" not in need]
    return sum(sizes.values()) / 1e6


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description="Measure what the hooks cost.")
    parser.add_argument("sizes", nargs="*", type=int, metavar="NOTES", default=SIZES)
    parser.add_argument("--against", metavar="PYTHON", help="only compare first builds with its leafnote")
    options = parser.parse_args(argv)
    sizes = options.sizes
    if options.against:
        for size in sizes:
            ours, theirs = first_build(size, sys.executable), first_build(size, options.against)
            print(f"First build of {size:,} notes: {ours:.1f} s against {theirs:.1f} s, or {ours / theirs:.2f}")
        return
    outside, bare = outside_a_project()
    print(f"Speed, as multiples of `python -c pass` ({bare:.0f} ms here)\n")
    for number, (size, layered) in enumerate([(sizes[0], True), *((size, False) for size in sizes)]):
        row = measure(size, layered)
        if number == 0:
            print(f"| {' | '.join(row)} |\n|{'---|' * len(row)}")
        print(f"| {' | '.join(cell.rjust(len(name)) for name, cell in row.items())} |", flush=True)
    print(f"\nOutside a project: {outside:.1f}. Installed: {installed_megabytes():.0f} MB.")


if __name__ == "__main__":
    main()
