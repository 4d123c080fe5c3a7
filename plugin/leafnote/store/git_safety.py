"""What a hook may change without making the user's next git command refuse.

Git refuses to switch, pull, pop or end a bisect over a committed file that has been changed, or over a new file that
the other side also has. So a hook changes a committed file only if the user has changed it already, or if git has
nowhere else to go: one branch, checked out, with no tag, no remote and no stash.
"""

from functools import cached_property

from leafnote.formats.note import Note
from leafnote.sources.memory_folder import INDEX
from leafnote.store.snapshot import Snapshot
from leafnote.vocabulary import TEAM

OTHER_PLACES = ("refs/heads", "refs/tags", "refs/remotes", "refs/stash")


class GitSafety:
    def __init__(self, snapshot: Snapshot) -> None:
        self._folder = snapshot.folder
        self._repository = snapshot.repository
        self._is_in_git = snapshot.folder.layer == TEAM and bool(snapshot.repository.top)

    def may_change(self, path: str) -> bool:
        if not self._is_in_git:
            return True
        if self._repository.merging:
            return False
        if self._has_nowhere_to_go:
            return True
        options = ("--porcelain=v2", "--ignored", "--untracked-files=all")
        status = self._repository.run("status", *options, "--", f":(literal){path}") or ""
        # A change that is all staged does not count: the next commit takes it, and would leave ours behind.
        return status.startswith(("?", "!")) or status[3:4] not in ("", ".")

    @cached_property
    def may_change_index(self) -> bool:
        return self.may_change(self._folder.path(INDEX))

    def may_archive(self, note: Note) -> bool:
        return self.may_change_index and self.may_change(self._folder.path(note.file))

    def names_elsewhere(self, name: str) -> set[str]:
        """The names like `name` that a note has in any commit or stash. A new file of such a name is in git's way."""
        options = ("--all", "--reflog", "--full-history", "--format=", "--name-only")
        listed = self._is_in_git and self._repository.run("log", *options, "--", f":(glob)*/{name}*.md")
        return {path.rpartition("/")[2][:-3] for path in (listed or "").split("\n") if path}

    @cached_property
    def _has_nowhere_to_go(self) -> bool:
        refs = self._repository.run("for-each-ref", "--count=2", "--format=%(refname)", *OTHER_PLACES)
        return refs is not None and "\n" not in refs and bool(self._repository.run("symbolic-ref", "-q", "HEAD"))
