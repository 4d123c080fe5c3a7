"""Find the programs that a shell line runs, also behind `sudo`, `VAR=x` or `bash -c`."""

from __future__ import annotations

from leafnote.triggers.shell_words import simple_commands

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
    for words in simple_commands(line):
        for _ in range(MAX_NESTING + 1):
            start = next((n for n, word in enumerate(words) if word not in KEYWORDS and not _assigns(word)), None)
            if start is None:
                break
            words = [_program(words[start]), *words[start + 1 :]]
            found.append(words)
            if nesting < MAX_NESTING and (script := _script(words)):
                found += commands(script, nesting + 1)
            words = _wrapped(words)
    return found


def _assigns(word: str) -> bool:
    return "=" in word and word.partition("=")[0].isidentifier()


def _program(word: str) -> str:
    return word.replace("\\", "/").rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")


def _script(words: list[str]) -> str:
    """What `eval` runs, or what follows a shell's `-c`, which may be joined with other options as in `-lc`."""
    if words[0] not in SHELLS:
        return " ".join(words[1:]) if words[0] == "eval" else ""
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
