"""Find the project, and name the places where its memory lives."""

from __future__ import annotations

import os

from leafnote.problem import Problem

TYPES = ("user", "feedback", "project", "reference")
MEMORY = ".agent/memory"
TREE = "memory/v3/data"
OWN_TREE = f"{MEMORY}/v3/data"
INDEX = f"{MEMORY}/MEMORY.md"
CONFIG = f"{MEMORY}/config.yaml"
OVERRIDES = f"{MEMORY}/templates"
CACHE = f"{MEMORY}/.cache"
ARCHIVE = "_archive"
PACKAGE = os.path.dirname(os.path.realpath(__file__))


def bundled(folder: str) -> str:
    """`templates` or `stub_data`: inside an installed package, at the repository's root in an editable one."""
    inside = os.path.join(PACKAGE, folder)
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(os.path.dirname(PACKAGE)), folder)


def is_direct(path: str) -> bool:
    """Whether no symlink lies on the way to `path`. A cloned repository could aim one anywhere."""
    return os.path.normcase(os.path.realpath(path)) == os.path.normcase(os.path.abspath(path))


def home() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def config_home() -> str:
    return os.environ.get("XDG_CONFIG_HOME") or os.path.join(home(), ".config")


class Project:
    def __init__(self, root: str) -> None:
        self.root = os.path.realpath(root)

    def path(self, relative: str) -> str:
        return os.path.join(self.root, *relative.split("/"))

    def shown(self, path: str) -> str:
        """A path as messages give it: from the project's root when it is inside."""
        return path.removeprefix(self.root + os.sep).replace(os.sep, "/")

    @property
    def has_memory(self) -> bool:
        """False where there is only a tree, which gives recall alone until `init`."""
        return os.path.isdir(self.path(MEMORY))

    @property
    def writable(self) -> bool:
        return os.access(self.path(MEMORY), os.W_OK) and is_direct(self.path(CACHE))

    def tree(self) -> tuple[str, str]:
        """The origin (workspace, project, memory or stub) and the folder of the tree in use."""
        folders = {"project": self.path(TREE), "memory": self.path(OWN_TREE)}
        if workspace := os.environ.get("LEAFNOTE_WORKSPACE"):
            shared = os.path.realpath(os.path.join(self.root, os.path.expanduser(workspace), TREE))
            folders = {"workspace": shared, **folders}
        for origin, folder in folders.items():
            if os.path.isdir(folder):
                return origin, folder
        return "stub", bundled("stub_data")

    def cache_folder(self) -> str:
        """Make `.cache/` if need be. It ignores itself in git."""
        if not is_direct(self.path(CACHE)):
            raise Problem("symlink", file=CACHE)
        return make_ignored_folder(self.path(CACHE))


def make_ignored_folder(folder: str) -> str:
    ignore = os.path.join(folder, ".gitignore")
    if not os.path.lexists(ignore):
        os.makedirs(folder, exist_ok=True)
        try:
            with open(ignore, "xb") as file:
                file.write(b"*\n")
        except FileExistsError:
            pass  # A parallel hook was first.
    return folder


def ancestors(start: str) -> list[str]:
    """`start` and the folders above it, up to the git root and short of the home folder."""
    folders, limit = [os.path.realpath(start)], home()
    while not os.path.exists(os.path.join(folders[-1], ".git")):
        parent = os.path.dirname(folders[-1])
        if limit in (parent, folders[-1]) or parent == folders[-1]:
            break
        folders.append(parent)
    return folders


def find_project(start: str) -> Project | None:
    for folder in ancestors(start):
        # Seen from inside `.agent/`, a project's own tree looks like a `memory/v3/data/`.
        has_tree = os.path.basename(folder) != ".agent" and os.path.isdir(os.path.join(folder, TREE))
        if has_tree or os.path.isdir(os.path.join(folder, MEMORY)):
            return Project(folder)
    return None
