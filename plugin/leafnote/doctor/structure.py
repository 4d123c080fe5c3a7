"""Checks of the files as such, the index and the triggers."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from leafnote import files
from leafnote.disk import is_direct, relative
from leafnote.doctor.finding import Finding
from leafnote.problem import Problem
from leafnote.sources.memory_folder import INDEX
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.text.secrets import secret_kinds
from leafnote.triggers.patterns import command_pattern, path_pattern
from leafnote.vocabulary import PERSONAL, TEAM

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
    paths = [snapshot.folder.path(note.file) for note in snapshot.archive.notes]
    paths += [
        os.path.join(tree.folder, *leaf.file.split("/")) for leaf in tree.leaves.values() if tree.origin != "borrowed"
    ]
    texts = {project.shown(path): files.read_optional(path) for path in paths} | {
        snapshot.folder.named(INDEX): snapshot.index_text
    }
    for file, text in texts.items():
        if secret_kinds(text):
            yield Finding(Problem("secret", file=file))


def check_index(snapshot: Snapshot) -> Iterator[Finding]:
    if (
        snapshot.index_problem
        or not snapshot.folder.exists
        or not (snapshot.notes or snapshot.index_text or snapshot.folder.layer == TEAM)
    ):
        return
    index, shown = snapshot.index(), snapshot.folder.named(INDEX)
    before = {file.lower() for file in index.files()}
    unlisted = [note for note in snapshot.notes if note.file.lower() not in before]
    yield from (Finding(Problem("unlisted", file=note.path), fix=NoteWriter.save_index) for note in unlisted)
    text = str(index)
    index.sync(snapshot.notes, snapshot.config.cap)
    if str(index) != text and not unlisted:
        yield Finding(Problem("stale_counts", file=shown), fix=NoteWriter.save_index)
    present = {note.file for note in snapshot.notes} | snapshot.live.unreadable.keys()
    counts = Counter(index.files())
    dead = [file for file in counts if file not in present and not _may_exist(snapshot, file)]
    remove_dead = partial(_remove_entries, dead)
    yield from (Finding(Problem("dead_line", file=shown, target=file), fix=remove_dead) for file in dead)
    for file, count in counts.items():
        if count > 1 and file in present:
            yield Finding(Problem("listed_twice", file=shown, target=file), fix=_remove_repeats)


def _may_exist(snapshot: Snapshot, file: str) -> bool:
    return os.path.lexists(snapshot.folder.path(file))


def _remove_entries(dead: list[str], writer: NoteWriter) -> None:
    writer.index.remove(dead)


def _remove_repeats(writer: NoteWriter) -> None:
    writer.index.remove_repeats()


def check_leftovers(snapshot: Snapshot) -> Iterator[Finding]:
    """Temporary files of a write that was killed. The file that it meant to replace is whole."""
    project = snapshot.project
    # Not in a workspace's tree, which another project may be writing at this moment.
    for folder in (snapshot.folder.folder, *([snapshot.tree.folder] if snapshot.tree.origin == "project" else [])):
        for parent, _, names in os.walk(folder) if is_direct(folder) else ():
            for path in (os.path.join(parent, name) for name in names if name.startswith(files.TEMPORARY)):
                yield Finding(Problem("leftover", file=project.shown(path)), fix=partial(_delete, path))


def _delete(path: str, writer: NoteWriter) -> None:
    with files.about(writer.snapshot.project.shown(path)):
        files.delete(path)


def check_triggers(snapshot: Snapshot, gone: set[str]) -> Iterator[Finding]:
    """The files that are `gone` are told of already."""
    unmatched = []
    for note in snapshot.notes:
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
    if snapshot.folder.layer == PERSONAL:
        return  # Its patterns may be meant for other projects.
    for path in islice(_files_below(snapshot.folder.base), MOST_FILES if unmatched else 0):
        if not (unmatched := [(file, one) for file, one in unmatched if not one.matches(path)]):
            break
    yield from (Finding(Problem("matches_nothing", file=file, pattern=one.written)) for file, one in unmatched)


def _files_below(base: str) -> Iterator[str]:
    for parent, folders, names in os.walk(base):
        yield from (relative(os.path.join(parent, name), base) + "/" for name in folders)
        folders[:] = [name for name in folders if name not in UNSEARCHED]
        yield from (relative(os.path.join(parent, name), base) for name in names)
