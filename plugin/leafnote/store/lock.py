"""The one lock that every writer of a memory folder holds. Readers never take it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from leafnote.disk import is_direct
from leafnote.files import about
from leafnote.problem import Problem
from leafnote.sources.memory_folder import CACHE, MemoryFolder
from leafnote.vocabulary import TEAM

COMMAND_WAIT = 20.0


@contextmanager
def locked(folder: MemoryFolder, wait: float = COMMAND_WAIT, for_init: bool = False) -> Iterator[None]:
    """A private or personal folder is made if need be. The team's is made by `init` alone."""
    from filelock import FileLock, Timeout  # Slow to import, and a hook that only reads never locks.

    if folder.layer == TEAM and not (for_init or folder.exists):
        raise Problem("no_memory", folder=folder.base)
    with about(folder.shown):
        path = os.path.join(folder.cache_folder(), "lock")
        if not is_direct(path):
            os.unlink(path)
        lock = FileLock(path)
        try:
            lock.acquire(timeout=wait, poll_interval=0.02)
        except Timeout:
            raise Problem("locked", lock=folder.named(f"{CACHE}/lock")) from None
    try:
        yield
    finally:
        folder.notice_files()
        lock.release()
