"""Checks of the notes themselves, and of whether they are still true."""

import os
import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from urllib.parse import unquote

from leafnote.cache.cache import Cache
from leafnote.commands.doctor import Finding, Fix
from leafnote.memory import expiry
from leafnote.memory.contents import Contents
from leafnote.memory.document import Document, read_document
from leafnote.memory.fields import Fields, as_tags, as_word
from leafnote.memory.layer import Layer
from leafnote.memory.new_note import fit_description
from leafnote.memory.note import Note, flat_fields
from leafnote.memory.places import ARCHIVE, MUTED, NOT_NOTES, PERSONAL, TURNED_DOWN, TYPES
from leafnote.memory.rivals import MOST_COMPARED, precedence, relations, share_a_scope
from leafnote.memory.schema import Frontmatter, faulty_fields
from leafnote.memory.writer import LayerWriter
from leafnote.problem import Problem
from leafnote.recall.gone import Gone, gone_files
from leafnote.system import files
from leafnote.system.disk import MARKDOWN, is_within, scan
from leafnote.text.citations import with_path_renamed
from leafnote.text.names import SLUG, tags_for
from leafnote.text.plain import one_line
from leafnote.text.secrets import secret_kinds

REQUIRED = [key for key, field in Frontmatter.model_fields.items() if field.is_required()]
NOTE_LIKE = (*MARKDOWN, ".markdown", ".txt")  # Notepad saves `name.md.txt`.
LINK = re.compile(r"\]\(([^\s()#]{1,300})[)#]")
PATH = re.compile(r"(?<![\w./:~@$<{*\\-])(\.?[\w-]++(?:/[\w.-]++)+)(?![/*<{])", re.ASCII)


def check_note(layer: Layer, note: Note) -> Iterator[Finding]:
    with files.about(note.path):
        text = files.read_text(layer.place.path(note.file))
        document = read_document(text)
    if note.secrets or secret_kinds(text):  # One may also stand under a key that is not read.
        yield Finding(Problem("secret", file=note.path))
    if not note.doubts:
        yield from _check_schema(layer, note, document)


def _check_schema(layer: Layer, note: Note, document: Document) -> Iterator[Finding]:
    """Against our own model, never the project's schema file. A note that fails it still works."""
    written = flat_fields(document)
    missing = [key for key in REQUIRED if not document.fields.get(key)]
    known = _known_values(layer, note, written, missing)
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


def _known_values(layer: Layer, note: Note, written: Fields, missing: list[str]) -> dict[str, object]:
    """What can be filled in for the missing fields. One that stands under `metadata` moves up unchanged."""
    derived: dict[str, object] = {
        "name": note.name if re.fullmatch(SLUG, note.name) else None,
        "description": fit_description(note.description),
        "type": note.type,
    }
    values = {key: written.get(key) or value for key, value in derived.items() if key in missing}
    if "tags" in missing:
        values["tags"] = as_tags(written.get("tags")) or tags_for(note.description) or [note.type]
    if "created" in missing and (created := note.created or _first_commit(layer, note)):
        values["created"] = created
        had_no_expiry = note.type == "feedback" and not (note.created or note.expires or note.permanent)
        lasts = timedelta(layer.config.feedback_days)
        if had_no_expiry and created + lasts <= layer.today + expiry.NOTICE:
            values["expires"] = layer.today + lasts  # Mending a note must not archive it.
    return {key: value for key, value in values.items() if value}


def _first_commit(layer: Layer, note: Note) -> date | None:
    # No plumbing follows a rename, so each setting that bears on `log` is overruled here.
    settings = ("-c", "diff.relative=false", "-c", f"diff.orderFile={os.devnull}", "-c", "diff.renameLimit=0")
    log = ("log", "--follow", "--root", "--format=%as", "--encoding=UTF-8", "--no-show-signature", "--no-color")
    days = layer.repository.run(*settings, *log, "--", f":(literal){layer.place.path(note.file)}")
    return date.fromisoformat(days.split()[-1]) if days else None


def _setting(note: Note, values: dict[str, object]) -> Fix:
    return lambda writer: writer.change(writer.layer.find(note.file), values)


