"""Which notes are due for the archive. Every machine must choose alike, so only the files and the date count."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from leafnote.memory.layer import Layer
from leafnote.memory.note import AUTO, TEMPLATE, Note
from leafnote.memory.places import TYPES
from leafnote.problem import Problem

if TYPE_CHECKING:
    from leafnote.memory.new_note import NewNote

NOTICE = timedelta(days=14)


@dataclass
class Due:
    """What a hook will do, and what stands once it has."""

    expired: list[Note]
    evicted: list[Note]
    staying: list[Note]
    over_cap: dict[str, int]  # The count of each permanent type in which the agent must choose.


def eviction_order(layer: Layer, notes: Iterable[Note]) -> list[Note]:
    """Automatic notes first, then the oldest, then the core, and last those with triggers. No date counts as new."""
    core = layer.core_names()

    def rank(note: Note) -> tuple[bool, bool, bool, bool, date, str]:
        return (
            bool(note.commands or note.paths),
            note.name in core,
            note.permanent,
            not note.automatic,
            note.created or date.max,
            note.file,
        )

    return sorted((note for note in notes if not note.doubts and note.source != TEMPLATE), key=rank)


def current(layer: Layer, note_type: str) -> list[Note]:
    """The notes that count toward a type's cap. A teammate's preferences neither take room nor make it."""
    notes = (note for note in layer.notes if note.type == note_type)
    return [note for note in notes if layer.is_mine(note) and not layer.is_expired(note)]


def due(layer: Layer) -> Due:
    expired = [note for note in layer.notes if layer.is_expired(note) and not note.doubts]
    by_type = {note_type: current(layer, note_type) for note_type in TYPES}
    feedback = by_type.pop("feedback")
    over_cap = {key: len(notes) for key, notes in by_type.items() if len(notes) > layer.config.cap(key)}
    if layer.config_file.faults or layer.merging:
        return Due([], [], list(layer.notes), over_cap)
    excess = len(feedback) - layer.config.cap("feedback")
    evicted = eviction_order(layer, feedback)[:excess] if excess > 0 else []
    leaving = {note.file for note in expired + evicted}
    return Due(expired, evicted, [note for note in layer.notes if note.file not in leaving], over_cap)


def expiring(layer: Layer, notes: Iterable[Note]) -> list[Note]:
    """Those of `notes` that have two weeks or less left, soonest first."""
    days = [(day, note) for note in notes if (day := layer.last_day(note))]
    soon = [(day, note) for day, note in days if layer.today <= day <= layer.today + NOTICE]
    return [note for _, note in sorted(soon, key=lambda pair: (pair[0], pair[1].file))]


def ageing(layer: Layer, notes: Iterable[Note]) -> list[Note]:
    """Those of `notes` that a use would renew: feedback in the last third of its life."""
    limit = layer.today + timedelta(layer.config.feedback_days // 3)
    return [note for note in notes if layer.is_renewable(note) and (layer.last_day(note) or date.max) <= limit]


def used(layer: Layer) -> list[Note]:
    """The notes whose files do not yet say that a use has renewed them."""
    days = layer.config.feedback_days
    return [note for note in layer.notes if layer.last_day(note) != note.last_day(days)]


def first_to_leave(layer: Layer, note_type: str, choice: str = "", leaving: Note | None = None) -> list[Note]:
    """The note that is archived so that one more of this type fits: none, the caller's choice, or the first in line."""
    chosen = layer.find(choice) if choice else None
    if chosen and chosen.type != note_type:
        raise Problem("evict_other_type", name=chosen.name, type=note_type, actual=chosen.type)
    if chosen:
        chosen.require_sound()
    if not is_full(layer, note_type) or (leaving and leaving.type == note_type and not leaving.archived):
        return []
    if chosen:
        return [chosen]
    return [] if layer.config_file.faults else eviction_order(layer, current(layer, note_type))[:1]


def is_full(layer: Layer, note_type: str) -> bool:
    return len(current(layer, note_type)) >= layer.config.cap(note_type)


def make_room(layer: Layer, new: "NewNote", old: Note | None) -> list[Note]:
    """The same for a new note. An automatic one displaces only its like, and else starts out in the archive itself."""
    if new.source == AUTO and new.type == "user" and is_full(layer, "user") and not (old and old.type == "user"):
        new.type, new.always = "feedback", True
    leaving = [] if new.archived else first_to_leave(layer, new.type, new.evict, old)
    if new.source != AUTO or not leaving:
        return leaving
    core = set() if new.always else layer.core_names()
    alike = (n for n in current(layer, new.type) if n.automatic or (layer.last_day(n) and not (n.commands or n.paths)))
    leaving = eviction_order(layer, (n for n in alike if n.name not in core and (n.automatic or not n.always)))[:1]
    if not leaving:
        new.archived, new.metadata = True, new.metadata | {"evicted": True}
    return leaving
