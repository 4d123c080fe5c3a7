"""Read the last human turn from a host's transcript, for a session in which no prompt hook ran."""

from __future__ import annotations

import json
import os
from itertools import islice

from leafnote.text.prompts import from_person

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A turn that lies further back is not looked for.
TAIL_BYTES = 16 * 1024 * 1024
MOST_PARSED = 5000


def last_human_turn(path: str, marks: tuple[bytes, ...], human_text: Callable[[dict[str, Any]], str]) -> str:
    """Only lines that hold one of `marks` are parsed, since most are large and of no interest."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - TAIL_BYTES))
        lines = file.read(TAIL_BYTES).split(b"\n")
    marked = (line for line in reversed(lines) if any(mark in line for mark in marks))
    for line in islice(marked, MOST_PARSED):
        try:
            if text := from_person(human_text(json.loads(line))):
                return text
        except (ValueError, RecursionError, AttributeError, KeyError):
            continue  # Cut in the middle, or of a shape that we do not know.
    return ""
