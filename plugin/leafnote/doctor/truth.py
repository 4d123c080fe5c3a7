"""Checks of whether notes are still true: the files that they cite, and the notes that say otherwise."""

from collections.abc import Iterator
from functools import partial

from leafnote.actions.staleness import gone_files
from leafnote.cache.reader import Cache
from leafnote.capture.likeness import relations
from leafnote.compiler.rivals import MOST_COMPARED, have_one_reach, standing
from leafnote.doctor.finding import Finding
from leafnote.formats.citations import with_path_renamed
from leafnote.formats.note import Note
from leafnote.problem import Problem
from leafnote.recall.gone import Gone
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack
from leafnote.text.plain import one_line


def check_cited(cache: Cache, snapshot: Snapshot) -> Iterator[Finding]:
    found = gone_files(cache, snapshot.notes)
    for note in snapshot.notes:
        for gone in found.get(note.path, ()):
            values = {"file": note.path, "target": gone.path, "name": note.ref}
            if gone.now:
                yield Finding(Problem("cites_renamed", now=gone.now, **values), fix=partial(_follow, note.file, gone))
            else:
                yield Finding(Problem("cites_deleted", **values))


def _follow(file: str, gone: Gone, writer: NoteWriter) -> None:
    note = writer.snapshot.find(file)
    # A path trigger may start with a slash, which in a sentence would make it another path.
    paths = [
        path.replace(gone.path, gone.now) if path.lstrip("./") == gone.path.lstrip("./") else path
        for path in note.paths
    ]
    note = writer.rewrite(note, lambda text: with_path_renamed(text, gone.path, gone.now))
    if note.paths != paths:
        writer.change(writer.change(note, {"paths": None}), {"metadata": {"paths": paths}})


def check_relations(cache: Cache, stack: Stack) -> Iterator[Finding]:
    """Rivals and near-duplicates. Each finding is about the older note, and gives the command that retires it."""
    notes = sorted(stack.in_force, key=standing, reverse=True)
    by_name = {note.ref: note for note in notes}
    for older, newer in cache.summary().contradicted.items():
        if older in by_name:
            yield _finding("rivals", by_name[older], newer)
    first: dict[tuple[str, str], Note] = {}
    for note in notes:
        if (other := first.setdefault((note.place.below, one_line(note.text).lower()), note)) is not note:
            yield _finding("duplicate", note, other.ref)
    distinct = list(first.values())[:MOST_COMPARED]
    for number, note in enumerate(distinct):
        texts = {other.ref: other.description for other in distinct[number + 1 :] if have_one_reach(note, other)}
        alike = relations(note.description, texts, cache.phrases())
        yield from (_finding("duplicate", by_name[name], note.ref) for name, kind in alike.items() if kind == "same")


def _finding(key: str, older: Note, newer: str) -> Finding:
    return Finding(Problem(key, file=older.path, name=older.ref, other=newer), layer=older.layer)
