"""GitHub Copilot CLI. Events spelled as Claude Code's get Claude Code's fields and tool names."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from leafnote.hosts.host import BEFORE_TOOL, FAILURE, LIST, PROMPT, START, STOP, Hook, Host, patched_files
from leafnote.text.plain import text_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.sessions import Folders, Transcript


class Copilot(Host):
    name = "copilot"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("PreToolUse", BEFORE_TOOL, "Bash|PowerShell|Read|Edit|Write"),
        Hook("PostToolUse", FAILURE, "Bash|PowerShell"),
    )
    layout = LIST
    local_file = ".github/hooks/leafnote.local.json"
    team_file = ".github/hooks/leafnote.json"
    user_file = "hooks/leafnote.json"
    home_folder = ("COPILOT_HOME", ".copilot")
    shell_tools = ("Bash", "PowerShell")
    path_keys = ("path", "file_path")
    start_overlaps_prompt = True
    resume_keeps_start = False
    human_marks = (b'"user.message"',)

    def files(self, tool: str, tool_input: object) -> list[str]:
        return super().files(tool, tool_input) or patched_files(text_at(tool_input))

    def failure(self, payload: dict[str, object]) -> str:
        result = text_at(payload, "tool_result", "text_result_for_llm").rstrip()
        output, _, status = result.rpartition("<")
        return output if " exit code " in status and not status.endswith(" exit code 0>") else ""

    def add_context(self, event: str, context: str) -> dict[str, object]:
        return {"additionalContext": context}

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        from leafnote.hosts.rules import at_any_depth, below

        loaded = at_any_depth(files, "CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md")
        loaded -= at_any_depth(files, ".claude/CLAUDE.md")
        return loaded | below(files, ".claude/rules", ".github/instructions")

    def follows_imports(self, file: str) -> bool:
        return not file.endswith("GEMINI.md")

    def human_text(self, line: object) -> str:
        return text_at(line, "data", "content") if text_at(line, "type") == "user.message" else ""

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        from leafnote.hosts.sessions import Transcript, files_in, first_with

        for path in files_in(self.own_folder(), "session-state/*/events.jsonl"):
            if text_at(first_with(path, "data"), "data", "context", "cwd") in folders:
                yield Transcript(path, os.path.basename(os.path.dirname(path)))


HOST = Copilot()
