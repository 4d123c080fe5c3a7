"""Look below a project's root for nested memories and rule files."""

from __future__ import annotations

import json
import os
import posixpath

from leafnote.memory.places import APPLIED, MEMORY, TYPES, Discovered
from leafnote.memory.rule_files import (
    PATTERNS,
    RULE_FOLDERS,
    RULE_SUFFIXES,
    TOOL_FOLDERS,
    imports_of,
    may_be_read,
    standing_stamp,
)
from leafnote.problem import Problem
from leafnote.system.disk import relative
from leafnote.system.git import Repository, escaped

SEARCH_SECONDS = 2.0
VENDORED = frozenset(
    ("node_modules", "vendor", "vendored", "third_party", "third-party", "bower_components", "site-packages", "Pods")
)
MOST_RULE_FILES = 300  # Each costs every hook one `stat`.
MOST_FOLDERS = 1000  # That are entered where there is no git to ask.


def search(top: str, root: str, setting: bool | list[str]) -> Discovered | None:
    """Nested memories are given from `root`, and rule files from `top`. None if git is slow or missing."""
    way = os.path.join(relative(root, top), "").replace(os.sep, "/")
    rules = [f"**/{pattern}" for pattern in PATTERNS]
    rules += [pattern.removeprefix("./") for pattern in setting] if isinstance(setting, list) else []
    notes = [f"{escaped(way)}*/**/{MEMORY}/{note_type}/*.md" for note_type in TYPES]
    if (listed := list_files(top, rules + notes)) is None:
        return None
    own = [file for file in listed if VENDORED.isdisjoint(file.removeprefix(way).split("/"))]
    memories = {file.partition(f"/{MEMORY}/")[0].removeprefix(way) for file in own if f"/{MEMORY}/" in file[len(way) :]}
    memories = {folder for folder in memories if not _is_of_a_template(root, folder)}
    found = {file for path in own if f"/{MEMORY}/" not in f"/{path}" for file in _rule_files_at(top, path, rules)}
    files = sorted(found, key=lambda file: (file.count("/"), file)) if setting is not False else []
    imported = {file: by for file, by in imports_of(top, files[:MOST_RULE_FILES]).items() if file not in found}
    depths = {file: file.count("/") for file in files}
    files = sorted(depths | imported, key=lambda file: depths[imported.get(file) or file])
    return Discovered(
        sorted(memories), files[:MOST_RULE_FILES], imported, files[MOST_RULE_FILES:], setting, standing_stamp(top)
    )


def _is_of_a_template(root: str, folder: str) -> bool:
    """A template has a memory for each language. It may lie in the project that uses it, or in format 2's copy."""
    from leafnote.system.files import read_optional  # Few projects have a nested memory.

    try:
        source = json.loads(read_optional(os.path.join(root, MEMORY, APPLIED)))["source"]
    except (Problem, OSError, ValueError, LookupError, TypeError, RecursionError):
        source = None
    return ".agent" in folder.split("/") or source == f"./{posixpath.dirname(folder)}"


def _rule_files_at(top: str, listed: str, rules: list[str]) -> list[str]:
    path = os.path.join(top, listed)
    if os.path.isdir(path):
        return _walk(top, rules, path) if may_be_read(top, os.path.realpath(path)) else []
    may_have_been_link = (f"/{listed}", f"/{os.path.dirname(listed)}")
    is_stray = os.path.basename(listed) in TOOL_FOLDERS or any(one.endswith(RULE_FOLDERS) for one in may_have_been_link)
    return [] if is_stray and not listed.endswith(RULE_SUFFIXES) else [listed]


def list_files(top: str, patterns: list[str], seconds: float = SEARCH_SECONDS) -> list[str] | None:
    repository = Repository(top)
    if not repository.top:
        return _walk(top, patterns, top)
    # Git lists a link to a folder as one file.
    links = [f"**/{folder}" for folder in (*TOOL_FOLDERS, *RULE_FOLDERS, *(f"{one}/*" for one in RULE_FOLDERS))]
    pathspecs = [f":(glob){pattern}" for pattern in patterns + links]
    options = ("-z", "--cached", "--others", "--exclude-standard")
    listed = repository.paths("ls-files", *options, "--", *pathspecs, seconds=seconds)
    if repository.complaint:  # It refuses the checkout, or would have to fetch a `.gitignore`.
        return _walk(top, patterns, top)
    return listed and [file for file in listed if not file.endswith("/")]


def _walk(top: str, patterns: list[str], start: str) -> list[str]:
    """A link to a folder is not entered. One among a tool's folders is listed, as git would."""
    from pathspec import GitIgnoreSpec

    # To gitignore `docs/*` also matches folders, and so all below them. To git's own search it does not.
    lines = ([f"/{one}", *[f"!/{one}/**"] * (one.endswith("*") and not one.endswith("**"))] for one in patterns)
    found, wanted = list[str](), [GitIgnoreSpec.from_lines(one) for one in lines]
    waiting = [start]
    for folder in waiting:  # The nearest folders first, so that the limit cuts off the deepest.
        _, inner, names = next(os.walk(folder), ("", [], []))
        files = [relative(os.path.join(folder, name), top) for name in names]
        found += (file for spec in wanted for file in spec.match_files(files))
        for name in inner:
            is_ours = name not in VENDORED and (name[0] != "." or name in (*TOOL_FOLDERS, ".agent"))
            if os.path.islink(path := os.path.join(folder, name)):
                is_a_tools = start == top and not set(TOOL_FOLDERS).isdisjoint(relative(path, top).split("/"))
                found += [relative(path, top)] * is_a_tools
            elif is_ours and len(waiting) < MOST_FOLDERS:
                waiting.append(path)
    return found
