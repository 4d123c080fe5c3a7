"""Cut a long text down to the part worth showing."""

from __future__ import annotations

import math

from leafnote.text.bridge import bridged
from leafnote.text.plain import cut
from leafnote.text.terms import fold, is_cjk, native_terms, spell_signs

PIECE_SIZE = 300
# Each needle costs a scan of the body, so only the most telling are looked for.
MOST_TERMS = 24
MOST_BRIDGED = 24
BRIDGED_SHARE = 0.5


def best_part(body: str, terms: dict[str, float], limit: int, language: str = "") -> str:
    """The stretch of at most `limit` characters that best matches the weighted terms; with no match, the opening."""
    if len(body) <= limit:
        return body
    if limit <= 0:
        return ""
    bounds = [0]
    while bounds[-1] < len(body):
        bounds.append(cut(body, bounds[-1], min(limit, PIECE_SIZE)))
    start, end = _best_stretch(bounds, _hits(body, bounds, terms, language), limit)
    # Spare room goes first to the opening of the body or of the paragraph, then to what follows.
    if end <= limit:
        start = 0
    elif (paragraph := body.rfind("\n\n", end - limit, start)) >= 0:
        start = paragraph
    return body[start : max(end, cut(body, start, limit))].strip()


def first_sentences(text: str, limit: int) -> str:
    """As many whole sentences as fit in `limit` characters; failing one, as many words."""
    text = text.strip()
    return text[: cut(text, 0, max(0, limit))].rstrip()


def _needles(terms: dict[str, float], language: str) -> dict[str, float]:
    """What to look for as plain substrings, since stemming a long body would take many times as long."""
    telling = _heaviest(terms, MOST_TERMS)
    others = _heaviest(bridged(" ".join(telling), language), MOST_BRIDGED)
    weights = {term: BRIDGED_SHARE * worth for term, worth in others.items()} | telling
    # The stem of "retry" is "retri", the one common case where a stem is no prefix of its word.
    return {term.removesuffix("i") if len(term) > 3 else term: w for term, w in weights.items() if len(term) > 1}


def _heaviest(weights: dict[str, float], count: int) -> dict[str, float]:
    return dict(sorted(weights.items(), key=lambda item: -item[1])[:count])


def _hits(body: str, bounds: list[int], terms: dict[str, float], language: str) -> dict[int, dict[str, float]]:
    """For each piece that holds any needle, what they are worth: less, the more pieces hold them."""
    pieces = [spell_signs(body[bounds[at] : bounds[at + 1]]).lower() for at in range(len(bounds) - 1)]
    if any(map(is_cjk, terms)):
        pieces = [fold(piece) for piece in pieces]
    if language:  # Its stems may drop accents, and then are no part of their words.
        pieces = [" ".join([piece, *native_terms(piece, language)]) for piece in pieces]
    hits: dict[int, dict[str, float]] = {}
    for needle, weight in _needles(terms, language).items():
        holders = [at for at, piece in enumerate(pieces) if needle in piece]
        for at in holders:
            hits.setdefault(at, {})[needle] = weight * math.log((len(pieces) + 1) / len(holders))
    return hits


def _best_stretch(bounds: list[int], hits: dict[int, dict[str, float]], limit: int) -> tuple[int, int]:
    """Where the run of pieces worth the most starts and ends. Needles that share a piece count twice."""
    worths = {at: sum(needles.values()) for at, needles in hits.items()}
    best, stretch = 0.0, (0, 0)
    for first in sorted(hits):
        found: dict[str, float] = {}
        densest = 0.0
        for last in range(first, len(bounds) - 1):
            if bounds[last + 1] - bounds[first] > limit:
                break
            if last in hits:
                found |= hits[last]
                densest = max(densest, worths[last])
                if (worth := densest + sum(found.values())) > best:
                    best, stretch = worth, (bounds[first], bounds[last + 1])
    return stretch
