"""Other ways to say what a text says, in the other language or its own."""

from __future__ import annotations

from leafnote.text import lexicon
from leafnote.text.terms import is_cjk, runs, terms


def bridged(text: str) -> list[str]:
    """The terms of every translation of a word in the text."""
    keys = set(terms(text))
    for run in filter(is_cjk, runs(text)):
        keys.update(run[start : start + size] for size in (3, 4) for start in range(len(run) - size + 1))
    return terms(" ".join(word for found in lexicon.translations(keys).values() for word in found))
