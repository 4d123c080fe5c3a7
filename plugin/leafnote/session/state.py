"""The state database: ledgers, the capture queue, recall counts and the log. It is best effort throughout."""

from __future__ import annotations

import json
import os
import sqlite3

from leafnote import databases
from leafnote.project import Project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = "1"  # There are no migrations: a new version starts a new file.
SCHEMA = (
    "CREATE TABLE ledgers (session TEXT PRIMARY KEY, at REAL, turns INTEGER, record TEXT)",
    "CREATE TABLE queue (id INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT, at REAL, draft TEXT)",
    "CREATE TABLE recalls (name TEXT PRIMARY KEY, at REAL, count INTEGER)",
    "CREATE TABLE firings (hook TEXT PRIMARY KEY, at REAL)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, at REAL, entry TEXT)",
    "PRAGMA user_version = 1",
)
KEPT_ROWS = {"ledgers": 500, "queue": 200, "recalls": 20_000, "log": 1000}


def begin(project: Project) -> sqlite3.Connection | None:
    """The database inside a write transaction, or None if it cannot be had. A ruined one is replaced."""
    path = databases.locate(project, "state", VERSION)
    if path == databases.IN_MEMORY:
        return None
    for _ in range(2):
        db = None
        try:
            db = databases.connect(path)
            db.execute("BEGIN IMMEDIATE")
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                for statement in SCHEMA:
                    db.execute(statement)
        except sqlite3.Error as error:
            if not give_up(project, db, error):
                break
        else:
            return db
    return None


def give_up(project: Project, db: sqlite3.Connection | None, error: Exception) -> bool:
    """Close the database after an error, and delete it if it is ruined. Says whether it was."""
    if db:
        db.close()
    if ruined := databases.is_ruined(error):
        databases.discard(databases.locate(project, "state", VERSION))
    return ruined


def pruning(table: str) -> str:
    """The statement that keeps a table's newest rows. Every write makes a new row, so the row id tells the age."""
    oldest_kept = f"SELECT rowid FROM {table} ORDER BY rowid DESC LIMIT 1 OFFSET {KEPT_ROWS[table] - 1}"
    return f"DELETE FROM {table} WHERE rowid < ({oldest_kept})"


def _rows(project: Project, query: str, *parameters: object) -> list[Any]:
    path = databases.locate(project, "state", VERSION)
    if not os.path.exists(path):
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
    return dict(_rows(project, "SELECT name, count FROM recalls"))


def last_firings(project: Project) -> dict[str, float]:
    """When each hook last ran, by `<host> <event>`."""
    return dict(_rows(project, "SELECT hook, at FROM firings ORDER BY hook"))


def log_entries(project: Project, count: int) -> list[dict[str, Any]]:
    """The latest entries, oldest first."""
    rows = _rows(project, "SELECT at, entry FROM log ORDER BY id DESC LIMIT ?", count)
    return [{"at": at, **json.loads(entry)} for at, entry in reversed(rows)]
