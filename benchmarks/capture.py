"""Measure capture on invented prompts: `python -m benchmarks.capture [--misses] [FILE...]`.

A file has one JSON object a line: `prompt`, `language`, and `capture`, true where the prompt holds lasting feedback.
With no file, it also counts false rivals among the notes of the routing projects.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

import yaml

from leafnote.capture.judge import Verdict, judge
from leafnote.memory.rivals import relations
from leafnote.text.phrases import merge
from leafnote.text.secrets import redact
from leafnote.text.signs import Phrases

DATA = Path(__file__).parent / "data" / "capture"
TEMPLATES = Path(__file__).parent.parent / "templates"
COLUMNS = ("precision", "saved", "saved or hinted", "false hints")

Tally = Counter[tuple[bool, str]]
"""How many prompts had each label and outcome."""


class Case(TypedDict):
    prompt: str
    language: str
    capture: bool


def read_cases(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text("utf-8").strip().split("\n")]


def load_phrases() -> Phrases:
    files = sorted(TEMPLATES.glob("*/capture.yaml"))
    return merge([yaml.load(path.read_text("utf-8"), yaml.BaseLoader) for path in files])


def outcome_of(verdict: Verdict) -> str:
    return "saved" if verdict.draft else "hinted" if verdict.hint else "ignored"


def outcome(prompt: str, phrases: Phrases) -> str:
    return outcome_of(judge(redact(prompt), phrases))


def figures(tally: Tally) -> list[tuple[int, int]]:
    """The count and the total behind each of `COLUMNS`."""
    lasting = sum(count for (label, _), count in tally.items() if label)
    saved = tally[True, "saved"]
    return [
        (saved, saved + tally[False, "saved"]),
        (saved, lasting),
        (saved + tally[True, "hinted"], lasting),
        (tally[False, "hinted"] + tally[False, "saved"], tally.total() - lasting),
    ]


def report(path: Path, phrases: Phrases) -> list[str]:
    """Print the figures of one file, and return its misses."""
    tallies: dict[str, Tally] = {"all": Counter()}
    misses = []
    for case in read_cases(path):
        result = outcome(case["prompt"], phrases)
        for group in ("all", case["language"]):
            tallies.setdefault(group, Counter())[case["capture"], result] += 1
        if case["capture"] == (result == "ignored"):
            misses.append(f"{path.stem}: {result}: {case['prompt']!r}")
    for group, tally in sorted(tallies.items()):
        cells = (f"{count / total:.2f} ({count}/{total})" if total else "-" for count, total in figures(tally))
        print(f"{path.stem + ' ' + group:<20}" + "".join(f"{cell:>18}" for cell in cells))
    return misses


def report_rivals(split: str, phrases: Phrases) -> None:
    """No note of a routing project repeats or contradicts another, so every relation that is found is false."""
    found: Counter[str] = Counter()
    pairs = 0
    for path in sorted((DATA.parent / "routing" / split).glob("*.json")):
        notes = json.loads(path.read_text("utf-8"))["notes"]
        for fields in (["description"], ["body"], ["description", "body"]):
            texts = {note["name"]: "\n".join(note[field] for field in fields) for note in notes}
            for name, text in texts.items():
                others = {other: texts[other] for other in texts if other != name}
                found.update(relations(text, others, phrases).values())
                pairs += len(others)
    print(f"{split} notes: {found['rival']} false rivals and {found['same']} false repeats in {pairs:,} comparisons")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.capture", description="Measure capture.")
    parser.add_argument("files", nargs="*", type=Path, help="default: the bundled sets")
    parser.add_argument("--misses", action="store_true", help="also list what was wrongly saved, hinted or ignored")
    arguments = parser.parse_args(argv)
    phrases = load_phrases()
    print(f"{'prompts':<20}" + "".join(f"{column:>18}" for column in COLUMNS))
    misses = [miss for path in arguments.files or sorted(DATA.glob("*.jsonl")) for miss in report(path, phrases)]
    if not arguments.files:
        for split in ("tuning", "heldout"):
            report_rivals(split, phrases)
    if arguments.misses:
        print(*misses, sep="\n")


if __name__ == "__main__":
    main()
