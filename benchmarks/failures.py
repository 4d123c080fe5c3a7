"""Which failed commands recall a note: `python -m benchmarks.failures [--split heldout]`.

Real failures go to invented projects, whose notes explain none of them. Invented ones, each with the note that
explains it, are in `data/routing/failures.json`.
"""

import argparse
import html
import json
import random
import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks import histories, quiet, routing
from benchmarks.sweep import each_value
from leafnote.cache.terms import TermIndex
from leafnote.compiler.postings import put_note
from leafnote.recall.failure import explaining_note

PAIRS = routing.DATA / "failures.json"
FAILURES_OF_A_REPOSITORY = 30

_BLOCK = re.compile(r"^```\w*\n(.*?)^```", re.DOTALL | re.MULTILINE)
_FAILED = re.compile(
    r"^(?:Exit code:? [1-9]|Process exited with code [1-9]|Traceback \(most|npm (?:ERR!|error)|fatal: "
    r"|FAIL(?:ED|URE)?\b|(?:\w*Error|error|ERROR)(?:\[\w+\])?: (?![{\w.]+[,;]$))|: (?:error \w+: |command not found)",
    re.MULTILINE,
)


def real_failures(source: histories.Source, clones: Path) -> list[str]:
    """A sample of the tool results and pastes in a repository's histories that show a command failing."""
    blocks = (block for history in histories._histories(source, clones) for block in _BLOCK.findall(history))
    found = sorted({html.unescape(block) for block in blocks if _FAILED.search(block)})
    return random.Random(0).sample(found, min(len(found), FAILURES_OF_A_REPOSITORY))


def false_alarms(repositories: list[quiet.Repository], failures: dict[str, list[str]], split: str) -> list[bool]:
    """For each real failure in each project, whether it gets a note."""
    indexes = [routing.compile_project(project, cues=True) for project in routing.read_projects(routing.DATA / split)]
    return [
        explaining_note(index, output) is not None
        for repository in quiet.each_unseen(repositories)
        for output in failures[repository.source.repo]
        for index in indexes
    ]


def found(index: TermIndex, split: str) -> list[bool]:
    """Add the notes of the invented failures to an index, and tell for each failure whether it gets its own."""
    pairs = json.loads(PAIRS.read_text("utf-8"))[split]
    for number, pair in enumerate(pairs):
        put_note(index, f"n{number}", pair["description"], [], [], pair["body"])
    notes = [explaining_note(index, pair["output"]) for pair in pairs]
    return [note is not None and note.name == f"n{number}" for number, note in enumerate(notes)]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.failures", description="Measure recall on failure.")
    quiet.add_options(parser)
    options = parser.parse_args(argv)
    repositories = quiet.read_repositories(options.split, options.clones)
    failures = {one.source.repo: real_failures(one.source, options.clones) for one in repositories}
    projects = routing.read_projects(routing.DATA / options.split)
    for _ in each_value(options.sweep):
        alarms = false_alarms(repositories, failures, options.split)
        hits = [hit for one in projects for hit in found(routing.compile_project(one, cues=True), options.split)]
        real = sum(map(len, failures.values()))
        print(
            f"Failures, {options.split}: {sum(alarms) / len(alarms):.1%} of {real} real ones"
            f" get an unrelated note; {sum(hits) / len(hits):.0%} of the explained ones get their note"
        )


if __name__ == "__main__":
    main()
