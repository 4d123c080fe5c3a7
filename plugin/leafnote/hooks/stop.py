"""Stop."""

from __future__ import annotations

import time

from leafnote.cache.cache import Cache
from leafnote.cache.fresh import TERMS_SECONDS, refresh
from leafnote.hooks.ledger import Ledger
from leafnote.hooks.shared import capture_mode, do_upkeep, empty_outbox, has_reader, hear, untold
from leafnote.hosts.host import Event, Reply
from leafnote.memory import queue

TURN_SECONDS = 10 * 60  # How long ago a turn from the transcript is taken to have started.


def on_stop(event: Event, cache: Cache) -> Reply:
    delivered = empty_outbox(event, refresh(cache, TERMS_SECONDS))
    summary = cache.summary()
    with Ledger(cache.project, event) as ledger:
        if not ledger.is_first_to_answer():
            return Reply(messages=delivered)
        _take_back(event, cache, ledger)
        if is_read := has_reader(cache):
            from leafnote.capture import turns

            turns.hear_reply(ledger, event.session, event.host.last_reply(event), event.host.provider(event))
        drafts = _hear_the_rest(event, cache, ledger)
        waiting = queue.of_session(ledger, ledger.session) or drafts  # With no usable state there is no queue.
        used = ledger.used(summary.ageing)
        warnings = untold(cache, ledger, summary.problems + summary.secrets)
        is_due = is_read and turns.is_due(ledger)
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


def _take_back(event: Event, cache: Cache, ledger: Ledger) -> None:
    """Some hosts show only now that a prompt was a Stop hook's reason, or the template of a command."""
    heard, ledger.heard = ledger.heard, []
    if heard and (has_reader(cache) or queue.of_session(ledger, ledger.session)):
        for at in heard[:1] if event.was_forced else heard[-1:] * event.host.was_command(event):
            for table in ("queue", "turns"):
                ledger.run(f"DELETE FROM {table} WHERE session = ? AND at = ?", ledger.session, at)


def _hear_the_rest(event: Event, cache: Cache, ledger: Ledger) -> list[queue.Waiting]:
    """What no prompt hook heard: the words with which a tool was rejected, and the last prompt if none ever ran."""
    if capture_mode(cache) == "off":
        return []
    said = ["" if ledger.turns else event.host.last_prompt(event), *event.host.rejections(event)]
    if not (new := [words for words in map(str.strip, said) if words and ledger.first_time(words)]):
        return []
    from leafnote.capture.judge import judge
    from leafnote.text.secrets import redact

    at = time.time() - TURN_SECONDS
    drafts = (hear(event, cache, ledger, words, judge(redact(words), cache.phrases()), at) for words in new)
    return [draft for draft in drafts if draft]
