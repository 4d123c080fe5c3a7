"""Measure capture on labelled prompts: `python -m benchmarks.capture [--misses] [--fit] [FILE...]`.

A file has one JSON object a line: `prompt`, `language`, and `capture`, true where the prompt holds lasting feedback.
"""

import argparse
import json
import math
import random
import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

import yaml

from leafnote.capture.context import in_context
from leafnote.capture.evidence import EVEN, features
from leafnote.capture.judge import LASTING, judge
from leafnote.capture.phrases import Phrases, merge
from leafnote.capture.sentences import sentences
from leafnote.capture.tokens import BREAK, QUOTED, in_ascii, is_ideograph
from leafnote.capture.trimming import lasting_parts
from leafnote.text.secrets import redact

DATA = Path(__file__).parent / "data" / "capture"
TEMPLATES = Path(__file__).parent.parent / "templates"
COLUMNS = ("precision", "saved", "saved or hinted", "false hints")

# Fitting. A word needs this many prompts to get points, which keeps out the subjects of single prompts.
LEAST_PROMPTS = 8
# The phrases were tuned on these same prompts and will find less in new ones, so their signs are often hidden.
HIDDEN_SHARE = 0.6
VETOES = ("question", "limiter", "local", "task", "report", "hedge", "hearsay", "text_task")
SIGN_PENALTY, WORD_PENALTY = 0.5, 1.4
PASSES = 60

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


def fit(cases: list[Case], phrases: Phrases) -> dict[str, int]:
    """Points for words and signs: a logistic regression, by stochastic gradient descent."""
    examples = []
    spelling: dict[str, str] = {}
    for case in cases:
        said = [part for sentence in sentences(redact(case["prompt"]), phrases) for part in lasting_parts(sentence)]
        words, signs = features(said, in_context(said))
        examples.append((sorted(words | signs), case["capture"]))
        spelling |= {in_ascii(token.word): token.word for sentence in said for token in sentence.tokens}
    seen = Counter(name for names, _ in examples for name in names)
    weights = {name: 0.0 for name in seen if seen[name] >= LEAST_PROMPTS and name not in (BREAK, in_ascii(QUOTED))}
    tuned = {f"{{{key}}}" for key in (*LASTING, *VETOES)}
    chance = random.Random(0)
    for done in range(PASSES):
        rate = 0.1 * (1 - done / PASSES) ** 2
        for names, label in chance.sample(examples, len(examples)):
            shown = [n for n in names if n in weights and (n not in tuned or chance.random() > HIDDEN_SHARE)]
            error = label - 1 / (1 + math.exp(EVEN / 10 - sum(weights[name] for name in shown)))
            for name in shown:
                penalty = WORD_PENALTY if name in spelling else SIGN_PENALTY
                weights[name] += rate * (error - penalty * weights[name] / seen[name])
    return {spelling.get(name, name): round(10 * weight) for name, weight in weights.items() if abs(weight) >= 0.15}


def write_points(points: dict[str, int]) -> None:
    """Rewrite `points`, the last key of each language's file."""
    for language in ("en", "zh"):
        path, lines = TEMPLATES / language / "capture.yaml", []
        own = {name: value for name, value in points.items() if is_ideograph(name[0]) == (language == "zh")}
        for value in sorted(set(own.values()), reverse=True):
            names = " ".join(sorted(name for name in own if own[name] == value))
            lines += [f"  - {value:+} = {line}\n" for line in textwrap.wrap(names, 108, break_on_hyphens=False)]
        before, key, _ = path.read_text("utf-8").partition("\npoints:\n")
        path.write_text(before + key + "".join(lines), "utf-8")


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
    parser.add_argument("--fit", action="store_true", help="first refit `points` in the templates to the tuning sets")
    arguments = parser.parse_args(argv)
    bundled = {name: sorted(DATA.glob(f"{name}*.jsonl")) for name in ("tuning", "heldout")}
    if arguments.fit:
        write_points(fit(read_cases(bundled["tuning"]), load_phrases()))
    blocks = [(path.stem, [path]) for path in arguments.files] or bundled.items()
    phrases = load_phrases()
    print(f"{'prompts':<20}" + "".join(f"{column:>18}" for column in COLUMNS))
    misses = [miss for name, paths in blocks if paths for miss in report(name, read_cases(paths), phrases)]
    if arguments.misses:
        print(*misses, sep="\n")


if __name__ == "__main__":
    main()
