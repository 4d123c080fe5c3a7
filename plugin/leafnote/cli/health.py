"""`status`, `doctor`, `import` and `view`: the memory as a whole."""

import os
from typing import Annotated, Any

import typer

from leafnote.actions import importing
from leafnote.actions.status import status as read_status
from leafnote.cli import console
from leafnote.cli.console import Json, say, tell, warn
from leafnote.doctor.examine import examine, mend
from leafnote.doctor.finding import Finding
from leafnote.setup.auto_memory import auto_memory_folder
from leafnote.store.snapshot import Snapshot
from leafnote.text.plain import some_names
from leafnote.view.page import write_page

app = typer.Typer()

NAMES_SHOWN = 8


def _some(names: list[str]) -> dict[str, object]:
    return {"count": len(names), "names": some_names(names, NAMES_SHOWN)}


@app.command()
def status(as_json: Json = False) -> None:
    report = console.from_cache(read_status)
    if as_json:
        console.print_json(report)
        return
    console.line(report["root"], "bold")
    console.table(["type", "notes", "cap"], ((key, row["count"], row["cap"]) for key, row in report["caps"].items()))
    console.line()
    tell("status_archived", count=report["archived"])
    for author, count in report["hidden"].items():
        tell("status_hidden", author=author, count=count)
    for note in report["expiring"]:
        warn("status_expiring", **note)
    most = [f"{name} ({count})" for name, count in report["most_recalled"].items()]
    for key in ("awaiting_review", "without_cues", "most_recalled", "never_recalled"):
        if report[key]:
            tell(f"status_{key}", **_some(most if key == "most_recalled" else report[key]))
    tell("status_tree", tree=say(f"tree_{report['tree']['origin']}", **report["tree"]), **report["tree"])
    tell("status_start", **report["start"])
    _show_hooks(report)
    if report["problems"]:
        warn("status_problems", count=report["problems"])


def _show_hooks(report: dict[str, Any]) -> None:
    for registration in report["registered"]:
        tell("status_registered", **registration)
        if not any(hook.startswith(registration["host"]) for hook in report["fired"]):
            warn("status_never_fired", **registration)
    for hook, at in report["fired"].items():
        console.line("  " + say("status_fired", hook=hook, at=at[:19].replace("T", " ")))
    if not report["registered"] and not report["fired"]:
        warn("status_no_hooks")


@app.command()
def doctor(
    fix: Annotated[bool, typer.Option("--fix")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run")] = False,
    strict: Annotated[bool, typer.Option("--strict")] = False,
    as_json: Json = False,
) -> None:
    fixed = mend(console.project()) if fix and not dry_run else []
    findings = examine(console.project())
    errors = sum(finding.is_error for finding in findings)
    if as_json:
        console.print_json({"findings": list(map(_plain, findings)), "fixed": list(map(_plain, fixed))})
    else:
        for finding in fixed:
            console.line(say("doctor_fixed", **_plain(finding)), "green")
        for finding in findings:
            key = "doctor_would_fix" if dry_run and finding.fix else f"doctor_{_plain(finding)['level']}"
            console.line(say(key, **_plain(finding)), "red" if finding.is_error else "yellow")
        tell(
            "doctor_summary", errors=errors, warnings=len(findings) - errors, fixable=sum(bool(f.fix) for f in findings)
        )
    raise typer.Exit(bool(errors or (strict and findings)))


def _plain(finding: Finding) -> dict[str, object]:
    return {
        "level": "error" if finding.is_error else "warning",
        "code": finding.problem.key,
        "file": finding.problem.values.get("file"),
        "message": console.templates().explain(finding.problem),
        "fixable": bool(finding.fix),
    }


@app.command("import")
def import_notes(
    path: Annotated[str | None, typer.Argument()] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y")] = False,
    raise_caps: Annotated[bool, typer.Option("--raise-caps")] = False,
    as_json: Json = False,
) -> None:
    project = console.project()
    source = path or auto_memory_folder(project)
    plan = importing.plan_import(Snapshot(project), source, raise_caps)
    if not as_json:
        _preview(plan)
    # A program that asks for JSON cannot answer a question, so without --yes it gets the preview.
    if go := bool(plan.incoming) and (yes or (not as_json and typer.confirm(say("import_ask"), abort=True))):
        plan = importing.run_import(project, source, raise_caps)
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
            warn("import_overflow", **_some(plan.overflow))
        for problem in plan.problems:
            console.complain(problem)
    raise typer.Exit(bool(plan.problems))


def _preview(plan: importing.Plan) -> None:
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


@app.command()
def view(
    output: Annotated[str | None, typer.Option("--output", "-o", metavar="FILE")] = None, as_json: Json = False
) -> None:
    path = write_page(console.project(), console.templates(), output and os.path.realpath(output))
    if as_json:
        console.print_json({"path": path})
    else:
        tell("viewed", path=path)
