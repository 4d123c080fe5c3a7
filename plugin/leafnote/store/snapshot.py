"""Everything that a project's memory holds, read at one moment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from leafnote.files import NOTE_LIMIT, about, read_optional, read_text, unix_lines
from leafnote.formats import conflicts
from leafnote.formats.config import Config, read_config
from leafnote.formats.document import read_document
from leafnote.formats.index import Index
from leafnote.formats.merging import merge_index
from leafnote.formats.note import Note, read_note
from leafnote.formats.tree import Tree, read_tree
from leafnote.git import Repository
from leafnote.listing import Stamps, list_notes
from leafnote.problem import Problem
from leafnote.project import ARCHIVE, INDEX, MEMORY, TYPES, Project, is_direct

UNPRINTABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff]")


@dataclass
class Shelf:
    """The live notes, or the archived ones."""

    notes: list[Note]
    unreadable: dict[str, Problem]  # By file.

    def names(self) -> set[str]:
        """Every name in use, in lower case."""
        return {_stem(file).lower() for file in (*(note.file for note in self.notes), *self.unreadable)}

    def get(self, name: str) -> Note | None:
        """The note with this name or path. Raises its problem if the file could not be read."""
        wanted = _without_folder_or_suffix(name)
        for spell in (str, str.lower):
            for note in self.notes:
                if spell(wanted) in (spell(note.name), spell(note.file[:-3])):
                    return note
            if file := self.unreadable_file(name):
                raise self.unreadable[file]
        return None

    def unreadable_file(self, name: str) -> str | None:
        wanted = _without_folder_or_suffix(name)
        return next((file for file in self.unreadable if wanted in (_stem(file), file[:-3])), None)


def _without_folder_or_suffix(name: str) -> str:
    return re.sub(r"(?i)\.md$", "", name.replace("\\", "/").rpartition(f"{MEMORY}/")[2])


def _stem(file: str) -> str:
    return file.rpartition("/")[2][:-3]


def load_note(project: Project, file: str, stamp: int) -> Note:
    with about(f"{MEMORY}/{UNPRINTABLE.sub('?', file)}"):
        if UNPRINTABLE.search(file):
            raise Problem("bad_file_name")
        note = read_note(file, read_document(read_text(project.path(f"{MEMORY}/{file}"), NOTE_LIMIT)))
    note.stamp = stamp
    return note


def read_shelf(project: Project, stamps: Stamps, known: Mapping[str, Note]) -> Shelf:
    """Read the files in `stamps`, but for those that are `known` unchanged."""
    shelf = Shelf([], {})
    for file in sorted(stamps, key=lambda file: (TYPES.index(file.partition("/")[0]), file)):
        old = known.get(file)
        try:
            note = old if old and old.stamp == stamps[file] else load_note(project, file, stamps[file])
        except Problem as problem:
            if os.path.lexists(project.path(f"{MEMORY}/{file}")):  # Else a parallel hook has just archived it.
                shelf.unreadable[file] = problem
            continue
        if old and old is not note:
            earlier = [*old.earlier_descriptions, old.description]
            note.earlier_descriptions = [text for text in dict.fromkeys(earlier) if text != note.description][-5:]
        shelf.notes.append(note)
    return shelf


class Snapshot:
    """`known` holds notes that were read before, which spares reading the unchanged ones again."""

    def __init__(self, project: Project, known: Mapping[str, Note] | None = None) -> None:
        self.project = project
        self.today = date.today()
        self.repository = Repository(project.root)
        self.config: Config
        self.config, self.config_problems = read_config(project)
        self.live = read_shelf(project, list_notes(project), known or {})
        self.tree: Tree = read_tree(project)
        self.tree.respell_names({note.name for note in self.notes})
        self.index_text = ""
        self.index_problem: Problem | None = None
        try:
            with about(INDEX):
                self.index_text = read_optional(project.path(INDEX))
        except Problem as problem:
            self.index_problem = problem

    @property
    def notes(self) -> list[Note]:
        return self.live.notes

    @cached_property
    def archive(self) -> Shelf:
        return read_shelf(self.project, list_notes(self.project, ARCHIVE), {})

    @cached_property
    def user(self) -> str:
        return self.repository.user_name()

    @property
    def index_conflicted(self) -> bool:
        return bool(conflicts.first_marker(unix_lines(self.index_text)))

    @property
    def hooks_may_write_index(self) -> bool:
        """An index that is being merged, or that could not be read, is the user's to mend."""
        return not (self.index_problem or self.index_conflicted or self.repository.merging)

    def index(self) -> Index:
        """The index as it stands, read through any conflict markers."""
        text = unix_lines(self.index_text)
        return Index(merge_index("", *conflicts.sides(text)) if self.index_conflicted else text)

    def is_mine(self, note: Note) -> bool:
        """Whether the note reaches this person's sessions."""
        return note.type != "user" or not note.author or note.author.casefold() == self.user.casefold()

    def last_day(self, note: Note) -> date | None:
        return note.last_day(self.config.feedback_days)

    @property
    def fresh_expiry(self) -> date:
        """The last day of feedback that is saved or renewed today."""
        return self.today + timedelta(self.config.feedback_days)

    def is_expired(self, note: Note) -> bool:
        return (self.last_day(note) or self.today) < self.today

    def find(self, name: str, *shelves: Shelf) -> Note:
        """The note from the first of `shelves` (default: the live one) that has it."""
        for shelf in shelves or (self.live,):
            if note := shelf.get(name):
                return note
        if note := self.live.get(name) or self.archive.get(name):
            raise Problem("is_archived" if note.archived else "is_live", name=note.name)
        from difflib import get_close_matches  # A hook never needs it.

        names = [note.name for shelf in shelves or (self.live,) for note in shelf.notes]
        close = get_close_matches(name, names) or [other for other in names if name and name in other][:3]
        raise Problem("no_such_note", name=name, close=", ".join(close))

    def problems(self) -> list[Problem]:
        """What keeps some part of the memory from working."""
        return self.problems_outside_tree() + self.tree.problems()

    def problems_outside_tree(self) -> list[Problem]:
        folders = (f"{MEMORY}/{note_type}" for note_type in TYPES)
        found = [Problem("symlink", file=folder) for folder in folders if not is_direct(self.project.path(folder))]
        found += [*self.config_problems, *self.live.unreadable.values()]
        first: dict[str, Note] = {}
        for note in self.notes:
            found += note.doubts
            if (other := first.setdefault(note.name.lower(), note)) is not note:
                found.append(Problem("name_twice", file=note.path, other=other.path))
        if self.index_problem:
            found.append(self.index_problem)
        if self.index_conflicted:
            found.append(Problem("mergeable_conflict", file=INDEX))
        return found
