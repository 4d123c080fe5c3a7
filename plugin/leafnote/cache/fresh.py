"""Get a cache that is true to the files. This module is light: the compiler is imported only when there is work."""

from __future__ import annotations

from collections.abc import Callable

from leafnote.cache.cache import Cache
from leafnote.cache.signature import Signature, own_stamps

TERMS_SECONDS = 4.0  # Spent on search terms before a hook, or a writer, goes on with those that it has.
NO_TERMS = 0.0  # For a hook that scores nothing, and leaves the search terms to a later one.


def refresh(cache: Cache, seconds: float | None = None, progress: Callable[[int, int], None] | None = None) -> Cache:
    """`seconds` bounds the time that is spent on search terms. `progress` gets the documents done and their total."""
    signature = take_signature(cache)
    if not cache.was_compiled_from(signature.whole, with_terms=seconds != NO_TERMS):
        from leafnote.cache.edits import apply_edits
        from leafnote.memory.keeping import keep_whole

        before, is_kept = own_stamps(cache.project), keep_whole(cache.project)
        if own_stamps(cache.project) != before:
            signature = Signature(cache.project)
        if not apply_edits(cache, signature):
            from leafnote.cache.build import build

            build(cache, signature, seconds, progress)
        if not is_kept:
            from leafnote.cache.writer import CacheWriter

            CacheWriter(cache).put_signature(f"{cache.signature} unkept")  # So the next hook tries again.
    return cache


def take_signature(cache: Cache) -> Signature:
    """Unless this process has searched below the project's root, it goes by what the last search found."""
    if cache.project.found is None and (found := cache.found()):
        cache.project.take(found)
    return Signature(cache.project)
