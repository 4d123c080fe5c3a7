"""Gather what the page shows. The page may be passed on, so it holds no absolute path."""

import os

from leafnote.actions.summaries import iso
from leafnote.formats.note import Note
from leafnote.project import TYPES, Project
from leafnote.session.state import recall_counts
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.view.records import Cap, Content, ShownLeaf, ShownNote


def content(project: Project) -> Content:
    snapshot = Snapshot(project)
    recalls, tree = recall_counts(project), snapshot.tree
    core = tree.core
    return Content(
        project=os.path.basename(project.root),
        today=snapshot.today.isoformat(),
        notice_days=lifecycle.NOTICE.days,
        problems=len(snapshot.problems()),
        origin=tree.origin,
        caps=[
            Cap(layer="team", type=key, count=len(lifecycle.current(snapshot, key)), cap=snapshot.config.cap(key))
            for key in TYPES
        ],
        leaves=[ShownLeaf(path=path, in_core=path in core, label=leaf.label) for path, leaf in tree.leaves.items()],
        notes=[_note(snapshot, note, recalls.get(note.name, 0)) for note in snapshot.notes + snapshot.archive.notes],
    )


def _note(snapshot: Snapshot, note: Note, recalls: int) -> ShownNote:
    last_day = snapshot.last_day(note)
    return ShownNote(
        ref=note.name,
        name=note.name,
        layer="team",
        type=note.type,
        description=note.description,
        body=note.body,
        path=note.path,
        created=iso(note.created),
        expires=iso(last_day),
        days_left=(last_day - snapshot.today).days if last_day else None,
        tags=note.tags,
        cues=note.cues,
        leaves=snapshot.tree.leaves_of(note.name),
        paths=note.paths,
        commands=note.commands,
        archived=note.archived,
        automatic=note.automatic,
        muted=False,
        only_for="" if snapshot.is_mine(note) else note.author,
        gone=[],
        contradicted_by="",
        recalls=recalls,
    )
