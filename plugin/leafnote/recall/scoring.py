"""Score notes, leaves and sections against a prompt, by BM25. A note gains from the best of its leaves."""

from __future__ import annotations

import math

from leafnote.cache.records import UNIT
from leafnote.cache.terms import EVICTED, LEAF, NOTE, SECTION, Postings, TermIndex
from leafnote.system.record import Record
from leafnote.text.query import Query, read_prompt

# Tuned: see "Tuned numbers" in docs/routing.md.
FEWEST_DOCUMENTS = 100  # a smaller collection counts as this large, or a term in two notes of three would be worthless
LATER_HOLDER = 0.5  # how much a note counts towards a term's commonness if only a later passage holds it
BEST_TERM_DISCOUNT = 0.5  # one term alone is weaker evidence than two that add up to as much
LEAF_SHARE = 0.7
OWN_LEAF = 0.35  # a note's leaf counts as at least this share of the note, so that a thin tree, or none, costs little

MOST_RANKED = 20
# Only so many notes are scored in full: those that match best, and the best few of the leaves that match best.
CANDIDATES = 30
CANDIDATE_LEAVES = 3
CANDIDATES_OF_A_LEAF = 8
BEST_OF_A_KIND = 5


class LeafScore(Record):
    path: str
    score: float
    matched: list[str]


class NoteScore(Record):
    """`leaf` is the note's leaf whose label matches best, or "" if it has none. `own` is the score without it."""

    name: str
    score: float
    leaf: str
    matched: list[str]
    own: float
    size: int  # In characters.
    is_evicted: bool = False


class TextScore(Record):
    """A section, or a note apart from its leaves."""

    name: str
    score: float
    matched: list[str]


class Scores(Record):
    """The prompt's terms with their weights, then the notes, the leaves and the sections, each best first."""

    terms: dict[str, float]
    notes: list[NoteScore]
    leaves: list[LeafScore]
    sections: list[TextScore]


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
            first, worth = postings.first, _worth(postings, weights[term], self.count)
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
        if document not in self.totals:
            return 0, []
        gains = dict(self._laters.get(document, {}))
        for term, (worth, first) in self._firsts.items():
            if document in first:
                gains[term] = gains.get(term, 0) + worth * first[document]
        score = sum(gains.values()) - BEST_TERM_DISCOUNT * max(gains.values())
        return score, sorted(gains, key=gains.__getitem__, reverse=True)


def _worth(postings: Postings, weight: float, count: int) -> float:
    """What a term earns a document for each unit of its strength there."""
    later_holders = {document for document, _ in postings.later if document not in postings.first}
    return weight * _idf(len(postings.first) + LATER_HOLDER * len(later_holders), count) / UNIT


def _idf(holders: float, count: int) -> float:
    """1 for a term that one document holds, falling towards 0 for a term that all of them hold."""
    size = max(count, FEWEST_DOCUMENTS) + 1
    return math.log(size / (max(1, holders) + 0.5)) / math.log(size / 1.5)


def score(
    index: TermIndex, prompt: str, *, skip: frozenset[str] = frozenset(), skip_sections: frozenset[str] = frozenset()
) -> Scores:
    """Rank everything against the prompt, leaving out the notes in `skip` and the sections in `skip_sections`."""
    query = read_prompt(prompt, index.language)
    leaves = _score_leaves(index, Matches(index, LEAF, query.telling), query.divisor)
    matches = Matches(index, NOTE, query.telling)
    names = index.names(_candidates(index, matches, leaves, len(skip)))
    sizes = index.sizes(list(names))
    homes = _best_leaves(index, list(names.values()), leaves)
    notes = []
    for document, name in names.items():
        if name not in skip:
            points, matched = matches.explain(document)
            own = points / query.divisor
            home = homes.get(name) or LeafScore("", 0, [])
            total = own + LEAF_SHARE * max(home.score, OWN_LEAF * own)
            notes.append(NoteScore(name, total, home.path, matched, own, sizes[document]))
    notes += _evicted(index, query)
    notes.sort(key=lambda note: (-note.score, note.name))
    del notes[MOST_RANKED:]
    in_use = {note.leaf for note in notes}
    leaves = [leaf for leaf in leaves if leaf.matched or leaf.path in in_use]
    return Scores(query.telling, notes, leaves, best_of_kind(index, SECTION, query, skip_sections))


def _evicted(index: TermIndex, query: Query) -> list[NoteScore]:
    """The best of the notes that a cap pushed out, scored as notes with no leaf."""
    matches = Matches(index, EVICTED, query.telling)
    best, found = matches.best(BEST_OF_A_KIND), []
    for document, size in index.sizes(best).items() if best else ():
        points, matched = matches.explain(document)
        own, name = points / query.divisor, index.names([document])[document]
        found.append(NoteScore(name, own * (1 + LEAF_SHARE * OWN_LEAF), "", matched, own, size, is_evicted=True))
    return found


def best_of_kind(index: TermIndex, kind: int, query: Query, skip: frozenset[str]) -> list[TextScore]:
    """The few documents of a kind that match best by their own words, best first."""
    matches = Matches(index, kind, query.telling)
    if not matches.totals:
        return []
    found = []
    for document, name in index.names(matches.best(BEST_OF_A_KIND + len(skip))).items():
        if name not in skip:
            points, matched = matches.explain(document)
            found.append(TextScore(name, points / query.divisor, matched))
    return sorted(found, key=lambda one: (-one.score, one.name))[:BEST_OF_A_KIND]


def _score_leaves(index: TermIndex, matches: Matches, divisor: float) -> list[LeafScore]:
    leaves = []
    for document, path in index.leaves().items():
        points, matched = matches.explain(document)
        leaves.append(LeafScore(path, points / divisor, matched))
    return sorted(leaves, key=lambda leaf: (-leaf.score, leaf.path))


def _candidates(index: TermIndex, matches: Matches, leaves: list[LeafScore], skipped: int) -> list[int]:
    found = matches.best(CANDIDATES + skipped)
    for leaf in [leaf for leaf in leaves if leaf.matched][:CANDIDATE_LEAVES]:
        members = index.members(leaf.path)
        found += sorted(members, key=lambda document: -matches.totals.get(document, 0))[:CANDIDATES_OF_A_LEAF]
    return found


def _best_leaves(index: TermIndex, notes: list[str], leaves: list[LeafScore]) -> dict[str, LeafScore]:
    ranks = {leaf.path: rank for rank, leaf in enumerate(leaves)}
    held = [(ranks[leaf], note) for note, paths in index.leaves_of(notes).items() for leaf in paths if leaf in ranks]
    return {note: leaves[rank] for rank, note in sorted(held, reverse=True)}
