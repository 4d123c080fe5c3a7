"""The notes of one source, and the files of it that could not be read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from errno import ENOENT

from leafnote.disk import Stamps
from leafnote.formats.note import Note, ReadFile, name_and_type
from leafnote.problem import Problem
from leafnote.sources import Source
from leafnote.sources.memory_folder import MEMORY
from leafnote.text.plain import digest
from leafnote.vocabulary import TYPES

TYPE_ORDER = {note_type: number for number, note_type in enumerate(TYPES)}
EARLIER_DESCRIPTIONS = 5


@dataclass
class Shelf:
    """The live notes, or the archived ones."""

    notes: list[Note]
    unreadable: dict[str, Problem]  # By file.

    def names(self) -> set[str]:
        """Every name in use, in lower case."""
        return {note.name.lower() for note in self.notes} | self.unreadable_names()

    def unreadable_names(self) -> set[str]:
        return {name_and_type(file)[0].lower() for file in self.unreadable}

    def get(self, name: str) -> Note | None:
        """The note with this name or path. Raises its problem if the file could not be read."""
        wanted = _without_folder_or_suffix(name)
        for spell in (str, str.lower):
            for note in self.notes:
                is_named = spell(name) in (spell(note.ref), spell(note.path))
                if is_named or spell(wanted) in (spell(note.name), spell(note.file[:-3])):
                    return note
            if file := self.unreadable_file(name):
                raise self.unreadable[file]
        return None

    def unreadable_file(self, name: str) -> str | None:
        wanted = _without_folder_or_suffix(name)
        return next((file for file in self.unreadable if wanted in (name_and_type(file)[0], file[:-3])), None)


def _without_folder_or_suffix(name: str) -> str:
    return re.sub(r"(?i)\.md$", "", name.replace("\\", "/").rpartition(f"{MEMORY}/")[2])


def read_shelf(source: Source, stamps: Stamps, known: Mapping[str, ReadFile]) -> Shelf:
    """Read the files in `stamps`, but for those that are `known` unchanged."""
    files, unreadable = read_files(source, stamps, known)
    order = sorted(files, key=lambda file: (TYPE_ORDER.get(file.partition("/")[0], 0), file))
    return Shelf([note for file in order for note in files[file].notes], dict(sorted(unreadable.items())))


def read_files(
    source: Source, stamps: Stamps, known: Mapping[str, ReadFile]
) -> tuple[dict[str, ReadFile], dict[str, Problem]]:
    """Those that can be read, and what is wrong with the others."""
    files, unreadable = {}, {}
    for file, stamp in stamps.items():
        old = known.get(file)
        try:
            files[file] = old if old and old.stamp == stamp else ReadFile(stamp, _read(source, file, old))
        except Problem as problem:
            if problem.values.get("errno") != ENOENT:  # Else a parallel hook has just archived it.
                unreadable[file] = problem
    return files, unreadable


def _read(source: Source, file: str, old: ReadFile | None) -> list[Note]:
    notes = source.read(file)
    for note in notes:
        said = [note.file, str(note.created), note.description, *note.tags, "", *note.cues, note.body, *note.cited]
        note.fingerprint = digest("\0".join(said))
        for before in old.notes if old and not note.is_rule else ():
            earlier = dict.fromkeys([*before.earlier_descriptions, before.description])
            note.earlier_descriptions = [text for text in earlier if text != note.description][-EARLIER_DESCRIPTIONS:]
    return notes
