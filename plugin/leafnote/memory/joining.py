"""Bring the files of another copy of one of the user's layers into it, and lose the words of neither."""

import os
from collections.abc import Mapping
from contextlib import suppress

from leafnote.memory.contents import word_digests
from leafnote.memory.document import change_fields, change_yaml, dump_fields, read_document
from leafnote.memory.fields import NO, as_word
from leafnote.memory.index import Index, merge_index
from leafnote.memory.note import Note, name_and_type, read_note
from leafnote.memory.places import ARCHIVE, CONFIG, GENERATED, INDEX, MUTED, TREE, TURNED_DOWN, MemoryFolder, is_note
from leafnote.memory.tree import ASSIGNMENTS, merge_assignments, read_assignments
from leafnote.memory.tree_writer import dump_assignments
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.text.data import read_yaml
from leafnote.text.names import NAME_LIMIT, free_name

Files = Mapping[str, bytes]  # By their path from a memory folder.
BESIDE = ".other"  # The suffix of a file that differs from ours, and cannot be merged with it.


def read_folder(place: MemoryFolder) -> dict[str, bytes]:
    found = {}
    for file in place.all_stamps():
        if os.path.isfile(path := place.path(file)) and not os.path.islink(path):
            with open(path, "rb") as opened:
                found[file] = opened.read()
    return found


def is_turned_down(place: MemoryFolder, file: str, data: bytes, digests: set[str]) -> bool:
    note = _parsed(place, file, data) if digests and is_note(file) else None
    return note is not None and word_digests(note.body or note.description) in digests


def lines_of(folder: Files, file: str) -> set[str]:
    return set(map(str.strip, folder.get(file, b"").decode("utf-8-sig", "replace").splitlines())) - {""}


def without_reader(file: str, data: bytes) -> bytes:
    """A setting that runs a program, or spends the user's allowance, does not travel. Turning it off does."""
    if file.lower().rstrip(". ") == CONFIG:  # As some file systems read a name.
        with suppress(Problem, UnicodeError):  # Nothing is taken from a file that cannot be read.
            settings = read_yaml(data.decode("utf-8-sig"))
            if isinstance(settings, dict) and as_word(settings.pop("reader", "off")) not in NO:
                return dump_fields(settings).encode() if settings else b""
    return data


def join(place: MemoryFolder, theirs: Files, changed: Files | None = None) -> dict[str, bytes]:
    """The files to write into the layer, so that it has all of `theirs`, or what has `changed` of it.

    Applying them twice changes nothing, so a join that was cut short can be done again.
    """
    ours = read_folder(place)
    coming = {file: data for file, data in (theirs if changed is None else changed).items() if data != ours.get(file)}
    forgotten = lines_of(ours, TURNED_DOWN) - lines_of(theirs, TURNED_DOWN)
    notes = {file: data for file, data in sorted(coming.items()) if is_note(file)}
    new, moved = _join_notes(place, ours, notes, forgotten)
    for file in sorted(coming.keys() - notes.keys()):
        data = without_reader(file, coming[file])
        try:
            joined = _joined(file, ours.get(file, b"").decode("utf-8-sig"), data.decode("utf-8-sig"), moved).encode()
        except (Problem, ValueError):
            file, joined = file + BESIDE * (ours.get(file, data) != data), data
        if joined != ours.get(file) and file != GENERATED + BESIDE:
            new[file] = joined
    return new


def write_files(place: MemoryFolder, new: Files) -> None:
    for file, data in new.items():
        with files.about(place.named(file)):
            files.write_bytes(place.path(file), data)


def _join_notes(
    place: MemoryFolder, ours: Files, theirs: Files, forgotten: set[str]
) -> tuple[dict[str, bytes], dict[str, str]]:
    """The notes to write, and the file in the layer of each note that does not keep its own: empty if it has none."""
    known = {_content(place, file, data): file for file, data in ours.items() if theirs and is_note(file)}
    taken = {(ARCHIVE in file.split("/"), name_and_type(file)[0].lower()) for file in ours if is_note(file)}
    new, moved = dict[str, bytes](), dict[str, str]()
    for file, data in theirs.items():
        name = name_and_type(file)[0]
        twin = known.get(_content(place, file, data), "")
        if twin and _stem(name_and_type(twin)[0]) == _stem(name):  # It may have been renewed, archived or renamed here.
            moved[file] = twin
        elif is_turned_down(place, file, data, forgotten):
            moved[file] = ""
        elif (ARCHIVE in file.split("/"), name.lower()) in taken:  # A replaced note shares its successor's name.
            free = free_name(name, {name_and_type(other)[0].lower() for other in (*ours, *theirs, *new)})
            with suppress(Problem, UnicodeError):
                data = change_fields(data.decode("utf-8-sig"), {"name": free}).encode()
            moved[file] = f"{file.rpartition('/')[0]}/{free}.md"
            new[moved[file]] = data
        else:
            new[file] = data
    return new, {old: file for old, file in moved.items() if old != file}


def _stem(name: str) -> str:
    """What is left of a name that was made free, on either side."""
    return name.rstrip("-0123456789")[: NAME_LIMIT - 4]


def _parsed(place: MemoryFolder, file: str, data: bytes) -> Note | None:
    with suppress(Problem, UnicodeError):
        return read_note(place, file, read_document(data.decode("utf-8-sig")))
    return None


def _content(place: MemoryFolder, file: str, data: bytes) -> object:
    """What a note says and when it is sent, without its name and its dates."""
    if note := _parsed(place, file, data):
        return note.text, note.always, note.permanent, *map(tuple, (note.tags, note.cues, note.paths, note.commands))
    return data


def _joined(file: str, ours: str, theirs: str, moved: dict[str, str]) -> str:
    """Raises `ValueError` for a kind of file that cannot be merged."""
    if file == INDEX:
        (index := Index(files.unix_lines(theirs))).remove(moved)
        return merge_index("", files.unix_lines(ours), str(index)) if ours else str(index)
    if file == f"{TREE}/{ASSIGNMENTS}":
        names = {name_and_type(old)[0]: name_and_type(new)[0] for old, new in moved.items()}
        renamed = {new: leaves for name, leaves in read_assignments(theirs).items() if (new := names.get(name, name))}
        return dump_assignments(merge_assignments({}, read_assignments(ours or "{}"), renamed))
    if file in (MUTED, TURNED_DOWN):
        return "".join(f"{line}\n" for line in sorted({*ours.splitlines(), *theirs.splitlines()} - {""}))
    if file == CONFIG and isinstance(own := read_yaml(ours), dict) and isinstance(other := read_yaml(theirs), dict):
        missing = {key: value for key, value in other.items() if key not in own}
        return change_yaml(ours, missing) if missing else ours
    raise ValueError(file)
