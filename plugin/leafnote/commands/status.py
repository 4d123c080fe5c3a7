"""`status`, `doctor` and `view`: the memory as a whole."""

import os
from collections import Counter
from typing import Annotated, Any

import typer

from leafnote.cache.cache import Cache
from leafnote.cache.writer import contents_of
from leafnote.capture import inbox, turns
from leafnote.commands import console
from leafnote.commands.console import Json, say, some, tell, warn
from leafnote.commands.doctor import Finding
from leafnote.commands.doctor.examine import examine, mend
from leafnote.commands.doctor.hooks import last_runs
from leafnote.commands.shapes import caps, iso, moment
from leafnote.commands.view.page import may_be_committed, write_page
from leafnote.hosts.registration import registrations
from leafnote.memory import expiry, state
from leafnote.memory.places import PRIVATE
from leafnote.problem import Problem
from leafnote.recall.gone import gone_files
from leafnote.recall.search import start_context
from leafnote.system.launcher import shell_word

MOST_RECALLED = 5
MANY_WITHOUT_LEAF = 12


def read_status(cache: Cache) -> dict[str, Any]:
    project = cache.project
    memory, recalls, parts = contents_of(cache), state.recall_counts(project), start_context(cache)
    mine = [note for note in memory.notes if memory.layer_of(note).is_mine(note)]
    recalled = Counter({note.id: recalls[note.id] for note in mine if note.id in recalls})
    core = {note.id for note in memory.core_notes}  # Every session gets these, so their counts say nothing.
    routed = Counter({name: count for name, count in recalled.items() if name not in core})
    # The private layer is made by its first note, and is shown before that too.
    layers = memory.layers if project.private.exists else [*memory.layers, memory.layer_at(project.private)]
    tree, gone = memory.main.tree, gone_files(cache, mine)
    return {
        "root": project.root,
        "language": memory.config.language,
        "layers": [{"layer": one.place.layer, "folder": one.place.shown, "caps": caps(one)} for one in layers],
        "unshared": [note.id for note in mine if project.teams and note.layer == PRIVATE and note.type != "user"],
        "rules": {"files": len({one.file for one in memory.rules.notes}), "sections": len(memory.rules.notes)},
        "rule_files_left_out": project.found.left_out if project.found else [],
        "muted": sorted(memory.muted),
        "archived": sum(len(one.archive.notes) for one in memory.layers),
        "hidden": dict(Counter(note.author for note in memory.notes if not memory.layer_of(note).is_mine(note))),
        "expiring": [
            {"name": note.id, "expires": iso(one.last_day(note)), "recalls": recalled[note.id]}
            for one in memory.layers
            for note in expiry.expiring(one, filter(one.is_mine, one.notes))
        ],
        "with_gone_files": [note.id for note in mine if note.path in gone],
        "contradicted": sorted(cache.summary().contradicted),
        "awaiting_review": [note.id for note in mine if note.automatic],
        "without_cues": [note.id for note in mine if not note.cues],
        "most_recalled": dict(routed.most_common(MOST_RECALLED)),
        "never_recalled": [note.id for note in mine if note.id not in recalled],
        "tree": {"origin": tree.origin, "folder": tree.shown, "leaves": len(tree.leaves), "core": tree.core},
        "start": {"characters": sum(map(len, parts)), "parts": len(parts)},
        "registered": [
            {"host": found.host, "scope": found.scope, "file": found.file} for found in registrations(project)
        ],
        "fired": {hook: moment(at) for hook, at in state.last_firings(project).items()},
        "reader": {"setting": memory.config.reader, **turns.figures(project)},
        "candidates": len(inbox.waiting(project)),
        "without_leaf": len(memory.without_leaf()),
        "problems": len(memory.problems()),
    }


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
        "rule_files_left_out",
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
    if unshared := report["unshared"]:
        tell("status_unshared", count=len(unshared), names=" ".join(map(shell_word, unshared[: console.NAMES_SHOWN])))
    tell("status_tree", tree=say(f"tree_{report['tree']['origin']}", **report["tree"]), **report["tree"])
    if report["without_leaf"] >= MANY_WITHOUT_LEAF:
        tell("status_grow", count=report["without_leaf"], has_reader=report["reader"]["setting"] != turns.OFF)
    tell("status_start", **report["start"])
    _show_reader(report["reader"])
    if report["candidates"]:
        tell("status_candidates", count=report["candidates"])
    _show_hooks(report)
    if report["problems"]:
        warn("status_problems", count=report["problems"])


def _show_reader(reader: dict[str, Any]) -> None:
    if (setting := reader["setting"]) == turns.OFF:
        tell("status_no_reader")
    else:
        shown = setting if isinstance(setting, str) else " ".join(setting)
        tell("status_reader", **reader | {"setting": shown, "size": -(-reader["bytes"] // 1024)})
        for cause in reader["failures"]:
            console.line(cause, "yellow")
    if repeated := reader["repeated"]:
        warn("status_repeated", **some([f"{name} ({count})" for name, count in repeated.items()]))


def _show_hooks(report: dict[str, Any]) -> None:
    for registration in report["registered"]:
        tell("status_registered", **registration)
        if not any(hook.startswith(registration["host"]) for hook in report["fired"]):
            warn("status_never_fired", **registration)
    for hook, at in report["fired"].items():
        console.line("  " + say("status_fired", hook=hook, at=_minute(at)))
    if not report["registered"] and not report["fired"]:
        warn("status_no_hooks")


@app.command()
def doctor(
    fix: Annotated[bool, typer.Option("--fix")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run")] = False,
    strict: Annotated[bool, typer.Option("--strict")] = False,
    as_json: Json = False,
) -> None:
    fixed = mend(console.memory()) if fix and not dry_run else []
    findings = examine(memory := console.memory())
    runs = {host: at and moment(at) for host, at in last_runs(memory.project).items()}
    errors = sum(finding.is_error for finding in findings)
    if as_json:
        console.print_json(
            {"findings": list(map(_plain, findings)), "fixed": list(map(_plain, fixed)), "last_runs": runs}
        )
    else:
        for finding in fixed:
            console.line(say("doctor_fixed", **_plain(finding)), "green")
        for finding in findings:
            key = "doctor_would_fix" if dry_run and finding.fix else f"doctor_{_plain(finding)['level']}"
            console.line(say(key, **_plain(finding)), "red" if finding.is_error else "yellow")
        for host, at in runs.items():
            console.line(console.templates()("hosts.last_ran" if at else "hosts.never_ran", host=host, at=_minute(at)))
        tell(
            "doctor_summary", errors=errors, warnings=len(findings) - errors, fixable=sum(bool(f.fix) for f in findings)
        )
    # A clone in CI has no hooks and no merge driver, which says nothing of the memory.
    warnings = [one for one in findings if one.problem.key not in ("no_hooks", "no_merge_driver")]
    raise typer.Exit(bool(errors or (strict and warnings)))


def _minute(at: object) -> str:
    return str(at)[:16].replace("T", " ")


def _plain(finding: Finding) -> dict[str, object]:
    return finding.shape(console.templates())


@app.command()
def view(
    output: Annotated[str | None, typer.Option("--output", "-o", metavar="FILE")] = None, as_json: Json = False
) -> None:
    project = console.memory().project
    path = write_page(project, console.templates(), output and os.path.realpath(output))
    if (project.private.exists or project.personal.exists) and may_be_committed(path):
        console.complain(Problem("page_without_own", file=project.shown(path)))
    if as_json:
        console.print_json({"path": path})
    else:
        tell("viewed", path=path)
