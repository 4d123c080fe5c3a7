"""Find notes, and see why they are or were injected."""

from typing import Annotated, Any

import typer

from leafnote.actions import evaluate, find
from leafnote.actions.summaries import moment
from leafnote.cli import console
from leafnote.cli.console import Archived, Json, say, tell
from leafnote.session import state
from leafnote.text.plain import clip, one_line

app = typer.Typer()

ROWS = 10


@app.command()
def search(words: list[str], archived: Archived = False, as_json: Json = False) -> None:
    found = console.from_cache(lambda cache: find.search(cache, " ".join(words), archived))
    rows = [
        {
            "name": note.name,
            "score": round(hit.score, 2),
            "description": note.description,
            "path": note.path,
            "archived": note.archived,
        }
        for note, hit in found
    ]
    if as_json:
        console.print_json(rows)
    elif rows:
        cells = ((row["name"], row["score"], row["description"], row["path"]) for row in rows)
        console.table(["name", "score", "description", "path"], cells, whole=2)
    else:
        tell("nothing_found", archived=archived)


@app.command()
def route(
    prompt: Annotated[str | None, typer.Argument()] = None,
    path: str | None = None,
    command: str | None = None,
    as_json: Json = False,
) -> None:
    if prompt is None and not path and not command:
        raise typer.BadParameter(say("route_what"))
    report: dict[str, Any] = {}
    if prompt is not None:
        report = console.from_cache(lambda cache: find.explain_route(cache, prompt))
    if path or command:
        report["triggers"] = console.from_cache(lambda cache: find.explain_triggers(cache, command, path))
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
    for first, rows in (("note", report["notes"][:ROWS]), ("leaf", report["leaves"][:ROWS])):
        if rows:
            console.line()
            columns = [first, "score", "sent", "why", "matched", *(["leaf"] if first == "note" else [])]
            cells = (
                [
                    row["name"],
                    row["score"],
                    say(f"form_{row['form'] or 'none'}"),
                    _why(row),
                    " ".join(row["matched"]),
                    row["leaf"],
                ]
                for row in rows
            )
            console.table(columns, (row[: len(columns)] for row in cells), whole=2)
    console.line()
    if report["core"]:
        tell("route_core", names=", ".join(report["core"]))
    tell("route_size", size=len(report["context"]))


def _why(row: dict[str, Any]) -> str:
    return say(f"reason_{row['reason']}") if row["reason"] else ""


@app.command("eval")
def evaluate_cases(cases: str, as_json: Json = False) -> None:
    labelled = evaluate.read_cases(cases)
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
    entries = [{**entry, "at": moment(entry["at"])} for entry in state.log_entries(console.project(), limit)]
    if as_json:
        console.print_json(entries)
        return
    for entry in entries:
        when, event = entry["at"][:19].replace("T", " "), say(f"event_{entry['event']}")
        console.line(say("log_entry", **entry | {"at": when, "event": event, "session": entry["session"][:8]}), "bold")
        for given in entry["given"]:
            name = given["name"] if given["name"] != given["form"] else ""
            details = {"form": say(f"form_{given['form']}"), "name": name, "matched": " ".join(given["matched"])}
            console.line("  " + say("log_given", why=_why(given), **details))
    if not entries:
        tell("log_empty")
