"""Save a new note: name it, place it in the tree, and make room for it."""

from dataclasses import dataclass

from leafnote.actions.placing import Neighbours, making_room, pick_leaves
from leafnote.actions.request import Request, body, frontmatter
from leafnote.compiler.fresh import with_cache
from leafnote.formats import names
from leafnote.formats.note import AUTO, Note
from leafnote.formats.tree import ASSIGNMENTS, Tree
from leafnote.project import Project
from leafnote.setup.bootstrap import ensure_own_tree
from leafnote.store.note_writer import NoteWriter, writing
from leafnote.store.tree_writer import TreeWriter, find_leaf


@dataclass
class Added:
    note: Note
    leaves: list[str]
    masked: bool
    replaced: Note | None
    evicted: list[Note]
    same: list[Note]
    rivals: list[Note]


def add(project: Project, request: Request) -> Added:
    with writing(project) as writer:
        ensure_own_tree(writer.snapshot)
        neighbours = with_cache(project, lambda cache: Neighbours(writer.snapshot, cache, request))
        return save(writer, request, neighbours, may_assign=True)


def save(writer: NoteWriter, request: Request, neighbours: Neighbours, may_assign: bool) -> Added:
    """Everything is checked first, and the note is written before anything makes way for it."""
    snapshot = writer.snapshot
    replaced = snapshot.find(request.replace) if request.replace else None
    if replaced:
        replaced.require_sound()
        request = request.succeeding(replaced)
    leaves = _leaves(snapshot.tree, request, replaced, neighbours) if request.leaves or may_assign else []
    evicted = making_room(snapshot, request.type, request.evict, leaving=replaced, automatic=request.source == AUTO)
    fields = frontmatter(snapshot, request)
    wanted = fields.name
    fields.name = names.free_name(wanted, snapshot.live.names() | snapshot.archive.names())
    note = writer.create(f"{request.type}/{fields.name}.md", fields.with_body(body(request)))
    archived = writer.archive(replaced) if replaced else None
    # The new note may take the name of the one that it replaces, once that has left.
    if replaced and request.name and replaced.name == wanted and wanted not in snapshot.live.names():
        note = writer.rename(note, wanted)
    if leaves:
        TreeWriter(snapshot.tree).assign({note.name: leaves})
    gone = [replaced, *evicted]
    return Added(
        note,
        leaves,
        request.needs_masking,
        archived,
        [writer.archive(other) for other in evicted],
        [other for other in neighbours.same if other not in gone],
        [other for other in neighbours.rivals if other not in gone],
    )


def _leaves(tree: Tree, request: Request, replaced: Note | None, neighbours: Neighbours) -> list[str]:
    """Those that were asked for, else those of the note that is replaced, else the best one."""
    if problem := tree.unreadable.get(ASSIGNMENTS):
        if request.leaves:
            raise problem
        return []
    asked = list(dict.fromkeys(find_leaf(tree, path).path for path in request.leaves))
    inherited = tree.leaves_of(replaced.name) if replaced and replaced.type == request.type else []
    return asked or inherited or pick_leaves(tree, request.type, neighbours.scores)
