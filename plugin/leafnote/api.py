"""The Python API."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from leafnote.cache.opening import explaining, from_cache, open_memory
from leafnote.memory import note as stored
from leafnote.memory.contents import Contents
from leafnote.memory.new_note import NewNote
from leafnote.memory.places import NOTE_LAYERS, RULES, TYPES
from leafnote.problem import Problem
from leafnote.recall import search
from leafnote.recall.items import context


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
    layer: str
    always: bool


@dataclass(frozen=True)
class Routing:
    """What a prompt is given: note names, leaf paths, the text that a hook would inject, and sections of rule files."""

    whole: tuple[str, ...]
    pointers: tuple[str, ...]
    leaves: tuple[str, ...]
    context: str
    rules: tuple[str, ...]


class Memory:
    """The memory of the project at or above `folder`. Every call reads the files as they then are."""

    def __init__(self, folder: str | os.PathLike[str] = ".") -> None:
        self._folder = os.path.abspath(folder)
        with explaining(self._folder, LeafnoteError):
            open_memory(self._folder)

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
        with explaining(self._folder, LeafnoteError):
            new = NewNote(
                text, type or "", name, description, tags, leaves, cues, paths, commands, replace, evict, layer or ""
            )
            new.expires, new.always = str(expires or ""), always
            memory = open_memory(self._folder)
            return _public(memory, memory.put(memory.from_root(new)).note)

    def list(self, type: str | None = None, *, layer: str | None = None) -> Sequence[Note]:
        """The notes that are not archived, of one type or layer or of all. Sections of rule files only if asked for."""
        with explaining(self._folder, LeafnoteError):
            if layer and layer not in (*NOTE_LAYERS, RULES):
                raise Problem("no_such_layer", layer=layer)
            if type and type not in (*TYPES, stored.RULE):
                raise Problem("no_such_type", type=type)
            memory = open_memory(self._folder)
            notes = memory.rules.notes if layer == RULES else memory.notes
            return [
                _public(memory, note) for note in notes if type in (None, note.type) and layer in (None, note.layer)
            ]

    def route(self, prompt: str) -> Routing:
        """What `prompt` would be given as the first prompt of a session."""
        with explaining(self._folder, LeafnoteError):
            items = from_cache(self._folder, lambda cache: search.first_prompt(cache, prompt).items)
        forms = (("note", "whole"), ("note", "pointer"), ("leaf", "leaf"), ("rule", "whole"))
        whole, pointers, leaves, rules = (tuple(i.name for i in items if (i.kind, i.form) == form) for form in forms)
        return Routing(whole, pointers, leaves, context(items), rules)

    def start_context(self) -> str:
        """The text that a session starts with. Nothing is archived."""
        with explaining(self._folder, LeafnoteError):
            return "\n".join(from_cache(self._folder, search.start_context))


def _public(memory: Contents, note: stored.Note) -> Note:
    dates = note.created, memory.layer_of(note).last_day(note)
    lists = tuple(note.tags), tuple(memory.leaves_of(note))
    return Note(note.name, note.type, note.description, note.body, *dates, *lists, note.path, note.layer, note.always)
