"""Every source of a project, read at one moment, and which of their notes are in force."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from leafnote.disk import Stamps, relative
from leafnote.formats.config import ConfigFile, combined
from leafnote.formats.note import Note, ReadFile
from leafnote.formats.tree import Leaf, Tree
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.store import lifecycle
from leafnote.store.mutes import read_mutes
from leafnote.store.shelf import Shelf, read_shelf
from leafnote.store.snapshot import Snapshot, no_such_note
from leafnote.vocabulary import RULES, TEAM


@dataclass
class Known:
    """What was read before, by source. It spares reading the unchanged files again."""

    files: dict[str, dict[str, ReadFile]] = field(default_factory=dict)
    configs: dict[str, ConfigFile] = field(default_factory=dict)


class Stack:
    """`snapshots` has one for each memory folder, in the order in which they count."""

    def __init__(
        self, project: Project, known: Known | None = None, stamps: Mapping[str, Stamps] | None = None
    ) -> None:
        known = known or Known()
        stamps = stamps or {source.id: source.stamps() for source in project.sources}
        self.project = project
        self.snapshots = [
            Snapshot(project, one, known.files.get(one.id), known.configs.get(one.id), stamps.get(one.id))
            for one in project.folders
        ]
        self.config = combined(snapshot.config_file for snapshot in self.at_start)
        self.rules = Shelf([], {})
        if project.rules and self.config.rule_files is not False:
            self.rules = read_shelf(project.rules, stamps[RULES], known.files.get(RULES, {}))
        self._by_source = {snapshot.folder.id: snapshot for snapshot in self.snapshots}
        self.muted, self.mute_problems = read_mutes(project)

    @property
    def at_start(self) -> list[Snapshot]:
        """Those that a session starts with: all but the nested memories below it."""
        return [snapshot for snapshot in self.snapshots if not snapshot.folder.below]

    @cached_property
    def main(self) -> Snapshot:
        """The one that holds the tree."""
        return self._by_source.get(self.project.main.id) or Snapshot(self.project)

    def snapshot_of(self, note: Note) -> Snapshot:
        """A section of a rule file has none of its own, and goes by the main one."""
        return self._by_source.get(note.place.source) or self.main

    def of_layer(self, layer: str = "") -> list[Snapshot]:
        return [snapshot for snapshot in self.snapshots if layer in ("", snapshot.folder.layer)]

    @property
    def notes(self) -> list[Note]:
        return [note for snapshot in self.snapshots for note in snapshot.notes]

    @cached_property
    def due(self) -> dict[str, lifecycle.Due]:
        return {snapshot.folder.id: lifecycle.due(snapshot) for snapshot in self.snapshots}

    @cached_property
    def in_force(self) -> list[Note]:
        """The notes that this person's sessions may get once what is due is archived: the first of each name."""
        first: dict[str, Note] = {}
        for snapshot in self.snapshots:
            for note in self.due[snapshot.folder.id].staying:
                if snapshot.is_mine(note) and not snapshot.is_expired(note):
                    first.setdefault(note.ref, note)
        return [note for note in first.values() if not (self.muted and self.is_muted(note))]

    @cached_property
    def evicted(self) -> list[Note]:
        """The notes that only a cap keeps out of the index, whether or not they have been moved yet."""
        first = {note.ref: note for note in self.in_force}
        for snapshot in self.snapshots:
            for note in (*self.due[snapshot.folder.id].evicted, *(n for n in snapshot.archive.notes if n.evicted)):
                if snapshot.is_mine(note) and not (snapshot.is_expired(note) or self.is_muted(note)):
                    first.setdefault(note.ref, note)
        return list(first.values())[len(self.in_force) :]

    @cached_property
    def sections(self) -> list[Note]:
        """The sections of rule files that are not muted, by themselves or with their file."""
        return [section for section in self.rules.notes if not self.is_muted(section)]

    def is_muted(self, note: Note) -> bool:
        return self.mute_name(note) in self.muted or (note.is_rule and note.file in self.muted)

    def mute_name(self, note: Note) -> str:
        """The same from every folder of a monorepo, which `ref` is not."""
        return "/".join(filter(None, (relative(note.place.base, self.project.top), note.name)))

    @cached_property
    def leaves(self) -> dict[str, tuple[Tree, Leaf]]:
        """The one tree. In a monorepo, the memories above add the leaves that the nearest lacks."""
        outer = [snapshot for snapshot in self.at_start if snapshot.folder.layer == TEAM]
        found: dict[str, tuple[Tree, Leaf]] = {}
        for tree in (snapshot.tree for snapshot in outer or [self.main]):
            found |= {path: (tree, leaf) for path, leaf in tree.leaves.items() if path not in found}
        return found

    @cached_property
    def core_leaves(self) -> list[str]:
        return [path for path, (tree, _) in self.leaves.items() if path in tree.core]

    @cached_property
    def core_notes(self) -> list[Note]:
        names = {snapshot.folder.id: snapshot.core_names() for snapshot in self.snapshots}
        return [note for note in self.in_force if note.name in names[note.place.source]]

    def leaves_of(self, note: Note) -> list[str]:
        return self.snapshot_of(note).tree.leaves_of(note.name)

    def find(self, name: str, layer: str = "", live: bool = True, archived: bool = False) -> Note:
        """The first note of this name or path, of one layer or of any. A live one comes before an archived one."""
        snapshots = self.of_layer(layer)
        # A path says which folder is meant.
        snapshots = [one for one in snapshots if name.startswith(one.folder.named(""))] or snapshots
        shelves = [one.live for one in snapshots if live] + [one.archive for one in snapshots if archived]
        for shelf in shelves:
            if note := shelf.get(name):
                return note
        for snapshot in snapshots:
            if note := snapshot.live.get(name) or snapshot.archive.get(name):
                raise Problem("is_archived" if note.archived else "is_live", name=note.name)
        if note := next(filter(None, (one.live.get(name) for one in self.snapshots)), None):
            raise Problem("in_other_layer", name=note.name, layer=layer, actual=note.layer)
        if section := self.section(name):
            raise Problem("is_a_rule", name=name, file=section.path)
        raise no_such_note(name, [note.ref for shelf in shelves for note in shelf.notes])

    def section(self, name: str) -> Note | None:
        """A section of a rule file by its name, or the file's first by the file's path."""
        return next((note for note in self.rules.notes if name in (note.name, note.file)), None)

    def note_or_section(self, name: str, layer: str = "") -> Note:
        """Whatever bears the name, archived or not."""
        section = self.section(name) if layer in ("", RULES) else None
        return section or self.find(name, layer, archived=True)

    def problems(self) -> list[Problem]:
        found = [problem for snapshot in self.snapshots for problem in snapshot.problems()]
        return found + self.mute_problems

    def shadowed(self) -> Iterator[tuple[Note, Note]]:
        """Each note that is not sent because an earlier layer has one of its name, with that one."""
        first: dict[str, Note] = {}
        for note in self.notes:
            if self.snapshot_of(note).is_mine(note) and (other := first.setdefault(note.ref, note)).place != note.place:
                yield note, other
