"""What a hook does unasked: archive the notes that are due, and list new ones in the index."""

from dataclasses import dataclass, field

from leafnote.cache.reader import Cache
from leafnote.compiler.reading import read_snapshot
from leafnote.sources.memory_folder import MemoryFolder
from leafnote.store import lifecycle
from leafnote.store.git_safety import GitSafety
from leafnote.store.lock import locked
from leafnote.store.note_writer import NoteWriter


@dataclass
class Tidied:
    expired: list[str] = field(default_factory=list)
    evicted: list[str] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)  # Due and no longer sent, but not yet archived.


def tidy(cache: Cache, folder: MemoryFolder, wait: float) -> Tidied:
    with locked(folder, wait):
        snapshot = read_snapshot(cache, folder)
        due, safety, writer = lifecycle.due(snapshot), GitSafety(snapshot), NoteWriter(snapshot)
        tidied = Tidied()
        for note in (*due.expired, *due.evicted):
            if not safety.may_archive(note):
                tidied.set_aside.append(note.name)
            elif note in due.expired:
                tidied.expired.append(writer.archive(note).name)
            else:
                tidied.evicted.append(writer.evict(note).name)
        for note in lifecycle.used(snapshot):
            if safety.may_change(folder.path(note.file)):
                writer.renew(note, snapshot.last_day(note))
        if snapshot.hooks_may_write_index and safety.may_change_index:
            writer.save_index()
    return tidied
