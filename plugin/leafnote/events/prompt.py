"""UserPromptSubmit."""

from __future__ import annotations

import time

from leafnote import launcher
from leafnote.capture.judge import judge
from leafnote.compiler.fresh import HOOK_SECONDS, refresh
from leafnote.events.event import Event, Reply
from leafnote.events.shared import untold
from leafnote.recall.items import Item, Room, context, core_items, start_items
from leafnote.recall.selection import Route
from leafnote.text.prompts import from_person
from leafnote.text.secrets import redact
from leafnote.text.sizes import clip, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.judge import Verdict
    from leafnote.recall.cache import Cache
    from leafnote.recall.ledger import Ledger

LOGGED_CHARACTERS = 160
NOTES_COMPARED = 100


def on_prompt(event: Event, cache: Cache) -> Reply:
    settings = refresh(cache, HOOK_SECONDS).get("settings")
    prompt = redact(from_person(event.text("prompt")))
    route = Route(cache, event.host, prompt)
    capturing = settings["capture"] != "off" and event.project.has_memory
    verdict = judge(prompt, cache.get("phrases")) if capturing else None
    hint = [_hint(event, cache, verdict, route)] if verdict and verdict.hint else []
    room = Room(event.host)
    with event.ledger() as ledger:
        items = [item for item in _owed(event, cache, ledger) if room.take(item.text)]
        items += [Item("notice", "", "", text, "") for text in ledger.take_notices() if room.take(text)]
        room.limit_characters(settings["prompt_budget"])
        notices = [item for item in hint + _withdrawn(cache, ledger) if room.take(item.text)]
        ledger.claim(items)
        items += route.select(ledger.sent, room) + notices
        ledger.claim([item for item in items if item not in notices])
        for item in notices:
            if item.kind == "withdrawn":
                ledger.withdraw(item.name)
        for draft in verdict.drafts if verdict and settings["capture"] == "auto" else ():
            ledger.enqueue({"text": draft.text, "type": draft.type, "kind": draft.kind}, time.time())
        ledger.turns += 1
        ledger.log(event.kind, clip(one_line(prompt[:1000]), LOGGED_CHARACTERS), items, len(context(items)))
        return Reply(context(items), untold(cache, ledger, "problems"))


def _owed(event: Event, cache: Cache, ledger: Ledger) -> list[Item]:
    """What the start should have given the session, and the session does not have."""
    host = event.host
    resend = bool(host.resend_core_every) and ledger.turns > 0 and ledger.turns % host.resend_core_every == 0
    repeat = cache.get("settings")["repeat_core"]
    repeated = ("leaf", "note") if repeat else ()
    # Only where the start gives nothing does a prompt have room for the index. Elsewhere the protocol names its file.
    needs_index = not host.delivers_start and "index:index" not in ledger.sent
    items = start_items(cache, host) if needs_index else core_items(cache, host)
    return [item for item in items if resend or item.kind in repeated or not item.is_in(ledger.sent)]


def _withdrawn(cache: Cache, ledger: Ledger) -> list[Item]:
    """A notice for each note that was sent and is gone. A file that is broken for the moment is not gone."""
    unreadable = cache.get("settings")["unreadable"]
    gone = (name for name in sorted(ledger.notes_sent()) if not cache.entry("note", name))
    return [
        Item("withdrawn", name, "", cache.say("withdrawn", name=name), "withdrawn")
        for name in gone
        if name.lower() not in unreadable
    ]


def _hint(event: Event, cache: Cache, verdict: Verdict, route: Route) -> Item:
    """One line that asks the agent to save, naming a note that the new one may repeat or replace."""
    from leafnote.capture.likeness import relation  # Few prompts get a hint.

    names = dict.fromkeys([*(choice.name for choice in route.routing.notes), *cache.newest_notes(NOTES_COMPARED)])
    notes = filter(None, (cache.entry("note", name) for name in names))
    related = {note.name: relation(verdict.topic, note.text, cache.get("phrases")) for note in notes}
    rival = next((name for name, kind in related.items() if kind == "rival"), "")
    close = next((name for name, kind in related.items() if kind), "")
    close = close or next((choice.name for choice in route.routing.notes if choice.form == "whole"), "")
    key = "hint_rival" if rival else "hint_close" if close else "hint"
    # Without its type, the successor of a permanent note would be feedback, and expire.
    note_type = note.path.split("/")[-2] if (note := cache.entry("note", rival or close)) else ""
    command = launcher.agent_command(event.host.keeps_path)
    text = cache.say(key, name=rival or close, type=note_type, leafnote=command)
    return Item("hint", rival or close, "", text, "hint")
