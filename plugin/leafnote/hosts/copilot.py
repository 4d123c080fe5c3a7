"""GitHub Copilot CLI. Events spelled as Claude Code's get Claude Code's fields and tool names."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Collection, Iterator
from functools import lru_cache

from leafnote.hosts.host import (
    BEFORE_TOOL,
    COMPACT,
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
    as_json,
    at_any_depth,
    below,
    head_of,
    patched_files,
)
from leafnote.system.disk import tail_of
from leafnote.text.plain import text_at, value_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.sessions import Folders, Transcript

# Only the system prompt tells that a session was started with `-p`.
HEADLESS = '"You are the GitHub Copilot CLI, a terminal assistant built by GitHub. You are running in non-interactive'
TAIL_BYTES = 512 * 1024
PAUSES = (0, 0.05, 0.05, 0.1, 0.1, 0.2, 0.5)  # Seconds. The transcript is written about a tenth of a second late.


class Copilot(Host):
    name = "copilot"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("PreCompact", COMPACT),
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
    submits_own_prompts = True
    drops_messages_on = tuple(hook.kind for hook in hooks)
    core_with_tools = True
    start_overlaps_prompt = True
    resume_keeps_start = False
    provider_variables = ("COPILOT_GH_HOST", "GH_HOST")
    human_marks = (b'"user.message"', b'"block"')
    rejection_mark = '"denied-interactively-by-user"'

    def read(self, payload: dict[str, object]) -> Event:
        # Claude Code's SubagentStart hook is run with no event name. The subagent's prompt brings the core instead.
        return super().read({**payload, "hook_event_name": "SubagentStart"} if "agentName" in payload else payload)

    def typed(self, payload: dict[str, object]) -> str:
        prompt = text_at(payload, "prompt")
        if prompt.startswith('The user explicitly invoked the "/'):
            arguments = prompt.removesuffix("</skill-context>").partition("\nARGUMENTS:")[2]
            return prompt.split('"')[1] + arguments
        transcript = os.path.join(self.own_folder(), "session-state", text_at(payload, "session_id"), "events.jsonl")
        return "" if b'"reason":' + as_json(prompt) in tail_of(transcript) else prompt

    def was_command(self, event: Event) -> bool:
        return _last_message(event) is not None and super().was_command(event)

    def files(self, tool: str, tool_input: object) -> list[str]:
        return super().files(tool, tool_input) or patched_files(text_at(tool_input))

    def outcome(self, payload: dict[str, object]) -> tuple[str, bool]:
        result = text_at(payload, "tool_result", "text_result_for_llm").rstrip()
        output, _, status = result.rpartition("<")
        return output, " exit code " in status and not status.endswith(" exit code 0>")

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
        loaded = at_any_depth(files, "CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md")
        loaded -= at_any_depth(files, ".claude/CLAUDE.md")
        return loaded | below(files, ".claude/rules", ".github/instructions")

    def follows_imports(self, file: str) -> bool:
        return not file.endswith("GEMINI.md")

    def human_text(self, line: object, before: object = None) -> str:
        data = value_at(line, "data")
        if text_at(line, "type") != "user.message" or value_at(line, "agentId"):
            return ""
        is_injected = text_at(data, "source") not in ("", "user") or value_at(data, "isAutopilotContinuation")
        is_reason = text_at(data, "content") == text_at(before, "data", "output", "reason")
        return "" if is_injected or is_reason else text_at(data, "content")

    def rejection(self, line: object) -> str:
        return text_at(line, "data", "result", "feedback") if text_at(line, "type") == "permission.completed" else ""

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        from leafnote.hosts.sessions import Transcript, files_in, first_with

        for path in files_in(self.own_folder(), "session-state/*/events.jsonl"):
            if text_at(first_with(path, "data"), "data", "context", "cwd") in folders:
                is_scripted = HEADLESS in head_of(path, TAIL_BYTES)
                yield Transcript(path, os.path.basename(os.path.dirname(path)), "", is_scripted)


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
