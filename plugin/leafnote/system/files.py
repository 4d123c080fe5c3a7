"""Read, replace and move single files safely. Every file of the memory passes through here."""

import os
import re
import shutil
import stat
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from leafnote.problem import Problem
from leafnote.system.disk import is_direct
from leafnote.system.git import Repository

NOTE_LIMIT = 100 * 1024
FILE_LIMIT = 8 * 1024 * 1024
TEMPORARY = ".leafnote-tmp-"


@contextmanager
def about(file: str) -> Iterator[None]:
    """Name `file` in any problem or system error raised inside."""
    try:
        yield
    except Problem as problem:
        raise problem.about(file) from None
    except OSError as error:
        raise Problem("system", file=file, reason=error.strerror or str(error), errno=error.errno) from error


def read_text(path: str, limit: int = FILE_LIMIT) -> str:
    """The file's text, with its own line ends."""
    _refuse_links(path)
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise Problem("not_a_file")
    if status.st_size > limit:
        raise Problem("too_large", limit=limit // 1024)
    with open(path, "rb") as file:
        data = file.read()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Problem("not_utf8") from None
    if "\0" in text:
        raise Problem("not_utf8")
    return text


def read_optional(path: str, limit: int = FILE_LIMIT) -> str:
    """Like `read_text`, with a missing file read as empty."""
    try:
        return read_text(path, limit)
    except FileNotFoundError:
        return ""


def write_text(path: str, text: str) -> None:
    write_bytes(path, text.encode("utf-8", "replace"))


def update_text(path: str, text: str) -> None:
    """Write `text` with the line ends that the file has, unless it says just that already."""
    if unix_lines(old := read_optional(path)) != text or not os.path.lexists(path):
        write_text(path, with_line_ends_of(old, text))


def write_bytes(path: str, data: bytes, mode: int = 0o666) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one. `mode` is for a new file."""
    _refuse_links(path)
    if not os.path.lexists(path):
        Repository(os.path.dirname(path)).require_checked_out(path)
    os.makedirs(scratch := os.path.join(os.path.dirname(path), TEMPORARY + os.urandom(6).hex()))
    temporary = os.path.join(scratch, ".git")  # Git never commits this name, so a killed write leaves it nothing.
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def sweep(folder: str) -> None:
    """Remove what killed writes left. The caller holds the folder's lock."""
    for parent, folders, names in os.walk(folder):
        for name in (name for name in (*folders, *names) if name.startswith(TEMPORARY)):
            with suppress(OSError):
                (shutil.rmtree if name in folders else os.unlink)(os.path.join(parent, name))
        folders[:] = [name for name in folders if name[0] != "."]


def move(source: str, target: str) -> None:
    """Rename a file, never over another."""
    _refuse_links(source, target)
    if os.path.lexists(target):
        raise Problem("in_the_way", target=target)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    os.rename(source, target)


def delete(path: str) -> None:
    _refuse_links(os.path.dirname(path))
    os.unlink(path)


@contextmanager
def lock(folder: str, wait: float) -> Iterator[bool]:
    """Whether the folder was locked within `wait` seconds. The folder itself is the lock, so no file is left in it."""
    _refuse_links(folder)
    if sys.platform == "win32":  # Windows cannot open a folder.
        from filelock import FileLock, Timeout

        path = os.path.join(os.environ.get("TEMP", folder), f"leafnote-{zlib.crc32(os.fsencode(folder)):x}.lock")
        with ExitStack() as held:
            file_lock = FileLock(path, wait)
            with suppress(Timeout):
                held.enter_context(file_lock)
            yield file_lock.is_locked
        return
    import fcntl

    opened, until, is_held = os.open(folder, os.O_RDONLY), time.monotonic() + wait, False
    try:
        while not is_held:
            try:
                fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
                is_held = True
            except BlockingIOError:
                if time.monotonic() >= until:
                    break
                time.sleep(0.02)
        yield is_held
    finally:
        os.close(opened)


def _refuse_links(*paths: str) -> None:
    if not all(map(is_direct, paths)):
        raise Problem("symlink")


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_end(text: str) -> str:
    """The line end that `text` starts with, for new lines to follow."""
    found = re.search(r"\r\n|\r|\n", text)
    return found[0] if found else "\n"


def with_line_ends_of(original: str, text: str) -> str:
    return text.replace("\n", line_end(original))


def check_note_size(text: str) -> None:
    """Refuse to write what could not be read back."""
    if len(text.encode("utf-8", "replace")) > NOTE_LIMIT:
        raise Problem("too_large", limit=NOTE_LIMIT // 1024)
