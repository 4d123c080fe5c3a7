"""Bring in notes from elsewhere."""

from typing import Annotated

import typer

from leafnote.actions import importing
from leafnote.cli import console
from leafnote.cli.console import InLayer, Json, say, some, tell, warn
from leafnote.hosts.auto_memory import auto_memory_folder
from leafnote.store.snapshot import Snapshot

app = typer.Typer()


@app.command("import")
def import_notes(
    path: Annotated[str | None, typer.Argument()] = None,
    layer: InLayer = None,
    yes: Annotated[bool, typer.Option("--yes", "-y")] = False,
    raise_caps: Annotated[bool, typer.Option("--raise-caps")] = False,
    as_json: Json = False,
) -> None:
    project = console.project(layer)
    source = path or auto_memory_folder(project)
    plan = importing.plan_import(Snapshot(project, project.folder_for(layer or "")), source, raise_caps)
    if not as_json:
        _preview(plan)
    # A program that asks for JSON cannot answer a question, so without --yes it gets the preview.
    if go := bool(plan.incoming) and (yes or (not as_json and typer.confirm(say("import_ask"), abort=True))):
        plan = importing.run_import(project, source, raise_caps, layer or "")
    if as_json:
        notes = [
            {"source": one.source, "name": one.name, "type": one.note.type, "archived": one.archived}
            for one in plan.incoming
        ]
        problems = list(map(console.templates().explain, plan.problems))
        report = {"source": plan.folder, "written": go, "notes": notes, "known": plan.known, "caps": plan.caps}
        console.print_json({**report, "problems": problems})
    else:
        tell("imported", count=len(plan.incoming), known=len(plan.known))
        if plan.overflow:
            warn("import_overflow", **some(plan.overflow))
        for problem in plan.problems:
            console.complain(problem)
    raise typer.Exit(bool(plan.problems))


def _preview(plan: importing.ImportPlan) -> None:
    tell("import_source", folder=plan.folder)
    if plan.incoming:
        rows = (
            (
                one.name,
                one.note.type,
                say("import_action", archived=one.archived, newer=bool(one.supersedes), masked=bool(one.note.secrets)),
                one.note.description,
            )
            for one in plan.incoming
        )
        console.table(["name", "type", "action", "description"], rows, whole=2)
    for note_type, cap in plan.caps.items():
        tell("import_cap", type=note_type, cap=cap)
    if plan.overflow:
        warn("import_full")
