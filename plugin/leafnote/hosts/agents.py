"""Any agent that has no hooks but reads AGENTS.md."""

from __future__ import annotations

from collections.abc import Collection

from leafnote.hosts.host import BLOCK, Host


class Agents(Host):
    name = "agents"
    layout = BLOCK
    local_file = team_file = "AGENTS.md"

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        return {"AGENTS.md"}.intersection(files)


HOST = Agents()
