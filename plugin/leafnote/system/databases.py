"""Name, open and replace the files that this machine keeps for a project, such as the cache and the state.

Their names hold a mark of the folder that was made on this machine. A file that came with a cloned repository
cannot bear that mark, so it is never opened.
"""

from __future__ import annotations

import math
import os
import sqlite3
import time

from leafnote.system.disk import digest

IN_MEMORY = ":memory:"
BUSY_SECONDS = 2.0
UNUSED_SECONDS = 7 * 86_400  # A newer cache may be in use by another installation.


def marked(folder: str, kind: str, version: str) -> str:
    """The path, without a suffix, for one kind of file in a project's local folder. Empty if there is no folder."""
    try:
        status = os.lstat(os.path.join(folder, ".gitignore")) if folder else None
    except OSError:
        status = None
    return os.path.join(folder, f"{kind}-{digest(f'{status.st_ino} {status.st_mtime_ns} {version}')}") if status else ""


def locate(folder: str, kind: str, version: str) -> str:
    return f"{path}.db" if (path := marked(folder, kind, version)) else IN_MEMORY


def connect(path: str) -> sqlite3.Connection:
    if not os.path.exists(path):
        _delete(path, before=time.time() - UNUSED_SECONDS)
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = OFF")  # Both are derived or best effort.
        db.execute("PRAGMA secure_delete = ON")  # A note that was removed leaves no text in a free page.
    except sqlite3.Error:
        db.close()
        raise
    return db


def discard(path: str) -> None:
    _delete(path, before=math.inf)


def _delete(path: str, before: float) -> None:
    """Delete the databases of the kind that `path` is, with their journals, that were last written `before`."""
    folder, own = os.path.split(path)
    for entry in os.scandir(folder) if path != IN_MEMORY else ():
        try:
            if (
                entry.name.startswith(own.partition("-")[0] + "-")
                and entry.stat(follow_symlinks=False).st_mtime < before
            ):
                os.unlink(entry.path)
        except OSError:
            continue  # Gone already, or open in another process on Windows.


def is_ruined(error: Exception) -> bool:
    """Whether SQLite calls the file corrupt. After any other error it may be whole, and is kept."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
