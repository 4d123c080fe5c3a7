"""Choose the files of a folder that `import` reads, and tell rule files from notes."""

import os
from dataclasses import dataclass, field
from pathlib import PurePath

from leafnote.disk import is_within, relative
from leafnote.formats.document import RULE_KEYS
from leafnote.formats.fields import Fields
from leafnote.formats.note import stated_type
from leafnote.problem import Problem
from leafnote.sources.memory_folder import MemoryFolder
from leafnote.sources.rule_files import TOOL_FOLDERS

SUFFIXES = (".md", ".markdown", ".txt", ".mdc", ".cursorrules")
SKIPPED_FOLDERS = ("/node_modules", "/v3/data", "/templates")
NOBODYS = (".git", ".DS_Store", "__pycache__")  # Not worth naming as skipped.
RULE_NAMES = (
    "claude.md",
    "claude.local.md",
    "agents.md",
    "gemini.md",
    "*.mdc",
    "*.cursorrules",
    "copilot-instructions.md",
    "*.instructions.md",
    "rules/*",
)
RULE_FOLDERS = ("/.claude/rules/", "/.cursor/rules/", "/.github/instructions/")


@dataclass
class SourceFiles:
    """The names start from `folder`. That of a skipped folder ends with a slash."""

    folder: str
    files: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def path(self, file: str) -> str:
        return os.path.join(self.folder, *file.split("/"))


def list_source(into: MemoryFolder, source: str) -> SourceFiles:
    """The source is a folder, or one file of any name."""
    source = os.path.realpath(source)
    if not os.path.exists(source):
        raise Problem("no_source", folder=source)
    if is_within(source, into.folder):
        raise Problem("own_source", folder=source)
    if not os.path.isdir(source):
        return SourceFiles(os.path.dirname(source), [os.path.basename(source)])
    found = SourceFiles(source)

    def unreadable(error: OSError) -> None:
        found.problems.append(Problem("system", file=error.filename, reason=error.strerror))

    for folder, inner, names in os.walk(source, onerror=unreadable):
        for name in sorted({*names, *inner}.difference(NOBODYS)):
            path = os.path.join(folder, name)
            file = relative(path, source)
            if name not in inner:
                (found.files if _is_read(path, file, source) else found.skipped).append(file)
            elif not _is_entered(path, file) or path == into.folder:
                inner.remove(name)
                found.skipped.append(f"{file}/")
        inner[:] = sorted(set(inner).difference(NOBODYS))
    found.files.sort()
    return found


def _is_entered(path: str, file: str) -> bool:
    name = os.path.basename(path)
    is_hidden = name.startswith(".") and name not in TOOL_FOLDERS
    return not (is_hidden or os.path.islink(path) or f"/{file.lower()}".endswith(SKIPPED_FOLDERS))


def _is_read(path: str, file: str, source: str) -> bool:
    name = os.path.basename(path)
    # `CLAUDE.md` is often a link to `AGENTS.md`, which is read under its own name.
    if file == "README.md" or (os.path.islink(path) and is_within(os.path.realpath(path), source)):
        return False
    if f"/{file}".count("/."):  # Of what is hidden, such as `.github/`, only the rules are wanted.
        return name.lower().endswith(SUFFIXES) and not name.startswith("._") and _is_named_as_rules(path)
    return name.lower().endswith(SUFFIXES)


def is_rule_file(path: str, fields: Fields, is_read_in_place: bool) -> bool:
    """A file with a note's frontmatter is one note, wherever it lies."""
    if stated_type(fields):
        return False
    has_globs = bool(fields.keys() & RULE_KEYS - {"paths"}) or ("paths" in fields and "name" not in fields)
    return is_read_in_place or has_globs or _is_named_as_rules(path)


def _is_named_as_rules(path: str) -> bool:
    lower = PurePath(path.lower())
    return any(map(lower.match, RULE_NAMES)) or any(folder in lower.as_posix() for folder in RULE_FOLDERS)
