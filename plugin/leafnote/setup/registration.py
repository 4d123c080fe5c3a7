"""Register the hooks for one person, for the team or for all of a user's projects."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass

from leafnote import files
from leafnote.git import Repository
from leafnote.hosts import HOSTS
from leafnote.hosts.host import GROUPS, Host
from leafnote.hosts.scopes import PORTABLE, SCOPES, inherited_files, settings_file
from leafnote.problem import Problem
from leafnote.project import Project, config_home
from leafnote.setup import git_setup
from leafnote.setup.settings import SettingsFile


@dataclass
class Registration:
    host: str
    scope: str
    file: str
    portable: bool  # The command finds leafnote on the PATH, and names no path of this machine.
    changed: bool = False
    doubled: bool = False  # The file also has leafnote hooks that were registered by hand.


def open_settings(project: Project, host: Host, scope: str) -> SettingsFile:
    path = settings_file(host, scope, project.root)
    return SettingsFile(host, path, project.shown(path))


def register(project: Project, host: Host, scope: str, private: bool = False) -> Registration:
    file = open_settings(project, host, scope)
    portable = scope == "team" or (scope == "local" and _may_be_committed(project, host, file))
    if private and portable:
        raise Problem("not_private", file=file.shown, host=host.name)
    if portable and host.local_file == host.team_file:
        scope = "team"
    if scope == "local" and not portable:
        git_setup.keep_out_of_git(project, file.path)
    doubled = file.leafnote_commands() != file.our_commands()
    changed = file.register(scope, portable)
    if scope == "team":
        git_setup.let_into_git(project, file.path)
    return Registration(host.name, scope, file.shown, portable, changed, doubled)


def _may_be_committed(project: Project, host: Host, file: SettingsFile) -> bool:
    """Codex and Gemini have one file for the person and the team. One that was there before is not ours to hide."""
    repository = Repository(project.root)
    if repository.tracks(file.path):
        return True
    if host.local_file != host.team_file or not file.text:
        return False
    is_personal = any(not command.startswith(PORTABLE) for _, command in file.our_commands())
    return not (is_personal or repository.ignores(file.path))


def unregister(project: Project, host: Host, scope: str) -> Registration | None:
    if host.layout != GROUPS:
        return None
    file = open_settings(project, host, scope)
    if not file.our_commands():
        return None
    file.unregister()
    # A file with the user's other personal settings stays out of git.
    if scope != "user" and not os.path.exists(file.path):
        git_setup.let_into_git(project, file.path)
    return Registration(host.name, scope, file.shown, portable=False, changed=True)


def settings_files(project: Project) -> tuple[list[tuple[str, SettingsFile]], list[Problem]]:
    """Every host's settings that exist, each with its scope, and what is wrong with those that cannot be read."""
    found: dict[str, tuple[str, SettingsFile]] = {}
    problems: dict[str, Problem] = {}
    for host in (host for host in HOSTS.values() if host.layout == GROUPS):
        places = [(scope, settings_file(host, scope, project.root)) for scope in SCOPES]
        for scope, path in places + [("local", path) for path in inherited_files(host, project.root)]:
            try:
                if os.path.lexists(path):
                    found.setdefault(path, (scope, SettingsFile(host, path, project.shown(path))))
            except Problem as problem:
                problems[path] = problem
    return list(found.values()), list(problems.values())


def registrations(project: Project) -> list[Registration]:
    found = []
    for scope, file in settings_files(project)[0]:
        if commands := [command for _, command in file.leafnote_commands()]:
            scope = "team" if "--scope team" in commands[0] else scope
            found.append(Registration(file.host.name, scope, file.shown, commands[0].startswith(PORTABLE)))
    return found


def left_in_main_checkout(project: Project) -> list[str]:
    """In a git worktree, the hosts that have hooks in the main checkout and none here."""
    repository = Repository(project.root)
    if repository.main_checkout == repository.top:
        return []
    main = Project(os.path.join(repository.main_checkout, os.path.relpath(project.root, repository.top)))
    return sorted({found.host for found in registrations(main)} - {found.host for found in registrations(project)})


def record_python() -> None:
    """Tell the plugin's launcher which Python has leafnote. It has other ways, so a read-only home is no fault."""
    with suppress(OSError, Problem):
        files.write_text(os.path.realpath(os.path.join(config_home(), "leafnote", "python")), sys.executable + "\n")
