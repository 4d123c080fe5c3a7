"""Lay out what an earlier release kept outside the notes."""

import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from support.scratch import read, write

RELEASED = Path(__file__).parents[1] / "released"


def restore_state(path, format):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA synchronous = OFF;" + read(RELEASED / format / "state.sql"))


def old_cache(folder, format="format-2"):
    """Formats 1 and 2 named its files after the inode and the time of its `.gitignore`."""
    status = os.stat(write(folder / ".gitignore", "*\n"))

    def mark(version):
        return f"{zlib.crc32(f'{status.st_ino} {status.st_mtime_ns} {version}'.encode()):08x}"

    restore_state(folder / f"state-{mark(1)}.db", format)
    for path in (RELEASED / format).glob("outbox/*"):
        write(folder / f"outbox-{mark('')}" / path.name, path.read_bytes())
    for name in ("cache-8f1fda83.db", "lock", "view.html", "was-set-up"):
        write(folder / name, "")
    return folder
