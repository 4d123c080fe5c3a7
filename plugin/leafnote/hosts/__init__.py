"""What differs between the hosts, in one small file each."""

from __future__ import annotations

from leafnote.hosts.claude import Claude
from leafnote.hosts.codex import Codex
from leafnote.hosts.gemini import Gemini
from leafnote.hosts.host import Host

HOSTS: dict[str, Host] = {host.name: host for host in (Claude(), Codex(), Gemini())}


def detect(payload: dict[str, object]) -> Host:
    """The host that sent an event, for a command that was registered without `--host`."""
    return next((host for host in HOSTS.values() if host.sent(payload)), HOSTS["claude"])
