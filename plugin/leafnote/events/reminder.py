"""Give the notes that a tool call matched, once a session."""

from __future__ import annotations

from leafnote.events.shared import ledger_of
from leafnote.hosts.event import Event, Reply
from leafnote.recall.items import Item, Room, context, plain, pointer
from leafnote.recall.selection import take_whole
from leafnote.text.secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache

REMINDER_CHARACTERS = 6000


def remind(event: Event, cache: Cache, kind: str, subject: str, matched: dict[str, str], hold: bool) -> Reply:
    """`matched` holds each note's name and its pattern that matched a `command` or a `path`."""
    with ledger_of(event, cache.project) as ledger:
        new = [name for name in matched if f"{kind}:{name}" not in ledger.sent]
        if not (shown := _fit(event, cache, new)):
            return Reply()
        # Every match is claimed, shown or not, so that the repeated call goes through.
        claims = [Item(kind, name, "", "", "held" if hold else "reminder", kind) for name in new]
        for claim in claims:
            claim.matched = [matched[claim.name]]
        ledger.claim(claims)
        ledger.log("tool", redact(subject), claims, len(_framed(cache, kind, hold, shown)))
    hold = hold and ledger.stored  # With no ledger the call would be held for ever.
    return Reply(_framed(cache, kind, hold, shown), hold=hold) if hold or event.takes_context else Reply()


def _fit(event: Event, cache: Cache, names: list[str]) -> list[Item]:
    """The notes share the room: each whole, cut or as a pointer."""
    room = Room(event.host)
    room.limit_characters(REMINDER_CHARACTERS)
    room.take(cache.say("held"))
    notes = [note for name in names if (note := cache.entry("note", name))]
    items = []
    for number, note in enumerate(notes):
        if whole := take_whole(cache, note, {}, room, room.characters // (len(notes) - number)):
            items.append(whole)
        elif room.take((brief := pointer(cache.say, note)).text):
            items.append(brief)
    return items


def _framed(cache: Cache, kind: str, hold: bool, items: list[Item]) -> str:
    return context([plain(cache.say("held" if hold else f"for_{kind}")), *items])
