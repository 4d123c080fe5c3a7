"""`import`: plan it, show the plan, and carry it out."""

import os
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated

import typer

from leafnote.commands import console
from leafnote.commands.console import InLayer, Json, say, some, tell, warn
from leafnote.commands.export import import_archive, is_archive
from leafnote.commands.import_source import LOCAL_RULES, Incoming, list_source, read_incoming
from leafnote.commands.shapes import Shape
from leafnote.hosts import HOSTS
from leafnote.hosts.auto_memory import auto_memory_folder, auto_memory_may_be_shared
from leafnote.memory import expiry
from leafnote.memory.config import change_config
from leafnote.memory.fields import PERMANENT
from leafnote.memory.layer import Layer
from leafnote.memory.memory import Memory
from leafnote.memory.new_note import NewNote, clean, fit_description
from leafnote.memory.note import name_and_type
from leafnote.memory.places import CONFIG, PRIVATE, TEAM, TYPES, MemoryFolder
from leafnote.memory.project import Project
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import is_within
from leafnote.text import names
from leafnote.text.plain import one_line, some_names, without_surrogates
from leafnote.text.wording import Templates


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


def plan_import(memory: Memory, layer: Layer, source: str, raise_caps: bool) -> ImportPlan:
    if is_within(real := os.path.realpath(source), layer.project.main.folder):  # Its copies would hide its notes.
        raise Problem("own_source", folder=real)
    found = list_source(layer.place, source)
    plan = ImportPlan(found.folder, layer.place.layer, skipped=found.skipped, problems=found.problems)
    arrivals = []
    for file in found.files:
        try:
            arrivals += (notes := read_incoming(layer, found, file))
            plan.skipped += [] if notes else [file]
        except Problem as problem:
            plan.problems.append(problem)
    # A note that an earlier import made, and that lies in another layer now, would be hidden by a private copy.
    holders = [layer, *memory.layers] if plan.layer == PRIVATE else [layer]
    marks = {note.imported for one in holders for note in (*one.archive.notes, *one.notes)} - {""}
    _sort_out(layer, plan, arrivals, marks)
    _place(layer, plan, raise_caps)
    _note_risks(layer.project, plan, arrivals)
    return plan


def _sort_out(layer: Layer, plan: ImportPlan, arrivals: list[Incoming], marks: set[str]) -> None:
    """Which are here already, which are new, and which update what an earlier import made."""
    paths_by_text = {one_line(note.text): set(note.paths) for note in (*layer.archive.notes, *layer.notes)}
    earlier = {note.imported.partition("-")[0]: note.file for note in layer.notes if note.imported and not note.doubts}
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
    has_local_rules = any(one.source.lower().endswith(LOCAL_RULES) for one in plan.incoming)
    plan.shares_own_memory = plan.layer == TEAM and (
        is_auto_memory or has_local_rules or is_within(plan.folder, claude)
    )
    plan.in_place = list(dict.fromkeys(one.source for one in arrivals if one.in_place))


def _place(layer: Layer, plan: ImportPlan, raise_caps: bool) -> None:
    """Name the notes, and choose which go to the archive: the oldest of those that come, never one that is here."""
    taken = layer.live.names() | layer.archive.names()
    for incoming in plan.incoming:
        name = names.slug(clean(incoming.note.name), "note") or names.name_for(incoming.note.description)
        incoming.name = names.free_name(name, taken)
        taken.add(incoming.name)
    leaving = {incoming.supersedes for incoming in plan.incoming}
    for note_type in TYPES:
        here = sum(note.file not in leaving for note in expiry.current(layer, note_type))
        coming = [one for one in plan.incoming if one.note.type == note_type and not one.archived]
        room = max(0, layer.config.cap(note_type) - here)
        if len(coming) > room and raise_caps:
            plan.caps[note_type] = here + len(coming)
            continue
        # A newer version of a note that is here takes that note's place.
        coming.sort(key=lambda one: (bool(one.supersedes), one.note.created or date.min), reverse=True)
        for incoming in coming[room:]:
            incoming.archived = incoming.is_overflow = True
            plan.overflow.append(incoming.name)


