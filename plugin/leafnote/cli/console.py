"""What every command shares: the project, the wording and the terminal. Users' text is never markup here."""

import json
import os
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

from leafnote.cache.reader import Cache
from leafnote.compiler.fresh import refresh, with_cache
from leafnote.listing import list_leaves, list_notes
from leafnote.problem import Problem
from leafnote.project import ARCHIVE, Project, find_project
from leafnote.text.plain import without_controls
from leafnote.wording.templates import Templates

T = TypeVar("T")


class NoteType(StrEnum):
    user = "user"
    feedback = "feedback"
    project = "project"
    reference = "reference"


def _note_names(subfolder: str) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        found = find_project(".")
        names = (file.rpartition("/")[2][:-3] for file in (list_notes(found, subfolder) if found else ()))
        return sorted(name for name in names if name.startswith(incomplete))

    return complete


def complete_leaf(incomplete: str) -> list[str]:
    found = find_project(".")
    return sorted(file[:-3] for file in (list_leaves(found.tree()[1]) if found else ()) if file.startswith(incomplete))


Json = Annotated[bool, typer.Option("--json")]
Archived = Annotated[bool, typer.Option("--archived")]
NoteName = Annotated[str, typer.Argument(autocompletion=_note_names(""))]
ArchivedName = Annotated[str, typer.Argument(autocompletion=_note_names(ARCHIVE))]
OtherNote = Annotated[str, typer.Option(metavar="NAME", autocompletion=_note_names(""), show_default=False)]
LeafPath = Annotated[str, typer.Argument(autocompletion=complete_leaf)]


def project() -> Project:
    if found := find_project("."):
        return found
    raise Problem("no_memory", folder=os.getcwd())


@cache
def templates() -> Templates:
    return Templates.for_person(find_project("."))


def say(key: str, /, **values: object) -> str:
    return templates()(f"cli.{key}", **values)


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
