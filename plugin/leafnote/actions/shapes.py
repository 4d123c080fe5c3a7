"""The shapes that `--json` prints, and that MCP and the page share. A key is never removed or given another kind."""

from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from leafnote.formats.note import Note
from leafnote.session.log import Line
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack

if TYPE_CHECKING:
    from leafnote.actions.add import Added
    from leafnote.actions.curate import Changed
    from leafnote.actions.find import Hit

Shape = dict[str, Any]


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def note_summary(snapshot: Snapshot, note: Note) -> Shape:
    return {
        "name": note.name,
        "type": note.type,
        "description": note.description,
        "created": iso(note.created),
        "expires": iso(snapshot.last_day(note)),
        "tags": note.tags,
        "leaves": snapshot.tree.leaves_of(note.name),
        "path": note.path,
        "layer": note.layer,
        "always": note.always,
    }


def listed(stack: Stack, note: Note) -> Shape:
    """A note or a section, as `list` gives it."""
    return {**note_summary(stack.snapshot_of(note), note), "muted": stack.is_muted(note)}


def shown(stack: Stack, note: Note) -> Shape:
    return {**listed(stack, note), "body": note.body, "cues": note.cues, "paths": note.paths, "commands": note.commands}


def added(stack: Stack, result: "Added") -> Shape:
    others = {key: [note.name for note in getattr(result, key)] for key in ("evicted", "same", "rivals")}
    replaced = {"replaced": result.replaced and result.replaced.name, "inherited": result.inherited}
    return {**listed(stack, result.note), **others, **replaced, "masked": result.masked, "deferred": False}


def deferred(layer: str) -> Shape:
    """A note that is left for the next hook has no name or path yet."""
    return {"layer": layer, "deferred": True}


def changed(stack: Stack, result: "Changed") -> Shape:
    return {**listed(stack, result.note), "evicted": [other.name for other in result.evicted]}


def hit(found: "Hit") -> Shape:
    note = found.note
    where = {"path": note.path, "archived": note.archived, "layer": note.layer}
    return {"name": note.name, "score": round(found.score, 2), "description": note.description, **where}


def log_line(line: Line) -> Shape:
    return {**vars(line), "at": moment(line.at), "given": list(map(vars, line.given))}
