"""Register the hooks for one person, for the team or for all of a user's projects."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from leafnote.hosts import HOSTS, git_setup
from leafnote.hosts.commands import SCOPES, is_portable
from leafnote.hosts.host import BLOCK, BOTH, GROUPS, LIST, MAIN, SCRIPT, Host
from leafnote.hosts.host_files import BlockFile, HostFile, ScriptFile
from leafnote.hosts.settings import ServersFile, SettingsFile
from leafnote.memory.project import Project
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import config_home, home, is_within
from leafnote.system.git import Repository

LAYOUTS: dict[str, type[HostFile]] = {GROUPS: SettingsFile, LIST: SettingsFile, SCRIPT: ScriptFile, BLOCK: BlockFile}


@dataclass
class Registration:
    host: str
    scope: str
    file: str
    portable: bool  # The command finds leafnote on the PATH, and names no path of this machine.
    changed: bool = False
    doubled: bool = False  # The file also has leafnote hooks that were registered by hand.


def register(project: Project, host: Host, scope: str, private: bool = False) -> Registration:
    """With `private`, nothing is written that `git status` would show."""
    if host.layout == BLOCK and (private or scope == "user"):
        raise Problem("block_is_shared", file=host.team_file)
    owner = _owner(project, host, scope)
    opened = [kind(project, host, path, scope == "user") for kind, path in _places(owner, host, scope)]
    portable = {file: scope == "team" or (scope == "local" and _may_be_committed(owner, file)) for file in opened}
    hooks = opened[0]
    is_teams = portable[hooks] and host.local_file == host.team_file
    registration = Registration(host.name, "team" if is_teams else scope, hooks.shown, portable[hooks])
    registration.doubled = hooks.leafnote_commands() != hooks.our_commands()
    # Whatever can be refused is refused before anything is written.
    texts = {file: file.with_leafnote(registration.scope, portable[file]) for file in opened}
    for file in opened:
        if scope == "local" and not portable[file]:
            git_setup.keep_out_of_git(owner, file.path)
        if private and scope != "user" and (portable[file] or git_setup.shows_in_git(owner, file.path)):
            raise Problem("not_private", file=file.shown, host=host.name)
    for file, text in texts.items():
        registration.changed |= file.save(text)
        if registration.scope == "team" and portable[file]:
            git_setup.let_into_git(owner, file.path)
    if owner is not project and not os.path.lexists(folder := _host_folder(project, host)):
        with files.about(project.shown(folder)):
            os.mkdir(folder)  # Without this folder, Codex runs no project hook in a worktree.
    return registration


def unregister(project: Project, host: Host, scope: str, committed_too: bool) -> Registration | None:
    owner, removed = _owner(project, host, scope), []
    for kind, path in _places(owner, host, scope):
        file = _open(project, host, kind, path, scope) if _has_scope(project, host, scope, path) else None
        if file and (committed_too or not Repository(owner.root).tracks(file.path)):
            removed += [file] if file.save(file.without_leafnote()) else []
    # A file with the user's other personal settings stays out of git.
    for file in removed:
        if scope != "user" and not os.path.exists(file.path):
            git_setup.let_into_git(owner, file.path)
    return Registration(host.name, scope, removed[0].shown, portable=False, changed=True) if removed else None


def host_files(project: Project) -> tuple[list[tuple[str, HostFile]], list[Problem]]:
    """Every file with hooks that applies here, each with its scope, and what is wrong with the unreadable ones."""
    found: dict[str, tuple[str, HostFile]] = {}
    problems: dict[str, Problem] = {}
    for host in (host for host in HOSTS.values() if host.hooks):
        for scope, path in (one for one in _applying(project, host) if _has_scope(project, host, *one)):
            try:
                if path not in found and (file := _open(project, host, LAYOUTS[host.layout], path, scope)):
                    is_teams = any("--scope team" in command.line for command in file.leafnote_commands())
                    found[path] = ("team" if is_teams else scope, file)
            except Problem as problem:
                problems[path] = problem
    return list(found.values()), list(problems.values())


def registrations(project: Project) -> list[Registration]:
    return [
        Registration(file.host.name, scope, file.shown, is_portable(commands[0].line))
        for scope, file in host_files(project)[0]
        if (commands := file.leafnote_commands())
    ]


def has_block(project: Project) -> bool:
    """Whether AGENTS.md points agents at the memory."""
    host = HOSTS["agents"]
    with suppress(Problem):
        file = BlockFile(project, host, project.path(host.team_file))
        return file.without_leafnote() != file.text
    return False


def left_in_main_checkout(project: Project) -> list[str]:
    """In a git worktree, the hosts that have hooks in the main checkout and none here."""
    if (main := _in_main_checkout(project)) is project:
        return []
    return sorted({found.host for found in registrations(main)} - {found.host for found in registrations(project)})


def ignored_in_worktree(project: Project) -> Iterator[Problem]:
    """Hooks that only this worktree has, in a host that runs only the main checkout's."""
    working = {found.host for found in registrations(project)}
    for host in (host for host in HOSTS.values() if host.in_worktree == MAIN and host.name not in working):
        with suppress(Problem):
            file = _open(project, host, LAYOUTS[host.layout], _hooks_path(project, host, "team"), "team")
            if file and file.leafnote_commands():
                yield Problem("only_main_hooks", file=file.shown, host=host.name)


