"""A plugin script, for a host that has no command hooks. Its source lies beside the host's module."""

import json
import os
import re
import shlex

from leafnote import files
from leafnote.disk import PACKAGE
from leafnote.problem import Problem
from leafnote.setup.hook_commands import hook_options, program_words
from leafnote.setup.host_file import Command, HostFile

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
