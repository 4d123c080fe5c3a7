"""From a prompt to the items that are injected for it, within the room that there is."""

from __future__ import annotations

from leafnote.cache.terms import TermIndex
from leafnote.recall import items
from leafnote.recall.gate import decide
from leafnote.recall.items import Item, Room, core_items
from leafnote.recall.scoring import score
from leafnote.text.prompts import ends

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache, Entry
    from leafnote.hosts.host import Host
    from leafnote.recall.gate import Choice

WHOLE_SHARE = 0.7  # Of the room, for whole notes when leaves or pointers follow. A long note never takes it all.
CUT_LABEL = 300  # Characters of a label that does not fit whole.


class Route:
    """The scores of one prompt, and what the gate makes of them."""

    def __init__(self, cache: Cache, host: Host, prompt: str) -> None:
        self.cache = cache
        core = frozenset(item.name for item in core_items(cache, host) if item.form == "whole")
        self.scores = score(TermIndex(cache.db), ends(prompt), skip=core)
        self.routing = decide(self.scores, frozenset(cache.get("settings")["core_leaves"]))

    def select(self, sent: dict[str, str], room: Room) -> list[Item]:
        """Whole notes, then leaves, then pointers, without what the session has already."""
        say = self.cache.say
        wholes = [pair for pair in self._chosen("whole") if not items.whole(say, pair[1]).is_in(sent)]
        leaves = [pair for pair in self._chosen("leaf") if pair[1].text and not self._leaf(pair[1]).is_in(sent)]
        pointers = self._chosen("pointer")
        heading = items.plain(say("recalled"))
        if not (wholes or leaves or pointers) or not room.take(heading.text):
            return []
        selected = []
        share = int(room.characters * (WHOLE_SHARE if leaves or pointers else 1))
        for number, (choice, note) in enumerate(sorted(wholes, key=lambda pair: len(pair[1].text))):
            # The shortest go first, so that what they leave goes to the long ones.
            if item := take_whole(self.cache, note, self.scores.terms, room, share // (len(wholes) - number)):
                share -= len(item.text)
                selected.append((choice, item))
            else:
                pointers.insert(0, (choice, note))
        selected.sort(key=lambda pair: -pair[0].score)
        selected += [(choice, item) for choice, leaf in leaves if (item := self._take_leaf(leaf, room))]
        briefs = ((choice, items.pointer(say, note)) for choice, note in pointers)
        selected += [(choice, item) for choice, item in briefs if not item.is_in(sent) and room.take(item.text)]
        for choice, item in selected:
            item.reason, item.matched = choice.reason, choice.matched
        return [heading, *(item for _, item in selected)] if selected else []

    def _chosen(self, form: str) -> list[tuple[Choice, Entry]]:
        kind, choices = ("leaf", self.routing.leaves) if form == "leaf" else ("note", self.routing.notes)
        found = ((choice, self.cache.entry(kind, choice.name)) for choice in choices if choice.form == form)
        return [(choice, entry) for choice, entry in found if entry]

    def _leaf(self, leaf: Entry, label: str = "") -> Item:
        text = self.cache.say("leaf", path=leaf.name, label=label or leaf.text)
        return Item("leaf", leaf.name, leaf.version, text, "leaf")

    def _take_leaf(self, leaf: Entry, room: Room) -> Item | None:
        item = self._leaf(leaf)
        if room.take(item.text):
            return item
        from leafnote.recall.excerpt import first_sentences  # Most prompts need nothing cut.

        return room.take_cut(lambda length: self._leaf(leaf, first_sentences(leaf.text, length)), CUT_LABEL)


def take_whole(cache: Cache, note: Entry, terms: dict[str, float], room: Room, share: int) -> Item | None:
    """The note if it fits in its share of the room, else the part of it that best matches `terms`."""
    item = items.whole(cache.say, note)
    if len(item.text) <= share and room.take(item.text):
        return item
    from leafnote.recall.excerpt import best_part  # Most prompts need nothing cut.

    body = note.text.removeprefix(f"{note.description}\n")  # The description is shown in any case.
    overhead = len(items.whole(cache.say, note, "…").text)
    return room.take_cut(lambda length: items.whole(cache.say, note, best_part(body, terms, length)), share - overhead)
