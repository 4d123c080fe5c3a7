"""Keep the cache's notes and leaves in step with the files, one document at a time."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from leafnote.cache.reader import Cache, Entry
from leafnote.cache.terms import LEAF, NOTE, TermIndex
from leafnote.compiler import postings
from leafnote.formats.note import DESCRIPTION_LIMIT, Note
from leafnote.formats.tree import Leaf, Tree
from leafnote.listing import list_notes
from leafnote.store.snapshot import read_shelf
from leafnote.text.plain import clip, digest

Progress = Callable[[int, int], None]

SCHEMA = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)",
    "CREATE TABLE files (file TEXT PRIMARY KEY, record TEXT)",
    "CREATE TABLE entries (kind TEXT, name TEXT, source TEXT, searchable INTEGER, day TEXT,"
    " path TEXT, version TEXT, description TEXT, text TEXT, changed REAL, PRIMARY KEY (kind, name))",
    "CREATE INDEX entries_by_day ON entries (kind, day)",
    "PRAGMA user_version = 1",
)
# Work is committed in batches, so that a hook that is cut short keeps its progress.
FILES_PER_BATCH = 1000
SECONDS_PER_BATCH = 1.0


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def create(cache: Cache) -> None:
    with transaction(cache.db):
        if not cache.exists:
            TermIndex(cache.db).create()
            for statement in SCHEMA:
                cache.db.execute(statement)


def note_entry(note: Note) -> Entry:
    day = note.created.isoformat() if note.created else ""
    return Entry(note.name, note.path, digest(note.text), day, clip(note.description, DESCRIPTION_LIMIT), note.text)


def leaf_entry(tree: Tree, leaf: Leaf) -> Entry:
    return Entry(leaf.path, f"{tree.shown}/{leaf.file}", digest(leaf.label), "", "", leaf.label)


def known_notes(cache: Cache) -> dict[str, Note]:
    """The notes as they were last read."""
    rows = cache.db.execute("SELECT file, record FROM files").fetchall() if cache.exists else []
    return {file: Note.from_record(json.loads(record)) for file, record in rows}


def read_changed(cache: Cache) -> dict[str, Note]:
    """Read the files that changed, and return every note that is known."""
    known, stamps = known_notes(cache), list_notes(cache.project)
    changed = [file for file, stamp in stamps.items() if file not in known or known[file].stamp != stamp]
    for start in range(0, len(changed), FILES_PER_BATCH):
        batch = {file: stamps[file] for file in changed[start : start + FILES_PER_BATCH]}
        notes = read_shelf(cache.project, batch, known).notes
        with transaction(cache.db):
            rows = ((note.file, json.dumps(note.to_record())) for note in notes)
            cache.db.executemany("REPLACE INTO files VALUES (?, ?)", rows)
        known.update((note.file, note) for note in notes)
    if gone := known.keys() - stamps.keys():
        with transaction(cache.db):
            cache.db.executemany("DELETE FROM files WHERE file = ?", ((file,) for file in gone))
    return known


class Documents:
    """The notes and leaves that the cache should hold, by kind and name."""

    def __init__(self, notes: list[Note], tree: Tree) -> None:
        self.tree = tree
        self.notes = {note.name: note for note in notes}
        used = {path for name in self.notes for path in tree.assignments.get(name, ())}
        self.silent = {path for path, leaf in tree.leaves.items() if leaf.starter and path not in used}
        # A source changes whenever the document must be compiled again.
        self.sources = {
            ("leaf", path): f"{digest(leaf.label)} {path in self.silent}" for path, leaf in tree.leaves.items()
        }
        self.sources |= {("note", note.name): _source(note) for note in notes}

    def store(self, db: sqlite3.Connection) -> None:
        """Bring the entries up to date. Their search terms follow in `add_terms`."""
        stored = {(kind, name): source for kind, name, source in db.execute("SELECT kind, name, source FROM entries")}
        for kind, name in stored.keys() - self.sources.keys():
            db.execute("DELETE FROM entries WHERE kind = ? AND name = ?", (kind, name))
            TermIndex(db).drop(NOTE if kind == "note" else LEAF, name)
        for (kind, name), source in self.sources.items():
            if stored.get((kind, name)) != source:
                e = note_entry(self.notes[name]) if kind == "note" else leaf_entry(self.tree, self.tree.leaves[name])
                text = "" if kind == "leaf" and name in self.silent else e.text
                row = (kind, name, source, e.day, e.path, e.version, e.description, text, time.time())
                db.execute("REPLACE INTO entries VALUES (?, ?, ?, 0, ?, ?, ?, ?, ?, ?)", row)

    def add_terms(self, db: sqlite3.Connection) -> int:
        """Compile search terms for one batch's time. Returns how many documents are left."""
        until = time.monotonic() + SECONDS_PER_BATCH
        waiting = db.execute("SELECT kind, name FROM entries WHERE NOT searchable ORDER BY kind").fetchall()
        for done, (kind, name) in enumerate(waiting):
            if time.monotonic() > until:
                return len(waiting) - done
            if kind == "note":
                put_note(TermIndex(db), self.notes[name])
            else:
                postings.put_leaf(TermIndex(db), name, self.tree.leaves[name].label)
            db.execute("UPDATE entries SET searchable = 1 WHERE kind = ? AND name = ?", (kind, name))
        return 0


def _source(note: Note) -> str:
    return digest("\0".join([note.file, str(note.created), note.description, *note.tags, "", *note.cues, note.body]))


def put_note(index: TermIndex, note: Note) -> None:
    postings.put_note(index, note.name, note.description, note.tags, note.cues, note.body)
