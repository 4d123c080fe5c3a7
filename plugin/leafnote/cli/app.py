"""Put the commands together. This is their one error boundary."""

import io
import sys

import typer

from leafnote.cli import console, find, health, importing, layers, learn, notes, serve, setup, tree
from leafnote.cli.help import Help
from leafnote.problem import Problem
from leafnote.wording.templates import Templates


def program(templates: Templates) -> Help:
    app = typer.Typer(name="leafnote", no_args_is_help=True)
    app.callback()(setup.main_options)
    for group in (setup, notes, layers, find, tree, health, importing, learn, serve):
        app.add_typer(group.app)
    return Help(typer.main.get_command(app), templates)


def run() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(_exit_code(program(console.templates())))


def _exit_code(main: Help) -> int:
    main.install()
    try:
        # Expanding arguments on Windows would turn a `--path` pattern into file names.
        return int(main.command(prog_name="leafnote", standalone_mode=False, windows_expand_args=False) or 0)
    except typer.TyperException as error:
        if error.format_message():  # With no arguments there is none, and the help has been shown.
            console.line(main.explain(error), "red", error=True)
        return 2
    except typer.Abort:
        console.tell("aborted")
    except Problem as problem:
        console.complain(problem)
    except OSError as error:
        console.complain(Problem("system", file=error.filename or "leafnote", reason=error.strerror or error))
    return 1
