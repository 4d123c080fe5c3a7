"""What the hooks tell the user, once a session."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.cache import Cache
    from leafnote.recall.ledger import Ledger

MOST_AT_ONCE = 5


def untold(cache: Cache, ledger: Ledger, *kinds: str) -> list[str]:
    """The `problems` or `secrets` that the compiler found and that this session has not heard of."""
    new = [text for kind in kinds for text in cache.get("settings")[kind] if ledger.first_time(text)]
    more = len(new) - MOST_AT_ONCE
    return [*new[:MOST_AT_ONCE], cache.say("more_problems", count=more)] if more > 0 else new
