"""What a hook may change in a team's layer. It never makes a clean checkout dirty.

Git refuses to switch, pull, pop or rebase over a committed file that has been changed, or over a new file that the
other side has too. So a hook changes only what git does not track, unless the user has changed the memory already.
"""

from functools import cached_property

from leafnote.memory.layer import Layer
from leafnote.memory.places import INDEX


class GitChanges:
    def __init__(self, layer: Layer) -> None:
        self._layer = layer
        self._is_in_git = layer.place.policy.shared and bool(layer.repository.top)

    def allow(self, file: str) -> bool:
        return not self._is_in_git or self._is_untracked(file) or bool(self._changed)

    def allow_index(self, has_archived: bool) -> bool:
        """Listing a new note is not worth changing a committed index for, nor worth making one."""
        if self._is_in_git and not self._layer.index_text:
            return False
        return self.allow(INDEX) and (
            has_archived or not self._is_in_git or INDEX in self._changed or self._is_untracked(INDEX)
        )

    def _is_untracked(self, file: str) -> bool:
        return self._tracked is not None and file not in self._tracked

    @cached_property
    def _tracked(self) -> list[str] | None:
        """None if git cannot tell."""
        return self._layer.repository.paths("ls-files", "-z")

    @cached_property
    def _changed(self) -> list[str]:
        """A change that is all staged does not count: the next commit takes it, and would leave ours behind."""
        return self._layer.repository.paths("ls-files", "-z", "--modified") or []
