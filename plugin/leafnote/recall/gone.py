"""Ask git what became of a missing file. Missing alone says little: notes also name examples, and build products."""

from __future__ import annotations

import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache
    from leafnote.cache.records import Citation

HOOK_SECONDS = 1.0  # For all the questions of one hook together.
COMMAND_SECONDS = 30.0
SLOW_SECONDS = 0.1
MOST_RENAMES = 5  # That are followed, one after the other.
# What git's history says of a path, when it is not the path that the file has now.
DELETED, UNCOMMITTED, UNKNOWN = "\0deleted", "\0uncommitted", "\0unknown"


class Gone:
    """A cited file that was deleted, or renamed to `now`. Both paths are as the note would write them."""

    def __init__(self, path: str, now: str) -> None:
        self.path = path
        self.now = now


class History:
    """An answer is kept until the next commit or switch.

    To find that it never had a path, git reads all of its history. Where that is slow, a hook keeps it for the day.
    """

    def __init__(self, cache: Cache, seconds: float) -> None:
        self.cache = cache
        self.repository = cache.project.repository
        self.is_hook = seconds <= HOOK_SECONDS
        self.until = time.monotonic() + seconds

    def fate(self, citation: Citation) -> Gone | None:
        """None if the file is there, or if git cannot tell."""
        repository = self.repository
        if not repository.top or self._exists(citation.path) or repository.is_shallow or repository.is_unborn:
            return None
        question, head, day = f"fate of {citation.path}", str(self.repository.head_stamp), time.strftime("%Y-%m-%d")
        answer = self.cache.answer(question, head, day if self.is_hook else head)
        if answer is None:
            if (asked := time.monotonic()) >= self.until:
                return None
            answer = self._follow(citation.path)
            self.cache.keep_answer(
                question, day if answer == UNKNOWN and time.monotonic() - asked > SLOW_SECONDS else head, answer
            )
        if answer in (UNKNOWN, UNCOMMITTED):
            return None
        folder = citation.path.removesuffix(citation.written)
        return Gone(citation.written, "" if answer == DELETED else _seen_from(folder, answer))

    def _follow(self, path: str) -> str:
        now = self._last_change(path)
        for _ in range(MOST_RENAMES):
            if now in (DELETED, UNCOMMITTED, UNKNOWN) or self._exists(now):
                return now
            now = self._last_change(now)
        return UNKNOWN

    def _last_change(self, path: str) -> str:
        # Without --full-diff git would see only this path's half of a rename, and call it a deletion.
        options = ("-1", "--full-diff", "-M", "--no-merges", "--name-status", "-z", "--format=", "--no-ext-diff")
        seconds = max(self.until - time.monotonic(), 0.01)
        fields = iter(
            (self.repository.run("log", *options, "--", f":(top,literal){path}", seconds=seconds) or "").split("\0")
        )
        for status in filter(None, fields):
            old, new = next(fields, ""), next(fields, "") if status[0] in "RC" else ""
            if old == path and status[0] in "DR":
                return new or DELETED
            if path in (old, new):
                return UNCOMMITTED
        return UNKNOWN

    def _exists(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self.repository.top, path))


def _seen_from(folder: str, path: str) -> str:
    return os.path.relpath(path, folder).replace(os.sep, "/") if folder else path
