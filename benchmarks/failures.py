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
from leafnote.cache.postings import put_note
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
    blocks = (block for history in histories.histories(source, clones) for block in _BLOCK.findall(history))
    found = sorted({html.unescape(block) for block in blocks if _FAILED.search(block)})
    return random.Random(0).sample(found, min(len(found), FAILURES_OF_A_REPOSITORY))


class Memory:
    """An invented project's notes, to which more can be added."""

    def __init__(self, project: routing.Project) -> None:
        self._index = routing.compile_project(project, cues=True)
        self._wordings = {note["name"]: f"{note['description']}\n{note['body']}" for note in project["notes"]}

    def add(self, name: str, description: str, body: str) -> None:
        put_note(self._index, name, description, [], [], body)
        self._wordings[name] = f"{description}\n{body}"

    def recall(self, output: str) -> str | None:
        """The name of the note that a failed command's output gets."""
        note = explaining_note(self._index, output, self._wordings.__getitem__)
        return note.name if note else None


def false_alarms(repositories: list[quiet.Repository], failures: dict[str, list[str]], split: str) -> list[bool]:
    """For each real failure in each project, whether it gets a note."""
    memories = [Memory(project) for project in routing.read_projects(routing.DATA / split)]
    return [
        memory.recall(output) is not None
        for repository in quiet.each_unseen(repositories)
        for output in failures[repository.source.repo]
        for memory in memories
    ]


def found(project: routing.Project, split: str) -> list[bool]:
    """Add the notes of the invented failures to a project, and tell for each failure whether it gets its own."""
    memory, pairs = Memory(project), json.loads(PAIRS.read_text("utf-8"))[split]
    for number, pair in enumerate(pairs):
        memory.add(f"n{number}", pair["description"], pair["body"])
    return [memory.recall(pair["output"]) == f"n{number}" for number, pair in enumerate(pairs)]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.failures", description="Measure recall on failure.")
    quiet.add_options(parser)
    options = parser.parse_args(argv)
    repositories = quiet.read_repositories(options.split, options.clones)
    failures = {one.source.repo: real_failures(one.source, options.clones) for one in repositories}
    invented = quiet.invented_split(options.split)
    projects = routing.read_projects(routing.DATA / invented)
    for _ in each_value(options.sweep):
        alarms = false_alarms(repositories, failures, invented)
        hits = [hit for one in projects for hit in found(one, invented)]
        real = sum(map(len, failures.values()))
        print(
            f"Failures, {options.split}: {sum(alarms) / len(alarms):.1%} of {real} real ones"
            f" get an unrelated note; {sum(hits) / len(hits):.0%} of the explained ones get their note"
        )


if __name__ == "__main__":
    main()
