"""The rule files that a repository has for any agent. They are read where they lie, and never changed."""

from __future__ import annotations

import os

from leafnote.memory.places import RULES, Place
from leafnote.system.disk import Stamps, stamp_of

# As git's glob pathspecs, each of which may lie in any folder.
PATTERNS = (
    "CLAUDE.md",
    "AGENTS.md",
    "GEMINI.md",
    ".cursorrules",
    ".claude/rules/**/*.md",
    ".cursor/rules/**/*.md",
    ".cursor/rules/**/*.mdc",
    ".github/copilot-instructions.md",
    ".github/instructions/**/*.md",
)
TOOL_FOLDERS = (".claude", ".cursor", ".github", ".gemini", ".codex")
BLOCK_BEGIN, BLOCK_END = "<!-- leafnote:begin -->", "<!-- leafnote:end -->"
RULE_SUFFIXES = (".md", ".mdc", ".cursorrules")


class RuleFiles(Place):
    """`files` start from `base`, the project's top."""

    def __init__(self, top: str, shown: str, files: list[str]) -> None:
        super().__init__(RULES, shown, top)
        self.files = files

    def stamps(self) -> Stamps:
        return {file: stamp for file in self.files if (stamp := stamp_of(os.path.join(self.base, file)))}


def without_our_block(text: str) -> str:
    """What `init --host agents` wrote is for agents that have no hooks."""
    before, _, rest = text.partition(BLOCK_BEGIN)
    return before + rest.partition(BLOCK_END)[2] if BLOCK_END in rest else text


def governed_folder(file: str) -> str:
    """The folder that a nested rule file is about: `web` for `web/AGENTS.md` and `web/.cursor/rules/a.mdc`."""
    *folders, name = file.split("/")
    ends = [number for number, folder in enumerate(folders) if folder in TOOL_FOLDERS]
    return "/".join(folders[: ends[0]] if ends else folders if name in PATTERNS else ())
