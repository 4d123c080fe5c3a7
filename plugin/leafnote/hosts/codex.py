"""Codex CLI."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Iterator

from leafnote.hosts.host import (
    BEFORE_TOOL,
    FAILURE,
    MAIN,
    PROMPT,
    START,
    STOP,
    SUBAGENT,
    Call,
    Event,
    Hook,
    Host,
    down_to,
    head_of,
    lines_with,
    patched_files,
    present,
)
from leafnote.text.plain import text_at, utf8_bytes, value_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.sessions import Folders, PastPrompt, Tally, Transcript

# A command's line is among the last of the transcript. It holds the output, so now and then it is long.
TAILS = (64 * 1024, 4 * 1024 * 1024)
ROLLOUTS = "*sessions/**/rollout-*.jsonl"  # Also `archived_sessions`.
FEATURES_OFF = (
    *("hooks", "plugins", "apps", "memories", "shell_tool", "shell_snapshot", "view_image", "image_generation"),
    *("sleep_tool", "goals", "daemon_auto_start", "unbounded_connection_retries"),
)
READER_SETTINGS = (
    *(f"features.{name}=false" for name in FEATURES_OFF),
    *("notify=[]", "agents.enabled=false", "web_search=disabled", "approval_policy=never", "project_doc_max_bytes=0"),
    *("skills.include_instructions=false", "include_permissions_instructions=false"),
)


class Codex(Host):
    name = "codex"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("SubagentStart", SUBAGENT),
        Hook("PreToolUse", BEFORE_TOOL, "Bash|apply_patch"),
        Hook("PostToolUse", FAILURE, "Bash"),
    )
    local_file = team_file = ".codex/hooks.json"
    user_file = "hooks.json"
    home_folder = ("CODEX_HOME", ".codex")
    in_worktree = MAIN
    may_use_powershell = False  # It uses the person's own shell, often zsh, which misreads a command made for both.
    plugin_removal = "codex plugin remove"
    keeps_path = False  # It starts a login shell, whose profile may set another.
    limit = 10_000
    parts = 4
    repeats_start = True
    provider_variables = ("OPENAI_BASE_URL", "CODEX_OSS_")
    human_marks = (b'"UserMessage"', b'"user_message"')
    command_files = ("{own}/prompts/*.md",)

    def config(self, *keys: str) -> dict[str, object]:
        """A table of the user's settings."""
        import tomllib

        try:
            table = value_at(tomllib.loads(head_of(os.path.join(self.own_folder(), "config.toml"))), *keys)
        except ValueError:
            return {}
        return table if isinstance(table, dict) else {}

    def active_plugins(self, root: str) -> list[str]:
        return [name for name, plugin in self.config("plugins").items() if value_at(plugin, "enabled") is not False]

    def size(self, text: str) -> int:
        return utf8_bytes(text)

    def files(self, tool: str, tool_input: object) -> list[str]:
        return patched_files(text_at(tool_input, "command")) if tool == "apply_patch" else []

    def outcome(self, payload: dict[str, object]) -> tuple[str, bool]:
        """The event has the output, but only the transcript has the exit code."""
        from leafnote.hosts.sessions import last_lines

        call, output = text_at(payload, "tool_use_id"), text_at(payload, "tool_response")
        for tail in TAILS if call else ():
            for line in last_lines(text_at(payload, "transcript_path"), (call.encode(),), tail):
                item = value_at(line, "payload", "item")
                if text_at(item, "id") == call:
                    return output, bool(value_at(item, "exit_code"))
        return output, False

    def provider(self, event: Event) -> str:
        """A session keeps the provider that its first line names. No project's settings can define one."""
        name = head_of(event.transcript, 8192).partition('"model_provider":"')[2].partition('"')[0]
        return "\n".join((name, "" if name == "openai" else event.model, self._addresses()))

    def _addresses(self) -> str:
        return self.provider_here(*lines_with(("base_url",), os.path.join(self.own_folder(), "config.toml")))

    def reader(self, provider: str, system: str, schema: object, folder: str) -> Call | None:
        from leafnote.hosts.sessions import files_in

        usual = self.config().get("model_provider", "openai")
        parts = (provider or f"{usual}\n\n{self._addresses()}").split("\n")
        name, model, addresses, *_ = *parts, "", ""
        is_known = name in ("openai", "ollama", "lmstudio", usual, *self.config("model_providers"))
        # Nothing tells whether a session ran under a profile that gives its provider another address.
        words = ("openai_base_url", "chatgpt_base_url") if name == "openai" else (f"model_providers.{name}",)
        is_in_doubt = provider and lines_with(words, *files_in(self.own_folder(), "*.config.toml"))
        if not is_known or is_in_doubt or addresses != self._addresses():
            return None
        servers = ",".join(f"{json.dumps(server)}={{enabled=false}}" for server in self.config("mcp_servers"))
        settings = [*READER_SETTINGS, f"model_provider={name}", f"mcp_servers={{{servers}}}"]
        settings.append(f"model_instructions_file={folder}/system.md")
        command = ["codex", "exec", "--ephemeral", "--skip-git-repo-check", "--sandbox=read-only"]
        command += [f"--config={setting}" for setting in settings] + [f"--model={model}"] * bool(model)
        if name == "openai":
            command += ["--model=gpt-6-luna", "--config=model_reasoning_effort=low", "--output-schema=schema.json"]
        return Call([*command, "-"], {"system.md": system, "schema.json": json.dumps(schema)}, {})

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        folders = down_to(root, launched_in)
        chosen = (present(root, [folder], "AGENTS.override.md") or {f"{folder}AGENTS.md"} for folder in folders)
        return {file for paths in chosen for file in paths if file in files}

    def rule_bytes(self) -> int:
        limit = self.config().get("project_doc_max_bytes")
        return max(limit, 1) if isinstance(limit, int) else 32 * 1024

    @property
    def rule_switches(self) -> tuple[str, ...]:
        return ("AGENTS.override.md", os.path.join(self.own_folder(), "config.toml"))

    def human_text(self, line: object, before: object = None) -> str:
        payload = value_at(line, "payload")
        if text_at(payload, "type") == "user_message":  # As older versions wrote it.
            return text_at(payload, "message")
        return text_at(payload, "item", "content") if text_at(payload, "item", "type") == "UserMessage" else ""

    def turn_id(self, line: object, transcript: Transcript) -> str:
        return text_at(line, "payload", "item", "id") or transcript.forked_from or transcript.session

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        from leafnote.hosts.sessions import READS_ZSTD, Transcript, files_in, first_with

        firsts: dict[str, str] = {}
        # A name starts with the time of creation, so a session comes before its forks.
        for path in sorted(files_in(self.own_folder(), ROLLOUTS + "*" * READS_ZSTD), key=os.path.basename):
            meta = value_at(first_with(path, "payload"), "payload")
            session, parent = text_at(meta, "id") or path, text_at(meta, "forked_from_id")
            firsts[session] = firsts.get(parent) or parent
            if text_at(meta, "cwd") in folders and not value_at(meta, "source", "subagent"):
                yield Transcript(path, session, firsts[session], text_at(meta, "source") in ("exec", "mcp"))

    def unreadable(self) -> list[str]:
        from leafnote.hosts.sessions import READS_ZSTD, files_in

        return [] if READS_ZSTD else files_in(self.own_folder(), f"{ROLLOUTS}.zst")

    def history(self, folders: Folders, sessions: Collection[str], tally: Tally) -> Iterator[PastPrompt]:
        from leafnote.hosts.sessions import PastPrompt, read_lines, seconds

        for line in read_lines(os.path.join(self.own_folder(), "history.jsonl"), (b"",), tally):
            if (session := text_at(line, "session_id")) in sessions:  # The history names no folder.
                yield PastPrompt(session, seconds(value_at(line, "ts")), text_at(line, "text"))


HOST = Codex()
