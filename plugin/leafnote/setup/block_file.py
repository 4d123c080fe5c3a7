"""A marked block in a rule file, which tells an agent without hooks where the memory is."""

import os

from leafnote import files
from leafnote.hosts.host import Host
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.setup.host_file import HostFile
from leafnote.sources.rule_files import BLOCK_BEGIN, BLOCK_END
from leafnote.wording.templates import Templates


class BlockFile(HostFile):
    def __init__(self, project: Project, host: Host, path: str, follows_link: bool = False) -> None:
        # AGENTS.md is often a link to CLAUDE.md. Only a link to Markdown beside it is followed.
        target = os.path.realpath(path)
        is_beside = os.path.dirname(target) == os.path.dirname(path) and target.endswith(".md")
        super().__init__(project, host, path, follows_link=is_beside)

    def with_leafnote(self, scope: str, portable: bool) -> str:
        # The file is committed, so it must not name this machine's installation.
        words = Templates.for_person(self.project)("hosts.agents_block", leafnote="leafnote")
        block, newline = (
            files.with_line_ends_of(self.text, f"{BLOCK_BEGIN}\n{words}\n{BLOCK_END}"),
            files.line_end(self.text),
        )
        if around := self._around():
            return block.join(around)
        if not self.text:
            return block + newline
        # A file with no final line end is left without one, so that removal can give back the same bytes.
        return self.text + (newline + block + newline if self.text.endswith(newline) else newline * 2 + block)

    def without_leafnote(self) -> str:
        if not (around := self._around()):
            return self.text
        (before, after), newline = around, files.line_end(self.text)
        if before.endswith(newline * 2):
            before = before.removesuffix(newline if after else newline * 2)
        return before + after.removeprefix(newline)

    def _around(self) -> tuple[str, str] | None:
        """The user's text before and after the block, if there is a block."""
        if BLOCK_BEGIN not in self.text:
            return None
        before, _, rest = self.text.partition(BLOCK_BEGIN)
        inside, is_closed, after = rest.partition(BLOCK_END)
        if not is_closed or BLOCK_BEGIN in inside:
            raise Problem("block_unclosed", file=self.shown, end=BLOCK_END)
        return before, after
