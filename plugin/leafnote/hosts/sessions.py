"""Read a person's prompts from a host's sessions, a line at a time."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import datetime
from glob import glob
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple

from leafnote.system.disk import tail_of
from leafnote.text.plain import text_at, value_at

# A longer line is a tool's output or an image. Parsing one can take ten times its size in memory.
LONGEST_LINE = 3 * 1024 * 1024
LARGEST_ARRAY = 8 * 1024 * 1024
HEAD_LINES = 100  # A transcript names its folder within this many lines.
READS_ZSTD = sys.version_info >= (3, 14)


class PastPrompt(NamedTuple):
    session: str
    at: float  # Seconds since the epoch; 0 if the host did not record it.
    text: str
    is_scripted: bool = False


class Transcript(NamedTuple):
    path: str
    session: str
    forked_from: str = ""  # The first session of its line of forks.
    is_scripted: bool = False


class Tally:
    """How far the reading has come. `on_progress` is called after each megabyte and each file."""

    def __init__(self, on_progress: Callable[[Tally], object] = lambda _: None) -> None:
        self.bytes_total = 0  # Of the transcripts. The histories are small beside them.
        self.bytes_done = 0
        self.damaged = 0  # Lines, and files that could not be read at all.
        self.compressed = 0  # Sessions that this Python cannot unpack.
        self.prompts = 0
        self.sessions: set[str] = set()
        self.on_progress = on_progress

    def advance(self, size: int) -> None:
        self.bytes_done += size
        self.on_progress(self)


class Folders:
    """`folder in folders` says whether it lies at or below one of them."""

    def __init__(self, folders: Sequence[str]) -> None:
        self._prefixes = tuple(map(self._as_prefix, folders))
        self._known: dict[str, bool] = {}

    def __contains__(self, folder: str) -> bool:
        if folder not in self._known:
            is_path = os.path.isabs(folder) and "\0" not in folder
            self._known[folder] = is_path and self._as_prefix(folder).startswith(self._prefixes)
        return self._known[folder]

    @staticmethod
    def _as_prefix(folder: str) -> str:
        return os.path.join(os.path.normcase(os.path.realpath(folder)), "")


def files_in(folder: str, pattern: str) -> list[str]:
    """The files that match, least recently changed first, so that a session usually comes before its forks."""
    paths = (os.path.join(folder, name) for name in glob(pattern, root_dir=folder, recursive=True))
    return sorted(filter(os.path.isfile, paths), key=os.path.getmtime)


def first_line(path: str) -> str:
    return os.fsdecode(next(_short_lines(path, Tally(), lambda _: None), b""))


def first_with(path: str, key: str) -> object:
    """The first line of a transcript that has a value for `key`."""
    head = islice(read_lines(path, (b"",), Tally()), HEAD_LINES)
    return next((line for line in head if value_at(line, key)), None)


def transcripts_by_cwd(folder: str, pattern: str, folders: Folders) -> Iterator[Transcript]:
    """For a host that names a transcript after its session, and has `cwd` on its lines."""
    for path in files_in(folder, pattern):
        if text_at(first_with(path, "cwd"), "cwd") in folders:
            yield Transcript(path, os.path.basename(path).removesuffix(".jsonl"))


def read_lines(path: str, marks: tuple[bytes, ...], tally: Tally, shows_progress: bool = False) -> Iterator[object]:
    """The JSON lines that hold one of `marks`. Of the others, only the two ends are checked."""
    for line in _short_lines(path, tally, tally.advance if shows_progress else lambda _: None):
        if not (line.startswith(b"{") and line.endswith(b"}")):
            tally.damaged += 1
        elif any(mark in line for mark in marks):
            try:
                yield json.loads(line)
            except (ValueError, RecursionError):
                tally.damaged += 1


def _short_lines(path: str, tally: Tally, advance: Callable[[int], None]) -> Iterator[bytes]:
    if not os.path.isfile(path):
        return
    unreported, in_long_line = 0, False
    try:
        is_packed = path.endswith(".zst")
        with import_module("compression.zstd").open(path) if is_packed else open(path, "rb", 2**16) as file:
            while piece := file.readline(LONGEST_LINE):
                goes_on = len(piece) == LONGEST_LINE and not piece.endswith(b"\n")
                if not (in_long_line or goes_on) and (line := piece.strip()):
                    yield line
                in_long_line = goes_on
                if (unreported := unreported + len(piece)) >= 2**20:
                    advance(unreported)
                    unreported = 0
    except Exception:  # A damaged archive raises an error of the decompressor's own.
        tally.damaged += 1


def read_array(path: str, tally: Tally) -> list[object]:
    """The items of a file that is one JSON array."""
    if not os.path.isfile(path):
        return []
    try:
        with open(path, "rb") as file:
            items = json.loads(file.read(LARGEST_ARRAY))
    except (OSError, ValueError, RecursionError):
        items = None
    if isinstance(items, list):
        return items
    tally.damaged += 1
    return []


def read_table(path: str, tally: Tally, query: str, **parameters: object) -> list[Any]:
    """From a host's database, which may be in use."""
    import sqlite3  # The hooks that read a transcript need neither.
    from pathlib import Path

    try:
        with closing(sqlite3.connect(f"{Path(path).as_uri()}?mode=ro", timeout=2, uri=True)) as db:
            return db.execute(query, parameters).fetchall()
    except sqlite3.Error:
        tally.damaged += 1
        return []


def logged_prompts(path: str, tally: Tally) -> Iterator[PastPrompt]:
    """From a `logs.json`, in which Gemini CLI and Qwen Code list what was typed in the terminal."""
    for entry in read_array(path, tally):
        if text_at(entry, "type") == "user":
            yield PastPrompt(
                text_at(entry, "sessionId"), seconds(value_at(entry, "timestamp")), text_at(entry, "message")
            )


def seconds(time: object, units_in_a_second: int = 1) -> float:
    """A host's ISO date or number as seconds since the epoch; 0 if it is no date."""
    try:
        if isinstance(time, int | float):
            return datetime.fromtimestamp(time / units_in_a_second).timestamp()
        return datetime.fromisoformat(str(time)).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0.0


# A line that lies further back is not looked for.
TAIL_BYTES = 16 * 1024 * 1024
MOST_PARSED = 5000


def last_lines(path: str, marks: tuple[bytes, ...], tail_bytes: int = TAIL_BYTES) -> Iterator[object]:
    """The lines that hold one of `marks`, newest first. The others are not parsed, since many are large."""
    marked = [line for line in tail_of(path, tail_bytes).split(b"\n") if any(mark in line for mark in marks)]
    for line in reversed(marked[-MOST_PARSED:]):
        try:
            yield json.loads(line)
        except (ValueError, RecursionError):
            continue  # Cut in the middle.
