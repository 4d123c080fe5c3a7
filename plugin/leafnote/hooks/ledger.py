"""What one session has been sent and told. It is read and claimed in one transaction."""

from __future__ import annotations

import json
import time

from leafnote.cache.records import STARTED, Item
from leafnote.hosts.host import Event
from leafnote.memory.project import Project
from leafnote.memory.state import State, read_rows
from leafnote.system.disk import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

NOTE_KINDS = ("note", "path", "command")  # A note is sent for a prompt, for a file or for a command.
LEASE_SECONDS = 30.0  # The hooks' timeout: the other commands for one event have all started by then.
COMPACTED = "compacted"  # In `sent` while the start text is owed: with the value `DUE` until the core has gone out.
DUE = "due"


def is_compacted(project: Project, session: str) -> bool:
    """Whether a compaction took the session's core, and nothing has brought it back."""
    rows = read_rows(project, "SELECT record FROM ledgers WHERE session = ?", session)
    return any(json.loads(record)[0].get(COMPACTED) == DUE for (record,) in rows)


class Ledger(State):
    """If the state cannot be used, the ledger is empty."""

    def __init__(self, project: Project, event: Event) -> None:
        super().__init__(project)
        self.root = project.root
        self.event = event
        self.session = event.session
        self.sent: dict[str, str] = {}  # The version of each item that the model has.
        self.notices: list[str] = []  # For the model, from a hook that could not give them.
        self.told: list[str] = []  # Digests of what is handled once a session, whatever the context keeps.
        self.heard: list[float] = []  # When each prompt since the last Stop came.
        self.turns = 0

    def __enter__(self) -> Self:
        super().__enter__()
        for turns, record in self.run("SELECT turns, record FROM ledgers WHERE session = ?", self.session):
            self.turns, (self.sent, self.notices, self.told, *self.heard) = turns, json.loads(record)
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None:
            record = json.dumps([self.sent, self.notices, self.told, *self.heard])
            row = (self.session, time.time(), self.turns, record)
            self.append("ledgers", "REPLACE INTO ledgers VALUES (?, ?, ?, ?)", *row)
            if self.event.hook:
                self.run("REPLACE INTO firings VALUES (?, ?, ?)", digest(self.root), self.event.hook, time.time())
        super().__exit__(error_type)

    def is_first_to_answer(self) -> bool:
        """A host may run several of our registrations for one event. The first to get here answers, and no other."""
        event, now = self.event, time.time()
        occasion = f"{self.session} {event.kind} {event.part} {digest(event.source + event.prompt)}"
        query = "SELECT 1 FROM leases WHERE occasion = ? AND at > ? AND registration != ?"
        if self.run(query, occasion, now - LEASE_SECONDS, event.registration):
            return False
        self.append("leases", "REPLACE INTO leases VALUES (?, ?, ?)", occasion, now, event.registration)
        return True

    def claim(self, items: list[Item], ageing: dict[str, str] | None = None) -> None:
        self._keep(items, ageing or {})
        count = "REPLACE INTO recalls VALUES (?, ?, 1 + coalesce((SELECT count FROM recalls WHERE name = ?), 0))"
        for item in items:
            if item.form and not item.is_in(self.sent):
                self.sent[item.key] = item.version
                if item.kind in (*NOTE_KINDS, "rule"):
                    self.append("recalls", count, item.name, time.time(), item.name)

    def _keep(self, items: list[Item], ageing: dict[str, str]) -> None:
        """Remember the use of each note that is in the last third of its life. Stop renews it."""
        for item in items:
            if item.name in ageing and item.kind in NOTE_KINDS and (item.form != "pointer" or item.reason == "core"):
                self.remember_use(ageing[item.name])

    def used(self, ageing: dict[str, str]) -> list[str]:
        """Those of the ageing notes that were used today, and so are due a renewal."""
        rows = self.run("SELECT note FROM uses WHERE day = ?", time.strftime("%Y-%m-%d")) if ageing else []
        return sorted({note for (note,) in rows}.intersection(ageing.values()))

    def has_core(self, signature: str) -> bool:
        """Whether the session got all of the core as it is in this version of the cache."""
        return self.sent.get("core") == digest(signature)

    def got_core(self, signature: str) -> None:
        self.sent["core"] = digest(signature)

    def owe(self, items: list[Item]) -> None:
        self.sent.pop("core", None)
        for item in items:
            self.sent.pop(item.key, None)

    def first_time(self, text: str) -> bool:
        if is_new := digest(text) not in self.told:
            self.told.append(digest(text))
        return is_new

    def notes_sent(self) -> set[str]:
        pairs = (key.partition(":") for key in self.sent)
        return {name for kind, _, name in pairs if kind in (*NOTE_KINDS, STARTED)}

    def withdraw(self, name: str) -> None:
        for kind in (*NOTE_KINDS, STARTED):
            self.sent.pop(f"{kind}:{name}", None)
