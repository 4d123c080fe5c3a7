"""Create, change and move notes. Each step is one rename, so a crash leaves every note whole and valid."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date

from leafnote import files
from leafnote.formats.document import change_fields, read_document
from leafnote.formats.index import Index, entry
from leafnote.formats.names import free_name
from leafnote.formats.note import Note, name_and_type, read_note
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.sources.memory_folder import INDEX, MemoryFolder
from leafnote.store import lifecycle
from leafnote.store.lock import COMMAND_WAIT, locked
from leafnote.store.shelf import Shelf
from leafnote.store.snapshot import Snapshot
from leafnote.vocabulary import ARCHIVE

ENTRY_SUFFIX = ".entry"  # Of the file that keeps a hand-written index entry beside its archived note.


class NoteWriter:
    """Changes `snapshot` and the files together. The caller holds the lock, and calls `save_index` last."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.folder = snapshot.folder
        self.index = snapshot.index()

    def create(self, file: str, text: str) -> Note:
        note = self._write(file, text)
        self._shelf(note).notes.append(note)
        return note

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
            text = change(files.read_text(self.folder.path(note.file), files.NOTE_LIMIT))
        new = self._swap(note, self._write(note.file, text))
        new.earlier_descriptions = [*note.earlier_descriptions, note.description]
        return new

    def renew(self, note: Note, until: date | None) -> Note:
        """The second field tells a renewal's date from a chosen one."""
        return self.change(self.change(note, {"expires": until}), {"metadata": {"renewed": until}})

    def evict(self, note: Note) -> Note:
        """Archive a note for want of room. A strong match still brings it."""
        return self.change(self.archive(note), {"metadata": {"evicted": True}})

    def archive(self, note: Note) -> Note:
        moved = self._refile(note, f"{note.type}/{ARCHIVE}", free_name(note.name, self.snapshot.archive.names()))
        if (written := self.index.entry_text(note.file)) not in ("", entry(note, note.description).text + "\n"):
            with files.about(moved.path + ENTRY_SUFFIX):
                files.write_text(self._entry_file(moved), written)
        self.index.remove({note.file})
        return moved

    def restore(self, note: Note) -> Note:
        restored = self.rename(note, free_name(note.name, self.snapshot.live.names()))
        with suppress(Problem):  # With no entry to give back, a generated one serves.
            saved = Index(files.unix_lines(files.read_optional(self._entry_file(note))))
            for file in saved.files()[:1]:
                self.index.adopt(saved, file, restored.file)
        self._drop_entry_file(note)
        return self.change(restored, {"metadata": {"evicted": None}}) if restored.evicted else restored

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
        with files.about(note.path):
            files.delete(self.folder.path(note.file))
        self._shelf(note).notes.remove(note)
        self._drop_entry_file(note)
        self.index.remove({note.file})

    def save_index(self) -> None:
        snapshot = self.snapshot
        if snapshot.index_problem:
            return  # A file that could not be read is never rewritten. The hooks and `doctor` name it.
        self.index.sync(snapshot.notes, snapshot.config.cap)
        if str(self.index) != files.unix_lines(snapshot.index_text):
            text = files.with_line_ends_of(snapshot.index_text, str(self.index))
            with files.about(self.folder.named(INDEX)):
                files.write_text(self.folder.path(INDEX), text)
            snapshot.index_text = text

    def _write(self, file: str, text: str) -> Note:
        with files.about(self.folder.named(file)):
            files.check_note_size(text)
            note = read_note(self.folder.place, file, read_document(text))
            files.write_text(self.folder.path(note.file), text)
        return note

    def _entry_file(self, note: Note) -> str:
        return self.folder.path(note.file + ENTRY_SUFFIX)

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
        self._shelf(moved)  # Read the archive before the file arrives in it.
        with files.about(note.path):
            files.move(self.folder.path(note.file), self.folder.path(moved.file))
        return self._swap(note, moved)

    def _swap(self, old: Note, new: Note) -> Note:
        self._shelf(old).notes.remove(old)
        self._shelf(new).notes.append(new)
        return new

    def _shelf(self, note: Note) -> Shelf:
        return self.snapshot.archive if note.archived else self.snapshot.live


@contextmanager
def writing(project: Project, folder: MemoryFolder | None = None, wait: float = COMMAND_WAIT) -> Iterator[NoteWriter]:
    """Hold the lock, and bring the index in step at the end."""
    with locked(folder or project.main, wait):
        writer = NoteWriter(Snapshot(project, folder))
        for note in lifecycle.used(writer.snapshot):
            writer.renew(note, writer.snapshot.last_day(note))
        yield writer
        writer.save_index()
