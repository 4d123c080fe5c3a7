"""Measure capture on labelled prompts: `python -m benchmarks.capture [--misses] [FILE...]`.

A file has one JSON object a line: `prompt`, `language`, and `capture`, true where the prompt holds lasting feedback.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import yaml

from leafnote.capture.judge import judge
from leafnote.capture.phrases import Phrases, merge
from leafnote.text.secrets import redact

DATA = Path(__file__).parent / "data" / "capture"
TEMPLATES = Path(__file__).parent.parent / "templates"
COLUMNS = ("precision", "saved", "saved or hinted", "false hints")

Tally = Counter[tuple[bool, str]]


def load_phrases() -> Phrases:
    files = sorted(TEMPLATES.glob("*/capture.yaml"))
    return merge([yaml.load(path.read_text("utf-8"), yaml.BaseLoader) for path in files])


def outcome(prompt: str, phrases: Phrases) -> str:
    verdict = judge(redact(prompt), phrases)
    return "saved" if verdict.drafts else "hinted" if verdict.hint else "ignored"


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


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.capture", description="Measure capture.")
    parser.add_argument("files", nargs="*", type=Path, default=sorted(DATA.glob("*.jsonl")))
    parser.add_argument("--misses", action="store_true", help="also list what was wrongly saved, hinted or ignored")
    arguments = parser.parse_args(argv)
    phrases = load_phrases()
    misses = []
    print(f"{'prompts':<20}" + "".join(f"{column:>18}" for column in COLUMNS))
    for path in arguments.files:
        tallies: dict[str, Tally] = {"all": Counter()}
        for line in path.read_text("utf-8").strip().split("\n"):
            case = json.loads(line)
            result = outcome(case["prompt"], phrases)
            for group in ("all", case["language"]):
                tallies.setdefault(group, Counter())[case["capture"], result] += 1
            if case["capture"] == (result == "ignored"):
                misses.append(f"{path.stem}: {result}: {case['prompt']!r}")
        for group, tally in sorted(tallies.items()):
            cells = (f"{count / total:.2f} ({count}/{total})" if total else "-" for count, total in figures(tally))
            print(f"{path.stem + ' ' + group:<20}" + "".join(f"{cell:>18}" for cell in cells))
    if arguments.misses:
        print(*misses, sep="\n")


if __name__ == "__main__":
    main()
