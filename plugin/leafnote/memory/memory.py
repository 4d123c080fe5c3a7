"""`Memory` owns the notes. Commands, the API, MCP and hooks change them only here, and `put` writes each new one."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, date, datetime
from errno import EACCES, EPERM, EROFS

from leafnote.memory import expiry, outbox
from leafnote.memory.contents import Contents, read_names, word_digests
from leafnote.memory.erasing import drop_drafts, erase_copies
from leafnote.memory.fields import PERMANENT
from leafnote.memory.git_safety import GitChanges
from leafnote.memory.keeping import keep_whole
from leafnote.memory.layer import Layer, Parsed
from leafnote.memory.new_note import NewNote, pick_leaves, several
from leafnote.memory.note import Note
from leafnote.memory.places import MEMORY, MUTED, PRIVATE, TURNED_DOWN, MemoryFolder
from leafnote.memory.project import Project
from leafnote.memory.state import State
from leafnote.memory.tree import ASSIGNMENTS
from leafnote.memory.tree_writer import TreeWriter
from leafnote.memory.triggers import rebased
from leafnote.memory.writer import LayerWriter, locked
from leafnote.problem import Problem
from leafnote.text import names
from leafnote.text.plain import some_names
from leafnote.text.secrets import redact, secret_kinds

# Who makes the changes. The user does not see what an agent's command prints, so the next hook tells them.
USER, AGENT, HOOK = "user", "agent", "hook"
WAIT_SECONDS = {USER: 20.0, AGENT: 20.0, HOOK: 2.0}  # For a layer's lock.


@dataclass
class Change:
    """What became of a note, and of others because of it."""

    note: Note
    evicted: list[Note] = field(default_factory=list)
    replaced: Note | None = None
    inherited: dict[str, list[str]] = field(default_factory=dict)  # What it took over from that note.
    masked: bool = False
    same: list[Note] = field(default_factory=list)
    rivals: list[Note] = field(default_factory=list)
    namesake: Note | None = None  # A note of the same id in another layer.

    def news(self, always: bool = False) -> Iterator[tuple[str, dict[str, str]]]:
        """What the user is told of an agent's note, as keys of `notices.yaml` with their values."""
        if always or self.note.place.policy.everywhere:
            yield "agent_added", facts(self.note)
        if self.replaced:
            yield "agent_replaced", facts(self.replaced) | {"new": self.note.description}
        yield from (("made_room", facts(other)) for other in self.evicted)


def facts(note: Note) -> dict[str, str]:
    return {"name": note.name, "path": note.path, "text": note.description, "layer": note.layer, "type": note.type}


