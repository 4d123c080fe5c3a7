"""What differs between the hosts, in one small file each."""

from __future__ import annotations

import os

from leafnote.hosts.claude import Claude
from leafnote.hosts.codex import Codex
from leafnote.hosts.event import Event
from leafnote.hosts.gemini import Gemini
from leafnote.hosts.host import Host

HOSTS: dict[str, Host] = {host.name: host for host in (Claude(), Codex(), Gemini())}


def detect(payload: dict[str, object]) -> Host:
    """The host that sent an event, for a command that was registered without `--host`."""
    return next((host for host in HOSTS.values() if host.sent(payload)), HOSTS["claude"])


def read_event(payload: dict[str, object], options: dict[str, str]) -> Event:
    """`options` are those of the hook's command line."""
    event = (HOSTS.get(options.get("--host", "")) or detect(payload)).read(payload)
    part = options.get("--part", "")
    event.part = max(int(part), 1) if part.isdecimal() else 1
    event.registration = f"{options.get('--host', '')} {options.get('--scope', '')}"
    return event


def launch_folder(payload: dict[str, object]) -> str:
    """The folder in which the session started."""
    cwd = payload.get("cwd")
    return os.environ.get("CLAUDE_PROJECT_DIR") or (cwd if isinstance(cwd, str) else ".")
