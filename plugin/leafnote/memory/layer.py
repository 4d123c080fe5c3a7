"""Everything that one memory folder holds, read at one moment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from errno import ENOENT
from functools import cached_property
from typing import cast

from leafnote.memory.config import ConfigFile, combined
from leafnote.memory.document import first_marker, sides
from leafnote.memory.index import Index, merge_index
from leafnote.memory.note import Note, ReadFile, load_note, name_and_type
from leafnote.memory.places import (
    ARCHIVE,
    CONFIG,
    INDEX,
    MEMORY,
    MISNAMED_CONFIGS,
    TREE,
    TYPES,
    MemoryFolder,
    Place,
)
from leafnote.memory.project import Project
from leafnote.memory.rule_files import RuleFiles
from leafnote.memory.state import last_uses
from leafnote.memory.tree import Tree, borrow_tree, read_tree
from leafnote.problem import Problem
from leafnote.system.disk import Stamps, bundled, digest, is_direct, stamp_of
from leafnote.system.files import about, read_optional, unix_lines
from leafnote.system.git import Repository
from leafnote.text.languages import languages, setting_for
from leafnote.text.signs import Phrases

TYPE_ORDER = {note_type: number for number, note_type in enumerate(TYPES)}
EARLIER_DESCRIPTIONS = 5


@dataclass
class NoteFiles:
    """The live notes, or the archived ones."""

    notes: list[Note]
    unreadable: dict[str, Problem]  # By file.

    def names(self) -> set[str]:
        """Every name in use, in lower case."""
        return {note.name.lower() for note in self.notes} | self.unreadable_names()

    def unreadable_names(self) -> set[str]:
        return {name_and_type(file)[0].lower() for file in self.unreadable}

    def get(self, name: str) -> Note | None:
        """The note with this name or path. Raises its problem if the file could not be read."""
        wanted = _without_folder_or_suffix(name)
        for spell in (str, str.lower):
            for note in self.notes:
                is_named = spell(name) in (spell(note.id), spell(note.path))
                if is_named or spell(wanted) in (spell(note.name), spell(note.file[:-3])):
                    return note
            if file := self.unreadable_file(name):
                raise self.unreadable[file]
        return None

    def unreadable_file(self, name: str) -> str | None:
        wanted = _without_folder_or_suffix(name)
        return next((file for file in self.unreadable if wanted in (name_and_type(file)[0], file[:-3])), None)


def _without_folder_or_suffix(name: str) -> str:
    return re.sub(r"(?i)\.md$", "", name.replace("\\", "/").rpartition(f"{MEMORY}/")[2])


class Parsed:
    """What was read before, which spares reading the unchanged files again. The cache has a kind that lasts."""

    def __init__(self) -> None:
        self._files: dict[str, dict[str, ReadFile]] = {}
        self._configs: dict[str, ConfigFile] = {}
        self.taken: dict[str, Stamps] = {}  # The stamps by which a build goes.

    def stored_files(self, place: Place) -> dict[str, ReadFile]:
        return {}

    def stored_config(self, place: MemoryFolder) -> ConfigFile | None:
        return None

    def phrases(self) -> Phrases | None:
        return None

    def stamps(self, place: Place) -> Stamps:
        return self.taken[place.id] if place.id in self.taken else place.stamps()

    def files(self, place: Place) -> dict[str, ReadFile]:
        if place.id not in self._files:
            self._files[place.id] = self.stored_files(place)
        return self._files[place.id]

    def config(self, project: Project, place: MemoryFolder) -> ConfigFile:
        self._configs[place.id] = read_settings(
            project, place, self._configs.get(place.id) or self.stored_config(place)
        )
        return self._configs[place.id]


def read_settings(project: Project, folder: MemoryFolder, known: ConfigFile | None = None) -> ConfigFile:
    """`known` serves while the files are unchanged."""
    available = languages(project.template_roots)
    stamp = hash((*(stamp_of(folder.path(file)) for file in (CONFIG, *MISNAMED_CONFIGS)), len(available)))
    if known and known.stamp == stamp:
        return known
    config = ConfigFile()
    if os.path.lexists(folder.path(CONFIG)):
        from leafnote.memory.config_check import read_config  # pydantic costs more than all else after an edit.

        config = read_config(folder.path(CONFIG), folder.named(CONFIG))
    for file in MISNAMED_CONFIGS:
        if os.path.lexists(folder.path(file)):
            config.problems.append(Problem("misnamed_config", file=folder.named(file), key=file))
    if folder.policy.shared and config.stated.get("reader", "off") != "off":
        config.problems.append(Problem("reader_in_team", file=folder.named(CONFIG), key="reader", close=""))
    if (language := config.stated.get("language")) and not setting_for(language, available):
        values = {"key": "language", "language": language, "available": ", ".join(available)}
        config.problems.append(Problem("unknown_language", file=folder.named(CONFIG), **values))
    config.stamp = stamp
    return config


def read_notes(place: Place, stamps: Stamps, known: dict[str, ReadFile]) -> NoteFiles:
    """Read the files in `stamps`, but for those that are `known` unchanged. The others are known from now on."""
    files, unreadable = read_files(place, stamps, known)
    known |= files
    order = sorted(files, key=lambda file: (TYPE_ORDER.get(file.partition("/")[0], 0), file))
    return NoteFiles([note for file in order for note in files[file].notes], dict(sorted(unreadable.items())))


def read_files(
    place: Place, stamps: Stamps, known: Mapping[str, ReadFile]
) -> tuple[dict[str, ReadFile], dict[str, Problem]]:
    """Those that can be read, and what is wrong with the others."""
    files, unreadable = {}, {}
    for file, stamp in stamps.items():
        old = known.get(file)
        try:
            files[file] = old if old and old.stamp == stamp else ReadFile(stamp, _read(place, file, old))
        except Problem as problem:
            if problem.values.get("errno") != ENOENT:  # Else a parallel hook has just archived it.
                unreadable[file] = problem
    return files, unreadable


def _read(place: Place, file: str, old: ReadFile | None) -> list[Note]:
    if isinstance(place, MemoryFolder):
        notes = [load_note(place, file, place.path(file))]
    else:
        from leafnote.memory.rule_sections import load_sections  # Its Markdown parser is slow to import.

        notes = load_sections(cast(RuleFiles, place), file)
    for note in notes:
        said = [note.file, str(note.created), note.description, *note.tags, "", *note.cues, note.body, *note.cited]
        note.fingerprint = digest("\0".join(said))
        for before in old.notes if old and not note.is_rule else ():
            earlier = dict.fromkeys([*before.earlier_descriptions, before.description])
            note.earlier_descriptions = [text for text in earlier if text != note.description][-EARLIER_DESCRIPTIONS:]
    return notes


class Layer:
    """One memory folder, read at one moment."""

    def __init__(self, project: Project, place: MemoryFolder | None = None, parsed: Parsed | None = None) -> None:
        self.project, self.place, parsed = project, place or project.main, parsed or Parsed()
        self.today = date.today()
        self.config_file = parsed.config(project, self.place)
        # Every machine must archive alike, so a folder's caps and expiry come from its own file alone.
        self.config = combined([self.config_file])
        stamps, self._known = parsed.stamps(self.place), parsed.files(self.place)
        self._archived = {file: stamp for file, stamp in stamps.items() if f"/{ARCHIVE}/" in file}
        self.live = read_notes(self.place, {f: stamps[f] for f in stamps.keys() - self._archived.keys()}, self._known)
        self.tree = tree_of(project, self.place)
        self.tree.respell_names({note.name for note in self.notes})
        self.index_text = ""
        self.index_problem: Problem | None = None
        try:
            with about(self.place.named(INDEX)):
                self.index_text = read_optional(self.place.path(INDEX))
        except Problem as problem:
            self.index_problem = problem

    @property
    def notes(self) -> list[Note]:
        return self.live.notes

    @cached_property
    def archive(self) -> NoteFiles:
        return read_notes(self.place, self._archived, self._known)

    @cached_property
    def repository(self) -> Repository:
        """The checkout that holds the folder's files, which for a worktree may be the main one."""
        return Repository(self.place.folder) if self.place.policy.shared else self.project.repository

    @cached_property
    def merging(self) -> bool:
        """Whether git is in the middle of changing the folder's files."""
        return self.place.policy.shared and self.repository.merging

    @property
    def author(self) -> str:
        """Of a new `user` note. Those of the user's own layers need none, and a name in git may change."""
        return self.project.repository.user_name() if self.place.policy.shared else ""

    @property
    def index_conflicted(self) -> bool:
        return bool(first_marker(unix_lines(self.index_text)))

    @property
    def hooks_may_write_index(self) -> bool:
        """An index that is being merged, or that could not be read, is the user's to mend."""
        return not (self.index_problem or self.index_conflicted or self.merging)

    def index(self) -> Index:
        """The index as it stands, read through any conflict markers."""
        text = unix_lines(self.index_text)
        return Index(merge_index("", *sides(text)) if self.index_conflicted else text)

    def is_mine(self, note: Note) -> bool:
        """Whether the note reaches this person's sessions."""
        if note.type != "user" or not note.author or not self.place.policy.shared:
            return True
        return note.author.casefold() == self.author.casefold()

    def core_names(self) -> set[str]:
        """The notes that every session gets."""
        is_own = not self.place.policy.shared
        own = {note.name for note in self.notes if note.always or (is_own and note.type == "user")}
        return set() if self.place.below else self.tree.core_names() | own

    def last_day(self, note: Note) -> date | None:
        """With any renewal that a hook could not write to the note's file."""
        written = note.last_day(self.config.feedback_days)
        used = written and self._uses.get(self.use_name(note))
        if not (written and used and self.is_renewable(note)):
            return written
        return max(written, date.fromisoformat(used) + timedelta(self.config.feedback_days))

    def is_renewable(self, note: Note) -> bool:
        is_fixed = note.archived or note.doubts or note.has_chosen_date(self.config.feedback_days)
        return note.type == "feedback" and not is_fixed

    def use_name(self, note: Note) -> str:
        """Under which a use of the note is remembered: the same from every folder of a monorepo."""
        return f"{note.layer} {self.project.from_top(note)}"

    @cached_property
    def _uses(self) -> dict[str, str]:
        return last_uses(self.project)

    @property
    def fresh_expiry(self) -> date:
        """The last day of feedback that is saved or renewed today."""
        return self.today + timedelta(self.config.feedback_days)

    def is_expired(self, note: Note) -> bool:
        return (self.last_day(note) or self.today) < self.today

    def at(self, file: str) -> Note:
        return self.find(file, self.archive if f"/{ARCHIVE}/" in file else self.live)

    def find(self, name: str, *groups: NoteFiles) -> Note:
        """The note from the first of `groups` (default: the live one) that has it."""
        for group in groups or (self.live,):
            if note := group.get(name):
                return note
        if note := self.live.get(name) or self.archive.get(name):
            raise Problem("is_archived" if note.archived else "is_live", name=note.name)
        raise no_such_note(name, [note.name for group in groups or (self.live,) for note in group.notes])

    def problems(self) -> list[Problem]:
        """What keeps some part of the memory from working."""
        return self.problems_outside_tree() + self.tree.problems()

    def problems_outside_tree(self) -> list[Problem]:
        if self.place.exists and (problem := self._problem_of_folder(self.place.folder, self.place.shown)):
            return [problem]
        folders = (self._problem_of_folder(self.place.path(key), self.place.named(key)) for key in TYPES)
        found = [*filter(None, folders), *self.config_file.problems, *self.live.unreadable.values()]
        first: dict[str, Note] = {}
        for note in self.notes:
            found += note.doubts
            if (other := first.setdefault(note.name.lower(), note)) is not note:
                found.append(Problem("name_twice", file=note.path, other=other.path))
        if self.index_problem:
            found.append(self.index_problem)
        if self.index_conflicted:
            found.append(Problem("mergeable_conflict", file=self.place.named(INDEX)))
        return found

    @staticmethod
    def _problem_of_folder(path: str, shown: str) -> Problem | None:
        if not is_direct(path):
            return Problem("symlink", file=shown)
        try:
            os.scandir(path).close()
        except OSError:
            return Problem("unreadable_folder", file=shown) if os.path.lexists(path) else None
        return None


def no_such_note(name: str, names: list[str]) -> Problem:
    from difflib import get_close_matches  # A hook never needs it.

    close = get_close_matches(name, names) or [other for other in names if name and name in other][:3]
    return Problem("no_such_note", name=name, close=", ".join(close))


def tree_of(project: Project, folder: MemoryFolder) -> Tree:
    """A team's folder has a tree of its own. The user's folders have only assignments, unless there is no team's."""
    origin, path = folder.tree_folder()
    if not folder.policy.shared and not (folder is project.main and os.path.isdir(os.path.join(path, "leaves"))):
        lender = tree_of(project, project.main) if folder is not project.main else None
        return borrow_tree(lender, path, folder.named(TREE))
    if origin == "none" and project.teams == [folder]:
        origin, path = "stub", bundled("stub_data")
    return read_tree(origin, path, folder.named(TREE) if origin in ("memory", "none") else project.shown(path))
