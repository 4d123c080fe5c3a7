"""The drafts that wait for Stop, where they are saved unless the agent has saved them meanwhile."""

from __future__ import annotations

import time

from leafnote import lean_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.drafting import Draft
    from leafnote.session.state import State

ABANDONED_SECONDS = 30 * 60
HABIT = "habit"  # The kind of a draft that is never saved by itself: the user is told of it instead.


class Waiting:
    def __init__(self, number: int, at: float, draft: Draft) -> None:
        self.number = number
        self.at = at
        self.draft = draft


def enqueue(state: State, session: str, draft: Draft, at: float) -> None:
    state.append("queue", "INSERT INTO queue VALUES (NULL, ?, ?, ?)", session, at, lean_json.dumps(vars(draft)))


def of_session(state: State, session: str) -> list[Waiting]:
    return _select(state, "session = ?", session)


def abandoned(state: State, seconds: float = ABANDONED_SECONDS) -> list[Waiting]:
    """The drafts of any session that have waited this long, as when its Stop never came."""
    return _select(state, "at <= ?", time.time() - seconds)


def replace(state: State, waiting: Waiting) -> None:
    """Store a draft that has been changed, or drop it if no text is left."""
    state.run("UPDATE queue SET draft = ? WHERE id = ?", lean_json.dumps(vars(waiting.draft)), waiting.number)
    if not waiting.draft.text:
        dequeue(state, waiting)


def dequeue(state: State, waiting: Waiting) -> None:
    state.run("DELETE FROM queue WHERE id = ?", waiting.number)


def _select(state: State, condition: str, value: object) -> list[Waiting]:
    if not (rows := state.run(f"SELECT id, at, draft FROM queue WHERE {condition} ORDER BY id", value)):
        return []
    from leafnote.capture.drafting import Draft  # Most Stops have nothing waiting.

    return [Waiting(number, at, Draft(**lean_json.loads(draft))) for number, at, draft in rows]
