"""What one session has been sent, and what it has waiting. Read and claimed in one transaction."""

from __future__ import annotations

import json
import sqlite3
import time

from leafnote.recall import state
from leafnote.text.sizes import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from leafnote.project import Project
    from leafnote.recall.items import Item

NOTE_KINDS = ("note", "path", "command")  # A note is sent for a prompt, for a file or for a command.
TOLD, KEPT = "told:", "kept:"
ABANDONED_SECONDS = 30 * 60


class Waiting:
    """A draft in the capture queue."""

    def __init__(self, number: int, at: float, draft: dict[str, str]) -> None:
        self.number = number
        self.at = at
        self.draft = draft


class Ledger:
    """Use in a `with` block. If the state cannot be read, the ledger is empty; `kept` says whether it was stored."""

    def __init__(self, project: Project, session: str, hook: str = "") -> None:
        self.project = project
        self.session = session
        self.hook = hook
        self.sent: dict[str, str] = {}
        self.turns = 0
        self.kept = False
        self._db: sqlite3.Connection | None = None

    def __enter__(self) -> Ledger:
        self._db = state.begin(self.project)
        for turns, sent in self._run("SELECT turns, sent FROM ledgers WHERE session = ?", self.session):
            self.turns, self.sent = turns, json.loads(sent)
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None:
            row = (self.session, time.time(), self.turns, json.dumps(self.sent))
            self._append("ledgers", "REPLACE INTO ledgers VALUES (?, ?, ?, ?)", *row)
            if self.hook:
                self._run("REPLACE INTO firings VALUES (?, ?)", self.hook, time.time())
            self._run("COMMIT")
            self.kept = self._db is not None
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

    def keep_notice(self, text: str) -> None:
        """Keep a text for the model, from a hook that cannot give it, until the next prompt."""
        if text:
            self.sent[KEPT + digest(text)] = text

    def take_notices(self) -> list[str]:
        return [self.sent.pop(key) for key in list(self.sent) if key.startswith(KEPT)]

    def first_time(self, text: str) -> bool:
        """Claim a notice or a turn that must be handled once in a session, whatever the context keeps."""
        key = TOLD + digest(text)
        new = key not in self.sent
        self.sent[key] = ""
        return new

    def forget_context(self) -> None:
        self.sent = {key: version for key, version in self.sent.items() if key.startswith(TOLD)}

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
