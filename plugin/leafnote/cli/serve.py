"""`mcp`."""

import os
import sys
from importlib.util import find_spec

import typer

from leafnote.cli import console
from leafnote.hosts import launch_folder
from leafnote.problem import Problem

app = typer.Typer()


@app.command()
def mcp() -> None:
    if not find_spec("mcp"):
        raise Problem("no_mcp", python=console.quoted(sys.executable))
    from leafnote.server import serve

    serve(os.path.abspath(launch_folder({})), console.templates())
