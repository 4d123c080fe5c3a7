"""What every command shares: the project, the wording and the terminal. Users' text is never markup here."""

import json
import shlex
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache
from typing import Annotated, TypeVar

import typer
from rich import box
from rich.console import Console, RenderableType
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from leafnote.actions.opening import open_project
from leafnote.cache.reader import Cache
from leafnote.compiler.fresh import refresh, with_cache
from leafnote.formats.note import name_and_type
from leafnote.formats.tree import list_leaves
from leafnote.hosts import HOSTS
from leafnote.problem import Problem
from leafnote.project import Project, find_project, project_at
from leafnote.text.plain import some_names, without_controls
from leafnote.vocabulary import ARCHIVE, NOTE_LAYERS, RULES, TYPES
from leafnote.wording.templates import Templates

T = TypeVar("T")

NAMES_SHOWN = 8


NoteType = StrEnum("NoteType", TYPES)  # type: ignore[misc]
NoteLayer = StrEnum("NoteLayer", NOTE_LAYERS)  # type: ignore[misc]
HostName = StrEnum("HostName", list(HOSTS))  # type: ignore[misc]
AnyLayer = StrEnum("AnyLayer", [*NOTE_LAYERS, RULES])  # type: ignore[misc]


def _note_names(subfolder: str) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        files = (file for folder in project_at(".").folders for file in folder.stamps(subfolder))
        return sorted({name for file in files if (name := name_and_type(file)[0]).startswith(incomplete)})

    return complete


def complete_leaf(incomplete: str) -> list[str]:
    return [file[:-3] for file in list_leaves(project_at(".").main.tree_folder()[1]) if file.startswith(incomplete)]


Json = Annotated[bool, typer.Option("--json")]
InLayer = Annotated[NoteLayer | None, typer.Option("--layer")]
InAnyLayer = Annotated[AnyLayer | None, typer.Option("--layer")]
Archived = Annotated[bool, typer.Option("--archived")]
NoteName = Annotated[str, typer.Argument(autocompletion=_note_names(""))]
ArchivedName = Annotated[str, typer.Argument(autocompletion=_note_names(ARCHIVE))]
OtherNote = Annotated[str, typer.Option(metavar="NAME", autocompletion=_note_names(""), show_default=False)]
LeafPath = Annotated[str, typer.Argument(autocompletion=complete_leaf)]


def project(layer: str | None = None) -> Project:
    return open_project(".", layer or "")


@cache
def templates() -> Templates:
    return Templates.for_person(find_project("."))


def say(key: str, /, **values: object) -> str:
    return templates()(f"cli.{key}", **values)


def some(names: list[str]) -> dict[str, object]:
    return {"count": len(names), "names": some_names(names, NAMES_SHOWN)}


def quoted(name: str) -> str:
    """A name as it is typed in a shell."""
    return shlex.quote(name)


def text(value: object, style: str = "") -> Text:
    return Text(without_controls("" if value is None else str(value)), style=style)


def draw(renderable: RenderableType) -> None:
    Console().print(renderable)


def line(value: str = "", style: str = "", error: bool = False) -> None:
    """One line however long it is, so that a path or a command in it can be copied."""
    Console(stderr=error).print(text(value, style), soft_wrap=True)


def tell(key: str, /, **values: object) -> None:
    line(say(key, **values))


def warn(key: str, /, **values: object) -> None:
    line(say(key, **values), "yellow")


def complain(problem: Problem) -> None:
    line(templates().explain(problem), "red", error=True)


def table(columns: list[str], rows: Iterable[Iterable[object]], whole: int = 1) -> None:
    """`columns` are keys of the wording. The first `whole` of them are never broken over lines."""
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for number, column in enumerate(columns):
        grid.add_column(text(say(f"column_{column}")), overflow="fold", no_wrap=number < whole)
    for row in rows:
        grid.add_row(*map(text, row))
    draw(grid)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, ensure_ascii=False, default=str))


def from_cache(work: Callable[[Cache], T]) -> T:
    """Run `work` on a fresh cache, with a progress bar if there is much to compile."""
    bar = Progress(console=Console(stderr=True), transient=True)

    def advance(done: int, total: int) -> None:
        if bar.console.is_terminal:
            bar.start()
            bar.update(bar.task_ids[0] if bar.tasks else bar.add_task(say("compiling")), completed=done, total=total)

    def run(cache: Cache) -> T:
        try:
            refresh(cache, progress=advance)
        finally:
            if bar.tasks:
                bar.stop()
        return work(cache)

    return with_cache(project(), run)
