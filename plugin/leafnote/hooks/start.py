"""SessionStart and SubagentStart."""

from __future__ import annotations

from leafnote.cache.cache import Cache
from leafnote.cache.fresh import NO_TERMS, TERMS_SECONDS, refresh
from leafnote.cache.records import Item
from leafnote.capture import turns
from leafnote.hooks import log
from leafnote.hooks.ledger import COMPACTED, DUE, Ledger
from leafnote.hooks.shared import capture_mode, do_upkeep, empty_outbox, has_reader, untold
from leafnote.hosts.host import SUBAGENT, Event, Reply
from leafnote.memory import queue
from leafnote.memory.rule_files import standing_stamp
from leafnote.recall.cautions import with_cautions
from leafnote.recall.items import Budget, context, plain
from leafnote.recall.start import StartText, core
from leafnote.system import launcher
from leafnote.text.plain import some_names


def on_start(event: Event, cache: Cache) -> Reply:
    with Ledger(cache.project, event) as ledger:
        if not ledger.is_first_to_answer():
            return Reply()
        abandoned = queue.abandoned(ledger)
    # Asking git is slow, so it falls to the last command, which seldom has text to give. All must agree on the rules
    # that go into that text. The first build searches by itself.
    is_last = event.part >= event.host.parts or not event.registration.strip()
    if (found := cache.found()) and (is_last or found.stamp != standing_stamp(cache.project.top)):
        cache.project.search(found.setting, found)
    if event.part > 1:
        refresh(cache, NO_TERMS)
        is_repeat = event.source == "resume" and event.host.repeats_start
        return Reply("" if is_repeat else context(StartText(cache, event.host).part(event.part)))
    text = StartText(refresh(cache, TERMS_SECONDS), event.host)
    signature, delivered = cache.signature, empty_outbox(event, cache)
    news = do_upkeep(event, cache, abandoned if capture_mode(cache) == cache.summary().capture else [])
    if text.part_count == 1 and cache.signature != signature:
        # With no other part to agree with, it can list a note that was just saved.
        text = newer if (newer := StartText(cache, event.host)).part_count == 1 else text
    with Ledger(cache.project, event) as ledger:
        items = _first_part(event, cache, ledger, text, news.context)
        claims = items + (text.whole + text.later_rules() if event.host.delivers_start else [])
        ledger.claim(claims, cache.summary().ageing)
        if event.host.delivers_start:
            ledger.got_core(signature)
        log.record(ledger, event.kind, event.source, claims, len(context(items)))
        messages = [*delivered, *news.messages, *untold(cache, ledger, cache.summary().problems)]
        notices = {"expiring_for_user": cache.summary().expiring, "standing_left_out": some_names(text.left_out, 20)}
        messages += [
            cache.say(key, names=names) for key, names in notices.items() if names and ledger.first_time(names)
        ]
        if event.source != "compact":
            turns.hear_start(ledger, cache.summary().has_reader)
        is_due = has_reader(cache) and (turns.is_due(ledger) or turns.has_unsaved(ledger))
    if is_due:
        turns.start_reader(cache.project)
    return Reply(context(items), messages)


def _first_part(event: Event, cache: Cache, ledger: Ledger, text: StartText, notice: str) -> list[Item]:
    """What of it the session lacks. A notice that finds no room here comes with the next prompt."""
    host, room, items = event.host, Budget(event.host), text.part(1)
    if event.source in host.forgets_on:
        ledger.sent.clear()
    if not host.delivers_start:
        ledger.owe(core(cache, host))  # The next prompt brings it, whatever a resume has kept.
        items = []
    if event.source == "resume":
        items = [item for item in items if not item.is_in(ledger.sent)]
        items = items if any(item.form for item in items) else []
    for item in items:
        room.take(item.text)
    if notice and items and room.take(notice):
        return [*items, plain(notice)]
    ledger.notices += [notice] if notice else []
    return items


def on_compact(event: Event, cache: Cache) -> Reply:
    """Notes may be sent again. A start text that the host does not store with the session is owed too."""
    with Ledger(cache.project, event) as ledger:
        ledger.sent = {} if event.host.resume_keeps_start else {COMPACTED: DUE}
    return Reply()


def on_subagent(event: Event, cache: Cache) -> Reply:
    """The core, for a subagent or in mid-turn after a compaction. The protocol is for a prompt, so it is left out."""
    standing = [item for item in core(refresh(cache, NO_TERMS), event.host) if item.kind in ("leaf", "note")]
    room, heading = Budget(event.host), cache.say("subagent", leafnote=launcher.agent_command(event.host.keeps_path))
    with Ledger(cache.project, event) as ledger:
        items = [item for item in standing if not item.is_in(ledger.sent)]
        items = [item for item in [plain(heading), *items] if items and room.take(item.text)]
        items = with_cautions(cache, items, ledger.sent, room)
        ledger.claim(items, cache.summary().ageing)
        if COMPACTED in ledger.sent:
            ledger.sent[COMPACTED] = ""
        if items or event.kind == SUBAGENT:
            log.record(ledger, SUBAGENT, event.agent_type, items, len(context(items)))
    return Reply(context(items))
