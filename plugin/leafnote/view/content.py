"""What the page shows, as plain data. The page may be passed on, so it holds no absolute path."""

import os
from typing import Any

from leafnote.actions.leaves import outline
from leafnote.actions.summaries import note_summary
from leafnote.formats.note import Note
from leafnote.project import TYPES
from leafnote.session.state import recall_counts
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot


def content(snapshot: Snapshot) -> dict[str, Any]:
    recalls, tree = recall_counts(snapshot.project), outline(snapshot)
    return {
        "project": os.path.basename(snapshot.project.root),
        "today": snapshot.today.isoformat(),
        "notice_days": lifecycle.NOTICE.days,
        "caps": [{"type": key, "cap": snapshot.config.cap(key)} for key in TYPES],
        "problems": len(snapshot.problems()),
        "origin": tree["origin"],
        "leaves": tree["leaves"],
        "notes": [_note(snapshot, note, recalls.get(note.name, 0)) for note in snapshot.notes + snapshot.archive.notes],
    }


def _note(snapshot: Snapshot, note: Note, recalls: int) -> dict[str, Any]:
    last_day = snapshot.last_day(note)
    return {
        **note_summary(snapshot, note),
        "body": note.body,
        "cues": note.cues,
        "paths": note.paths,
        "commands": note.commands,
        "archived": note.archived,
        "automatic": note.automatic,
        "only_for": "" if snapshot.is_mine(note) else note.author,
        "days_left": (last_day - snapshot.today).days if last_day else None,
        "recalls": recalls,
    }
