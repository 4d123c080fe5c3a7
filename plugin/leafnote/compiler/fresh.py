"""Get a cache that is true to the files. This module is light: the compiler is imported only when there is work."""

from __future__ import annotations

from leafnote import databases, lean_json
from leafnote.cache.reader import Cache
from leafnote.compiler.survey import Survey, cache_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from leafnote.project import Project

    T = TypeVar("T")

TERMS_SECONDS = 4.0  # Spent on search terms before a hook, or a writer, goes on with those that it has.
NO_TERMS = 0.0  # For a hook that scores nothing, and leaves the search terms to a later one.


def refresh(cache: Cache, seconds: float | None = None, progress: Callable[[int, int], None] | None = None) -> Cache:
    """`seconds` bounds the time that is spent on search terms. `progress` gets the documents done and their total."""
    survey = take_survey(cache)
    if not cache.was_compiled_from(survey.signature, with_terms=seconds != NO_TERMS):
        from leafnote.compiler.edits import apply_edits

        if not apply_edits(cache, survey):
            from leafnote.compiler.build import build

            build(cache, survey, seconds, progress)
    return cache


def take_survey(cache: Cache) -> Survey:
    """Unless this process has searched below the project's root, it goes by what the last search found."""
    if cache.project.found is None and (found := cache.found()):
        cache.project.take(found)
    return Survey(cache.project)


def with_cache(project: Project, work: Callable[[Cache], T]) -> T:
    """Run `work` on the project's cache. If that is ruined, on a new one; if locked or full, on one in memory."""
    path = cache_path(project)
    for _ in range(2):
        try:
            return _run(project, path, work)
        except (databases.sqlite.DatabaseError, lean_json.NotJsonError) as error:
            if isinstance(error, databases.sqlite.DatabaseError) and not databases.is_ruined(error):
                break
            databases.discard(path)
    return _run(project, databases.IN_MEMORY, work)


def _run(project: Project, path: str, work: Callable[[Cache], T]) -> T:
    cache = Cache(project, path)
    try:
        return work(cache)
    finally:
        cache.close()
