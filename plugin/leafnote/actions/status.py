"""The memory at a glance, as plain data."""

from collections import Counter
from typing import Any

from leafnote.actions.find import start_context
from leafnote.actions.shapes import iso, moment
from leafnote.actions.staleness import gone_files
from leafnote.cache.reader import Cache
from leafnote.compiler.reading import read_stack
from leafnote.session import state
from leafnote.setup.registration import registrations
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.vocabulary import TYPES

MOST_RECALLED = 5


def status(cache: Cache) -> dict[str, Any]:
    project = cache.project
    stack, recalls, parts = read_stack(cache), state.recall_counts(project), start_context(cache)
    mine = [note for note in stack.notes if stack.snapshot_of(note).is_mine(note)]
    recalled = Counter({note.ref: recalls[note.ref] for note in mine if note.ref in recalls})
    core = {note.ref for note in stack.core_notes}  # Every session gets these, so their counts say nothing.
    routed = Counter({name: count for name, count in recalled.items() if name not in core})
    tree, gone = stack.main.tree, gone_files(cache, mine)
    return {
        "root": project.root,
        "language": stack.config.language,
        "caps": caps(stack.main),
        "layers": [
            {"layer": one.folder.layer, "folder": one.folder.shown, "caps": caps(one)} for one in stack.snapshots
        ],
        "rules": {"files": len({one.file for one in stack.rules.notes}), "sections": len(stack.rules.notes)},
        "muted": sorted(stack.muted),
        "archived": sum(len(one.archive.notes) for one in stack.snapshots),
        "hidden": dict(Counter(note.author for note in stack.notes if not stack.snapshot_of(note).is_mine(note))),
        "expiring": [
            {"name": note.ref, "expires": iso(one.last_day(note)), "recalls": recalled[note.ref]}
            for one in stack.snapshots
            for note in lifecycle.expiring(one, filter(one.is_mine, one.notes))
        ],
        "with_gone_files": [note.ref for note in mine if note.path in gone],
        "contradicted": sorted(cache.summary().contradicted),
        "awaiting_review": [note.ref for note in mine if note.automatic],
        "without_cues": [note.ref for note in mine if not note.cues],
        "most_recalled": dict(routed.most_common(MOST_RECALLED)),
        "never_recalled": [note.ref for note in mine if note.ref not in recalled],
        "tree": {"origin": tree.origin, "folder": tree.shown, "leaves": len(tree.leaves), "core": tree.core},
        "start": {"characters": sum(map(len, parts)), "parts": len(parts)},
        "registered": [
            {"host": found.host, "scope": found.scope, "file": found.file} for found in registrations(project)
        ],
        "fired": {hook: moment(at) for hook, at in state.last_firings(project).items()},
        "problems": len(stack.problems()),
    }


def caps(snapshot: Snapshot) -> dict[str, dict[str, int]]:
    return {key: {"count": len(lifecycle.current(snapshot, key)), "cap": snapshot.config.cap(key)} for key in TYPES}
