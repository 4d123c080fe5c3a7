"""Read a command's arguments: which are options, which is the subcommand, and whether they follow a pattern."""

from __future__ import annotations

MESSAGE_OPTIONS = ("-m", "-am", "--message")
# Before a subcommand, the first of these always take a value and the second never do. Any other option may.
PLACE_OPTIONS = ("-C", "--prefix", "--cwd", "--dir", "--directory", "--filter", "--namespace", "--context", "--profile")
SWITCHES = ("-q", "-g", "--quiet", "--silent", "--verbose", "--debug", "--global", "--recursive", "--yes", "--offline")
# These have no subcommands. They take a list of targets or files, in any order.
TAKE_A_LIST = {
    *("make", "gmake", "just", "task", "rake", "ninja", "mvn", "mvnw", "gradle", "gradlew", "sbt", "ant", "gulp"),
    *("rm", "rmdir", "mv", "cp", "ln", "mkdir", "touch", "chmod", "chown", "cat", "find", "grep", "rg", "sed", "tar"),
    *("kill", "killall", "pkill", "ssh", "scp", "rsync", "curl", "wget", "psql", "mysql", "sqlite3", "dropdb"),
    *("pytest", "jest", "service", "sudo", "env", "xargs"),
}
# A subcommand of these programs, and each of these subcommands, has subcommands of its own.
GROUPS = {"gh", "glab", "aws", "az", "gcloud", "compose", "stash", "remote", "worktree", "submodule", "volume", "image"}


def follows(wanted: list[str], command: list[str]) -> bool:
    """Whether `command` runs the wanted program and subcommand, with the other wanted words after them in order."""
    (program, *words), arguments = wanted, command[1:]
    if command[0] != program:
        return False
    if program not in TAKE_A_LIST and "." not in program:  # A script's arguments could mean anything.
        for _ in range(1 if GROUPS.isdisjoint(wanted[:2]) else 2):
            if words and words[0][:1].isalpha() and "." not in words[0] and "/" not in words[0]:
                if (after := after_subcommand(words.pop(0), arguments)) is None:
                    return False
                arguments = after
    messages = MESSAGE_OPTIONS if program == "git" else ()
    rest = (word for before, word in zip(["", *arguments], arguments, strict=False) if before not in messages)
    return all(any(_is(word, given) for given in rest) for word in words)


def _is(word: str, given: str) -> bool:
    return given == word or (word.startswith("--") and given.startswith(f"{word}="))


def after_subcommand(name: str, arguments: list[str]) -> list[str] | None:
    """What follows the subcommand `name`, or None if more than options and their values come before it."""
    may_be_value = False
    for at, word in enumerate(arguments):
        if word == name and not (at and arguments[at - 1] in PLACE_OPTIONS):
            return arguments[at + 1 :]
        if not may_be_value and not word.startswith(("-", "+")):  # As in `cargo +nightly`.
            break
        may_be_value = word.startswith("-") and not ("=" in word or word in SWITCHES or word.startswith("--no-"))
    return None


def takes_value(option: str, letters: str, long_options: set[str]) -> bool:
    """Whether the next word is this option's value. With `u` among `letters`, it is for `-Eu` but not for `-uroot`."""
    if option in long_options or option.startswith("--"):
        return option in long_options
    return next((at for at, letter in enumerate(option) if letter in letters), None) == len(option) - 1
