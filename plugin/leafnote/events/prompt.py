"""UserPromptSubmit."""

from __future__ import annotations

import time

from leafnote.cache.records import EVICTED, NOTE, Item
from leafnote.capture.judge import judge
from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.events.shared import capture_mode, empty_outbox, untold
from leafnote.hosts.event import Event, Reply
from leafnote.recall.cautions import with_cautions
from leafnote.recall.items import Room, context, plain
from leafnote.recall.pipeline import recall
from leafnote.recall.start import StartText, core
from leafnote.session import log, queue
from leafnote.session.ledger import Ledger
from leafnote.text.secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache

HINT_ROOM = 500  # Kept free of notes, where there may be a hint.


def on_prompt(event: Event, cache: Cache) -> Reply:
    news = empty_outbox(event, refresh(cache, TERMS_SECONDS))
    prompt, mode = redact(event.prompt), capture_mode(cache)
    verdict = judge(prompt, cache.phrases()) if mode != "off" else None
    with Ledger(cache.project, event) as ledger:
        if not ledger.speaks():
            return Reply(messages=news)
        if verdict and verdict.draft and mode == "auto":
            queue.enqueue(ledger, ledger.session, verdict.draft, time.time())
        items = []
        if event.host.delivers_prompt:
            may_hint = verdict and (verdict.hint or verdict.instructions)
            room = Room(event.host)
            items = _catch_up(event, cache, ledger, room)
            room.limit_characters(cache.summary().prompt_budget)
            room.take(" " * HINT_ROOM * bool(may_hint))
            withdrawn = _withdraw(cache, ledger, room)
            recalled = recall(cache, event.host, prompt, ledger.sent, room)
            ledger.claim(recalled.items, cache.summary().ageing)
            items += recalled.items + withdrawn
            if verdict and may_hint:
                from leafnote.events.hints import hints  # Few prompts get one.

                items += hints(event, cache, ledger, verdict, recalled.decision)
        ledger.turns += 1
        log.record(ledger, event.kind, prompt, items, len(context(items)))
        return Reply(context(items), news + untold(cache, ledger, cache.summary().problems))


def _catch_up(event: Event, cache: Cache, ledger: Ledger, room: Room) -> list[Item]:
    """Claim what the session is owed, and the notices that other hooks left for it."""
    items = [item for item in _owed(event, cache, ledger) + list(map(plain, ledger.notices)) if room.take(item.text)]
    items = with_cautions(cache, items, ledger.sent, room)
    ledger.claim(items, cache.summary().ageing)
    ledger.notices.clear()
    return items


def _owed(event: Event, cache: Cache, ledger: Ledger) -> list[Item]:
    """What the start should have given the session, and the session does not have."""
    host = event.host
    if host.start_overlaps_prompt and not ledger.turns:
        return []  # The start hook is still running, and will bring it.
    resend = bool(host.resend_core_every) and ledger.turns > 0 and ledger.turns % host.resend_core_every == 0
    repeated = ("leaf", "note") if cache.summary().repeat_core else ()
    # Only where the start gives nothing does a prompt have room for the index. Elsewhere the protocol names its file.
    if not host.delivers_start and not any(key.startswith("index:") for key in ledger.sent):
        text = StartText(cache, host)
        ledger.claim(text.whole)
        return [item for item in text.part(1) if not item.is_in(ledger.sent)]
    items = core(cache, host)
    return [item for item in items if resend or item.kind in repeated or not item.is_in(ledger.sent)]


def _withdraw(cache: Cache, ledger: Ledger, room: Room) -> list[Item]:
    """A notice for each note that was sent and is gone. A file that is broken for the moment is not gone."""
    notices = []
    for name in sorted(ledger.notes_sent()):
        is_there = cache.entry(NOTE, name) or cache.entry(EVICTED, name)
        is_gone = not is_there and name.rpartition("/")[2].lower() not in cache.summary().unreadable
        if is_gone and room.take(text := cache.say("withdrawn", name=name)):
            ledger.withdraw(name)
            notices.append(Item("withdrawn", name, "", text, "withdrawn"))
    return notices
