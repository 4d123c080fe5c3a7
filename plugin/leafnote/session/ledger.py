"""What one session has been sent, and what it has waiting. Read and claimed in one transaction."""

from __future__ import annotations

import json
import sqlite3
import time

from leafnote.session import state
from leafnote.text.plain import clip, digest, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from leafnote.project import Project
    from leafnote.recall.items import Item

NOTE_KINDS = ("note", "path", "command")  # A note is sent for a prompt, for a file or for a command.
LOGGED_CHARACTERS = 160
ABANDONED_SECONDS = 30 * 60


class Waiting:
    """A draft in the capture queue."""

    def __init__(self, number: int, at: float, draft: dict[str, str]) -> None:
        self.number = number
        self.at = at
        self.draft = draft


class Ledger:
    """Use in a `with` block. If the state cannot be read, the ledger is empty; `stored` says whether it was."""

    def __init__(self, project: Project, session: str, hook: str = "") -> None:
        self.project = project
        self.session = session
        self.hook = hook
        self.sent: dict[str, str] = {}  # The version of each item that the model has.
        self.notices: list[str] = []  # For the model, from a hook that could not give them.
        self.told: list[str] = []  # Digests of what is handled once a session, whatever the context keeps.
        self.turns = 0
        self.stored = False
        self._db: sqlite3.Connection | None = None

    def __enter__(self) -> Ledger:
        self._db = state.begin(self.project)
        for turns, record in self._run("SELECT turns, record FROM ledgers WHERE session = ?", self.session):
            self.turns, (self.sent, self.notices, self.told) = turns, json.loads(record)
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None:
            row = (self.session, time.time(), self.turns, json.dumps([self.sent, self.notices, self.told]))
            self._append("ledgers", "REPLACE INTO ledgers VALUES (?, ?, ?, ?)", *row)
            if self.hook:
                self._run("REPLACE INTO firings VALUES (?, ?)", self.hook, time.time())
            self._run("COMMIT")
            self.stored = self._db is not None
        if self._db:
            self._db.close()

    def claim(self, items: list[Item]) -> None:
        count = "REPLACE INTO recalls VALUES (?, ?, 1 + coalesce((SELECT count FROM recalls WHERE name = ?), 0))"
        for item in items:
            if item.form and not item.is_in(self.sent):
                self.sent[item.key] = item.version
                if item.kind in NOTE_KINDS:
                    self._append("recalls", count, item.name, time.time(), item.name)

    def owe(self, items: list[Item]) -> None:
        for item in items:
            self.sent.pop(item.key, None)

    def first_time(self, text: str) -> bool:
        if is_new := digest(text) not in self.told:
            self.told.append(digest(text))
        return is_new

    def notes_sent(self) -> set[str]:
        pairs = (key.partition(":") for key in self.sent)
        return {name for kind, _, name in pairs if kind in NOTE_KINDS}

    def withdraw(self, name: str) -> None:
        for kind in NOTE_KINDS:
            self.sent.pop(f"{kind}:{name}", None)

    def enqueue(self, draft: dict[str, str], at: float) -> None:
        self._append("queue", "INSERT INTO queue VALUES (NULL, ?, ?, ?)", self.session, at, json.dumps(draft))

    def waiting(self) -> list[Waiting]:
        return self._queue("session = ?", self.session)

    def abandoned(self) -> list[Waiting]:
        """Drafts of any session whose Stop never came."""
        return self._queue("at < ?", time.time() - ABANDONED_SECONDS)

    def dequeue(self, waiting: Waiting) -> None:
        self._run("DELETE FROM queue WHERE id = ?", waiting.number)

    def log(self, kind: str, subject: str, items: list[Item], size: int) -> None:
        """`subject` is a prompt or a command, with its secrets masked."""
        subject = clip(one_line(subject[:1000]), LOGGED_CHARACTERS) if kind != "fault" else subject
        given = [
            {"name": item.name, "form": item.form, "reason": item.reason, "matched": item.matched[:8]}
            for item in items
            if item.form
        ]
        entry = {"session": self.session, "event": kind, "subject": subject, "given": given, "characters": size}
        self._append("log", "INSERT INTO log VALUES (NULL, ?, ?)", time.time(), json.dumps(entry))

    def _queue(self, condition: str, value: object) -> list[Waiting]:
        rows = self._run(f"SELECT id, at, draft FROM queue WHERE {condition} ORDER BY id", value)
        return [Waiting(number, at, json.loads(draft)) for number, at, draft in rows]

    def _append(self, table: str, statement: str, *parameters: object) -> None:
        self._run(statement, *parameters)
        self._run(state.pruning(table))

    def _run(self, statement: str, *parameters: object) -> list[Any]:
        if self._db:
            try:
                return self._db.execute(statement, parameters).fetchall()
            except sqlite3.Error as error:
                state.give_up(self.project, self._db, error)
                self._db = None
        return []
