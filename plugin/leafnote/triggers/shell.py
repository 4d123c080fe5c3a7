"""Find the programs that a shell line runs, also behind `sudo`, `VAR=x`, `uv run` or `bash -c`."""

from __future__ import annotations

from leafnote.triggers.runners import SHELLS, marked_commands, runner_of
from leafnote.triggers.shell_words import simple_commands

KEYWORDS = ("!", "{", "if", "then", "elif", "else", "while", "until", "do")
# The options after which these programs take a whole shell line, in lower case.
LINE_OPTIONS = {
    **dict.fromkeys(("pwsh", "powershell"), ("-c", "-command")),
    **dict.fromkeys(("su", "flock", "npx"), ("-c",)),
    "cmd": ("/c", "/k"),
    "nix-shell": ("--run", "--command"),
}
MAX_NESTING = 6


def commands(line: str, nesting: int = 0) -> list[list[str]]:
    """Each command as its program's name and its arguments. `sudo x` gives both `sudo x` and `x`."""
    return [found for simple in simple_commands(line) for found in _with_inner(simple.words, nesting)]


def _with_inner(words: list[str], nesting: int) -> list[list[str]]:
    if nesting > MAX_NESTING or not (command := named(words)):
        return []
    if line := inner_line(command):
        return [command, *commands(line, nesting + 1)]
    inner = inner_commands(command, remote=True)
    return [command, *(found for words in inner for found in _with_inner(words, nesting + 1))]


def named(words: list[str]) -> list[str]:
    """The command from its program on, with the program's folder and version left out."""
    for at, word in enumerate(words):
        if word not in KEYWORDS and not _assigns(word):
            name = word.replace("\\", "/").rpartition("/")[2].partition("@")[0].partition("==")[0]
            return [name.removesuffix(".exe").removesuffix(".cmd"), *words[at + 1 :]]
    return []


def _assigns(word: str) -> bool:
    name, sign, value = word.partition("=")
    return bool(sign) and name.isidentifier() and not value.startswith("=")  # `ruff==0.5` is a package.


def inner_commands(command: list[str], *, remote: bool) -> list[list[str]]:
    """What a runner is told to run. With `remote`, also in a container or on another machine."""
    program, *arguments = command
    if found := runner_of(program.rstrip("0123456789.") or program, arguments):  # As in `python3.12`.
        runner, inner = found
        if runner.remote and not remote:
            return []
        # These two hand their words to a shell.
        return [["eval", *inner] if program in ("ssh", "watch") else inner]
    return marked_commands(program, arguments)


def inner_line(command: list[str]) -> str:
    """What `eval` runs, or what follows a shell's `-c`, which may be joined with other options as in `-lc`."""
    program, *arguments = command
    if program == "eval":
        return " ".join(arguments)
    for at, word in enumerate(arguments[:-1]):
        if program in SHELLS and word.startswith("-") and word[1:].isalpha() and "c" in word:
            return arguments[at + 1]
        if program in SHELLS and not word.startswith("-") and not (at and arguments[at - 1].endswith(("o", "O"))):
            break  # This is a script, unlike the word after `-o`, and further options are its own.
        if word.lower() in LINE_OPTIONS.get(program, ()) and (program != "npx" or at == 0):
            return " ".join(arguments[at + 1 :])
    return ""
