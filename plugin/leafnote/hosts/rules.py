"""The ways in which hosts pick the rule files that they load. Paths are POSIX, from the repository's root."""

import os
from collections.abc import Collection, Iterable


def at_any_depth(files: Collection[str], *names: str) -> set[str]:
    return {file for file in files if f"/{file}".endswith(tuple(f"/{name}" for name in names))}


def below(files: Collection[str], *folders: str) -> set[str]:
    """The files in a folder of such a name, wherever that lies."""
    return {file for file in files if any(f"/{folder}/" in f"/{file}" for folder in folders)}


def down_to(root: str, folder: str) -> list[str]:
    """The root and each folder from there to `folder`, as prefixes of paths: "", "web/", "web/app/"."""
    names = os.path.relpath(os.path.realpath(os.path.join(root, folder)), os.path.realpath(root)).split(os.sep)
    depth = 0 if names[0] in (".", "..") else len(names)
    return ["".join(f"{name}/" for name in names[:count]) for count in range(depth + 1)]


def present(root: str, prefixes: Iterable[str], *names: str) -> set[str]:
    """Looks at the disk, since a personal file that git ignores changes what a host loads too."""
    paths = (prefix + name for prefix in prefixes for name in names)
    return {path for path in paths if os.path.isfile(os.path.join(root, path))}
