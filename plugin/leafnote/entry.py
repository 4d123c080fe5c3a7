"""The `leafnote` program. `hook` is dispatched before Typer, which is slow to import, is loaded."""

from __future__ import annotations

import sys


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["hook"] and "--help" not in arguments:
        from leafnote.events.run import run_hook

        run_hook(arguments[1:])
    else:
        from leafnote.cli.app import run

        run()
