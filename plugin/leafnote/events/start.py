"""SessionStart and SubagentStart."""

from __future__ import annotations

from leafnote import launcher
from leafnote.compiler.fresh import NO_TERMS, TERMS_SECONDS, refresh, take_survey
from leafnote.events.shared import capture_mode, empty_outbox, keep_house, untold
from leafnote.hosts.event import Event, Reply
from leafnote.recall.cautions import with_cautions
from leafnote.recall.items import Room, context, plain, start_items
from leafnote.session import log, queue
from leafnote.session.ledger import Ledger
from leafnote.text.frame import frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache
    from leafnote.cache.records import Item


def on_start(event: Event, cache: Cache) -> Reply:
    with Ledger(cache.project, event) as ledger:
        if not ledger.speaks():
            return Reply()
        abandoned = queue.abandoned(ledger)
    if event.part > 1:
        return Reply("" if event.source == "resume" and event.host.repeats_start else _later_part(event, cache))
    if found := cache.found():
        cache.project.search(found.setting, found)  # The first build searches by itself.
    items = start_items(refresh(cache, TERMS_SECONDS), event.host)
    delivered = empty_outbox(event, cache)
    news = keep_house(event, cache, abandoned if capture_mode(cache) == cache.summary().capture else [])
    if len(cache.index_parts(event.host.name)) == 1:
        items = start_items(cache, event.host)  # With no other part to agree with, it can list a note just saved.
    with Ledger(cache.project, event) as ledger:
        items = _first_part(event, cache, ledger, items, news.context)
        ledger.claim(items)
        log.record(ledger, event.kind, event.source, items, len(context(items)))
        messages = [*delivered, *news.messages, *untold(cache, ledger, cache.summary().problems)]
        if (soon := cache.summary().expiring) and ledger.first_time(soon):
            messages.append(cache.say("expiring_for_user", names=soon))
    return Reply(context(items), messages)


def _first_part(event: Event, cache: Cache, ledger: Ledger, items: list[Item], notice: str) -> list[Item]:
    """What of it the session lacks. A notice that finds no room here comes with the next prompt."""
    host, room = event.host, Room(event.host)
    if event.source in host.forgets_on:
        ledger.sent.clear()
    if not host.delivers_start:
        ledger.owe(cache.core(host.name))  # The next prompt brings it, whatever a resume has kept.
        items = []
    items = [item for item in items if event.source != "resume" or not item.is_in(ledger.sent)]
    for item in items:
        room.take(item.text)
    items = with_cautions(cache, items, ledger.sent, room)
    if notice and items and room.take(notice):
        return [*items, plain(notice)]
    ledger.notices += [notice] if notice else []
    return items


def _later_part(event: Event, cache: Cache) -> str:
    """Parts run in parallel, so on a stale cache each works out the text rather than wait for part 1."""
    survey = take_survey(cache)
    if cache.was_compiled_from(survey.signature, with_terms=False):
        parts = cache.index_parts(event.host.name)
    else:
        from leafnote.compiler.build import index_parts

        parts = index_parts(cache, survey, event.host.name)
    return frame(parts[event.part - 1]) if event.part <= len(parts) else ""


def on_subagent(event: Event, cache: Cache) -> Reply:
    """A subagent gets the core. Saving is the main agent's job, so the protocol is left out."""
    core = [item for item in refresh(cache, NO_TERMS).core(event.host.name) if item.kind in ("leaf", "note")]
    room, heading = Room(event.host), cache.say("subagent", leafnote=launcher.agent_command(event.host.keeps_path))
    with Ledger(cache.project, event) as ledger:
        items = [item for item in core if not item.is_in(ledger.sent)]
        items = [item for item in [plain(heading), *items] if items and room.take(item.text)]
        items = with_cautions(cache, items, ledger.sent, room)
        ledger.claim(items)
        log.record(ledger, event.kind, event.agent_type, items, len(context(items)))
    return Reply(context(items))
