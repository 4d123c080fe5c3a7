"""What `init`, `uninstall` and `doctor` print about the hosts."""

import time
from dataclasses import asdict

from leafnote import launcher
from leafnote.cli import console
from leafnote.cli.console import tell, warn
from leafnote.doctor.hooks import last_runs
from leafnote.git import Repository
from leafnote.hosts import HOSTS
from leafnote.hosts.host import BLOCK, MAIN, OWN
from leafnote.project import Project
from leafnote.setup.registration import Registration, active_plugins, registrations
from leafnote.setup.settings import ALLOWED


def tell_registered(project: Project, registration: Registration) -> None:
    host = HOSTS[registration.host]
    if host.layout == BLOCK:
        _line("block_written", file=registration.file, changed=registration.changed)
        return
    tell("registered" if registration.changed else "registered_already", **asdict(registration))
    if registration.doubled:
        warn("doubled", file=registration.file)
    if not registration.changed:
        return
    if host.allow_list:
        tell("allowed", commands=", ".join(f"leafnote {name}" for name in ALLOWED))
    if registration.portable and not launcher.on_path():
        warn("portable_needs_path")
    if registration.scope == "local" and Repository(project.root).top:
        if host.in_worktree == OWN:
            tell("worktrees", host=host.name)
        elif host.in_worktree == MAIN:
            _line("worktree_needs_folder", host=host.name, folder=host.team_file.rpartition("/")[0])
    # The first three hosts' texts stay in cli.yaml, where projects may have overridden them.
    if (key := f"trust_{host.name}") in console.templates().catalog("cli"):
        warn(key)
    else:
        _line(key, "yellow")


def tell_unregistered(project: Project, removed: list[Registration]) -> None:
    """What was removed, and what still runs."""
    for registration in removed:
        if HOSTS[registration.host].layout == BLOCK:
            _line("block_removed", file=registration.file)
        else:
            tell("unregistered", **asdict(registration))
    for left in registrations(project):
        warn("still_registered", **asdict(left))
    for host, plugin in active_plugins(project):
        _line("plugin_active", "yellow", host=host.name, command=f"{host.plugin_removal} {plugin}")


def tell_last_runs(project: Project) -> None:
    for host, at in last_runs(project).items():
        if at is None:
            _line("never_ran", host=host)
        else:
            _line("last_ran", host=host, at=time.strftime("%Y-%m-%d %H:%M", time.localtime(at)))


def _line(key: str, style: str = "", /, **values: object) -> None:
    console.line(console.templates()(f"hosts.{key}", **values), style)
