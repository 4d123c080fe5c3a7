"""Save notes, and curate them."""

import sys
from typing import Annotated

import typer

from leafnote.actions import curate
from leafnote.actions.add import Added
from leafnote.actions.add import add as add_note
from leafnote.actions.request import Request
from leafnote.actions.summaries import note_summary
from leafnote.cli import console
from leafnote.cli.console import Archived, ArchivedName, Json, NoteName, NoteType, OtherNote, say, tell, warn
from leafnote.doctor.notes import check_note
from leafnote.formats.note import Note
from leafnote.store.snapshot import Snapshot

app = typer.Typer()

Text = Annotated[str, typer.Option(show_default=False)]
Repeated = Annotated[list[str] | None, typer.Option()]


@app.command()
def add(
    text: str,
    type: NoteType | None = None,
    name: Text = "",
    description: Text = "",
    tag: Repeated = None,
    leaf: Annotated[list[str] | None, typer.Option(autocompletion=console.complete_leaf)] = None,
    cue: Repeated = None,
    path: Repeated = None,
    command: Repeated = None,
    replace: OtherNote = "",
    evict: OtherNote = "",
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
        source="user" if sys.stdout.isatty() else "agent",
    )
    added = add_note(console.project(), request)
    if not as_json:
        _tell_added(added, request)
        return
    others = {key: [note.name for note in getattr(added, key)] for key in ("evicted", "same", "rivals")}
    replaced = added.replaced and added.replaced.name
    console.print_json({**_summary(added.note), **others, "replaced": replaced, "masked": added.masked})


def _summary(note: Note) -> dict[str, object]:
    return note_summary(Snapshot(console.project()), note)


def _tell_added(added: Added, request: Request) -> None:
    note = added.note
    console.line(say("added", path=note.path, expires=note.expires), "green")
    if request.name and request.name != note.name:
        tell("renamed", name=note.name)
    if not request.leaves:
        tell("picked_leaf" if added.leaves else "no_leaf", name=note.name, leaves=", ".join(added.leaves))
    if added.masked:
        warn("masked")
    if added.replaced:
        tell("replaced", name=added.replaced.name)
    _tell_evicted(added.evicted)
    if request.evict and not added.evicted:
        tell("no_need_to_evict", name=request.evict)
    for key, others in (("near_duplicate", added.same), ("rival", added.rivals)):
        for other in others[:3]:
            warn(key, name=other.name, text=other.description)
    if not note.cues:
        tell("no_cues")


def _tell_evicted(evicted: list[Note]) -> None:
    for note in evicted:
        warn("evicted", name=note.name, type=note.type)


@app.command("list")
def list_notes(type: NoteType | None = None, archived: Archived = False, as_json: Json = False) -> None:
    snapshot = Snapshot(console.project())
    shelf = snapshot.archive if archived else snapshot.live
    rows = [note_summary(snapshot, note) for note in shelf.notes if type in (None, note.type)]
    if as_json:
        console.print_json(rows)
    elif rows:
        columns = ["name", "type", "expires", "description"]
        console.table(columns, ([row[column] for column in columns] for row in rows), whole=3)
    else:
        tell("no_notes")
    for problem in shelf.unreadable.values():
        console.complain(problem)


@app.command()
def show(name: NoteName, as_json: Json = False) -> None:
    snapshot = Snapshot(console.project())
    note = snapshot.find(name, snapshot.live, snapshot.archive)
    summary = note_summary(snapshot, note)
    if as_json:
        console.print_json({**summary, "body": note.body})
    else:
        console.line(note.path, "bold")
        more = {key: getattr(note, key) for key in ("cues", "paths", "commands", "source", "author")}
        for key, value in (summary | more).items():
            if value and key not in ("name", "path"):
                tell("field", label=say(f"column_{key}"), value=", ".join(value) if isinstance(value, list) else value)
        console.line(f"\n{note.body}")
    for problem in note.doubts:
        console.complain(problem)


@app.command()
def edit(name: NoteName) -> None:
    note = curate.edit(console.project(), name)
    for finding in check_note(Snapshot(console.project()), note):
        console.line(console.templates().explain(finding.problem), "yellow")
    tell("edited", path=note.path)


def _report(key: str, changed: curate.Changed, as_json: bool) -> None:
    note = changed.note
    if as_json:
        console.print_json({**_summary(note), "evicted": [other.name for other in changed.evicted]})
        return
    tell(key, name=note.name, path=note.path, expires=note.expires)
    _tell_evicted(changed.evicted)


@app.command()
def archive(name: NoteName, as_json: Json = False) -> None:
    _report("archived", curate.archive(console.project(), name), as_json)


@app.command()
def restore(name: ArchivedName, evict: OtherNote = "", as_json: Json = False) -> None:
    _report("restored", curate.restore(console.project(), name, evict), as_json)


@app.command()
def promote(name: NoteName, type: NoteType = NoteType.project, evict: OtherNote = "", as_json: Json = False) -> None:
    _report("promoted", curate.promote(console.project(), name, type.value, evict), as_json)


@app.command()
def forget(name: NoteName, as_json: Json = False) -> None:
    _report("forgotten", curate.forget(console.project(), name), as_json)
