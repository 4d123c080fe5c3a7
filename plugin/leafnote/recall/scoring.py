"""Score notes and leaves against a prompt."""

from __future__ import annotations

import json
import math
import sqlite3

from leafnote.text import lexicon
from leafnote.text.terms import stems, words


class LeafScore:
    def __init__(self, path: str, score: float, matched: list[str]) -> None:
        self.path = path
        self.score = score
        self.matched = matched


class NoteScore:
    def __init__(self, name: str, score: float, leaf: str, matched: list[str]) -> None:
        self.name = name
        self.score = score
        self.leaf = leaf
        self.matched = matched


class Scores:
    def __init__(self, terms: dict[str, float], notes: list[NoteScore], leaves: list[LeafScore]) -> None:
        self.terms = terms
        self.notes = notes
        self.leaves = leaves


def score(db: sqlite3.Connection, prompt: str, *, skip: frozenset[str] = frozenset()) -> Scores:
    spelled = words(prompt)
    zipf = lexicon.frequencies(spelled)
    weights = {t: min(1, max(0.1, (6.5 - zipf.get(w, 0)) / 2)) for w, t in zip(spelled, stems(spelled), strict=True)}
    scale = max(4, sum(weights.values())) ** 0.25
    leaves = {path: LeafScore(path, sum(g.values()) / scale, list(g)) for path, g in _gains(db, 1, weights).items()}
    notes = []
    for name, gains in _gains(db, 0, weights).items():
        if name not in skip:
            paths = [path for (path,) in db.execute("SELECT leaf FROM assignments WHERE note = ?", (name,))]
            lift, leaf = max(((leaves[path].score, path) for path in paths if path in leaves), default=(0, ""))
            notes.append(NoteScore(name, sum(gains.values()) / scale + 0.4 * lift, leaf, list(gains)))
    notes.sort(key=lambda note: (-note.score, note.name))
    return Scores(weights, notes[:20], sorted(leaves.values(), key=lambda leaf: (-leaf.score, leaf.path)))


def _gains(db: sqlite3.Connection, kind: int, weights: dict[str, float]) -> dict[str, dict[str, float]]:
    total = max(30, db.execute("SELECT count(*) FROM documents WHERE kind = ?", (kind,)).fetchone()[0])
    gains: dict[str, dict[str, float]] = {}
    for term, held in db.execute(
        "SELECT term, json_group_object(name, strength) FROM postings JOIN documents ON id = document"
        " WHERE postings.kind = ? AND term IN (SELECT value FROM json_each(?)) GROUP BY term",
        (kind, json.dumps(list(weights))),
    ):
        strengths = json.loads(held)
        idf = math.log((total + 1) / (len(strengths) + 0.5)) / math.log((total + 1) / 1.5)
        for name, strength in strengths.items():
            gains.setdefault(name, {})[term] = weights[term] * idf * strength / 100
    return gains
