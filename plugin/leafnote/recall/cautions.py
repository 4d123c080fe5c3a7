"""Say beside a note that it may be out of date: a newer note contradicts it, or a file that it cites is gone."""

from __future__ import annotations

import os

from leafnote.cache.cache import Cache
from leafnote.cache.records import NOTE, Item
from leafnote.recall import items

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.items import Budget

CAUTION_ROOM = 150  # Characters that a long note leaves free when it is cut.


def with_cautions(cache: Cache, selected: list[Item], sent: dict[str, str], room: Budget) -> list[Item]:
    """The items with those lines added as far as there is room, and with the newer of two rivals first."""
    summary = cache.summary()
    contradicted = summary.contradicted | summary.contradicted_evicted
    notes = {item.name: item for item in selected if item.kind == NOTE}
    result = list(selected)
    for older in [item for item in notes.values() if item.name in contradicted and not item.is_cautioned]:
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
    shown = {item.name: item for item in result if item.kind == NOTE and not item.is_cautioned}
    for item in shown.values():
        item.is_cautioned = True
    for name, line in gone_files(cache, {name: item.text for name, item in shown.items()}):
        shown[name].text += f"\n{line}" if room.take(line) else ""
    return result


def _take_rival(cache: Cache, name: str, older: Item, sent: dict[str, str], room: Budget) -> Item | None:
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


def gone_files(cache: Cache, shown: dict[str, str]) -> list[tuple[str, str]]:
    """A line for each file that is gone, with the name of the note. `shown` is what is sent of each note."""
    cited = [(name, one) for name, text in shown.items() for one in cache.citations(name) if one.named_in(text)]
    missing = [(name, one) for name, one in cited if not os.path.lexists(os.path.join(cache.project.top, one.path))]
    if not missing:
        return []
    from leafnote.recall.gone import HOOK_SECONDS, FileHistory

    history = FileHistory(cache, HOOK_SECONDS)
    fates = [(name, gone) for name, one in missing if (gone := history.fate(one))]
    return [(name, cache.say("file_renamed" if g.now else "file_deleted", path=g.path, now=g.now)) for name, g in fates]
