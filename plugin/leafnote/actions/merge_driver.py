"""The git merge driver for `MEMORY.md` and `assignments.json`."""

import os

from leafnote import files
from leafnote.formats.merging import merge_assignments, merge_index
from leafnote.formats.tree import read_assignments
from leafnote.store.tree_writer import dump_assignments


def merge_files(base: str, ours: str, theirs: str) -> None:
    """Leave the result in `ours`, as git expects. If a side cannot be read, `ours` is not touched."""
    with files.about(ours):
        written = [files.read_text(os.path.realpath(path)) for path in (base, ours, theirs)]
        texts = [files.unix_lines(text) for text in written]
        if any(text.lstrip().startswith("{") for text in texts):
            merged = dump_assignments(merge_assignments(*map(read_assignments, texts)))
        else:
            merged = merge_index(*texts)
        files.write_text(os.path.realpath(ours), files.with_line_ends_of(written[1], merged))
