"""Count how many unrelated projects' prompts use each ordinary word: `python -m benchmarks.spread`.

It reads the tuning repositories alone, and writes `lexicon/spread.txt`.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from benchmarks import histories
from leafnote.text import lexicon
from leafnote.text.prompts import ends
from leafnote.text.terms import is_cjk, stems, words

TABLE = Path(__file__).parents[1] / "lexicon" / "spread.txt"
# A word must be in so many projects, which keeps out what is any one project's own. Chinese has fewer to count.
FEWEST_PROJECTS = {"en": 3, "zh": 2}
HEADER = """\
# In how many unrelated projects people's prompts use each word. Made by `python -m benchmarks.spread`.
# One spelling stands for all that share its stem. The first two rows count the projects that could use each language.
"""


@dataclass(frozen=True)
class Usage:
    """The ordinary words of one repository's prompts: the commonest spelling of each term."""

    language: str
    spellings: dict[str, str]


def read_usage(language: str, prompts: Iterable[str]) -> Usage:
    text = "\n".join(map(ends, prompts))
    used = list(set(words(text)))
    zipf, registers = lexicon.frequencies(used), lexicon.registers(stems(used))
    lowercase = set(re.findall(r"(?<![A-Za-z])[a-z]+(?![A-Za-z])", text))
    spellings = {}
    for word, term in sorted(zip(used, stems(used), strict=True), key=lambda pair: (zipf.get(pair[0], 0), pair)):
        # A word that is only ever capitalised is likely to be a name.
        if term in registers or (word in zipf and (is_cjk(word) or word in lowercase)):
            spellings[term] = word
    return Usage(language, spellings)


def count(usages: Sequence[Usage]) -> dict[str, int]:
    """The projects that use each term, for the terms that enough of them use."""
    counts = Counter(term for usage in usages for term in usage.spellings)
    return {term: projects for term, projects in counts.items() if projects >= FEWEST_PROJECTS[_language(term)]}


def totals(usages: Sequence[Usage]) -> dict[str, int]:
    """English words turn up in the prompts of every project, and Chinese ones only in Chinese projects."""
    return {"en": len(usages), "zh": sum(usage.language == "zh" for usage in usages)}


@contextmanager
def counted_from(usages: Sequence[Usage]) -> Iterator[None]:
    """Route with the counts of these repositories in place of the lexicon's."""
    everyone = totals(usages)
    shares = {term: projects / everyone[_language(term)] for term, projects in count(usages).items()}
    with mock.patch.object(lexicon, "spreads", lambda terms: {term: shares[term] for term in terms if term in shares}):
        yield


def table(usages: Sequence[Usage]) -> str:
    rows = [(f"({language})", projects) for language, projects in totals(usages).items()]
    found = []
    for term, projects in count(usages).items():
        spellings = Counter(usage.spellings[term] for usage in usages if term in usage.spellings)
        found.append((min(spellings, key=lambda word: (-spellings[word], word)), projects))
    return HEADER + "".join(f"{word}\t{projects}\n" for word, projects in [*rows, *sorted(found)])


def _language(term: str) -> str:
    return "zh" if is_cjk(term) else "en"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.spread", description=f"Write {TABLE.name}.")
    histories.add_clones_option(parser)
    clones = parser.parse_args(argv).clones
    usages = [
        read_usage(source.language, (prompt.text for prompt in histories.prompts(source, clones)))
        for source in histories.sources("tuning")
    ]
    TABLE.write_text(table(usages), "utf-8")


if __name__ == "__main__":
    main()
