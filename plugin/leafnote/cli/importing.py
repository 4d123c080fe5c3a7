"""Bring in notes from elsewhere."""

from typing import Annotated

import typer

from leafnote.actions import importing
from leafnote.cli import console
from leafnote.cli.console import InLayer, Json, say, some, tell, warn
from leafnote.hosts.auto_memory import auto_memory_folder
from leafnote.store.snapshot import Snapshot
from leafnote.text.plain import some_names

app = typer.Typer()

SKIPPED_SHOWN = 40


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
    if plan.incoming and (yes or (not as_json and typer.confirm(say("import_ask"), abort=True))):
        plan = importing.run_import(project, source, raise_caps, layer or "")
    if as_json:
        console.print_json(plan.shape(console.templates()))
    else:
        tell("imported", count=len(plan.incoming), known=len(plan.known))
        if plan.overflow:
            warn("import_overflow", **some(plan.overflow))
        if plan.muted:
            tell("import_muted", count=len(plan.muted), name=console.quoted(plan.muted[0]))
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
        tell(f"import_into_{plan.layer}")
    if plan.skipped:
        tell("import_skipped", count=len(plan.skipped), names=some_names(plan.skipped, SKIPPED_SHOWN))
    for note_type, cap in plan.caps.items():
        tell("import_cap", type=note_type, cap=cap)
    if plan.overflow:
        warn("import_full")
    for warning in plan.warnings(console.templates()):
        console.line(warning, "yellow")
