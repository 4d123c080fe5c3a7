"""UserPromptSubmit."""

from __future__ import annotations

import time

from leafnote import launcher
from leafnote.capture.judge import judge
from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.events.shared import ledger_of, untold
from leafnote.hosts.event import Event, Reply
from leafnote.recall.items import Item, Room, context, core_items, plain, start_items
from leafnote.recall.selection import Route
from leafnote.text.secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache
    from leafnote.capture.judge import Verdict
    from leafnote.session.ledger import Ledger


def on_prompt(event: Event, cache: Cache) -> Reply:
    settings = refresh(cache, TERMS_SECONDS).get("settings")
    prompt = redact(event.prompt)
    route = Route(cache, event.host, prompt)
    capturing = settings["capture"] != "off" and cache.project.has_memory
    verdict = judge(prompt, cache.get("phrases")) if capturing else None
    hint = [_hint(event, cache, verdict, route)] if verdict and verdict.hint else []
    room = Room(event.host)
    with ledger_of(event, cache.project) as ledger:
        owed = _catch_up(event, cache, ledger, room)
        room.limit_characters(settings["prompt_budget"])
        notices = [item for item in hint if room.take(item.text)] + _withdraw(cache, ledger, room)
        routed = route.select(ledger.sent, room)
        ledger.claim(routed)
        if verdict and verdict.draft and settings["capture"] == "auto":
            ledger.enqueue(vars(verdict.draft), time.time())
        ledger.turns += 1
        items = owed + routed + notices
        ledger.log(event.kind, prompt, items, len(context(items)))
        return Reply(context(items), untold(cache, ledger, "problems"))


def _catch_up(event: Event, cache: Cache, ledger: Ledger, room: Room) -> list[Item]:
    """Claim what the session is owed, and the notices that other hooks left for it."""
    items = [item for item in _owed(event, cache, ledger) + list(map(plain, ledger.notices)) if room.take(item.text)]
    ledger.claim(items)
    ledger.notices.clear()
    return items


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


def _withdraw(cache: Cache, ledger: Ledger, room: Room) -> list[Item]:
    """A notice for each note that was sent and is gone. A file that is broken for the moment is not gone."""
    notices = []
    for name in sorted(ledger.notes_sent()):
        is_gone = not cache.entry("note", name) and name.lower() not in cache.get("settings")["unreadable"]
        if is_gone and room.take(text := cache.say("withdrawn", name=name)):
            ledger.withdraw(name)
            notices.append(Item("withdrawn", name, "", text, "withdrawn"))
    return notices


def _hint(event: Event, cache: Cache, verdict: Verdict, route: Route) -> Item:
    """One line that asks the agent to save, naming a note that the new one may repeat or replace."""
    from leafnote.capture.likeness import relations  # Few prompts get a hint.

    compared = cache.texts_to_compare([choice.name for choice in route.routing.notes])
    related = relations(verdict.topic, compared, cache.get("phrases"))
    rivals = [name for name, kind in related.items() if kind == "rival"]
    close = [*rivals, *related, *(choice.name for choice in route.routing.notes if choice.form == "whole")]
    key, name = ("hint_rival" if rivals else "hint_close", close[0]) if close else ("hint", "")
    text = cache.say(key, name=name, leafnote=launcher.agent_command(event.host.keeps_path))
    return Item("hint", name, "", text, "hint")
