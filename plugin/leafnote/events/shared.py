"""The steps that several hooks share."""

from __future__ import annotations

from leafnote.hosts.event import Event, Reply
from leafnote.session.ledger import Ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache
    from leafnote.project import Project
    from leafnote.session.ledger import Waiting

MOST_AT_ONCE = 5


def ledger_of(event: Event, project: Project) -> Ledger:
    return Ledger(project, event.session, event.hook)


def untold(cache: Cache, ledger: Ledger, *kinds: str) -> list[str]:
    """The `problems` or `secrets` that the compiler found and that this session has not heard of."""
    new = [text for kind in kinds for text in cache.get("settings")[kind] if ledger.first_time(text)]
    more = len(new) - MOST_AT_ONCE
    return [*new[:MOST_AT_ONCE], cache.say("more_problems", count=more)] if more > 0 else new


def keep_house(event: Event, cache: Cache, waiting: list[Waiting]) -> Reply:
    """Save the waiting drafts, archive what is due and list new notes. The store is imported only if need be."""
    if not cache.project.writable or not (waiting or cache.get("settings")["upkeep_due"]):
        return Reply()
    from leafnote.events.upkeep import run_upkeep

    return run_upkeep(event, cache, waiting)
