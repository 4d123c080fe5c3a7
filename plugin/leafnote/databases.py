"""Where the two databases live.

Their names hold a mark of the folder that was made on this machine. A database that came with a cloned repository
cannot bear that mark, so it is never opened.
"""

from __future__ import annotations

import os
import sqlite3

from leafnote.project import Project, home, make_ignored_folder
from leafnote.text.plain import digest

IN_MEMORY = ":memory:"
BUSY_SECONDS = 2.0


def locate(project: Project, kind: str, version: str) -> str:
    """The file for the `cache` or the `state`: in the project, else in the user's cache folder, else nowhere."""
    for make_folder in (Project.cache_folder, _users_folder) if project.writable else (_users_folder,):
        try:
            folder = make_folder(project)
            status = os.lstat(os.path.join(folder, ".gitignore"))
        except OSError:
            continue
        if os.access(folder, os.W_OK):
            mark = digest(f"{status.st_ino} {status.st_mtime_ns} {version}")
            return os.path.join(folder, f"{kind}-{mark}.db")
    return IN_MEMORY


def _users_folder(project: Project) -> str:
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.join(home(), ".cache")
    return make_ignored_folder(os.path.join(caches, "leafnote", digest(project.root)))


def connect(path: str) -> sqlite3.Connection:
    if not os.path.exists(path):
        _delete(path, others_only=True)  # Those of an earlier version, or that came with a clone.
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = OFF")  # Both are derived or best effort.
    except sqlite3.Error:
        db.close()
        raise
    return db


def discard(path: str) -> None:
    _delete(path, others_only=False)


def _delete(path: str, others_only: bool) -> None:
    """Delete the databases of the kind that `path` is, with their journals."""
    folder, own = os.path.split(path)
    for name in os.listdir(folder) if path != IN_MEMORY else ():
        if name.startswith(own.partition("-")[0] + "-") and not (others_only and name.startswith(own)):
            try:
                os.unlink(os.path.join(folder, name))
            except OSError:
                continue  # Gone already, or open in another process on Windows.


def is_ruined(error: Exception) -> bool:
    """Whether the file itself is at fault, as opposed to a lock, a full disk or a missing permission."""
    passing = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR")
    return not getattr(error, "sqlite_errorname", "").startswith(passing)
