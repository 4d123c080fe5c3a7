"""The drafts that wait for Stop, where they are saved unless the agent has saved them meanwhile."""

from __future__ import annotations

import json
import os
import time

from leafnote.memory.state import State
from leafnote.system.record import Record

ABANDONED_SECONDS = 30 * 60
CAPTURE_WORDS = {"auto": ("auto", "on", "true", "yes", "1"), "off": ("off", "false", "no", "0")}


def capture_setting(configured: str) -> str:
    """`auto`, `hint` or `off`. LEAFNOTE_CAPTURE comes first, and saves nothing unless it is understood."""
    word = os.environ.get("LEAFNOTE_CAPTURE", "").strip().lower()
    return next((mode for mode, words in CAPTURE_WORDS.items() if word in words), "hint") if word else configured


class Waiting(Record):
    """`rules` has each rule of the draft by itself, since the agent may save one and miss another."""

    number: int
    at: float
    rules: list[str]
    type: str
    kind: str


def enqueue(state: State, session: str, waiting: Waiting) -> None:
    state.append("queue", "INSERT INTO queue VALUES (NULL, ?, ?, ?)", session, waiting.at, _stored(waiting))


def of_session(state: State, session: str) -> list[Waiting]:
    return _select(state, "session = ?", session)


def abandoned(state: State, seconds: float = ABANDONED_SECONDS) -> list[Waiting]:
    """The drafts of any session that have waited this long, as when its Stop never came."""
    return _select(state, "at <= ?", time.time() - seconds)


def replace(state: State, waiting: Waiting) -> None:
    """Store a draft that has been changed, or drop it if no rule is left."""
    state.run("UPDATE queue SET draft = ? WHERE id = ?", _stored(waiting), waiting.number)
    if not waiting.rules:
        dequeue(state, waiting)


def dequeue(state: State, waiting: Waiting) -> None:
    state.run("DELETE FROM queue WHERE id = ?", waiting.number)


def _stored(waiting: Waiting) -> str:
    return json.dumps({"rules": waiting.rules, "type": waiting.type, "kind": waiting.kind})


def _select(state: State, condition: str, value: object) -> list[Waiting]:
    rows = state.run(f"SELECT id, at, draft FROM queue WHERE {condition} ORDER BY id", value)
    return [Waiting(number, at, **json.loads(draft)) for number, at, draft in rows]
