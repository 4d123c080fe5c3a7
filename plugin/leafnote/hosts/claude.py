"""Claude Code."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from leafnote.hosts.host import (
    BEFORE_TOOL,
    BOTH,
    FAILURE,
    PROMPT,
    START,
    STOP,
    SUBAGENT,
    Call,
    Hook,
    Host,
    at_any_depth,
    below,
    down_to,
    present,
)
from leafnote.text.plain import text_at, value_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.sessions import Folders, PastPrompt, Tally, Transcript

OWN_RULE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")


class Claude(Host):
    name = "claude"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("SubagentStart", SUBAGENT),
        Hook("PreToolUse", BEFORE_TOOL, "Bash|PowerShell|Read|Edit|MultiEdit|Write|NotebookEdit"),
        Hook("PostToolUse", FAILURE, "Bash|PowerShell"),
        Hook("PostToolUseFailure", FAILURE, "Bash|PowerShell"),
    )
    local_file = ".claude/settings.local.json"
    team_file = ".claude/settings.json"
    user_file = "settings.json"
    home_folder = ("CLAUDE_CONFIG_DIR", ".claude")
    in_worktree = BOTH
    allow_list = ("permissions", "allow")
    allow_rule = "Bash({}:*)"
    takes_shell = True
    plugin_removal = "claude plugin uninstall"
    session_variable = "CLAUDE_CODE_SESSION_ID"
    shell_tools = ("Bash", "PowerShell")
    path_keys = ("file_path", "notebook_path")
    limit = 10_000
    parts = 4
    provider_variables = (
        *("ANTHROPIC_BASE_URL", "ANTHROPIC_BEDROCK_", "ANTHROPIC_VERTEX_", "ANTHROPIC_FOUNDRY_", "ANTHROPIC_AWS_"),
        *("CLAUDE_CODE_USE_", "AWS_ENDPOINT_URL"),
    )
    human_marks = (b'"user"', b'"queued_command"')
    rejection_mark = "To tell you how to proceed, the user said:"

    def settings_files(self, root: str) -> list[str]:
        """The local, team and user settings, of which the first wins."""
        in_project = [os.path.join(root, file) for file in (self.local_file, self.team_file)]
        return [*in_project, os.path.join(self.own_folder(), self.user_file)]

    def active_plugins(self, root: str) -> list[str]:
        from leafnote.hosts.jsonc import setting

        listed = (setting([file], "enabledPlugins") for file in reversed(self.settings_files(root)))
        switches = {name: on for plugins in listed if isinstance(plugins, dict) for name, on in plugins.items()}
        return [name for name, on in switches.items() if on]

    def outcome(self, payload: dict[str, object]) -> tuple[str, bool]:
        if payload.get("hook_event_name") == "PostToolUseFailure":
            error = text_at(payload, "error")
            return error.partition("\n")[2] if error.startswith("Exit code ") else error, True
        return "\n".join(text_at(payload, "tool_response", stream) for stream in ("stdout", "stderr")), False

    def reader(self, provider: str, system: str, schema: object, folder: str) -> Call | None:
        from leafnote.hosts.jsonc import setting

        # A hook inherits the variables of every settings file. Outside the project, the user's would outrank them.
        own = setting([os.path.join(self.own_folder(), self.user_file)], "env")
        variables = os.environ | ({key: str(value) for key, value in own.items()} if isinstance(own, dict) else {})
        if provider not in ("", self.provider_here(variables=variables)):
            return None
        command = "claude -p --safe-mode --tools= --strict-mcp-config --no-session-persistence --model haiku"
        return Call([*command.split(), "--system-prompt-file", "system.md"], {"system.md": system}, {})

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        loaded = at_any_depth(files, *OWN_RULE_FILES) | below(files, ".claude/rules")
        # AGENTS.md is only a fallback: any file of Claude Code's own switches it off.
        for file in at_any_depth(files, "AGENTS.md"):
            if not present(root, [*down_to(root, launched_in), file.removesuffix("AGENTS.md")], *OWN_RULE_FILES):
                loaded.add(file)
        return loaded

    def follows_imports(self, file: str) -> bool:
        return True

    @property
    def rule_switches(self) -> tuple[str, ...]:
        return OWN_RULE_FILES

    def human_text(self, line: object, before: object = None) -> str:
        if value_at(line, "isMeta") or value_at(line, "isCompactSummary") or value_at(line, "isSidechain"):
            return ""
        if text_at(line, "attachment", "type") == "queued_command":
            return text_at(line, "attachment", "prompt")
        is_typed = text_at(line, "type") == "user" and text_at(line, "origin", "kind") in ("", "human")
        return text_at(line, "message", "content") if is_typed else ""

    def rejection(self, line: object) -> str:
        blocks = value_at(line, "message", "content") if text_at(line, "type") == "user" else None
        errors = (
            [text_at(one, "content") for one in blocks if value_at(one, "is_error")] if isinstance(blocks, list) else []
        )
        said = next((text for text in errors if text.startswith("The user doesn't want to proceed")), "")
        return said.partition(self.rejection_mark)[2].partition("\n\nNote: The user's next message")[0]

    def is_scripted(self, line: object, transcript: Transcript) -> bool:
        is_headless = text_at(line, "entrypoint").startswith(("sdk-", "mcp", "claude-code-github-action"))
        return is_headless and text_at(line, "origin", "kind") != "human"

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        from leafnote.hosts.sessions import transcripts_by_cwd

        return transcripts_by_cwd(self.own_folder(), "projects/*/*.jsonl", folders)

    def history(self, folders: Folders, sessions: Collection[str], tally: Tally) -> Iterator[PastPrompt]:
        from leafnote.hosts.sessions import PastPrompt, read_lines, seconds

        for line in read_lines(os.path.join(self.own_folder(), "history.jsonl"), (b"",), tally):
            if text_at(line, "project") in folders:
                at = seconds(value_at(line, "timestamp"), 1000)
                yield PastPrompt(text_at(line, "sessionId"), at, text_at(line, "display"))


HOST = Claude()
