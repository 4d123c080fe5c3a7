"""The rule files that a repository has for any agent. They are read where they lie, and never changed."""

from __future__ import annotations

import os
import re

from leafnote.memory.places import RULES, Place
from leafnote.system.disk import Stamps, digest, is_within, relative, scan, stamp_of

# As git's glob pathspecs, each of which may lie in any folder.
PATTERNS = (
    "CLAUDE.md",
    "AGENTS.md",
    "GEMINI.md",
    "QWEN.md",
    ".cursorrules",
    ".claude/rules/**/*.md",
    ".cursor/rules/**/*.md",
    ".cursor/rules/**/*.mdc",
    ".qwen/rules/**/*.md",
    ".github/copilot-instructions.md",
    ".github/instructions/**/*.md",
)
TOOL_FOLDERS = (".claude", ".cursor", ".github", ".gemini", ".codex", ".qwen")
RULE_FOLDERS = (".claude/rules", ".cursor/rules", ".qwen/rules", ".github/instructions")
RULE_SUFFIXES = (".md", ".mdc", ".cursorrules")
RULE_LIMIT = 512 * 1024
IMPORT = r"(?<![^\s*])@((?:\\ |[\w./~-])*\w)"
CODE_OR_COMMENT = r"(?ms)^ {0,3}(`{3,}|~{3,}).*?(?:^ {0,3}\1|\Z)|<!--.*?(?:-->|\Z)|(?<!`)(`{1,2}+)[^`\n]++\2"


def standing_stamp(top: str) -> str:
    """Changes when a rule file that applies to every task may have come."""
    return digest(repr([scan(os.path.join(top, folder), suffixes=("",), depth=3) for folder in RULE_FOLDERS]))


class RuleFiles(Place):
    """`files` start from `base`, the project's top. `imported` has, for some, the rule file that brings them in."""

    def __init__(self, top: str, shown: str, files: list[str], imported: dict[str, str]) -> None:
        super().__init__(RULES, shown, top)
        self.files = files
        self.imported = imported

    def stamps(self) -> Stamps:
        return {file: stamp for file in self.files if (stamp := stamp_of(os.path.join(self.base, file)))}


def may_be_read(top: str, real: str) -> bool:
    """Whether a link or an import may lead to this real path: only to text of this repository."""
    is_text = os.path.isdir(real) or real.lower().endswith(RULE_SUFFIXES)
    return is_text and is_within(real, top) and ".git" not in relative(real, top).lower().split("/")


def imports_of(top: str, files: list[str]) -> dict[str, str]:
    """All that `files` bring in with `@path`, however indirectly, each with the first of `files` that does."""
    found: dict[str, str] = {}
    seen, waiting = set(files), [(file, file) for file in files]
    for file, origin in waiting:
        path = os.path.join(top, file)
        if not (os.path.isfile(path) and os.access(path, os.R_OK)):
            continue
        with open(path, encoding="utf-8-sig", errors="replace") as opened:
            text = opened.read(RULE_LIMIT)
        for target in re.findall(IMPORT, re.sub(CODE_OR_COMMENT, "", text)) if "@" in text else ():
            real = os.path.realpath(os.path.join(os.path.dirname(path), target.replace("\\ ", " ")))
            if os.path.isfile(real) and may_be_read(top, real) and (other := relative(real, top)) not in seen:
                seen.add(other)
                found[other] = origin
                waiting.append((other, origin))
    return found


def governed_folder(file: str) -> str:
    """The folder that a nested rule file is about: `web` for `web/AGENTS.md` and `web/.cursor/rules/a.mdc`."""
    *folders, name = file.split("/")
    ends = [number for number, folder in enumerate(folders) if folder in TOOL_FOLDERS]
    return "/".join(folders[: ends[0]] if ends else folders if name in PATTERNS else ())
