"""Open a project's memory. The files that the cache has unchanged are not parsed again."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from leafnote.cache.cache import Cache, with_cache
from leafnote.cache.fresh import refresh
from leafnote.cache.writer import CachedFiles
from leafnote.memory.contents import Contents
from leafnote.memory.keeping import keep_whole
from leafnote.memory.places import PERSONAL, PRIVATE
from leafnote.memory.project import project_at
from leafnote.problem import Problem

if TYPE_CHECKING:
    from leafnote.memory.memory import Memory

T = TypeVar("T")


def contents_at(folder: str) -> Contents:
    project = project_at(folder)
    return Contents(project, CachedFiles(project) if project.main.exists else None)


def open_memory(folder: str, layer: str = "", actor: str = "user") -> "Memory":
    """For a command, the API or MCP. A caller that names one of the user's own layers needs no memory to be there."""
    from leafnote.memory.memory import Memory  # A build reads, and never writes.

    keep_whole(project := project_at(folder))
    found = Contents(project, CachedFiles(project) if project.folders else None)
    if not found.project.folders and layer not in (PRIVATE, PERSONAL):
        raise next(iter(project.git_problems()), Problem("no_memory", folder=os.path.abspath(folder)))
    found.project.search(found.config.rule_files)  # Unlike a hook, these always look below the root.
    return Memory(found.project, found.parsed, actor)


def from_cache(folder: str, work: Callable[[Cache], T], progress: Callable[[int, int], None] | None = None) -> T:
    return with_cache(open_memory(folder).project, lambda cache: work(refresh(cache, progress=progress)))


@contextmanager
def explaining(folder: str, error: type[Exception]) -> Iterator[None]:
    """Raise a problem as another program's kind of error, in the project's language."""
    try:
        yield
    except Problem as problem:
        raise error(contents_at(folder).templates.explain(problem)) from None
