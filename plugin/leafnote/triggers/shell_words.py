"""Cut a shell line into simple commands and their words. Nothing is expanded, and quoted text stays one word."""

from __future__ import annotations

import re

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
