"""The memory at a glance, as plain data."""

from collections import Counter
from typing import Any

from leafnote.actions.find import start_context
from leafnote.actions.summaries import iso, moment
from leafnote.cache.reader import Cache
from leafnote.compiler.entries import known_notes
from leafnote.project import TYPES
from leafnote.session import state
from leafnote.setup.registration import registrations
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot

MOST_RECALLED = 5


def status(cache: Cache) -> dict[str, Any]:
    project = cache.project
    snapshot, recalls, parts = Snapshot(project, known_notes(cache)), state.recall_counts(project), start_context(cache)
    mine = [note for note in snapshot.notes if snapshot.is_mine(note)]
    counts, tree = {key: len(lifecycle.current(snapshot, key)) for key in TYPES}, snapshot.tree
    recalled = Counter({note.name: recalls[note.name] for note in mine if note.name in recalls})
    core = tree.core_names()  # Every session gets these, so their counts say nothing.
    routed = Counter({name: count for name, count in recalled.items() if name not in core})
    return {
        "root": project.root,
        "language": snapshot.config.language,
        "caps": {key: {"count": counts[key], "cap": snapshot.config.cap(key)} for key in TYPES},
        "archived": len(snapshot.archive.notes),
        "hidden": dict(Counter(note.author for note in snapshot.notes if not snapshot.is_mine(note))),
        "expiring": [
            {"name": note.name, "expires": iso(snapshot.last_day(note)), "recalls": recalled[note.name]}
            for note in lifecycle.expiring(snapshot, mine)
        ],
        "awaiting_review": [note.name for note in mine if note.automatic],
        "without_cues": [note.name for note in mine if not note.cues],
        "most_recalled": dict(routed.most_common(MOST_RECALLED)),
        "never_recalled": [note.name for note in mine if note.name not in recalled],
        "tree": {"origin": tree.origin, "folder": tree.shown, "leaves": len(tree.leaves), "core": tree.core},
        "start": {"characters": sum(map(len, parts)), "parts": len(parts)},
        "registered": [
            {"host": found.host, "scope": found.scope, "file": found.file} for found in registrations(project)
        ],
        "fired": {hook: moment(at) for hook, at in state.last_firings(project).items()},
        "problems": len(snapshot.problems()),
    }
