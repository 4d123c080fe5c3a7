"""The state database, with the ledgers, the log and what waits to be saved, for all checkouts of a project."""

from __future__ import annotations

import os
import sqlite3
import time
from sqlite3 import Connection

from leafnote.memory.project import Project
from leafnote.system import databases
from leafnote.system.disk import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

SCHEMA_VERSION = 1
SCHEMA = (
    "ledgers (session TEXT PRIMARY KEY, at REAL, turns INTEGER, record TEXT)",
    "queue (id INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT, at REAL, draft TEXT)",
    "recalls (name TEXT PRIMARY KEY, at REAL, count INTEGER)",
    "candidates (id INTEGER PRIMARY KEY, number INTEGER, origin TEXT, session TEXT, sessions INTEGER,"
    " last REAL, note TEXT)",
    "turns (id INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT, at REAL, host TEXT, provider TEXT, user TEXT,"
    " agent TEXT, mark TEXT, is_past INTEGER, is_due INTEGER, is_open INTEGER, is_asked INTEGER)",
    "read_turns (mark TEXT PRIMARY KEY)",
    "pauses (host TEXT, provider TEXT, until REAL, failures INTEGER, cause TEXT, PRIMARY KEY (host, provider))",
    "calls (at REAL, bytes INTEGER)",
    "sayings (name TEXT, session TEXT, is_repeat INTEGER, PRIMARY KEY (name, session))",
    "uses (note TEXT PRIMARY KEY, day TEXT)",
    "firings (root TEXT, hook TEXT, at REAL, PRIMARY KEY (root, hook))",
    "log (id INTEGER PRIMARY KEY, at REAL, entry TEXT)",
    "leases (occasion TEXT PRIMARY KEY, at REAL, registration TEXT)",
)
KEPT_ROWS = {
    "turns": 5000,
    "read_turns": 200_000,
    "calls": 5000,
    "sayings": 5000,
    "uses": 1000,
    "candidates": 200,
    "ledgers": 500,
    "queue": 200,
    "recalls": 20_000,
    "log": 1000,
    "leases": 100,
}
ROWS_PER_SPARE = 20  # Trimming reads the whole table, so it waits until a table may be a twentieth over its size.


def state_path(project: Project) -> str:
    return databases.locate(project.state_folder, "state")


class State:
    """One write transaction, for a `with` block. If the state cannot be used, every query finds nothing."""

    def __init__(self, project: Project) -> None:
        self.stored = False  # Whether the transaction was committed.
        self._path = state_path(project)
        self._db: Connection | None = None

    def __enter__(self) -> Self:
        if self._path != databases.IN_MEMORY and not self._begin() and not os.path.exists(self._path):
            self._begin()  # The first try found it corrupt, and deleted it.
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None:
            self.run("COMMIT")
            self.stored = self._db is not None
        if self._db:
            self._db.close()

    def run(self, statement: str, *parameters: object) -> list[Any]:
        if self._db:
            try:
                return self._db.execute(statement, parameters).fetchall()
            except sqlite3.Error as error:
                self._give_up(error)
        return []

    def append(self, table: str, statement: str, *parameters: object) -> None:
        """Write a row, and keep the table's newest. Every write makes a new row, so the row id tells the age."""
        self.run(statement, *parameters)
        kept = KEPT_ROWS[table]
        if any(row % (kept // ROWS_PER_SPARE or 1) == 0 for (row,) in self.run("SELECT last_insert_rowid()")):
            oldest_kept = f"SELECT rowid FROM {table} ORDER BY rowid DESC LIMIT 1 OFFSET {kept - 1}"
            self.run(f"DELETE FROM {table} WHERE rowid < ({oldest_kept})")

    def remember_use(self, note: str) -> None:
        self.append("uses", "REPLACE INTO uses VALUES (?, ?)", note, time.strftime("%Y-%m-%d"))

    def _begin(self) -> bool:
        try:
            self._db = databases.connect(self._path)
            # The write lock comes first, or two parallel hooks would both find a note unsent, and both send it.
            self._db.execute("BEGIN IMMEDIATE")
            if self._db.execute("PRAGMA user_version").fetchone()[0] < SCHEMA_VERSION:
                for table in SCHEMA:
                    self._db.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                self._db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        except sqlite3.Error as error:
            self._give_up(error)
        return self._db is not None

    def _give_up(self, error: Exception) -> None:
        if self._db:
            self._db.close()
        self._db = None
        if databases.is_ruined(error):
            databases.discard(self._path)


def read_rows(project: Project, query: str, *parameters: object) -> list[Any]:
    """Read without creating the state or waiting for its writers."""
    if not os.path.exists(path := state_path(project)):
        return []
    try:
        db = databases.connect(path)
        try:
            return db.execute(query, parameters).fetchall()
        finally:
            db.close()
    except sqlite3.Error:
        return []


def recall_counts(project: Project) -> dict[str, int]:
    return dict(read_rows(project, "SELECT name, count FROM recalls"))


def last_uses(project: Project) -> dict[str, str]:
    """The day on which each note was last used in the last third of its life."""
    return dict(read_rows(project, "SELECT note, day FROM uses"))


def last_firings(project: Project) -> dict[str, float]:
    """When each hook last ran in this checkout, by `<host> <event>`."""
    return dict(read_rows(project, "SELECT hook, at FROM firings WHERE root = ? ORDER BY hook", digest(project.root)))
