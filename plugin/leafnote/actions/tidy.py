"""What a hook does unasked: archive the notes that are due, and list new ones in the index."""

from dataclasses import dataclass, field

from leafnote.cache.reader import Cache
from leafnote.compiler.reading import read_snapshot
from leafnote.sources.memory_folder import INDEX, MemoryFolder
from leafnote.store import git_safety, lifecycle
from leafnote.store.lock import locked
from leafnote.store.note_writer import NoteWriter


@dataclass
class Tidied:
    expired: list[str] = field(default_factory=list)
    evicted: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # Over the cap and no longer sent, but not yet archived.


def tidy(cache: Cache, folder: MemoryFolder, wait: float) -> Tidied:
    with locked(folder, wait):
        snapshot = read_snapshot(cache, folder)
        due = lifecycle.due(snapshot)
        if not git_safety.may_change(snapshot, folder.path(INDEX)):
            return Tidied(set_aside=[note.name for note in due.evicted])
        writer = NoteWriter(snapshot)
        expired, evicted = ([writer.archive(note).name for note in notes] for notes in (due.expired, due.evicted))
        if snapshot.hooks_may_write_index:
            writer.save_index()
    return Tidied(expired, evicted)
