"""Move a note to another layer, and keep a note or a rule from one person."""

from contextlib import ExitStack

from leafnote import files
from leafnote.actions.curate import Changed, can_assign
from leafnote.actions.placing import making_room
from leafnote.formats.note import Note
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.setup.bootstrap import ensure_own_tree
from leafnote.store.lock import locked
from leafnote.store.mutes import set_muted
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack
from leafnote.store.tree_writer import TreeWriter
from leafnote.text.secrets import redact
from leafnote.triggers.patterns import rebased
from leafnote.vocabulary import TEAM


def move(project: Project, name: str, to: str, layer: str = "", evict: str = "") -> Changed:
    """The note is whole in its new layer before it leaves the old one, so a move that is cut short can be repeated."""
    stack, target = Stack(project), project.folder_for(to)
    elsewhere = (one for one in stack.of_layer(layer) if one.folder.id != target.id and one.live.get(name))
    holder = next(elsewhere, None)
    if holder is None:
        raise Problem("already_there", name=stack.find(name, layer).name, layer=to)
    with ExitStack() as locks:
        for folder in sorted((holder.folder, target), key=lambda folder: folder.folder):  # One order, so no deadlock.
            locks.enter_context(locked(folder))
        old, new = NoteWriter(Snapshot(project, holder.folder)), NoteWriter(Snapshot(project, target))
        note = old.snapshot.find(name)
        note.require_sound()
        moved, evicted = _copy(old, new, note, evict)
        new.index.adopt(old.index, note.file, moved.file)
        new.save_index()
        # The index and the tree go first: left behind in the team's layer, they would still name a private note.
        if can_assign(old.snapshot.tree) and note.name.lower() not in old.snapshot.archive.names():
            TreeWriter(old.snapshot.tree).assign({note.name: []})
        old.snapshot.notes.remove(note)
        old.save_index()
        old.snapshot.notes.append(note)
        old.delete(note)
    return Changed(moved, evicted)


def _copy(old: NoteWriter, new: NoteWriter, note: Note, evict: str) -> tuple[Note, list[Note]]:
    snapshot = new.snapshot
    with files.about(note.path):
        text = redact(files.read_text(old.folder.path(note.file), files.NOTE_LIMIT))
    moved, evicted = snapshot.live.get(note.name), []
    paths = _paths_in(new, note)
    if moved and (_content(moved) != _content(note) or moved.paths not in (paths, note.paths)):
        raise Problem("name_taken", file=note.path, other=moved.path)
    if not moved:
        evicted = making_room(snapshot, note.type, evict)
        moved = new.create(note.file, text)
    if moved.paths != paths:
        moved = new.change(new.change(moved, {"paths": None}), {"metadata": {"paths": paths}})
    if moved.type == "user" and snapshot.user and not moved.author:
        moved = new.change(moved, {"metadata": {"author": snapshot.user}})
    if new.folder.layer == TEAM:
        ensure_own_tree(snapshot)
    leaves = old.snapshot.tree.leaves_of(note.name) or (snapshot.tree.core[:1] if note.type == "user" else [])
    if (leaves := [path for path in leaves if path in snapshot.tree.leaves]) and can_assign(snapshot.tree):
        TreeWriter(snapshot.tree).assign({moved.name: leaves})
    return moved, [new.evict(other) for other in evicted]


def _content(note: Note) -> tuple[object, ...]:
    """A note in the new layer that agrees in all this is the copy from a move that was cut short."""
    return note.file, note.text, note.cues, note.commands, note.tags, note.created, note.expires, note.permanent


def _paths_in(new: NoteWriter, note: Note) -> list[str]:
    """A nested memory's path triggers start from its own folder, and those of the user's layers from the top."""
    return [rebased(pattern, note.place.base, new.folder.base) for pattern in note.paths]


def mute(project: Project, name: str) -> str:
    """Gives the name under which it is muted: that of a note, of a section, or of a whole rule file."""
    stack = Stack(project)
    muted = name if stack.section(name) else stack.mute_name(stack.find(name))
    set_muted(project, muted, True)
    return muted


def unmute(project: Project, name: str) -> str:
    stack = Stack(project)
    muted = name if name in stack.muted or stack.section(name) else stack.mute_name(stack.find(name))
    if muted not in stack.muted:
        raise Problem("not_muted", name=name, muted=", ".join(sorted(stack.muted)))
    set_muted(project, muted, False)
    return muted
