"""Put a request to the reader's model, and find the answer in what it prints."""

import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any

from leafnote.capture import turns
from leafnote.hosts import HOSTS
from leafnote.hosts.host import Call
from leafnote.memory.contents import Contents
from leafnote.memory.state import State
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.process import run_bounded
from leafnote.text.plain import utf8
from leafnote.text.secrets import redact

DEADLINE_SECONDS = 120
DAILY_CALLS = 60  # That the hooks start, in all projects together.
MOST_OPENINGS = 300  # Of objects, that are tried in an output.
SAID_SHOWN = 300


@contextmanager
def only_reader(wait: float) -> Iterator[None]:
    with files.lock(turns.lock_folder(), wait) as is_held:
        if not is_held:
            raise Problem("reader_busy")
        yield


def count_call() -> None:
    """Before the call, so that one which is killed counts too. The caller is the only reader."""
    path, today = os.path.join(turns.lock_folder(), "calls"), str(date.today())
    with files.about(path):
        calls = [day for day in files.read_optional(path).split() if day == today]
        if len(calls) >= DAILY_CALLS:
            raise Problem("reader_cap", count=DAILY_CALLS)
        files.write_text(path, "\n".join([*calls, today]))


def as_text(request: Mapping[str, object]) -> str:
    return json.dumps(request, ensure_ascii=False, separators=(",", ":"))


def ask(memory: Contents, request: Mapping[str, Any], host: str, provider: str) -> str:
    """What the model answers. With `reader: host`, it is that host's, at that provider."""
    setting = memory.config.reader
    with tempfile.TemporaryDirectory(prefix="leafnote-reader-", ignore_cleanup_errors=True) as folder:
        if isinstance(setting, list):
            call: Call | None = Call([os.path.expanduser(setting[0]), *setting[1:]], {}, {})
        else:
            call = HOSTS[host].reader(provider, memory.templates("reader.system"), request["schema"])
        if not call:
            raise Problem("reader_unreachable", host=host)
        for name, text in call.files.items():
            files.write_text(os.path.join(os.path.realpath(folder), name), text)
        given = utf8(as_text(request))
        with State(memory.project) as state:
            state.append("calls", "INSERT INTO calls VALUES (?, ?)", time.time(), len(given))
        try:
            output = run_bounded(_found(call.command), given, folder, _variables(call, folder), DEADLINE_SECONDS)
        except Problem as problem:
            problem.values |= {"said": redact(str(problem.values.get("said", "")))[-SAID_SHOWN:]}
            problem.values |= {"host": host if setting == turns.HOST else ""}
            raise
    text = output.decode("utf-8", "replace")
    return HOSTS[host].answer_in(text) if setting == turns.HOST else text


def _found(command: list[str]) -> list[str]:
    """No program of the project's may be run in the reader's place."""
    path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    program = command[0] if os.path.dirname(command[0]) else shutil.which(command[0], path=path)
    return [program or command[0], *command[1:]]


def _variables(call: Call, folder: str) -> dict[str, str]:
    """Without those by which a host would take itself for a part of the session, or find the project."""
    inherited = {key: value for key, value in os.environ.items() if not key.endswith(("_PROJECT_DIR", "_SESSION_ID"))}
    inherited.pop("CLAUDECODE", None)
    return inherited | {"PWD": folder, "LEAFNOTE_READER": "1", "LEAFNOTE_CAPTURE": "off"} | call.variables


def answer_in(output: str, *keys: str) -> dict[str, Any]:
    """The last JSON object with one of `keys`. A model may put it in a fence, or think aloud before it."""
    if output.strip().strip("`").removeprefix("json").strip() == "{}":
        return {}
    found: dict[str, Any] | None = None
    end = 0
    for opening, _ in zip(re.finditer(r'\{\s*"', output), range(MOST_OPENINGS), strict=False):
        with suppress(ValueError, RecursionError):
            if opening.start() >= end:
                value, end = json.JSONDecoder(strict=False).raw_decode(output, opening.start())
                is_answer = any(isinstance(value.get(key), list) for key in keys) and "instructions" not in value
                found = value if is_answer else found
    if found is None:
        raise Problem("reader_nonsense", said=redact(" ".join(output[:2000].split()))[:SAID_SHOWN])
    return found
