"""Match a command or a file against the notes' triggers. There is no scoring."""

from __future__ import annotations

import os
import re
from itertools import pairwise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache

MESSAGE_OPTIONS = ("-m", "-am", "--message")
LONGEST_LINE = 200_000  # Characters of a shell line that are read.


def match_command(cache: Cache, line: str) -> dict[str, str]:
    """The notes that govern a shell line, each with its pattern that matched."""
    suspects = [trigger for trigger in cache.get("commands") if all(word in line for word in trigger[2])]
    if not suspects:
        return {}
    from leafnote.triggers.shell import commands  # Most lines never get this far.

    run = commands(line[:LONGEST_LINE])
    return {name: pattern for name, pattern, words in suspects if any(_follows(words, command) for command in run)}


def _follows(wanted: list[str], command: list[str]) -> bool:
    """Whether `command` runs the wanted program with the wanted words after it, in order."""
    messages = MESSAGE_OPTIONS if command[0] == "git" else ()
    arguments = (word for before, word in pairwise(command) if before not in messages)
    return command[0] == wanted[0] and all(any(_is(word, given) for given in arguments) for word in wanted[1:])


def _is(word: str, given: str) -> bool:
    return given == word or (word.startswith("--") and given.startswith(f"{word}="))


def match_paths(cache: Cache, paths: list[str], folder: str) -> dict[str, str]:
    """The notes that govern any of the files, each with its pattern that matched. Paths start from `folder`."""
    matched = {}
    for path in paths:
        relative = _from_root(cache.project.root, os.path.join(folder, path))
        for name, patterns in cache.get("paths") if relative else ():
            # As in gitignore, the last pattern that matches decides.
            for pattern, literal, regex, includes in reversed(patterns):
                if literal in relative and re.search(regex, relative):
                    matched.update({name: pattern} if includes else {})
                    break
    return matched


def _from_root(root: str, path: str) -> str:
    """Empty for a file outside the project."""
    for spelled in (os.path.abspath(path), os.path.realpath(path)):
        if os.path.normcase(spelled).startswith(os.path.normcase(root + os.sep)):
            return spelled[len(root) + 1 :].replace(os.sep, "/")
    return ""
