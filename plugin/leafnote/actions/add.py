"""Save a new note: name it, place it in the tree, and make room for it."""

from dataclasses import dataclass

from leafnote.actions.placing import Neighbours, making_room, pick_leaves
from leafnote.actions.request import Request, clean, frontmatter
from leafnote.compiler.fresh import with_cache
from leafnote.project import Project
from leafnote.recall.cache import Cache
from leafnote.store import names
from leafnote.store.lock import locked
from leafnote.store.note import AUTO, Note
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.store.tree import ASSIGNMENTS
from leafnote.store.tree_writer import TreeWriter, find_leaf
from leafnote.text.secrets import redact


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
    def work(cache: Cache) -> tuple[NoteWriter, Neighbours]:
        writer = NoteWriter(Snapshot(project))
        return writer, Neighbours(writer.snapshot, cache, request)

    with locked(project):
        writer, neighbours = with_cache(project, work)
        added = save(writer, request, neighbours, may_assign=True)
        writer.save_index()
    return added


def save(writer: NoteWriter, request: Request, neighbours: Neighbours, may_assign: bool) -> Added:
    """Everything is checked first, and the note is written before anything makes way for it."""
    snapshot, tree = writer.snapshot, writer.snapshot.tree
    replaced = snapshot.find(request.replace) if request.replace else None
    leaves = [find_leaf(tree, path).path for path in request.leaves]
    if leaves and ASSIGNMENTS in tree.unreadable:
        raise tree.unreadable[ASSIGNMENTS]
    if replaced and replaced.doubts:
        raise replaced.doubts[0]
    if not leaves and may_assign and ASSIGNMENTS not in tree.unreadable:
        leaves = (tree.leaves_of(replaced.name) if replaced else []) or pick_leaves(
            tree, request.type, neighbours.scores
        )
    evicted = making_room(snapshot, request.type, request.evict, leaving=replaced, automatic=request.source == AUTO)
    fields = frontmatter(snapshot, request)
    # The new note may take the name of the one that it replaces, once that has left.
    wanted, fields.name = fields.name, names.free_name(fields.name, snapshot.live.names() | snapshot.archive.names())
    note = writer.create(f"{request.type}/{fields.name}.md", fields.with_body(clean(request.text).strip("\r\n")))
    archived = writer.archive(replaced) if replaced else None
    if replaced and request.name and replaced.name == wanted:
        note = writer.rename(note, wanted)
    if leaves:
        TreeWriter(tree).assign({note.name: leaves})
    given = [request.text, request.name, request.description, *request.tags, *request.cues, *request.commands]
    return Added(
        note,
        leaves,
        any(redact(text) != text for text in given),
        archived,
        [writer.archive(other) for other in evicted],
        [other for other in neighbours.same if other != replaced and other not in evicted],
        [other for other in neighbours.rivals if other != replaced and other not in evicted],
    )
