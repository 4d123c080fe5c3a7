"""Stop."""

from __future__ import annotations

import time

from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.events.shared import keep_house, ledger_of, untold
from leafnote.hosts.event import Event, Reply
from leafnote.session.ledger import Waiting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache
    from leafnote.session.ledger import Ledger

TURN_SECONDS = 10 * 60  # How long ago a turn from the transcript is taken to have started.


def on_stop(event: Event, cache: Cache) -> Reply:
    refresh(cache, TERMS_SECONDS)
    with ledger_of(event, cache.project) as ledger:
        waiting = ledger.waiting() if ledger.turns else _from_transcript(event, cache, ledger)
        warnings = untold(cache, ledger, "problems", "secrets")
    news = keep_house(event, cache, waiting)
    if news.context:
        with ledger_of(event, cache.project) as ledger:
            ledger.notices.append(news.context)  # Context from Stop would force another turn.
    return Reply(messages=news.messages + warnings)


def _from_transcript(event: Event, cache: Cache, ledger: Ledger) -> list[Waiting]:
    """No prompt hook ran in this session, so the last human turn has not been judged yet."""
    from leafnote.capture.judge import judge
    from leafnote.text.secrets import redact

    prompt = redact(event.host.last_prompt(event))
    is_new = prompt and cache.get("settings")["capture"] == "auto" and ledger.first_time(prompt)
    if not is_new or not (draft := judge(prompt, cache.get("phrases")).draft):
        return ledger.waiting()
    unqueued = Waiting(0, time.time() - TURN_SECONDS, vars(draft))
    ledger.enqueue(unqueued.draft, unqueued.at)
    return ledger.waiting() or [unqueued]  # Where the state cannot be used, there is no queue.