def run_import(memory: Memory, place: MemoryFolder, source: str, raise_caps: bool) -> ImportPlan:
    with memory.writing(place) as writer:
        plan = plan_import(memory, writer.layer, source, raise_caps)
        if plan.caps:
            if writer.layer.config_file.faults:
                raise writer.layer.config_file.faults[0]
            with files.about(place.named(CONFIG)):
                change_config(place.path(CONFIG), {"caps": plan.caps})
            writer.layer.config.caps |= plan.caps
        for incoming in list(plan.incoming):
            try:
                incoming.name = memory.put(_as_new(incoming, writer.layer), place).note.name
            except Problem as problem:
                plan.problems.append(problem.about(os.path.join(plan.folder, incoming.source)))
                plan.incoming.remove(incoming)
    plan.written = True
    plan.muted = [memory.mute(one.in_place) for one in plan.incoming if one.in_place and not one.archived]
    return plan


def _as_new(incoming: Incoming, layer: Layer) -> NewNote:
    note = incoming.note
    marks = {"imported": incoming.mark, "author": clean(note.author), "evicted": incoming.is_overflow}
    return NewNote(
        # What a long description loses to the limit goes into the body.
        note.text if fit_description(note.description) != note.description else note.body,
        note.type,
        name_and_type(incoming.supersedes)[0] or incoming.name,
        note.description,
        note.tags,
        cues=note.cues,
        paths=note.paths,
        commands=note.commands,
        replace=incoming.supersedes,
        expires=PERMANENT if note.permanent else "" if note.type == "feedback" else str(note.expires or ""),
        always=note.always,
        source="import",
        metadata={**incoming.extra, **{key: value for key, value in marks.items() if value}},
        created=note.created or layer.today,
        related=incoming.related,
        archived=incoming.archived,
    )


app = typer.Typer()

SKIPPED_SHOWN = 40


@app.command("import")
def import_notes(
    path: Annotated[str | None, typer.Argument()] = None,
    layer: InLayer = None,
    yes: Annotated[bool, typer.Option("--yes", "-y")] = False,
    raise_caps: Annotated[bool, typer.Option("--raise-caps")] = False,
    as_json: Json = False,
) -> None:
    memory = console.memory(layer or PRIVATE)
    if path and is_archive(path):
        import_archive(memory.project, path, yes, as_json)
        return
    source, place = path or auto_memory_folder(memory.project), memory.project.folder_for(layer or PRIVATE)
    plan = plan_import(memory, memory.layer_at(place), source, raise_caps)
    if not as_json:
        _preview(plan)
    # A program that asks for JSON cannot answer a question, so without --yes it gets the preview.
    if plan.incoming and (yes or (not as_json and typer.confirm(say("import_ask"), abort=True))):
        plan = run_import(memory, place, source, raise_caps)
    if as_json:
        console.print_json(plan.shape(console.templates()))
    else:
        tell("imported", count=len(plan.incoming), known=len(plan.known))
        if plan.overflow:
            warn("import_overflow", **some(plan.overflow))
        if plan.muted:
            tell("import_muted", count=len(plan.muted), name=plan.muted[0])
        for problem in plan.problems:
            console.complain(problem)
    raise typer.Exit(bool(plan.problems))


def _preview(plan: ImportPlan) -> None:
    tell("import_source", folder=plan.folder)
    if plan.incoming:
        rows = (
            (
                one.name,
                one.note.type,
                say("import_action", archived=one.archived, newer=bool(one.supersedes), masked=bool(one.note.secrets)),
                one.note.description,
            )
            for one in plan.incoming
        )
        console.table(["name", "type", "action", "description"], rows, whole=2)
        tell(f"import_into_{plan.layer}")
    if plan.skipped:
        tell("import_skipped", count=len(plan.skipped), names=some_names(plan.skipped, SKIPPED_SHOWN))
    for note_type, cap in plan.caps.items():
        tell("import_cap", type=note_type, cap=cap)
    if plan.overflow:
        warn("import_full")
    for warning in plan.warnings(console.templates()):
        console.line(warning, "yellow")
