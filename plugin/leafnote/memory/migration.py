"""Bring a project from formats 1 and 2 to format 3. Each step may be done twice, and the old files go last.

The private notes in git's folder need no step here: that place is now the copy, from which the home is restored.
"""

import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from copy import copy
from fnmatch import fnmatch

from leafnote.memory import outbox
from leafnote.memory.joining import join, read_folder, write_files
from leafnote.memory.places import PRIVATE, MemoryFolder
from leafnote.memory.project import OLD_PRIVATE, Project
from leafnote.memory.state import KEPT_ROWS, State
from leafnote.memory.writer import locked
from leafnote.problem import Problem
from leafnote.system import databases, files
from leafnote.system.disk import digest, is_direct, make_own_folder, own_folder, scan
from leafnote.system.git import Repository

OLD_FILES = ("cache-*", "state-*", "outbox-*", "lock", "view.html", "proposals.json", "never-had-files", "was-set-up")
WAIT_SECONDS = 2.0


def migrate(project: Project) -> None:
    with files.lock(make_own_folder(project.state_folder), WAIT_SECONDS) as is_held:
        if not is_held:
            raise Problem("locked", lock=project.state_folder)
        _take_private_notes(project)
        _empty(project, os.path.join(own_folder("CACHE"), digest(project.root)))
        for place in filter(None, (*project.folders, project.copy)):
            _empty(project, place.path(".cache"))
        if project.personal.writable:
            os.chmod(project.personal.folder, 0o700)


def _take_private_notes(project: Project) -> None:
    """Those of a project that had no git. A folder that git tracks came with a clone, and is not the user's."""
    old = MemoryFolder(PRIVATE, project.path(OLD_PRIVATE), OLD_PRIVATE, project.top)
    if os.path.isdir(old.folder) and is_direct(old.folder) and _tracked(old.folder) == []:
        with locked(project.private, WAIT_SECONDS):
            write_files(project.private, join(project.private, read_folder(old)))
        for file in old.all_stamps():  # Its `.gitignore` must outlast them.
            os.unlink(old.path(file))
        shutil.rmtree(old.folder)
        for folder in (os.path.dirname(old.folder), project.path(".agent")):
            with suppress(OSError):  # It holds the team's files.
                os.rmdir(folder)


def _tracked(folder: str) -> list[str] | None:
    """None if git cannot tell."""
    repository = Repository(folder)
    is_in_tree = repository.top and ".git" not in os.path.relpath(folder, repository.top).split(os.sep)
    return repository.paths("ls-files", "-z") if is_in_tree else []


def _empty(project: Project, folder: str) -> None:
    """Keep what an old cache folder holds that is not derived, and remove it."""
    if not (os.path.isdir(folder) and is_direct(folder) and os.access(folder, os.W_OK)):
        return
    ignore, tracked = os.path.join(folder, ".gitignore"), {file.partition("/")[0] for file in _tracked(folder) or ()}
    if os.path.lexists(ignore):
        # The names bear a mark that was made on this machine, so a file that came with a clone is never opened.
        mark = f"{os.lstat(ignore).st_ino} {os.lstat(ignore).st_mtime_ns}"
        _take_state(project, os.path.join(folder, f"state-{digest(f'{mark} 1')}.db"))
        _take_outbox(project, os.path.join(folder, f"outbox-{digest(f'{mark} ')}"))
    for entry in os.scandir(folder):
        if entry.name not in tracked and any(fnmatch(entry.name, pattern) for pattern in OLD_FILES):
            (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
    if not tracked and os.listdir(folder) in ([], [".gitignore"]):
        shutil.rmtree(folder)


def _take_state(project: Project, path: str) -> None:
    rows: dict[str, list[tuple[object, ...]]] = {"ledgers": [], "recalls": [], "firings": [], "log": [], "queue": []}
    if not os.path.isfile(path):
        return
    try:
        with closing(databases.connect(path)) as old:
            rows = {table: old.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall() for table in rows}
    except sqlite3.Error as error:  # A ruined one was never read either.
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise Problem("locked", lock=path) from None
    with State(project) as state:
        for row in rows["ledgers"]:
            state.run("INSERT OR IGNORE INTO ledgers VALUES (?, ?, ?, ?)", *row)
        for row in rows["recalls"]:
            state.run("INSERT OR IGNORE INTO recalls VALUES (?, ?, ?)", *row)
        for row in rows["firings"]:
            state.run("INSERT OR IGNORE INTO firings VALUES (?, ?, ?)", digest(project.root), *row)
        for _, at, entry in rows["log"]:
            state.run("INSERT INTO log SELECT NULL, ?, ? WHERE ? NOT IN (SELECT at FROM log)", at, entry, at)
        for _, session, at, stored in rows["queue"]:
            draft = json.loads(str(stored))
            if draft["kind"] != "habit" and not state.run("SELECT 1 FROM queue WHERE at = ?", at):
                new = {"rules": draft.get("rules") or [draft["text"]], "type": draft["type"], "kind": draft["kind"]}
                state.run("INSERT INTO queue VALUES (NULL, ?, ?, ?)", session, at, json.dumps(new))
    if not state.stored:
        raise Problem("locked", lock=project.state_folder)


def move_state(project: Project, folder: str) -> None:
    """Take in the state that the project had under another key. The hook that is running may have begun a new one."""
    (earlier := copy(project)).state_folder = folder
    with State(earlier) as old, State(project) as state:
        for table in KEPT_ROWS:
            columns = ", ".join(name for _, name, *_ in state.run(f"PRAGMA table_info({table})") if name != "id")
            known = set(state.run(query := f"SELECT {columns} FROM {table}"))
            for row in (row for row in old.run(query) if row not in known):
                state.run(f"REPLACE INTO {table} ({columns}) VALUES ({', '.join('?' * len(row))})", *row)
    if not (old.stored and state.stored):
        raise Problem("locked", lock=folder)
    for name in scan(old_outbox := os.path.join(folder, "outbox"), suffixes=("",)):
        files.move(
            os.path.join(old_outbox, name), os.path.join(make_own_folder(f"{project.state_folder}/outbox"), name)
        )
    shutil.rmtree(folder)


def _take_outbox(project: Project, folder: str) -> None:
    for name in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
        stem, _, kind = name.rpartition(".")
        with suppress(ValueError):  # A ruined one was never read either.
            if kind in (outbox.NOTE, outbox.NEWS):
                fields = json.loads(files.read_text(os.path.join(folder, name)))
                fields.pop("provenance", None)
                if not outbox.leave(project, kind, fields, stem):
                    raise Problem("locked", lock=project.state_folder)
                os.unlink(os.path.join(folder, name))
