"""Create, change and move the files of one layer. Each step is one rename, so a crash leaves every note whole."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import date

from leafnote.memory.document import change_fields, read_document
from leafnote.memory.index import Index, entry
from leafnote.memory.layer import Layer, NoteFiles
from leafnote.memory.new_note import NewNote
from leafnote.memory.note import Note, name_and_type, read_note
from leafnote.memory.places import ARCHIVE, INDEX, MemoryFolder
from leafnote.memory.tree import ASSIGNMENTS
from leafnote.memory.tree_writer import TreeWriter
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import make_own_folder
from leafnote.system.git import Repository
from leafnote.text.names import free_name


@contextmanager
def locked(place: MemoryFolder, wait: float, for_init: bool = False) -> Iterator[None]:
    """Every writer of a layer holds its lock, and no reader does. The team's folder is made by `init` alone."""
    if place.policy.shared:
        Repository(place.folder).require_checked_out(place.folder)
    if place.policy.shared and not (for_init or place.exists):
        raise Problem("no_memory", folder=place.base)
    with ExitStack() as held:
        with files.about(place.shown):
            if not place.policy.shared:
                make_own_folder(place.folder)
            if not held.enter_context(files.lock(place.folder, wait)):
                raise Problem("locked", lock=place.shown)
            files.sweep(place.folder)
        yield


ENTRY_SUFFIX = ".entry"  # Of the file that keeps a hand-written index entry beside its archived note.


