"""Keep the tables that `recall.scoring` reads: which terms each note and leaf holds, and how strongly."""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence

from leafnote.text.bridge import bridged
from leafnote.text.terms import terms

NOTE, LEAF = 0, 1

SCHEMA = (
    "documents (id INTEGER PRIMARY KEY, kind INTEGER, name TEXT, UNIQUE (kind, name))",
    "vocabularies (document INTEGER PRIMARY KEY, terms TEXT)",
    "postings (kind INTEGER, term TEXT, document INTEGER, strength INTEGER,"
    " PRIMARY KEY (kind, term, document)) WITHOUT ROWID",
    "assignments (note TEXT, leaf TEXT, PRIMARY KEY (note, leaf)) WITHOUT ROWID",
)


def create(db: sqlite3.Connection) -> None:
    for table in SCHEMA:
        db.execute(f"CREATE TABLE IF NOT EXISTS {table}")


def put_note(
    db: sqlite3.Connection, name: str, description: str, tags: Sequence[str], cues: Sequence[str], body: str
) -> None:
    head = "\n".join([name, description, *tags, *cues])
    _put(db, NOTE, name, _strengths(f"{head}\n{head}\n{body}", 150))


def put_leaf(db: sqlite3.Connection, path: str, label: str) -> None:
    _put(db, LEAF, path, _strengths(f"{path}\n{label}", 100))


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


def _strengths(text: str, usual: int) -> dict[str, int]:
    own = terms(text)
    counts = dict.fromkeys(bridged(text), 0.5) | Counter(own)
    norm = 1.2 * (0.25 + 0.75 * max(1, len(own) / usual))
    return {term: round(220 * count / (count + norm)) for term, count in counts.items()}


def _put(db: sqlite3.Connection, kind: int, name: str, strengths: dict[str, int]) -> None:
    _drop(db, kind, name)
    document = db.execute("INSERT INTO documents (kind, name) VALUES (?, ?)", (kind, name)).lastrowid
    db.execute("INSERT INTO vocabularies VALUES (?, ?)", (document, json.dumps(list(strengths))))
    db.executemany("INSERT INTO postings VALUES (?, ?, ?, ?)", [(kind, t, document, s) for t, s in strengths.items()])


def _drop(db: sqlite3.Connection, kind: int, name: str) -> None:
    for (document,) in db.execute("SELECT id FROM documents WHERE kind = ? AND name = ?", (kind, name)).fetchall():
        db.execute(
            "DELETE FROM postings WHERE kind = ?1 AND document = ?2"
            " AND term IN (SELECT value FROM vocabularies, json_each(terms) WHERE document = ?2)",
            (kind, document),
        )
        db.execute("DELETE FROM vocabularies WHERE document = ?", (document,))
        db.execute("DELETE FROM documents WHERE id = ?", (document,))
