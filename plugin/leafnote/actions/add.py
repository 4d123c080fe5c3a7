"""Save a new note: name it, place it in the tree, and make room for it."""

import dataclasses
from dataclasses import dataclass
from datetime import UTC, datetime
from errno import EACCES, EPERM, EROFS

from leafnote.actions.placing import Neighbours, making_room, pick_leaves
from leafnote.actions.request import Request, body, frontmatter
from leafnote.cache.records import Entry
from leafnote.compiler.fresh import with_cache
from leafnote.formats import names
from leafnote.formats.note import AUTO, Note
from leafnote.formats.tree import ASSIGNMENTS, Tree
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.session import outbox
from leafnote.setup.bootstrap import ensure_own_tree
from leafnote.sources.memory_folder import MEMORY, MemoryFolder
from leafnote.store import lifecycle
from leafnote.store.git_safety import GitSafety
from leafnote.store.lock import COMMAND_WAIT
from leafnote.store.note_writer import NoteWriter, writing
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack
from leafnote.store.tree_writer import TreeWriter, find_leaf
from leafnote.text.plain import some_names
from leafnote.triggers.patterns import rebased
from leafnote.vocabulary import PERSONAL, PRIVATE, TEAM


@dataclass
class Added:
    note: Note
    leaves: list[str]
    masked: bool
    replaced: Note | None
    inherited: dict[str, list[str]]  # What it took over from that note: its type, leaves, cues, paths or commands.
    evicted: list[Note]
    same: list[Entry]
    rivals: list[Entry]
    namesake: Entry | None  # A note of the same name in another layer.


def add(project: Project, request: Request, wait: float = COMMAND_WAIT) -> Added:
    with writing(project, folder_for(project, request), wait) as writer:
        if writer.folder.layer == TEAM:
            ensure_own_tree(writer.snapshot)
        elif (
            writer.folder.layer == PRIVATE
        ):  # Its paths start from the top, and these were typed in the project's root.
            request = dataclasses.replace(request, paths=[rebased(p, project.root, project.top) for p in request.paths])
        added = save(writer, request, with_cache(project, lambda cache: Neighbours(cache, request)))
        _archive_what_hooks_cannot(writer)
    return added


def _archive_what_hooks_cannot(writer: NoteWriter) -> None:
    """The memory's committed files have just been changed on purpose, so now is the time for the expired ones."""
    safety = GitSafety(writer.snapshot)
    expired = [note for note in lifecycle.due(writer.snapshot).expired if not safety.may_archive(note)]
    if names := [writer.archive(note).name for note in expired]:
        outbox.leave(writer.snapshot.project, outbox.NEWS, {"key": "expired", "names": some_names(names)})


def add_for_agent(project: Project, request: Request) -> Added | None:
    """Like `add`, and the next hook tells the user what they must know. None if the note is left for that hook too."""
    folder = folder_for(project, request)
    try:
        added = add(project, request)
    except Problem as problem:
        # An agent's sandbox lets it write to the project, and not to `.git` or the home folder.
        is_sandboxed = problem.values.get("errno") in (EACCES, EPERM, EROFS) and folder.shown != MEMORY
        if not (is_sandboxed and _leave(Snapshot(project, folder), request)):
            raise
        return None
    report_to_user(project, added.note, added.evicted)
    return added


def report_to_user(project: Project, note: Note, evicted: list[Note]) -> None:
    """The user does not see what an agent's command prints, so the next hook tells them this much."""
    if note.layer == PERSONAL:
        values = {"name": note.name, "path": note.path, "text": note.description, "layer": note.layer}
        outbox.leave(project, outbox.NEWS, {"key": "agent_added", **values})
    for other in evicted:
        outbox.leave(project, outbox.NEWS, {"key": "made_room", "name": other.name, "type": other.type})


def _leave(snapshot: Snapshot, request: Request) -> bool:
    """What is wrong with the request is raised now, while the agent can mend it."""
    frontmatter(snapshot, request.succeeding(snapshot.find(request.replace)) if request.replace else request)
    for path in request.leaves:
        find_leaf(snapshot.tree, path)
    masked = dataclasses.replace(request.masked(), layer=snapshot.folder.layer)
    return outbox.leave(snapshot.project, outbox.NOTE, {"root": snapshot.project.root, **dataclasses.asdict(masked)})


def folder_for(project: Project, request: Request) -> MemoryFolder:
    """A note that replaces another takes its place, so that a private one never becomes the team's by default."""
    if request.replace:
        stack = Stack(project)
        return stack.snapshot_of(stack.find(request.replace, request.layer)).folder
    return project.folder_for(request.layer)


def save(writer: NoteWriter, request: Request, neighbours: Neighbours, assign: bool = True) -> Added:
    """Everything is checked first, and the note is written before anything makes way for it."""
    snapshot, asked = writer.snapshot, request
    replaced = snapshot.find(request.replace) if request.replace else None
    if replaced:
        replaced.require_sound()
        request = request.succeeding(replaced)
    leaves = _leaves(snapshot.tree, request, replaced, neighbours) if request.leaves or assign else []
    evicted = making_room(snapshot, request.type, request.evict, leaving=replaced, automatic=request.source == AUTO)
    if any(other.name != (replaced and replaced.ref) for other in neighbours.rivals):
        # A clone does not keep the files' times, and `created` is only a day.
        now = datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
        request = dataclasses.replace(request, provenance=request.provenance | {"saved": now})
    fields = frontmatter(snapshot, request)
    wanted = fields.name
    # A name that nobody chose must not hide another layer's note.
    taken = snapshot.live.names() | snapshot.archive.names() | (set() if request.name else neighbours.names)
    fields.name = names.free_name(wanted, taken)
    note = writer.create(f"{request.type}/{fields.name}.md", fields.with_body(body(request)))
    archived = writer.archive(replaced) if replaced else None
    # The new note may take the name of the one that it replaces, once that has left.
    if replaced and request.name and replaced.name == wanted and wanted not in snapshot.live.names():
        note = writer.rename(note, wanted)
    inherited = _inherited(snapshot.tree, asked, note, replaced, leaves) if replaced else {}
    if leaves:
        TreeWriter(snapshot.tree).assign({note.name: leaves})
    gone = {other.ref for other in (note, replaced, *evicted) if other}
    namesake = neighbours.others.get(note.ref)
    return Added(
        note,
        leaves,
        request.needs_masking,
        archived,
        inherited,
        [writer.evict(other) for other in evicted],
        [other for other in neighbours.same if other.name not in gone],
        [other for other in neighbours.rivals if other.name not in gone],
        namesake if namesake and namesake.source != note.place.source else None,
    )


def _leaves(tree: Tree, request: Request, replaced: Note | None, neighbours: Neighbours) -> list[str]:
    """Those that were asked for, else those of the note that is replaced, else the best one."""
    if problem := tree.unreadable.get(ASSIGNMENTS):
        if request.leaves:
            raise problem
        return []
    asked = list(dict.fromkeys(find_leaf(tree, path).path for path in request.leaves))
    inherited = tree.leaves_of(replaced.name) if replaced and replaced.type == request.type else []
    return asked or inherited or pick_leaves(tree, request.type, neighbours.words)


def _inherited(tree: Tree, asked: Request, note: Note, replaced: Note, leaves: list[str]) -> dict[str, list[str]]:
    values = {"type": [note.type], "cues": note.cues, "paths": note.paths, "commands": note.commands}
    values["leaves"] = leaves if leaves == tree.leaves_of(replaced.name) else []
    return {key: value for key, value in values.items() if value and not getattr(asked, key)}