class LayerWriter:
    """Changes `layer` and its files together. `Memory` holds the lock, and calls `save_index` last."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.place = layer.place
        self.index = layer.index()

    @property
    def tree(self) -> TreeWriter:
        return TreeWriter(self.layer.tree)

    def start_tree(self) -> None:
        """The bundled example is never written to, so the first change starts a real tree."""
        origin = self.layer.tree.origin
        if origin in ("stub", "none") or (origin == "borrowed" and self.place == self.layer.project.main):
            from leafnote.memory.starter import write_starter_tree

            write_starter_tree(self.layer)

    def assign(self, name: str, leaves: list[str]) -> None:
        """Where the tree can be written."""
        if self.layer.tree.origin != "stub" and ASSIGNMENTS not in self.layer.tree.unreadable:
            self.tree.assign({name: leaves})

    def create(self, new: NewNote, name: str) -> Note:
        file = f"{new.type}/{f'{ARCHIVE}/' * new.archived}{name}.md"
        group = self.layer.archive if new.archived else self.layer.live  # Read before the file arrives in it.
        group.notes.append(note := self._write(file, new.stored or new.file_text(name, self.layer)))
        return note

    def text_of(self, note: Note) -> str:
        with files.about(note.path):
            return files.read_text(self.place.path(note.file), files.NOTE_LIMIT)

    def set_metadata(self, note: Note, **fields: object) -> Note:
        """Set fields under `metadata`, or remove them. A copy at the top goes."""
        return self.rewrite(note, lambda text: change_fields(text, dict.fromkeys(fields) | {"metadata": fields}))

    def sign(self, note: Note) -> Note:
        """A preference in the team's layer reaches its author alone."""
        is_unsigned = note.type == "user" and self.layer.author and not note.author
        return self.set_metadata(note, author=self.layer.author) if is_unsigned else note

    def change(self, note: Note, fields: Mapping[str, object]) -> Note:
        """Set fields at the top of the frontmatter, or remove them. A copy under `metadata` goes."""

        def changed(text: str) -> str:
            metadata = read_document(text).fields.get("metadata")
            nested = {key: None for key in fields if isinstance(metadata, dict) and key in metadata}
            return change_fields(change_fields(text, {"metadata": nested}) if nested else text, fields)

        return self.rewrite(note, changed)

    def rewrite(self, note: Note, change: Callable[[str], str]) -> Note:
        """Change the text of a note's file. Its generated index line follows its description."""
        note.require_sound()
        with files.about(note.path):
            text = change(self.text_of(note))
        new = self._swap(note, self._write(note.file, text))
        new.modified = note.modified
        new.earlier_descriptions = [*note.earlier_descriptions, note.description]
        return new

    def renew(self, note: Note, until: date | None) -> Note:
        """The second field tells a renewal's date from a chosen one."""
        return self.set_metadata(self.change(note, {"expires": until}), renewed=until)

    def evict(self, note: Note) -> Note:
        """Archive a note for want of room. A strong match still brings it."""
        return self.set_metadata(self.archive(note), evicted=True)

    def archive(self, note: Note) -> Note:
        if note.evicted:  # A file that was moved back by hand has the mark too.
            note = self.set_metadata(note, evicted=None)
        if note.archived:
            return note
        moved = self._refile(note, f"{note.type}/{ARCHIVE}", free_name(note.name, self.layer.archive.names()))
        if (written := self.index.entry_text(note.file)) not in ("", entry(note, note.description).text + "\n"):
            with files.about(moved.path + ENTRY_SUFFIX):
                files.write_text(self._entry_file(moved), written)
        self.index.remove({note.file})
        return moved

    def restore(self, note: Note) -> Note:
        restored = self.rename(note, free_name(note.name, self.layer.live.names()))
        with suppress(Problem):  # With no entry to give back, a generated one serves.
            saved = Index(files.unix_lines(files.read_optional(self._entry_file(note))))
            for file in saved.files()[:1]:
                self.index.adopt(saved, file, restored.file)
        self._drop_entry_file(note)
        if restored.name != note.name:  # Its own was taken.
            self.assign(restored.name, self.layer.tree.leaves_of(note.name))
        return self.set_metadata(restored, evicted=None) if restored.evicted else restored

    def rename(self, note: Note, name: str) -> Note:
        return self._refile(note, note.type, name)

    def retype(self, note: Note, note_type: str) -> Note:
        if note.type == note_type:
            return note
        # With no `type` the folder decides, so the note is valid on both sides of the move.
        moved = self._move(self.change(note, {"type": None}), f"{note_type}/{note.name}.md")
        self.index.adopt(self.index, note.file, moved.file)
        return self.change(moved, {"type": note_type})

    def delete(self, note: Note) -> None:
        """The index and the tree go first: left behind in the team's layer, they would still name it."""
        self._group(note).notes.remove(note)
        if note.name.lower() not in self.layer.live.names() | self.layer.archive.names():
            self.assign(note.name, [])
        self.index.remove({note.file})
        self.save_index()
        self._drop_entry_file(note)
        with files.about(note.path):
            files.delete(self.place.path(note.file))

    def write_names(self, file: str, names: set[str]) -> None:
        with files.about(self.place.named(file)):
            files.write_text(self.place.path(file), "".join(f"{name}\n" for name in sorted(names)))

    def save_index(self) -> None:
        layer = self.layer
        if not (layer.notes or layer.index_text or self.place.policy.shared):
            return
        if layer.index_problem:
            return  # A file that could not be read is never rewritten. The hooks and `doctor` name it.
        self.index.sync(layer.notes, layer.config.cap)
        if str(self.index) != files.unix_lines(layer.index_text):
            text = files.with_line_ends_of(layer.index_text, str(self.index))
            with files.about(self.place.named(INDEX)):
                files.write_text(self.place.path(INDEX), text)
            layer.index_text = text

    def _write(self, file: str, text: str) -> Note:
        with files.about(self.place.named(file)):
            files.check_note_size(text)
            note = read_note(self.place, file, read_document(text))
            files.write_text(self.place.path(note.file), text)
        return note

    def _entry_file(self, note: Note) -> str:
        return self.place.path(note.file + ENTRY_SUFFIX)

    def _drop_entry_file(self, note: Note) -> None:
        with suppress(FileNotFoundError):
            files.delete(self._entry_file(note))

    def _refile(self, note: Note, folder: str, name: str) -> Note:
        moved = self._move(note, f"{folder}/{name}.md")
        return moved if name == note.name else self.change(moved, {"name": name})

    def _move(self, note: Note, file: str) -> Note:
        note.require_sound()
        name, note_type = name_and_type(file)
        moved = replace(note, file=file, name=name, type=note_type)
        self._group(moved)  # Read the archive before the file arrives in it.
        with files.about(note.path):
            files.move(self.place.path(note.file), self.place.path(moved.file))
        return self._swap(note, moved)

    def _swap(self, old: Note, new: Note) -> Note:
        self._group(old).notes.remove(old)
        self._group(new).notes.append(new)
        return new

    def _group(self, note: Note) -> NoteFiles:
        return self.layer.archive if note.archived else self.layer.live
