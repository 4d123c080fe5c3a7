"""SessionStart and SubagentStart."""

from __future__ import annotations

from leafnote.compiler.fresh import NO_TERMS, TERMS_SECONDS, refresh
from leafnote.events.shared import keep_house, ledger_of, untold
from leafnote.hosts.event import Event, Reply
from leafnote.recall.items import context, core_items, plain, start_items
from leafnote.text.frame import frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache


def on_start(event: Event, cache: Cache) -> Reply:
    host, source = event.host, event.source
    if event.part > 1:
        return Reply("" if source == "resume" and host.repeats_start else _later_part(event, cache))
    items = start_items(refresh(cache, TERMS_SECONDS), host)
    with ledger_of(event, cache.project) as ledger:
        abandoned = ledger.abandoned()
    news = keep_house(event, cache, abandoned)
    if len(cache.get(f"start:{host.name}")) == 1:
        items = start_items(cache, host)  # With no other part to agree with, it can list a note that was just saved.
    with ledger_of(event, cache.project) as ledger:
        if source in host.forgets_on:
            ledger.sent.clear()
        if host.delivers_start:
            items = [item for item in items if source != "resume" or not item.is_in(ledger.sent)]
        else:
            ledger.owe(core_items(cache, host))  # The next prompt brings it, whatever a resume has kept.
            items = []
        if news.context and items and host.size(context([*items, plain(news.context)])) <= host.limit:
            items.append(plain(news.context))
        elif news.context:
            ledger.notices.append(news.context)
        ledger.claim(items)
        ledger.log(event.kind, source, items, len(context(items)))
        messages = [*news.messages, *untold(cache, ledger, "problems")]
        if (soon := cache.get("settings")["expiring"]) and ledger.first_time(soon):
            messages.append(cache.say("expiring_for_user", names=soon))
    return Reply(context(items), messages)


def _later_part(event: Event, cache: Cache) -> str:
    """Parts run in parallel, so on a stale cache each works out the text rather than wait for part 1."""
    if cache.is_fresh(searchable=False):
        parts = cache.get(f"start:{event.host.name}")
    else:
        from leafnote.compiler.build import read_start_text
        from leafnote.compiler.entries import known_notes

        start, _ = read_start_text(cache, known_notes(cache))
        parts = start.parts(event.host, start.core(event.host))
    return frame(parts[event.part - 1]) if event.part <= len(parts) else ""


def on_subagent(event: Event, cache: Cache) -> Reply:
    """A subagent gets the core. Saving is the main agent's job, so the protocol is left out."""
    core = [item for item in core_items(refresh(cache, NO_TERMS), event.host) if item.kind in ("leaf", "note")]
    with ledger_of(event, cache.project) as ledger:
        items = [item for item in core if not item.is_in(ledger.sent)]
        items = [plain(cache.say("subagent")), *items] if items else []
        ledger.claim(items)
        ledger.log(event.kind, event.agent_type, items, len(context(items)))
    return Reply(context(items))
