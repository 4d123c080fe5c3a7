"""Help and usage errors, from `help.yaml`. Typer's own are in English, and cut Chinese text that does not fit."""

import re
from functools import partial
from typing import Any

import typer
from rich.padding import Padding
from rich.table import Table

from leafnote.cli import console
from leafnote.wording.templates import Templates


class Help:
    """The help of one command. `path` is what follows `leafnote` on the command line."""

    def __init__(self, command: Any, templates: Templates, path: str = "") -> None:
        self.command = command
        self.templates = templates
        self.path = path
        self.context = typer.Context(command)

    @property
    def summary(self) -> str:
        return self.templates(f"help.{self.path or 'leafnote'}")

    @property
    def usage(self) -> str:
        arguments = [
            _name(one) if one.required else f"[{_name(one)}]" for one in self.command.params if _is_argument(one)
        ]
        return " ".join(filter(None, ["leafnote", self.path, *arguments, "COMMAND" if self.subcommands() else ""]))

    def subcommands(self) -> list["Help"]:
        shown = {name: one for name, one in getattr(self.command, "commands", {}).items() if not one.hidden}
        return [Help(command, self.templates, f"{self.path} {name}".strip()) for name, command in shown.items()]

    def parameters(self) -> list[tuple[str, str]]:
        """Each parameter as it is typed, and what it means."""
        return [(_name(parameter), self._meaning(parameter)) for parameter in self.command.params]

    def choices(self, parameter: Any) -> str:
        found = re.search(r"[\w-]+(\|[\w-]+)+", parameter.display_type(self.context))
        return found[0].replace("|", ", ") if found else ""

    def _meaning(self, parameter: Any) -> str:
        own = f"{self.path}.{parameter.name}"
        text = self.templates(f"help.{own if own in self.templates.catalog('help') else f'any.{parameter.name}'}")
        default = None if isinstance(parameter.default, bool) else parameter.default
        return self.templates("help.meaning", text=text, choices=self.choices(parameter), default=default)

    def show(self, *_: object) -> None:
        console.line(self.templates("help.usage", usage=self.usage), "bold")
        console.line(f"\n{self.summary}")
        commands = [(one.path.rpartition(" ")[2], one.summary) for one in self.subcommands()]
        for rows in filter(None, (commands, self.parameters())):
            grid = Table.grid(padding=(0, 2))
            grid.add_column(no_wrap=True)
            grid.add_column(overflow="fold")
            for name, meaning in rows:
                grid.add_row(console.text(name, "cyan"), console.text(meaning))
            console.draw(Padding(grid, (1, 0, 0, 2), expand=False))

    def install(self) -> None:
        """Put this help in the place of Typer's, for the command and those below it."""
        self.command.format_help = self.show
        self.command.short_help = self.summary  # Shown by shell completion.
        for subcommand in self.subcommands():
            subcommand.install()

    def explain(self, error: typer.TyperException) -> str:
        """A usage error, in the user's language as far as it can be told apart."""
        say = partial(self.templates, command=getattr(getattr(error, "ctx", None), "command_path", "leafnote"))
        if isinstance(error, typer.BadParameter) and error.param:
            key = "help.invalid" if error.message else "help.missing"
            return say(key, name=_name(error.param), choices=self.choices(error.param))
        return say(
            "help.wrong_usage",
            detail=error.message if isinstance(error, typer.BadParameter) else error.format_message(),
        )


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _name(parameter: Any) -> str:
    if _is_argument(parameter):
        return str(parameter.name.upper() + ("..." if parameter.nargs == -1 else ""))
    value = "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    return ", ".join(parameter.opts + parameter.secondary_opts) + value
