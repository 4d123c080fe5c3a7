"""Stop."""

from __future__ import annotations

import time

from leafnote.cache.cache import Cache
from leafnote.cache.fresh import TERMS_SECONDS, refresh
from leafnote.hooks.ledger import Ledger
from leafnote.hooks.shared import capture_mode, do_upkeep, empty_outbox, has_reader, untold
from leafnote.hosts.host import Event, Reply
from leafnote.memory import queue

TURN_SECONDS = 10 * 60  # How long ago a turn from the transcript is taken to have started.


def on_stop(event: Event, cache: Cache) -> Reply:
    delivered = empty_outbox(event, refresh(cache, TERMS_SECONDS))
    summary = cache.summary()
    with Ledger(cache.project, event) as ledger:
        if not ledger.is_first_to_answer():
            return Reply(messages=delivered)
        waiting = queue.of_session(ledger, ledger.session) if ledger.turns else _from_transcript(event, cache, ledger)
        used = ledger.used(summary.ageing)
        warnings = untold(cache, ledger, summary.problems + summary.secrets)
        if is_due := has_reader(cache):
            from leafnote.capture import turns

            turns.hear_reply(ledger, event.session, event.host.last_reply(event), event.host.provider(event))
            is_due = turns.is_due(ledger)
    if used:
        cache.invalidate()  # The next build finds them renewed, and their files due for the new date.
        refresh(cache, TERMS_SECONDS)
    news = do_upkeep(event, cache, waiting)
    if is_due:
        turns.start_reader(cache.project)
    if news.context:
        with Ledger(cache.project, event) as ledger:
            ledger.notices.append(news.context)  # Context from Stop would force another turn.
    return Reply(messages=delivered + news.messages + warnings)


def _from_transcript(event: Event, cache: Cache, ledger: Ledger) -> list[queue.Waiting]:
    """No prompt hook ran in this session, so the last human turn has not been judged yet."""
    from leafnote.capture.judge import judge
    from leafnote.text.secrets import redact

    prompt = redact(event.host.last_prompt(event))
    is_new = prompt and capture_mode(cache) == "auto" and ledger.first_time(prompt)
    if not is_new or not (draft := judge(prompt, cache.phrases()).draft):
        return queue.of_session(ledger, ledger.session)
    unqueued = draft.waiting(time.time() - TURN_SECONDS)
    queue.enqueue(ledger, ledger.session, unqueued)
    return queue.of_session(ledger, ledger.session) or [unqueued]  # Where the state cannot be used, there is no queue.
