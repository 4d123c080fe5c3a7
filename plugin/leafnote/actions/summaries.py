"""Notes, dates and times as the `--json` shapes give them."""

from datetime import date, datetime
from typing import Any

from leafnote.formats.note import Note
from leafnote.store.snapshot import Snapshot


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def note_summary(snapshot: Snapshot, note: Note) -> dict[str, Any]:
    """The shape of `list --json`."""
    return {
        "name": note.name,
        "type": note.type,
        "description": note.description,
        "created": iso(note.created),
        "expires": iso(snapshot.last_day(note)),
        "tags": note.tags,
        "leaves": snapshot.tree.leaves_of(note.name),
        "path": note.path,
    }
