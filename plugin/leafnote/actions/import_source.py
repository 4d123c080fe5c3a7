"""Read a folder of someone else's notes, such as Claude Code's auto memory. It is never written."""

import hashlib
import os
import re
from dataclasses import dataclass, replace

from leafnote import files
from leafnote.actions.request import clean
from leafnote.disk import scan
from leafnote.formats.document import read_document
from leafnote.formats.fields import KEY, Fields
from leafnote.formats.index import HEADING
from leafnote.formats.note import Note, flat_fields, read_note, stated_type
from leafnote.formats.schema import Frontmatter, Metadata, printable_line
from leafnote.formats.values import as_list, as_text
from leafnote.problem import Problem
from leafnote.sources.memory_folder import MemoryFolder
from leafnote.text.plain import utf8, without_surrogates
from leafnote.vocabulary import ARCHIVE, TYPES

DEPTH = 10
SKIPPED_FOLDERS = ("/node_modules/", "/v3/data/", "/templates/")
READ_KEYS = {*Frontmatter.model_fields, *Metadata.model_fields, "imported", "node_type"}
INDEX_ENTRY = re.compile(r"\s*+[-*+]\s*+\[[^\]]*+\]\([^)]*\.md\)")
NO_FACT = re.compile(r"\s*+(#|>|<!--|$)")


@dataclass
class Incoming:
    source: str  # From the source folder.
    note: Note
    extra: dict[str, str]  # Fields of the source's own, kept under `metadata`.
    related: list[str]
    mark: str  # `<source file>-<content>`, as hashes. It makes a second import harmless.
    supersedes: str = ""  # The file that an earlier import made from this source file.
    archived: bool = False
    name: str = ""


def list_source(into: MemoryFolder, source: str) -> tuple[str, list[str]]:
    """The source's folder, and the files in it that may be notes. The source may be one file."""
    source, own = os.path.realpath(source), into.folder + os.sep
    if not os.path.exists(source):
        raise Problem("no_source", folder=source)
    if (source + os.sep).startswith(own):
        raise Problem("own_source", folder=source)
    if not os.path.isdir(source):
        return os.path.dirname(source), [os.path.basename(source)]
    return source, [
        file
        for file in sorted(scan(source, depth=DEPTH))
        if file != "README.md"
        and not any(folder in f"/{file.lower()}" for folder in SKIPPED_FOLDERS)
        and not _path(source, file).startswith(own)
    ]


def read_incoming(into: MemoryFolder, folder: str, file: str) -> Incoming | None:
    """None for a file that says nothing."""
    path, stem = _path(folder, file), os.path.splitext(os.path.basename(file))[0]
    with files.about(without_surrogates(path)):
        document = read_document(files.read_text(path, files.NOTE_LIMIT))
    if stem == "MEMORY":
        document = replace(document, body=_facts_in_index(document.body))
    fields = flat_fields(document)
    note = read_note(into.place, f"{_type(fields, folder, file)}/{without_surrogates(stem)}.md", document)
    if note.doubts:
        raise note.doubts[0].about(path)
    if not note.text:
        return None
    related = as_list(clean(as_text(fields.get("related"))))
    mark = f"{_hash(path)}-{_hash(note.text)}"
    return Incoming(file, note, _extra(fields, stem), related, mark, archived=ARCHIVE in file.split("/"))


def _path(folder: str, file: str) -> str:
    return os.path.join(folder, *file.split("/"))


def _facts_in_index(body: str) -> str:
    """Older auto memory kept its facts in `MEMORY.md`. An index like ours, which counts its notes, holds none."""
    lines = [line for line in body.split("\n") if not INDEX_ENTRY.match(line)]
    counts_notes = any((heading := HEADING.fullmatch(line)) and heading["cap"] for line in lines)
    return "" if counts_notes or all(map(NO_FACT.match, lines)) else "\n".join(lines).strip()


def _type(fields: Fields, folder: str, file: str) -> str:
    """The stated type, else one that a folder or the start of the file's name gives."""
    *folders, name = file.lower().split("/")
    hints = (stated_type(fields), *reversed(folders), re.split("[_.-]", name)[0], os.path.basename(folder))
    return next((hint for hint in hints if hint in TYPES), "project")


def _extra(fields: Fields, stem: str) -> dict[str, str]:
    own = {key: as_text(value) for key, value in fields.items() if key not in READ_KEYS and KEY.match(f"{key}:")}
    if as_text(fields.get("name")) not in ("", stem):
        own.setdefault("title", as_text(fields["name"]))
    # Masking needs the key too, as in `password: ...`.
    masked = (clean(f"{key}: {value}").partition(": ") for key, value in own.items())
    return {key: printable_line(value) for key, _, value in masked if value and key in own}


def _hash(text: str) -> str:
    return hashlib.sha256(utf8(text)).hexdigest()[:10]
