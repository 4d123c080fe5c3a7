"""Give the notes that a tool call matched, once a session."""

from __future__ import annotations

from leafnote.events.event import Event, Reply
from leafnote.recall.items import Item, Room, context, pointer
from leafnote.recall.selection import take_whole
from leafnote.text.secrets import redact
from leafnote.text.sizes import clip, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.cache import Cache

REMINDER_CHARACTERS = 6000


def remind(event: Event, cache: Cache, kind: str, subject: str, matched: dict[str, str], hold: bool) -> Reply:
    """`matched` holds each note's name and its pattern that matched a `command` or a `path`."""
    room = Room(event.host)
    room.limit_characters(REMINDER_CHARACTERS)
    room.take(cache.say("held"))
    with event.ledger() as ledger:
        notes = list(
            filter(None, (cache.entry("note", name) for name in matched if f"{kind}:{name}" not in ledger.sent))
        )
        items, shown = [], []
        for number, note in enumerate(notes):
            item = take_whole(cache, note, {}, room, room.characters // (len(notes) - number))
            if not item and room.take(pointer(cache.say, note).text):
                item = pointer(cache.say, note)
            # Every match is claimed, shown or not, so that the repeated call goes through.
            items.append(Item(kind, note.name, "", "", "held" if hold else "reminder", kind))
            items[-1].matched = [matched[note.name]]
            shown += [item] if item else []
        ledger.claim(items)
        if items:
            ledger.log(
                "tool", clip(one_line(redact(subject)), 160), items, len(context([_heading(cache, kind, hold), *shown]))
            )
    # With no ledger the call would be held for ever.
    hold = hold and ledger.kept
    if not shown or not (hold or event.kind == event.host.context_on):
        return Reply()
    return Reply(context([_heading(cache, kind, hold), *shown]), hold=hold)


def _heading(cache: Cache, kind: str, hold: bool) -> Item:
    return Item("heading", "", "", cache.say("held" if hold else f"for_{kind}"), "")
