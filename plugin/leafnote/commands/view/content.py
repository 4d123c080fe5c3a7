"""Gather what the page shows. The page may be passed on, so it holds no absolute path."""

import os
from typing import TypedDict

from leafnote.cache.fresh import NO_TERMS, refresh
from leafnote.cache.reader import Cache, with_cache
from leafnote.cache.writer import contents_of
from leafnote.commands.shapes import caps, iso
from leafnote.memory import expiry
from leafnote.memory.note import Note
from leafnote.memory.places import TEAM
from leafnote.memory.project import Project
from leafnote.memory.state import recall_counts
from leafnote.recall.gone import gone_files


class GoneFile(TypedDict):
    path: str
    now: str  # Its new path, or "" if it was deleted.


class ShownNote(TypedDict):
    """A note, or a section of a rule file: then its layer is "rules" and its type "rule"."""

    ref: str  # Unique across layers, which a name is not.
    name: str
    layer: str
    type: str
    description: str
    body: str
    path: str
    created: str | None
    expires: str | None
    days_left: int | None
    tags: list[str]
    cues: list[str]
    leaves: list[str]
    paths: list[str]
    commands: list[str]
    archived: bool
    automatic: bool
    always: bool
    muted: bool
    only_for: str  # The teammate whose preference it is, or "".
    gone: list[GoneFile]
    contradicted_by: str  # The name of a newer note, or "".
    recalls: int


class ShownLeaf(TypedDict):
    path: str
    in_core: bool
    label: str


class Cap(TypedDict):
    layer: str
    type: str
    count: int
    cap: int


class Content(TypedDict):
    project: str
    today: str
    notice_days: int
    problems: int
    origin: str
    caps: list[Cap]
    leaves: list[ShownLeaf]
    notes: list[ShownNote]


def content(project: Project, own_layers: bool = True) -> Content:
    """Without `own_layers`, it says nothing of the private and personal notes."""
    return with_cache(project, lambda cache: _Gatherer(refresh(cache, NO_TERMS), own_layers).content())


class _Gatherer:
    def __init__(self, cache: Cache, own_layers: bool) -> None:
        self.memory = contents_of(cache)
        self.layers = self.memory.named("" if own_layers else TEAM)
        self.notes = [note for layer in self.layers for note in layer.notes]
        self.recalls = recall_counts(cache.project)
        self.gone = gone_files(cache, self.notes)
        shown = {note.id for note in self.notes}
        self.contradicted = {old: new for old, new in cache.summary().contradicted.items() if new in shown}
        self.refs: set[str] = set()

    def content(self) -> Content:
        memory = self.memory
        archived = [note for layer in self.layers for note in layer.archive.notes]
        by_layer = {layer.place.layer: layer for layer in reversed(self.layers) if not layer.place.below}
        return Content(
            project=os.path.basename(memory.project.root),
            today=memory.main.today.isoformat(),
            notice_days=expiry.NOTICE.days,
            problems=len(memory.problems()),
            origin="memory" if memory.main.tree.origin in ("none", "borrowed") else memory.main.tree.origin,
            caps=[
                Cap(layer=name, type=key, count=row["count"], cap=row["cap"])
                for name, layer in reversed(by_layer.items())
                for key, row in caps(layer).items()
            ],
            leaves=[
                ShownLeaf(path=path, in_core=path in memory.core_leaves, label=leaf.label)
                for path, (_, leaf) in memory.leaves.items()
            ],
            notes=[self._note(note) for note in (*self.notes, *archived, *memory.rules.notes)],
        )

    def _note(self, note: Note) -> ShownNote:
        layer = self.memory.layer_of(note)
        last_day, is_first = layer.last_day(note), note.id not in self.refs
        self.refs.add(note.id)
        return ShownNote(
            ref=note.id if is_first else f"{note.layer}/{note.place.below}/{note.file}",
            name=note.id,
            layer=note.layer,
            type=note.type,
            description=note.description,
            body=note.body,
            path=f"…/{note.file}" if os.path.isabs(note.path) else note.path,
            created=iso(note.created),
            expires=iso(last_day),
            days_left=(last_day - layer.today).days if last_day else None,
            tags=note.tags,
            cues=note.cues,
            leaves=[path for path in self.memory.leaves_of(note) if path in self.memory.leaves],
            paths=note.paths,
            commands=note.commands,
            archived=note.archived,
            automatic=note.automatic,
            always=note.always,
            muted=self.memory.is_muted(note),
            only_for="" if layer.is_mine(note) else note.author,
            gone=[GoneFile(path=one.path, now=one.now) for one in self.gone.get(note.path, ())],
            contradicted_by=self.contradicted.get(note.id, "") if is_first and not note.archived else "",
            recalls=self.recalls.get(note.id, 0),
        )
