"""See and change the topic tree."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from leafnote.actions.request import clean
from leafnote.project import Project
from leafnote.setup.bootstrap import ensure_own_tree
from leafnote.sources.memory_folder import MemoryFolder
from leafnote.store.lock import locked
from leafnote.store.snapshot import Snapshot, tree_of
from leafnote.store.stack import Stack
from leafnote.store.tree_writer import TreeWriter, find_leaf
from leafnote.vocabulary import PERSONAL


def outline(stack: Stack) -> dict[str, Any]:
    """The tree, with the notes of every layer."""
    tree, unassigned = stack.main.tree, []
    members: dict[str, list[str]] = {path: [] for path in tree.leaves}
    for snapshot in stack.snapshots:
        for note in snapshot.notes:
            paths = [path for path in snapshot.tree.leaves_of(note.name) if path in members]
            unassigned += [] if paths else [note.ref]
            for path in paths:
                members[path].append(note.ref)
    core = tree.core
    return {
        "origin": tree.origin,
        "folder": tree.shown,
        "leaves": [
            {"path": path, "in_core": path in core, "label": tree.leaves[path].label, "notes": names}
            for path, names in members.items()
        ],
        "unassigned": unassigned,
        "standing": [note.ref for note in stack.notes if note.always],
    }


@contextmanager
def _changing(project: Project, folder: MemoryFolder | None = None) -> Iterator[tuple[Snapshot, TreeWriter]]:
    with locked(folder or project.main):
        snapshot = Snapshot(project, folder)
        ensure_own_tree(snapshot)
        yield snapshot, TreeWriter(snapshot.tree)


def add_leaf(project: Project, path: str, label: str, in_core: bool) -> str:
    with _changing(project) as (_, writer):
        return writer.add(path, clean(label), in_core).path


def move_leaf(project: Project, path: str, new_path: str) -> str:
    with _changing(project) as (_, writer):
        old = find_leaf(writer.tree, path)
        new = writer.move(old, new_path)
    for folder in (project.private, project.personal):
        if folder is not project.main and any(
            old.path in paths for paths in tree_of(project, folder).assignments.values()
        ):
            _follow_leaf(project, folder, old.path, new.path)
    return new.path


def _follow_leaf(project: Project, folder: MemoryFolder, old: str, new: str) -> None:
    """The user's own notes keep the old path too, since other branches and projects may still have that leaf."""
    with locked(folder):
        tree = tree_of(project, folder)
        TreeWriter(tree).assign({name: [*paths, new] for name, paths in tree.assignments.items() if old in paths})


def remove_leaf(project: Project, path: str) -> list[str]:
    """Returns the notes that are left with no leaf. They stay, and are still found."""
    with _changing(project) as (snapshot, writer):
        leaf = find_leaf(writer.tree, path)
        orphans = [note.name for note in snapshot.notes if writer.tree.leaves_of(note.name) == [leaf.path]]
        writer.remove(leaf)
    return orphans


def set_core(project: Project, path: str, in_core: bool) -> None:
    with _changing(project) as (_, writer):
        writer.set_core(find_leaf(writer.tree, path), in_core)


def assign(project: Project, name: str, paths: list[str], adding: bool, layer: str = "") -> list[str]:
    """Put a note in exactly these leaves, or with `adding` in these as well. Returns its leaves."""
    stack = Stack(project)
    with _changing(project, stack.snapshot_of(stack.find(name, layer)).folder) as (snapshot, writer):
        name = snapshot.find(name).name
        leaves = [find_leaf(writer.tree, path).path for path in paths]
        # A personal note keeps the leaves that only other projects have.
        elsewhere = [path for path in writer.tree.assignments.get(name, ()) if path not in writer.tree.leaves]
        kept = (writer.tree.leaves_of(name) if adding else []) + (
            elsewhere if snapshot.folder.layer == PERSONAL else []
        )
        writer.assign({name: leaves + kept})
        return writer.tree.leaves_of(name)
