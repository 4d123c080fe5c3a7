"""Tables, panels and progress bars. Users' text is never markup here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console, RenderableType
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from leafnote.text.plain import without_controls


def text(value: object, style: str = "") -> Text:
    return Text(without_controls("" if value is None else str(value)), style=style)


def draw(renderable: RenderableType) -> None:
    Console().print(renderable)


def table(headings: list[str], rows: Iterable[Iterable[object]], whole: int) -> None:
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for number, heading in enumerate(headings):
        grid.add_column(text(heading), overflow="fold", no_wrap=number < whole)
    for row in rows:
        grid.add_row(*map(text, row))
    draw(grid)


@contextmanager
def progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes what is done and the total. The bar shows from its first call, in a terminal."""
    bar = Progress(console=Console(stderr=True), transient=True)

    def advance(done: int, total: int) -> None:
        if bar.console.is_terminal:
            bar.start()
            bar.update(bar.task_ids[0] if bar.tasks else bar.add_task(title), completed=done, total=total)

    try:
        yield advance
    finally:
        if bar.tasks:
            bar.stop()
