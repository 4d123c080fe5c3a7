"""What every command shares: the project, the wording and the terminal. Users' text is never markup here."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from enum import StrEnum
from functools import cache
from typing import Annotated, TypeVar

import typer

from leafnote.cache.cache import Cache, with_cache
from leafnote.cache.fresh import refresh
from leafnote.cache.opening import contents_at, open_memory
from leafnote.hosts import HOSTS
from leafnote.memory.memory import AGENT, USER, Memory
from leafnote.memory.note import name_and_type
from leafnote.memory.places import ARCHIVE, NOTE_LAYERS, RULES, TYPES
from leafnote.memory.project import project_at
from leafnote.memory.tree import list_leaves
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.text.plain import some_names, without_controls
from leafnote.text.wording import Templates

T = TypeVar("T")

NAMES_SHOWN = 8


NoteType = StrEnum("NoteType", TYPES)  # type: ignore[misc]
NoteLayer = StrEnum("NoteLayer", NOTE_LAYERS)  # type: ignore[misc]
HostName = StrEnum("HostName", list(HOSTS))  # type: ignore[misc]
AnyLayer = StrEnum("AnyLayer", [*NOTE_LAYERS, RULES])  # type: ignore[misc]


def _note_names(archived: bool) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        files = (file for place in project_at(".").folders for file in place.stamps() if (ARCHIVE in file) == archived)
        return sorted({name for file in files if (name := name_and_type(file)[0]).startswith(incomplete)})

    return complete


def complete_leaf(incomplete: str) -> list[str]:
    return [file[:-3] for file in list_leaves(project_at(".").main.tree_folder()[1]) if file.startswith(incomplete)]


Json = Annotated[bool, typer.Option("--json")]
InLayer = Annotated[NoteLayer | None, typer.Option("--layer")]
InAnyLayer = Annotated[AnyLayer | None, typer.Option("--layer")]
Archived = Annotated[bool, typer.Option("--archived")]
NoteName = Annotated[str, typer.Argument(autocompletion=_note_names(False))]
NoteNames = Annotated[list[str], typer.Argument(autocompletion=_note_names(False))]
ArchivedName = Annotated[str, typer.Argument(autocompletion=_note_names(True))]
OtherNote = Annotated[str, typer.Option(metavar="NAME", autocompletion=_note_names(False), show_default=False)]
LeafPath = Annotated[str, typer.Argument(autocompletion=complete_leaf)]


def memory(layer: str | None = None) -> Memory:
    """Only an agent runs a command with no terminal to print to."""
    return open_memory(".", str(layer or ""), USER if sys.stdout.isatty() else AGENT)


def is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@cache
def templates() -> Templates:
    return contents_at(".").templates


def say(key: str, /, **values: object) -> str:
    return templates()(f"cli.{key}", **values)


def some(names: list[str]) -> dict[str, object]:
    return {"count": len(names), "names": some_names(names, NAMES_SHOWN)}


def line(value: str = "", style: str = "", error: bool = False) -> None:
    """One line however long it is, so that a path or a command in it can be copied."""
    colour = None if style in ("", "bold", "dim") or os.environ.get("NO_COLOR") else style
    text = without_controls(value)
    typer.echo(typer.style(text, colour, bold=style == "bold", dim=style == "dim") if style else text, err=error)


def tell(key: str, /, **values: object) -> None:
    line(say(key, **values))


def warn(key: str, /, **values: object) -> None:
    line(say(key, **values), "yellow")


def complain(problem: Problem) -> None:
    line(templates().explain(problem), "red", error=True)


def report(key: str, as_json: bool, **values: object) -> None:
    if as_json:
        print_json(values)
    else:
        tell(key, **values)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, ensure_ascii=False, default=str))


def table(columns: list[str], rows: Iterable[Iterable[object]], whole: int = 1) -> None:
    """`columns` are keys of the wording. The first `whole` of them are never broken over lines."""
    from leafnote.commands import drawing  # Rich is slow to import, and the agent waits for `add`.

    drawing.table([say(f"column_{column}") for column in columns], rows, whole)


def progress(key: str) -> AbstractContextManager[Callable[[int, int], None]]:
    from leafnote.commands import drawing

    return drawing.progress(say(key))


def from_cache(work: Callable[[Cache], T]) -> T:
    """Run `work` on a fresh cache, with a progress bar if there is much to compile."""

    def run(cache: Cache) -> T:
        with progress("compiling") as advance:
            refresh(cache, progress=advance)
        return work(cache)

    return with_cache(memory().project, run)


def open_editor(path: str) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    try:
        # A backslash is part of a Windows path, not an escape.
        subprocess.run([*shlex.split(editor.replace(os.sep, "/")), path], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise Problem("editor_failed", editor=editor, reason=error) from None


def edited(text: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        files.write_text(path := os.path.join(os.path.realpath(folder), "note.md"), text)
        open_editor(path)
        return files.read_text(path)
