"""One thing that `doctor` found."""

from collections.abc import Callable
from dataclasses import dataclass

from leafnote.problem import Problem
from leafnote.store.note_writer import NoteWriter

Fix = Callable[[NoteWriter], object]


@dataclass
class Finding:
    problem: Problem
    is_error: bool = False  # Something does not work. A warning is about what works, and could be better.
    fix: Fix | None = None  # Only what is safe: it loses nothing that a person wrote.
