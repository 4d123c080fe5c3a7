"""The log of what each hook gave and why, and of its faults."""

from __future__ import annotations

import json
import os
import time

from leafnote.cache.records import Item
from leafnote.hooks.ledger import Ledger
from leafnote.hosts.host import Event
from leafnote.memory.project import Project
from leafnote.memory.state import State, read_rows
from leafnote.problem import Problem
from leafnote.system.record import Record
from leafnote.text.plain import clip, one_line

LOGGED_CHARACTERS = 160
LOGGED_TERMS = 8
LONGEST_TRACEBACK = 8000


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


def record_fault(event: Event, project: Project, error: Exception) -> list[str]:
    """Gives what the user is to be told, which is once a session."""
    import traceback  # Few hooks have a fault.

    from leafnote.memory.contents import Contents
    from leafnote.text.secrets import redact

    trace = ""
    if not isinstance(error, Problem):
        trace = redact("".join(traceback.format_exception(error)))[-LONGEST_TRACEBACK:]
        where = traceback.extract_tb(error.__traceback__)[-1]
        reason = clip(redact(f"{type(error).__name__}: {error}"), 300)
        error = Problem("fault", reason=reason, where=f"{os.path.basename(where.filename)}:{where.lineno}")
    message = Contents(project).templates.explain(error)
    with Ledger(project, event) as ledger:
        _append(ledger, Line(time.time(), ledger.session, "fault", message, [], 0, trace))
        return [message] if ledger.first_time(message) else []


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
