"""OpenCode. It has no command hooks, so the plugin in `opencode.js` sends events in Claude Code's form."""

from __future__ import annotations

import os
from collections.abc import Collection

from leafnote.hosts.host import (
    AFTER_TOOL,
    BEFORE_TOOL,
    PROMPT,
    SCRIPT,
    START,
    STOP,
    SUBAGENT,
    Hook,
    Host,
    patched_files,
)
from leafnote.system.disk import config_home
from leafnote.text.plain import text_at, value_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.host import Event


class OpenCode(Host):
    name = "opencode"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("SubagentStart", SUBAGENT),
        Hook("PreToolUse", BEFORE_TOOL),
        Hook("PostToolUse", AFTER_TOOL),
    )
    layout = SCRIPT
    local_file = ".opencode/plugins/leafnote.local.js"
    team_file = ".opencode/plugins/leafnote.js"
    user_file = "plugins/leafnote.js"
    shell_tools = ("bash",)
    path_keys = ("filePath",)
    context_on = AFTER_TOOL

    def own_folder(self) -> str:
        return os.path.join(config_home(), "opencode")

    def read(self, payload: dict[str, object]) -> Event:
        # `opencode run` puts an argument with a space between quotes, and escapes the quotes inside it.
        prompt = text_at(payload, "prompt")
        if " " in prompt and prompt[0] == prompt[-1] == '"' and '"' not in prompt[1:-1].replace('\\"', ""):
            prompt = prompt[1:-1].replace('\\"', '"')
        return super().read({**payload, "prompt": prompt})

    def files(self, tool: str, tool_input: object) -> list[str]:
        return super().files(tool, tool_input) or patched_files(text_at(tool_input, "patchText"))

    def failure(self, payload: dict[str, object]) -> str:
        return text_at(payload, "tool_response", "output") if value_at(payload, "tool_response", "exit") else ""

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        from leafnote.hosts.rules import at_any_depth, down_to, present

        folders = down_to(root, launched_in)
        fallback = set() if present(root, folders, "AGENTS.md") else present(root, folders, "CLAUDE.md")
        return at_any_depth(files, "AGENTS.md") | fallback.intersection(files)

    @property
    def rule_switches(self) -> tuple[str, ...]:
        return ("AGENTS.md",)


HOST = OpenCode()
