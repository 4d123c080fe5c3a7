"""The Python API. With the commands and their `--json` shapes, it is all that other programs may rely on."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeVar

from leafnote.actions import find
from leafnote.actions.add import add
from leafnote.actions.request import Request
from leafnote.cache.reader import Cache
from leafnote.compiler.fresh import refresh, with_cache
from leafnote.formats import note as stored
from leafnote.problem import Problem
from leafnote.project import TYPES, Project, find_project
from leafnote.recall.items import context
from leafnote.store.snapshot import Snapshot
from leafnote.wording.templates import Templates

NoteType = Literal["user", "feedback", "project", "reference"]
T = TypeVar("T")


class LeafnoteError(Exception):
    """A problem in the memory or in what was asked. The message names the cause and the next step."""


@dataclass(frozen=True)
class Note:
    """A note as it stood when it was read. `path` starts at the project's root; `expires` is its last day."""

    name: str
    type: str
    description: str
    body: str
    created: date | None
    expires: date | None
    tags: tuple[str, ...]
    leaves: tuple[str, ...]
    path: str


@dataclass(frozen=True)
class Routing:
    """What a prompt is given: note names, leaf paths, and the text that a hook would inject."""

    whole: tuple[str, ...]
    pointers: tuple[str, ...]
    leaves: tuple[str, ...]
    context: str


class Memory:
    """The memory of the project at or above `folder`. Every call reads the files as they then are."""

    def __init__(self, folder: str | os.PathLike[str] = ".") -> None:
        project = find_project(os.fspath(folder))
        if project is None:
            raise LeafnoteError(
                Templates.for_person(None).explain(Problem("no_memory", folder=os.path.abspath(folder)))
            )
        self._project: Project = project

    def add(
        self,
        text: str,
        *,
        type: NoteType | None = None,
        name: str = "",
        description: str = "",
        tags: Sequence[str] = (),
        leaves: Sequence[str] = (),
        cues: Sequence[str] = (),
        paths: Sequence[str] = (),
        commands: Sequence[str] = (),
        replace: str = "",
        evict: str = "",
    ) -> Note:
        """Save a note, as `leafnote add` does. Over a cap, another note of the type is archived."""
        with self._explained():
            if type and type not in TYPES:
                raise Problem("no_such_type", type=type)
            request = Request(text, type or "", name, description, tags, leaves, cues, paths, commands, replace, evict)
            added = add(self._project, request)
        return _public(added.note, added.leaves, added.note.expires)

    def list(self, type: NoteType | None = None) -> Sequence[Note]:
        """The notes that are not archived, of one type or of all."""
        snapshot = Snapshot(self._project)
        notes = (note for note in snapshot.notes if type in (None, note.type))
        return [_public(note, snapshot.tree.leaves_of(note.name), snapshot.last_day(note)) for note in notes]

    def route(self, prompt: str) -> Routing:
        """What `prompt` would be given as the first prompt of a session."""
        items = self._read(lambda cache: find.first_prompt(cache, prompt)[1])
        whole, pointers, leaves = (
            tuple(i.name for i in items if i.form == form) for form in ("whole", "pointer", "leaf")
        )
        return Routing(whole, pointers, leaves, context(items))

    def start_context(self) -> str:
        """The text that a session starts with. Nothing is archived."""
        return "\n".join(self._read(find.start_context))

    def _read(self, work: Callable[[Cache], T]) -> T:
        with self._explained():
            return with_cache(self._project, lambda cache: work(refresh(cache)))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            raise LeafnoteError(Templates.for_person(self._project).explain(problem)) from None


def _public(note: stored.Note, leaves: Sequence[str], expires: date | None) -> Note:
    return Note(
        note.name,
        note.type,
        note.description,
        note.body,
        note.created,
        expires,
        tuple(note.tags),
        tuple(leaves),
        note.path,
    )
