"""The command with which git merges two branches' indexes or assignments."""

import os

import typer

from leafnote.commands import console
from leafnote.memory.index import Index, merge_index
from leafnote.memory.tree import merge_assignments, read_assignments
from leafnote.memory.tree_writer import dump_assignments
from leafnote.problem import Problem
from leafnote.system import files

app = typer.Typer()


@app.command(hidden=True)
def merge_driver(base: str, ours: str, theirs: str) -> None:
    """Leave the result in `ours`, as git expects. If a side cannot be read, `ours` is not touched."""
    with files.about(ours):
        written = [files.read_text(os.path.realpath(path)) for path in (base, ours, theirs)]
        texts = [files.unix_lines(text) for text in written]
        if any(text.lstrip().startswith("{") for text in texts):
            merged = dump_assignments(merge_assignments(*map(read_assignments, texts)))
        else:
            merged = merge_index(*texts)
            was, kept, other = (Index(text) for text in (texts[0], merged, texts[2]))
            for file in other.files():
                if kept.entry_text(file) != (words := other.entry_text(file)) != was.entry_text(file):
                    console.complain(Problem("reworded_twice", file=file, words=words.strip()))
        files.write_text(os.path.realpath(ours), files.with_line_ends_of(written[1], merged))
