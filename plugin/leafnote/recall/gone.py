"""Ask git what became of a missing file. Missing alone says little: notes also name examples, and build products."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable
from functools import partial

from leafnote.cache.cache import Cache
from leafnote.cache.records import Citation
from leafnote.system.disk import stamp_of
from leafnote.system.git import Repository, escaped
from leafnote.system.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.memory.note import Note

HOOK_SECONDS = 1.0  # For all the questions of one hook together.
COMMAND_SECONDS = 30.0
SLOW_SECONDS = 0.1
MOST_MISSING = 500
MOST_RENAMES = 5  # That are followed, one after the other.
# What git's history says of a path, when it is not the path that the file has now.
DELETED, COMMITTED, UNKNOWN = "\0deleted", "\0committed", "\0unknown"


class Gone(Record):
    """A cited file that was deleted, or renamed to `now`. Both paths are as the note would write them."""

    path: str
    now: str


class FileHistory:
    """What became of the cited files. An answer is kept until the next commit or switch.

    To find that it never had a path, git reads all of its history. Where that is slow, a hook keeps it for the day.
    """

    def __init__(self, cache: Cache, seconds: float) -> None:
        self.cache = cache
        self.top, self.day = cache.project.top, time.strftime("%Y-%m-%d")
        self.repository = cache.project.repository if cache.project.root == self.top else Repository(self.top)
        settings = list(map(stamp_of, self.repository.config_files()))  # With `safe.directory`, git starts to answer.
        self.head = f"{self.repository.head_stamp} {settings}" if self.repository.top else self.day
        self.is_hook = seconds <= HOOK_SECONDS
        self.until = time.monotonic() + seconds

    def fate(self, citation: Citation) -> Gone | None:
        """None if the file is there, or if git cannot tell."""
        if not self.repository.top or self._exists(citation.path) or self.repository.is_shallow:
            return None
        folder, paths = citation.path.removesuffix(citation.written), [citation.path]
        if citation.path not in self._deleted("deleted paths", lambda one: f":(top,literal){one.path}"):
            if "/" in citation.written or self.namesakes(citation):
                return None
            # This is a question of its own, since git takes much longer to look in every folder.
            deleted = self._deleted(
                "deleted names", lambda one: "" if "/" in one.written else f":(top,glob){_anywhere(one)}"
            )
            paths = [one for one in deleted if one.startswith(folder) and one.endswith(f"/{citation.written}")]
        # A file that moved has had several paths, which all end alike.
        answers = {self._answer(f"fate of {path}", partial(self._follow, path)) for path in paths}
        if len(answers) != 1 or (answer := answers.pop()) in ("", UNKNOWN, COMMITTED) or any(map(self._exists, paths)):
            return None
        return Gone(citation.written, "" if answer == DELETED else _seen_from(folder, answer))

    def namesakes(self, citation: Citation) -> list[str]:
        """The files that a name with no folder may mean. One that lies in the note's own folder settles it."""
        if self._exists(citation.path):
            return [citation.path]

        def ask() -> str:
            from leafnote.memory.discovery import list_files  # The answer is mostly kept.

            return "\0".join(list_files(self.top, [_anywhere(citation)], self._seconds_left()) or ())

        found = self._answer(f"named {citation.path}", ask)
        return [path for path in found.split("\0") if path.endswith(f"/{citation.written}")]

    def _answer(self, question: str, ask: Callable[[], str]) -> str:
        day, head = self.day, self.head
        answer = self.cache.answer(question, head, day if self.is_hook else head)
        if answer is None and (asked := time.monotonic()) < self.until:
            answer = ask()
            is_futile = answer in ("", UNKNOWN) and time.monotonic() - asked > SLOW_SECONDS
            self.cache.keep_answer(question, day if is_futile else head, answer)
        return answer or ""

    def _deleted(self, question: str, pathspec: Callable[[Citation], str]) -> set[str]:
        """One question for all the files that notes cite, since most of the missing ones never existed."""

        def ask() -> str:
            missing = filter(None, (pathspec(one) for one in self.cache.cited() if not self._exists(one.path)))
            paths = list(missing)[:MOST_MISSING]
            return self._diff(self._commits(paths), "--diff-filter=D", "--name-only", "--", *paths)

        return set(self._answer(question, ask).split("\0"))

    def _git(self, *arguments: str, given: str = "") -> str:
        return self.repository.run(*arguments, seconds=self._seconds_left(), given=given) or ""

    def _seconds_left(self) -> float:
        return max(self.until - time.monotonic(), 0.01)

    def _commits(self, paths: list[str], *options: str) -> str:
        return self._git("rev-list", "--no-merges", *options, "HEAD", "--", *paths) if paths else ""

    def _diff(self, commits: str, *options: str) -> str:
        return commits and self._git(
            "diff-tree", "--stdin", "--root", "-r", "-z", "--no-commit-id", *options, given=f"{commits}\n"
        )

    def _follow(self, path: str) -> str:
        now = self._last_change(path)
        for _ in range(MOST_RENAMES):
            # A sparse checkout may lack the file that the last commit has.
            if now[0] == "\0" or self._exists(now) or (later := self._last_change(now)) == COMMITTED:
                return now
            now = later
        return UNKNOWN

    def _last_change(self, path: str, likeness: str = "-M100%") -> str:
        """A file that moved unchanged is found without reading any, which a partial clone may not have."""
        commit = self._commits([f":(top,literal){path}"], "-1")
        fields = iter(self._diff(commit, likeness, "-l0", "--name-status").split("\0"))
        for status in filter(None, fields):
            old, new = next(fields, ""), next(fields, "") if status[0] == "R" else ""
            if old == path and status[0] in "DR":
                return new or (DELETED if likeness == "-M" else self._last_change(path, "-M"))
            if path in (old, new):
                return COMMITTED
        return UNKNOWN

    def _exists(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self.top, path))


def _anywhere(citation: Citation) -> str:
    """The pattern for a name in the note's folder or below."""
    return f"{escaped(citation.path.removesuffix(citation.written))}**/{escaped(citation.written)}"


def _seen_from(folder: str, path: str) -> str:
    return os.path.relpath(path, folder).replace(os.sep, "/") if folder else path


def gone_files(cache: Cache, notes: Iterable[Note]) -> dict[str, list[Gone]]:
    """By the path of each note that has any."""
    from leafnote.cache.entries import citations  # Too slow to import in a warm hook.

    history, top = FileHistory(cache, COMMAND_SECONDS), cache.project.top
    found = {note.path: list(filter(None, map(history.fate, citations(note, top)))) for note in notes if note.cited}
    return {path: gone for path, gone in found.items() if gone}
