"""Qwen Code."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from itertools import product

from leafnote.hosts.host import (
    AFTER_TOOL,
    BEFORE_TOOL,
    FAILURE,
    PROMPT,
    START,
    STOP,
    Call,
    Hook,
    Host,
    as_json,
    below,
    down_to,
    present,
)
from leafnote.system.disk import tail_of
from leafnote.text.plain import text_at, value_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.host import Event
    from leafnote.hosts.sessions import Folders, PastPrompt, Tally, Transcript

# Each way of signing in, and the variable that gives it an address.
SIGN_INS = {"openai": "OPENAI_BASE_URL", "openai-responses": "OPENAI_BASE_URL", "anthropic": "ANTHROPIC_BASE_URL"}
SIGN_INS |= dict.fromkeys(("gemini", "vertex-ai"), "")
# Those that a headless run is offered. No option removes them all, so a call of any other ends the run.
TOOLS = (
    "agent,cron_create,cron_delete,cron_list,enter_worktree,exit_worktree,get_goal,glob,grep_search,list_agents,"
    "loop_wakeup,read_file,read_mcp_resource,record_artifact,report_findings,send_message,skill,task_stop,tool_call,"
    "tool_search,update_goal,web_fetch"
)


class Qwen(Host):
    name = "qwen"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("PreToolUse", BEFORE_TOOL, "^run_shell_command$"),
        Hook("PostToolUse", AFTER_TOOL, "^(run_shell_command|read_file|write_file|edit)$"),
        Hook("PostToolUseFailure", FAILURE, "^run_shell_command$"),
    )
    local_file = team_file = ".qwen/settings.json"
    user_file = "settings.json"
    home_folder = ("QWEN_HOME", ".qwen")
    takes_comments = True
    takes_shell = True
    session_variable = "QWEN_CODE_SESSION_ID"
    shell_tools = ("run_shell_command",)
    submits_own_prompts = True
    drops_messages_on = (START, PROMPT, BEFORE_TOOL, AFTER_TOOL, FAILURE)
    context_on = AFTER_TOOL
    core_with_tools = True  # It fires SubagentStart, but its own subagents are not given that context.
    resume_keeps_start = False
    provider_variables = ("GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL")
    human_marks = (b'"real_user"', b'"sentToModel"')
    lists_typed = True
    command_files = (".qwen/commands/**", "{own}/commands/**")

    def read(self, payload: dict[str, object]) -> Event:
        event = super().read(payload)
        if event.kind == PROMPT and not event.prompt:
            event.kind = ""  # The prompt event also fires after each tool result.
        return event

    def typed(self, payload: dict[str, object]) -> str:
        """Vim mode and some editors send no `submitted_prompt`. A Stop hook's reason has the id of the last turn."""
        if submitted := text_at(payload, "submitted_prompt"):
            return submitted
        last = tail_of(text_at(payload, "transcript_path")).rpartition(b'"prompt_id":')[2]
        return "" if last.startswith(as_json(payload.get("prompt_id"))) else text_at(payload, "prompt")

    def was_command(self, event: Event) -> bool:
        return False  # The prompt event said so, and the transcript may be a turn behind.

    def outcome(self, payload: dict[str, object]) -> tuple[str, bool]:
        report = (error := text_at(payload, "error")) or text_at(payload, "tool_response", "llmContent")
        _, is_report, output = report.partition("\nOutput: ")
        return output.rpartition("\nError: ")[0] or output if is_report else report, bool(error)

    def provider(self, event: Event) -> str:
        """Qwen Code names the model with a hash of the sign-in and the address, wherever those were set."""
        return f"{self.provider_here()} {os.environ.get('QWEN_CODE_MODEL_IDENTITY', '')}"

    def reader(self, provider: str, system: str, schema: object, folder: str) -> Call | None:
        if (choice := self._choice(provider) if provider else []) is None:
            return None
        command = ["qwen", "--safe-mode", "--chat-recording=false", "--max-tool-calls=0", f"--exclude-tools={TOOLS}"]
        return Call(command + choice, {"system.md": system}, {"QWEN_SYSTEM_MD": "system.md"})

    def _choice(self, provider: str) -> list[str] | None:
        """The options with which the user's own settings lead to that provider."""
        from hashlib import sha256

        from leafnote.hosts.jsonc import setting

        own = setting([os.path.join(self.own_folder(), self.user_file)])
        groups = value_at(own, "modelProviders")
        lists = [value_at(one, "models") or one for one in groups.values()] if isinstance(groups, dict) else []
        listed = [entry for entries in lists if isinstance(entries, list) for entry in entries]
        used = provider.partition(" ")[2].rpartition("@")[0]
        for model, (sign_in, variable) in product((text_at(own, "fastModel"), used), SIGN_INS.items()):
            usual = os.environ.get(variable) or text_at(own, "security", "auth", "baseUrl")
            addresses = {text_at(entry, "baseUrl") or usual for entry in listed if text_at(entry, "id") == model}
            if not addresses and model == used:  # Qwen Code takes a fast model only if it is listed.
                addresses = {usual}
            hashes = (sha256(f"{sign_in}\0{address}".encode()).hexdigest()[:8] for address in addresses)
            if {f"{self.provider_here()} {used}@{one}" for one in hashes} == {provider}:
                # A fallback from the settings might be another provider's.
                return [f"--auth-type={sign_in}", f"--model={model}", f"--fallback-model={model}"]
        return None

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        loaded = present(root, down_to(root, launched_in), "QWEN.md", "AGENTS.md").intersection(files)
        return loaded | {file for file in below(files, ".qwen/rules") if file.startswith(".qwen/")}

    def follows_imports(self, file: str) -> bool:
        return True

    def human_text(self, line: object, before: object = None) -> str:
        if text_at(line, "provenance") != "real_user" or value_at(before, "systemPayload", "sentToModel"):
            return ""
        return text_at(line, "systemPayload", "displayText") or text_at(line, "message", "parts")

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        from leafnote.hosts.sessions import transcripts_by_cwd

        return transcripts_by_cwd(self.own_folder(), "projects/*/chats/*.jsonl", folders)

    def history(self, folders: Folders, sessions: Collection[str], tally: Tally) -> Iterator[PastPrompt]:
        from leafnote.hosts.sessions import files_in, logged_prompts

        for path in files_in(self.own_folder(), "tmp/*/logs.json") if sessions else ():
            yield from (prompt for prompt in logged_prompts(path, tally) if prompt.session in sessions)


HOST = Qwen()
