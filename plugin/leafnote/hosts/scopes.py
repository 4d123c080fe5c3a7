"""Where hooks are registered. When several registrations are present, only the most specific one speaks."""

from __future__ import annotations

import json
import os
import sys

from leafnote import launcher
from leafnote.git import Repository
from leafnote.hosts.host import Host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SCOPES = ("local", "team", "user")  # The most specific first. The plugin comes after them all.
PORTABLE = "PYTHONPATH= leafnote"
SCRIPTS = ("hooks/session_start.py", "hooks/user_prompt_submit.py", "hooks/stop.py")


def settings_file(host: Host, scope: str, root: str) -> str:
    if scope == "user":
        return os.path.realpath(os.path.join(host.own_folder(), host.user_file))
    return os.path.join(root, *(host.local_file if scope == "local" else host.team_file).split("/"))


def inherited_files(host: Host, folder: str) -> list[str]:
    """The local settings of other folders that also apply to a session in `folder`."""
    repository = Repository(folder)
    roots = filter(None, (repository.top, repository.main_checkout)) if host.in_worktree == "both" else ()
    return [settings_file(host, "local", root) for root in roots]


def is_ours(command: str) -> bool:
    """Whether `init` wrote the command. No other is ever removed."""
    program, _, options = command.partition(" hook --host ")
    is_program = program == PORTABLE or program.endswith(" -m leafnote")
    return is_program and options.endswith(" || exit 0")


def runs_leafnote(command: str) -> bool:
    """Whether the command is a leafnote hook, also one that was registered by hand."""
    words = [word.strip("'\"") for word in command.split()]
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        is_program = word.endswith("/leafnote") or (
            word == "leafnote" and before in ("", "-m", "run", "PYTHONPATH=", "PYTHONPATH};")
        )
        if (is_program and after == "hook") or ("leafnote" in word and word.endswith(SCRIPTS)):
            return True
    return False


def commands_in(settings: dict[str, Any]) -> list[tuple[str, str]]:
    """Every event and command line in a host's settings."""
    events = settings.get("hooks", {}).items()
    hooks = ((event, hook) for event, groups in events for group in groups for hook in group.get("hooks", ()))
    return [(event, " ".join([hook.get("command", ""), *hook.get("args", ())])) for event, hook in hooks]


def program_of(command: str) -> str:
    """The first word of a command line, which `init` may have put in single quotes."""
    if command.startswith("'"):
        return command[1:].partition("' ")[0].replace("'\"'\"'", "'")
    return command.removeprefix("PYTHONPATH= ").split()[0]


def can_start(command: str) -> bool:
    """Whether the leafnote that a registered command names is there."""
    program = program_of(command.removeprefix("${PYTHONPATH+unset PYTHONPATH}; "))
    if program == "leafnote":
        return launcher.on_path()
    if not is_ours(command):
        return os.path.isfile(program) or not os.path.isabs(program)
    # A virtual environment that was made anew has its Python back, but not leafnote.
    script = os.path.join(os.path.dirname(program), launcher.SCRIPT)
    return program == sys.executable.replace(os.sep, "/") or (os.path.isfile(program) and os.path.isfile(script))


def is_outranked(host: Host, scope: str, root: str, event: str) -> bool:
    """Whether a more specific registration will answer this event."""
    above = SCOPES[: SCOPES.index(scope)] if scope in SCOPES else SCOPES
    files = {settings_file(host, other, root) for other in above} | set(inherited_files(host, root))
    if scope in SCOPES:
        files.discard(settings_file(host, scope, root))
    return any(_answers(file, event) for file in files)


def _answers(file: str, event: str) -> bool:
    if not os.path.isfile(file):
        return False
    try:
        with open(file, "rb") as stream:
            commands = commands_in(json.loads(stream.read()))
    except (OSError, ValueError, AttributeError, TypeError):
        return False  # The host cannot read it either.
    return any(name == event and runs_leafnote(command) and can_start(command) for name, command in commands)
