"""Read a person's prompts from a host's sessions, a line at a time."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from glob import glob
from itertools import islice
from typing import NamedTuple

from leafnote.text.plain import text_at, value_at

# A longer line is a tool's output or an image. Parsing one can take ten times its size in memory.
LONGEST_LINE = 3 * 1024 * 1024
LARGEST_ARRAY = 8 * 1024 * 1024
HEAD_LINES = 100  # A transcript names its folder within this many lines.


class PastPrompt(NamedTuple):
    session: str
    at: float  # Seconds since the epoch; 0 if the host did not record it.
    text: str


class Transcript(NamedTuple):
    path: str
    session: str
    forked_from: str = ""


class Tally:
    """How far the reading has come. `on_progress` is called after each megabyte and each file."""

    def __init__(self, on_progress: Callable[[Tally], object] = lambda _: None) -> None:
        self.bytes_total = 0  # Of the transcripts. The histories are small beside them.
        self.bytes_done = 0
        self.damaged = 0  # Lines, and files that could not be read at all.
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
        with open(path, "rb", buffering=2**16) as file:
            while piece := file.readline(LONGEST_LINE):
                goes_on = len(piece) == LONGEST_LINE and not piece.endswith(b"\n")
                if not (in_long_line or goes_on) and (line := piece.strip()):
                    yield line
                in_long_line = goes_on
                if (unreported := unreported + len(piece)) >= 2**20:
                    advance(unreported)
                    unreported = 0
    except OSError:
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
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - tail_bytes))
        lines = file.read(tail_bytes).split(b"\n")
    marked = [line for line in lines if any(mark in line for mark in marks)]
    for line in reversed(marked[-MOST_PARSED:]):
        try:
            yield json.loads(line)
        except (ValueError, RecursionError):
            continue  # Cut in the middle.
