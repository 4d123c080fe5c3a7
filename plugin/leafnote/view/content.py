"""Gather what the page shows. The page may be passed on, so it holds no absolute path."""

import os

from leafnote.actions.shapes import iso
from leafnote.actions.staleness import gone_files
from leafnote.actions.status import caps
from leafnote.cache.reader import Cache
from leafnote.compiler.fresh import NO_TERMS, refresh, with_cache
from leafnote.compiler.reading import read_stack
from leafnote.formats.note import Note
from leafnote.project import Project
from leafnote.session.state import recall_counts
from leafnote.store import lifecycle
from leafnote.view.records import Cap, Content, GoneFile, ShownLeaf, ShownNote
from leafnote.vocabulary import TEAM


def content(project: Project, own_layers: bool = True) -> Content:
    """Without `own_layers`, it says nothing of the private and personal notes."""
    return with_cache(project, lambda cache: _Gatherer(refresh(cache, NO_TERMS), own_layers).content())


class _Gatherer:
    def __init__(self, cache: Cache, own_layers: bool) -> None:
        self.stack = read_stack(cache)
        self.snapshots = self.stack.of_layer("" if own_layers else TEAM)
        self.notes = [note for snapshot in self.snapshots for note in snapshot.notes]
        self.recalls = recall_counts(cache.project)
        self.gone = gone_files(cache, self.notes)
        shown = {note.ref for note in self.notes}
        self.contradicted = {old: new for old, new in cache.summary().contradicted.items() if new in shown}
        self.refs: set[str] = set()

    def content(self) -> Content:
        stack = self.stack
        archived = [note for snapshot in self.snapshots for note in snapshot.archive.notes]
        by_layer = {
            snapshot.folder.layer: snapshot for snapshot in reversed(self.snapshots) if not snapshot.folder.below
        }
        return Content(
            project=os.path.basename(stack.project.root),
            today=stack.main.today.isoformat(),
            notice_days=lifecycle.NOTICE.days,
            problems=len(stack.problems()),
            origin="memory" if stack.main.tree.origin in ("none", "borrowed") else stack.main.tree.origin,
            caps=[
                Cap(layer=layer, type=key, count=row["count"], cap=row["cap"])
                for layer, snapshot in reversed(by_layer.items())
                for key, row in caps(snapshot).items()
            ],
            leaves=[
                ShownLeaf(path=path, in_core=path in stack.core_leaves, label=leaf.label)
                for path, (_, leaf) in stack.leaves.items()
            ],
            notes=[self._note(note) for note in (*self.notes, *archived, *stack.rules.notes)],
        )

    def _note(self, note: Note) -> ShownNote:
        snapshot = self.stack.snapshot_of(note)
        last_day, is_first = snapshot.last_day(note), note.ref not in self.refs
        self.refs.add(note.ref)
        return ShownNote(
            ref=note.ref if is_first else f"{note.layer}/{note.place.below}/{note.file}",
            name=note.ref,
            layer=note.layer,
            type=note.type,
            description=note.description,
            body=note.body,
            path=f"…/{note.file}" if os.path.isabs(note.path) else note.path,
            created=iso(note.created),
            expires=iso(last_day),
            days_left=(last_day - snapshot.today).days if last_day else None,
            tags=note.tags,
            cues=note.cues,
            leaves=[path for path in self.stack.leaves_of(note) if path in self.stack.leaves],
            paths=note.paths,
            commands=note.commands,
            archived=note.archived,
            automatic=note.automatic,
            always=note.always,
            muted=self.stack.is_muted(note),
            only_for="" if snapshot.is_mine(note) else note.author,
            gone=[GoneFile(path=one.path, now=one.now) for one in self.gone.get(note.path, ())],
            contradicted_by=self.contradicted.get(note.ref, "") if is_first and not note.archived else "",
            recalls=self.recalls.get(note.ref, 0),
        )
