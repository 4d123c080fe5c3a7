"""Measure capture on labelled prompts: `python -m benchmarks.capture [--misses] [FILE...]`.

A file has one JSON object a line: `prompt`, `language`, and `capture`, true where the prompt holds lasting feedback.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

import yaml

from leafnote.capture.judge import judge
from leafnote.capture.phrases import merge
from leafnote.capture.signs import Phrases
from leafnote.text.secrets import redact

DATA = Path(__file__).parent / "data" / "capture"
TEMPLATES = Path(__file__).parent.parent / "templates"
COLUMNS = ("precision", "saved", "saved or hinted", "false hints")

Tally = Counter[tuple[bool, str]]


class Case(TypedDict):
    prompt: str
    language: str
    capture: bool


def read_cases(paths: Sequence[Path]) -> list[Case]:
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").strip().split("\n")]


def load_phrases() -> Phrases:
    files = sorted(TEMPLATES.glob("*/capture.yaml"))
    return merge([yaml.load(path.read_text("utf-8"), yaml.BaseLoader) for path in files])


def outcome(prompt: str, phrases: Phrases) -> str:
    verdict = judge(redact(prompt), phrases)
    return "saved" if verdict.draft else "hinted" if verdict.hint else "ignored"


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


def report(name: str, cases: list[Case], phrases: Phrases) -> list[str]:
    """Print the figures of one block, and return its misses."""
    tallies: dict[str, Tally] = {"all": Counter()}
    misses = []
    for case in cases:
        result = outcome(case["prompt"], phrases)
        for group in ("all", case["language"]):
            tallies.setdefault(group, Counter())[case["capture"], result] += 1
        if case["capture"] == (result == "ignored"):
            misses.append(f"{name}: {result}: {case['prompt']!r}")
    for group, tally in sorted(tallies.items()):
        cells = (f"{count / total:.2f} ({count}/{total})" if total else "-" for count, total in figures(tally))
        print(f"{name + ' ' + group:<20}" + "".join(f"{cell:>18}" for cell in cells))
    return misses


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.capture", description="Measure capture.")
    parser.add_argument("files", nargs="*", type=Path, help="default: the tuning sets pooled, then the held-out set")
    parser.add_argument("--misses", action="store_true", help="also list what was wrongly saved, hinted or ignored")
    arguments = parser.parse_args(argv)
    bundled = {name: sorted(DATA.glob(f"{name}*.jsonl")) for name in ("tuning", "heldout")}
    blocks = [(path.stem, [path]) for path in arguments.files] or bundled.items()
    phrases = load_phrases()
    print(f"{'prompts':<20}" + "".join(f"{column:>18}" for column in COLUMNS))
    misses = [miss for name, paths in blocks if paths for miss in report(name, read_cases(paths), phrases)]
    if arguments.misses:
        print(*misses, sep="\n")


if __name__ == "__main__":
    main()
