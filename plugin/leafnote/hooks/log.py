"""The log of what each hook gave, and why."""

from __future__ import annotations

import json
import time

from leafnote.cache.records import Item
from leafnote.memory.project import Project
from leafnote.memory.state import read_rows
from leafnote.system.record import Record
from leafnote.text.plain import clip, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hooks.ledger import Ledger
    from leafnote.memory.state import State

LOGGED_CHARACTERS = 160
LOGGED_TERMS = 8


class Given(Record):
    name: str
    form: str
    reason: str
    matched: list[str]
    layer: str = ""


class Line(Record):
    """What one hook did. `subject` is a prompt, a command, or the message of a fault."""

    at: float
    session: str
    event: str
    subject: str
    given: list[Given]
    characters: int
    traceback: str = ""


def record(ledger: Ledger, event: str, subject: str, items: list[Item], characters: int) -> None:
    """`subject` has its secrets masked. Where it is left out, so are those of its words that matched."""
    most = LOGGED_TERMS if subject else 0
    given = [Given(item.name, item.form, item.reason, item.matched[:most], item.layer) for item in items if item.form]
    subject = clip(one_line(subject[:1000]), LOGGED_CHARACTERS)
    _append(ledger, Line(time.time(), ledger.session, event, subject, given, characters))


def record_fault(ledger: Ledger, message: str, traceback: str) -> None:
    _append(ledger, Line(time.time(), ledger.session, "fault", message, [], 0, traceback))


def _append(state: State, line: Line) -> None:
    fields = {key: value for key, value in vars(line).items() if key != "at"}
    state.append("log", "INSERT INTO log VALUES (NULL, ?, ?)", line.at, json.dumps(fields, default=vars))


def latest(project: Project, count: int) -> list[Line]:
    """Oldest first."""
    rows = read_rows(project, "SELECT at, entry FROM log ORDER BY id DESC LIMIT ?", count)
    return [_line(at, entry) for at, entry in reversed(rows)]


def _line(at: float, entry: str) -> Line:
    fields = json.loads(entry)
    return Line(at, **{**fields, "given": [Given(**given) for given in fields["given"]]})
