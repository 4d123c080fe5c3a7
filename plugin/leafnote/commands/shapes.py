"""The shapes that `--json` prints, and that MCP and the page share. A key goes only with a word in the changelog."""

from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from leafnote.memory import expiry
from leafnote.memory.contents import Contents
from leafnote.memory.layer import Layer
from leafnote.memory.memory import Change
from leafnote.memory.note import Note
from leafnote.memory.places import TYPES

if TYPE_CHECKING:
    from leafnote.capture.inbox import Candidate
    from leafnote.hooks.log import Line

Shape = dict[str, Any]


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def listed(memory: Contents, note: Note) -> Shape:
    """A note or a section, as `list` gives it."""
    return {
        "name": note.name,
        "type": note.type,
        "description": note.description,
        "created": iso(note.created),
        "expires": iso(memory.layer_of(note).last_day(note)),
        "tags": note.tags,
        "leaves": memory.leaves_of(note),
        "path": note.path,
        "layer": note.layer,
        "always": note.always,
        "muted": memory.is_muted(note),
    }


def shown(memory: Contents, note: Note) -> Shape:
    return {
        **listed(memory, note),
        "body": note.body,
        "cues": note.cues,
        "paths": note.paths,
        "commands": note.commands,
    }


def changed(memory: Contents, change: Change) -> Shape:
    return {**listed(memory, change.note), "evicted": [other.name for other in change.evicted]}


def added(memory: Contents, change: Change | None, layer: str) -> Shape:
    """With no change, the note is left for the next hook, and has no name or path yet."""
    if not change:
        return {"layer": layer, "deferred": True}
    others = {"same": [note.id for note in change.same], "rivals": [note.id for note in change.rivals]}
    replaced = {"replaced": change.replaced and change.replaced.name, "inherited": change.inherited}
    return {**changed(memory, change), **others, **replaced, "masked": change.masked, "deferred": False}


def hit(note: Note, score: float) -> Shape:
    where = {"path": note.path, "archived": note.archived, "layer": note.layer}
    return {"name": note.name, "score": round(score, 2), "description": note.description, **where}


def candidate(one: "Candidate") -> Shape:
    said = {"sessions": one.sessions, "last": iso(date.fromtimestamp(one.last) if one.last else None)}
    return {
        "number": one.number,
        "text": one.note.text,
        **said,
        "always": one.note.always,
        "replaces": one.note.replace,
    }


def log_line(line: "Line") -> Shape:
    return {**vars(line), "at": moment(line.at), "given": list(map(vars, line.given))}


def caps(layer: Layer) -> dict[str, dict[str, int]]:
    return {key: {"count": len(expiry.current(layer, key)), "cap": layer.config.cap(key)} for key in TYPES}
