"""What the cache holds of one note: its entry, the files that it cites, and its search terms."""

import os

from leafnote.cache import terms
from leafnote.cache.records import NOTE, Citation, Entry
from leafnote.cache.terms import TermIndex
from leafnote.compiler import postings
from leafnote.disk import relative
from leafnote.formats.note import DESCRIPTION_LIMIT, Note
from leafnote.text.plain import clip, digest
from leafnote.vocabulary import PERSONAL


def fingerprint(note: Note) -> str:
    """Changes whenever any of them must be compiled again."""
    return f"{note.place.source} {note.fingerprint}"


def note_entry(note: Note, kind: str = NOTE) -> Entry:
    day = note.created.isoformat() if note.created else ""
    description = clip(note.description, DESCRIPTION_LIMIT)
    version, cues = digest(note.text), "\n".join(note.cues)
    return Entry(kind, note.place.source, note.ref, note.layer, note.path, version, day, description, note.text, cues)


def citations(note: Note, top: str) -> list[Citation]:
    """A personal note is read in every project, so the files that it names are none of this one's."""
    if not note.cited or note.layer == PERSONAL:
        return []
    folder = os.path.join(relative(note.place.base, top), "").replace(os.sep, "/")
    return [Citation(written, written if written.startswith(folder) else folder + written) for written in note.cited]


def put_note(index: TermIndex, note: Note, kind: int = terms.NOTE) -> None:
    postings.put_note(index, note.ref, note.description, note.tags, note.cues, note.body, kind)
