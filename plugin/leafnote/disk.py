"""This machine's folders, and stamps by which a hook sees an edit without opening a file."""

from __future__ import annotations

import os

Stamps = dict[str, int]

PACKAGE = os.path.dirname(os.path.realpath(__file__))
MARKDOWN = (".md", ".MD", ".Md")


def bundled(folder: str) -> str:
    """`templates` or `stub_data`: inside an installed package, at the repository's root in an editable one."""
    inside = os.path.join(PACKAGE, folder)
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(os.path.dirname(PACKAGE)), folder)


def home() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def config_home() -> str:
    return os.environ.get("XDG_CONFIG_HOME") or os.path.join(home(), ".config")


def is_direct(path: str) -> bool:
    """Whether no symlink lies on the way to `path`. A cloned repository could aim one anywhere."""
    return os.path.normcase(os.path.realpath(path)) == os.path.normcase(os.path.abspath(path))


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(os.path.join(folder, ""))


def relative(path: str, folder: str) -> str:
    """With forward slashes, and empty for the folder itself."""
    return "" if path == folder else os.path.relpath(path, folder).replace(os.sep, "/")


def make_ignored_folder(folder: str) -> str:
    """A folder that keeps itself out of git."""
    ignore = os.path.join(folder, ".gitignore")
    if not os.path.lexists(ignore):
        os.makedirs(folder, exist_ok=True)
        try:
            with open(ignore, "xb") as file:
                file.write(b"*\n")
        except FileExistsError:
            pass  # A parallel hook was first.
    return folder


def _stamp(status: os.stat_result) -> int:
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def stamp_of(path: str) -> int:
    """0 for a file that is not there."""
    try:
        return _stamp(os.stat(path))
    except OSError:
        return 0


def scan(folder: str, prefix: str = "", suffixes: tuple[str, ...] = MARKDOWN, depth: int = 0) -> Stamps:
    """Stamps by `prefix` plus relative path, down to `depth` subfolders. No symlink is followed."""
    stamps: Stamps = {}
    try:
        with os.scandir(folder) as found:
            entries = list(found)
    except OSError:
        return stamps
    for entry in entries:
        name = entry.name
        if name[0] == ".":
            continue
        if entry.is_dir(follow_symlinks=False):
            if depth and name != "__pycache__":
                stamps.update(scan(entry.path, f"{prefix}{name}/", suffixes, depth - 1))
        elif name.endswith(suffixes):
            try:
                stamps[prefix + name] = _stamp(entry.stat(follow_symlinks=False))
            except FileNotFoundError:
                continue  # Archived by a parallel hook.
            except OSError:
                stamps[prefix + name] = 0  # Reading it will name the cause.
    return stamps
