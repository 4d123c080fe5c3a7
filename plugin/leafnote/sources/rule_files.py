"""The rule files that a repository has for any agent. They are read where they lie, and never changed."""

from __future__ import annotations

import os

from leafnote.disk import is_within, relative, stamp_of
from leafnote.problem import Problem
from leafnote.sources import Source
from leafnote.vocabulary import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.disk import Stamps
    from leafnote.formats.note import Note, Place
    from leafnote.formats.rule_file import RuleFile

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


class RuleFiles(Source):
    """`files` start from `top`. `shown` is that folder as messages give it."""

    id = layer = RULES
    writable = False

    def __init__(self, top: str, shown: str, files: list[str]) -> None:
        self.top = top
        self.shown = shown
        self.files = files

    @property
    def place(self) -> Place:
        from leafnote.formats.note import Place

        return Place(self.id, self.layer, self.shown, self.top)

    def stamps(self) -> Stamps:
        return {file: stamp for file in self.files if (stamp := stamp_of(os.path.join(self.top, file)))}

    def read(self, file: str) -> list[Note]:
        from leafnote.formats.note import sections_as_notes

        real = os.path.realpath(os.path.join(self.top, file))
        if real != os.path.normpath(os.path.join(self.top, file)) and relative(real, self.top) in self.files:
            return []  # A link to a file that is read under its own name.
        return sections_as_notes(self.place, file, self.parse(file), governed_folder(file))

    def parse(self, file: str) -> RuleFile:
        """A link is followed, since `CLAUDE.md` is often one, but only to a rule file of this repository."""
        from leafnote import files
        from leafnote.formats.rule_file import read_rule_file

        path = os.path.join(self.top, file)
        real = os.path.realpath(path)
        with files.about("/".join(filter(None, (self.shown, file)))):
            may_follow = real.lower().endswith(RULE_SUFFIXES) and not is_within(real, os.path.join(self.top, ".git"))
            if real != os.path.normpath(path) and not (may_follow and is_within(real, self.top)):
                raise Problem("symlink")
            return read_rule_file(file, without_our_block(files.read_text(real, files.NOTE_LIMIT)))

    def with_imports(self, loaded: set[str], importing: set[str]) -> set[str]:
        """The real paths of the `loaded` files, and of all that the `importing` ones bring in with `@path`."""
        seen = {os.path.realpath(os.path.join(self.top, file)) for file in loaded}
        waiting = list(importing)
        while waiting:
            file = waiting.pop()
            try:
                targets = self.parse(file).imports
            except Problem:
                continue  # The host gets nothing from it either.
            for target in targets:
                real = os.path.realpath(os.path.join(self.top, os.path.dirname(file), target))
                if real not in seen and is_within(real, self.top):
                    seen.add(real)
                    waiting.append(os.path.relpath(real, self.top))
        return seen


def without_our_block(text: str) -> str:
    """What `init --host agents` wrote is for agents that have no hooks."""
    before, _, rest = text.partition(BLOCK_BEGIN)
    return before + rest.partition(BLOCK_END)[2] if BLOCK_END in rest else text


def governed_folder(file: str) -> str:
    """The folder that a nested rule file is about: `web` for `web/AGENTS.md` and `web/.cursor/rules/a.mdc`."""
    *folders, name = file.split("/")
    ends = [number for number, folder in enumerate(folders) if folder in TOOL_FOLDERS]
    return "/".join(folders[: ends[0]] if ends else folders if name in PATTERNS else ())
