"""A file of a host's in which leafnote is registered. There is one subclass for each layout."""

import json
import os
import re
import shlex
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import NamedTuple

from leafnote.hosts.commands import hook_options, is_ours, is_portable, program_words, runs_leafnote
from leafnote.hosts.host import Host
from leafnote.memory.contents import Contents
from leafnote.memory.project import Project
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import PACKAGE


class Command(NamedTuple):
    event: str
    matcher: str
    line: str


BLOCK_BEGIN, BLOCK_END = "<!-- leafnote:begin -->", "<!-- leafnote:end -->"


class HostFile(ABC):
    def __init__(self, project: Project, host: Host, path: str, follows_link: bool = False) -> None:
        self.project = project
        self.host = host
        self.shown = project.shown(path)
        # A person's own settings are often a link into their dotfiles. A link in a clone could lead anywhere.
        self.path = os.path.realpath(path) if follows_link else path
        self.is_linked = self.path != os.path.abspath(path)
        with files.about(self.shown):
            self.text = files.read_optional(self.path)

    def commands(self) -> list[Command]:
        """Every hook in the file, whoever registered it."""
        return []

    def our_commands(self) -> list[Command]:
        """Those that `init` registered."""
        return [command for command in self.commands() if is_ours(command.line)]

    def leafnote_commands(self) -> list[Command]:
        """Those, and leafnote hooks that were registered by hand."""
        return [command for command in self.commands() if runs_leafnote(command.line)]

    def names_this_machine(self) -> bool:
        return any(not is_portable(command.line) for command in self.our_commands())

    def is_current(self, scope: str, portable: bool) -> bool:
        return self.with_leafnote(scope, portable) == self.text

    @abstractmethod
    def with_leafnote(self, scope: str, portable: bool) -> str:
        """The text with an up-to-date registration."""

    @abstractmethod
    def without_leafnote(self) -> str:
        """The text without what `init` added. Empty if that was all."""

    def save(self, text: str) -> bool:
        """Says whether the file changed. With no text it is deleted, and so are the host's folders if then empty."""
        if text == self.text:
            return False
        with files.about(self.shown):
            if text or self.is_linked:
                files.write_text(self.path, text)
            else:
                files.delete(self.path)
                self._remove_empty_folders()
        self.text = text
        return True

    def _remove_empty_folders(self) -> None:
        folder = self.path
        with suppress(OSError):  # Not empty.
            for _ in range(self.host.team_file.count("/")):
                folder = os.path.dirname(folder)
                if not folder.startswith(self.project.root + os.sep):
                    break
                os.rmdir(folder)


class BlockFile(HostFile):
    def __init__(self, project: Project, host: Host, path: str, follows_link: bool = False) -> None:
        # AGENTS.md is often a link to CLAUDE.md. Only a link to Markdown beside it is followed.
        target = os.path.realpath(path)
        is_beside = os.path.dirname(target) == os.path.dirname(path) and target.endswith(".md")
        super().__init__(project, host, path, follows_link=is_beside)

    def with_leafnote(self, scope: str, portable: bool) -> str:
        # The file is committed, so it must not name this machine's installation.
        words = Contents(self.project).templates("hosts.agents_block", leafnote="leafnote")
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


MARK = "// Written by `leafnote init`"
COMMAND = re.compile(r"^const COMMAND = (\[.*\])", re.MULTILINE)


class ScriptFile(HostFile):
    def commands(self) -> list[Command]:
        found = COMMAND.search(self.text) if self.text.startswith(MARK) else None
        try:
            words = json.loads(found[1]) if found else []
        except (ValueError, RecursionError):
            return []
        return [Command(hook.event, "", shlex.join(map(str, words))) for hook in self.host.hooks if words]

    def our_commands(self) -> list[Command]:
        return self.commands()

    def with_leafnote(self, scope: str, portable: bool) -> str:
        if self.text and not self.text.startswith(MARK):
            raise Problem("not_our_script", file=self.shown)
        with open(os.path.join(PACKAGE, "hosts", f"{self.host.name}.js"), encoding="utf-8") as file:
            source = file.read()
        words = json.dumps([*program_words(portable), "hook", *hook_options(self.host, scope)])
        return files.with_line_ends_of(self.text, COMMAND.sub(lambda _: f"const COMMAND = {words}", source))

    def without_leafnote(self) -> str:
        return "" if self.text.startswith(MARK) else self.text
