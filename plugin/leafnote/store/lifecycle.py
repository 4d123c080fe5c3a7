"""Which notes are due for the archive. Every machine must choose alike, so only the files and the date count."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from leafnote.formats.note import Note
from leafnote.store.snapshot import Snapshot
from leafnote.vocabulary import TYPES

NOTICE = timedelta(days=14)


@dataclass
class Due:
    """What a hook will do, and what stands once it has."""

    expired: list[Note]
    evicted: list[Note]
    staying: list[Note]
    over_cap: dict[str, int]  # The count of each permanent type in which the agent must choose.


def has_triggers(note: Note) -> bool:
    """Those of an automatic note are not used, since nobody has read them."""
    return bool(note.commands or note.paths) and not note.automatic


def eviction_order(snapshot: Snapshot, notes: Iterable[Note]) -> list[Note]:
    """Automatic notes first, then the oldest, then the core, and last those with triggers. No date counts as new."""
    core = snapshot.core_names()

    def rank(note: Note) -> tuple[bool, bool, bool, bool, date, str]:
        return (
            has_triggers(note),
            note.name in core,
            note.permanent,
            not note.automatic,
            note.created or date.max,
            note.file,
        )

    return sorted((note for note in notes if not note.doubts), key=rank)


def current(snapshot: Snapshot, note_type: str) -> list[Note]:
    """The notes that count toward a type's cap. A teammate's preferences neither take room nor make it."""
    notes = (note for note in snapshot.notes if note.type == note_type)
    return [note for note in notes if snapshot.is_mine(note) and not snapshot.is_expired(note)]


def due(snapshot: Snapshot) -> Due:
    expired = [note for note in snapshot.notes if snapshot.is_expired(note) and not note.doubts]
    by_type = {note_type: current(snapshot, note_type) for note_type in TYPES}
    feedback = by_type.pop("feedback")
    over_cap = {key: len(notes) for key, notes in by_type.items() if len(notes) > snapshot.config.cap(key)}
    if snapshot.config_problems or snapshot.merging:
        return Due([], [], list(snapshot.notes), over_cap)
    excess = len(feedback) - snapshot.config.cap("feedback")
    evicted = eviction_order(snapshot, feedback)[:excess] if excess > 0 else []
    leaving = {note.file for note in expired + evicted}
    return Due(expired, evicted, [note for note in snapshot.notes if note.file not in leaving], over_cap)


def expiring(snapshot: Snapshot, notes: Iterable[Note]) -> list[Note]:
    """Those of `notes` that have two weeks or less left, soonest first."""
    days = [(day, note) for note in notes if (day := snapshot.last_day(note))]
    soon = [(day, note) for day, note in days if snapshot.today <= day <= snapshot.today + NOTICE]
    return [note for _, note in sorted(soon, key=lambda pair: (pair[0], pair[1].file))]


def ageing(snapshot: Snapshot, notes: Iterable[Note]) -> list[Note]:
    """Those of `notes` that a use would renew: feedback in the last third of its life."""
    limit = snapshot.today + timedelta(snapshot.config.feedback_days // 3)
    return [note for note in notes if snapshot.is_renewable(note) and (snapshot.last_day(note) or date.max) <= limit]


def used(snapshot: Snapshot) -> list[Note]:
    """The notes whose files do not yet say that a use has renewed them."""
    days = snapshot.config.feedback_days
    return [note for note in snapshot.notes if snapshot.last_day(note) != note.last_day(days)]
