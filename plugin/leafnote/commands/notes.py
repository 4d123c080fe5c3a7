"""Save notes, curate them, and move them between layers."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from leafnote.commands import console, shapes
from leafnote.commands.console import (
    Archived,
    ArchivedName,
    InAnyLayer,
    InLayer,
    Json,
    NoteLayer,
    NoteName,
    NoteNames,
    NoteType,
    OtherNote,
    say,
    tell,
    warn,
)
from leafnote.memory.layer import NoteFiles
from leafnote.memory.memory import Change, Memory
from leafnote.memory.new_note import NewNote
from leafnote.memory.note import Note
from leafnote.memory.places import RULES, TEAM
from leafnote.problem import Problem
from leafnote.system.disk import is_direct

app = typer.Typer()

Text = Annotated[str, typer.Option(show_default=False)]
Repeated = Annotated[list[str] | None, typer.Option()]


@app.command()
def add(
    text: str,
    type: NoteType | None = None,
    layer: InLayer = None,
    name: Text = "",
    description: Text = "",
    tag: Repeated = None,
    leaf: Annotated[list[str] | None, typer.Option(autocompletion=console.complete_leaf)] = None,
    cue: Repeated = None,
    path: Repeated = None,
    command: Repeated = None,
    always: Annotated[bool, typer.Option("--always")] = False,
    replace: OtherNote = "",
    evict: OtherNote = "",
    expires: Annotated[str, typer.Option(metavar="DATE", show_default=False)] = "",
    as_json: Json = False,
) -> None:
    new = NewNote(sys.stdin.read() if text == "-" else text, str(type or ""), name, description, replace=replace)
    new.tags, new.leaves, new.cues, new.paths, new.commands = (given or () for given in (tag, leaf, cue, path, command))
    memory = console.memory(layer)
    new.evict, new.layer, new.expires, new.always, new.source = evict, str(layer or ""), expires, always, memory.actor
    into, change = memory.destination(new).layer, memory.add(new)
    if as_json:
        console.print_json(shapes.added(memory, change, into))
        return
    tell_added(memory, change, into)
    if change:
        _tell_departures(new, change, memory.leaves_of(change.note))


def _tell_audience(memory: Memory, note: Note) -> None:
    key = "author" if note.layer == TEAM and note.type == "user" and note.author else note.layer
    tell(f"seen_by_{key}", name=note.name, has_team=bool(memory.project.teams))


def tell_added(memory: Memory, change: Change | None, layer: str) -> None:
    if not change:
        console.line(say("left_for_hook", layer=layer), "green")
        return
    note = change.note
    console.line(say("added", path=note.path, expires=note.expires), "green")
    _tell_audience(memory, note)
    if note.always:
        tell("standing")
    if change.namesake:
        warn("namesake", path=change.namesake.path)
    if change.masked:
        warn("masked")
    if change.replaced:
        tell("replaced", name=change.replaced.name)
    for key, values in change.inherited.items():
        tell("inherited", label=say(f"inherited_{key}"), value=", ".join(values))
    _tell_evicted(change.evicted)
    for key, others in (("near_duplicate", change.same), ("rival", change.rivals)):
        for other in others[:3]:
            warn(key, name=other.id, text=other.description)


def _tell_departures(asked: NewNote, change: Change, leaves: list[str]) -> None:
    """Where the note is not as it was asked for, or could be better."""
    note = change.note
    if asked.name and asked.name != note.name:
        tell("renamed", name=note.name)
    if leaves and not asked.leaves and "leaves" not in change.inherited:
        tell("picked_leaf", name=note.name, leaves=", ".join(leaves))
    if asked.evict and not change.evicted:
        tell("no_need_to_evict", name=asked.evict)
    if not (note.cues or note.always):
        tell("no_cues")


def _tell_evicted(evicted: list[Note]) -> None:
    for note in evicted:
        warn("evicted", name=note.name, type=note.type)


@app.command("list")
def list_notes(
    type: NoteType | None = None, layer: InAnyLayer = None, archived: Archived = False, as_json: Json = False
) -> None:
    memory = console.memory(layer)
    groups: list[NoteFiles] = [one.archive if archived else one.live for one in memory.named(layer or "")]
    groups += [memory.rules] if layer == RULES and not archived else []
    rows = [shapes.listed(memory, note) for group in groups for note in group.notes if type in (None, note.type)]
    if as_json:
        console.print_json(rows)
    elif rows:
        has_layers = any(row["layer"] != TEAM for row in rows)
        columns = ["name"] if layer == RULES else ["name", *(["layer"] if has_layers else []), "type", "expires"]
        cells = ([*(row[key] for key in columns), say("described", **row)] for row in rows)
        console.table([*columns, "description"], cells, whole=len(columns))
    else:
        tell("no_notes")
    for problem in (problem for group in groups for problem in group.unreadable.values()):
        console.complain(problem)


@app.command()
def show(name: NoteName, layer: InAnyLayer = None, as_json: Json = False) -> None:
    memory = console.memory()
    note = memory.note_or_section(name, layer or "")
    shape = shapes.shown(memory, note)
    if as_json:
        console.print_json(shape)
    else:
        console.line(note.path, "bold")
        for key, value in (shape | {"source": note.source, "author": note.author}).items():
            if value and key not in ("name", "path", "body", "muted", "always"):
                tell("field", label=say(f"column_{key}"), value=", ".join(value) if isinstance(value, list) else value)
        if note.always:
            tell("standing")
        if shape["muted"]:
            warn("muted", name=note.id)
        console.line(f"\n{note.body}")
    for problem in note.doubts:
        console.complain(problem)


@app.command()
def edit(name: NoteName, layer: InLayer = None) -> None:
    """Also a note that cannot be read. What is wrong with it is told afterwards."""
    from leafnote.commands.doctor.notes import check_note  # It imports pydantic.

    memory = console.memory()
    broken = (one for one in memory.addressed(name, layer or "") if one.live.unreadable_file(name))
    holder = next(broken, None) or memory.layer_of(memory.find(name, layer or ""))
    file = holder.live.unreadable_file(name) or holder.find(name).file
    if not is_direct(holder.place.path(file)):
        raise Problem("symlink", file=holder.place.named(file))
    console.open_editor(holder.place.path(file))
    with memory.writing(holder.place) as writer:
        note = writer.layer.find(file)
    note.require_sound()
    for finding in check_note(writer.layer, note):
        console.line(console.templates().explain(finding.problem), "yellow")
    tell("edited", path=note.path)


def _change(key: str, as_json: bool, make: Callable[[Memory], Change]) -> None:
    change = make(memory := console.memory())
    if as_json:
        console.print_json(shapes.changed(memory, change))
    else:
        tell(key, name=change.note.id, path=change.note.path, expires=change.note.expires)
        _tell_evicted(change.evicted)


@app.command()
def archive(name: NoteName, layer: InLayer = None, as_json: Json = False) -> None:
    _change("archived", as_json, lambda memory: memory.archive(name, layer or ""))


@app.command()
def restore(name: ArchivedName, layer: InLayer = None, evict: OtherNote = "", as_json: Json = False) -> None:
    _change("restored", as_json, lambda memory: memory.restore(name, evict, layer or ""))


@app.command()
def promote(
    name: NoteName,
    type: NoteType | None = None,
    always: Annotated[bool | None, typer.Option("--always/--no-always")] = None,
    layer: InLayer = None,
    evict: OtherNote = "",
    as_json: Json = False,
) -> None:
    _change("promoted", as_json, lambda memory: memory.promote(name, str(type or ""), evict, layer or "", always))


@app.command()
def forget(name: NoteName, layer: InLayer = None, as_json: Json = False) -> None:
    _change("forgotten", as_json, lambda memory: memory.forget(name, layer or ""))


@app.command()
def move(names: NoteNames, to: NoteLayer, layer: InLayer = None, evict: OtherNote = "", as_json: Json = False) -> None:
    memory, moved = console.memory(), []
    for name in names:  # A misspelt name stops all of them.
        memory.find(name, layer or "")
    for name in dict.fromkeys(names):
        change = memory.move(name, to, layer or "", evict)
        moved.append(shapes.changed(memory, change))
        if not as_json:
            tell("moved", path=change.note.path)
            _tell_evicted(change.evicted)
    if as_json:
        console.print_json(moved if len(names) > 1 else moved[0])
    else:
        _tell_audience(memory, change.note)


@app.command()
def mute(name: NoteName, as_json: Json = False) -> None:
    console.report("muted", as_json, name=console.memory().mute(name), muted=True)


@app.command()
def unmute(name: NoteName, as_json: Json = False) -> None:
    console.report("unmuted", as_json, name=console.memory().mute(name, False), muted=False)
