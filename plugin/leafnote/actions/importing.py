"""Plan an import, and carry it out."""

import os
from dataclasses import dataclass, field
from datetime import date

from leafnote import files
from leafnote.actions.import_files import list_source
from leafnote.actions.import_source import Incoming, read_incoming
from leafnote.actions.placing import pick_leaves
from leafnote.actions.request import Request, clean, frontmatter
from leafnote.actions.shapes import Shape
from leafnote.disk import is_within
from leafnote.formats import names
from leafnote.formats.config import change_config
from leafnote.formats.schema import Metadata
from leafnote.formats.tree import ASSIGNMENTS, Tree
from leafnote.formats.values import PERMANENT
from leafnote.hosts import HOSTS
from leafnote.hosts.auto_memory import auto_memory_folder, auto_memory_may_be_shared
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.setup.bootstrap import ensure_own_tree
from leafnote.sources.memory_folder import CONFIG
from leafnote.store import lifecycle
from leafnote.store.mutes import set_muted
from leafnote.store.note_writer import NoteWriter, writing
from leafnote.store.snapshot import Snapshot
from leafnote.store.tree_writer import TreeWriter
from leafnote.text.plain import one_line, without_surrogates
from leafnote.vocabulary import ARCHIVE, TEAM, TYPES
from leafnote.wording.templates import Templates


@dataclass
class ImportPlan:
    folder: str
    layer: str
    incoming: list[Incoming] = field(default_factory=list)
    known: list[str] = field(default_factory=list)  # The source of each note that is here already.
    skipped: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    caps: dict[str, int] = field(default_factory=dict)  # Those that are raised.
    overflow: list[str] = field(default_factory=list)  # The notes that go to the archive for want of room.
    in_place: list[str] = field(default_factory=list)  # The sources that the project reads as rule files too.
    muted: list[str] = field(default_factory=list)  # Their sections, for which the notes now stand.
    shares_own_memory: bool = False  # What one person's agent wrote for itself would go to the team.
    may_be_foreign: bool = False  # Claude Code may keep another project's auto memory in the same folder.
    written: bool = False

    def warnings(self, templates: Templates) -> list[str]:
        """What the user should know before they agree."""
        applies = {
            "import_may_be_foreign": self.may_be_foreign,
            "import_shares_own_memory": self.shares_own_memory,
            "import_in_place": bool(self.in_place),
        }
        keys = [key for key, holds in applies.items() if holds and self.incoming]
        return [templates(f"cli.{key}", files=", ".join(self.in_place)) for key in keys]

    def shape(self, templates: Templates) -> Shape:
        """As `--json` gives it."""
        notes = [
            {
                "source": without_surrogates(one.source),
                "name": one.name,
                "type": one.note.type,
                "archived": one.archived,
                "paths": one.note.paths,
            }
            for one in self.incoming
        ]
        return {
            "source": self.folder,
            "layer": self.layer,
            "written": self.written,
            "notes": notes,
            "known": list(dict.fromkeys(self.known)),
            "skipped": self.skipped,
            "muted": self.muted,
            "caps": self.caps,
            "warnings": self.warnings(templates),
            "problems": list(map(templates.explain, self.problems)),
        }


def plan_import(snapshot: Snapshot, source: str, raise_caps: bool) -> ImportPlan:
    found = list_source(snapshot.folder, source)
    plan = ImportPlan(found.folder, snapshot.folder.layer, skipped=found.skipped, problems=found.problems)
    arrivals = []
    for file in found.files:
        try:
            arrivals += (notes := read_incoming(snapshot, found, file))
            plan.skipped += [] if notes else [file]
        except Problem as problem:
            plan.problems.append(problem)
    _sort_out(snapshot, plan, arrivals)
    _place(snapshot, plan, raise_caps)
    _note_risks(snapshot.project, plan, arrivals)
    return plan


def _sort_out(snapshot: Snapshot, plan: ImportPlan, arrivals: list[Incoming]) -> None:
    """Which are here already, which are new, and which update what an earlier import made."""
    present = [*snapshot.archive.notes, *snapshot.notes]
    marks = {note.imported for note in present} - {""}
    paths_by_text = {one_line(note.text): set(note.paths) for note in present}
    earlier = {
        note.imported.partition("-")[0]: note.file for note in snapshot.notes if note.imported and not note.doubts
    }
    for incoming in arrivals:
        text, paths = one_line(incoming.note.text), set(incoming.note.paths)
        if {incoming.mark, incoming.whole_mark} & marks or (text in paths_by_text and paths <= paths_by_text[text]):
            plan.known.append(incoming.source)
            continue
        if incoming.whole_mark:  # `AGENTS.md` and `CLAUDE.md` often have the same sections.
            paths_by_text[text] = paths
        origin, whole_file = (mark.partition("-")[0] for mark in (incoming.mark, incoming.whole_mark))
        incoming.supersedes = earlier.pop(origin, "") or earlier.pop(whole_file, "")
        plan.incoming.append(incoming)


