"""Put the commands together, with their help and their one error boundary."""

import io
import re
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Annotated, Any

import typer

from leafnote.commands import console
from leafnote.problem import Problem
from leafnote.text.wording import Templates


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
        from rich.padding import Padding  # Rich is slow to import.
        from rich.table import Table

        from leafnote.commands.drawing import draw, text

        console.line(self.templates("help.usage", usage=self.usage), "bold")
        console.line(f"\n{self.summary}")
        commands = [(one.path.rpartition(" ")[2], one.summary) for one in self.subcommands()]
        for rows in filter(None, (commands, self.parameters())):
            grid = Table.grid(padding=(0, 2))
            grid.add_column(no_wrap=True)
            grid.add_column(overflow="fold")
            for name, meaning in rows:
                grid.add_row(text(name, "cyan"), text(meaning))
            draw(Padding(grid, (1, 0, 0, 2), expand=False))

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


# The modules that hold commands, in the order of the help. An agent waits for those of the first.
GROUPS = ("notes", "init", "demo", "hosts", "find", "tree", "status", "importing", "export", "learn", "merge_driver")
QUICK = ("add", "show", "archive")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.line(f"leafnote {version('leafnote')}")
        raise typer.Exit


def _main_options(version: Annotated[bool, typer.Option("--version", callback=_print_version)] = False) -> None:
    pass


def program(templates: Templates, groups: Sequence[str] = GROUPS) -> Help:
    app = typer.Typer(name="leafnote", no_args_is_help=True)
    app.callback()(_main_options)
    for group in groups:
        app.add_typer(import_module(f"leafnote.commands.{group}").app)
    return Help(typer.main.get_command(app), templates)


def run() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(_exit_code(program(console.templates(), GROUPS[:1] if sys.argv[1:] and sys.argv[1] in QUICK else GROUPS)))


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
