"""The steps that several hooks share."""

from __future__ import annotations

from leafnote.cache.cache import Cache
from leafnote.hosts.host import Event, Reply
from leafnote.memory import outbox
from leafnote.text.slots import fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.judge import Verdict
    from leafnote.hooks.ledger import Ledger
    from leafnote.memory.queue import Waiting

MOST_AT_ONCE = 5
TIDIED = "tidied"


def capture_mode(cache: Cache) -> str:
    from leafnote.memory.queue import capture_setting  # Most prompts hold nothing to capture.

    return capture_setting(cache.summary().capture) if cache.project.has_memory else "off"


def has_reader(cache: Cache) -> bool:
    return cache.summary().has_reader and capture_mode(cache) != "off"


def hear(event: Event, cache: Cache, ledger: Ledger, words: str, verdict: Verdict, at: float) -> Waiting | None:
    """Keep the person's words for the reader, or queue the note that the rules drafted from them. Gives that draft."""
    draft = verdict.draft if verdict.draft and capture_mode(cache) == "auto" else None
    if has_reader(cache):
        from leafnote.capture import turns

        heard = "" if verdict.unsaved else words
        turn = turns.new_turn(event.session, at, event.host.name, heard, event.host.provider(event))
        turns.hear_prompt(ledger, turn, verdict.hint, is_private="<private>" in heard.lower())
    if not draft or is_left_to_reader(cache, verdict):
        return None
    from leafnote.memory.queue import enqueue

    enqueue(ledger, ledger.session, waiting := draft.waiting(at))
    return waiting


def is_left_to_reader(cache: Cache, verdict: Verdict) -> bool:
    """The reader does better than the rules, but a plain request to remember does not wait for it."""
    return has_reader(cache) and not (verdict.draft and verdict.draft.kind == "request")


def untold(cache: Cache, ledger: Ledger, messages: list[str]) -> list[str]:
    """Those of the compiler's messages that this session has not heard."""
    new = [fill(text, {}) for text in messages if ledger.first_time(text)]
    more = len(new) - MOST_AT_ONCE
    return [*new[:MOST_AT_ONCE], cache.say("more_problems", count=more)] if more > 0 else new


def empty_outbox(event: Event, cache: Cache) -> list[str]:
    """File what a command left for the next hook. Gives what the user is to be told."""
    if outbox.is_empty(cache.project):
        return []
    from leafnote.hooks.upkeep import deliver

    return deliver(event, cache)


def do_upkeep(event: Event, cache: Cache, waiting: list[Waiting]) -> Reply:
    """Save the waiting drafts, archive what is due and list new notes. The store is imported only if need be."""
    is_untidy = cache.summary().untidy and not cache.answer(TIDIED, _tidy_circumstances(cache))
    if not (waiting or is_untidy):
        return Reply()
    from leafnote.hooks.upkeep import run_upkeep

    reply, is_done = run_upkeep(event, cache, waiting, may_save=capture_mode(cache) == "auto")
    if is_done:
        cache.keep_answer(TIDIED, _tidy_circumstances(cache), "yes")
    return reply


def _tidy_circumstances(cache: Cache) -> str:
    """Tidying that git's state forbade is tried again only when this changes, so that other hooks stay warm."""
    return f"{cache.signature} {cache.project.repository.refs_stamp('refs/stash')}"
