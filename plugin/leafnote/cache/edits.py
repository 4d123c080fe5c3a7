"""The short way to a fresh cache, for edits that change what a note says and nothing about the memory as a whole.

A full build reads back every note, the index and the tree, which in a large memory takes several times as long.
"""

from dataclasses import replace

from leafnote.cache.cache import Cache
from leafnote.cache.entries import citations, fingerprint, note_entry, put_note
from leafnote.cache.records import NOTE
from leafnote.cache.signature import Signature
from leafnote.cache.writer import CacheWriter, read_back
from leafnote.memory.layer import read_files
from leafnote.memory.note import Note, ReadFile
from leafnote.memory.places import RULES
from leafnote.memory.rivals import opening

MOST_FILES = 20


def apply_edits(cache: Cache, signature: Signature) -> bool:
    """Says whether that was enough. If not, nothing was changed, and a full build is due."""
    writer = CacheWriter(cache)
    if not cache.exists:
        return False
    with writer.transaction():
        if writer.layout() != signature.layout or (edited := _edited_files(cache, signature)) is None:
            return False
        for source, file, read in edited:
            writer.put_files(source, {file: read})
            [note] = read.notes
            if writer.fingerprint((NOTE, note.id)) != fingerprint(note):
                writer.put_entry(note_entry(note), fingerprint(note), citations(note, cache.project.top))
                put_note(cache.terms, note)
                writer.mark_has_terms((NOTE, note.id))
        writer.put_signature(signature.whole)
    return True


def _edited_files(cache: Cache, signature: Signature) -> list[tuple[str, str, ReadFile]] | None:
    """Each with its source. None if one of them calls for a full build."""
    writer, edited = CacheWriter(cache), []
    for source in cache.project.sources:
        stamps = dict(signature.stamps[source.id].items() - writer.stamps(source.id).items())
        if not stamps:
            continue
        if len(stamps) > MOST_FILES or source.layer == RULES:
            return None
        old = read_back(cache, source, list(stamps))
        new, _ = read_files(source, stamps, old)
        for file in stamps:
            if file not in old or file not in new or not _is_contained(cache, *old[file].notes, *new[file].notes):
                return None
            edited.append((source.id, file, new[file]))
    return edited


def _is_contained(cache: Cache, old: Note, new: Note) -> bool:
    """Whether the edit touches no index line, expiry, trigger or rivalry."""
    unseen = {key: getattr(new, key) for key in ("body", "tags", "cues", "cited", "modified", "fingerprint")}
    entry = cache.entry(NOTE, new.id)
    is_routed = entry is not None and entry.path == new.path
    return is_routed and replace(old, **unseen) == new and opening(old) == opening(new)
