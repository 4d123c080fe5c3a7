"""Open and discard the databases that this machine keeps for a project: the cache and the state."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable

from leafnote.system.disk import make_own_folder

IN_MEMORY = ":memory:"
BUSY_SECONDS = 2.0


def locate(folder: str, name: str) -> str:
    """In memory, where the folder cannot be made."""
    try:
        return os.path.join(make_own_folder(folder), f"{name}.db")
    except OSError:
        return IN_MEMORY


def connect(path: str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = OFF")  # Both are derived or best effort.
        db.execute("PRAGMA secure_delete = ON")  # A note that was removed leaves no text in a free page.
    except sqlite3.Error:
        db.close()
        raise
    return db


def discard(path: str) -> None:
    """With its journal."""
    if path != IN_MEMORY:
        delete_in(os.path.dirname(path), lambda entry: entry.path.startswith(path))


def delete_in(folder: str, is_unwanted: Callable[[os.DirEntry[str]], bool]) -> None:
    for entry in os.scandir(folder):
        try:
            if is_unwanted(entry):
                os.unlink(entry.path)
        except OSError:
            continue  # Gone already, or open in another process on Windows.


def is_ruined(error: Exception) -> bool:
    """Whether SQLite calls the file corrupt. After any other error it may be whole, and is kept."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
