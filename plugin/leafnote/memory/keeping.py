"""Keep the private layer whole when the clone or the home folder goes, or the project gets another name.

The layer lies in the user's home. Each clone has a copy in git's folder, with a record for each home of the files as
they were when the two last agreed. So a change on either side can be told from a file that is only out of date.
"""

from __future__ import annotations

import json
import os
import zlib

from leafnote.memory.places import TURNED_DOWN, MemoryFolder
from leafnote.memory.project import OLD_PRIVATE, Project, place_key, private_folder
from leafnote.problem import Problem
from leafnote.system.disk import STAMPED, digest, own_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHECKOUTS = ".checkouts"  # In the layer: marks of each checkout that uses it.
IDENTITY = ".identity"  # In the layer: an empty file, by whose inode and time a copy knows this very folder.
GONE = ".gone"  # In the copy: digests of the files that a home has taken out of it.
MOST_MARKS = 50
WAIT_SECONDS, SHORT_WAIT_SECONDS = 2.0, 0.1


def keep_whole(project: Project) -> bool:
    """Says whether it is done. If not, as on a full disk or in a sandbox, a later hook does it."""
    old = (project.path(OLD_PRIVATE), *(place.path(".cache") for place in (*project.folders, project.copy) if place))
    try:
        if any(map(os.path.isdir, (*old, os.path.join(own_folder("CACHE"), digest(project.root))))):
            from leafnote.memory.migration import migrate

            migrate(project)
        if project.is_at_home(project.private):
            _follow(project)
            _agree_with_copy(project)
            _sign(project)
    except (OSError, Problem):
        if project.copy and project.copy.exists and not project.private.exists:
            project.private = project.copy
        return False
    return True


def _read_record(path: str) -> dict[str, Any]:
    try:
        with open(path, encoding="ascii") as file:
            return dict(json.load(file))
    except (OSError, ValueError, TypeError):
        return {}


def _write_record(path: str, record: dict[str, Any]) -> None:
    from leafnote.system.files import write_text

    write_text(path, json.dumps(record))


def _checkout(project: Project) -> str:
    return os.path.realpath(project.repository.common or project.top)


def _marks(folder: str) -> list[int]:
    """Renaming a folder keeps these, and no clone can bring them."""
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)[:MOST_MARKS]
    return [hash(STAMPED(entry.stat(follow_symlinks=False))) for entry in entries]


def _sign(project: Project) -> None:
    """Leave the marks by which the layer is found again."""
    if os.path.isdir(project.private.folder):
        checkouts, marks = _read_record(path := project.private.path(CHECKOUTS)), _marks(_checkout(project))
        if (seen := checkouts.get(_checkout(project))) is None or len(set(marks).intersection(seen)) * 2 < len(marks):
            _write_record(path, checkouts | {_checkout(project): marks})


def _follow(project: Project) -> None:
    """Fetch the layer that this checkout had under an earlier name or remote. It stays for other clones that use it."""
    place, projects = project.private, os.path.dirname(project.private.folder)
    marks = {*_marks(project.top), *_marks(_checkout(project))}
    if marks.intersection(_read_record(place.path(CHECKOUTS)).get(_checkout(project), ())):
        return
    # A project that was begun here may get git and a remote in one turn, before it has any marks or notes.
    here = project.key if project.repository.is_clone else place_key(_checkout(project))
    for key in sorted({here, *(os.listdir(projects) if os.path.isdir(projects) else ())} - {project.key}):
        earlier = MemoryFolder(place.layer, private_folder(key), key, place.base)
        checkouts = _read_record(earlier.path(CHECKOUTS))
        own = (project.top, _checkout(project)) if key == here else ()
        others = {folder: seen for folder, seen in checkouts.items() if marks.isdisjoint(seen) and folder not in own}
        if others != checkouts or (own and not checkouts and os.path.isdir(os.path.join(own_folder("STATE"), key))):
            take_over(project, earlier, {folder: seen for folder, seen in others.items() if os.path.isdir(folder)})


