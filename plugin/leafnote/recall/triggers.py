"""Which notes and rules a tool call concerns."""

from __future__ import annotations

import os

from leafnote.cache.cache import Cache
from leafnote.memory.project import Project
from leafnote.memory.triggers import command_matches, path_match, relative_paths
from leafnote.system.git import Repository
from leafnote.system.record import Record

MOST_FILES = 50  # Of one call.
MOST_CITING = 3  # The notes that are pointed at for one file, however many cite it.


class Match(Record):
    """A note or a section, and its pattern that matched, as written."""

    kind: str
    name: str
    pattern: str


def by_command(cache: Cache, line: str) -> list[Match]:
    triggers = cache.command_triggers()
    run = command_matches([trigger.pattern for trigger in triggers], line)
    return list(
        {one.name: Match("note", one.name, one.pattern.written) for one in triggers if one.pattern in run}.values()
    )


def by_path(cache: Cache, paths: list[str]) -> list[Match]:
    """`paths` are as `from_top` gives them."""
    found = []
    for trigger in cache.path_triggers() if paths else ():
        if pattern := next(filter(None, (path_match(trigger.patterns, path) for path in paths)), None):
            found += [Match(trigger.kind, name, pattern.written) for name in trigger.names]
    return found


def citing(cache: Cache, path: str) -> list[str]:
    """The notes that cite a file by its path, or by a name that no other file has."""
    paths = [path]
    for one in (one for one in cache.cited(os.path.basename(path) or path) if one.path != path):
        from leafnote.recall.gone import HOOK_SECONDS, FileHistory  # Most calls match no name.

        paths += [one.path] * (FileHistory(cache, HOOK_SECONDS).namesakes(one) == [path])
    return list(dict.fromkeys(name for one in paths for name in cache.citing(one, MOST_CITING)))[:MOST_CITING]


def from_top(project: Project, files: list[str], cwd: str) -> list[str]:
    """Each spelling of the files from the project's top, or from that of a worktree that the agent has entered."""
    found = []
    for file in files[:MOST_FILES]:
        if "\0" not in file:
            other = Repository(os.path.dirname(os.path.join(cwd, file)))
            is_worktree = other.top and os.path.realpath(other.common) == os.path.realpath(project.repository.common)
            found += relative_paths(file, cwd, [project.top, other.top] if is_worktree else [project.top])
    return list(dict.fromkeys(found))
