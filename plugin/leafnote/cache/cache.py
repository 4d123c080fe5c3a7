"""Read the cache. It is light enough for every hook; `cache.writer` fills it."""

from __future__ import annotations

import json
import os
import sqlite3
import time
from collections.abc import Callable
from itertools import starmap

from leafnote.cache.records import (
    EVICTED,
    NOTE,
    Citation,
    CommandTrigger,
    Entry,
    IndexRow,
    PathTrigger,
    StartIndex,
    Summary,
)
from leafnote.memory.places import Discovered
from leafnote.memory.project import Project
from leafnote.system import databases
from leafnote.system.disk import IS_INSTALLED, PACKAGE, digest, scan, stamp_of
from leafnote.text.slots import fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    from leafnote.cache.terms import TermIndex
    from leafnote.text.signs import Phrases

    T = TypeVar("T")

COMPILING = ("cache", "memory", "system", "text")  # The parts whose code decides what a cache holds.
UNUSED_SECONDS = 7 * 86_400  # Another cache may be in use by another worktree or installation.
NEWEST_COMPARED = 110  # All the notes of a project that keeps the default caps.
ENTRY_FIELDS = "kind, source, name, layer, path, version, day, description, text, cues"


class Cache:
    def __init__(self, project: Project, path: str) -> None:
        self.project = project
        self.db = databases.connect(path)
        self._terms: TermIndex | None = None
        self.values: dict[str, Any] = {}

    def close(self) -> None:
        self.db.close()

    @property
    def exists(self) -> bool:
        return bool(self.values or self.db.execute("PRAGMA user_version").fetchone()[0])

    @property
    def terms(self) -> TermIndex:
        if self._terms is None:
            from leafnote.cache.terms import TermIndex  # Only a hook that routes needs it.

            self._terms = TermIndex(self.db, self.value("language") or "")
        return self._terms

    def was_compiled_from(self, signature: str, with_terms: bool) -> bool:
        return self.value("signature") == signature and (not with_terms or bool(self.value("has_all_terms")))

    def found(self) -> Discovered | None:
        """What the last search below the project's root found."""
        fields = self.value("found")
        return Discovered(**fields) if fields else None

    def summary(self) -> Summary:
        return Summary(**self.value("summary"))

    def phrases(self) -> Phrases:
        phrases: Phrases = self.value("phrases")
        return phrases

    def wording(self) -> dict[str, str]:
        return dict(self.value("wording"))

    def say(self, key: str, /, **values: object) -> str:
        """A text from `hooks.yaml` or `notices.yaml`."""
        return fill(self.value("wording")[key], values)

    def index(self) -> StartIndex:
        fields = self.value("index")
        blocks = {heading: [IndexRow(**row) for row in rows] for heading, rows in fields["blocks"].items()}
        return StartIndex(**{**fields, "blocks": blocks})

    def command_triggers(self) -> list[CommandTrigger]:
        from leafnote.memory.triggers import CommandPattern  # Only the tool hook needs it.

        return [CommandTrigger(one["name"], CommandPattern(**one["pattern"])) for one in self.value("commands")]

    def path_triggers(self) -> list[PathTrigger]:
        from leafnote.memory.triggers import PathPattern

        return [
            PathTrigger(one["kind"], one["names"], [PathPattern(**fields) for fields in one["patterns"]])
            for one in self.value("paths")
        ]

    def entry(self, kind: str, name: str) -> Entry | None:
        """A note, a leaf or a section that may be injected."""
        query = f"SELECT {ENTRY_FIELDS} FROM entries WHERE kind = ? AND name = ?"
        row = self.db.execute(query, (kind, name)).fetchone()
        return Entry(*row) if row else None

    def named(self, kind: str, names: list[str]) -> list[Entry]:
        """Those that there are, in the order of `names`."""
        query = f"SELECT {ENTRY_FIELDS} FROM entries WHERE kind = ? AND name IN (SELECT value FROM json_each(?))"
        found = {entry.name: entry for entry in starmap(Entry, self.db.execute(query, (kind, json.dumps(names))))}
        return [found[name] for name in names if name in found]

    def missing_notes(self, names: list[str]) -> list[str]:
        """Those that can no longer be sent. One that a cap pushed out still can."""
        query = """
            SELECT value FROM json_each(?)
            WHERE NOT EXISTS (SELECT 1 FROM entries WHERE kind IN (?, ?) AND name = value) ORDER BY value
        """
        return [name for (name,) in self.db.execute(query, (json.dumps(names), NOTE, EVICTED))]

    def entries(self, kind: str) -> list[Entry]:
        query = f"SELECT {ENTRY_FIELDS} FROM entries WHERE kind = ? ORDER BY rowid"
        return [Entry(*row) for row in self.db.execute(query, (kind,))]

    def files(self, place: str, only: list[str] | None = None) -> list[tuple[str, int, str]]:
        """Each file that was read, with its stamp and its notes as JSON."""
        query = "SELECT file, stamp, notes FROM files WHERE source = :place"
        query += " AND file IN (SELECT value FROM json_each(:only))" if only else ""
        return self.db.execute(query, {"place": place, "only": json.dumps(only)}).fetchall() if self.exists else []

    def changed_notes(self, since: float) -> list[str]:
        """The notes whose content was first seen after `since`. A file that was only touched is not among them."""
        query = "SELECT name FROM entries WHERE kind = ? AND changed >= ?"
        return [name for (name,) in self.db.execute(query, (NOTE, since))]

    def texts_to_compare(self, ranked: list[str]) -> dict[str, str]:
        """The notes that a new rule may repeat or change. Its rival may share no word with it, so the newest count."""
        query = "SELECT name FROM entries WHERE kind = ? ORDER BY day DESC, name LIMIT ?"
        newest = [name for (name,) in self.db.execute(query, (NOTE, NEWEST_COMPARED))]
        return {note.name: note.text for note in self.named(NOTE, ranked + newest)}

    def citations(self, note: str) -> list[Citation]:
        rows = self.db.execute("SELECT written, path FROM citations WHERE note = ? ORDER BY rowid", (note,))
        return [Citation(written, path) for written, path in rows]

    def cited(self, written: str | None = None) -> list[Citation]:
        """By any note: all, or those that are written so."""
        query = "SELECT DISTINCT written, path FROM citations" + " WHERE written = :written" * bool(written)
        return [Citation(*row) for row in self.db.execute(query, {"written": written})]

    def citing(self, path: str, most: int) -> list[str]:
        """The notes that cite a file: first those that cite little else, then the newest."""
        query = """
            SELECT note FROM citations AS own CROSS JOIN entries ON kind = ? AND name = note WHERE own.path = ?
            ORDER BY (SELECT count(*) FROM citations WHERE note = own.note), day DESC, note LIMIT ?
        """
        return [name for (name,) in self.db.execute(query, (NOTE, path, most))]

    def answer(self, question: str, *valid_while: str) -> str | None:
        """What was kept with `keep_answer`, if one of the given circumstances is the one that it was kept for."""
        row = self.db.execute("SELECT valid_while, answer FROM answers WHERE question = ?", (question,)).fetchone()
        return str(row[1]) if row and row[0] in valid_while else None

    def keep_answer(self, question: str, valid_while: str, answer: str) -> None:
        """Keep what a hook took long to find out."""
        self.db.execute("REPLACE INTO answers VALUES (?, ?, ?)", (question, valid_while, answer))

    def invalidate(self) -> None:
        """Have the next refresh compile, though no file has changed."""
        self.db.execute("DELETE FROM meta WHERE key IN ('signature', 'layout')")
        self.db.execute("DELETE FROM answers")
        self.values.clear()

    @property
    def signature(self) -> str:
        return str(self.value("signature"))

    def value(self, key: str) -> Any:
        if key not in self.values and self.exists:
            row = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
            self.values[key] = row and json.loads(row[0])
        return self.values.get(key)


