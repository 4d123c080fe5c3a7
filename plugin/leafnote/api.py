"""The Python API. With the commands and their `--json` shapes, it is all that other programs may rely on."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from leafnote.actions import find
from leafnote.actions.add import add
from leafnote.actions.opening import open_project
from leafnote.actions.request import Request
from leafnote.cache.reader import Cache
from leafnote.compiler.fresh import refresh, with_cache
from leafnote.formats import note as stored
from leafnote.problem import Problem
from leafnote.project import Project, find_project
from leafnote.recall.items import context
from leafnote.store.stack import Stack
from leafnote.vocabulary import NOTE_LAYERS, RULES, TEAM
from leafnote.wording.templates import Templates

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
    layer: str = TEAM
    always: bool = False


@dataclass(frozen=True)
class Routing:
    """What a prompt is given: note names, leaf paths, the text that a hook would inject, and sections of rule files."""

    whole: tuple[str, ...]
    pointers: tuple[str, ...]
    leaves: tuple[str, ...]
    context: str
    rules: tuple[str, ...] = ()


class Memory:
    """The memory of the project at or above `folder`. Every call reads the files as they then are."""

    def __init__(self, folder: str | os.PathLike[str] = ".") -> None:
        self._folder = os.path.abspath(folder)
        with self._explained():
            self._open()

    def add(
        self,
        text: str,
        *,
        type: str | None = None,
        name: str = "",
        description: str = "",
        tags: Sequence[str] = (),
        leaves: Sequence[str] = (),
        cues: Sequence[str] = (),
        paths: Sequence[str] = (),
        commands: Sequence[str] = (),
        replace: str = "",
        evict: str = "",
        layer: str | None = None,
        expires: date | None = None,
        always: bool = False,
    ) -> Note:
        """Save a note, as `leafnote add` does. Over a cap, another note of the type is archived."""
        with self._explained():
            lists = {"tags": tags, "leaves": leaves, "cues": cues, "paths": paths, "commands": commands}
            texts = {"name": name, "description": description, "replace": replace, "evict": evict}
            texts["expires"] = str(expires or "")
            request = Request.from_fields(
                {"text": text, "type": type or "", "layer": layer or "", "always": always, **texts, **lists}
            )
            added = add(self._open(), request)
        return _public(added.note, added.leaves, added.note.expires)

    def list(self, type: str | None = None, *, layer: str | None = None) -> Sequence[Note]:
        """The notes that are not archived, of one type or layer or of all. Sections of rule files only if asked for."""
        with self._explained():
            if layer and layer not in (*NOTE_LAYERS, RULES):
                raise Problem("no_such_layer", layer=layer)
            stack = Stack(self._open())
        notes = stack.rules.notes if layer == RULES else [note for note in stack.notes if layer in (None, note.layer)]
        notes = [note for note in notes if type in (None, note.type)]
        return [_public(note, stack.leaves_of(note), stack.snapshot_of(note).last_day(note)) for note in notes]

    def route(self, prompt: str) -> Routing:
        """What `prompt` would be given as the first prompt of a session."""
        items = self._read(lambda cache: find.first_prompt(cache, prompt).items)
        forms = (("note", "whole"), ("note", "pointer"), ("leaf", "leaf"), ("rule", "whole"))
        whole, pointers, leaves, rules = (tuple(i.name for i in items if (i.kind, i.form) == form) for form in forms)
        return Routing(whole, pointers, leaves, context(items), rules)

    def start_context(self) -> str:
        """The text that a session starts with. Nothing is archived."""
        return "\n".join(self._read(find.start_context))

    def _open(self) -> Project:
        return open_project(self._folder)

    def _read(self, work: Callable[[Cache], T]) -> T:
        with self._explained():
            return with_cache(self._open(), lambda cache: work(refresh(cache)))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            raise LeafnoteError(Templates.for_person(find_project(self._folder)).explain(problem)) from None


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
        note.layer,
        note.always,
    )
