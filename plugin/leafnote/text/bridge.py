"""Other ways to say what a text says, in the other language or in its own."""

from __future__ import annotations

from functools import lru_cache
from operator import attrgetter

from leafnote.text import lexicon
from leafnote.text.terms import JAPANESE, is_cjk, native_terms, runs, stems, terms, words_of

# Tuned: see "Tuned numbers" in docs/routing.md. Each is worth this share of a mention in the text itself.
DICTIONARY = 0.5
GLOSSARY_TRANSLATION = 0.8
GLOSSARY_SYNONYM = 0.35
RELATED = 0.3
PART_OF_PHRASE = 0.5  # applies as well to each term of a counterpart that has several, such as "pull request"

CACHED_TERMS = 100_000  # Notes repeat their words, so a large build looks each one up once.
_LAST_CHARACTER = "\U0010ffff"


class _Offer:
    """Terms of equal worth that a text gains by a word or phrase."""

    def __init__(self, worth: float, gained: list[str]) -> None:
        self.worth = worth
        self.gained = dict.fromkeys(gained, worth)


def bridged(text: str, language: str = "") -> dict[str, float]:
    """The terms of the translations and synonyms of a text's words, each with its worth."""
    return _bridged(*_read(text), language, related=False)


def mentions(text: str, language: str = "", *, related: bool = False) -> dict[str, float]:
    """How often a text says each term, itself or in other words.

    With `related`, also what people say when its concepts are at stake: "twice" for "idempotent".
    """
    own, wording = _read(text)
    counts = _bridged(own, wording, language, related)
    for term in own + native_terms(text, language):
        counts[term] = counts.get(term, 0) + 1
    return counts


def _read(text: str) -> tuple[list[str], str]:
    """A text's terms, and a string to find phrases in: its English stems, each between spaces, then its Chinese."""
    own: list[str] = []
    english: list[str] = []
    chinese = []
    for run in runs(text):
        if is_cjk(run):
            own += words_of(run)
            chinese.append(run)
        else:
            found = _stems_of(run)
            own += found
            english += found[1:] or found  # An identifier's parts, without the whole that comes before them.
    return own, " ".join(["", *english, *chinese, ""])


@lru_cache(maxsize=CACHED_TERMS)
def _stems_of(run: str) -> list[str]:
    return stems(words_of(run))


def _bridged(own: list[str], wording: str, language: str, related: bool) -> dict[str, float]:
    if language == JAPANESE:  # The same characters often mean something else: 請求 is a bill, and 请求 a request.
        english = _bridged([term for term in own if not is_cjk(term)], wording, "", related)
        return {term: worth for term, worth in english.items() if not is_cjk(term)}
    offers = []
    for term in dict.fromkeys(own):
        for phrase, found in _offers(term, related).items():
            if phrase in wording:
                offers += found
    worths: dict[str, float] = {}
    for offer in sorted(offers, key=attrgetter("worth")):  # In rising order, so that a term keeps its best offer.
        worths |= offer.gained
    return worths


@lru_cache(maxsize=CACHED_TERMS)
def _offers(term: str, related: bool) -> dict[str, list[_Offer]]:
    """The offers of each phrase that begins with a term. The term's own are under "", which any text holds."""
    if len(term) == 1 and is_cjk(term):
        return {}
    offers: dict[str, list[_Offer]] = {}
    for entry in lexicon.counterparts(term, term + ("" if is_cjk(term) else " ") + _LAST_CHARACTER):
        if related or entry.source != "related":
            gained: dict[float, list[str]] = {}
            for other in entry.phrases:
                found = _terms_of(other)
                gained.setdefault(_worth(entry, other, len(found)), []).extend(found)
            phrase = "" if entry.key == term else entry.key if is_cjk(term) else f" {entry.key} "
            offers.setdefault(phrase, []).extend(_Offer(worth, found) for worth, found in gained.items())
    return offers


_terms_of = lru_cache(maxsize=CACHED_TERMS)(terms)


def _worth(entry: lexicon.Counterparts, phrase: str, term_count: int) -> float:
    if entry.source == "dictionary":
        return DICTIONARY
    share = PART_OF_PHRASE if term_count > 1 else 1
    if entry.source == "related":
        return share * RELATED
    return share * (GLOSSARY_SYNONYM if is_cjk(phrase) == is_cjk(entry.key) else GLOSSARY_TRANSLATION)
