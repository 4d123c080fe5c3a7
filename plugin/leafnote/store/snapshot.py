"""Everything that one memory folder holds, read at one moment."""

import os
from collections.abc import Mapping
from datetime import date, timedelta
from functools import cached_property

from leafnote.disk import Stamps, bundled, is_direct, relative
from leafnote.files import about, read_optional, unix_lines
from leafnote.formats import conflicts
from leafnote.formats.config import ConfigFile, combined
from leafnote.formats.index import Index
from leafnote.formats.merging import merge_index
from leafnote.formats.note import Note, ReadFile
from leafnote.formats.tree import Tree, borrow_tree, read_tree
from leafnote.git import Repository
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.session.state import last_uses
from leafnote.sources.memory_folder import INDEX, TREE, MemoryFolder
from leafnote.store.settings import read_settings
from leafnote.store.shelf import Shelf, read_shelf
from leafnote.vocabulary import ARCHIVE, PERSONAL, TEAM, TYPES


class Snapshot:
    """Of `folder`, by default the project's main one. What is `known` and unchanged is not read again."""

    def __init__(
        self,
        project: Project,
        folder: MemoryFolder | None = None,
        known: Mapping[str, ReadFile] | None = None,
        known_config: ConfigFile | None = None,
        stamps: Stamps | None = None,
    ) -> None:
        self.project = project
        self.folder = folder or project.main
        self.today = date.today()
        self.config_file = read_settings(project, self.folder, known_config)
        # Every machine must archive alike, so a folder's caps and expiry come from its own file alone.
        self.config = combined([self.config_file])
        self.live = read_shelf(self.folder, self.folder.stamps() if stamps is None else stamps, known or {})
        self.tree = tree_of(project, self.folder)
        self.tree.respell_names({note.name for note in self.notes})
        self.index_text = ""
        self.index_problem: Problem | None = None
        try:
            with about(self.folder.named(INDEX)):
                self.index_text = read_optional(self.folder.path(INDEX))
        except Problem as problem:
            self.index_problem = problem

    @property
    def notes(self) -> list[Note]:
        return self.live.notes

    @property
    def config_problems(self) -> list[Problem]:
        return self.config_file.problems

    @cached_property
    def archive(self) -> Shelf:
        return read_shelf(self.folder, self.folder.stamps(ARCHIVE), {})

    @cached_property
    def repository(self) -> Repository:
        """The checkout that holds the folder's files, which for a worktree may be the main one."""
        return Repository(self.folder.folder) if self.folder.layer == TEAM else self.project.repository

    @cached_property
    def merging(self) -> bool:
        """Whether git is in the middle of changing the folder's files."""
        return self.folder.layer == TEAM and self.repository.merging

    @property
    def user(self) -> str:
        """The author of a new `user` note. Personal notes have none: one person may have several names in git."""
        return "" if self.folder.layer == PERSONAL else self.project.repository.user_name()

    @property
    def index_conflicted(self) -> bool:
        return bool(conflicts.first_marker(unix_lines(self.index_text)))

    @property
    def hooks_may_write_index(self) -> bool:
        """An index that is being merged, or that could not be read, is the user's to mend."""
        return not (self.index_problem or self.index_conflicted or self.merging)

    def index(self) -> Index:
        """The index as it stands, read through any conflict markers."""
        text = unix_lines(self.index_text)
        return Index(merge_index("", *conflicts.sides(text)) if self.index_conflicted else text)

    def is_mine(self, note: Note) -> bool:
        """Whether the note reaches this person's sessions."""
        if note.type != "user" or not note.author or self.folder.layer == PERSONAL:
            return True
        return note.author.casefold() == self.user.casefold()

    def core_names(self) -> set[str]:
        """The notes that every session gets."""
        is_own = self.folder.layer != TEAM
        own = {note.name for note in self.notes if note.always or (is_own and note.type == "user")}
        return set() if self.folder.below else self.tree.core_names() | own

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
        return f"{note.layer} {relative(note.place.base, self.project.top)}/{note.name}"

    @cached_property
    def _uses(self) -> dict[str, str]:
        return last_uses(self.project)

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
        raise no_such_note(name, [note.name for shelf in shelves or (self.live,) for note in shelf.notes])

    def problems(self) -> list[Problem]:
        """What keeps some part of the memory from working."""
        return self.problems_outside_tree() + self.tree.problems()

    def problems_outside_tree(self) -> list[Problem]:
        if self.folder.exists and (problem := self._problem_of_folder(self.folder.folder, self.folder.shown)):
            return [problem]
        folders = (self._problem_of_folder(self.folder.path(key), self.folder.named(key)) for key in TYPES)
        found = [*filter(None, folders), *self.config_problems, *self.live.unreadable.values()]
        first: dict[str, Note] = {}
        for note in self.notes:
            found += note.doubts
            if (other := first.setdefault(note.name.lower(), note)) is not note:
                found.append(Problem("name_twice", file=note.path, other=other.path))
        if self.index_problem:
            found.append(self.index_problem)
        if self.index_conflicted:
            found.append(Problem("mergeable_conflict", file=self.folder.named(INDEX)))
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
    if folder.layer != TEAM and not (folder is project.main and os.path.isdir(os.path.join(path, "leaves"))):
        lender = tree_of(project, project.main) if folder is not project.main else None
        return borrow_tree(lender, path, folder.named(TREE))
    if origin == "none" and project.teams == [folder]:
        origin, path = "stub", bundled("stub_data")
    return read_tree(origin, path, folder.named(TREE) if origin in ("memory", "none") else project.shown(path))
