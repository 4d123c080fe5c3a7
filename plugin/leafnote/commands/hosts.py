"""What concerns the hosts: telling of registrations, `uninstall`, and the commands that hosts and agents run."""

import os
import sys
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from importlib.util import find_spec
from itertools import product
from typing import Annotated

import typer

from leafnote.commands import console
from leafnote.commands.console import Json, tell, warn
from leafnote.hooks.run import run_hook
from leafnote.hosts import HOSTS, git_setup
from leafnote.hosts.host import BLOCK, MAIN, OWN
from leafnote.hosts.registration import Registration, active_plugins, registrations, unregister
from leafnote.hosts.settings import ALLOWED
from leafnote.memory.project import Project, project_at
from leafnote.memory.starter import Written
from leafnote.memory.template import Step
from leafnote.problem import Problem
from leafnote.system import launcher
from leafnote.system.disk import is_within
from leafnote.system.git import Repository

app = typer.Typer()

HostOrNone = StrEnum("HostOrNone", [*HOSTS, "none"])  # type: ignore[misc]
Hosts = Annotated[list[HostOrNone] | None, typer.Option()]


class Scope(StrEnum):
    local = "local"
    team = "team"
    user = "user"


class Guide(StrEnum):
    remember = "remember"
    review = "review"
    grow_tree = "grow-tree"
    learn = "learn"


@dataclass
class Report:
    root: str
    files: Written = field(default_factory=Written)
    merge_driver: bool = False  # Whether this run set it up, or removed it.
    hooks: list[Registration] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    template: list[Step] = field(default_factory=list)

    def exit_with_json(self, **more: object) -> None:
        lists = {"template": list(map(asdict, self.template)), "hooks": list(map(asdict, self.hooks))}
        problems = list(map(console.templates().explain, self.problems))
        done = {"root": self.root, **self.files.each_once(), "merge_driver": self.merge_driver}
        console.print_json({**done, **lists, "problems": problems, **more})
        raise typer.Exit(bool(problems))

    def exit_on_problems(self) -> None:
        for problem in self.problems:
            console.complain(problem)
        if self.problems:
            raise typer.Exit(1)


def project_to_set_up() -> Project:
    """In a submodule it is the submodule, though that uses its superproject's memory."""
    project, checkout = project_at("."), Repository(".").top
    return Project(checkout) if checkout and not is_within(project.root, checkout) else project


def chosen_hosts(given: list[HostOrNone] | None, default: list[str]) -> list[str]:
    return list(dict.fromkeys(name.value for name in given if name != "none")) if given else default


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
    _line(f"trust_{host.name}", "yellow")


def _line(key: str, style: str = "", /, **values: object) -> None:
    console.line(console.templates()(f"hosts.{key}", **values), style)


@app.command()
def uninstall(host: Hosts = None, scope: Scope | None = None, as_json: Json = False) -> None:
    project = project_to_set_up()
    report = _unregister(project, chosen_hosts(host, list(HOSTS)), scope or "")
    if as_json:
        report.exit_with_json()
        return
    _tell_unregistered(project, report.hooks)
    if report.merge_driver:
        tell("merge_driver_removed")
    report.exit_on_problems()
    tell("uninstalled" if report.hooks else "nothing_registered")


def _unregister(project: Project, hosts: list[str], asked_scope: str) -> Report:
    """What is committed is the team's, and goes only when it is named."""
    report, scopes = Report(project.root), [asked_scope] if asked_scope else ["local", "team"]
    if asked_scope != "user" and (found := project.repository.problems()):
        raise found[0]
    for host, scope in product(map(HOSTS.__getitem__, hosts), scopes):
        try:
            is_named = asked_scope in ("team", "user") or (host.layout == BLOCK and len(hosts) < len(HOSTS))
            report.hooks += filter(None, [unregister(project, host, scope, is_named)])
        except Problem as problem:
            if problem.args not in [other.args for other in report.problems]:
                report.problems.append(problem)
    if "local" in scopes and len(hosts) == len(HOSTS) and not registrations(project):
        report.merge_driver = git_setup.remove_driver(project)
    return report


def _tell_unregistered(project: Project, removed: list[Registration]) -> None:
    """What was removed, and what still runs."""
    for registration in removed:
        if HOSTS[registration.host].layout == BLOCK:
            _line("block_removed", file=registration.file)
        else:
            tell("unregistered", **asdict(registration))
    for left in registrations(project):
        own_file = HOSTS[left.host].local_file if left.scope == "local" else HOSTS[left.host].team_file
        is_elsewhere = left.scope != "user" and os.path.isabs(left.file)  # As a worktree runs the main checkout's.
        warn("still_registered", folder=left.file.removesuffix(own_file) * is_elsewhere, **asdict(left))
    for host, plugin in active_plugins(project):
        _line("plugin_active", "yellow", host=host.name, command=f"{host.plugin_removal} {launcher.shell_word(plugin)}")


@app.command()
def guide(topic: Guide) -> None:
    console.line(console.templates().render_file(f"skills/{topic.value}.md", leafnote=launcher.agent_command()))


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def hook(context: typer.Context) -> None:
    """`entry` runs a hook without loading Typer. It stands here for the help."""
    run_hook(context.args)


@app.command()
def mcp() -> None:
    if not find_spec("mcp"):
        raise Problem("no_mcp", python=launcher.shell_word(sys.executable))
    from leafnote.commands.mcp import serve

    serve(console.templates())
