"""Cursor, as its documentation describes it. Nothing here has been run against the real one."""

from __future__ import annotations

import json
from collections.abc import Collection

from leafnote.hosts.host import (
    AFTER_TOOL,
    BEFORE_TOOL,
    COMPACT,
    LIST,
    PROMPT,
    START,
    STOP,
    Hook,
    Host,
    at_any_depth,
    below,
)
from leafnote.text.plain import text_at, value_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.host import Event, Reply

# Cursor also runs Claude Code's hooks, and its documentation leaves open which name such a hook is given.
OWN_NAMES = {
    "SessionStart": "sessionStart",
    "UserPromptSubmit": "beforeSubmitPrompt",
    "Stop": "stop",
    "PreToolUse": "preToolUse",
    "PostToolUse": "postToolUse",
}


class Cursor(Host):
    name = "cursor"
    hooks = (
        Hook("sessionStart", START),
        Hook("beforeSubmitPrompt", PROMPT),
        Hook("stop", STOP),
        Hook("preCompact", COMPACT),
        Hook("preToolUse", BEFORE_TOOL, "Shell"),
        Hook("postToolUse", AFTER_TOOL, "Shell|Read|Write"),
    )
    layout = LIST
    local_file = team_file = ".cursor/hooks.json"
    user_file = "hooks.json"
    mcp_file = "mcp.json"
    home_folder = ("", ".cursor")
    shell_tools = ("Shell",)
    path_keys = ("file_path", "path")
    context_on = AFTER_TOOL
    pipes_event = True
    submits_own_prompts = True
    drops_messages_on = tuple(hook.kind for hook in hooks)

    def read(self, payload: dict[str, object]) -> Event:
        name = text_at(payload, "hook_event_name")
        session = payload.get("conversation_id") or payload.get("session_id")
        usual = {"hook_event_name": OWN_NAMES.get(name, name), "stop_hook_active": payload.get("loop_count")}
        return super().read({**payload, **usual, "session_id": session})

    def outcome(self, payload: dict[str, object]) -> tuple[str, bool]:
        try:
            result = json.loads(text_at(payload, "tool_output"))
        except (ValueError, RecursionError):
            return "", False
        output = "\n".join(text_at(result, stream) for stream in ("output", "stdout", "stderr"))
        return output, bool(value_at(result, "exitCode"))

    def answer(self, event: Event, reply: Reply) -> dict[str, object]:
        if reply.hold:
            return {"permission": "deny", "agent_message": reply.context}
        goes_on = {"continue": True} if event.kind == PROMPT else {}
        return {**goes_on, "additional_context": reply.context} if reply.context else {}

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        at_root = {"CLAUDE.md", ".cursorrules"}.intersection(files)
        return at_root | at_any_depth(files, "AGENTS.md") | below(files, ".cursor/rules")


HOST = Cursor()