def _code_stamp() -> int:
    """It is part of the cache's name, so no cache needs a migration."""
    if IS_INSTALLED:
        return stamp_of(f"{PACKAGE}/__init__.py")
    return sum(sum(scan(f"{PACKAGE}/{part}", suffixes=(".py", ".db")).values()) for part in COMPILING)


def cache_path(project: Project) -> str:
    path = databases.locate(project.cache_folder, digest(f"{project.root} {_code_stamp()}"))
    if path != databases.IN_MEMORY and not os.path.exists(path):
        databases.delete_in(project.cache_folder, lambda file: file.stat().st_mtime < time.time() - UNUSED_SECONDS)
    return path


def with_cache(project: Project, work: Callable[[Cache], T]) -> T:
    """Run `work` on the project's cache. If that is ruined, on a new one; if locked or full, on one in memory."""
    path = cache_path(project)
    for _ in range(2):
        try:
            return _run(project, path, work)
        except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
            if isinstance(error, sqlite3.DatabaseError) and not databases.is_ruined(error):
                break
            databases.discard(path)
    return _run(project, databases.IN_MEMORY, work)


def _run(project: Project, path: str, work: Callable[[Cache], T]) -> T:
    cache = Cache(project, path)
    try:
        return work(cache)
    finally:
        cache.close()
