"""Compile the notes' triggers, so that the tool hook needs no library."""

import re
import warnings

from leafnote.disk import is_within, relative
from leafnote.problem import Problem
from leafnote.triggers.matching import CommandPattern, PathPattern
from leafnote.triggers.shell import commands

MOST_WILDCARDS = 6  # Each one multiplies the work of a match that fails.
MOST_ALTERNATIVES = 100  # That the braces of one pattern stand for.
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
    if not any(regexes) or any(len(re.findall(r"\*+", one)) > MOST_WILDCARDS for one in globs):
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
    return re.sub(r"\(\?P<\w+>", "(?:", compiled.regex.pattern) if compiled.regex else ""


def rebased(pattern: str, old: str, new: str) -> str:
    """A path pattern that started from the folder `old`, for the same files from `new`, as far as that can be said."""
    if old == new:
        return pattern
    negation, glob = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    anchored = glob.removeprefix("./").lstrip("/") if "/" in glob.rstrip("/") else f"**/{glob}"
    if is_within(old, new):
        return f"{negation}{relative(old, new)}/{anchored}"
    way = f"{relative(new, old)}/"
    return f"{negation}/{anchored.removeprefix(way)}" if anchored.startswith(way) else pattern
