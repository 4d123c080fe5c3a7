"""The `leafnote` program. `hook` is dispatched before Typer, which is slow to import, is loaded."""

from __future__ import annotations

import gc
import os
import sys


def main() -> None:
    arguments = sys.argv[1:]
    gc.disable()  # Imports leave little to collect, and a hook is too short-lived to need it.
    if arguments[:1] == ["hook"] and "--help" not in arguments:
        from leafnote.hooks.run import run_hook

        run_hook(arguments[1:])
        os._exit(0)  # All is closed and flushed, and tearing the interpreter down would take a tenth of the time.
    else:
        from leafnote.commands.app import run

        gc.freeze()
        gc.enable()
        run()
