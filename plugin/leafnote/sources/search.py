"""Look below a project's root for nested memories and rule files. This starts git, so a warm hook never does it."""

from __future__ import annotations

import os

from leafnote.disk import relative
from leafnote.git import Repository
from leafnote.sources.memory_folder import MEMORY
from leafnote.sources.rule_files import PATTERNS, TOOL_FOLDERS
from leafnote.vocabulary import TYPES

VENDORED = frozenset(
    ("node_modules", "vendor", "vendored", "third_party", "third-party", "bower_components", "site-packages", "Pods")
)
MOST_RULE_FILES = 300  # Each costs every hook one `stat`.
MOST_FOLDERS = 1000  # That are entered where there is no git to ask.


def search(top: str, root: str, more_rules: list[str], seconds: float) -> tuple[list[str], list[str]] | None:
    """The folders below `root` that have notes, from `root`, and the rule files, from `top`. None if git fails."""
    way = os.path.join(relative(root, top), "").replace(os.sep, "/")
    rules = [f"**/{pattern}" for pattern in PATTERNS] + [pattern.removeprefix("./") for pattern in more_rules]
    notes = [f"{_escaped(way)}*/**/{MEMORY}/{note_type}/*.md" for note_type in TYPES]
    if (listed := _list(top, rules + notes, seconds)) is None:
        return None
    own = [file for file in listed if VENDORED.isdisjoint(file.removeprefix(way).split("/"))]
    memories = {file.partition(f"/{MEMORY}/")[0].removeprefix(way) for file in own if f"/{MEMORY}/" in file[len(way) :]}
    files = [file for file in own if f"/{MEMORY}/" not in f"/{file}"]
    memories = {folder for folder in memories if ".agent" not in folder.split("/")}  # Templates of starter notes.
    return sorted(memories), sorted(set(files), key=lambda file: (file.count("/"), file))[:MOST_RULE_FILES]


def _escaped(path: str) -> str:
    return "".join(f"\\{character}" if character in "[]*?\\" else character for character in path)


def _list(top: str, patterns: list[str], seconds: float) -> list[str] | None:
    repository = Repository(top)
    if not repository.top:
        return _walk(top, patterns)
    pathspecs = [f":(glob){pattern}" for pattern in patterns]
    listed = repository.run(
        "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *pathspecs, seconds=seconds
    )
    return None if listed is None else [file for file in listed.split("\0") if file and not file.endswith("/")]


def _walk(top: str, patterns: list[str]) -> list[str]:
    from fnmatch import fnmatchcase

    found = []
    loose = [pattern.replace("/**/", "/*").replace("**/", "*/") for pattern in patterns]
    waiting = [top]
    for folder in waiting:  # The nearest folders first, so that the limit cuts off the deepest.
        _, inner, names = next(os.walk(folder), ("", [], []))
        for file in (relative(os.path.join(folder, name), top) for name in names):
            if any(fnmatchcase(f"/{file}", pattern) or fnmatchcase(file, pattern) for pattern in loose):
                found.append(file)
        for name in inner:
            is_ours = name not in VENDORED and (name[0] != "." or name in (*TOOL_FOLDERS, ".agent"))
            if is_ours and len(waiting) < MOST_FOLDERS and not os.path.islink(os.path.join(folder, name)):
                waiting.append(os.path.join(folder, name))
    return found