def take_over(project: Project, earlier: MemoryFolder, others: dict[str, Any]) -> None:
    import shutil

    from leafnote.memory.joining import join, read_folder, write_files
    from leafnote.memory.migration import move_state
    from leafnote.memory.writer import locked

    place, key = project.private, os.path.basename(earlier.folder)
    if not others and os.path.isdir(state := os.path.join(own_folder("STATE"), key)):
        move_state(project, state)
    if not os.path.isdir(earlier.folder):
        return
    if not (others or os.path.lexists(place.folder)):
        os.rename(earlier.folder, place.folder)
    else:
        with locked(place, WAIT_SECONDS):
            write_files(place, join(place, read_folder(earlier)))
    if others:
        _write_record(earlier.path(CHECKOUTS), others)
        return
    for folder in (earlier.folder, os.path.join(own_folder("CACHE"), key)):
        shutil.rmtree(folder, ignore_errors=True)


def _stamp(*places: MemoryFolder) -> str:
    return digest(repr([sorted(place.all_stamps().items()) for place in places]))


def _record_of(place: MemoryFolder, copy: MemoryFolder) -> str:
    """A home that was made anew, or restored from a backup, has no record."""
    if not os.path.exists(place.path(IDENTITY)):
        return ""
    status = os.stat(place.path(IDENTITY))
    return copy.path(f".agreed-{digest(f'{status.st_ino} {status.st_mtime_ns}')}")


def _agree_with_copy(project: Project) -> None:
    place, copy = project.private, project.copy
    if not (copy and (os.path.isdir(place.folder) or copy.all_stamps())):
        return
    if _read_record(_record_of(place, copy)).get("stamp") == _stamp(place, copy):
        return
    from contextlib import nullcontext

    from leafnote.memory.joining import read_folder, without_reader, write_files
    from leafnote.memory.writer import locked
    from leafnote.system import files

    may_write = os.access(project.repository.common, os.W_OK)
    # Only a first restore is worth a hook's wait. Anything else is done by a later one.
    wait = WAIT_SECONDS if copy.exists and not _read_record(_record_of(place, copy)) else SHORT_WAIT_SECONDS
    with locked(place, wait), locked(copy, wait) if may_write else nullcontext():
        if not _record_of(place, copy):
            files.write_text(place.path(IDENTITY), "")
        theirs, gone = read_folder(copy), _read_record(copy.path(GONE))
        _take_changes(place, theirs, _read_record(_record_of(place, copy)).get("files", {}), gone)
        if not may_write:
            return
        ours = {file: without_reader(file, data) for file, data in read_folder(place).items()}
        os.chmod(copy.folder, 0o700)
        write_files(copy, {file: data for file, data in ours.items() if data != theirs.get(file)})
        for file in theirs.keys() - ours.keys():
            _write_record(copy.path(GONE), gone := gone | {digest(file): True})
            files.delete(copy.path(file))
        agreed = {digest(file): zlib.crc32(data) for file, data in ours.items()}
        _write_record(_record_of(place, copy), {"stamp": _stamp(place, copy), "files": agreed})


def _take_changes(place: MemoryFolder, theirs: dict[str, bytes], agreed: dict[str, int], gone: dict[str, Any]) -> None:
    """Bring in what was written to the copy from another home. A file that is merely missing there is not deleted."""
    from leafnote.memory.joining import is_turned_down, join, lines_of, read_folder, without_reader, write_files
    from leafnote.system import files

    ours = read_folder(place)
    agreed = agreed if any(name[0] != "." for name in os.listdir(place.folder)) else {}  # Else it was wiped.
    changed = {file: data for file, data in theirs.items() if agreed.get(digest(file)) != zlib.crc32(data)}
    untouched = {file for file, data in ours.items() if agreed.get(digest(file)) == zlib.crc32(data)}
    forgotten = lines_of(theirs, TURNED_DOWN) - lines_of(ours, TURNED_DOWN)
    arrived = {os.path.basename(file): file for file in changed if file not in ours}
    for file in ours.keys() - theirs.keys():
        if file in untouched and (moved := arrived.pop(os.path.basename(file), "")):
            files.move(place.path(file), place.path(moved))
            untouched.add(moved)
        elif (file in untouched and digest(file) in gone) or is_turned_down(place, file, ours[file], forgotten):
            files.delete(place.path(file))
    write_files(place, {file: without_reader(file, changed.pop(file)) for file in untouched.intersection(changed)})
    write_files(place, join(place, theirs, changed))
