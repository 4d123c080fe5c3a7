"""Compile the notes' triggers, so that the tool hook needs no library."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from leafnote.formats.note import Note
from leafnote.problem import Problem
from leafnote.triggers.shell import commands

MOST_WILDCARDS = 6  # Each one multiplies the work of a match that fails.

PathPattern = tuple[str, str, str, bool]  # As written, a text that every match holds, the regex, and whether not `!`.
T = TypeVar("T")


def path_pattern(pattern: str) -> PathPattern:
    from pathspec import GitIgnoreSpec  # Most projects have no path triggers, and a hook recompiles after every edit.

    # People write `./src`, which gitignore would match with nothing.
    glob = re.sub(r"^(!?)\./", r"\1/", pattern)
    try:
        [compiled] = GitIgnoreSpec.from_lines([glob], backend="simple").patterns
    except (ValueError, re.error):
        raise Problem("bad_path_pattern", pattern=pattern) from None
    if compiled.include is None or compiled.regex is None or len(re.findall(r"\*+", glob)) > MOST_WILDCARDS:
        raise Problem("bad_path_pattern", pattern=pattern)
    literal = "" if "[" in glob or "\\" in glob else max(re.split(r"[*?/!]", glob), key=len).strip()
    return pattern, literal, str(compiled.regex.pattern), compiled.include


def command_words(pattern: str) -> list[str]:
    found = commands(pattern)
    if not found or re.search(r"[|;\n]|&&|^\s*\w+=", pattern):
        raise Problem("bad_command_pattern", pattern=pattern)
    return found[0]


def compile_triggers(notes: list[Note]) -> dict[str, object]:
    """The cache's `paths` and `commands`. `doctor` names the patterns that are left out as invalid."""
    notes = [note for note in notes if not note.automatic]
    by_command = _valid(lambda pair: (*pair, command_words(pair[1])), [(n.name, c) for n in notes for c in n.commands])
    return {
        "paths": [(note.name, _valid(path_pattern, note.paths)) for note in notes if note.paths],
        "commands": by_command,
    }


def _valid(compile_one: Callable[[T], object], patterns: list[T]) -> list[object]:
    compiled = []
    for pattern in patterns:
        with suppress(Problem):
            compiled.append(compile_one(pattern))
    return compiled
