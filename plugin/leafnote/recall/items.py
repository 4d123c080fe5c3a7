"""The pieces of injected text, and the room that they must fit in."""

from __future__ import annotations

from leafnote.text.frame import SEPARATOR, frame
from leafnote.text.plain import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from leafnote.cache.reader import Cache, Entry
    from leafnote.hosts.host import Host

    Say = Callable[..., str]

BRIEF = "?"  # Ends the version of a pointer, which a later prompt may follow with the whole note.
SHORTEST_CUT = 120  # Characters. Less of a note or a label is not worth sending.


class Item:
    """A text that a session gets once for each `version`. `form`, `reason` and `matched` are for the log."""

    def __init__(self, kind: str, name: str, version: str, text: str, form: str, reason: str = "") -> None:
        self.kind = kind
        self.name = name
        self.version = version
        self.text = text
        self.form = form
        self.reason = reason
        self.matched: list[str] = []

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    def is_in(self, sent: dict[str, str]) -> bool:
        return sent.get(self.key) in (self.version, self.version.removesuffix(BRIEF))


def plain(text: str) -> Item:
    """A heading or a notice, which is neither claimed nor logged."""
    return Item("", "", "", text, "")


def whole(say: Say, note: Entry, part: str = "") -> Item:
    """A note with all of its text, or with `part` of it."""
    day = note.day or say("undated")
    if part:
        text = say("note_cut", path=note.path, day=day, description=note.description, text=part)
    else:
        text = say("note", path=note.path, day=day, text=note.text)
    return Item("note", note.name, note.version, text, "whole")


def pointer(say: Say, note: Entry) -> Item:
    text = say("pointer", path=note.path, description=note.description)
    return Item("note", note.name, note.version + BRIEF, text, "pointer")


def core_items(cache: Cache, host: Host) -> list[Item]:
    """The protocol and the core, as they go out at the start."""
    return [Item(*fields) for fields in cache.get(f"core:{host.name}")]


def start_items(cache: Cache, host: Host) -> list[Item]:
    """Part 1 of the start text: those, then the index as far as it fits."""
    parts = [SEPARATOR.join(blocks) for blocks in cache.get(f"start:{host.name}")]
    index = [Item("index", "index", digest("".join(parts)), parts[0], "index")] if parts[0] else []
    return core_items(cache, host) + index


def context(items: list[Item]) -> str:
    return frame([item.text for item in items])


class Room:
    """What is left of the host's limit, and of a budget in characters."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.units = self.characters = host.limit - len(frame([""]))

    def limit_characters(self, budget: int) -> None:
        """Hold what follows to `budget`, the frame included."""
        self.characters = min(self.characters, budget - len(frame([""])))

    def fits(self, text: str) -> bool:
        return len(text) + len(SEPARATOR) <= self.characters and self.host.size(text + SEPARATOR) <= self.units

    def take(self, text: str) -> bool:
        if not self.fits(text):
            return False
        self.characters -= len(text) + len(SEPARATOR)
        self.units -= self.host.size(text + SEPARATOR)
        return True

    def give_back(self, text: str) -> None:
        self.characters += len(text) + len(SEPARATOR)
        self.units += self.host.size(text + SEPARATOR)

    def take_cut(self, cut: Callable[[int], Item], length: int) -> Item | None:
        """Take the longest `cut(n)` that fits, with `n` at most `length`."""
        length = min(length, self.characters)
        while length >= SHORTEST_CUT:
            item = cut(length)
            if self.take(item.text):
                return item
            length = length * 3 // 4
        return None
