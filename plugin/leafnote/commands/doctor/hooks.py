"""Checks of the installation. The registered hooks are run for real."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator

from leafnote.commands.doctor import Finding
from leafnote.hooks.dispatch import PROBE
from leafnote.hosts import git_setup, registration
from leafnote.hosts.commands import can_start, is_portable, own_commands
from leafnote.hosts.host import Host
from leafnote.hosts.host_files import HostFile
from leafnote.hosts.settings import TIMEOUT_SECONDS
from leafnote.memory import state
from leafnote.memory.layer import Layer
from leafnote.memory.places import MEMORY
from leafnote.memory.project import Project
from leafnote.problem import Problem


def check_hooks(layer: Layer) -> Iterator[Finding]:
    project = layer.project
    found, unreadable = registration.host_files(project)
    yield from map(Finding, unreadable)
    registered = [(scope, file) for scope, file in found if file.leafnote_commands()]
    for scope, file in registered:
        yield from _check_file(project, scope, file)
    for _, file in found:
        if any(hook.event == "SessionStart" and f"{MEMORY}/MEMORY.md" in hook.line for hook in file.commands()):
            yield Finding(Problem("index_twice", file=file.shown))
    left_behind = registration.left_in_main_checkout(project)
    yield from (Finding(Problem("no_hooks_in_worktree", host=host)) for host in left_behind)
    yield from map(Finding, registration.ignored_in_worktree(project))
    # Hooks that have fired without being registered are the plugin's.
    if not (registered or left_behind or state.last_firings(project) or registration.has_block(project)):
        yield Finding(Problem("no_hooks"))
    is_shared = any(team.exists for team in project.teams)
    if (
        layer.repository.top
        and is_shared
        and not (git_setup.has_driver(layer.repository) or layer.repository.problems())
    ):
        yield Finding(Problem("no_merge_driver"), fix=lambda _: git_setup.set_up_driver(project))


def last_runs(project: Project) -> dict[str, float | None]:
    """When each host's hooks last ran here. None for a host that is registered, and whose hooks never have."""
    runs: dict[str, float | None] = dict.fromkeys(found.host for found in registration.registrations(project))
    for hook, at in sorted(state.last_firings(project).items(), key=lambda firing: firing[1]):
        runs[hook.partition(" ")[0]] = at
    return runs


def _check_file(project: Project, scope: str, file: HostFile) -> Iterator[Finding]:
    host, ours = file.host, file.our_commands()
    values = {"file": file.shown, "host": host.name}
    events = {command.event for command in file.leafnote_commands()}
    missing = [hook.event for hook in host.hooks if hook.event not in events]
    if missing:
        yield Finding(Problem("hooks_missing", events=", ".join(missing), scope=scope, **values))
    if fault := _first_fault(project, file, values):
        yield fault
    elif ours and not missing and not file.is_current(scope, is_portable(ours[0].line)):
        yield Finding(Problem("hooks_outdated", scope=scope, **values))


def _first_fault(project: Project, file: HostFile, values: dict[str, str]) -> Finding | None:
    # The file may have come with a clone, so only a command that `init` itself would write is run.
    own = own_commands(file.host)
    for command in dict.fromkeys(command.line for command in file.leafnote_commands()):
        if not can_start(command):
            portable = is_portable(command)
            return Finding(Problem("not_on_path" if portable else "hook_gone", **values), is_error=not portable)
        if command not in own:
            return Finding(Problem("hook_not_run", **values))
        if reason := _failure(project, command, file.host):
            return Finding(Problem("hook_failed", reason=reason, **values), is_error=True)
    return None


def _failure(project: Project, command: str, host: Host) -> str:
    """Why the hook did not answer, or nothing if it did."""
    answer = os.urandom(8).hex()
    is_powershell = command.startswith("& ")
    shell = ["powershell", "-NoProfile", "-Command"] if is_powershell else [shutil.which("sh") or "/bin/sh", "-c"]
    try:
        done = subprocess.run(
            [*shell, command],
            input=json.dumps({"hook_event_name": host.hooks[0].event, "session_id": "doctor", "cwd": project.root}),
            env={**os.environ, f"{host.name.upper()}_PROJECT_DIR": project.root, "PYTHONPATH": "", PROBE: answer},
            cwd=project.root,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return "" if answer in done.stdout else ((done.stderr or done.stdout).strip() or "-").split("\n")[-1]
