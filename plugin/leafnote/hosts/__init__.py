"""What differs between the hosts, in one file each. A new host is a module with a `HOST`, and its name in `NAMES`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.host import Event, Host

NAMES = (
    "claude",
    "codex",
    "gemini",
    "copilot",
    "qwen",
    "opencode",
    "cursor",
    "agents",
)


class Hosts:
    """The hosts by name. Each is imported when it is asked for, so that a hook loads only its own."""

    def __getitem__(self, name: str) -> Host:
        if name not in NAMES:
            raise KeyError(name)
        __import__(f"{__name__}.{name}")  # importlib itself would be two more imports.
        host: Host = sys.modules[f"{__name__}.{name}"].HOST
        return host

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)

    def values(self) -> list[Host]:
        return [self[name] for name in NAMES]


HOSTS = Hosts()


def detect(payload: dict[str, object]) -> str:
    """Which host runs a hook that was registered for Claude Code, or for no host in particular."""
    variable = os.environ.get
    if "cursor_version" in payload:
        return "cursor"
    # One host may be started from the other's shell, and inherit its variables. Claude Code sends no timestamp.
    if variable("COPILOT_CLI") and ("timestamp" in payload or not variable("CLAUDECODE")):
        return "copilot"
    # Codex can install the Claude Code plugin. Only Codex gives that plugin PLUGIN_ROOT.
    if "turn_id" in payload or variable("PLUGIN_ROOT", "") == variable("CLAUDE_PLUGIN_ROOT"):
        return "codex"
    is_geminis = payload.get("hook_event_name") in ("BeforeAgent", "AfterAgent", "BeforeTool", "AfterTool")
    return "gemini" if is_geminis or payload.get("session_id") == variable("GEMINI_SESSION_ID", False) else "claude"


def _caller(payload: dict[str, object], options: dict[str, str]) -> str:
    named = options.get("--host", "")
    return named if named in NAMES and named != "claude" else detect(payload)


def read_event(payload: dict[str, object], options: dict[str, str]) -> Event:
    """`options` are those of the hook's command line."""
    event = HOSTS[_caller(payload, options)].read(payload)
    part = options.get("--part", "")
    event.part = max(int(part), 1) if part.isdecimal() else 1
    event.registration = f"{options.get('--host', '')} {options.get('--scope', '')}"
    return event


def launch_folder(payload: dict[str, object], options: dict[str, str]) -> str:
    """The folder in which the session started. Another host's variable may be inherited, and does not count."""
    roots = payload.get("workspace_roots")
    folder = roots[0] if isinstance(roots, list) and roots else payload.get("cwd")
    own = os.environ.get(f"{_caller(payload, options).upper()}_PROJECT_DIR")
    return own or (folder if isinstance(folder, str) else ".")
