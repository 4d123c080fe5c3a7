"""Where hooks are registered. When several registrations are present, only the most specific one speaks."""

from __future__ import annotations

import json
import os

from leafnote import launcher
from leafnote.git import Repository
from leafnote.hosts.host import Host
from leafnote.project import home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SCOPES = ("local", "team", "user")  # The most specific first. The plugin comes after them all.
PORTABLE = "PYTHONPATH= leafnote"


def host_folder(host: Host) -> str:
    variable, name = host.home_folder
    return os.environ.get(variable) or os.path.join(home(), name)


def settings_file(host: Host, scope: str, root: str) -> str:
    if scope == "user":
        return os.path.realpath(os.path.join(host_folder(host), os.path.basename(host.team_file)))
    return os.path.join(root, *(host.local_file if scope == "local" else host.team_file).split("/"))


def inherited_files(host: Host, folder: str) -> list[str]:
    """The local settings of other folders that also apply to a session in `folder`."""
    repository = Repository(folder)
    roots = filter(None, (repository.top, repository.main_checkout)) if host.local_is_shared else ()
    return [settings_file(host, "local", root) for root in roots]


def is_ours(command: object) -> bool:
    return isinstance(command, str) and "leafnote hook " in command.replace("'", "").replace('"', "") + " "


def commands_in(settings: dict[str, Any]) -> list[tuple[str, str]]:
    """Every event and command in a host's settings."""
    events = settings.get("hooks", {}).items()
    return [
        (event, hook.get("command", ""))
        for event, groups in events
        for group in groups
        for hook in group.get("hooks", ())
    ]


def can_start(command: str) -> bool:
    """Whether the program that a registered command names is there."""
    if command.startswith((PORTABLE, "leafnote ")):
        return launcher.on_path()
    return os.path.isfile(
        command[1:].partition("' ")[0].replace("'\"'\"'", "'") if command[0] == "'" else command.split()[0]
    )


def is_outranked(host: Host, scope: str, root: str) -> bool:
    """Whether a more specific registration will answer this event."""
    above = SCOPES[: SCOPES.index(scope)] if scope in SCOPES else SCOPES
    files = {settings_file(host, other, root) for other in above} | set(inherited_files(host, root))
    if scope in SCOPES:
        files.discard(settings_file(host, scope, root))
    return any(map(_has_working_hooks, files))


def _has_working_hooks(file: str) -> bool:
    if not os.path.isfile(file):
        return False
    try:
        with open(file, "rb") as stream:
            commands = commands_in(json.loads(stream.read()))
    except (OSError, ValueError, AttributeError, TypeError):
        return False  # The host cannot read it either.
    return any(is_ours(command) and can_start(command) for _, command in commands)
