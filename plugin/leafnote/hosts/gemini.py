"""Gemini CLI."""

from __future__ import annotations

import os

from leafnote.hosts.host import AFTER_TOOL, BEFORE_TOOL, PROMPT, START, STOP, Hook, Host, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Gemini(Host):
    name = "gemini"
    hooks = (
        Hook("SessionStart", START),
        Hook("BeforeAgent", PROMPT),
        Hook("AfterAgent", STOP),
        Hook("BeforeTool", BEFORE_TOOL, "^run_shell_command$"),
        Hook("AfterTool", AFTER_TOOL, "^(run_shell_command|read_file|write_file|replace)$"),
    )
    local_file = team_file = ".gemini/settings.json"
    home_folder = ("", ".gemini")
    # There is no `allow_list`: one shell command in `tools.allowed` makes Gemini deny all others, even with --yolo.
    shell_tool = "run_shell_command"
    timeout_scale = 1000
    limit = 100_000
    parts = 1
    context_on = AFTER_TOOL
    # Start context is dropped after /clear and on resume, and can take the user's first message with it.
    # So the start text goes out with the first prompt instead.
    delivers_start = False
    resend_core_every = 10
    human_marks = (b'"user"',)

    def sent(self, payload: dict[str, object]) -> bool:
        own_event = payload.get("hook_event_name") in ("BeforeAgent", "AfterAgent", "BeforeTool", "AfterTool")
        return own_event or payload.get("session_id") == os.environ.get("GEMINI_SESSION_ID", False)

    def hold(self, event: str, reason: str) -> dict[str, object]:
        return {"decision": "deny", "reason": reason}

    def human_text(self, line: dict[str, Any]) -> str:
        return text_of(line.get("displayContent") or line.get("content")) if line.get("type") == "user" else ""
