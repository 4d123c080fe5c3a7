"""Run another program so that it cannot outlive its deadline, or us."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import IO

from leafnote.problem import Problem

LARGEST_OUTPUT = 1024 * 1024
# Its input ends when this process does, however that comes about.
GUARD = ("/bin/sh", "-c", 'read line; kill -9 "-$0"')


def run_bounded(command: list[str], given: bytes, folder: str, variables: dict[str, str], seconds: float) -> bytes:
    """The program's output. Whatever it started has ended when this returns."""
    pipe, output, errors = subprocess.PIPE, bytearray(), bytearray()
    try:
        process = subprocess.Popen(
            command, 0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, env=variables, start_new_session=True
        )
    except (OSError, ValueError) as error:
        raise Problem("reader_missing", program=command[0], reason=getattr(error, "strerror", error)) from None
    guard = (
        None if os.name == "nt" else subprocess.Popen([*GUARD, str(process.pid)], stdin=pipe, start_new_session=True)
    )
    work = ((_feed, process.stdin, given), (_drain, process.stdout, output), (_drain, process.stderr, errors))
    threads, until = [Thread(target=job, args=rest, daemon=True) for job, *rest in work], time.monotonic() + seconds
    try:
        for thread in threads:
            thread.start()
        while process.poll() is None and time.monotonic() < until and len(output) + len(errors) <= LARGEST_OUTPUT:
            time.sleep(0.05)
        is_late = process.returncode is None
    finally:
        _end_group(process)
        if guard:
            guard.kill()
            guard.communicate()
    for thread in threads:
        thread.join(1)
    if len(output) + len(errors) > LARGEST_OUTPUT:
        raise Problem("reader_flood", program=command[0], limit=LARGEST_OUTPUT // 1024)
    if is_late:
        raise Problem("reader_late", program=command[0], seconds=round(seconds))
    if process.returncode:
        # A line for each stream. Claude Code prints its error on standard output, and a mere warning on the other.
        said = "\n".join(" ".join(stream.decode("utf-8", "replace").split()) for stream in (errors, output))
        raise Problem("reader_failed", program=command[0], code=process.returncode, said=said)
    return bytes(output)


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(OSError):  # All of it has ended.
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _feed(stream: IO[bytes], data: bytes) -> None:
    with suppress(OSError), stream:  # The program may end without reading.
        stream.write(data)


def _drain(stream: IO[bytes], kept: bytearray) -> None:
    with stream:
        while len(kept) <= LARGEST_OUTPUT and (chunk := stream.read(65_536)):
            kept += chunk
