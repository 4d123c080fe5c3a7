"""Find the commands that a shell line runs. Nothing is expanded, and quoted text stays an argument."""

from __future__ import annotations

import re

# One token: blanks, a comment, a here-document's start, a redirection, a break between commands, or part of a word.
TOKEN = (
    r"(?s)(?P<blank>[ \t\r]+)|(?P<comment>(?<![^\s;&|(])#[^\n]*)|(?P<heredoc>(?<!<)<<-?(?!<))"
    r"|(?P<redirect>(?<!\S)\d[<>]+&?|&>+|[<>]+&?)|(?P<end>[\n;&|()`]|\$\()"
    r"|'(?P<single>[^']*+)'?|\"(?P<double>(?:[^\"\\]++|\\.)*+)\"?|\\(?P<escaped>.)|(?P<bare>[^\s;&|()<>`'\"\\$]+|.)"
)
KEYWORDS = ("!", "{", "if", "then", "elif", "else", "while", "until", "do")
# Programs that run another command, each with its options that take a value.
WRAPPERS = {
    "sudo": ("-u", "-g", "-h", "-p", "-C", "-D", "-R", "-T", "-U", "--user", "--group"),
    "doas": ("-u",),
    "env": ("-u", "-C", "--unset", "--chdir"),
    "time": ("-f", "-o"),
    "timeout": ("-s", "-k", "--signal", "--kill-after"),
    "nice": ("-n",),
    "xargs": ("-n", "-I", "-P", "-d", "-L", "-a"),
    "nohup": (),
    "exec": (),
    "command": (),
}
SHELLS = ("sh", "bash", "zsh", "dash")
MAX_NESTING = 3


def commands(line: str, nesting: int = 0) -> list[list[str]]:
    """Each command as its program's name and its arguments. `sudo x` gives both `sudo x` and `x`."""
    found = []
    for words in _split(line, nesting):
        for _ in range(MAX_NESTING + 1):
            start = next((n for n, word in enumerate(words) if word not in KEYWORDS and not _assigns(word)), None)
            if start is None:
                break
            words = [_program(words[start]), *words[start + 1 :]]
            found.append(words)
            if words[0] in SHELLS and nesting < MAX_NESTING:
                found += commands(_script(words), nesting + 1)
            words = _wrapped(words)
    return found


def _split(line: str, nesting: int) -> list[list[str]]:
    """The words of each simple command, without redirections and the bodies of here-documents."""
    split: list[list[str]] = [[]]
    inner: list[list[str]] = []
    delimiters: list[str] = []
    parts: list[str] = []
    target = split[-1]  # Where the word being read belongs.
    pattern, line, at = re.compile(TOKEN), line + "\n", 0
    while token := pattern.match(line, at):
        at, kind = token.end(), token.lastgroup or ""
        if kind in ("single", "double", "escaped", "bare"):
            parts += [token[kind]] * (token[0] != "\\\n")
            if kind == "double" and nesting < MAX_NESTING and (substituted := _substitution(token[kind])):
                inner += _split(substituted, nesting + 1)
            continue
        if parts:
            target.append("".join(parts))
            parts, target = [], split[-1]
        if kind in ("heredoc", "redirect"):
            target = delimiters if kind == "heredoc" else []
        elif kind == "end":
            split.append(target := [])
            if token[0] == "\n":
                at = _after_heredocs(line, at, delimiters)
    return split + inner


def _substitution(quoted: str) -> str:
    """The command in a `$(...)` between double quotes."""
    return "" if "\\$(" in quoted else quoted.partition("$(")[2].partition(")")[0]


def _after_heredocs(line: str, at: int, delimiters: list[str]) -> int:
    while delimiters and at < len(line):
        end = line.index("\n", at)
        if line[at:end].strip() == delimiters[0]:
            del delimiters[0]
        at = end + 1
    return at


def _assigns(word: str) -> bool:
    return "=" in word and word.partition("=")[0].isidentifier()


def _program(word: str) -> str:
    return word.replace("\\", "/").rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")


def _script(words: list[str]) -> str:
    """What follows a shell's `-c`, which may be joined with other options as in `-lc`."""
    options = (n for n, word in enumerate(words[:-1]) if word.startswith("-") and word[1:].isalpha() and "c" in word)
    return next((words[n + 1] for n in options), "")


def _wrapped(words: list[str]) -> list[str]:
    """The command that a wrapper such as `sudo` runs."""
    if words[0] not in WRAPPERS or words[:2] in (["command", "-v"], ["command", "-V"]):
        return []
    at = 1
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in WRAPPERS[words[0]] else 1
    return words[at + (words[0] == "timeout") :]
