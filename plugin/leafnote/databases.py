"""Name, open and replace the files that this machine keeps for a project, such as the cache and the state.

Their names hold a mark of the folder that was made on this machine. A file that came with a cloned repository
cannot bear that mark, so it is never opened.
"""

from __future__ import annotations

# The `sqlite3` package only adds adapters for dates, and importing `datetime` for them would slow every hook.
import _sqlite3 as sqlite
import os

from leafnote.text.plain import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

__all__ = ["IN_MEMORY", "connect", "discard", "is_ruined", "locate", "marked", "sqlite"]

IN_MEMORY = ":memory:"
BUSY_SECONDS = 2.0


def marked(folder: str, kind: str, version: str) -> str:
    """The path, without a suffix, for one kind of file in a project's local folder. Empty if there is no folder."""
    try:
        status = os.lstat(os.path.join(folder, ".gitignore")) if folder else None
    except OSError:
        status = None
    return os.path.join(folder, f"{kind}-{digest(f'{status.st_ino} {status.st_mtime_ns} {version}')}") if status else ""


def locate(folder: str, kind: str, version: str) -> str:
    return f"{path}.db" if (path := marked(folder, kind, version)) else IN_MEMORY


def connect(path: str) -> Connection:
    if not os.path.exists(path):
        _delete(path, others_only=True)  # Those of an earlier version, or that came with a clone.
    db = sqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = OFF")  # Both are derived or best effort.
        db.execute("PRAGMA secure_delete = ON")  # A note that was removed leaves no text in a free page.
    except sqlite.Error:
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
    """Whether SQLite calls the file corrupt. After any other error it may be whole, and is kept."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