def active_plugins(project: Project) -> list[tuple[Host, str]]:
    """The hosts in which leafnote's plugin is switched on, each with its name there."""
    plugins = ((host, name) for host in HOSTS.values() for name in host.active_plugins(project.root))
    return [(host, name) for host, name in plugins if name.startswith("leafnote@")]


def record_python() -> None:
    """Tell the plugin's launcher which Python has leafnote. It has other ways, so a read-only home is no fault."""
    with suppress(OSError, Problem):
        files.write_text(os.path.realpath(os.path.join(config_home(), "leafnote", "python")), sys.executable + "\n")


def _hooks_path(project: Project, host: Host, scope: str) -> str:
    if scope == "user":
        return os.path.join(host.own_folder(), *host.user_file.split("/"))
    return project.path(host.local_file if scope == "local" else host.team_file)


def _has_scope(project: Project, host: Host, scope: str, path: str) -> bool:
    """In the home folder, the user's own settings lie where a project's would."""
    return scope == "user" or project.root != home() or not is_within(path, host.own_folder())


def _host_folder(project: Project, host: Host) -> str:
    return os.path.dirname(project.path(host.team_file))


def _places(project: Project, host: Host, scope: str) -> list[tuple[type[HostFile], str]]:
    """The files of one registration, the hooks' first."""
    if scope == "user" and not host.user_file:
        return []
    path = _hooks_path(project, host, scope)
    servers = [(ServersFile, os.path.join(os.path.dirname(path), host.mcp_file))] if host.mcp_file else []
    return [(LAYOUTS[host.layout], path), *servers]


def _applying(project: Project, host: Host) -> Iterator[tuple[str, str]]:
    """The scope and path of each file whose hooks the host would run in this project."""
    main = _in_main_checkout(project)
    for scope in SCOPES:
        if scope == "user" or host.in_worktree != MAIN:
            yield scope, _hooks_path(project, host, scope)
        elif os.path.isdir(_host_folder(project, host)):
            yield scope, _hooks_path(main, host, scope)
    if host.in_worktree == BOTH:
        repository = Repository(project.root)
        for root in filter(None, (repository.top, repository.main_checkout)):
            yield "local", os.path.join(root, *host.local_file.split("/"))


def _open(project: Project, host: Host, kind: type[HostFile], path: str, scope: str) -> HostFile | None:
    try:
        return kind(project, host, path, scope == "user") if os.path.lexists(path) else None
    except Problem:
        if kind is BlockFile:
            return None  # `init` cannot have written into an AGENTS.md that it cannot read.
        raise


def _in_main_checkout(project: Project) -> Project:
    """The same project in the checkout that this worktree was made from. Itself, if there is none."""
    repository = Repository(project.root)
    if repository.own == repository.common or os.path.basename(repository.common) != ".git":
        return project
    return Project(os.path.join(repository.main_checkout, os.path.relpath(project.root, repository.top)))


def _owner(project: Project, host: Host, scope: str) -> Project:
    """Where a registration is written. The team's stays in the worktree, to be committed there."""
    return _in_main_checkout(project) if scope == "local" and host.in_worktree == MAIN else project


def _may_be_committed(project: Project, file: HostFile) -> bool:
    """Some hosts have one file for the person and the team. One that was there before is not ours to hide."""
    repository = Repository(project.root)
    if file.host.layout == BLOCK or repository.tracks(file.path):
        return True
    if file.host.local_file != file.host.team_file or not file.text:
        return False
    return not (file.names_this_machine() or repository.ignores(file.path))
