"""Stop."""

from __future__ import annotations

import time

from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.events.shared import capture_mode, empty_outbox, keep_house, untold
from leafnote.hosts.event import Event, Reply
from leafnote.session import queue
from leafnote.session.ledger import Ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache

TURN_SECONDS = 10 * 60  # How long ago a turn from the transcript is taken to have started.


def on_stop(event: Event, cache: Cache) -> Reply:
    delivered = empty_outbox(event, refresh(cache, TERMS_SECONDS))
    summary = cache.summary()
    with Ledger(cache.project, event) as ledger:
        if not ledger.speaks():
            return Reply(messages=delivered)
        waiting = queue.of_session(ledger, ledger.session) if ledger.turns else _from_transcript(event, cache, ledger)
        used = ledger.used(summary.ageing)
        warnings = untold(cache, ledger, summary.problems + summary.secrets)
    if used:
        cache.invalidate()  # The next build finds them renewed, and their files due for the new date.
        refresh(cache, TERMS_SECONDS)
    news = keep_house(event, cache, waiting)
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
    unqueued = queue.Waiting(0, time.time() - TURN_SECONDS, draft)
    queue.enqueue(ledger, ledger.session, draft, unqueued.at)
    return queue.of_session(ledger, ledger.session) or [unqueued]  # Where the state cannot be used, there is no queue.
