"""This machine's folders, and stamps by which a hook sees an edit without opening a file."""

from __future__ import annotations

import os
import zlib
from functools import cache
from operator import attrgetter

Stamps = dict[str, int]

PACKAGE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
# Then its files change only all at once, by an upgrade. In an editable install any one of them may.
IS_INSTALLED = os.path.isdir(os.path.join(PACKAGE, "templates"))
MARKDOWN = (".md", ".MD", ".Md")
XDG = {"CONFIG": ".config", "DATA": ".local/share", "STATE": ".local/state", "CACHE": ".cache"}
STAMPED = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size", "st_ino")

_real_path = cache(os.path.realpath)  # A hook asks for the home folder many times.


def bundled(folder: str) -> str:
    """`templates` or `stub_data`: inside an installed package, at the repository's root in an editable one."""
    return os.path.join(PACKAGE if IS_INSTALLED else os.path.dirname(os.path.dirname(PACKAGE)), folder)


def home() -> str:
    return str(_real_path(os.path.expanduser("~")))


def config_home() -> str:
    return os.environ.get("XDG_CONFIG_HOME") or os.path.join(home(), ".config")


def own_folder(kind: str) -> str:
    """Where leafnote keeps the user's things of one kind: `CONFIG`, `DATA`, `STATE` or `CACHE`."""
    given = os.environ.get(f"XDG_{kind}_HOME", "")  # A relative one would lead into the project.
    return str(_real_path(os.path.join(given if os.path.isabs(given) else f"{home()}/{XDG[kind]}", "leafnote")))


def can_be_made(folder: str) -> bool:
    """True also if it is there."""
    nearest = folder
    while not os.path.lexists(nearest) and nearest != os.path.dirname(nearest):
        nearest = os.path.dirname(nearest)
    return os.path.isdir(nearest) and (nearest == folder or os.access(nearest, os.W_OK))


def make_own_folder(folder: str) -> str:
    """A folder that no other user can enter, in one whose names they cannot list."""
    if not os.path.isdir(folder):
        os.makedirs(os.path.dirname(folder), 0o700, exist_ok=True)
        os.makedirs(folder, 0o700, exist_ok=True)
    return folder


def is_direct(path: str) -> bool:
    """Whether no symlink lies on the way to `path`. A cloned repository could aim one anywhere."""
    return os.path.normcase(os.path.realpath(path)) == os.path.normcase(os.path.abspath(path))


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(os.path.join(folder, ""))


def relative(path: str, folder: str) -> str:
    """With forward slashes, and empty for the folder itself."""
    return "" if path == folder else os.path.relpath(path, folder).replace(os.sep, "/")


def stamp_of(path: str) -> int:
    """0 for a file that is not there."""
    try:
        return hash(STAMPED(os.stat(path)))
    except OSError:
        return 0


def tail_of(path: str, size: int = 64 * 1024) -> bytes:
    """Empty if it cannot be read."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return b""
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - size))
        return file.read(size)


def scan(folder: str, prefix: str = "", suffixes: tuple[str, ...] = MARKDOWN, depth: int = 0) -> Stamps:
    """Stamps by `prefix` plus relative path, down to `depth` subfolders. No symlink is followed."""
    stamps: Stamps = {}
    opened = None
    try:
        # With the folder open, the system need not walk the whole path again for each file. Windows cannot do it.
        opened = os.open(folder, os.O_DIRECTORY) if os.scandir in os.supports_fd else None
        for entry in os.scandir(folder if opened is None else opened):
            name = entry.name
            if name[0] == ".":
                continue
            if entry.is_dir(follow_symlinks=False):
                if depth:
                    stamps.update(scan(f"{folder}/{name}", f"{prefix}{name}/", suffixes, depth - 1))
            elif name.endswith(suffixes):
                try:
                    stamps[prefix + name] = hash(STAMPED(entry.stat(follow_symlinks=False)))
                except FileNotFoundError:
                    continue  # Archived by a parallel hook.
                except OSError:
                    stamps[prefix + name] = 0  # Reading it will name the cause.
    except OSError:
        return {}
    finally:
        if opened is not None:
            os.close(opened)
    return stamps


def digest(text: str) -> str:
    """A short value that changes when the text does."""
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"
