"""Save notes, and curate them."""

import sys
from typing import Annotated

import typer

from leafnote.actions import curate, shapes
from leafnote.actions.add import Added, add_for_agent, folder_for
from leafnote.actions.add import add as add_note
from leafnote.actions.request import Request
from leafnote.cli import console
from leafnote.cli.console import (
    Archived,
    ArchivedName,
    InAnyLayer,
    InLayer,
    Json,
    NoteName,
    NoteType,
    OtherNote,
    say,
    tell,
    warn,
)
from leafnote.doctor.notes import check_note
from leafnote.formats.note import Note
from leafnote.store.shelf import Shelf
from leafnote.store.stack import Stack
from leafnote.vocabulary import RULES, TEAM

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
    request = Request(
        sys.stdin.read() if text == "-" else text,
        type.value if type else "",
        name,
        description,
        tag or (),
        leaf or (),
        cue or (),
        path or (),
        command or (),
        replace,
        evict,
        layer.value if layer else "",
        expires,
        always,
        source="user" if sys.stdout.isatty() else "agent",
    )
    project = console.project(layer)
    added = add_for_agent(project, request) if request.source == "agent" else add_note(project, request)
    if as_json:
        console.print_json(
            shapes.added(Stack(project), added) if added else shapes.deferred(folder_for(project, request).layer)
        )
    elif added:
        _tell_added(added, request)
    else:
        console.line(say("left_for_hook", layer=folder_for(project, request).layer), "green")


def tell_audience(note: Note) -> None:
    tell(f"seen_by_{'author' if note.layer == TEAM and note.type == 'user' and note.author else note.layer}")


def _tell_added(added: Added, request: Request) -> None:
    note = added.note
    console.line(say("added", path=note.path, expires=note.expires), "green")
    tell_audience(note)
    if note.always:
        tell("standing")
    if added.namesake:
        warn("namesake", path=added.namesake.path)
    if request.name and request.name != note.name:
        tell("renamed", name=note.name)
    if not request.leaves and "leaves" not in added.inherited and added.leaves:
        tell("picked_leaf", name=note.name, leaves=", ".join(added.leaves))
    if added.masked:
        warn("masked")
    if added.replaced:
        tell("replaced", name=added.replaced.name)
    for key, values in added.inherited.items():
        tell("inherited", label=say(f"inherited_{key}"), value=", ".join(values))
    _tell_evicted(added.evicted)
    if request.evict and not added.evicted:
        tell("no_need_to_evict", name=request.evict)
    for key, others in (("near_duplicate", added.same), ("rival", added.rivals)):
        for other in others[:3]:
            warn(key, name=other.name, text=other.description)
    if not (note.cues or note.always):
        tell("no_cues")


def _tell_evicted(evicted: list[Note]) -> None:
    for note in evicted:
        warn("evicted", name=note.name, type=note.type)


@app.command("list")
def list_notes(
    type: NoteType | None = None, layer: InAnyLayer = None, archived: Archived = False, as_json: Json = False
) -> None:
    stack = Stack(console.project(layer))
    shelves: list[Shelf] = [one.archive if archived else one.live for one in stack.of_layer(layer or "")]
    shelves += [stack.rules] if layer == RULES and not archived else []
    rows = [shapes.listed(stack, note) for shelf in shelves for note in shelf.notes if type in (None, note.type)]
    if as_json:
        console.print_json(rows)
    elif rows:
        has_layers = any(row["layer"] != TEAM for row in rows)
        columns = ["name"] if layer == RULES else ["name", *(["layer"] if has_layers else []), "type", "expires"]
        cells = ([*(row[key] for key in columns), say("described", **row)] for row in rows)
        console.table([*columns, "description"], cells, whole=len(columns))
    else:
        tell("no_notes")
    for problem in (problem for shelf in shelves for problem in shelf.unreadable.values()):
        console.complain(problem)


@app.command()
def show(name: NoteName, layer: InAnyLayer = None, as_json: Json = False) -> None:
    stack = Stack(console.project())
    note = stack.note_or_section(name, layer or "")
    shape = shapes.shown(stack, note)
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
            warn("muted", name=console.quoted(note.ref))
        console.line(f"\n{note.body}")
    for problem in note.doubts:
        console.complain(problem)


@app.command()
def edit(name: NoteName, layer: InLayer = None) -> None:
    note = curate.edit(console.project(), name, layer or "")
    for finding in check_note(Stack(console.project()).snapshot_of(note), note):
        console.line(console.templates().explain(finding.problem), "yellow")
    tell("edited", path=note.path)


def report_change(key: str, changed: curate.Changed, as_json: bool) -> None:
    note = changed.note
    if as_json:
        console.print_json(shapes.changed(Stack(console.project()), changed))
        return
    tell(key, name=note.ref, path=note.path, expires=note.expires)
    _tell_evicted(changed.evicted)


@app.command()
def archive(name: NoteName, layer: InLayer = None, as_json: Json = False) -> None:
    report_change("archived", curate.archive(console.project(), name, layer or ""), as_json)


@app.command()
def restore(name: ArchivedName, layer: InLayer = None, evict: OtherNote = "", as_json: Json = False) -> None:
    report_change("restored", curate.restore(console.project(), name, evict, layer or ""), as_json)


@app.command()
def promote(
    name: NoteName,
    type: NoteType | None = None,
    always: Annotated[bool | None, typer.Option("--always/--no-always")] = None,
    layer: InLayer = None,
    evict: OtherNote = "",
    as_json: Json = False,
) -> None:
    report_change(
        "promoted", curate.promote(console.project(), name, str(type or ""), evict, layer or "", always), as_json
    )


@app.command()
def forget(name: NoteName, layer: InLayer = None, as_json: Json = False) -> None:
    report_change("forgotten", curate.forget(console.project(), name, layer or ""), as_json)
