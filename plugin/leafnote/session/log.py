"""The log of what each hook gave, and why."""

from __future__ import annotations

import time

from leafnote import lean_json
from leafnote.session.state import read_rows
from leafnote.text.plain import clip, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from leafnote.cache.records import Item
    from leafnote.project import Project
    from leafnote.session.ledger import Ledger
    from leafnote.session.state import State

LOGGED_CHARACTERS = 160
LOGGED_TERMS = 8


class Given:
    def __init__(self, name: str, form: str, reason: str, matched: list[str], layer: str = "") -> None:
        self.name = name
        self.form = form
        self.reason = reason
        self.matched = matched
        self.layer = layer


class Line:
    """What one hook did. `subject` is a prompt, a command, or the message of a fault."""

    def __init__(
        self,
        at: float,
        session: str,
        event: str,
        subject: str,
        given: list[Given],
        characters: int,
        traceback: str = "",
    ) -> None:
        self.at = at
        self.session = session
        self.event = event
        self.subject = subject
        self.given = given
        self.characters = characters
        self.traceback = traceback


def record(ledger: Ledger, event: str, subject: str, items: list[Item], characters: int) -> None:
    """`subject` has its secrets masked."""
    given = [Given(i.name, i.form, i.reason, i.matched[:LOGGED_TERMS], i.layer) for i in items if i.form]
    subject = clip(one_line(subject[:1000]), LOGGED_CHARACTERS)
    _append(ledger, Line(time.time(), ledger.session, event, subject, given, characters))


def record_fault(ledger: Ledger, message: str, traceback: str) -> None:
    _append(ledger, Line(time.time(), ledger.session, "fault", message, [], 0, traceback))


def _append(state: State, line: Line) -> None:
    fields = {key: value for key, value in vars(line).items() if key != "at"}
    state.append("log", "INSERT INTO log VALUES (NULL, ?, ?)", line.at, lean_json.dumps(fields))


def latest(project: Project, count: int) -> list[Line]:
    """Oldest first."""
    rows = read_rows(project, "SELECT at, entry FROM log ORDER BY id DESC LIMIT ?", count)
    return [_line(at, entry) for at, entry in reversed(rows)]


def erase(state: State, name: str, is_about_it: Callable[[str], bool]) -> None:
    """Remove a note from the log, and the subjects that say what it said."""
    state.run("DELETE FROM recalls WHERE name = ?", name)
    for number, at, entry in state.run("SELECT id, at, entry FROM log"):
        line = _line(at, entry)
        if any(given.name.rpartition("/")[2] == name for given in line.given) or is_about_it(line.subject):
            state.run("DELETE FROM log WHERE id = ?", number)


def _line(at: float, entry: str) -> Line:
    fields = lean_json.loads(entry)
    return Line(at, **{**fields, "given": [Given(**given) for given in fields["given"]]})
