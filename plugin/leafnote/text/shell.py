"""Find the programs that a shell line runs, also behind `sudo`, `VAR=x`, `uv run` or `bash -c`."""

from __future__ import annotations

import re

from leafnote.text.runners import SHELLS, marked_commands, runner_of

_SUM = r"(?P<sum>\$?\(\([^()]*+\)\))"
# A backslash before a letter or a dot stays, since in PowerShell it separates folders.
UNQUOTED = re.compile(
    r"(?s)(?P<blank>[ \t\r]+|(?<![^\s;&|(])#[^\n]*)|(?P<heredoc>(?<!<)<<-?(?!<))"
    rf"|{_SUM}|(?P<inner>[$<>]\(|`)"
    r"|(?P<redirect>(?<!\S)\d[<>]+&?|&>+|[<>]+[&|]?)|(?P<end>[\n;&|()])|(?P<quote>\")"
    r"|'(?P<single>[^']*+)'?|\\(?P<escaped>[^\w.])|(?P<text>[^\s;&|()<>`'\"\\$]+|.)"
)
QUOTED = re.compile(rf"(?s)(?P<quote>\")|{_SUM}|(?P<inner>\$\(|`)|\\(?P<escaped>[\"$`\\\n])|(?P<text>[^\"\\$`]+|.)")
MAX_DEPTH = 20  # Of substitutions and subshells within each other.
LONGEST_LINE = 200_000  # Characters of a shell line that are read.


class SimpleCommand:
    def __init__(self, depth: int) -> None:
        self.depth = depth  # How many subshells it is in.
        self.words: list[str] = []
        self.redirected: list[str] = []  # The files after `<` and `>`.


def simple_commands(line: str) -> list[SimpleCommand]:
    """The commands in the order in which they run, without here-documents. An empty one parts two subshells."""
    reader = _Reader(line[:LONGEST_LINE])
    reader.read_commands("", 0)
    return reader.commands


class _Reader:
    def __init__(self, line: str) -> None:
        self.line = line + "\n"
        self.at = 0
        self.commands: list[SimpleCommand] = []
        self.delimiters: list[str] = []  # Of the here-documents whose bodies start on the next line.

    def read_commands(self, closer: str, depth: int) -> None:
        """Read up to `closer`, which ends a substitution."""
        command = SimpleCommand(depth)
        target = command.words  # Where the word that is being read belongs.
        parts: list[str] = []
        subshells = 0
        while token := self._next(UNQUOTED):
            closes = token[0] == closer and not subshells
            if not closes and token.lastgroup not in ("blank", "heredoc", "redirect", "end"):
                if token[0] != "\\\n":
                    quoted = token.lastgroup == "quote"
                    parts.append(self._read_quoted(command.depth) if quoted else self._text(token, command.depth))
                continue
            if parts:
                target.append("".join(parts))
                parts, target = [], command.words
            if closes:
                break
            if token.lastgroup == "heredoc":
                target = self.delimiters
            elif token.lastgroup == "redirect":
                target = [] if token[0].endswith(("&", "<<<")) else command.redirected
            elif token.lastgroup == "end":
                self.commands.append(command)
                subshells = max(0, subshells + (token[0] == "(") - (token[0] == ")"))
                command = SimpleCommand(min(depth + subshells, MAX_DEPTH))
                target = command.words
                if token[0] == "\n":
                    self._skip_heredocs()
        self.commands.append(command)

    def _read_quoted(self, depth: int) -> str:
        parts = []
        while (token := self._next(QUOTED)) and token.lastgroup != "quote":
            parts.append(self._text(token, depth))
        return "".join(parts)

    def _text(self, token: re.Match[str], depth: int) -> str:
        """What a token adds to its word. A substitution is read as commands of its own."""
        if token.lastgroup == "inner" and depth < MAX_DEPTH:
            self.read_commands("`" if token[0] == "`" else ")", depth + 1)
        return token[token.lastgroup or 0]

    def _next(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if token := pattern.match(self.line, self.at):
            self.at = token.end()
        return token

    def _skip_heredocs(self) -> None:
        while self.delimiters and self.at < len(self.line):
            end = self.line.index("\n", self.at)
            if self.line[self.at : end].strip() == self.delimiters[0]:
                del self.delimiters[0]
            self.at = end + 1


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
