"""A note's triggers: compile their patterns, and match a command or a file against them."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Sequence

from leafnote.problem import Problem
from leafnote.system.disk import is_within, relative
from leafnote.system.record import Record
from leafnote.text.shell import commands

# Programs that read or edit the files that they are given.
FILE_PROGRAMS = {
    *("cat", "tac", "bat", "nl", "head", "tail", "less", "more", "cut", "diff", "tee", "vi", "vim", "nvim", "nano"),
    *("grep", "egrep", "fgrep", "rg", "sed", "awk", "perl", "jq", "yq"),
    *("get-content", "gc", "set-content", "add-content", "out-file", "select-string"),
}
NO_FILE = (">&1", ">&2", ">/dev/null", "> /dev/null")
SEPARATORS = str.maketrans(dict.fromkeys(";&|()`'\"/", " "))


class CommandPattern(Record):
    written: str
    words: list[str]  # The program's name, then what must follow it.


class PathPattern(Record):
    written: str
    folder: str  # Where the pattern starts from: empty, or ending with a slash.
    literal: str  # Every match holds this text, so most paths need no regex compiled.
    regex: str
    includes: bool  # False after `!`.

    def matches(self, relative: str) -> bool:
        if self.literal not in relative or not relative.startswith(self.folder):
            return False
        return re.search(self.regex, relative.removeprefix(self.folder)) is not None


def command_matches(patterns: Sequence[CommandPattern], line: str) -> list[CommandPattern]:
    """The patterns that a shell line runs."""
    suspects = [pattern for pattern in patterns if all(word in line for word in pattern.words)]
    if not suspects:
        return []
    from leafnote.text.runners import follows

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
    from leafnote.text.shell_files import files_of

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


MOST_WILDCARDS = 6
MOST_DOUBLE_STARS = 3  # Each one multiplies the work of a match that fails.
MOST_ALTERNATIVES = 100  # That the braces of one pattern stand for.
# What stands between two `*` of one name may as well match at its first place, which leaves nothing to try again.
BETWEEN_STARS = re.compile(r"(?:\[\^/\]\*)+((?:\\.|\[\^?\]?[^\]]*\](?!\*)|[^/\\\[($])+)(?=\[\^/\]\*)")
BRACES = re.compile(r"(?<!\\)\{([^{}]*,[^{}]*)\}")
BRACKET = re.compile(r"(?<!\\)[\[\]]")
# Web frameworks name folders `[id]` or `[[...slug]]`. Nobody means a folder named `i` or `d` by that.
ROUTE_FOLDER = re.compile(r"(?<![^/])\[+(?:\.\.\.)?[A-Za-z_]\w[\w-]*\]+(?![^/])")


def command_pattern(text: str) -> CommandPattern:
    found = commands(text)
    if not found or re.search(r"[|;\n]|&&|^\s*\w+=", text):
        raise Problem("bad_command_pattern", pattern=text)
    return CommandPattern(text, found[0])


def path_pattern(text: str, folder: str = "") -> PathPattern:
    """A gitignore pattern that may also have braces and literal brackets. It starts from `folder` of the project."""
    glob = re.sub(r"^(!?)\./", r"\1/", text)  # People write `./src`, which gitignore would match with nothing.
    globs = [ROUTE_FOLDER.sub(lambda name: _literal_brackets(name[0]), one) for one in _alternatives(glob)]
    # Other brackets may be a class, as in `*.[ch]`, or part of a name, as in `[id].tsx`.
    regexes = [_regex(reading) for one in globs for reading in dict.fromkeys((one, _literal_brackets(one)))]
    is_costly = (len(re.findall(r"\*+", one)) > MOST_WILDCARDS or one.count("**") > MOST_DOUBLE_STARS for one in globs)
    if not any(regexes) or any(is_costly):
        raise Problem("bad_path_pattern", pattern=text)
    return PathPattern(
        written=text,
        folder=f"{folder.strip('/')}/".lstrip("/"),
        literal=max(re.split(r"[*?/!]", re.split(r"[\[{\\]", glob)[0]), key=len).strip(),
        regex="|".join(filter(None, regexes)),
        includes=not text.startswith("!"),
    )


def _alternatives(glob: str) -> list[str]:
    """`*.{ts,tsx}` is `*.ts` and `*.tsx`. Empty if there are too many."""
    done: list[str] = []
    waiting = [glob]
    while waiting and len(done) + len(waiting) <= MOST_ALTERNATIVES:
        one = waiting.pop()
        if braces := BRACES.search(one):
            waiting += [one[: braces.start()] + choice.strip() + one[braces.end() :] for choice in braces[1].split(",")]
        else:
            done.append(one)
    return [] if waiting else list(dict.fromkeys(done))


def _literal_brackets(glob: str) -> str:
    return BRACKET.sub(r"\\\g<0>", glob)


def _regex(glob: str) -> str:
    """Empty for what is no pattern."""
    from pathspec import GitIgnoreSpec  # Most projects have no path triggers, and a hook recompiles after every edit.

    try:
        # `re` only warns of a doubtful class such as `[[id]]`, and would do so again in every hook.
        with warnings.catch_warnings(action="error", category=FutureWarning):
            [compiled] = GitIgnoreSpec.from_lines([glob], backend="simple").patterns
    except (ValueError, re.error, FutureWarning):
        return ""
    # Joined with others, a group's name would stand twice.
    regex = re.sub(r"\(\?P<\w+>", "(?:", compiled.regex.pattern) if compiled.regex else ""
    return BETWEEN_STARS.sub(r"(?>[^/]*?\1)", regex)


def rebased(pattern: str, old: str, new: str) -> str:
    """A path pattern that started from the folder `old`, for the same files from `new`, as far as that can be said."""
    if old == new:
        return pattern
    negation, glob = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    anchored = glob.removeprefix("./").lstrip("/") if "/" in glob.rstrip("/") or glob == "**" else f"**/{glob}"
    if is_within(old, new):
        return f"{negation}{relative(old, new)}/{anchored}"
    way = f"{relative(new, old)}/"
    return f"{negation}/{anchored.removeprefix(way)}" if anchored.startswith(way) else pattern
