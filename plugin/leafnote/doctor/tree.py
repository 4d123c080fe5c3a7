"""Checks of the topic tree, and their fixes."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import partial

from leafnote.disk import is_direct
from leafnote.doctor.finding import Finding, Fix
from leafnote.formats.tree import Leaf, Tree
from leafnote.problem import Problem
from leafnote.store.note_writer import NoteWriter
from leafnote.store.tree_writer import TreeWriter


def check_tree(tree: Tree) -> Iterator[Finding]:
    for problem in tree.problems():
        yield Finding(problem, is_error=True, fix=_fix_for(tree, problem))
    if tree.origin != "borrowed":
        yield from _check_copies(tree)


def _fix_for(tree: Tree, problem: Problem) -> Fix | None:
    path = str(problem.values.get("leaf", ""))
    if problem.key == "mergeable_conflict":
        return _write_assignments
    if problem.key == "leaf_moved":
        return _follow_moved_leaves
    if problem.key == "core_disagrees":
        return partial(_keep_in_core, path)
    # Behind a symbolic link the leaf may well exist, and its notes must not lose it.
    if problem.key == "no_leaf_file" and is_direct(os.path.join(tree.folder, "leaves", path.replace("\0", ""))):
        return partial(_drop_leaf, path)
    return None


def _write_assignments(notes: NoteWriter) -> None:
    TreeWriter(notes.snapshot.tree).assign({})


def _follow_moved_leaves(notes: NoteWriter) -> None:
    """A leaf whose file was moved by hand takes its notes, and its place in the core, along."""
    tree = notes.snapshot.tree
    writer = TreeWriter(tree)
    for leaf in [leaf for leaf in tree.leaves.values() if leaf.stated_path != leaf.path]:
        if not tree.has_file(leaf.stated_path):
            writer.redirect(leaf.stated_path, leaf.path)
        writer.change(leaf, {"path": leaf.path})
        leaf.stated_path = leaf.path


def _drop_leaf(path: str, notes: NoteWriter) -> None:
    _follow_moved_leaves(notes)
    TreeWriter(notes.snapshot.tree).redirect(path, None)


def _keep_in_core(path: str, notes: NoteWriter) -> None:
    """While the files disagree the leaf counts as core, so this changes nothing that a session gets."""
    tree = notes.snapshot.tree
    TreeWriter(tree).set_core(tree.leaves[path], True)


def _check_copies(tree: Tree) -> Iterator[Finding]:
    """An interrupted `leaf move` leaves the same label at both paths, and the notes at one of them."""
    members = Counter(path for paths in tree.assignments.values() for path in paths)
    core = set(tree.core)
    first: dict[str, Leaf] = {}
    for leaf in sorted(tree.leaves.values(), key=lambda leaf: (not members[leaf.path], leaf.path not in core)):
        other = first.setdefault(leaf.label, leaf)
        if leaf.label and other is not leaf:
            is_spare = not members[leaf.path] and (leaf.path not in core or other.path in core)
            problem = Problem("label_twice", file=f"{tree.shown}/{leaf.file}", other=other.path)
            yield Finding(problem, fix=partial(_remove_copy, leaf) if is_spare and not tree.unreadable else None)


def _remove_copy(leaf: Leaf, notes: NoteWriter) -> None:
    tree = notes.snapshot.tree
    if not any(leaf.path in paths for paths in tree.assignments.values()):  # An earlier fix may have given it notes.
        TreeWriter(tree).remove(leaf)
