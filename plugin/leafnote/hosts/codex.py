"""Codex CLI."""

from __future__ import annotations

import os

from leafnote.hosts.host import BEFORE_TOOL, PROMPT, START, STOP, Hook, Host, text_of
from leafnote.text.plain import utf8_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PATCH_HEADERS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")


class Codex(Host):
    name = "codex"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("PreToolUse", BEFORE_TOOL, "Bash|apply_patch"),
    )
    local_file = team_file = ".codex/hooks.json"
    home_folder = ("CODEX_HOME", ".codex")
    keeps_path = False  # It starts a login shell, whose profile may set another.
    repeats_start = True
    human_marks = (b'"UserMessage"',)

    def size(self, text: str) -> int:
        return utf8_bytes(text)

    def sent(self, payload: dict[str, object]) -> bool:
        # Codex can install the Claude Code plugin. Only Codex gives that plugin PLUGIN_ROOT.
        plugin = os.environ.get("PLUGIN_ROOT")
        return "turn_id" in payload or bool(plugin and plugin == os.environ.get("CLAUDE_PLUGIN_ROOT"))

    def files(self, tool: str, tool_input: dict[str, Any]) -> list[str]:
        lines = text_of(tool_input.get("command")).split("\n") if tool == "apply_patch" else []
        return [line.partition(": ")[2].strip() for line in lines if line.startswith(PATCH_HEADERS)]

    def human_text(self, line: dict[str, Any]) -> str:
        item = line.get("payload", {}).get("item", {})
        return text_of(item.get("content")) if item.get("type") == "UserMessage" else ""
