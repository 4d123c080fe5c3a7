"""Find notes, and see why they are or were injected."""

import shlex
from typing import Annotated, Any

import typer

from leafnote.commands import console, evaluate, shapes
from leafnote.commands.console import Archived, HostName, Json, say, tell, warn
from leafnote.hooks import log as session_log
from leafnote.hosts import HOSTS
from leafnote.memory.places import TEAM
from leafnote.problem import Problem
from leafnote.recall import search
from leafnote.text.plain import clip, one_line

app = typer.Typer()

ROWS = 10


@app.command("search")
def search_notes(words: list[str], archived: Archived = False, as_json: Json = False) -> None:
    rows = [
        shapes.hit(*hit) for hit in console.from_cache(lambda cache: search.search(cache, " ".join(words), archived))
    ]
    if as_json:
        console.print_json(rows)
    elif rows:
        columns = ["name", "score", *_layer_column(rows), "description", "path"]
        console.table(columns, ([row[column] for column in columns] for row in rows), whole=2)
    else:
        tell("nothing_found", archived=archived)


@app.command()
def route(
    prompt: Annotated[str | None, typer.Argument()] = None,
    path: str | None = None,
    command: str | None = None,
    host: HostName | None = None,
    as_json: Json = False,
) -> None:
    if prompt is None and not path and not command:
        raise typer.BadParameter(say("route_what"))
    report: dict[str, Any] = {}
    if prompt is not None:
        report = console.from_cache(
            lambda cache: search.explain_route(cache, prompt, HOSTS[host] if host else search.USUAL_HOST)
        )
    if path or command:
        report["triggers"] = console.from_cache(lambda cache: search.explain_triggers(cache, command, path))
    if as_json:
        console.print_json(report)
        return
    if prompt is not None:
        _show_routing(report)
    for match in report.get("triggers", ()):
        tell(f"trigger_{match['action']}", **match)
    if report.get("triggers") == []:
        tell("no_trigger")


def _show_routing(report: dict[str, Any]) -> None:
    terms = sorted(report["terms"].items(), key=lambda pair: -pair[1])[:40]
    tell("terms", terms="  ".join(f"{term} {weight:g}" for term, weight in terms))
    for first, key in (("note", "notes"), ("leaf", "leaves"), ("rule", "rules")):
        if rows := report[key][:ROWS]:
            console.line()
            more = ["leaf", *_layer_column(rows)] if first == "note" else []
            cells = (
                [row["name"], row["score"], say(f"form_{row['form'] or 'none'}"), _why(row), " ".join(row["matched"])]
                + [row[column] for column in more]
                for row in rows
            )
            console.table([first, "score", "sent", "why", "matched", *more], cells, whole=2)
    console.line()
    if report["core"]:
        tell("route_core", names=", ".join(report["core"]))
    for note in report["retired"]:
        warn(f"route_{note['reason']}", name=shlex.quote(note["name"]))
    tell("route_size", size=len(report["context"]))


def _layer_column(rows: list[dict[str, Any]]) -> list[str]:
    """Only where there is more than the team's."""
    return ["layer"] if any(row["layer"] not in (TEAM, None) for row in rows) else []


def _why(row: dict[str, Any]) -> str:
    return say(f"reason_{row['reason']}") if row["reason"] else ""


@app.command("eval")
def evaluate_cases(cases: str, as_json: Json = False) -> None:
    memory = console.memory()
    labelled = evaluate.read_cases(cases, ids := {note.id.lower() for note in memory.notes + memory.evicted})
    if unknown := {name for case in labelled for name in case.expect} - ids:
        console.complain(Problem("unknown_expected", file=cases, names=", ".join(sorted(unknown))))
    report = console.from_cache(lambda cache: evaluate.evaluate(cache, labelled))
    if as_json:
        console.print_json(report)
        return
    for case, result in zip(labelled, report["cases"], strict=True):
        if missed := evaluate.missed(case, result):
            tell("eval_missed", prompt=clip(one_line(case.prompt), 80), names=", ".join(missed))
    figures = ((say(f"eval_{key}"), "-" if value is None else value) for key, value in report["summary"].items())
    console.table(["measure", "value"], figures)


@app.command()
def log(limit: Annotated[int, typer.Option(min=1)] = 20, as_json: Json = False) -> None:
    entries = list(map(shapes.log_line, session_log.latest(console.memory().project, limit)))
    if as_json:
        console.print_json(entries)
        return
    for entry in entries:
        when, event = entry["at"][:19].replace("T", " "), say(f"event_{entry['event']}")
        console.line(say("log_entry", **entry | {"at": when, "event": event, "session": entry["session"][:8]}), "bold")
        for given in entry["given"]:
            name = given["name"] if given["name"] != given["form"] else ""
            name += f" [{given['layer']}]" if given["layer"] not in ("", TEAM) else ""
            details = {"form": say(f"form_{given['form']}"), "name": name, "matched": " ".join(given["matched"])}
            console.line("  " + say("log_given", why=_why(given), **details))
        if entry["traceback"]:
            console.line(entry["traceback"], "dim")
    if not entries:
        tell("log_empty")
