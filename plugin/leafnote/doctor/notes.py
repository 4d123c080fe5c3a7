"""Checks of the notes themselves."""

import os
import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from urllib.parse import unquote

from leafnote import files
from leafnote.disk import MARKDOWN, is_within, scan
from leafnote.doctor.finding import Finding, Fix
from leafnote.formats.document import Document, read_document
from leafnote.formats.fields import Fields
from leafnote.formats.names import SLUG, tags_for
from leafnote.formats.note import Note, flat_fields
from leafnote.formats.schema import Frontmatter, faulty_fields, fit_description
from leafnote.formats.values import as_tags, as_word
from leafnote.problem import Problem
from leafnote.sources.memory_folder import MUTED, NOT_NOTES
from leafnote.store import lifecycle
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.text.secrets import secret_kinds
from leafnote.vocabulary import ARCHIVE, PERSONAL, TYPES

REQUIRED = [key for key, field in Frontmatter.model_fields.items() if field.is_required()]
NOTE_LIKE = (*MARKDOWN, ".markdown", ".txt")  # Notepad saves `name.md.txt`.
LINK = re.compile(r"\]\(([^\s()#]{1,300})[)#]")
PATH = re.compile(r"(?<![\w./:~@$<{*\\-])(\.?[\w-]++(?:/[\w.-]++)+)(?![/*<{])", re.ASCII)


def check_note(snapshot: Snapshot, note: Note) -> Iterator[Finding]:
    with files.about(note.path):
        text = files.read_text(snapshot.folder.path(note.file))
        document = read_document(text)
    if note.secrets or secret_kinds(text):  # One may also stand under a key that is not read.
        yield Finding(Problem("secret", file=note.path))
    if not note.doubts:
        yield from _check_schema(snapshot, note, document)


def _check_schema(snapshot: Snapshot, note: Note, document: Document) -> Iterator[Finding]:
    """Against our own model, never the project's schema file. A note that fails it still works."""
    written = flat_fields(document)
    missing = [key for key in REQUIRED if not document.fields.get(key)]
    known = _known_values(snapshot, note, written, missing)
    if fixable := [key for key in missing if key in known]:
        yield Finding(Problem("missing_fields", file=note.path, keys=", ".join(fixable)), fix=_setting(note, known))
    if rest := [key for key in missing if key not in known]:
        yield Finding(Problem("missing_fields", file=note.path, keys=", ".join(rest)))
    read = {"type": note.type, "created": note.created, "expires": note.expires, "tags": note.tags}
    faulty = faulty_fields({**document.fields, **read, "metadata": None, "related": None}) - set(missing)
    if written.get("name", note.name) != note.name:
        faulty.add("name")
    if as_word(written.get("type", note.type)) != note.type:
        faulty.add("type")
    if faulty:
        yield Finding(Problem("off_schema", file=note.path, keys=", ".join(sorted(faulty))))


def _known_values(snapshot: Snapshot, note: Note, written: Fields, missing: list[str]) -> dict[str, object]:
    """What can be filled in for the missing fields. One that stands under `metadata` moves up unchanged."""
    derived: dict[str, object] = {
        "name": note.name if re.fullmatch(SLUG, note.name) else None,
        "description": fit_description(note.description),
        "type": note.type,
    }
    values = {key: written.get(key) or value for key, value in derived.items() if key in missing}
    if "tags" in missing:
        values["tags"] = as_tags(written.get("tags")) or tags_for(note.description) or [note.type]
    if "created" in missing and (created := note.created or _first_commit(snapshot, note)):
        values["created"] = created
        had_no_expiry = note.type == "feedback" and not (note.created or note.expires or note.permanent)
        lasts = timedelta(snapshot.config.feedback_days)
        if had_no_expiry and created + lasts <= snapshot.today + lifecycle.NOTICE:
            values["expires"] = snapshot.today + lasts  # Mending a note must not archive it.
    return {key: value for key, value in values.items() if value}


def _first_commit(snapshot: Snapshot, note: Note) -> date | None:
    days = snapshot.repository.run(
        "log", "--follow", "--format=%as", "--", f":(literal){snapshot.folder.path(note.file)}"
    )
    return date.fromisoformat(days.split()[-1]) if days else None


def _setting(note: Note, values: dict[str, object]) -> Fix:
    return lambda writer: writer.change(writer.snapshot.find(note.file), values)


def check_caps(snapshot: Snapshot) -> Iterator[Finding]:
    """A hook leaves a committed note that is due where it is, if moving it could make git refuse."""
    due = lifecycle.due(snapshot)
    for note in due.expired + due.evicted:
        yield Finding(Problem("due", file=note.path), fix=partial(_archive, note.file))
    for note_type in TYPES:
        count, cap = len(lifecycle.current(snapshot, note_type)), snapshot.config.cap(note_type)
        if count > cap and not (note_type == "feedback" and due.evicted):
            yield Finding(Problem("over_cap", file=snapshot.folder.named(note_type), count=count, cap=cap))


def _archive(file: str, writer: NoteWriter) -> None:
    note = writer.snapshot.find(file)
    (writer.archive if writer.snapshot.is_expired(note) else writer.evict)(note)


def check_pointers(snapshot: Snapshot, gone: set[str]) -> Iterator[Finding]:
    """A `reference` note that names a file of the project which is not there. The `gone` ones are told already."""
    folder = snapshot.folder
    for note in (note for note in snapshot.notes if note.type == "reference" and folder.layer != PERSONAL):
        links = {unquote(target) for target in LINK.findall(note.text) if ":" not in target and target[0] not in "/~"}
        paths = {path.rstrip(".") for path in PATH.findall(note.text)}
        for target in sorted(links | {path for path in paths if re.search(r"\.[A-Za-z]\w{0,7}$", path)}):
            places = [
                os.path.normpath(os.path.join(start, target)) for start in (folder.base, folder.path("reference"))
            ]
            inside = [place for place in places if is_within(place, folder.base)]
            if inside and target not in gone and not any(map(os.path.lexists, inside)):
                yield Finding(Problem("dead_pointer", file=note.path, target=target))


def check_strays(snapshot: Snapshot) -> Iterator[Finding]:
    """Files that look like notes, and that no hook reads."""
    for file in sorted(scan(snapshot.folder.folder, suffixes=NOTE_LIKE, depth=5)):
        *folders, name = file.split("/")
        is_read = folders and folders[0] in TYPES and folders[1:] in ([], [ARCHIVE]) and name.endswith(MARKDOWN)
        if not (is_read or name in (*NOT_NOTES, MUTED) or file.startswith(("v3/", "templates/"))):
            yield Finding(Problem("stray", file=snapshot.folder.named(file)))
