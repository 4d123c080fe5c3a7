"""Find what a prompt's terms are worth to each note, or to each leaf: BM25 over the postings."""

from __future__ import annotations

import math

from leafnote.cache.terms import UNIT, TermIndex

# Tuned: see "Tuned numbers" in docs/routing.md.
FEWEST_DOCUMENTS = 20  # a smaller collection counts as this large, or a term in two notes of three would be worthless
LATER_HOLDER = 0.5  # how much a note counts towards a term's commonness if only a later passage holds it
BEST_TERM_DISCOUNT = 0.5  # one term alone is weaker evidence than two that add up to as much


class Matches:
    """The documents that hold any of the weighted terms. Each is scored by its first passage and its best other."""

    def __init__(self, index: TermIndex, kind: int, weights: dict[str, float]) -> None:
        self.totals: dict[int, float] = {}
        self._firsts: dict[str, tuple[float, dict[int, int]]] = {}
        self._laters: dict[int, dict[str, float]] = {}
        passages: dict[tuple[int, int], dict[str, float]] = {}
        totals = self.totals
        self.count = index.count(kind)
        for term, postings in index.postings(kind, weights).items() if self.count else ():
            first, weight = postings.first, weights[term]
            later_holders = {document for document, _ in postings.later if document not in first}
            worth = weight * _idf(len(first) + LATER_HOLDER * len(later_holders), self.count) / UNIT
            self._firsts[term] = worth, first
            for document, strength in first.items():
                totals[document] = totals.get(document, 0) + worth * strength
            for passage, strength in postings.later.items():
                passages.setdefault(passage, {})[term] = worth * strength
        for (document, _), gains in sorted(passages.items(), key=lambda item: sum(item[1].values())):
            self._laters[document] = gains
        for document, gains in self._laters.items():
            totals[document] = totals.get(document, 0) + sum(gains.values())

    def best(self, count: int) -> list[int]:
        """That many documents with the highest totals, and any that tie with the last."""
        lowest = min(sorted(self.totals.values(), reverse=True)[:count], default=0)
        return [document for document, total in self.totals.items() if total >= lowest]

    def explain(self, document: int) -> tuple[float, list[str]]:
        """A document's score, and the terms that earned it, the best first."""
        gains = dict(self._laters.get(document, {}))
        for term, (worth, first) in self._firsts.items():
            if document in first:
                gains[term] = gains.get(term, 0) + worth * first[document]
        score = sum(gains.values()) - BEST_TERM_DISCOUNT * max(gains.values(), default=0)
        return score, sorted(gains, key=lambda term: -gains[term])


def _idf(holders: float, count: int) -> float:
    """1 for a term that one document holds, falling towards 0 for a term that all of them hold."""
    size = max(count, FEWEST_DOCUMENTS) + 1
    return math.log(size / (max(1, holders) + 0.5)) / math.log(size / 1.5)
