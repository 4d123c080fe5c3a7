"""Put the commands together. This is their one error boundary."""

import io
import sys

import typer

from leafnote.cli import console, find, health, notes, setup, tree
from leafnote.cli.help import localised
from leafnote.problem import Problem

GROUPS = {"setup": setup.app, "notes": notes.app, "find": find.app, "tree": tree.app, "health": health.app}


def build_app() -> typer.Typer:
    app = typer.Typer(name="leafnote", no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(setup.main_options)
    for group in GROUPS.values():
        app.add_typer(group)
    return app


def run() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        localised(build_app(), console.templates())(prog_name="leafnote")
    except Problem as problem:
        console.complain(problem)
        sys.exit(1)
    except OSError as error:
        console.complain(Problem("system", file=error.filename or "leafnote", reason=error.strerror or error))
        sys.exit(1)
