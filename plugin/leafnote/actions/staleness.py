"""The files that notes cite and that are gone."""

from collections.abc import Iterable

from leafnote.cache.reader import Cache
from leafnote.compiler.documents import citations
from leafnote.formats.note import Note
from leafnote.recall.gone import COMMAND_SECONDS, Gone, History


def gone_files(cache: Cache, notes: Iterable[Note]) -> dict[str, list[Gone]]:
    """By the path of each note that has any."""
    history, top = History(cache, COMMAND_SECONDS), cache.project.top
    found = {note.path: list(filter(None, map(history.fate, citations(note, top)))) for note in notes if note.cited}
    return {path: gone for path, gone in found.items() if gone}
