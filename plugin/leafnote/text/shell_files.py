"""Find the files that a shell line reads or edits."""

from __future__ import annotations

import os

from leafnote.text.runners import takes_value
from leafnote.text.shell import MAX_NESTING, inner_commands, inner_line, named, simple_commands

CHANGE_FOLDER = ("cd", "pushd", "set-location")
UNEXPANDED = ("$", "`", "<(", ">(", "{}")  # Only the shell, or `find`, knows what these stand for.
UNKNOWN_FOLDER = "$"
# The first operand of these is a pattern or a program, unless one of the options gives that.
SCRIPT_FIRST = ("grep", "egrep", "fgrep", "rg", "sed", "awk", "perl", "jq", "yq", "select-string")
SCRIPT_OPTIONS = ("--regexp", "--expression", "--file", "--from-file", "-pattern")
POWERSHELL_WRITERS = ("set-content", "add-content", "out-file")  # Their second operand is the text.
# Each program's short options that take a value.
SHORT_OPTIONS = {
    **dict.fromkeys(("grep", "egrep", "fgrep"), "efmABCdD"),
    "rg": "efgtTmABCMjrEd",
    "sed": "efl",
    "awk": "fFv",
    "perl": "eEIM",
    "jq": "f",
    "yq": "opI",
    "head": "nc",
    "tail": "ncs",
    "less": "pxz",
    "bat": "lrHm",
    "nl": "bnsvwi",
    "cut": "bcdf",
    "diff": "UCxI",
}
# The long options of any of the programs that take a value which is no file to open. PowerShell's are in lower case.
LONG_OPTIONS = {
    *("--regexp", "--expression", "--file", "--from-file", "--lines", "--bytes", "--line-range", "--language"),
    *("--glob", "--iglob", "--type", "--type-not", "--include", "--exclude", "--exclude-dir", "--replace", "--sort"),
    *("--max-count", "--max-depth", "--max-columns", "--context", "--after-context", "--before-context"),
    *("-pattern", "-value", "-encoding", "-totalcount", "-head", "-tail", "-first", "-last", "-context", "-filter"),
    *("-erroraction", "-inputobject", "-include", "-exclude"),
}
MOST_FILES = 50


def files_of(line: str, programs: set[str]) -> list[str]:
    """The files that `programs` are given, and those of redirections."""
    known = (file for file in _line_files(line, programs, 0) if not any(sign in file for sign in UNEXPANDED))
    files = (os.path.normpath(file).replace(os.sep, "/") for file in known)
    return [file for file in dict.fromkeys(files) if file != "." and not file.startswith("/dev/")][:MOST_FILES]


def _line_files(line: str, programs: set[str], nesting: int) -> list[str]:
    found = []
    folders = [""]  # The current folder of the shell, and of each subshell that is open.
    pushed: list[str] = []
    for simple in simple_commands(line):
        folders = [*folders, *folders[-1:] * (simple.depth + 1 - len(folders))][: simple.depth + 1]
        command = named(simple.words)
        if command[:1] == ["[["]:
            continue  # Here `>` compares.
        files = [*_command_files(command, programs, nesting), *simple.redirected]
        found += [_joined(folders[-1], file) for file in files if file]
        if command == ["popd"]:
            folders[-1] = pushed.pop() if pushed else UNKNOWN_FOLDER
        elif command and command[0].lower() in CHANGE_FOLDER:
            pushed += folders[-1:] if command[0] == "pushd" else []
            target = next((word for word in command[1:] if not word.startswith("-")), UNKNOWN_FOLDER)
            folders[-1] = _joined(folders[-1], target)
    return found


def _joined(folder: str, path: str) -> str:
    path = path.replace("\\", "/")
    return os.path.expanduser(path) if path.partition("/")[0] == "~" else os.path.join(folder, path)


def _command_files(command: list[str], programs: set[str], nesting: int) -> list[str]:
    if not command or nesting > MAX_NESTING:
        return []
    if (program := command[0].lower()) in programs:
        return _operands(program, command[1:])
    if line := inner_line(command):
        return _line_files(line, programs, nesting + 1)
    inner = inner_commands(command, remote=False)
    return [file for words in inner for file in _command_files(named(words), programs, nesting + 1)]


def _operands(program: str, arguments: list[str]) -> list[str]:
    operands: list[str] = []
    letters = SHORT_OPTIONS.get(program, "")
    script_first = program in SCRIPT_FIRST
    is_powershell = "-" in program or program == "gc"
    words = iter(word for word in arguments if word)  # The empty word of `sed -i ''` is no script.
    for word in words:
        if word == "--":
            operands += words
        elif word.startswith(("-", "+")):
            option = word.lower() if is_powershell else word
            has_value = takes_value(option, letters, LONG_OPTIONS)
            letter = "" if option.startswith("--") else next((each for each in option if each in letters), "")
            if letter in ("e", "f") or option.partition("=")[0] in SCRIPT_OPTIONS:
                script_first = False
            for _ in range(2 if option in ("--arg", "--argjson") else has_value):  # jq's take a name and a value.
                next(words, None)
        else:
            operands.append(word)
    return operands[:1] if program in POWERSHELL_WRITERS else operands[script_first:]