def check_caps(layer: Layer) -> Iterator[Finding]:
    """A hook leaves a committed note that is due where it is, if moving it could make git refuse."""
    due = expiry.due(layer)
    for note in due.expired + due.evicted:
        yield Finding(Problem("due", file=note.path), fix=partial(_archive, note.file))
    for note_type in TYPES:
        count, cap = len(expiry.current(layer, note_type)), layer.config.cap(note_type)
        if count > cap and not (note_type == "feedback" and due.evicted):
            yield Finding(Problem("over_cap", file=layer.place.named(note_type), count=count, cap=cap))


def _archive(file: str, writer: LayerWriter) -> None:
    note = writer.layer.find(file)
    (writer.archive if writer.layer.is_expired(note) else writer.evict)(note)


def check_pointers(layer: Layer, gone: set[str]) -> Iterator[Finding]:
    """A `reference` note that names a file of the project which is not there. The `gone` ones are told already."""
    folder = layer.place
    for note in (note for note in layer.notes if note.type == "reference" and folder.layer != PERSONAL):
        links = {unquote(target) for target in LINK.findall(note.text) if ":" not in target and target[0] not in "/~"}
        paths = {path.rstrip(".") for path in PATH.findall(note.text)}
        for target in sorted(links | {path for path in paths if re.search(r"\.[A-Za-z]\w{0,7}$", path)}):
            places = [
                os.path.normpath(os.path.join(start, target)) for start in (folder.base, folder.path("reference"))
            ]
            inside = [place for place in places if is_within(place, folder.base)]
            if inside and target not in gone and not any(map(os.path.lexists, inside)):
                yield Finding(Problem("dead_pointer", file=note.path, target=target))


def check_strays(layer: Layer) -> Iterator[Finding]:
    """Files that look like notes, and that no hook reads."""
    for file in sorted(scan(layer.place.folder, suffixes=NOTE_LIKE, depth=5)):
        *folders, name = file.split("/")
        is_read = folders and folders[0] in TYPES and folders[1:] in ([], [ARCHIVE]) and name.endswith(MARKDOWN)
        if not (is_read or name in (*NOT_NOTES, MUTED, TURNED_DOWN) or file.startswith(("v3/", "templates/"))):
            yield Finding(Problem("stray", file=layer.place.named(file)))


def check_cited(cache: Cache, layer: Layer) -> Iterator[Finding]:
    found = gone_files(cache, layer.notes)
    for note in layer.notes:
        for gone in found.get(note.path, ()):
            values = {"file": note.path, "target": gone.path, "name": note.id}
            if gone.now:
                yield Finding(Problem("cites_renamed", now=gone.now, **values), fix=partial(_follow, note.file, gone))
            else:
                yield Finding(Problem("cites_deleted", **values))


def _follow(file: str, gone: Gone, writer: LayerWriter) -> None:
    note = writer.layer.find(file)
    # A path trigger may start with a slash, which in a sentence would make it another path.
    paths = [
        path.replace(gone.path, gone.now) if path.lstrip("./") == gone.path.lstrip("./") else path
        for path in note.paths
    ]
    note = writer.rewrite(note, lambda text: with_path_renamed(text, gone.path, gone.now))
    if note.paths != paths:
        writer.set_metadata(note, paths=paths)


def check_relations(cache: Cache, memory: Contents) -> Iterator[Finding]:
    """Rivals and near-duplicates. Each finding is about the older note, and gives the command that retires it."""
    notes = sorted(memory.in_force, key=precedence, reverse=True)
    by_name = {note.id: note for note in notes}
    for older, newer in cache.summary().contradicted.items():
        if older in by_name:
            yield _finding("rivals", by_name[older], newer)
    first: dict[tuple[str, str], Note] = {}
    for note in notes:
        if (other := first.setdefault((note.place.below, one_line(note.text).lower()), note)) is not note:
            yield _finding("duplicate", note, other.id)
    distinct = list(first.values())[:MOST_COMPARED]
    for number, note in enumerate(distinct):
        texts = {other.id: other.description for other in distinct[number + 1 :] if share_a_scope(note, other)}
        alike = relations(note.description, texts, cache.phrases())
        yield from (_finding("duplicate", by_name[name], note.id) for name, kind in alike.items() if kind == "same")


def _finding(key: str, older: Note, newer: str) -> Finding:
    return Finding(Problem(key, file=older.path, name=older.id, other=newer), layer=older.layer)
