"""Read someone else's notes or rules, such as Claude Code's auto memory. They are never written."""

import hashlib
import os
import re
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from leafnote.memory.document import RULE_KEYS, Document, read_document
from leafnote.memory.fields import KEY, Fields, as_list, as_text
from leafnote.memory.index import HEADING
from leafnote.memory.layer import Layer
from leafnote.memory.new_note import clean, printable_line
from leafnote.memory.note import Note, flat_fields, read_note, stated_type
from leafnote.memory.places import ARCHIVE, TYPES, MemoryFolder
from leafnote.memory.rule_files import PATTERNS, RULE_FOLDERS, TOOL_FOLDERS, governed_folder
from leafnote.memory.rule_sections import GLOB_KEYS, OPENING_SLUG, read_rule_file, sections_as_notes
from leafnote.memory.schema import Frontmatter, Metadata
from leafnote.memory.triggers import path_pattern, rebased
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import is_within, relative
from leafnote.text.plain import utf8, without_surrogates
from leafnote.text.secrets import MASK

SUFFIXES = (".md", ".markdown", ".txt", ".mdc", ".cursorrules")
SKIPPED_FOLDERS = ("/node_modules", "/v3/data", "/templates")
NOBODYS = (".git", ".DS_Store", "__pycache__")  # Not worth naming as skipped.
LOCAL_RULES = "claude.local.md"  # One person's own, which is not committed.
RULE_NAMES = (
    *(pattern.lower() for pattern in PATTERNS if "/" not in pattern),
    LOCAL_RULES,
    "*.mdc",
    "*.cursorrules",
    "copilot-instructions.md",
    "*.instructions.md",
    "rules/*",
)


@dataclass
class SourceFiles:
    """The names start from `folder`. That of a skipped folder ends with a slash."""

    folder: str
    files: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def path(self, file: str) -> str:
        return os.path.join(self.folder, *file.split("/"))


def list_source(into: MemoryFolder, source: str) -> SourceFiles:
    """The source is a folder, or one file of any name."""
    source = os.path.realpath(source)
    if not os.path.exists(source):
        raise Problem("no_source", folder=source)
    if is_within(source, into.folder):
        raise Problem("own_source", folder=source)
    if not os.path.isdir(source):
        return SourceFiles(os.path.dirname(source), [os.path.basename(source)])
    found = SourceFiles(source)

    def unreadable(error: OSError) -> None:
        found.problems.append(Problem("system", file=error.filename, reason=error.strerror))

    for folder, inner, names in os.walk(source, onerror=unreadable):
        for name in sorted({*names, *inner}.difference(NOBODYS)):
            path = os.path.join(folder, name)
            file = relative(path, source)
            if name not in inner:
                (found.files if _is_read(path, file, source) else found.skipped).append(file)
            elif not _is_entered(path, file) or path == into.folder:
                inner.remove(name)
                found.skipped.append(f"{file}/")
        inner[:] = sorted(set(inner).difference(NOBODYS))
    found.files.sort()
    return found


def _is_entered(path: str, file: str) -> bool:
    name = os.path.basename(path)
    is_hidden = name.startswith(".") and name not in TOOL_FOLDERS
    return not (is_hidden or os.path.islink(path) or f"/{file.lower()}".endswith(SKIPPED_FOLDERS))


def _is_read(path: str, file: str, source: str) -> bool:
    name = os.path.basename(path)
    # `CLAUDE.md` is often a link to `AGENTS.md`, which is read under its own name.
    if file == "README.md" or (os.path.islink(path) and is_within(os.path.realpath(path), source)):
        return False
    if f"/{file}".count("/."):  # Of what is hidden, such as `.github/`, only the rules are wanted.
        return name.lower().endswith(SUFFIXES) and not name.startswith("._") and _is_named_as_rules(path)
    return name.lower().endswith(SUFFIXES)


def is_rule_file(path: str, fields: Fields, is_read_in_place: bool) -> bool:
    """A file with a note's frontmatter is one note, wherever it lies."""
    if stated_type(fields):
        return False
    has_globs = bool(fields.keys() & RULE_KEYS - {"paths"}) or ("paths" in fields and "name" not in fields)
    return is_read_in_place or has_globs or _is_named_as_rules(path)


def _is_named_as_rules(path: str) -> bool:
    lower = PurePath(path.lower())
    return any(map(lower.match, RULE_NAMES)) or any(f"/{folder}/" in lower.as_posix() for folder in RULE_FOLDERS)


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


def read_incoming(into: Layer, source: SourceFiles, file: str) -> list[Incoming]:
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


def _as_one_note(into: Layer, source: SourceFiles, file: str, document: Document) -> Incoming:
    stem = os.path.splitext(os.path.basename(file))[0]
    if stem == "MEMORY":
        document = replace(document, body=_facts_in_index(document.body))
    fields = flat_fields(document)
    note = read_note(into.place, f"{_type(fields, source.folder, file)}/{without_surrogates(stem)}.md", document)
    related = as_list(clean(as_text(fields.get("related"))))
    mark = f"{_hash(source.path(file))}-{_hash(note.text)}"
    return Incoming(file, note, _extra(fields, stem), mark, related, archived=ARCHIVE in file.split("/"))


def _as_sections(
    into: Layer, whole: Incoming, path: str, text: str, own_name: str, is_in_place: bool
) -> list[Incoming]:
    """`own_name` is the file's path from the project's top, if it lies in the project."""
    rules = read_rule_file(path, text)
    governed = os.path.normpath(os.path.join(into.project.top, governed_folder(own_name)))
    globs = rules.globs or ["**"] * (governed != into.project.top)  # With none, a nested file governs all its folder.
    paths = [rebased(glob, governed, into.place.base) for glob in globs]
    for pattern in paths:
        path_pattern(pattern)
    found = []
    for section, read in zip(rules.sections, sections_as_notes(into.place, own_name, rules, ""), strict=True):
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
