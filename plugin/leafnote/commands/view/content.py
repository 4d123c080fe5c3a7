"""Gather what the page shows. The page may be passed on, so it holds no absolute path."""

import os
from typing import TypedDict

from leafnote.cache.cache import Cache, with_cache
from leafnote.cache.entries import is_bundled
from leafnote.cache.fresh import NO_TERMS, refresh
from leafnote.cache.writer import contents_of
from leafnote.capture import inbox, turns
from leafnote.commands import shapes
from leafnote.commands.shapes import Shape
from leafnote.memory import expiry
from leafnote.memory.note import Note
from leafnote.memory.places import TEAM
from leafnote.memory.project import Project
from leafnote.memory.state import recall_counts
from leafnote.recall.gone import gone_files
from leafnote.system.git import Repository


class Content(TypedDict):
    project: str
    today: str
    notice_days: int
    problems: int
    origin: str
    caps: list[Shape]
    leaves: list[Shape]
    notes: list[Shape]  # With the archived ones, and the sections of rule files.
    candidates: list[Shape]
    reader: Shape | None


def content(project: Project, own_layers: bool = True) -> Content:
    """Without `own_layers`, it says nothing of the private and personal notes, the candidates and the reader."""
    return with_cache(project, lambda cache: _Gatherer(refresh(cache, NO_TERMS), own_layers).content())


class _Gatherer:
    def __init__(self, cache: Cache, own_layers: bool) -> None:
        self.memory = memory = contents_of(cache)
        self.own_layers = own_layers
        self.layers = memory.named("" if own_layers else TEAM)
        self.notes = [note for layer in self.layers for note in layer.notes]
        self.leaves = memory.leaves if own_layers or memory.main in self.layers else {}
        self.recalls = recall_counts(cache.project)
        self.gone = gone_files(cache, self.notes)
        shown = {note.id for note in self.notes}
        self.contradicted = {old: new for old, new in cache.summary().contradicted.items() if new in shown}
        self.sent = {note.id: note.path for note in (*memory.in_force, *memory.evicted)}
        self.evicted = {note.path for note in memory.evicted}
        self.overridden = {note.path: other.layer for note, other in memory.overridden()}

    def content(self) -> Content:
        memory = self.memory
        archived = [note for layer in self.layers for note in layer.archive.notes]
        nearest = {one.place.layer: one for one in reversed(self.layers) if one.place.exists and not one.place.below}
        reader = turns.figures(memory.project) | {"is_on": memory.config.reader != turns.OFF, "failures": []}
        return Content(
            project=os.path.basename(memory.project.root),
            today=memory.main.today.isoformat(),
            notice_days=expiry.NOTICE.days,
            problems=len(memory.problems()),
            origin=memory.main.tree.origin,
            caps=[
                {"layer": name, "type": key, **row}
                for name, layer in reversed(nearest.items())
                for key, row in shapes.caps(layer).items()
            ],
            leaves=[
                {"path": path, "in_core": path in memory.core_leaves, "label": leaf.label, "bundled": is_bundled(leaf)}
                for path, (_, leaf) in self.leaves.items()
            ],
            notes=[self._note(note) for note in (*self.notes, *archived, *self._sections())],
            candidates=list(map(shapes.candidate, inbox.waiting(memory.project))) if self.own_layers else [],
            reader=reader if self.own_layers else None,
        )

    def _sections(self) -> list[Note]:
        """A rule file that git ignores is one person's own, though a committed one may import it."""
        sections = self.memory.rules.notes
        if self.own_layers:
            return sections
        git, files = Repository(self.memory.project.top), "\0".join({section.file for section in sections})
        ignored = (git.run("check-ignore", "-z", "--stdin", given=files) or "").split("\0")
        return [section for section in sections if section.file not in ignored]

    def _note(self, note: Note) -> Shape:
        layer = self.memory.layer_of(note)
        last_day, is_sent = layer.last_day(note), self.sent.get(note.id) == note.path
        overridden_by = "" if is_sent else self.overridden.get(note.path, "")
        # Recalls and contradictions are kept by id, so of several notes with one id they are the sent one's.
        owns_id = is_sent or not (overridden_by or note.id in self.sent)
        return shapes.shown(self.memory, note) | {
            "name": note.id,
            "path": f"…/{note.file}" if os.path.isabs(note.path) else note.path,
            "leaves": [path for path in self.memory.leaves_of(note) if path in self.leaves],
            "days_left": (last_day - layer.today).days if last_day else None,
            "archived": note.archived,
            "evicted": note.path in self.evicted,
            "automatic": note.automatic,
            "only_for": "" if layer.is_mine(note) else note.author,
            "overridden_by": overridden_by if self.own_layers else "",
            "gone": [{"path": one.path, "now": one.now} for one in self.gone.get(note.path, ())],
            "contradicted_by": self.contradicted.get(note.id, "") if owns_id and not note.archived else "",
            "recalls": self.recalls.get(note.id, 0) if owns_id else 0,
        }
