"""Other ways to say what a text says, in the other language or in its own."""

from __future__ import annotations

from functools import lru_cache

from leafnote.text import lexicon
from leafnote.text.terms import is_cjk, parts, runs, stems, terms

# Tuned: see "Tuned numbers" in docs/routing.md. Each is worth this share of a mention in the text itself.
DICTIONARY = 0.5
GLOSSARY_TRANSLATION = 0.8
GLOSSARY_SYNONYM = 0.35
RELATED = 0.3
PART_OF_PHRASE = 0.5  # applies as well to each term of a counterpart that has several, such as "pull request"


def bridged(text: str, *, related: bool = False) -> dict[str, float]:
    """The terms of the translations and synonyms of a text's words, each with its worth.

    With `related`, also what people say when its concepts are at stake: "twice" for "idempotent".
    """
    keys = _keys(text)
    in_dictionary = lexicon.translations(key for key in keys if " " not in key)
    offers = [(DICTIONARY, word) for found in in_dictionary.values() for word in found]
    listed = [
        (GLOSSARY_SYNONYM if is_cjk(phrase) == is_cjk(key) else GLOSSARY_TRANSLATION, phrase)
        for key, phrases in lexicon.synonyms(keys).items()
        for phrase in phrases
    ]
    if related:
        listed += [(RELATED, phrase) for phrases in lexicon.related(keys).values() for phrase in phrases]
    offers += [(worth * PART_OF_PHRASE if len(_terms_of(phrase)) > 1 else worth, phrase) for worth, phrase in listed]
    # In rising order, so that a term keeps its best offer.
    return {term: worth for worth, phrase in sorted(offers) for term in _terms_of(phrase)}


def _keys(text: str) -> set[str]:
    """Whatever in the text may be an entry of the lexicon: 2 to 5 Chinese characters, or 1 to 3 English stems."""
    keys: set[str] = set()
    english: list[str] = []
    for run in runs(text):
        if is_cjk(run):
            keys.update(run[start : start + size] for size in range(2, 6) for start in range(len(run) - size + 1))
        else:
            pieces = parts(run)
            english += pieces
            if len(pieces) > 1:
                keys.update(stems(["".join(pieces)]))
    english = stems(english)
    return keys | {" ".join(english[start : start + size]) for size in (1, 2, 3) for start in range(len(english))}


@lru_cache(maxsize=50_000)
def _terms_of(phrase: str) -> list[str]:
    return terms(phrase)
