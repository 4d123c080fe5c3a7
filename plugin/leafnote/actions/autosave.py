"""Save feedback that the user gave and the agent did not save."""

from dataclasses import dataclass, field, replace

from leafnote.actions.add import save
from leafnote.actions.placing import Neighbours, is_covered, making_room
from leafnote.actions.request import Request, frontmatter
from leafnote.cache.reader import Cache
from leafnote.cache.records import Entry
from leafnote.capture.likeness import relations
from leafnote.compiler.reading import read_snapshot, read_stack
from leafnote.formats.note import AUTO, Note
from leafnote.formats.tree import ASSIGNMENTS
from leafnote.session.queue import HABIT, Waiting
from leafnote.session.state import State
from leafnote.setup.bootstrap import ensure_own_tree
from leafnote.store import lifecycle
from leafnote.store.git_safety import GitSafety
from leafnote.store.lock import locked
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack
from leafnote.vocabulary import PERSONAL, PRIVATE, TEAM


@dataclass
class Outcome:
    result: str  # saved, renewed or known
    note: Note | None = None
    evicted: list[Note] = field(default_factory=list)
    rivals: list[Entry] = field(default_factory=list)


def autosave(cache: Cache, waiting: Waiting, host: str, wait: float) -> Outcome:
    """`wait` bounds the wait for a lock."""
    stack = read_stack(cache)
    if not (text := left_unsaved(cache, waiting, stack)):
        return Outcome("known")
    muted = {note.ref: note.text for note in stack.notes if stack.muted and stack.is_muted(note)}
    if "same" in relations(text, muted, cache.phrases()).values():
        return Outcome("known")
    draft, project = waiting.draft, cache.project
    is_private = draft.type == "user" or stack.config.automatic_notes == PRIVATE
    folder = project.private if is_private or not _has_room(stack, draft.type) else project.folder_for()
    request = Request(text, draft.type, source=AUTO, provenance={"captured": draft.kind, "host": host})
    with locked(folder, wait):
        if not (neighbours := Neighbours(cache, request)).same:
            return _save(read_snapshot(cache, folder), request, neighbours)
    same = neighbours.same[0]
    outcome = _renew(cache, same, wait)
    newer = cache.summary().contradicted.get(same.name)  # The user has gone back to the older of two rules.
    outcome.rivals = [neighbours.others[newer]] if newer else []
    return outcome


def left_unsaved(cache: Cache, waiting: Waiting, stack: Stack | None = None) -> str:
    """The draft, without the rules that the agent has saved since the prompt, by command or by hand."""
    draft, changed = waiting.draft, set(cache.changed_notes(waiting.at))
    notes = (stack or read_stack(cache)).notes if changed else []
    # To a cache that was rebuilt every note looks new, so the file's time must agree.
    written = [note for note in notes if note.ref in changed and not note.automatic and note.modified >= waiting.at]
    if not written:
        return draft.text
    if draft.kind == HABIT:
        return ""  # The agent was asked for this one. Its words are too common to be found in another wording.
    return " ".join(rule for rule in draft.rules or [draft.text] if not is_covered(rule, written))


def _has_room(stack: Stack, note_type: str) -> bool:
    """Whether the usual layer can take one more note, if need be by archiving another."""
    snapshot = next((one for one in stack.snapshots if one.folder is stack.project.folder_for()), stack.main)
    leaving = making_room(snapshot, _type_with_room(snapshot, note_type), automatic=True)
    return all(map(GitSafety(snapshot).may_archive, leaving))


def _type_with_room(snapshot: Snapshot, note_type: str) -> str:
    """An automatic note never pushes out a permanent one."""
    return note_type if len(lifecycle.current(snapshot, note_type)) < snapshot.config.cap(note_type) else "feedback"


def _save(snapshot: Snapshot, request: Request, neighbours: Neighbours) -> Outcome:
    """Where changing a committed file could make git refuse, only the note's own file is written."""
    safety, request.type = GitSafety(snapshot), _type_with_room(snapshot, request.type)
    writes_index = snapshot.hooks_may_write_index and safety.may_change_index
    if writes_index and snapshot.folder.layer == TEAM:
        ensure_own_tree(snapshot)
    # Other projects may share a workspace's tree, and a tree in mid-merge is the user's to finish.
    tree = snapshot.tree
    is_ours = tree.origin not in ("workspace", "stub") and not tree.conflicted
    neighbours.names |= safety.names_elsewhere(frontmatter(snapshot, request).name)
    writer = NoteWriter(snapshot)
    added = save(writer, request, neighbours, assign=is_ours and safety.may_change(f"{tree.folder}/{ASSIGNMENTS}"))
    if writes_index:
        writer.save_index()
    return Outcome("saved", added.note, added.evicted, added.rivals)


def _renew(cache: Cache, same: Entry, wait: float) -> Outcome:
    [folder] = [folder for folder in cache.project.folders if folder.id == same.source]
    if folder.layer == PERSONAL or not folder.writable:
        return Outcome("known")
    with locked(folder, wait):
        snapshot = read_snapshot(cache, folder)
        note, until = snapshot.find(same.path), snapshot.fresh_expiry
        if not snapshot.is_renewable(note) or (snapshot.last_day(note) or until) >= until:
            return Outcome("known")
        if not GitSafety(snapshot).may_change(folder.path(note.file)):
            with State(cache.project) as state:
                state.append("uses", "REPLACE INTO uses VALUES (?, ?)", snapshot.use_name(note), str(snapshot.today))
            return Outcome("renewed", replace(note, expires=until))
        return Outcome("renewed", NoteWriter(snapshot).renew(note, until))
