"""Claude Code."""

from __future__ import annotations

from leafnote.hosts.host import BEFORE_TOOL, PROMPT, START, STOP, SUBAGENT, Hook, Host, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Claude(Host):
    name = "claude"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("SubagentStart", SUBAGENT),
        Hook("PreToolUse", BEFORE_TOOL, "Bash|Read|Edit|MultiEdit|Write|NotebookEdit"),
    )
    local_file = ".claude/settings.local.json"
    local_is_shared = True
    team_file = ".claude/settings.json"
    home_folder = ("CLAUDE_CONFIG_DIR", ".claude")
    allow_list = ("permissions", "allow")
    allow_rule = "Bash({}:*)"
    human_marks = (b'"user"', b'"queued_command"')

    def human_text(self, line: dict[str, Any]) -> str:
        if line.get("type") == "attachment" and line["attachment"].get("type") == "queued_command":
            return text_of(line["attachment"].get("prompt"))
        by_host = any(line.get(flag) for flag in ("isMeta", "isCompactSummary", "isSidechain"))
        if line.get("type") != "user" or by_host or line.get("origin", {}).get("kind", "human") != "human":
            return ""
        return text_of(line["message"].get("content"))
