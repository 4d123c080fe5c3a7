"""Checks of the files as such, the index, the tree and the triggers."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from leafnote.commands.doctor import Finding, Fix
from leafnote.memory.config import change_config
from leafnote.memory.contents import Contents
from leafnote.memory.layer import Layer
from leafnote.memory.places import CONFIG, INDEX, PERSONAL, PRIVATE, RULES, TEAM
from leafnote.memory.tree import Leaf, Tree
from leafnote.memory.tree_writer import TreeWriter
from leafnote.memory.triggers import command_pattern, path_pattern
from leafnote.memory.writer import LayerWriter
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import is_direct, relative
from leafnote.text.plain import some_names
from leafnote.text.secrets import secret_kinds

MOST_FILES = 200_000
UNSEARCHED = (".git", "node_modules", ".venv")


def check_files(layer: Layer) -> Iterator[Finding]:
    """What the hooks also tell of."""
    for problem in layer.problems_outside_tree():
        if problem.values.get("close") == "":
            yield Finding(problem, fix=partial(_remove_setting, str(problem.values["key"])))
        else:
            yield Finding(problem, True, LayerWriter.save_index if problem.key == "mergeable_conflict" else None)
    yield from map(Finding, layer.archive.unreadable.values())


def _remove_setting(key: str, writer: LayerWriter) -> None:
    with files.about(writer.place.named(CONFIG)):
        change_config(writer.place.path(CONFIG), {key: None})


def check_secrets(layer: Layer) -> Iterator[Finding]:
    """Outside the live notes: the archive, the labels and the index are committed too."""
    project, tree = layer.project, layer.tree
    paths = [layer.place.path(note.file) for note in layer.archive.notes]
    paths += [
        os.path.join(tree.folder, *leaf.file.split("/")) for leaf in tree.leaves.values() if tree.origin != "borrowed"
    ]
    texts = {project.shown(path): files.read_optional(path) for path in paths} | {
        layer.place.named(INDEX): layer.index_text
    }
    for file, text in texts.items():
        if secret_kinds(text):
            yield Finding(Problem("secret", file=file))


def check_index(layer: Layer) -> Iterator[Finding]:
    if (
        layer.index_problem
        or not layer.place.exists
        or not (layer.notes or layer.index_text or layer.place.layer == TEAM)
    ):
        return
    index, shown = layer.index(), layer.place.named(INDEX)
    before = {file.lower() for file in index.files()}
    unlisted = [note for note in layer.notes if note.file.lower() not in before]
    yield from (Finding(Problem("unlisted", file=note.path), fix=LayerWriter.save_index) for note in unlisted)
    text = str(index)
    index.sync(layer.notes, layer.config.cap)
    if str(index) != text and not unlisted:
        yield Finding(Problem("stale_counts", file=shown), fix=LayerWriter.save_index)
    present = {note.file for note in layer.notes} | layer.live.unreadable.keys()
    counts = Counter(index.files())
    dead = [file for file in counts if file not in present and not _may_exist(layer, file)]
    remove_dead = partial(_remove_entries, dead)
    yield from (Finding(Problem("dead_line", file=shown, target=file), fix=remove_dead) for file in dead)
    for file, count in counts.items():
        if count > 1 and file in present:
            yield Finding(Problem("listed_twice", file=shown, target=file), fix=_remove_repeats)


def _may_exist(layer: Layer, file: str) -> bool:
    return os.path.lexists(layer.place.path(file))


def _remove_entries(dead: list[str], writer: LayerWriter) -> None:
    writer.index.remove(dead)


def _remove_repeats(writer: LayerWriter) -> None:
    writer.index.remove_repeats()


def check_triggers(layer: Layer, gone: set[str]) -> Iterator[Finding]:
    """The files that are `gone` are told of already."""
    unmatched = []
    for note in layer.notes:
        for pattern in note.commands:
            try:
                command_pattern(pattern)
            except Problem as problem:
                yield Finding(problem.about(note.path), is_error=True)
        for pattern in (pattern for pattern in note.paths if pattern.lstrip("/") not in gone):
            try:
                unmatched.append((note.path, path_pattern(pattern)))
            except Problem as problem:
                yield Finding(problem.about(note.path), is_error=True)
    if layer.place.layer == PERSONAL:
        return  # Its patterns may be meant for other projects.
    for path in islice(_files_below(layer.place.base), MOST_FILES if unmatched else 0):
        if not (unmatched := [(file, one) for file, one in unmatched if not one.matches(path)]):
            break
    yield from (Finding(Problem("matches_nothing", file=file, pattern=one.written)) for file, one in unmatched)


def _files_below(base: str) -> Iterator[str]:
    for parent, folders, names in os.walk(base):
        yield from (relative(os.path.join(parent, name), base) + "/" for name in folders)
        folders[:] = [name for name in folders if name not in UNSEARCHED]
        yield from (relative(os.path.join(parent, name), base) for name in names)


def check_layers(memory: Contents) -> Iterator[Finding]:
    yield from (Finding(problem, is_error=True, layer=PRIVATE) for problem in memory.mute_problems)
    yield from (Finding(problem, layer=RULES) for problem in memory.rules.unreadable.values())
    if left_out := memory.project.found and memory.project.found.left_out:
        yield Finding(Problem("too_many_rule_files", count=len(left_out), names=some_names(left_out)), layer=RULES)
    for note, other in memory.overridden():
        yield Finding(
            Problem("shadowed", file=note.path, other=other.path, name=note.name, layer=note.layer), layer=note.layer
        )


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


def _write_assignments(notes: LayerWriter) -> None:
    TreeWriter(notes.layer.tree).assign({})


def _follow_moved_leaves(notes: LayerWriter) -> None:
    """A leaf whose file was moved by hand takes its notes, and its place in the core, along."""
    tree = notes.layer.tree
    writer = TreeWriter(tree)
    for leaf in [leaf for leaf in tree.leaves.values() if leaf.stated_path != leaf.path]:
        if not tree.has_file(leaf.stated_path):
            writer.redirect(leaf.stated_path, leaf.path)
        writer.change(leaf, {"path": leaf.path})
        leaf.stated_path = leaf.path


def _drop_leaf(path: str, notes: LayerWriter) -> None:
    _follow_moved_leaves(notes)
    TreeWriter(notes.layer.tree).redirect(path, None)


def _keep_in_core(path: str, notes: LayerWriter) -> None:
    """While the files disagree the leaf counts as core, so this changes nothing that a session gets."""
    tree = notes.layer.tree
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


def _remove_copy(leaf: Leaf, notes: LayerWriter) -> None:
    tree = notes.layer.tree
    if not any(leaf.path in paths for paths in tree.assignments.values()):  # An earlier fix may have given it notes.
        TreeWriter(tree).remove(leaf)
