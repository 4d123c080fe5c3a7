"""Cut text into the terms that notes and prompts are matched by."""

from __future__ import annotations

import re
import unicodedata
from itertools import groupby

import Stemmer

from leafnote.text import lexicon

LONGEST_WORD = 64

# Scripts are told apart by comparison: a character class over the CJK blocks takes milliseconds to compile.
_FIRST_CJK = "\u2e80"
_RUN = re.compile(r"\w+(?:[-.']\w+)*")
_WIDE_LETTER = re.compile(r"[^\W\x00-\xff]")
_JOINERS = "-._'"


def terms(text: str) -> list[str]:
    """Stems, identifiers whole and split, and CJK bigrams: in order, with repeats."""
    return stems(words(text))


def stems(spellings: list[str]) -> list[str]:
    """The term of each word."""
    # A stemmer has state, so threads must not share one; making it costs a microsecond.
    stemmed: list[str] = Stemmer.Stemmer("english", 0).stemWords(spellings)
    return stemmed


def words(text: str) -> list[str]:
    """The terms of a text before stemming."""
    found = []
    for run in runs(text):
        if is_cjk(run):
            found += bigrams(run)
        else:
            pieces = parts(run)
            found += ["".join(pieces)[:LONGEST_WORD], *pieces] if len(pieces) > 1 else pieces
    return found


def runs(text: str) -> list[str]:
    """Words, identifiers and unbroken stretches of CJK, with width and Traditional characters folded."""
    found = []
    for run in _RUN.findall(fold(text)):
        if run.isascii():
            found.append(run)
        else:
            pieces = ("".join(piece).strip(_JOINERS) for _, piece in groupby(run, _FIRST_CJK.__le__))
            found += filter(None, pieces)
    return found


def is_cjk(run: str) -> bool:
    return run >= _FIRST_CJK


def bigrams(run: str) -> list[str]:
    """Each pair of neighbours; a character that stands alone is its own term."""
    return [run[start : start + 2] for start in range(max(1, len(run) - 1))]


def parts(run: str) -> list[str]:
    """The lowercase words in `parseHTTPHeader`, `user_id`, `pre-commit` or `package.json`."""
    if run.isalnum() and (run[1:].islower() or run.isupper() or len(run) == 1):
        return [run[:LONGEST_WORD].lower()]
    run = run.removesuffix("'s").replace("'", "")
    spaced = "".join(" " + letter if _starts_hump(run, at) else letter for at, letter in enumerate(run))
    for joiner in _JOINERS:
        spaced = spaced.replace(joiner, " ")
    return [part[:LONGEST_WORD] for part in spaced.lower().split()]


def _starts_hump(run: str, at: int) -> bool:
    if not at or not run[at].isupper():
        return False
    # Two lowercase letters must follow an acronym's last capital, or `APIs` would be cut into `AP` and `Is`.
    following = run[at + 1 : at + 3]
    return run[at - 1].islower() or (len(following) == 2 and following.isalpha() and following.islower())


def fold(text: str) -> str:
    """The text in NFKC, with straight apostrophes and Simplified characters."""
    if text.isascii():
        return text
    # Normalising sorts each stretch of combining marks in quadratic time, so it gets bounded slices.
    slices = (unicodedata.normalize("NFKC", text[start : start + 1000]) for start in range(0, len(text), 1000))
    folded = "".join(slices).replace("’", "'")
    return lexicon.simplify(folded) if _WIDE_LETTER.search(folded) else folded
