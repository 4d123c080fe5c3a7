"""Read the end of a running session's transcript."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A line that lies further back is not looked for.
TAIL_BYTES = 16 * 1024 * 1024
MOST_PARSED = 5000


def last_lines(path: str, marks: tuple[bytes, ...], tail_bytes: int = TAIL_BYTES) -> Iterator[object]:
    """The lines that hold one of `marks`, newest first. The others are not parsed, since many are large."""
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - tail_bytes))
        lines = file.read(tail_bytes).split(b"\n")
    marked = [line for line in lines if any(mark in line for mark in marks)]
    for line in reversed(marked[-MOST_PARSED:]):
        try:
            yield json.loads(line)
        except (ValueError, RecursionError):
            continue  # Cut in the middle.
