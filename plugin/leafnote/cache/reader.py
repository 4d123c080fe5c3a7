"""Read the compiled cache, and tell whether it is still true to the files."""

from __future__ import annotations

import json
import os
import sys
from datetime import date

from leafnote import databases, launcher
from leafnote.git import Repository
from leafnote.listing import Stamps, list_leaves, list_notes, scan, stamp_of
from leafnote.project import CONFIG, INDEX, OVERRIDES, PACKAGE, Project, bundled
from leafnote.text.plain import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SLOT = "\0"  # Stands on both sides of a variable's name in compiled wording.
NEWEST_COMPARED = 110  # All the notes of a project that keeps the default caps.
COMPILING_PARTS = ("capture", "compiler", "formats", "store", "text", "wording")
GIT_VARIABLES = ("GIT_CONFIG_PARAMETERS", "GIT_CONFIG_VALUE_0")  # They can set `user.name`.


def _summary(stamps: Stamps) -> str:
    return f"{digest('/'.join(stamps))}{hash(tuple(stamps.values())):x}"


def locate(project: Project) -> str:
    """The cache's file. Its name changes with the code that compiles it, so no cache needs a migration."""
    parts = (scan(os.path.join(PACKAGE, part), suffixes=(".py", ".db")) for part in COMPILING_PARTS)
    return databases.locate(project, "cache", " ".join(map(_summary, parts)))


def templates_signature(project: Project) -> str:
    """A value that changes with anything, but for the configured language, that the texts are rendered from."""
    listings = (scan(root, suffixes=(".yaml",), depth=1) for root in (bundled("templates"), project.path(OVERRIDES)))
    return repr((*map(_summary, listings), os.environ.get("LEAFNOTE_LANG")))


def signature(project: Project) -> str:
    """A value that changes with anything that the cache was compiled from."""
    repository, (_, tree) = Repository(project.root), project.tree()
    single = [project.path(INDEX), project.path(CONFIG), *repository.config_files()]
    listings = (
        list_notes(project),
        list_leaves(tree),
        scan(tree, suffixes=(".json",)),
        {path: stamp_of(path) for path in single},
    )
    circumstances = (date.today(), tree, repository.merging, project.has_memory, *map(os.environ.get, GIT_VARIABLES))
    return repr(
        (*map(_summary, listings), *circumstances, launcher.on_path(), sys.executable, templates_signature(project))
    )


class Cache:
    def __init__(self, project: Project, path: str) -> None:
        self.project = project
        self.db = databases.connect(path)
        self._values: dict[str, Any] = {}

    def close(self) -> None:
        self.db.close()

    @property
    def exists(self) -> bool:
        return bool(self.db.execute("PRAGMA user_version").fetchone()[0])

    def is_fresh(self, searchable: bool = True) -> bool:
        """With `searchable`, the search terms of every note must be there too."""
        if not self.exists or self.get("signature") != signature(self.project):
            return False
        return not searchable or bool(self.get("searchable"))

    def get(self, key: str) -> Any:
        """A compiled value, or None if there is none yet."""
        if key not in self._values:
            row = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
            self._values[key] = row and json.loads(row[0])
        return self._values[key]

    def forget_values(self) -> None:
        self._values.clear()

    def say(self, key: str, /, **values: object) -> str:
        """A text from `hooks.yaml`."""
        return fill(self.get("wording")[key], values)

    def entry(self, kind: str, name: str) -> Entry | None:
        """A note or a leaf that may be injected."""
        query = "SELECT path, version, day, description, text FROM entries WHERE kind = ? AND name = ?"
        row = self.db.execute(query, (kind, name)).fetchone()
        return Entry(name, *row) if row else None

    def changed_notes(self, since: float) -> list[str]:
        """The notes whose content was first seen after `since`. A file that was only touched is not among them."""
        query = "SELECT name FROM entries WHERE kind = 'note' AND changed >= ?"
        return [name for (name,) in self.db.execute(query, (since,))]

    def texts_to_compare(self, ranked: list[str]) -> dict[str, str]:
        """The notes that a new rule may repeat or change. Its rival may share no word with it, so the newest count."""
        query = "SELECT name FROM entries WHERE kind = 'note' ORDER BY day DESC, name LIMIT ?"
        names = dict.fromkeys([*ranked, *(name for (name,) in self.db.execute(query, (NEWEST_COMPARED,)))])
        return {name: note.text for name in names if (note := self.entry("note", name))}


class Entry:
    """What is shown of a note, or of a leaf, whose `text` is its label."""

    def __init__(self, name: str, path: str, version: str, day: str, description: str, text: str) -> None:
        self.name = name
        self.path = path
        self.version = version
        self.day = day
        self.description = description
        self.text = text


def fill(wording: str, values: dict[str, object]) -> str:
    pieces = wording.split(SLOT)
    if "leafnote" in pieces[1::2] and "leafnote" not in values:
        values["leafnote"] = launcher.agent_command()
    pieces[1::2] = [str(values.get(name, "")) for name in pieces[1::2]]
    return "".join(pieces)
