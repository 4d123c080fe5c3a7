"""Archive, restore, promote, forget and edit notes, with the index and the tree kept right."""

import os
import shlex
import subprocess
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from leafnote.actions.erasing import drop_drafts, erase_copies
from leafnote.actions.placing import making_room
from leafnote.disk import is_direct
from leafnote.formats.note import Note
from leafnote.formats.tree import ASSIGNMENTS, Tree
from leafnote.formats.values import PERMANENT
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.store.mutes import set_muted
from leafnote.store.note_writer import NoteWriter, writing
from leafnote.store.stack import Stack
from leafnote.store.tree_writer import TreeWriter


@dataclass
class Changed:
    note: Note
    evicted: list[Note] = field(default_factory=list)


def _holder(project: Project, name: str, layer: str, live: bool, archived: bool) -> AbstractContextManager[NoteWriter]:
    """The writer of the folder that has the note."""
    stack = Stack(project)
    return writing(project, stack.snapshot_of(stack.find(name, layer, live, archived)).folder)


def archive(project: Project, name: str, layer: str = "") -> Changed:
    """The note keeps its leaves, for the day when it is restored."""
    with _holder(project, name, layer, live=True, archived=False) as writer:
        note = writer.archive(writer.snapshot.find(name))
    drop_drafts(project, note)
    return Changed(note)


def restore(project: Project, name: str, evict: str = "", layer: str = "") -> Changed:
    with _holder(project, name, layer, live=False, archived=True) as writer:
        snapshot = writer.snapshot
        note = snapshot.find(name, snapshot.archive)
        evicted = making_room(snapshot, note.type, evict)
        if snapshot.is_expired(note):
            note = writer.renew(note, snapshot.fresh_expiry if note.type == "feedback" else None)
        return Changed(_bring_back(writer, note), [writer.evict(other) for other in evicted])


def _bring_back(writer: NoteWriter, note: Note) -> Note:
    """If its name is taken, the note gets another, and the same leaves under that one."""
    restored, tree = writer.restore(note), writer.snapshot.tree
    if restored.name != note.name and can_assign(tree):
        TreeWriter(tree).assign({restored.name: tree.leaves_of(note.name)})
    return restored


def can_assign(tree: Tree) -> bool:
    return tree.origin != "stub" and ASSIGNMENTS not in tree.unreadable


def promote(
    project: Project, name: str, note_type: str = "", evict: str = "", layer: str = "", always: bool | None = None
) -> Changed:
    """Keep a note for good. One that has expired comes out of the archive."""
    with _holder(project, name, layer, live=True, archived=True) as writer:
        snapshot = writer.snapshot
        note = snapshot.find(name, snapshot.live, snapshot.archive)
        note_type = note_type or note.type
        evicted = making_room(snapshot, note_type, evict, leaving=None if note.archived else note)
        # Someone has now read it, so it is no longer the first to go.
        fields: dict[str, object] = {"expires": PERMANENT} | ({"source": "user"} if note.automatic else {})
        note = writer.change(note, fields)
        note = writer.retype(_bring_back(writer, note) if note.archived else note, note_type)
        if note_type == "user" and snapshot.user and not note.author:
            note = writer.change(note, {"metadata": {"author": snapshot.user}})
        if always is not None:
            note = writer.change(writer.change(note, {"always": None}), {"metadata": {"always": always or None}})
        if note_type != "feedback":
            note = writer.change(note, {"expires": None})
        return Changed(note, [writer.evict(other) for other in evicted])


def forget(project: Project, name: str, layer: str = "") -> Changed:
    stack = Stack(project)
    meant = stack.find(name, layer, archived=True)
    first = next(filter(None, (one.live.get(name) or one.archive.get(name) for one in stack.of_layer(layer))))
    if first.place != meant.place and name != meant.path:  # Deleting cannot be undone, so this is no place to guess.
        raise Problem("which_layer", name=name, one=first.path, other=meant.path)
    with writing(project, stack.snapshot_of(meant).folder) as writer:
        snapshot = writer.snapshot
        note = snapshot.find(name, snapshot.live, snapshot.archive)
        writer.delete(note)
        has_namesake = note.name.lower() in snapshot.live.names() | snapshot.archive.names()
        if can_assign(snapshot.tree) and not has_namesake:
            TreeWriter(snapshot.tree).assign({note.name: []})
    erase_copies(project, note)
    stack = Stack(project)
    if stack.is_muted(note) and stack.mute_name(note) not in map(stack.mute_name, stack.notes):
        set_muted(project, stack.mute_name(note), False)  # Else a later note of this name would be muted unseen.
    return Changed(note)


def edit(project: Project, name: str, layer: str = "") -> Note:
    """Open a note in the user's editor, also one that cannot be read. Raises what is wrong with it afterwards."""
    stack = Stack(project)
    broken = (one for one in stack.of_layer(layer) if one.live.unreadable_file(name))
    snapshot = next(broken, None) or stack.snapshot_of(stack.find(name, layer))
    file = snapshot.live.unreadable_file(name) or snapshot.find(name).file
    path = snapshot.folder.path(file)
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    if not is_direct(path):
        raise Problem("symlink", file=snapshot.folder.named(file))
    try:
        # A backslash is part of a Windows path, not an escape.
        subprocess.run([*shlex.split(editor.replace(os.sep, "/")), path], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise Problem("editor_failed", editor=editor, reason=error) from None
    with writing(project, snapshot.folder) as writer:
        note = writer.snapshot.find(file)
        note.earlier_descriptions = [old.description for old in snapshot.notes if old.file == file]
    note.require_sound()
    return note
