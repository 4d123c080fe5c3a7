"""Which notes are due for the archive. Every machine must choose alike, so only the files and the date count."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from leafnote.formats.note import Note
from leafnote.project import TYPES
from leafnote.store.snapshot import Snapshot

NOTICE = timedelta(days=14)


@dataclass
class Plan:
    """What a hook will do, and what stands once it has."""

    expired: list[Note]
    evicted: list[Note]
    staying: list[Note]
    over_cap: dict[str, int]  # The count of each permanent type in which the agent must choose.


def eviction_order(snapshot: Snapshot, notes: Iterable[Note]) -> list[Note]:
    """Automatic notes first, then the oldest, and core notes last. A note with no date counts as new."""
    core = snapshot.tree.core_names()

    def rank(note: Note) -> tuple[bool, bool, bool, date, str]:
        return note.name in core, note.permanent, not note.automatic, note.created or date.max, note.file

    return sorted((note for note in notes if not note.doubts), key=rank)


def current(snapshot: Snapshot, note_type: str) -> list[Note]:
    """The notes that count toward a type's cap. A teammate's preferences neither take room nor make it."""
    notes = (note for note in snapshot.notes if note.type == note_type)
    return [note for note in notes if snapshot.is_mine(note) and not snapshot.is_expired(note)]


def plan(snapshot: Snapshot) -> Plan:
    expired = [note for note in snapshot.notes if snapshot.is_expired(note) and not note.doubts]
    by_type = {note_type: current(snapshot, note_type) for note_type in TYPES}
    feedback = by_type.pop("feedback")
    over_cap = {key: len(notes) for key, notes in by_type.items() if len(notes) > snapshot.config.cap(key)}
    if snapshot.config_problems or snapshot.repository.merging:
        return Plan([], [], list(snapshot.notes), over_cap)
    excess = len(feedback) - snapshot.config.cap("feedback")
    evicted = eviction_order(snapshot, feedback)[:excess] if excess > 0 else []
    leaving = {note.file for note in expired + evicted}
    return Plan(expired, evicted, [note for note in snapshot.notes if note.file not in leaving], over_cap)


def in_force(snapshot: Snapshot, notes: Iterable[Note]) -> list[Note]:
    """Those of `notes` that may be injected into this person's sessions, one for each name."""
    first: dict[str, Note] = {}
    for note in notes:
        if snapshot.is_mine(note) and not snapshot.is_expired(note):
            first.setdefault(note.name, note)
    return list(first.values())


def expiring(snapshot: Snapshot, notes: Iterable[Note]) -> list[Note]:
    """Those of `notes` that have two weeks or less left, soonest first."""
    days = [(day, note) for note in notes if (day := snapshot.last_day(note))]
    soon = [(day, note) for day, note in days if snapshot.today <= day <= snapshot.today + NOTICE]
    return [note for _, note in sorted(soon, key=lambda pair: (pair[0], pair[1].file))]
