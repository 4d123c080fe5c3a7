"""Checks of the files as such, the index and the triggers."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from leafnote import files
from leafnote.doctor.finding import Finding
from leafnote.problem import Problem
from leafnote.project import INDEX, MEMORY, TREE, is_direct
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.text.secrets import secret_kinds
from leafnote.triggers.patterns import command_words, path_pattern

MOST_FILES = 200_000
UNSEARCHED = (".git", "node_modules", ".venv")


def check_files(snapshot: Snapshot) -> Iterator[Finding]:
    """What the hooks also tell of."""
    for problem in snapshot.problems_outside_tree():
        yield Finding(
            problem, is_error=True, fix=NoteWriter.save_index if problem.key == "mergeable_conflict" else None
        )
    yield from map(Finding, snapshot.archive.unreadable.values())


def check_secrets(snapshot: Snapshot) -> Iterator[Finding]:
    """Outside the live notes: the archive, the labels and the index are committed too."""
    project, tree = snapshot.project, snapshot.tree
    paths = [project.path(note.path) for note in snapshot.archive.notes]
    paths += [os.path.join(tree.folder, *leaf.file.split("/")) for leaf in tree.leaves.values()]
    texts = {project.shown(path): files.read_optional(path) for path in paths} | {INDEX: snapshot.index_text}
    for file, text in texts.items():
        if secret_kinds(text):
            yield Finding(Problem("secret", file=file))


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
    counts = Counter(index.files())
    dead = [file for file in counts if file not in present and not _may_exist(snapshot, file)]
    remove_dead = partial(_remove_entries, dead)
    yield from (Finding(Problem("dead_line", file=INDEX, target=file), fix=remove_dead) for file in dead)
    for file, count in counts.items():
        if count > 1 and file in present:
            yield Finding(Problem("listed_twice", file=INDEX, target=file), fix=_remove_repeats)


def _may_exist(snapshot: Snapshot, file: str) -> bool:
    return os.path.lexists(snapshot.project.path(f"{MEMORY}/{file}"))


def _remove_entries(dead: list[str], writer: NoteWriter) -> None:
    writer.index.remove(dead)


def _remove_repeats(writer: NoteWriter) -> None:
    writer.index.remove_repeats()


def check_leftovers(snapshot: Snapshot) -> Iterator[Finding]:
    """Temporary files of a write that was killed. The file that it meant to replace is whole."""
    project = snapshot.project
    # Not in a workspace's tree, which another project may be writing at this moment.
    for folder in (MEMORY, TREE):
        for parent, _, names in os.walk(project.path(folder)) if is_direct(project.path(folder)) else ():
            for path in (os.path.join(parent, name) for name in names if name.startswith(files.TEMPORARY)):
                yield Finding(Problem("leftover", file=project.shown(path)), fix=partial(_delete, path))


def _delete(path: str, writer: NoteWriter) -> None:
    with files.about(writer.snapshot.project.shown(path)):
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
        if not (unmatched := [(file, pattern, regex) for file, pattern, regex in unmatched if not regex.search(path)]):
            break
    yield from (Finding(Problem("matches_nothing", file=file, pattern=pattern)) for file, pattern, _ in unmatched)


def _project_files(snapshot: Snapshot) -> Iterator[str]:
    for parent, folders, names in os.walk(snapshot.project.root):
        yield from (snapshot.project.shown(os.path.join(parent, name)) + "/" for name in folders)
        folders[:] = [name for name in folders if name not in UNSEARCHED]
        yield from (snapshot.project.shown(os.path.join(parent, name)) for name in names)
