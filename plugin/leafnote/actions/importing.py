"""Bring in a folder of notes, such as Claude Code's auto memory. The source is only read."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from datetime import date

from leafnote.actions.curate import writing
from leafnote.actions.placing import pick_leaves
from leafnote.actions.request import Request, clean, frontmatter
from leafnote.compiler.fresh import HOOK_SECONDS, refresh, with_cache
from leafnote.listing import scan
from leafnote.problem import Problem
from leafnote.project import ARCHIVE, MEMORY, TYPES, Project
from leafnote.recall.cache import Cache
from leafnote.recall.scoring import score
from leafnote.setup.bootstrap import writable_tree
from leafnote.store import files, lifecycle, names
from leafnote.store.config import change_config
from leafnote.store.document import read_document
from leafnote.store.note import Note, flat_fields, read_note, stated_type
from leafnote.store.note_writer import NoteWriter
from leafnote.store.schema import Frontmatter, Metadata, printable_line
from leafnote.store.snapshot import Snapshot
from leafnote.store.tree import ASSIGNMENTS
from leafnote.store.tree_writer import TreeWriter
from leafnote.store.values import PERMANENT, as_list, as_text
from leafnote.text.prompts import ends
from leafnote.text.sizes import one_line, utf8

DEPTH = 10
SKIPPED_FOLDERS = ("node_modules/", "v3/data/", "templates/")
READ_KEYS = {*Frontmatter.model_fields, *Metadata.model_fields, "imported", "node_type"}
INDEX_LINE = re.compile(r"\s*(#|>|<!--|[-*+]\s*\[[^\]]*\]\(|$)")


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


@dataclass
class Plan:
    folder: str
    incoming: list[Incoming] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    caps: dict[str, int] = field(default_factory=dict)  # Those that are raised.


def plan_import(snapshot: Snapshot, source: str, raise_caps: bool) -> Plan:
    source = os.path.realpath(source)
    if not os.path.exists(source):
        raise Problem("no_source", folder=source)
    memory = snapshot.project.path(MEMORY)
    if (source + os.sep).startswith(memory + os.sep):
        raise Problem("own_source", folder=source)
    folder, found = (source, sorted(scan(source, depth=DEPTH))) if os.path.isdir(source) else _single(source)
    plan, present = Plan(folder), [*snapshot.archive.notes, *snapshot.notes]
    marks = {note.imported for note in present}
    texts = {one_line(note.text) for note in present}
    earlier = {note.imported.partition("-")[0]: note.file for note in snapshot.notes}
    for file in found:
        try:
            if not (incoming := _read(folder, file)):
                continue
        except Problem as problem:
            plan.problems.append(problem)
            continue
        if incoming.mark in marks or one_line(incoming.note.text) in texts:
            plan.known.append(file)
            continue
        incoming.supersedes = earlier.get(incoming.mark.partition("-")[0], "")
        plan.incoming.append(incoming)
    _place(snapshot, plan, raise_caps)
    return plan


def _single(path: str) -> tuple[str, list[str]]:
    return os.path.dirname(path), [os.path.basename(path)]


def _read(folder: str, file: str) -> Incoming | None:
    """None for a file that is no note."""
    path, stem = os.path.join(folder, *file.split("/")), os.path.splitext(os.path.basename(file))[0]
    if file == "README.md" or file.startswith(SKIPPED_FOLDERS):
        return None
    with files.about(utf8(path).decode()):
        document = read_document(files.read_text(path, files.NOTE_LIMIT))
    if stem == "MEMORY" and all(map(INDEX_LINE.match, document.body.split("\n"))):
        return None  # Only an index. Older auto memory kept its facts there, and those are imported.
    fields = flat_fields(document)
    hints = (*reversed(file.lower().split("/")[:-1]), re.split("[_-]", stem.lower())[0], os.path.basename(folder))
    note_type = stated_type(fields) or next((hint for hint in hints if hint in TYPES), "project")
    note = read_note(f"{note_type}/{stem}.md", document)
    if note.doubts:
        raise note.doubts[0].about(path)
    if not note.text:
        return None
    # Masking needs the key too, as in `password: ...`.
    pairs = (clean(f"{key}: {as_text(value)}").partition(": ") for key, value in fields.items() if key not in READ_KEYS)
    extra = {key: printable_line(value) for key, _, value in pairs if value}
    mark = f"{_hash(path)}-{_hash(note.text)}"
    return Incoming(
        file, note, extra, as_list(clean(as_text(fields.get("related")))), mark, archived=ARCHIVE in file.split("/")
    )


def _hash(text: str) -> str:
    return hashlib.sha256(utf8(text)).hexdigest()[:10]


def _place(snapshot: Snapshot, plan: Plan, raise_caps: bool) -> None:
    """Name the notes, and choose which go to the archive: the oldest of those that come, never one that is here."""
    taken = snapshot.live.names() | snapshot.archive.names()
    for incoming in plan.incoming:
        name = names.slug(clean(incoming.note.name), "note") or names.name_for(incoming.note.description)
        incoming.name = names.free_name(name, taken)
        taken.add(incoming.name)
    leaving = {incoming.supersedes for incoming in plan.incoming}
    for note_type in TYPES:
        here = sum(note.file not in leaving for note in lifecycle.current(snapshot, note_type))
        coming = [one for one in plan.incoming if one.note.type == note_type and not one.archived]
        room = max(0, snapshot.config.cap(note_type) - here)
        if len(coming) > room and raise_caps:
            plan.caps[note_type] = here + len(coming)
            continue
        for incoming in sorted(coming, key=lambda one: one.note.created or date.min, reverse=True)[room:]:
            incoming.archived = True


def run_import(project: Project, source: str, raise_caps: bool) -> Plan:
    with writing(project) as writer:
        snapshot = writer.snapshot
        plan = plan_import(snapshot, source, raise_caps)
        if plan.caps:
            if snapshot.config_problems:
                raise snapshot.config_problems[0]
            change_config(project, {"caps": plan.caps})
            snapshot.config.caps = snapshot.config.caps.model_copy(update=plan.caps)
        leaves = _leaves(snapshot, plan)
        for incoming in list(plan.incoming):
            try:
                _write(writer, incoming)
            except Problem as problem:
                plan.problems.append(problem)
                plan.incoming.remove(incoming)
                leaves.pop(incoming.name, None)
        if leaves:
            TreeWriter(snapshot.tree).assign(leaves)
    return plan


def _leaves(snapshot: Snapshot, plan: Plan) -> dict[str, list[str]]:
    if not plan.incoming or ASSIGNMENTS in snapshot.tree.unreadable:
        return {}
    tree = snapshot.tree = writable_tree(snapshot.project, snapshot.tree, snapshot.config)

    def pick(cache: Cache) -> dict[str, list[str]]:
        db = refresh(cache, HOOK_SECONDS).db
        return {one.name: pick_leaves(tree, one.note.type, score(db, ends(one.note.text))) for one in plan.incoming}

    return with_cache(snapshot.project, pick)


def _write(writer: NoteWriter, incoming: Incoming) -> None:
    snapshot, note = writer.snapshot, incoming.note
    request = Request(
        note.body,
        note.type,
        incoming.name,
        note.description,
        note.tags,
        cues=note.cues,
        paths=note.paths,
        commands=note.commands,
        source="import",
        provenance=incoming.extra | {"imported": incoming.mark} | ({"author": note.author} if note.author else {}),
    )
    fields = frontmatter(snapshot, request)
    fields.created, fields.related = note.created or snapshot.today, incoming.related or None
    if note.permanent:
        fields.expires = PERMANENT
    elif note.type != "feedback":
        fields.expires = note.expires
    # What a long description loses to the limit goes into the body.
    body = note.text if fields.description != note.description else note.body
    writer.create(f"{note.type}/{f'{ARCHIVE}/' * incoming.archived}{incoming.name}.md", fields.with_body(body))
    if incoming.supersedes:
        writer.archive(snapshot.find(incoming.supersedes))