class Memory(Contents):
    def __init__(self, project: Project, parsed: Parsed | None = None, actor: str = USER) -> None:
        super().__init__(project, parsed)
        self.actor = actor
        self.wait = WAIT_SECONDS[actor]
        self._writers: dict[str, LayerWriter] = {}

    @contextmanager
    def writing(self, place: MemoryFolder | None = None) -> Iterator[LayerWriter]:
        """Hold a layer's lock. The outermost block reads the layer anew, and does what hooks had to leave."""
        place = place or self.project.main
        if writer := self._writers.get(place.id):
            yield writer
            self.forget_derived()
            return
        with locked(place, self.wait):
            self._writers[place.id] = writer = LayerWriter(self.reread(place))
            try:
                for note in expiry.used(writer.layer):
                    writer.renew(note, writer.layer.last_day(note))
                yield writer
                if self.actor != HOOK and (expired := expiry.due(writer.layer).expired):
                    archived = some_names([writer.archive(note).name for note in expired])
                    outbox.leave(self.project, outbox.NEWS, {"key": "expired", "names": archived})
                writer.save_index()
            finally:
                del self._writers[place.id]
                self.forget_derived()
        if place == self.project.private:
            keep_whole(self.project)

    @contextmanager
    def _changing(self, note: Note) -> Iterator[tuple[LayerWriter, Note]]:
        """The note as it is once the lock is held."""
        with self.writing(self.layer_of(note).place) as writer:
            yield writer, writer.layer.at(note.file)

    def _tell(self, news: Iterable[tuple[str, dict[str, str]]]) -> None:
        for key, values in news if self.actor == AGENT else ():
            outbox.leave(self.project, outbox.NEWS, {"key": key, **values})

    def destination(self, new: NewNote) -> MemoryFolder:
        """A note that replaces another takes its place. One about the user is theirs, unless they say otherwise."""
        if new.replace:
            return self.layer_of(self.find_sent(new.replace, new.layer)).place
        return self.project.folder_for(new.layer or (PRIVATE if new.type == "user" else ""))

    def from_root(self, new: NewNote) -> NewNote:
        """The note for paths that were typed in the project's root. Those of the private layer start from the top."""
        if self.destination(new) != self.project.private:
            return new
        return replace(new, paths=[rebased(path, self.project.root, self.project.top) for path in several(new.paths)])

    def add(self, new: NewNote) -> Change | None:
        """`put`, for a note that was typed in the project's root. None if it is left for the next hook to put."""
        if new.replace and new.type == "user" and not new.layer and self.destination(new).policy.shared:
            return self._replace_privately(new)
        place, new = self.destination(new), self.from_root(new)
        try:
            return self.put(new)
        except Problem as problem:
            # An agent's sandbox lets it write to the project, and not to the home folder.
            is_sandboxed = problem.values.get("errno") in (EACCES, EPERM, EROFS) and place.shown != MEMORY
            if not (self.actor == AGENT and is_sandboxed and self._leave(new, self.layer_at(place))):
                raise
        return None

    def _replace_privately(self, new: NewNote) -> Change | None:
        """A note about the user is theirs, also where it replaces one of the team's."""
        old = self.find_sent(new.replace)
        old.require_sound()
        change = self.add(replace(new.succeeding(old), replace="", layer=PRIVATE))
        archived = self.archive(old.path).note
        if change:
            change.replaced, change.namesake = archived, None
            change.same, change.rivals = (
                [n for n in one if n.path != old.path] for one in (change.same, change.rivals)
            )
        return change

    def _leave(self, new: NewNote, layer: Layer) -> bool:
        """What is wrong with the note is raised now, while the agent can mend it."""
        masked = replace(new.masked(), layer=layer.place.layer)
        old = layer.find(new.replace, layer.live, layer.archive) if new.replace else None
        (masked.succeeding(old) if old else masked).file_text("note", layer)
        for path in new.leaves:
            layer.tree.find(path)
        return outbox.leave(self.project, outbox.NOTE, {"root": self.project.root, **asdict(masked)})

    def put(self, asked: NewNote, place: MemoryFolder | None = None) -> Change:
        """Mask, name and file a note, and make room for it.

        Everything is checked first, and the note is written before anything makes way for it.
        """
        with self.writing(place or self.destination(asked)) as writer:
            layer, new = writer.layer, replace(asked, language=self.config.other_language).masked()
            old = layer.find(new.replace, layer.live, layer.archive) if new.replace else None
            if old:
                old.require_sound()
                new = new.succeeding(old)
            same, rivals = ([], []) if new.stored or new.source == "import" else self.related(new.summed_up)
            if any(other is not old for other in rivals):
                # A clone does not keep the files' times, and `created` is only a day.
                new.metadata = new.metadata | {"saved": datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")}
            evicted = expiry.make_room(layer, new, old)
            leaves = self._leaves_for(writer, new, old)
            note = writer.create(new, self._name_for(layer, new))
            change = Change(note, masked=asked.needs_masking, replaced=old and writer.archive(old))
            # The new note may take the name of the one that it replaces, once that has left.
            if old and new.name == old.name and not note.archived and old.name not in layer.live.names():
                change.note = writer.rename(note, old.name)
            if leaves or (old and old.type != new.type):  # With that note's name, it would have its leaves too.
                writer.assign(change.note.name, leaves)
            change.evicted = [writer.evict(other) for other in evicted]
            change.inherited = asked.inherited(change.note, layer.tree.leaves_of(old.name), leaves) if old else {}
            change.same, change.rivals = ([n for n in notes if n not in (old, *evicted)] for notes in (same, rivals))
        change.namesake = next((n for n in self.notes if n.id == change.note.id and n.place != note.place), None)
        self._tell(change.news())
        return change

    def _name_for(self, layer: Layer, new: NewNote) -> str:
        if new.stored:
            return new.name
        taken = layer.live.names() | layer.archive.names()
        if not new.name:  # A name that nobody chose must not hide another layer's note.
            taken |= {note.name.lower() for note in self.notes}
        return names.free_name(new.name or names.name_for(new.description, new.language), taken)

    def _leaves_for(self, writer: LayerWriter, new: NewNote, old: Note | None) -> list[str]:
        """Those that were asked for, else those of the note that is replaced, else one that clearly fits."""
        if writer.layer.place.policy.shared:
            writer.start_tree()
        tree = writer.layer.tree
        if problem := tree.unreadable.get(ASSIGNMENTS):
            if new.leaves and not new.stored:
                raise problem
            return []
        if new.stored:
            return [path for path in new.leaves if path in tree.leaves] or tree.core[: new.type == "user"]
        asked = list(dict.fromkeys(tree.find(path).path for path in new.leaves))
        inherited = tree.leaves_of(old.name) if old and old.type == new.type else []
        return asked or inherited or pick_leaves(tree, new)

    def move(self, name: str, to: str, layer: str = "", evict: str = "") -> Change:
        """The note is whole in its new layer before it leaves the old one, so an interrupted move can be redone."""
        target = self.project.folder_for(to)
        others = (one for one in self.addressed(name, layer) if one.place != target)
        source = next((one.place for one in others if one.live.get(name)), None)
        if source is None:
            raise Problem("already_there", name=self.find(name, layer).name, layer=to)
        with ExitStack() as locks:
            for place in sorted((source, target), key=lambda place: place.folder):  # One order, so no deadlock.
                locks.enter_context(self.writing(place))
            old, new = self._writers[source.id], self._writers[target.id]
            note = old.layer.find(name)
            change = self._copy(old, new, note, evict)
            new.index.adopt(old.index, note.file, change.note.file)
            new.save_index()
            old.delete(note)
        return change

    def _copy(self, old: LayerWriter, new: LayerWriter, note: Note, evict: str) -> Change:
        note.require_sound()
        text, target = old.text_of(note), new.layer.place
        exposed = text + old.index.entry_text(note.file)
        if target.policy.shared and not note.place.policy.shared and redact(exposed) != exposed:
            raise Problem("would_expose", file=note.path, name=note.name, kinds=", ".join(secret_kinds(exposed)))
        # A nested memory's path triggers start from its own folder, and those of the user's layers from the top.
        paths = [rebased(pattern, note.place.base, target.base) for pattern in note.paths]
        leaves = old.layer.tree.leaves_of(note.name)
        if not (copy := new.layer.live.get(note.name)):
            change = self.put(NewNote("", note.type, note.name, leaves=leaves, evict=evict, stored=text), target)
        elif copy.file == note.file and copy.paths in (paths, note.paths) and copy.says_the_same_as(note):
            change = Change(copy)  # From a move that was cut short.
            if known := [path for path in leaves if path in new.layer.tree.leaves]:  # Else the copy has them already.
                new.assign(copy.name, known)
        else:
            raise Problem("name_taken", file=note.path, other=copy.path)
        if change.note.paths != paths:
            change.note = new.set_metadata(change.note, paths=paths)
        change.note = new.sign(change.note)
        return change

    def archive(self, name: str, layer: str = "") -> Change:
        """Retire a note, also one that a cap had pushed out. It keeps its leaves, for the day when it is restored."""
        with self._changing(self.find_sent(name, layer)) as (writer, note):
            name, note = note.name, writer.archive(note)
            if note.name != name:  # The note that it replaced has that name in the archive.
                writer.assign(note.name, writer.layer.tree.leaves_of(name))
        drop_drafts(self, note)
        self._tell([("agent_archived", facts(note))])
        return Change(note)

    def restore(self, name: str, evict: str = "", layer: str = "") -> Change:
        with self._changing(self.find(name, layer, live=False, archived=True)) as (writer, note):
            evicted = expiry.first_to_leave(writer.layer, note.type, evict)
            if writer.layer.is_expired(note):
                note = writer.renew(note, writer.layer.fresh_expiry if note.type == "feedback" else None)
            return Change(writer.restore(note), [writer.evict(other) for other in evicted])

    def promote(
        self, name: str, type: str = "", evict: str = "", layer: str = "", always: bool | None = None
    ) -> Change:
        """Keep a note for good. One that has expired comes out of the archive."""
        with self._changing(self.find(name, layer, archived=True)) as (writer, note):
            type = type or note.type
            evicted = expiry.first_to_leave(writer.layer, type, evict, leaving=None if note.archived else note)
            # Someone has now read it, so it is no longer the first to go.
            note = writer.change(note, {"expires": PERMANENT} | ({"source": "user"} if note.automatic else {}))
            note = writer.sign(writer.retype(writer.restore(note) if note.archived else note, type))
            if type != "feedback":
                note = writer.change(note, {"expires": None})
            if always is not None:
                note = writer.set_metadata(note, always=always or None)
            if type == "user" and note.name not in writer.layer.core_names():
                writer.assign(note.name, writer.layer.tree.leaves_of(note.name) + writer.layer.tree.core[:1])
            return Change(note, [writer.evict(other) for other in evicted])

    def forget(self, name: str, layer: str = "") -> Change:
        meant = self.find(name, layer, archived=True)
        first = next(filter(None, (one.live.get(name) or one.archive.get(name) for one in self.addressed(name, layer))))
        # Deleting cannot be undone, so this is no place to guess.
        if first.place != meant.place:
            raise Problem("which_layer", name=name, one=first.path, other=meant.path)
        with self._changing(meant) as (writer, note):
            writer.delete(note)
        self.turn_down(note.body or note.description)
        erase_copies(self, note)
        if self.is_muted(note) and all(other.id != note.id for other in self.notes):
            self.mute(self.project.from_top(note), False)  # Else a later note of this name would be muted unseen.
        return Change(note)

    def turn_down(self, text: str) -> None:
        """Keep the reader and `learn` from bringing a text back."""
        with self.writing(self.project.private) as writer:
            writer.write_names(TURNED_DOWN, read_names(self.project.private, TURNED_DOWN) | {word_digests(text)})

    def mute(self, name: str, is_on: bool = True) -> str:
        """Gives the line that stands for it in the file: that of a note, of a section, or of a whole rule file."""
        line = name if name in self.muted or self.section(name) else self.project.from_top(self.find_sent(name))
        if not is_on and line not in self.muted:
            raise Problem("not_muted", name=name, muted=", ".join(sorted(self.muted)))
        with self.writing(self.project.private) as writer:
            muted = read_names(self.project.private, MUTED)
            writer.write_names(MUTED, muted | {line} if is_on else muted - {line})
        return line

    def renew(self, note: Note) -> date | None:
        """Give feedback that was said again a new life. Returns its last day, if that has moved."""
        layer = self.layer_of(note)
        if not layer.is_renewable(note) or (layer.last_day(note) or date.max) >= layer.fresh_expiry:
            return None
        with State(self.project) as state:
            state.remember_use(layer.use_name(note))
        if layer.place.writable:
            self.tidy(layer.place)
        return layer.fresh_expiry

    def make_standing(self, note: Note) -> Note:
        """Have every session start with a note, whose dates stay as they are."""
        with self._changing(note) as (writer, note):
            return writer.set_metadata(writer.restore(note) if note.archived else note, always=True)

    def tidy(self, place: MemoryFolder) -> dict[str, list[str]]:
        """What a hook does unasked, as far as git allows. Gives the notes `expired`, `evicted` and only `set_aside`."""
        done: dict[str, list[str]] = {"expired": [], "evicted": [], "set_aside": []}
        with locked(place, self.wait):
            writer = LayerWriter(self.reread(place))
            due, changes = expiry.due(writer.layer), GitChanges(writer.layer)
            for note in (*due.expired, *due.evicted):
                if not changes.allow(note.file):
                    done["set_aside"].append(note.name)
                elif note in due.expired:
                    done["expired"].append(writer.archive(note).name)
                else:
                    done["evicted"].append(writer.evict(note).name)
            for note in expiry.used(writer.layer):
                if changes.allow(note.file):
                    writer.renew(note, writer.layer.last_day(note))
            if writer.layer.hooks_may_write_index and changes.allow_index(bool(done["expired"] + done["evicted"])):
                writer.save_index()
        return done

    @contextmanager
    def changing_tree(self, place: MemoryFolder | None = None) -> Iterator[TreeWriter]:
        with self.writing(place) as writer:
            writer.start_tree()
            yield writer.tree

    def move_leaf(self, path: str, new_path: str) -> str:
        """The user's own notes keep the old path too, since other branches and projects may still have that leaf."""
        with self.changing_tree() as writer:
            old = writer.tree.find(path)
            new = writer.move(old, new_path)
        for layer in (layer for layer in self.layers if layer.tree.origin == "borrowed"):
            if any(old.path in paths for paths in layer.tree.assignments.values()):
                with self.changing_tree(layer.place) as own:
                    own.assign({name: [*at, new.path] for name, at in own.tree.assignments.items() if old.path in at})
        return new.path

    def assign(self, name: str, paths: list[str], adding: bool, layer: str = "") -> list[str]:
        """Put a note in exactly these leaves, or with `adding` in these as well. Returns its leaves."""
        note = self.find(name, layer)
        with self.changing_tree(self.layer_of(note).place) as writer:
            tree = writer.tree
            leaves = [tree.find(path).path for path in paths] + (tree.leaves_of(note.name) if adding else [])
            if note.place.policy.everywhere:  # It keeps the leaves that only other projects have.
                leaves += [path for path in tree.assignments.get(note.name, ()) if path not in tree.leaves]
            writer.assign({note.name: leaves})
            return tree.leaves_of(note.name)
