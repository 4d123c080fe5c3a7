"""A file of a host's in which leafnote is registered. There is one subclass for each layout."""

import os
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import NamedTuple

from leafnote import files
from leafnote.hosts.host import Host
from leafnote.project import Project
from leafnote.setup.hook_commands import is_ours, is_portable, runs_leafnote


class Command(NamedTuple):
    event: str
    matcher: str
    line: str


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
