"""Give the commands their help, from `help.yaml` in the user's language."""

from typing import Any

import typer
from typer import rich_utils

from leafnote.compiler.templates import Templates

TYPER_TEXTS = {
    "ARGUMENTS_PANEL_TITLE": "arguments",
    "OPTIONS_PANEL_TITLE": "options",
    "COMMANDS_PANEL_TITLE": "commands",
    "ERRORS_PANEL_TITLE": "error",
    "REQUIRED_LONG_STRING": "required",
    "DEFAULT_STRING": "default",
    "ABORTED_TEXT": "aborted",
    "RICH_HELP": "try_help",
}


def localised(app: typer.Typer, templates: Templates) -> Any:
    """The app as a command that can be called."""
    for constant, key in TYPER_TEXTS.items():
        setattr(rich_utils, constant, templates(f"help.typer.{key}"))
    command = typer.main.get_command(app)
    _describe(command, "leafnote", templates)
    return command


def _describe(command: Any, key: str, templates: Templates) -> None:
    """A parameter's text is at `<command>.<parameter>`, or at `any.<parameter>` if commands share it."""
    known = templates.catalog("help")
    command.help = templates(f"help.{key}")
    for parameter in command.get_params(typer.Context(command)):
        owner = key if f"{key}.{parameter.name}" in known else "any"
        parameter.help = templates(f"help.{owner}.{parameter.name}")
    for name, subcommand in getattr(command, "commands", {}).items():
        _describe(subcommand, f"{key} {name}".removeprefix("leafnote "), templates)
