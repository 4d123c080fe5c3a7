"""Checks of the index, the tree and the triggers."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from leafnote.compiler.patterns import command_words, path_pattern
from leafnote.doctor.finding import Finding, Fix
from leafnote.problem import Problem
from leafnote.project import INDEX, MEMORY
from leafnote.store import files
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.store.tree_writer import TreeWriter
from leafnote.text.secrets import secret_kinds

MOST_FILES = 200_000
UNSEARCHED = (".git", "node_modules", ".venv")


def check_files(snapshot: Snapshot) -> Iterator[Finding]:
    """What the hooks also tell of."""
    for problem in snapshot.problems():
        yield Finding(problem, is_error=True, fix=_fix_for(problem))
    yield from map(Finding, snapshot.archive.unreadable.values())


def _fix_for(problem: Problem) -> Fix | None:
    if problem.key == "mergeable_conflict" and problem.values["file"] == INDEX:
        return NoteWriter.save_index
    if problem.key in ("mergeable_conflict", "no_leaf_file", "leaf_moved"):
        return partial(_mend_tree, problem)
    return None


def _mend_tree(problem: Problem, notes: NoteWriter) -> None:
    tree = notes.snapshot.tree
    writer, path = TreeWriter(tree), str(problem.values.get("leaf"))
    # A leaf whose file was moved by hand takes its notes, and its place in the core, along.
    moved = {leaf.stated_path: leaf.path for leaf in tree.leaves.values() if not tree.has_file(leaf.stated_path)}

    def mended(paths: list[str]) -> list[str]:
        return [moved.get(old, old) for old in paths if old in moved or old != path or tree.has_file(old)]

    writer.assign({slug: mended(paths) for slug, paths in tree.assignments.items()})
    writer.write_core(mended(tree.always_on))
    if problem.key == "leaf_moved":
        writer.change(tree.leaves[path], {"path": path})


def check_index(snapshot: Snapshot) -> Iterator[Finding]:
    if snapshot.index_problem or not snapshot.project.has_memory:
        return
    index = snapshot.index()
    before = {file.lower() for file in index.files()}
    unlisted = [note for note in snapshot.notes if note.file.lower() not in before]
    yield from (Finding(Problem("unlisted", file=note.path), fix=NoteWriter.save_index) for note in unlisted)
    text = str(index)
    index.sync(snapshot.notes, snapshot.config.cap)
    if str(index) != text and not unlisted:
        yield Finding(Problem("stale_counts", file=INDEX), fix=NoteWriter.save_index)
    present = {note.file for note in snapshot.notes} | snapshot.live.unreadable.keys()
    for file, count in Counter(index.files()).items():
        if file not in present and not os.path.lexists(snapshot.project.path(f"{MEMORY}/{file}")):
            yield Finding(Problem("dead_line", file=INDEX, target=file), fix=partial(_remove_line, file))
        elif count > 1:
            yield Finding(Problem("listed_twice", file=INDEX, target=file), fix=lambda w: w.index.remove_repeats())
    if kinds := secret_kinds(text):
        yield Finding(Problem("secret", file=INDEX, kinds=", ".join(kinds)))


def _remove_line(file: str, writer: NoteWriter) -> None:
    writer.index.remove({file})


def check_leftovers(snapshot: Snapshot) -> Iterator[Finding]:
    """Temporary files of a write that was killed. The file that it meant to replace is whole."""
    for parent, _, names in os.walk(snapshot.project.path(MEMORY)):
        for path in (os.path.join(parent, name) for name in names if name.startswith(files.TEMPORARY)):
            yield Finding(Problem("leftover", file=snapshot.project.shown(path)), fix=partial(_delete, path))


def _delete(path: str, _: NoteWriter) -> None:
    files.delete(path)


def check_triggers(snapshot: Snapshot) -> Iterator[Finding]:
    unmatched = []
    for note in snapshot.notes:
        for pattern in note.commands:
            try:
                command_words(pattern)
            except Problem as problem:
                yield Finding(problem.about(note.path), is_error=True)
        for pattern in note.paths:
            try:
                unmatched.append((note.path, pattern, re.compile(path_pattern(pattern)[2])))
            except Problem as problem:
                yield Finding(problem.about(note.path), is_error=True)
    for path in islice(_project_files(snapshot), MOST_FILES if unmatched else 0):
        if not (unmatched := [one for one in unmatched if not one[2].search(path)]):
            break
    yield from (Finding(Problem("matches_nothing", file=file, pattern=pattern)) for file, pattern, _ in unmatched)


def _project_files(snapshot: Snapshot) -> Iterator[str]:
    for parent, folders, names in os.walk(snapshot.project.root):
        yield from (snapshot.project.shown(os.path.join(parent, name)) + "/" for name in folders)
        folders[:] = [name for name in folders if name not in UNSEARCHED]
        yield from (snapshot.project.shown(os.path.join(parent, name)) for name in names)
