"""The turns that wait for the reader, and when it is started. The hooks do this much, and never wait for it."""

from __future__ import annotations

import os
import time

from leafnote.hosts.host import UNKNOWN
from leafnote.memory import outbox
from leafnote.memory.project import Project
from leafnote.memory.state import State, read_rows
from leafnote.system import launcher
from leafnote.system.disk import digest, make_own_folder, own_folder
from leafnote.system.record import Record

OFF, HOST = "off", "host"
DUE_AT = 10  # Unread turns.
# The characters that are kept from the opening and from the end. A rule is seldom in the middle of a long prompt.
OF_PROMPT, OF_REPLY = (900, 600), (150, 350)
FIRST_PAUSE, LONGEST_PAUSE = 5 * 60, 6 * 3600  # Seconds. Each failure doubles it.


class Turn(Record):
    """`mark` stands for it once it is read. A turn that `is_past` comes from a host's transcript."""

    id: int
    session: str
    at: float
    host: str
    provider: str
    user: str
    agent: str
    mark: str
    is_past: bool


FIELDS = "id, session, at, host, provider, user, agent, mark, is_past"
UNREAD = "FROM turns WHERE NOT is_past"
NOT_PAUSED = "(host, provider) NOT IN (SELECT host, provider FROM pauses WHERE until > ?)"


def words_of(text: str, sizes: tuple[int, int] = OF_PROMPT) -> str:
    """Without secrets, pastes, code and logs, and cut to size."""
    from leafnote.text.own_words import own_lines  # A session's start needs neither.
    from leafnote.text.secrets import redact

    words = "\n".join(filter(None, own_lines(redact(text))))
    return words if len(words) <= sum(sizes) else f"{words[: sizes[0]]} […] {words[-sizes[1] :]}"


def new_turn(session: str, at: float, host: str, prompt: str, provider: str = "") -> Turn:
    words = words_of(prompt)
    return Turn(0, session, at, host, provider, words, "", f"{digest(session)}{digest(words)}", False)


def keep(state: State, turn: Turn, is_due: bool = False, takes_reply: bool = False) -> int:
    """Gives its id."""
    row = (turn.session, turn.at, turn.host, turn.provider, turn.user, turn.mark, turn.is_past, is_due, takes_reply)
    state.append("turns", "INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?, '', ?, ?, ?, ?, 0)", *row)
    return next((int(number) for (number,) in state.run("SELECT max(id) FROM turns")), 0)


def hear_prompt(state: State, turn: Turn, is_due: bool, is_private: bool) -> None:
    """A reply may repeat what was private in its prompt, so that one is not kept."""
    state.run("UPDATE turns SET is_open = 0 WHERE session = ? AND is_open", turn.session)
    if turn.user:
        keep(state, turn, is_due, takes_reply=not is_private)


def hear_reply(state: State, session: str, reply: str, provider: str) -> None:
    """Some hosts name their provider only now."""
    update = "UPDATE turns SET agent = ? WHERE session = ? AND is_open"
    state.run(update, words_of(reply, OF_REPLY), session)
    state.run("UPDATE turns SET provider = ? WHERE session = ? AND provider = ?", provider, session, UNKNOWN)


def hear_start(state: State, is_on: bool) -> None:
    """What earlier sessions left is due. With the reader off, nothing is kept for it."""
    state.run("UPDATE turns SET is_due = 1 WHERE NOT is_past" if is_on else f"DELETE {UNREAD}")


def is_due(state: State) -> bool:
    rows = state.run(f"SELECT count(*), max(is_due) {UNREAD} AND {NOT_PAUSED} AND provider != ?", time.time(), UNKNOWN)
    return any(count >= DUE_AT or has_due for count, has_due in rows)


def has_unsaved(state: State) -> bool:
    """Whether a kill or a full disk came between an answer and its notes."""
    return bool(state.run("SELECT 1 FROM candidates WHERE origin = 'sure' AND NOT number"))


def is_failing(state: State, host: str) -> bool:
    return bool(state.run("SELECT 1 FROM pauses WHERE host = ?", host))


def failures(state: State, host: str, provider: str) -> int:
    """How many calls in a row have failed."""
    rows = state.run("SELECT failures FROM pauses WHERE host = ? AND provider = ?", host, provider)
    return int(rows[0][0]) if rows else 0


def pause(project: Project, routes: set[tuple[str, str]], cause: str) -> bool:
    """The user is told once, however often these hosts and providers fail. Says whether it was stored."""
    with State(project) as state:
        earlier = {route: failures(state, *route) for route in routes}
        for route, count in earlier.items():
            until = time.time() + min(FIRST_PAUSE * 2 ** min(count, 10), LONGEST_PAUSE)
            state.run("REPLACE INTO pauses VALUES (?, ?, ?, ?, ?)", *route, until, count + 1, cause)
    if not any(earlier.values()):
        outbox.leave(project, outbox.NEWS, {"key": "reader_paused", "cause": cause})
    return state.stored


def lock_folder() -> str:
    """One reader runs at a time, for all of the user's projects."""
    return make_own_folder(os.path.join(own_folder("STATE"), ".reader"))


def start_reader(project: Project) -> None:
    from leafnote.system.files import lock  # Most hooks start nothing.

    try:
        with lock(lock_folder(), 0) as is_free:
            pass
        if is_free:
            launcher.start_detached(project.root, "read-turns")
    except OSError as error:
        pause(project, set(read_rows(project, f"SELECT host, provider {UNREAD}")), f"{error}.")


def figures(project: Project) -> dict[str, object]:
    """What waits, what the reader has cost, and the notes that were said again although they existed."""

    def number(query: str) -> int:
        return next((int(value or 0) for (value,) in read_rows(project, query)), 0)

    repeats = "SELECT name, count(*) FROM sayings WHERE is_repeat GROUP BY name ORDER BY 2 DESC, name"
    return {
        "unread": number(f"SELECT count(*) {UNREAD}"),
        "calls": number("SELECT count(*) FROM calls"),
        "bytes": number("SELECT sum(bytes) FROM calls"),
        "repeated": dict(read_rows(project, repeats)),
        "failures": [cause for (cause,) in read_rows(project, "SELECT DISTINCT cause FROM pauses")],
    }
