"""Match a command or a file against patterns. There is no scoring.

Every tool call comes here and few match, so the shell is only parsed when the line's text allows a match.
"""

from __future__ import annotations

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Programs that read or edit the files that they are given.
FILE_PROGRAMS = {
    *("cat", "tac", "bat", "nl", "head", "tail", "less", "more", "cut", "diff", "tee", "vi", "vim", "nvim", "nano"),
    *("grep", "egrep", "fgrep", "rg", "sed", "awk", "perl", "jq", "yq"),
    *("get-content", "gc", "set-content", "add-content", "out-file", "select-string"),
}
NO_FILE = (">&1", ">&2", ">/dev/null", "> /dev/null")
SEPARATORS = str.maketrans(dict.fromkeys(";&|()`'\"/", " "))


class CommandPattern:
    def __init__(self, written: str, words: list[str]) -> None:
        self.written = written
        self.words = words  # The program's name, then what must follow it.


class PathPattern:
    def __init__(self, written: str, folder: str, literal: str, regex: str, includes: bool) -> None:
        self.written = written
        self.folder = folder  # Where the pattern starts from: empty, or ending with a slash.
        self.literal = literal  # Every match holds this text, so most paths need no regex compiled.
        self.regex = regex
        self.includes = includes  # False after `!`.

    def matches(self, relative: str) -> bool:
        if self.literal not in relative or not relative.startswith(self.folder):
            return False
        return re.search(self.regex, relative.removeprefix(self.folder)) is not None


def command_matches(patterns: Sequence[CommandPattern], line: str) -> list[CommandPattern]:
    """The patterns that a shell line runs."""
    suspects = [pattern for pattern in patterns if all(word in line for word in pattern.words)]
    if not suspects:
        return []
    from leafnote.triggers.arguments import follows
    from leafnote.triggers.shell import commands

    run = commands(line)
    return [pattern for pattern in suspects if any(follows(pattern.words, command) for command in run)]


def path_match(patterns: Sequence[PathPattern], relative: str) -> PathPattern | None:
    """Which of one note's patterns governs a file. As in gitignore, the last that matches decides."""
    last = next((pattern for pattern in reversed(patterns) if pattern.matches(relative)), None)
    return last if last and last.includes else None


def files_read(line: str) -> list[str]:
    """The files that a shell line reads or edits, absolute or from the folder in which the line starts."""
    text = line.lower()
    for redirection in NO_FILE:
        text = text.replace(redirection, " ")
    if ">" not in text and "<" not in text and FILE_PROGRAMS.isdisjoint(text.translate(SEPARATORS).split()):
        return []
    from leafnote.triggers.shell_files import files_of

    return files_of(line, FILE_PROGRAMS)


def relative_paths(path: str, cwd: str, roots: Sequence[str]) -> list[str]:
    """A file as given and with its symlinks resolved, each from the innermost of `roots` that holds it."""
    prefixes = {os.path.join(spell(root), "") for root in roots for spell in (os.path.abspath, os.path.realpath)}
    found = []
    # The working folder may itself be reached through a link, which would hide a link within the project.
    given = (os.path.abspath(os.path.join(folder, path)) for folder in (cwd, os.path.realpath(cwd)))
    for file in (*given, os.path.realpath(os.path.join(cwd, path))):
        if holders := [prefix for prefix in prefixes if os.path.normcase(file).startswith(os.path.normcase(prefix))]:
            found.append(file[max(map(len, holders)) :].replace(os.sep, "/"))
    return list(dict.fromkeys(found))
