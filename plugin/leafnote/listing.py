"""List the memory's files with a stamp each, without opening any. This is how a hook sees an edit."""

from __future__ import annotations

import os

from leafnote.project import MEMORY, TYPES, Project, is_direct

Stamps = dict[str, int]

NOT_NOTES = ("README.md", "MEMORY.md")
MARKDOWN = (".md", ".MD", ".Md")


def _stamp(status: os.stat_result) -> int:
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def stamp_of(path: str) -> int:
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
            if depth:
                stamps.update(scan(entry.path, f"{prefix}{name}/", suffixes, depth - 1))
        elif name.endswith(suffixes):
            try:
                stamps[prefix + name] = _stamp(entry.stat(follow_symlinks=False))
            except FileNotFoundError:
                continue  # Archived by a parallel hook.
    return stamps


def list_notes(project: Project, subfolder: str = "") -> Stamps:
    """The notes by their path from the memory folder, such as `user/short-answers.md`."""
    stamps: Stamps = {}
    for note_type in TYPES:
        relative = f"{note_type}/{subfolder}".rstrip("/")
        folder = project.path(f"{MEMORY}/{relative}")
        if is_direct(folder):
            stamps.update(scan(folder, f"{relative}/"))
        for name in NOT_NOTES:
            stamps.pop(f"{relative}/{name}", None)
    return stamps


def list_leaves(tree_folder: str) -> Stamps:
    """The leaf files by their path from `leaves/`."""
    folder = os.path.join(tree_folder, "leaves")
    return scan(folder, depth=100) if is_direct(folder) else {}
