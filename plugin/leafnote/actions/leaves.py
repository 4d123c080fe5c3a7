"""See and change the topic tree."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from leafnote.actions.request import clean
from leafnote.project import Project
from leafnote.setup.bootstrap import ensure_own_tree
from leafnote.store.lock import locked
from leafnote.store.snapshot import Snapshot
from leafnote.store.tree_writer import TreeWriter, find_leaf


def outline(snapshot: Snapshot) -> dict[str, Any]:
    tree = snapshot.tree
    members: dict[str, list[str]] = {path: [] for path in tree.leaves}
    for note in snapshot.notes:
        for path in tree.leaves_of(note.name):
            members[path].append(note.name)
    core = tree.core
    return {
        "origin": tree.origin,
        "folder": tree.shown,
        "leaves": [
            {"path": path, "in_core": path in core, "label": tree.leaves[path].label, "notes": names}
            for path, names in members.items()
        ],
        "unassigned": [note.name for note in snapshot.notes if not tree.leaves_of(note.name)],
    }


@contextmanager
def _changing(project: Project) -> Iterator[tuple[Snapshot, TreeWriter]]:
    with locked(project):
        snapshot = Snapshot(project)
        ensure_own_tree(snapshot)
        yield snapshot, TreeWriter(snapshot.tree)


def add_leaf(project: Project, path: str, label: str, in_core: bool) -> str:
    with _changing(project) as (_, writer):
        return writer.add(path, clean(label), in_core).path


def move_leaf(project: Project, path: str, new_path: str) -> str:
    with _changing(project) as (_, writer):
        return writer.move(find_leaf(writer.tree, path), new_path).path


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


def assign(project: Project, name: str, paths: list[str], adding: bool) -> list[str]:
    """Put a note in exactly these leaves, or with `adding` in these as well. Returns its leaves."""
    with _changing(project) as (snapshot, writer):
        name = snapshot.find(name).name
        leaves = [find_leaf(writer.tree, path).path for path in paths]
        kept = writer.tree.leaves_of(name) if adding else []
        writer.assign({name: leaves + kept})
        return writer.tree.leaves_of(name)
