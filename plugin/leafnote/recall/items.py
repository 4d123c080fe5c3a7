"""The pieces of injected text, and the room that they must fit in."""

from __future__ import annotations

from collections.abc import Callable

from leafnote.cache.records import BRIEF, EVICTED, NOTE, RULE, Entry, Item
from leafnote.hosts.host import Host
from leafnote.memory.places import PERSONAL, PRIVATE
from leafnote.text.prompts import SEPARATOR, frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    Say = Callable[..., str]

SHORTEST_CUT = 120  # Characters. Less of a note or a label is not worth sending.


def plain(text: str) -> Item:
    """A heading or a notice, which is neither claimed nor logged."""
    return Item("", "", "", text, "")


def whole(say: Say, note: Entry, part: str = "") -> Item:
    """A note or a section with all of its text, or with `part` of it."""
    day = note.day or say("undated")
    if note.kind == RULE and not part and note.text.startswith(note.description.removesuffix("…")):
        text = say("rule_untitled", path=note.path, text=note.text)
    elif note.kind == RULE:
        text = say("rule_cut" if part else "rule", path=note.path, heading=note.description, text=part or note.text)
    elif part:
        text = say("note_cut", path=note.path, day=day, description=note.description, text=part)
    elif note.layer in (PRIVATE, PERSONAL):  # Their folders have long paths, and there is no more to read there.
        text = say("note_own", name=note.path.rpartition("/")[2], layer=note.layer, day=day, text=note.text)
    else:
        text = say("note", path=note.path, day=day, text=note.text)
    if note.kind == EVICTED:
        text += f"\n{say('archived_for_room')}"
    return Item(RULE if note.kind == RULE else NOTE, note.name, note.version, text, "whole", layer=note.layer)


def pointer(say: Say, note: Entry) -> Item:
    text = say("pointer", path=note.path, description=note.description)
    return Item(NOTE, note.name, note.version + BRIEF, text, "pointer", layer=note.layer)


def take_whole(
    say: Say, note: Entry, terms: dict[str, float], room: Budget, share: int, language: str = ""
) -> Item | None:
    """The note if it fits in its share of the room, else the part of it that best matches `terms`."""
    item = whole(say, note)
    if len(item.text) <= share and room.take(item.text):
        return item
    from leafnote.recall.excerpt import best_part  # Most prompts need nothing cut.

    body = note.text.removeprefix(f"{note.description}\n")  # The description is shown in any case.
    overhead = len(whole(say, note, "…").text)
    return room.take_cut(lambda length: whole(say, note, best_part(body, terms, length, language)), share - overhead)


def context(items: list[Item]) -> str:
    return frame([item.text for item in items])


class Budget:
    """What is left of the host's limit, and of a budget in characters."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.units = self.characters = host.limit - len(frame([""]))

    def limit_characters(self, budget: int) -> None:
        """Hold what follows to `budget`, the frame included."""
        self.characters = min(self.characters, budget - len(frame([""])))

    def take(self, text: str) -> bool:
        characters, units = len(text) + len(SEPARATOR), self.host.size(text) + len(SEPARATOR)
        if characters > self.characters or units > self.units:
            return False
        self.characters -= characters
        self.units -= units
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
