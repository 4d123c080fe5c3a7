"""Say beside a note that it may be out of date: a newer note contradicts it, or a file that it cites is gone."""

from __future__ import annotations

import os

from leafnote.cache.records import NOTE
from leafnote.recall import items

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache
    from leafnote.cache.records import Item
    from leafnote.recall.items import Room


CAUTION_ROOM = 150  # Characters that a long note leaves free when it is cut.


def with_cautions(cache: Cache, selected: list[Item], sent: dict[str, str], room: Room) -> list[Item]:
    """The items with those lines added as far as there is room, and with the newer of two rivals first."""
    contradicted = cache.summary().contradicted
    notes = {item.name: item for item in selected if item.kind == NOTE}
    result = list(selected)
    for older in [item for item in notes.values() if item.name in contradicted]:
        name = contradicted[older.name]
        if room.take(line := cache.say("contradicted", name=name)):
            older.text += f"\n{line}"
        else:
            result.remove(older)  # Unmarked, it would be taken for the truth.
            continue
        newer = notes.get(name) or _take_rival(cache, name, older, sent, room)
        if newer and (newer not in result or result.index(newer) > result.index(older)):
            notes[name] = newer
            result = [item for item in result if item is not newer]
            result.insert(result.index(older), newer)
    _mark_gone_files(cache, [item for item in result if item.kind == NOTE], room)
    return result


def _take_rival(cache: Cache, name: str, older: Item, sent: dict[str, str], room: Room) -> Item | None:
    """The newer note in the form that the older has, unless the session has it already."""
    if not (entry := cache.entry(NOTE, name)):
        return None
    for item in [items.whole(cache.say, entry)] * (older.form == "whole") + [items.pointer(cache.say, entry)]:
        if item.is_in(sent):
            break
        if room.take(item.text):
            item.reason = "newer"
            return item
    return None


def _mark_gone_files(cache: Cache, notes: list[Item], room: Room) -> None:
    top = cache.project.top
    cited = [
        (item, one)
        for item in notes
        for one in cache.citations(item.name)
        if item.form == "whole" or one.written in item.text
    ]
    if missing := [(item, one) for item, one in cited if not os.path.lexists(os.path.join(top, one.path))]:
        from leafnote.recall.gone import HOOK_SECONDS, History

        history = History(cache, HOOK_SECONDS)
        for item, citation in missing:
            if gone := history.fate(citation):
                line = cache.say("file_renamed" if gone.now else "file_deleted", path=gone.path, now=gone.now)
                item.text += f"\n{line}" if room.take(line) else ""
