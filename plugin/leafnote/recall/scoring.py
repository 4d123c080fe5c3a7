"""Score notes and leaves against a prompt. A note gains from the best of its leaves."""

from __future__ import annotations

from leafnote.cache.terms import LEAF, NOTE, SECTION, TermIndex
from leafnote.recall.matching import Matches
from leafnote.recall.query import Query, read_prompt

# Tuned: see "Tuned numbers" in docs/routing.md.
LEAF_SHARE = 0.4
OWN_LEAF = 0.5  # a note's leaf counts as at least this share of the note, so that a thin tree, or none, costs little

MOST_RANKED = 20
# Only so many notes are scored in full: those that match best, and the best few of the leaves that match best.
CANDIDATES = 30
CANDIDATE_LEAVES = 3
CANDIDATES_OF_A_LEAF = 8
CANDIDATE_SECTIONS = 5


class LeafScore:
    def __init__(self, path: str, score: float, matched: list[str]) -> None:
        self.path = path
        self.score = score
        self.matched = matched


class NoteScore:
    """`leaf` is the note's leaf whose label matches best, or "" if it has none."""

    def __init__(self, name: str, score: float, leaf: str, matched: list[str]) -> None:
        self.name = name
        self.score = score
        self.leaf = leaf
        self.matched = matched


class SectionScore:
    def __init__(self, name: str, score: float, matched: list[str]) -> None:
        self.name = name
        self.score = score
        self.matched = matched


class Scores:
    """The prompt's terms with their weights, then the notes, the leaves and the sections, each best first.

    `note_count` is how many notes the project has, whether they match or not.
    """

    def __init__(
        self,
        terms: dict[str, float],
        notes: list[NoteScore],
        leaves: list[LeafScore],
        note_count: int,
        sections: list[SectionScore],
    ) -> None:
        self.terms = terms
        self.notes = notes
        self.leaves = leaves
        self.note_count = note_count
        self.sections = sections


def score(
    index: TermIndex, prompt: str, *, skip: frozenset[str] = frozenset(), skip_sections: frozenset[str] = frozenset()
) -> Scores:
    """Rank everything against the prompt, leaving out the notes in `skip` and the sections in `skip_sections`."""
    query = read_prompt(prompt)
    leaves = _score_leaves(index, Matches(index, LEAF, query.weights), query.divisor)
    matches = Matches(index, NOTE, query.weights)
    names = index.names(_candidates(index, matches, leaves, len(skip)))
    homes = _best_leaves(index, list(names.values()), leaves)
    notes = []
    for document, name in names.items():
        if name not in skip:
            points, matched = matches.explain(document)
            own = points / query.divisor
            home = homes.get(name) or LeafScore("", 0, [])
            notes.append(NoteScore(name, own + LEAF_SHARE * max(home.score, OWN_LEAF * own), home.path, matched))
    notes.sort(key=lambda note: (-note.score, note.name))
    del notes[MOST_RANKED:]
    in_use = {note.leaf for note in notes}
    leaves = [leaf for leaf in leaves if leaf.matched or leaf.path in in_use]
    return Scores(query.weights, notes, leaves, matches.count, _score_sections(index, query, skip_sections))


def _score_sections(index: TermIndex, query: Query, skip: frozenset[str]) -> list[SectionScore]:
    matches = Matches(index, SECTION, query.weights)
    if not matches.totals:
        return []
    sections = []
    for document, name in index.names(matches.best(CANDIDATE_SECTIONS + len(skip))).items():
        if name not in skip:
            points, matched = matches.explain(document)
            sections.append(SectionScore(name, points / query.divisor, matched))
    return sorted(sections, key=lambda section: (-section.score, section.name))[:CANDIDATE_SECTIONS]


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
