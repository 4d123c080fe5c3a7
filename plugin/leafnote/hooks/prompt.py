"""UserPromptSubmit."""

from __future__ import annotations

import time

from leafnote.cache.cache import Cache
from leafnote.cache.fresh import TERMS_SECONDS, refresh
from leafnote.cache.records import Item
from leafnote.capture.judge import judge
from leafnote.hooks import log
from leafnote.hooks.ledger import COMPACTED, Ledger
from leafnote.hooks.shared import capture_mode, empty_outbox, has_reader, hear, is_left_to_reader, untold
from leafnote.hosts.host import Event, Reply
from leafnote.recall.cautions import with_cautions
from leafnote.recall.items import Budget, context, plain
from leafnote.recall.routing import recall, sent_at_start
from leafnote.text.secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.judge import Verdict
    from leafnote.recall.gate import Decision

HINT_ROOM = 500  # Kept free of notes, where there may be a hint.


def on_prompt(event: Event, cache: Cache) -> Reply:
    news = empty_outbox(event, refresh(cache, TERMS_SECONDS))
    prompt, now = redact(event.prompt), time.time()
    verdict = judge(prompt, cache.phrases())
    may_hint = verdict.hint and capture_mode(cache) != "off"
    with Ledger(cache.project, event) as ledger:
        if not ledger.is_first_to_answer():
            return Reply(messages=news)
        draft = hear(event, cache, ledger, event.prompt, verdict, now)
        ledger.heard += [now] * event.host.submits_own_prompts
        if is_left_to_reader(cache, verdict):
            from leafnote.capture import turns

            may_hint = may_hint and turns.is_failing(ledger, event.host.name)
        room = Budget(event.host)
        items = _catch_up(event, cache, ledger, room)
        room.limit_characters(cache.summary().prompt_budget)
        room.take(" " * HINT_ROOM * may_hint)
        withdrawn = _withdraw(cache, ledger, room)
        # The start hook may still be running.
        coming = {} if ledger.has_core(cache.signature) else sent_at_start(cache, event.host)
        recalled = recall(cache, event.host, prompt, coming | ledger.sent, room)
        ledger.claim(recalled.items, cache.summary().ageing)
        items += recalled.items + withdrawn
        if may_hint:
            items += hints(event, cache, verdict, recalled.decision)
        ledger.turns += 1
        log.record(ledger, event.kind, "" if verdict.unsaved else prompt, items, len(context(items)))
        news += untold(cache, ledger, cache.summary().problems)
    is_lost = (draft or (has_reader(cache) and verdict.hint)) and not ledger.stored
    return Reply(context(items), [*news, cache.say("not_queued")] if is_lost else news)


def _catch_up(event: Event, cache: Cache, ledger: Ledger, room: Budget) -> list[Item]:
    """Claim what the session is owed, and the notices that other hooks left for it."""
    items = [item for item in _owed(event, cache, ledger) + list(map(plain, ledger.notices)) if room.take(item.text)]
    items = with_cautions(cache, items, ledger.sent, room)
    ledger.claim(items, cache.summary().ageing)
    ledger.notices.clear()
    return items


def _owed(event: Event, cache: Cache, ledger: Ledger) -> list[Item]:
    """What the start should have given the session, and the session does not have."""
    host, is_compacted = event.host, ledger.sent.pop(COMPACTED, None) is not None
    if host.start_overlaps_prompt and not ledger.turns:
        return []  # The start hook is still running, and will bring it.
    resend = bool(host.resend_core_every) and ledger.turns > 0 and ledger.turns % host.resend_core_every == 0
    repeated = ("leaf", "note") if cache.summary().repeat_core else ()
    if not (resend or repeated) and ledger.has_core(cache.signature):
        return []
    from leafnote.recall.start import StartText, core  # Most prompts owe nothing.

    # Only these hosts have room for the index with a prompt. Elsewhere the protocol names its file.
    if (is_compacted or not host.delivers_start) and not any(key.startswith("index:") for key in ledger.sent):
        text = StartText(cache, host)
        ledger.claim(text.whole)
        return [item for item in text.part(1) if not item.is_in(ledger.sent)]
    owed = [item for item in core(cache, host) if resend or item.kind in repeated or not item.is_in(ledger.sent)]
    if not owed:
        ledger.got_core(cache.signature)
    return owed


def _withdraw(cache: Cache, ledger: Ledger, room: Budget) -> list[Item]:
    """A notice for each note that was sent and is gone. A file that is broken for the moment is not gone."""
    notices = []
    for name in cache.missing_notes(list(ledger.notes_sent())):
        is_gone = name.rpartition("/")[2].lower() not in cache.summary().unreadable
        if is_gone and room.take(text := cache.say("withdrawn", name=name)):
            ledger.withdraw(name)
            notices.append(Item("withdrawn", name, "", text, "withdrawn"))
    return notices


def hints(event: Event, cache: Cache, verdict: Verdict, decision: Decision) -> list[Item]:
    """It names a note that the new one may repeat or replace."""
    from leafnote.system import launcher

    command = launcher.agent_command(event.host.keeps_path)
    related = _relations(cache, verdict.topic, decision)
    rivals = [name for name, kind in related.items() if kind == "rival"]
    close = [*rivals, *related, *(choice.name for choice in decision.notes if choice.form == "whole")]
    key, name = ("hint_rival" if rivals else "hint_close", close[0]) if close else ("hint", "")
    return [Item("hint", name, "", cache.say(key, name=name, leafnote=command), "hint")]


def _relations(cache: Cache, text: str, decision: Decision) -> dict[str, str]:
    if not (compared := cache.texts_to_compare([choice.name for choice in decision.notes])):
        return {}
    from leafnote.memory.rivals import relations

    return relations(text, compared, cache.phrases())
