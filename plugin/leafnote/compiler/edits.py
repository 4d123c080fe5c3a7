"""The short way to a fresh cache, for edits that change what a note says and nothing about the memory as a whole.

A full build reads back every note, the index and the tree, which in a large memory takes several times as long.
"""

from dataclasses import replace

from leafnote.cache.reader import Cache
from leafnote.cache.records import NOTE
from leafnote.cache.writer import CacheWriter
from leafnote.compiler.documents import citations, fingerprint, note_entry, put_note
from leafnote.compiler.rivals import opening
from leafnote.compiler.survey import Survey
from leafnote.formats.note import Note, ReadFile
from leafnote.store.shelf import read_files
from leafnote.vocabulary import RULES

MOST_FILES = 20


def apply_edits(cache: Cache, survey: Survey) -> bool:
    """Says whether that was enough. If not, nothing was changed, and a full build is due."""
    writer = CacheWriter(cache)
    if not cache.exists:
        return False
    with writer.transaction():
        if writer.layout() != survey.layout or (edited := _edited_files(cache, survey)) is None:
            return False
        for source, file, read in edited:
            writer.put_files(source, {file: read})
            [note] = read.notes
            if writer.fingerprint((NOTE, note.ref)) != fingerprint(note):
                writer.put_entry(note_entry(note), fingerprint(note), citations(note, cache.project.top))
                put_note(cache.terms, note)
                writer.mark_has_terms((NOTE, note.ref))
        writer.put_signature(survey.signature)
    return True


def _edited_files(cache: Cache, survey: Survey) -> list[tuple[str, str, ReadFile]] | None:
    """Each with its source. None if one of them calls for a full build."""
    writer, edited = CacheWriter(cache), []
    for source in cache.project.sources:
        stamps = dict(survey.stamps[source.id].items() - writer.stamps(source.id).items())
        if not stamps:
            continue
        if len(stamps) > MOST_FILES or source.layer == RULES:
            return None
        old = writer.files(source.place, list(stamps))
        new, _ = read_files(source, stamps, old)
        for file in stamps:
            if file not in old or file not in new or not _is_contained(cache, *old[file].notes, *new[file].notes):
                return None
            edited.append((source.id, file, new[file]))
    return edited


def _is_contained(cache: Cache, old: Note, new: Note) -> bool:
    """Whether the edit touches no index line, expiry, trigger or rivalry."""
    unseen = {key: getattr(new, key) for key in ("body", "tags", "cues", "cited", "modified", "fingerprint")}
    entry = cache.entry(NOTE, new.ref)
    is_routed = entry is not None and entry.path == new.path
    return is_routed and replace(old, **unseen) == new and opening(old) == opening(new)
