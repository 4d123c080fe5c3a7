"""Checks of the notes themselves."""

import os
import re
from collections.abc import Iterator
from datetime import date, timedelta
from urllib.parse import unquote

from leafnote import files
from leafnote.capture.likeness import relations
from leafnote.doctor.finding import Finding, Fix
from leafnote.formats.document import Document, read_document
from leafnote.formats.fields import Fields
from leafnote.formats.names import SLUG, tags_for
from leafnote.formats.note import Note, flat_fields
from leafnote.formats.schema import Frontmatter, faulty_fields, fit_description
from leafnote.formats.values import as_tags, as_word
from leafnote.listing import MARKDOWN, NOT_NOTES, scan
from leafnote.problem import Problem
from leafnote.project import ARCHIVE, MEMORY, TYPES
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.text.plain import one_line
from leafnote.text.secrets import secret_kinds
from leafnote.wording.capture_phrases import capture_phrases
from leafnote.wording.templates import Templates

REQUIRED = [key for key, field in Frontmatter.model_fields.items() if field.is_required()]
NOTE_LIKE = (*MARKDOWN, ".markdown", ".txt")  # Notepad saves `name.md.txt`.
MOST_COMPARED = 150  # Every pair is compared. Past this, only identical notes are found.
LINK = re.compile(r"\]\(([^\s()#]{1,300})[)#]")
PATH = re.compile(r"(?<![\w./:~@$<{*\\-])(\.?[\w-]++(?:/[\w.-]++)+)(?![/*<{])", re.ASCII)


def check_note(snapshot: Snapshot, note: Note) -> Iterator[Finding]:
    with files.about(note.path):
        text = files.read_text(snapshot.project.path(note.path))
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
    days = snapshot.repository.run("log", "--follow", "--format=%as", "--", f":(literal){note.path}")
    return date.fromisoformat(days.split()[-1]) if days else None


def _setting(note: Note, values: dict[str, object]) -> Fix:
    return lambda writer: writer.change(note, values)


def check_duplicates(snapshot: Snapshot, templates: Templates) -> Iterator[Finding]:
    notes = lifecycle.in_force(snapshot, snapshot.notes)
    first: dict[str, Note] = {}
    for note in notes:
        if (other := first.setdefault(one_line(note.text).lower(), note)) is not note:
            yield Finding(Problem("duplicate", file=note.path, other=other.name))
    if len(first) <= MOST_COMPARED:
        phrases = capture_phrases(templates)
        distinct = list(first.values())
        for number, note in enumerate(distinct):
            later = {other.name: other.description for other in distinct[number + 1 :]}
            same = (name for name, kind in relations(note.description, later, phrases).items() if kind == "same")
            yield from (Finding(Problem("duplicate", file=note.path, other=name)) for name in same)


def check_caps(snapshot: Snapshot) -> Iterator[Finding]:
    for note_type in TYPES:
        count, cap = len(lifecycle.current(snapshot, note_type)), snapshot.config.cap(note_type)
        if count > cap:
            yield Finding(Problem("over_cap", file=f"{MEMORY}/{note_type}", count=count, cap=cap))


def check_pointers(snapshot: Snapshot) -> Iterator[Finding]:
    """A `reference` note that names a file of the project which is not there."""
    for note in (note for note in snapshot.notes if note.type == "reference"):
        links = {unquote(target) for target in LINK.findall(note.text) if ":" not in target and target[0] not in "/~"}
        paths = {path.rstrip(".") for path in PATH.findall(note.text)}
        for target in sorted(links | {path for path in paths if re.search(r"\.[A-Za-z]\w{0,7}$", path)}):
            places = [os.path.normpath(snapshot.project.path(start + target)) for start in ("", f"{MEMORY}/reference/")]
            inside = [place for place in places if place.startswith(snapshot.project.root + os.sep)]
            if inside and not any(map(os.path.lexists, inside)):
                yield Finding(Problem("dead_pointer", file=note.path, target=target))


def check_strays(snapshot: Snapshot) -> Iterator[Finding]:
    """Files that look like notes, and that no hook reads."""
    for file in sorted(scan(snapshot.project.path(MEMORY), suffixes=NOTE_LIKE, depth=5)):
        *folders, name = file.split("/")
        is_read = folders and folders[0] in TYPES and folders[1:] in ([], [ARCHIVE]) and name.endswith(MARKDOWN)
        if not (is_read or name in NOT_NOTES or file.startswith(("v3/", "templates/"))):
            yield Finding(Problem("stray", file=f"{MEMORY}/{file}"))
