"""Read a file of someone else's notes or rules, such as Claude Code's auto memory. It is never written."""

import hashlib
import os
import re
from dataclasses import dataclass, field, replace

from leafnote import files
from leafnote.actions.import_files import SourceFiles, is_rule_file
from leafnote.actions.request import clean
from leafnote.disk import is_within, relative
from leafnote.formats.document import Document, read_document
from leafnote.formats.fields import KEY, Fields
from leafnote.formats.index import HEADING
from leafnote.formats.note import Note, flat_fields, read_note, sections_as_notes, stated_type
from leafnote.formats.rule_file import GLOB_KEYS, OPENING_SLUG, read_rule_file
from leafnote.formats.schema import Frontmatter, Metadata, printable_line
from leafnote.formats.values import as_list, as_text
from leafnote.sources.rule_files import governed_folder, without_our_block
from leafnote.store.snapshot import Snapshot
from leafnote.text.plain import utf8, without_surrogates
from leafnote.text.secrets import MASK
from leafnote.triggers.patterns import path_pattern
from leafnote.vocabulary import ARCHIVE, TYPES

READ_KEYS = {*Frontmatter.model_fields, *Metadata.model_fields, *GLOB_KEYS, "imported", "node_type"}
INDEX_ENTRY = re.compile(r"\s*+[-*+]\s*+\[[^\]]*+\]\([^)]*\.md\)")
NO_FACT = re.compile(r"\s*+(#|>|<!--|$)")


@dataclass
class Incoming:
    source: str  # From the source folder.
    note: Note
    extra: dict[str, str]  # Fields of the source's own, kept under `metadata`.
    mark: str  # `<source file or section>-<content>`, as hashes. It makes a second import harmless.
    related: list[str] = field(default_factory=list)
    whole_mark: str = ""  # For a section, the mark of its whole file, which version 0.1 imported as one note.
    in_place: str = ""  # The section's name, if this project reads its file as a rule file too.
    supersedes: str = ""  # The file that an earlier import made from the same source.
    archived: bool = False
    is_overflow: bool = False
    name: str = ""


def read_incoming(into: Snapshot, source: SourceFiles, file: str) -> list[Incoming]:
    """A note, or each section of a rule file. Empty for a file that says nothing."""
    path, project = source.path(file), into.project
    with files.about(without_surrogates(path)):
        text = files.read_text(path, files.NOTE_LIMIT)
        document = read_document(text)
        whole = _as_one_note(into, source, file, document)
        own_name = relative(path, project.top) if is_within(path, project.top) else ""
        is_in_place = bool(project.rules and own_name in project.rules.files)
        if is_rule_file(path, flat_fields(document), is_in_place):
            return _as_sections(into, whole, path, text, own_name, is_in_place)
    if whole.note.doubts:
        raise whole.note.doubts[0].about(path)
    return [whole] if whole.note.text else []


def _as_one_note(into: Snapshot, source: SourceFiles, file: str, document: Document) -> Incoming:
    stem = os.path.splitext(os.path.basename(file))[0]
    if stem == "MEMORY":
        document = replace(document, body=_facts_in_index(document.body))
    fields = flat_fields(document)
    note = read_note(into.folder.place, f"{_type(fields, source.folder, file)}/{without_surrogates(stem)}.md", document)
    related = as_list(clean(as_text(fields.get("related"))))
    mark = f"{_hash(source.path(file))}-{_hash(note.text)}"
    return Incoming(file, note, _extra(fields, stem), mark, related, archived=ARCHIVE in file.split("/"))


def _as_sections(
    into: Snapshot, whole: Incoming, path: str, text: str, own_name: str, is_in_place: bool
) -> list[Incoming]:
    """`own_name` is the file's path from the project's top, if it lies in the project."""
    rules = read_rule_file(path, without_our_block(text))
    governed = os.path.normpath(os.path.join(into.project.top, governed_folder(own_name)))
    paths = _starting_at(relative(governed, into.folder.base), rules.globs)
    for pattern in paths:
        path_pattern(pattern)
    found = []
    for section, read in zip(rules.sections, sections_as_notes(into.folder.place, own_name, rules, ""), strict=True):
        note = replace(
            whole.note,
            name=whole.note.name if section.slug == OPENING_SLUG else section.slug,
            description=read.description,
            body=section.body,
            paths=paths,
            always=read.always and not paths,
            # In a rule file, the description says when the rules apply.
            cues=[*whole.note.cues, *({rules.description} - {"", read.description})],
            secrets=whole.note.secrets if MASK in section.body else [],
        )
        mark = f"{_hash(f'{path}#{section.slug}')}-{_hash(repr([note.text, paths]))}"
        in_place = read.name if is_in_place else ""
        found.append(replace(whole, note=note, mark=mark, whole_mark=whole.mark, in_place=in_place))
    return found


def _starting_at(folder: str, globs: list[str]) -> list[str]:
    """A nested rule file's globs start from its own folder, and with none it governs all of that."""
    if not folder or folder.split("/")[0] == "..":
        return globs
    patterns = []
    for glob in globs or ["**"]:
        sign, rest = ("!", glob[1:]) if glob.startswith("!") else ("", glob)
        at_any_depth = "**/" if "/" not in rest.rstrip("/") and rest != "**" else ""
        patterns.append(f"{sign}{folder}/{at_any_depth}{rest.removeprefix('./').lstrip('/')}")
    return patterns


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
