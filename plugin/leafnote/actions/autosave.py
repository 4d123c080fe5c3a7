"""Save feedback that the user gave and the agent did not save."""

import os
import re
from dataclasses import dataclass, field

from leafnote.actions.add import save
from leafnote.actions.find import score_apart
from leafnote.actions.placing import Neighbours
from leafnote.actions.request import Request
from leafnote.cache.reader import Cache
from leafnote.capture.judge import judge
from leafnote.formats.note import AUTO, Note
from leafnote.session.ledger import Waiting
from leafnote.setup.bootstrap import ensure_own_tree
from leafnote.store import lifecycle
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot

# The routing score, for the user's words, from which the agent's note counts as that rule. Rewordings and
# translations score above it, and a note on another subject that shares one word scores below.
SAME_SUBJECT = 1.0


@dataclass
class Outcome:
    result: str  # saved, renewed or known
    note: Note | None = None
    evicted: list[Note] = field(default_factory=list)
    rivals: list[Note] = field(default_factory=list)


def autosave(writer: NoteWriter, cache: Cache, waiting: Waiting, host: str) -> Outcome:
    snapshot, note_type = writer.snapshot, waiting.draft["type"]
    if not (text := _left_unsaved(snapshot, cache, waiting)):
        return Outcome("known")
    if len(lifecycle.current(snapshot, note_type)) >= snapshot.config.cap(note_type):
        note_type = "feedback"  # An automatic note never pushes out a permanent one.
    request = Request(text, note_type, source=AUTO, provenance={"captured": waiting.draft["kind"], "host": host})
    ensure_own_tree(snapshot)
    neighbours = Neighbours(snapshot, cache, request)
    if neighbours.same:
        return _renew(writer, neighbours.same[0])
    # Other projects may share a workspace's tree, and a tree in mid-merge is the user's to finish.
    tree_is_busy = snapshot.repository.merging or snapshot.tree.conflicted
    added = save(writer, request, neighbours, may_assign=snapshot.tree.origin != "workspace" and not tree_is_busy)
    return Outcome("saved", added.note, added.evicted, added.rivals)


def _left_unsaved(snapshot: Snapshot, cache: Cache, waiting: Waiting) -> str:
    """The draft, without the rules that the agent has saved since the prompt, by command or by hand."""
    text, changed = waiting.draft["text"], set(cache.changed_notes(waiting.at))
    candidates = (note for note in snapshot.notes if note.name in changed and not note.automatic)
    # To a cache that was rebuilt every note looks new, so the file's time must agree.
    written = [note for note in candidates if os.path.getmtime(snapshot.project.path(note.path)) >= waiting.at]
    if not written:
        return text
    sentences = re.split(r"(?<=[.!?])\s+|(?<=[。！？；])|\n", text)
    rules = [sentence for sentence in sentences if judge(sentence, cache.get("phrases")).draft]
    return " ".join(rule for rule in (rules if len(rules) > 1 else [text]) if not _is_covered(rule, written))


def _is_covered(rule: str, notes: list[Note]) -> bool:
    return any(hit.score >= SAME_SUBJECT for hit in score_apart(notes, rule))


def _renew(writer: NoteWriter, note: Note) -> Outcome:
    snapshot = writer.snapshot
    until = snapshot.fresh_expiry
    if note.type != "feedback" or note.doubts or (snapshot.last_day(note) or until) >= until:
        return Outcome("known")
    return Outcome("renewed", writer.change(note, {"expires": until}))
