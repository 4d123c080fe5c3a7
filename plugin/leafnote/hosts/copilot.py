"""GitHub Copilot CLI. Events spelled as Claude Code's get Claude Code's fields and tool names."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Collection, Iterator
from functools import lru_cache

from leafnote.hosts.host import (
    BEFORE_TOOL,
    FAILURE,
    LIST,
    PROMPT,
    START,
    STOP,
    UNKNOWN,
    Call,
    Event,
    Hook,
    Host,
    patched_files,
)
from leafnote.text.plain import text_at, value_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.sessions import Folders, Transcript

TAIL_BYTES = 512 * 1024
PAUSES = (0, 0.05, 0.05, 0.1, 0.1, 0.2, 0.5)  # Seconds. The transcript is written about a tenth of a second late.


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
    provider_variables = ("COPILOT_GH_HOST", "GH_HOST")
    human_marks = (b'"user.message"',)

    def files(self, tool: str, tool_input: object) -> list[str]:
        return super().files(tool, tool_input) or patched_files(text_at(tool_input))

    def failure(self, payload: dict[str, object]) -> str:
        result = text_at(payload, "tool_result", "text_result_for_llm").rstrip()
        output, _, status = result.rpartition("<")
        return output if " exit code " in status and not status.endswith(" exit code 0>") else ""

    def add_context(self, event: str, context: str) -> dict[str, object]:
        return {"additionalContext": context}

    def last_reply(self, event: Event) -> str:
        return text_at(_last_message(event), "content")

    def provider(self, event: Event) -> str:
        """Hooks are not shown the variables that set a custom provider. Only the reply says whether GitHub gave it."""
        if event.kind != STOP:
            return UNKNOWN
        return self.provider_here() if text_at(_last_message(event), "providerId") == "copilot" else "custom"

    def reader(self, provider: str, system: str, schema: object, folder: str) -> Call | None:
        from leafnote.hosts.jsonc import setting

        variable, own = os.environ.get, self.own_folder()
        is_custom = bool(variable("COPILOT_PROVIDER_BASE_URL"))
        if provider and (is_custom or provider != self.provider_here()):
            return None
        # The usual provider cannot be told from inside a session, or where a file lists others.
        others = variable("COPILOT_PROVIDERS_CONFIG") or f"{own}/providers.json"
        if not provider and (variable("COPILOT_CLI") or os.path.exists(others)):
            return None
        command = ["copilot", "--silent", "--available-tools=none", "--disable-builtin-mcps", "--no-remote-export"]
        command += ["--no-custom-instructions"] + ["--model=gpt-5-mini"] * (not is_custom)
        # In a home of its own it finds no hooks or MCP servers, and its session and search index go with the folder.
        login = setting([f"{own}/config.json"])
        settings = {"disableAllHooks": True, "proxyUrl": setting([f"{own}/settings.json"], "proxyUrl") or ""}
        files = {"home/settings.json": json.dumps(settings)}
        files["home/config.json"] = json.dumps(login | {"installedPlugins": []} if isinstance(login, dict) else {})
        variables = {"COPILOT_HOME": os.path.join(folder, "home"), "COPILOT_PROVIDERS_CONFIG": ""}
        return Call(command, files, variables)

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


@lru_cache(1)
def _last_message(event: Event) -> object:
    """The agent's, once the transcript has reached this Stop. Until then it would be an earlier turn's."""
    from leafnote.hosts.sessions import last_lines

    for pause in PAUSES if event.transcript else ():
        time.sleep(pause)
        lines = last_lines(event.transcript, (b'"hook.', b'"assistant.message"', b'"user.message"'), TAIL_BYTES)
        last = next(lines, None)
        if text_at(last, "type") == "hook.start" and text_at(last, "data", "hookType") == "agentStop":
            own = (line for line in lines if not value_at(line, "agentId"))
            last = next((line for line in own if text_at(line, "type").endswith(".message")), None)
            return value_at(last, "data") if text_at(last, "type") == "assistant.message" else None
    return None


HOST = Copilot()
