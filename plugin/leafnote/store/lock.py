"""The one lock that every writer of a project's memory holds. Readers never take it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from leafnote.files import about
from leafnote.problem import Problem
from leafnote.project import CACHE, MEMORY, Project, is_direct

COMMAND_WAIT = 20.0


@contextmanager
def locked(project: Project, wait: float = COMMAND_WAIT) -> Iterator[None]:
    if not project.has_memory:
        raise Problem("no_memory", folder=project.root)
    with about(MEMORY):
        path = os.path.join(project.cache_folder(), "lock")
        if not is_direct(path):
            os.unlink(path)
        lock = FileLock(path)
        try:
            lock.acquire(timeout=wait, poll_interval=0.02)
        except Timeout:
            raise Problem("locked", lock=f"{CACHE}/lock") from None
    try:
        yield
    finally:
        lock.release()
