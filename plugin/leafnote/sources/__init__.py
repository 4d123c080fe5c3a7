"""Where notes come from: one file for each kind of source. `Project.sources` lists those of a project."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.disk import Stamps
    from leafnote.formats.note import Note, Place


class Source:
    """Some files that hold notes. Only the source knows their layout."""

    id: str  # Unique in a project.
    layer: str
    writable: bool

    @property
    def place(self) -> Place:
        """What each of its notes knows of it."""
        raise NotImplementedError

    def stamps(self) -> Stamps:
        """The files that hold notes, each under the name that `read` takes."""
        raise NotImplementedError

    def other_stamps(self) -> Stamps:
        """Any other files that bear on what is compiled."""
        return {}

    def read(self, file: str) -> list[Note]:
        """The notes of one file. Raises a `Problem` that names it."""
        raise NotImplementedError
