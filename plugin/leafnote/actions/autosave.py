"""Save feedback that the user gave and the agent did not save."""

import os
from dataclasses import dataclass, field
from datetime import timedelta

from leafnote.actions.add import save
from leafnote.actions.placing import Neighbours
from leafnote.actions.request import Request
from leafnote.recall.cache import Cache
from leafnote.recall.ledger import Waiting
from leafnote.store import lifecycle
from leafnote.store.note import AUTO, Note
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot

# The summed rarity of the terms that the agent's note must share with the user's words: about one real word.
LEAST_SHARED = 0.5


@dataclass
class Outcome:
    result: str  # saved, renewed or known
    note: Note | None = None
    evicted: list[Note] = field(default_factory=list)
    rivals: list[Note] = field(default_factory=list)


def autosave(writer: NoteWriter, cache: Cache, waiting: Waiting, host: str) -> Outcome:
    snapshot, note_type = writer.snapshot, waiting.draft["type"]
    if len(lifecycle.current(snapshot, note_type)) >= snapshot.config.cap(note_type):
        note_type = "feedback"  # An automatic note never pushes out a permanent one.
    provenance = {"captured": waiting.draft["kind"], "host": host}
    request = Request(waiting.draft["text"], note_type, source=AUTO, provenance=provenance)
    neighbours = Neighbours(snapshot, cache, request)
    if _agent_saved_it(snapshot, neighbours, waiting.at):
        return Outcome("known")
    if neighbours.same:
        return _renew(writer, neighbours.same[0])
    # Other projects may share a workspace's tree, and a tree in mid-merge is the user's to finish.
    tree_is_busy = snapshot.repository.merging or snapshot.tree.conflicted
    added = save(writer, request, neighbours, may_assign=snapshot.tree.origin != "workspace" and not tree_is_busy)
    return Outcome("saved", added.note, added.evicted, added.rivals)


def _agent_saved_it(snapshot: Snapshot, neighbours: Neighbours, since: float) -> bool:
    """Whether a note on the same subject was written since the prompt, by command or by hand."""
    rarity = neighbours.scores.terms
    shared = {note.name: sum(rarity.get(term, 1) for term in note.matched) for note in neighbours.scores.notes}
    related = [note for note in snapshot.notes if shared.get(note.name, 0) >= LEAST_SHARED or note in neighbours.same]
    return any(not note.automatic and os.path.getmtime(snapshot.project.path(note.path)) >= since for note in related)


def _renew(writer: NoteWriter, note: Note) -> Outcome:
    snapshot = writer.snapshot
    until = snapshot.today + timedelta(snapshot.config.feedback_days)
    if note.type != "feedback" or note.doubts or (snapshot.last_day(note) or until) >= until:
        return Outcome("known")
    return Outcome("renewed", writer.change(note, {"expires": until}))
