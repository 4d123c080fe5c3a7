"""Read one event, answer it, and exit 0 whatever happens. Exit 2 would swallow the user's prompt."""

from __future__ import annotations

import json
import os
import select
import sys

from leafnote.hosts import launch_folder, read_event
from leafnote.memory.project import project_at
from leafnote.system.disk import make_own_folder

EVENT_LIMIT = 32 * 1024 * 1024
INPUT_SECONDS = 2.0


def run_hook(arguments: list[str], event_name: str = "") -> None:
    """`event_name` serves for an event that does not name itself."""
    try:
        if output := _answer(arguments, event_name):
            # Escaped JSON is the same in every locale, and Gemini can corrupt large raw UTF-8.
            sys.stdout.buffer.write(json.dumps(output).encode() + b"\n")
            sys.stdout.buffer.flush()
    except BaseException as error:  # The last resort: even the fault could not be reported.
        print(f"leafnote: {error!r}", file=sys.stderr, flush=True)


def _answer(arguments: list[str], event_name: str) -> dict[str, object]:
    payload = _read_payload()
    if os.environ.get("LEAFNOTE_READER"):  # The host runs as our reader.
        return {}
    words = [word for argument in arguments for word in argument.split("=", 1)]
    options = dict(zip(words[::2], words[1::2], strict=False))
    project = project_at(launch_folder(payload or {}, options))
    if not project.folders:
        from leafnote.memory.keeping import keep_whole

        keep_whole(project)
        if options.get("--scope") == "user":
            make_own_folder(project.personal.folder)  # With it, every project has a private memory.
        if not (project.folders or project.repository.is_sparse):
            return {}
    event = read_event({"hook_event_name": event_name, **payload} if payload is not None else {}, options)
    if event.is_idle:
        return {}
    from leafnote.hooks.dispatch import dispatch  # Outside a project, or after a success, nothing more is imported.

    return dispatch(project, event)


def _read_payload() -> dict[str, object] | None:
    """None for anything but one JSON object."""
    data = bytearray()
    # Windows cannot wait on a pipe; there the host's timeout is the bound.
    while len(data) <= EVENT_LIMIT and (os.name == "nt" or select.select([0], [], [], INPUT_SECONDS)[0]):
        if not (chunk := os.read(0, 1024 * 1024)):
            break
        data += chunk
    try:
        payload = json.loads(data.decode("utf-8", "replace").removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return None
    return payload if isinstance(payload, dict) and len(data) <= EVENT_LIMIT else None
