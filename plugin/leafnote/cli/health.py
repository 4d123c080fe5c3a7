"""`status`, `doctor` and `view`: the memory as a whole."""

import os
from typing import Annotated, Any

import typer

from leafnote.actions.shapes import moment
from leafnote.actions.status import status as read_status
from leafnote.cli import console
from leafnote.cli.console import Json, say, some, tell, warn
from leafnote.cli.hosts import tell_last_runs
from leafnote.doctor.examine import examine, mend
from leafnote.doctor.finding import Finding
from leafnote.doctor.hooks import last_runs
from leafnote.problem import Problem
from leafnote.view.page import may_be_committed, write_page

app = typer.Typer()


@app.command()
def status(as_json: Json = False) -> None:
    report = console.from_cache(read_status)
    if as_json:
        console.print_json(report)
        return
    console.line(report["root"], "bold")
    for layer in report["layers"]:
        console.line("\n" + say(f"status_layer_{layer['layer']}", folder=layer["folder"]))
        console.table(["type", "notes", "cap"], ((key, row["count"], row["cap"]) for key, row in layer["caps"].items()))
    console.line()
    if report["rules"]["files"]:
        tell("status_rules", **report["rules"])
    tell("status_archived", count=report["archived"])
    for author, count in report["hidden"].items():
        tell("status_hidden", author=author, count=count)
    for note in report["expiring"]:
        warn("status_expiring", **note)
    most = [f"{name} ({count})" for name, count in report["most_recalled"].items()]
    for key in (
        "with_gone_files",
        "contradicted",
        "muted",
        "awaiting_review",
        "without_cues",
        "most_recalled",
        "never_recalled",
    ):
        if report[key]:
            tell(f"status_{key}", **some(most if key == "most_recalled" else report[key]))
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
        runs = {host: at and moment(at) for host, at in last_runs(console.project()).items()}
        console.print_json(
            {"findings": list(map(_plain, findings)), "fixed": list(map(_plain, fixed)), "last_runs": runs}
        )
    else:
        for finding in fixed:
            console.line(say("doctor_fixed", **_plain(finding)), "green")
        for finding in findings:
            key = "doctor_would_fix" if dry_run and finding.fix else f"doctor_{_plain(finding)['level']}"
            console.line(say(key, **_plain(finding)), "red" if finding.is_error else "yellow")
        tell_last_runs(console.project())
        tell(
            "doctor_summary", errors=errors, warnings=len(findings) - errors, fixable=sum(bool(f.fix) for f in findings)
        )
    raise typer.Exit(bool(errors or (strict and findings)))


def _plain(finding: Finding) -> dict[str, object]:
    return finding.shape(console.templates())


@app.command()
def view(
    output: Annotated[str | None, typer.Option("--output", "-o", metavar="FILE")] = None, as_json: Json = False
) -> None:
    project = console.project()
    path = write_page(project, console.templates(), output and os.path.realpath(output))
    if (project.private.exists or project.personal.exists) and may_be_committed(project, path):
        console.complain(Problem("page_without_own", file=project.shown(path)))
    if as_json:
        console.print_json({"path": path})
    else:
        tell("viewed", path=path)
