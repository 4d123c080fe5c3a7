"""Every layer of a project, read when it is first needed, and which of their notes are in force."""

import os
from collections.abc import Callable, Iterator
from datetime import date
from functools import cached_property
from heapq import nlargest
from itertools import chain
from typing import TYPE_CHECKING

from leafnote.memory import expiry
from leafnote.memory.config import Config, combined
from leafnote.memory.layer import Layer, NoteFiles, Parsed, no_such_note, read_notes
from leafnote.memory.note import Note
from leafnote.memory.places import MEMORY, MUTED, RULES, TURNED_DOWN, MemoryFolder
from leafnote.memory.project import Project
from leafnote.memory.rivals import relations
from leafnote.memory.tree import Leaf, Tree
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import digest
from leafnote.text.languages import locale_language
from leafnote.text.signs import Phrases
from leafnote.text.terms import terms

if TYPE_CHECKING:
    from leafnote.text.wording import Templates

SAME_TEXT = 0.8  # The likeness from which two texts are taken for one.
MOST_RELATED = 500  # The newest notes, with which a new text is compared.


class Contents:
    """The reading half of `Memory`. The cache is compiled from it."""

    def __init__(self, project: Project, parsed: Parsed | None = None) -> None:
        self.project = project
        self.parsed = parsed or Parsed()
        self._layers: dict[str, Layer] = {}

    def reread(self, place: MemoryFolder) -> Layer:
        self._layers[place.id] = Layer(self.project, place, self.parsed)
        self.forget_derived()
        return self._layers[place.id]

    def forget_derived(self) -> None:
        for name in (
            "config",
            "due",
            "in_force",
            "evicted",
            "sections",
            "leaves",
            "core_leaves",
            "core_notes",
            "_mutes",
        ):
            vars(self).pop(name, None)

    def layer_at(self, place: MemoryFolder) -> Layer:
        if place.id not in self._layers:
            self._layers[place.id] = Layer(self.project, place, self.parsed)
        return self._layers[place.id]

    def layer_of(self, note: Note) -> Layer:
        """A section of a rule file has none of its own, and goes by the main one."""
        return self.layer_at(note.place) if isinstance(note.place, MemoryFolder) else self.main

    @property
    def layers(self) -> list[Layer]:
        """One for each memory folder, in the order in which they count."""
        return list(map(self.layer_at, self.project.folders))

    def named(self, name: str = "") -> list[Layer]:
        """The layers of one name, of which a monorepo may have several, or all of them."""
        return [layer for layer in self.layers if name in ("", layer.place.layer)]

    def addressed(self, name: str, layer: str = "") -> list[Layer]:
        """Those of `named` that a note's name may mean. A path means one, though another may have a namesake."""
        path, project = name.replace("\\", "/"), self.project
        if not (os.path.isabs(path) or f"{MEMORY}/" in path) or "\0" in path:
            return self.named(layer)
        for start in (project.start, project.root, project.top):
            folder = os.path.realpath(os.path.join(start, os.path.dirname(path)))
            if found := [one for one in self.layers if one.place.holds(folder)]:
                return [one for one in found if layer in ("", one.place.layer)]
        return []

    @property
    def at_start(self) -> list[Layer]:
        """Those that a session starts with: all but the nested memories below it."""
        return [layer for layer in self.layers if not layer.place.below]

    @property
    def main(self) -> Layer:
        """The one that holds the tree."""
        return self.layer_at(self.project.main)

    @cached_property
    def config(self) -> Config:
        files = {one.id: self.parsed.config(self.project, one) for one in self.project.folders if not one.below}
        config = combined(list(files.values()), [files[team.id] for team in self.project.teams])
        # It runs a program, so only a file in the user's home can turn it on. Any other can turn it off.
        own = [one.id for one in (self.project.private, self.project.personal) if self.project.is_at_home(one)]
        stated = {place: file.stated["reader"] for place, file in files.items() if "reader" in file.stated}
        is_refused = config.capture == "off" or any(stated[place] == "off" for place in stated.keys() - own)
        config.reader = "off" if is_refused else next((stated[place] for place in own if place in stated), "off")
        return config

    @cached_property
    def templates(self) -> "Templates":
        """In this person's language: LEAFNOTE_LANG, else the project's, else the locale's."""
        from leafnote.text.wording import Templates  # Jinja is slow to import, and most builds need no new text.

        language = self.config.language if self.project.has_memory else locale_language(self.project.template_roots)
        return Templates(os.environ.get("LEAFNOTE_LANG") or language, self.project.template_roots)

    @cached_property
    def phrases(self) -> Phrases:
        if phrases := self.parsed.phrases():
            return phrases
        from leafnote.text.phrases import capture_phrases

        return capture_phrases(self.templates)

    @cached_property
    def rules(self) -> NoteFiles:
        place = self.project.rules
        if not place or self.config.rule_files is False:
            return NoteFiles([], {})
        return read_notes(place, self.parsed.stamps(place), self.parsed.files(place))

    @property
    def notes(self) -> list[Note]:
        return [note for layer in self.layers for note in layer.notes]

    @cached_property
    def due(self) -> dict[str, expiry.Due]:
        return {layer.place.id: expiry.due(layer) for layer in self.layers}

    @cached_property
    def in_force(self) -> list[Note]:
        """The notes that this person's sessions may get once what is due is archived: the first of each id."""
        return self._first_of_each(lambda layer: self.due[layer.place.id].staying)

    @cached_property
    def evicted(self) -> list[Note]:
        """The notes that only a cap keeps out of the index, whether or not they have been moved yet."""
        listed = {note.id for note in self.in_force}
        pushed_out = self._first_of_each(
            lambda layer: self.due[layer.place.id].evicted + [note for note in layer.archive.notes if note.evicted]
        )
        return [note for note in pushed_out if note.id not in listed]

    def _first_of_each(self, notes_of: Callable[[Layer], list[Note]]) -> list[Note]:
        first: dict[str, Note] = {}
        for layer in self.layers:
            for note in notes_of(layer):
                if layer.is_mine(note) and not layer.is_expired(note):
                    first.setdefault(note.id, note)
        return [note for note in first.values() if not self.is_muted(note)]

    @cached_property
    def sections(self) -> list[Note]:
        """The sections of rule files that are not muted, by themselves or with their file."""
        return [section for section in self.rules.notes if not self.is_muted(section)]

    @cached_property
    def _mutes(self) -> tuple[set[str], list[Problem]]:
        try:
            return read_names(self.project.private, MUTED), []
        except Problem as problem:
            return set(), [problem]

    @property
    def muted(self) -> set[str]:
        return self._mutes[0]

    @property
    def mute_problems(self) -> list[Problem]:
        return self._mutes[1]

    def is_muted(self, note: Note) -> bool:
        return bool(self.muted) and (self.project.from_top(note) in self.muted or note.file in self.muted)

    @cached_property
    def leaves(self) -> dict[str, tuple[Tree, Leaf]]:
        """The one tree. In a monorepo, the memories above add the leaves that the nearest lacks."""
        found: dict[str, tuple[Tree, Leaf]] = {}
        for layer in [layer for layer in self.at_start if layer.place.policy.shared] or [self.main]:
            found |= {path: (layer.tree, leaf) for path, leaf in layer.tree.leaves.items() if path not in found}
        return found

    @cached_property
    def core_leaves(self) -> list[str]:
        return [path for path, (tree, _) in self.leaves.items() if path in tree.core]

    @cached_property
    def core_notes(self) -> list[Note]:
        names = {layer.place.id: layer.core_names() for layer in self.layers}
        return [note for note in self.in_force if note.name in names[note.place.id]]

    def leaves_of(self, note: Note) -> list[str]:
        return self.layer_of(note).tree.leaves_of(note.name)

    def without_leaf(self) -> list[Note]:
        """The project's notes that routing must find, and that no leaf leads to."""
        own = (note for note in self.in_force if not (note.place.policy.everywhere or note.place.below))
        core = {note.id for note in self.core_notes}
        return [note for note in own if note.id not in core and not self.leaves_of(note)]

    def find(self, name: str, layer: str = "", live: bool = True, archived: bool = False) -> Note:
        """The first note of this id or path, of one layer or of any. A live one comes before an archived one."""
        layers = self.addressed(name, layer)
        groups = [one.live for one in layers if live]
        for group in chain(groups, (one.archive for one in layers if archived)):
            if note := group.get(name):
                return note
        for one in layers:
            if note := one.live.get(name) or one.archive.get(name):
                raise Problem("is_archived" if note.archived else "is_live", name=note.name)
        if note := next(filter(None, (one.live.get(name) for one in self.addressed(name))), None):
            raise Problem("in_other_layer", name=note.name, layer=layer, actual=note.layer)
        if section := self.section(name):
            raise Problem("is_a_rule", name=name, file=section.path)
        raise no_such_note(
            name, [note.id for group in groups or [one.archive for one in layers] for note in group.notes]
        )

    def find_sent(self, name: str, layer: str = "") -> Note:
        """A live note, or one that is still routed since only a cap pushed it out."""
        pushed_out = (note for note in self.evicted if name in (note.id, note.path) and layer in ("", note.layer))
        return next(pushed_out, None) or self.find(name, layer)

    def section(self, name: str) -> Note | None:
        """A section of a rule file by its name, or the file's first by the file's path."""
        return next((note for note in self.rules.notes if name in (note.name, note.file)), None)

    def note_or_section(self, name: str, layer: str = "") -> Note:
        """Whatever bears the name, archived or not."""
        section = self.section(name) if layer in ("", RULES) else None
        return section or self.find(name, layer, archived=True)

    def related(self, text: str) -> tuple[list[Note], list[Note]]:
        """The notes that say the same as `text`, and those that it may contradict."""
        newest = nlargest(MOST_RELATED, self.in_force + self.evicted, key=lambda note: note.created or date.max)
        notes = {note.id: note for note in newest}
        kinds = relations(text, {key: note.text for key, note in notes.items()}, self.phrases) if notes else {}
        same, rivals = ([notes[key] for key in kinds if kinds[key] == kind] for kind in ("same", "rival"))
        return same, rivals

    def is_muted_text(self, text: str) -> bool:
        muted = {note.id: note.text for note in self.notes if self.is_muted(note)}
        return "same" in relations(text, muted, self.phrases).values()

    def likeness_to_turned_down(self, text: str) -> float:
        """From 0 to 1: how nearly a text has the words of one that the user forgot or dropped."""
        own = set(word_digests(text).split())
        others = (set(line.split()) for line in read_names(self.project.private, TURNED_DOWN))
        return max((2 * len(own & other) / (len(own) + len(other)) for other in others), default=0)

    def problems(self) -> list[Problem]:
        own = [problem for layer in self.layers for problem in layer.problems()]
        return self.project.git_problems() + own + self.mute_problems

    def overridden(self) -> Iterator[tuple[Note, Note]]:
        """Each note that is not sent because an earlier layer has one of its id, with that one."""
        first: dict[str, Note] = {}
        for note in self.notes:
            if self.layer_of(note).is_mine(note) and (other := first.setdefault(note.id, note)).place != note.place:
                yield note, other


def word_digests(text: str) -> str:
    """What is kept of a text that must not be kept."""
    return " ".join(sorted(set(map(digest, terms(text[:2000])))))


def read_names(place: MemoryFolder, file: str) -> set[str]:
    """A file with one name on each line."""
    with files.about(place.named(file)):
        return set(map(str.strip, files.read_optional(place.path(file)).splitlines())) - {""}
