"""Stop."""

from __future__ import annotations

import time

from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.events.event import Event, Reply
from leafnote.events.shared import keep_house, untold
from leafnote.recall.ledger import Waiting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.cache import Cache
    from leafnote.recall.ledger import Ledger

TURN_SECONDS = 10 * 60  # How long ago a turn from the transcript is taken to have started.


def on_stop(event: Event, cache: Cache) -> Reply:
    refresh(cache, TERMS_SECONDS)
    with event.ledger() as ledger:
        waiting = ledger.waiting() if ledger.turns else _from_transcript(event, cache, ledger)
        warnings = untold(cache, ledger, "problems", "secrets")
    news = keep_house(event, cache, waiting)
    if news.context:
        with event.ledger() as ledger:
            ledger.notices.append(news.context)  # Context from Stop would force another turn.
    return Reply(messages=news.messages + warnings)


def _from_transcript(event: Event, cache: Cache, ledger: Ledger) -> list[Waiting]:
    """No prompt hook ran in this session, so the last human turn has not been judged yet."""
    from leafnote.capture.judge import judge
    from leafnote.capture.transcript import last_human_turn
    from leafnote.text.secrets import redact

    prompt = redact(last_human_turn(event.text("transcript_path"), event.host.human_marks, event.host.human_text))
    is_new = prompt and cache.get("settings")["capture"] == "auto" and ledger.first_time(prompt)
    if not is_new or not (draft := judge(prompt, cache.get("phrases")).draft):
        return ledger.waiting()
    unqueued = Waiting(0, time.time() - TURN_SECONDS, vars(draft))
    ledger.enqueue(unqueued.draft, unqueued.at)
    return ledger.waiting() or [unqueued]  # Where the state cannot be used, there is no queue.