def _note_risks(project: Project, plan: ImportPlan, arrivals: list[Incoming]) -> None:
    auto_memory, claude = (os.path.realpath(one) for one in (auto_memory_folder(project), HOSTS["claude"].own_folder()))
    is_auto_memory = is_within(plan.folder, auto_memory)
    plan.may_be_foreign = is_auto_memory and auto_memory_may_be_shared(project)
    plan.shares_own_memory = plan.layer == TEAM and (is_auto_memory or is_within(plan.folder, claude))
    plan.in_place = list(dict.fromkeys(one.source for one in arrivals if one.in_place))


def _place(snapshot: Snapshot, plan: ImportPlan, raise_caps: bool) -> None:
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
        # A newer version of a note that is here takes that note's place.
        coming.sort(key=lambda one: (bool(one.supersedes), one.note.created or date.min), reverse=True)
        for incoming in coming[room:]:
            incoming.archived = incoming.is_overflow = True
            plan.overflow.append(incoming.name)


def run_import(project: Project, source: str, raise_caps: bool, layer: str = "") -> ImportPlan:
    with writing(project, project.folder_for(layer)) as writer:
        snapshot = writer.snapshot
        plan = plan_import(snapshot, source, raise_caps)
        if plan.caps:
            if snapshot.config_problems:
                raise snapshot.config_problems[0]
            # A cap that is written flat, as `caps.user`, would contradict the nested one.
            changes: dict[str, object] = {f"caps.{key}": None for key in plan.caps}
            with files.about(writer.folder.named(CONFIG)):
                change_config(writer.folder.path(CONFIG), changes | {"caps": plan.caps})
            snapshot.config.caps |= plan.caps
        leaves = _leaves(snapshot, plan)
        for incoming in list(plan.incoming):
            own_leaves = leaves.pop(incoming.name, None)
            try:
                _write(writer, incoming)
            except Problem as problem:
                plan.problems.append(problem.about(os.path.join(plan.folder, incoming.source)))
                plan.incoming.remove(incoming)
                continue
            if own_leaves:
                leaves[incoming.name] = own_leaves  # Its name may have changed to that of the note it updates.
        if leaves:
            TreeWriter(snapshot.tree).assign(leaves)
    plan.written = True
    # Muting takes the private layer's lock, which may be the one that was just held.
    plan.muted = [one.in_place for one in plan.incoming if one.in_place and not one.archived]
    for section in plan.muted:
        set_muted(project, section, True)
    return plan


def _leaves(snapshot: Snapshot, plan: ImportPlan) -> dict[str, list[str]]:
    if not plan.incoming or ASSIGNMENTS in snapshot.tree.unreadable:
        return {}
    if snapshot.folder.layer == TEAM:
        ensure_own_tree(snapshot)
    return {one.name: _leaves_for(one, snapshot.tree) for one in plan.incoming}


def _leaves_for(incoming: Incoming, tree: Tree) -> list[str]:
    inherited, note = tree.leaves_of(os.path.splitext(os.path.basename(incoming.supersedes))[0]), incoming.note
    return inherited or pick_leaves(tree, note.type, " ".join([note.description, note.text, *note.tags, *note.cues]))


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
        always=note.always,
        source="import",
        provenance=incoming.extra
        | {"imported": incoming.mark}
        | ({"author": clean(note.author)} if note.author else {}),
    )
    fields = frontmatter(snapshot, request)
    fields.name = incoming.name
    fields.created = note.created or snapshot.today
    fields.related = incoming.related or None
    if note.permanent:
        fields.expires = PERMANENT
    elif note.type != "feedback":
        fields.expires = note.expires
    # What a long description loses to the limit goes into the body.
    body = note.text if fields.description != note.description else note.body
    folder = f"{note.type}/{ARCHIVE}" if incoming.archived else note.type
    if incoming.is_overflow:
        fields.metadata = Metadata.model_validate({**dict(fields.metadata or {}), "evicted": True})
    created = writer.create(f"{folder}/{incoming.name}.md", fields.with_body(body))
    if incoming.supersedes:
        old = snapshot.find(incoming.supersedes)
        writer.archive(old)
        if not incoming.archived:
            incoming.name = writer.rename(created, old.name).name
