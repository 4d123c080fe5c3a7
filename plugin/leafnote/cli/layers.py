"""Move a note between layers, and mute what you do not want."""

import sys

import typer

from leafnote.actions import moving
from leafnote.actions.add import report_to_user
from leafnote.cli import console
from leafnote.cli.console import InLayer, Json, NoteLayer, NoteName, OtherNote, tell
from leafnote.cli.notes import report_change, tell_audience

app = typer.Typer()


@app.command()
def move(name: NoteName, to: NoteLayer, layer: InLayer = None, evict: OtherNote = "", as_json: Json = False) -> None:
    changed = moving.move(project := console.project(), name, to, layer or "", evict)
    if not sys.stdout.isatty():
        report_to_user(project, changed.note, changed.evicted)
    report_change("moved", changed, as_json)
    if not as_json:
        tell_audience(changed.note)


@app.command()
def mute(name: NoteName, as_json: Json = False) -> None:
    _report(moving.mute(console.project(), name), True, as_json)


@app.command()
def unmute(name: NoteName, as_json: Json = False) -> None:
    _report(moving.unmute(console.project(), name), False, as_json)


def _report(name: str, muted: bool, as_json: bool) -> None:
    if as_json:
        console.print_json({"name": name, "muted": muted})
    else:
        tell("muted" if muted else "unmuted", name=console.quoted(name))
