"""Keep the tables that `recall.scoring` reads: which terms each note and leaf holds, and how strongly.

A strength depends on its own document alone, so that a put never touches another.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence

from leafnote.recall.matching import BLOCK_SIZE, LEAF, NOTE, UNIT
from leafnote.text.bridge import bridged
from leafnote.text.passages import passages
from leafnote.text.terms import terms

# Tuned: see "Tuned numbers" in docs/routing.md.
K1 = 1.2
HEAD_COUNT = 2  # how many mentions in the body one in the name, description, tags or cues is worth
PASSAGE_BYTES = 500  # in UTF-8, where English and Chinese take about as much room to say the same
LATER_PASSAGE = 0.55  # the share of its strength that a term keeps after the first passage
LABEL_TERMS = 150  # a longer label matches more by chance, so each of its terms counts for less

SCHEMA = (
    "TABLE IF NOT EXISTS documents (id INTEGER PRIMARY KEY, kind INTEGER, name TEXT, UNIQUE (kind, name))",
    # What a document put into `postings`: it finds those rows again at far less cost than a second index.
    "TABLE IF NOT EXISTS vocabularies (document INTEGER PRIMARY KEY, terms TEXT)",
    "TABLE IF NOT EXISTS postings (block INTEGER, kind INTEGER, term TEXT, document INTEGER, passage INTEGER,"
    " strength INTEGER, PRIMARY KEY (block, kind, term, document, passage)) WITHOUT ROWID",
    "TABLE IF NOT EXISTS assignments (note TEXT, leaf TEXT, PRIMARY KEY (note, leaf)) WITHOUT ROWID",
    "INDEX IF NOT EXISTS members ON assignments (leaf)",
)


def create(db: sqlite3.Connection) -> None:
    """Make the tables in a new cache."""
    for definition in SCHEMA:
        db.execute(f"CREATE {definition}")


def put_note(
    db: sqlite3.Connection, name: str, description: str, tags: Sequence[str], cues: Sequence[str], body: str
) -> None:
    """Add or replace a note. Its first passage is its head with the opening of its body."""
    head = "\n".join([name, description, *tags, *cues])
    opening, *rest = passages(body, PASSAGE_BYTES) or [""]
    counts = _mentions(opening)
    for term, count in _mentions(head, related=True).items():
        counts[term] = counts.get(term, 0) + HEAD_COUNT * count
    first = _saturate(counts)
    # A later passage holds only what it adds to the first, so that their sum counts no term twice.
    later = [
        {term: LATER_PASSAGE * strength - first.get(term, 0) for term, strength in strengths.items()}
        for strengths in (_saturate(Counter(terms(passage))) for passage in rest)
    ]
    _put(db, NOTE, name, [first, *later])


def put_leaf(db: sqlite3.Connection, path: str, label: str) -> None:
    """Add or replace a leaf."""
    text = f"{path}\n{label}"
    _put(db, LEAF, path, [_saturate(_mentions(text), K1 * max(1, len(terms(text)) / LABEL_TERMS))])


def drop_note(db: sqlite3.Connection, name: str) -> None:
    _drop(db, NOTE, name)


def drop_leaf(db: sqlite3.Connection, path: str) -> None:
    _drop(db, LEAF, path)


def assign(db: sqlite3.Connection, assignments: dict[str, list[str]]) -> None:
    """Record the leaves of every note. Either may be put later, or never."""
    wanted = {(note, leaf) for note, leaves in assignments.items() for leaf in leaves}
    held = set(db.execute("SELECT note, leaf FROM assignments"))
    db.executemany("DELETE FROM assignments WHERE note = ? AND leaf = ?", held - wanted)
    db.executemany("INSERT INTO assignments VALUES (?, ?)", wanted - held)


def _mentions(text: str, *, related: bool = False) -> dict[str, float]:
    """How often a text says each term, itself or in other words."""
    counts = bridged(text, related=related)
    for term in terms(text):
        counts[term] = counts.get(term, 0) + 1
    return counts


def _saturate(counts: Mapping[str, float], damping: float = K1) -> dict[str, float]:
    """BM25's term frequency: 1 for one mention, and never more than K1 + 1."""
    return {term: (K1 + 1) * count / (count + damping) for term, count in counts.items()}


def _put(db: sqlite3.Connection, kind: int, name: str, strengths: list[dict[str, float]]) -> None:
    # An edited document keeps its id, so that edits never add blocks.
    document = db.execute("INSERT INTO documents VALUES (?, ?, ?)", (_drop(db, kind, name), kind, name)).lastrowid or 0
    vocabulary: set[str] = set()
    for passage, held in enumerate(strengths):
        rounded = {term: units for term in sorted(held) if (units := round(held[term] * UNIT)) > 0}
        vocabulary.update(rounded)
        db.execute(
            "INSERT INTO postings SELECT ?, ?, key, ?, ?, value FROM json_each(?)",
            (document // BLOCK_SIZE, kind, document, passage, _pack(rounded)),
        )
    db.execute("INSERT INTO vocabularies VALUES (?, ?)", (document, _pack(sorted(vocabulary))))


def _drop(db: sqlite3.Connection, kind: int, name: str) -> int | None:
    """Remove a document, and return the id that it had."""
    row = db.execute("SELECT id FROM documents WHERE kind = ? AND name = ?", (kind, name)).fetchone()
    if row is None:
        return None
    document: int = row[0]
    db.execute(
        "DELETE FROM postings WHERE block = :block AND kind = :kind AND document = :document"
        " AND term IN (SELECT value FROM vocabularies, json_each(terms) WHERE document = :document)",
        {"block": document // BLOCK_SIZE, "kind": kind, "document": document},
    )
    db.execute("DELETE FROM vocabularies WHERE document = ?", (document,))
    db.execute("DELETE FROM documents WHERE id = ?", (document,))
    return document


def _pack(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
