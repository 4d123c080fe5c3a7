"""Score notes and leaves against a prompt. A note gains from the best of its leaves."""

from __future__ import annotations

import json
import sqlite3

from leafnote.recall.matching import LEAF, NOTE, Matches
from leafnote.recall.query import read_prompt

# Tuned: see "Tuned numbers" in docs/routing.md.
LEAF_SHARE = 0.4
OWN_LEAF = 0.5  # a note's leaf counts as at least this share of the note, so that a thin tree, or none, costs little

MOST_RANKED = 20
# Only so many notes are scored in full: those that match best, and the best few of the leaves that match best.
CANDIDATES = 30
CANDIDATE_LEAVES = 3
CANDIDATES_OF_A_LEAF = 8

_NAMES = "SELECT id, name FROM documents WHERE id IN (SELECT value FROM json_each(?))"
_MEMBERS = """
    SELECT id FROM assignments CROSS JOIN documents ON kind = ? AND name = note WHERE leaf = ? ORDER BY note
"""
_LEAVES = "SELECT note, leaf FROM assignments WHERE note IN (SELECT value FROM json_each(?))"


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


class Scores:
    """The prompt's terms with their weights, then the notes and the leaves, each best first.

    `note_count` is how many notes the project has, whether they match or not.
    """

    def __init__(
        self, terms: dict[str, float], notes: list[NoteScore], leaves: list[LeafScore], note_count: int
    ) -> None:
        self.terms = terms
        self.notes = notes
        self.leaves = leaves
        self.note_count = note_count


def score(db: sqlite3.Connection, prompt: str, *, skip: frozenset[str] = frozenset()) -> Scores:
    """Rank everything against the prompt, leaving out the notes named in `skip`."""
    query = read_prompt(prompt)
    leaves = _score_leaves(db, Matches(db, LEAF, query.weights), query.divisor)
    matches = Matches(db, NOTE, query.weights)
    names = dict(db.execute(_NAMES, [json.dumps(_candidates(db, matches, leaves, len(skip)))]))
    homes = _best_leaves(db, list(names.values()), leaves)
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
    return Scores(query.weights, notes, leaves, matches.count)


def _score_leaves(db: sqlite3.Connection, matches: Matches, divisor: float) -> list[LeafScore]:
    leaves = []
    for document, path in db.execute("SELECT id, name FROM documents WHERE kind = ?", (LEAF,)):
        points, matched = matches.explain(document)
        leaves.append(LeafScore(path, points / divisor, matched))
    return sorted(leaves, key=lambda leaf: (-leaf.score, leaf.path))


def _candidates(db: sqlite3.Connection, matches: Matches, leaves: list[LeafScore], skipped: int) -> list[int]:
    found = matches.best(CANDIDATES + skipped)
    for leaf in [leaf for leaf in leaves if leaf.matched][:CANDIDATE_LEAVES]:
        members = [document for (document,) in db.execute(_MEMBERS, (NOTE, leaf.path))]
        found += sorted(members, key=lambda document: -matches.totals.get(document, 0))[:CANDIDATES_OF_A_LEAF]
    return found


def _best_leaves(db: sqlite3.Connection, notes: list[str], leaves: list[LeafScore]) -> dict[str, LeafScore]:
    ranks = {leaf.path: rank for rank, leaf in enumerate(leaves)}
    held = [(ranks[leaf], note) for note, leaf in db.execute(_LEAVES, [json.dumps(notes)]) if leaf in ranks]
    return {note: leaves[rank] for rank, note in sorted(held, reverse=True)}
