"""Checks of the installation. The registered hooks are run for real."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator

from leafnote.doctor.finding import Finding
from leafnote.events.dispatch import PROBE
from leafnote.hosts.scopes import PORTABLE, SCOPES, can_start, commands_in
from leafnote.problem import Problem
from leafnote.project import MEMORY, Project
from leafnote.session import state
from leafnote.setup import git_setup
from leafnote.setup.registration import left_in_main_checkout, settings_files
from leafnote.setup.settings import TIMEOUT_SECONDS, SettingsFile, hook_command
from leafnote.store.snapshot import Snapshot


def check_hooks(snapshot: Snapshot) -> Iterator[Finding]:
    project = snapshot.project
    found, unreadable = settings_files(project)
    yield from map(Finding, unreadable)
    registered = [file for _, file in found if file.leafnote_commands()]
    for file in registered:
        yield from _check_file(project, file)
    for _, file in found:
        others = (command for event, command in commands_in(file.settings) if event == "SessionStart")
        if any(f"{MEMORY}/MEMORY.md" in str(command) for command in others):
            yield Finding(Problem("index_twice", file=file.shown))
    left_behind = left_in_main_checkout(project)
    yield from (Finding(Problem("no_hooks_in_worktree", host=host)) for host in left_behind)
    # Hooks that have fired without being registered are the plugin's.
    if not (registered or left_behind or state.last_firings(project)):
        yield Finding(Problem("no_hooks"))
    if snapshot.repository.top and project.has_memory and not git_setup.has_driver(snapshot.repository):
        yield Finding(Problem("no_merge_driver"), fix=lambda _: git_setup.set_up_driver(project))


def _check_file(project: Project, file: SettingsFile) -> Iterator[Finding]:
    host, commands = file.host, file.leafnote_commands()
    if missing := [hook.event for hook in host.hooks if hook.event not in dict(commands)]:
        yield Finding(Problem("hooks_missing", file=file.shown, events=", ".join(missing), host=host.name))
    # The file may have come with a clone, so only a command that `init` itself would write is run.
    parts = range(1, host.parts + 1)
    own = {hook_command(host, scope, portable, n) for scope in SCOPES for portable in (True, False) for n in parts}
    for command, event in {command: event for event, command in commands}.items():
        values = {"file": file.shown, "host": host.name}
        if not can_start(command):
            is_portable = command.startswith(PORTABLE)
            yield Finding(Problem("not_on_path" if is_portable else "hook_gone", **values), is_error=not is_portable)
        elif command not in own:
            yield Finding(Problem("hook_not_run", **values))
        elif reason := _failure(project, command, event):
            yield Finding(Problem("hook_failed", reason=reason, **values), is_error=True)
        else:
            continue
        break


def _failure(project: Project, command: str, event: str) -> str:
    """Why the hook did not answer, or nothing if it did."""
    answer = os.urandom(8).hex()
    try:
        done = subprocess.run(
            [shutil.which("sh") or "/bin/sh", "-c", command],
            input=json.dumps({"hook_event_name": event, "session_id": "doctor", "cwd": project.root}),
            env={**os.environ, "CLAUDE_PROJECT_DIR": project.root, PROBE: answer},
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
