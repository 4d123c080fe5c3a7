"""Put a request to the reader's model, and find the answer in what it prints."""

import json
import os
import re
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any

from leafnote.capture import turns
from leafnote.hosts import HOSTS
from leafnote.hosts.host import Call, Host
from leafnote.memory.contents import Contents
from leafnote.memory.state import State
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.process import run_bounded
from leafnote.text.plain import one_line, utf8
from leafnote.text.secrets import redact

DEADLINE_SECONDS = 120
DAILY_CALLS = 60  # That the hooks start, in all projects together.
MOST_OPENINGS = 300  # Of objects, that are tried in an output.
SAID_SHOWN = 300
COLOURS_AND_FRAMES = re.compile(r'\x1b\[[\d;]*m| at (async )?(\S+ \()?file://\S+|\\n at [^"]*')
# By these a host would take itself for a part of the session, or find the project or the editor.
OF_THE_SESSION = re.compile(
    r".*_(PROJECT_DIR|SESSION_ID)|CLAUDECODE|CLAUDE_CODE_(CHILD_.*|MESSAGING_.*|SSE_PORT)|(GEMINI_CLI|QWEN_CODE)_IDE_.*"
)


@contextmanager
def only_reader(wait: float) -> Iterator[None]:
    with files.lock(turns.lock_folder(), wait) as is_held:
        if not is_held:
            raise Problem("reader_busy")
        yield


def _count_call() -> None:
    """Before the call, so that one which is killed counts too. The caller is the only reader."""
    path, today = os.path.join(turns.lock_folder(), "calls"), str(date.today())
    with files.about(path):
        calls = [day for day in files.read_optional(path).split() if day == today]
        if len(calls) >= DAILY_CALLS:
            raise Problem("reader_cap", count=DAILY_CALLS)
        files.write_text(path, "\n".join([*calls, today]))


def as_text(request: Mapping[str, object]) -> str:
    return json.dumps(request, ensure_ascii=False, separators=(",", ":"))


def ask(memory: Contents, request: Mapping[str, Any], host: str, provider: str, is_capped: bool = False) -> str:
    """What the model answers. With `reader: host`, it is that host's, at that provider."""
    setting, text = memory.config.reader, as_text(request)
    with _empty_folder(Host() if isinstance(setting, list) else HOSTS[host]) as folder:
        if isinstance(setting, list):
            call: Call | None = Call([os.path.expanduser(setting[0]), *setting[1:]], {}, {})
        else:
            call = HOSTS[host].reader(provider, memory.templates("reader.system"), request["schema"], folder)
            # Even with no tools, a host would add the file that `@path` names, or the skill that `$name` does.
            text = text.replace("@", r"\u0040").replace("$", r"\u0024")
        if not call:
            raise Problem("reader_unreachable", host=host)
        if is_capped:
            _count_call()
        for name, content in call.files.items():
            files.write_text(os.path.join(folder, name), content)
        given = utf8(text)
        with State(memory.project) as state:
            state.append("calls", "INSERT INTO calls VALUES (?, ?)", time.time(), len(given))
        try:
            output = run_bounded(_found(call.command), given, folder, _variables(call, folder), DEADLINE_SECONDS)
        except Problem as problem:
            said = " ".join(_last_words(stream, text) for stream in str(problem.values.get("said", "")).split("\n"))
            problem.values |= {"said": said.strip(), "host": host if setting == turns.HOST else ""}
            raise
    return output.decode("utf-8", "replace")


def _last_words(output: str, request: str) -> str:
    after_echo = output.rpartition(one_line(request))[2]  # Codex prints the request too.
    return redact(COLOURS_AND_FRAMES.sub("", after_echo)).strip()[-SAID_SHOWN:]


@contextmanager
def _empty_folder(host: Host) -> Iterator[str]:
    """Not a temporary one: hosts take settings from the folders above, and anyone can write to /tmp.

    It is the same for each call, so that what a killed reader left goes too. The caller is the only reader.
    """
    folder = os.path.join(turns.lock_folder(), "leafnote-reader")
    shutil.rmtree(folder, ignore_errors=True)
    try:
        with files.about(folder):
            os.makedirs(folder, 0o700, exist_ok=True)
        yield folder
    finally:
        for path in (*host.left_by_reader(folder), folder):
            shutil.rmtree(path, ignore_errors=True)


def _found(command: list[str]) -> list[str]:
    """No program of the project's may be run in the reader's place."""
    path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    program = command[0] if os.path.dirname(command[0]) else shutil.which(command[0], path=path)
    return [program or command[0], *command[1:]]


def _variables(call: Call, folder: str) -> dict[str, str]:
    inherited = {key: value for key, value in os.environ.items() if not OF_THE_SESSION.fullmatch(key)}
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
        raise Problem("reader_nonsense", said=redact(one_line(output[:2000]))[:SAID_SHOWN])
    return found
