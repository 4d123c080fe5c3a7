"""OpenCode. It has no command hooks, so the plugin in `opencode.js` sends events in Claude Code's form."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection, Iterator

from leafnote.hosts.host import (
    AFTER_TOOL,
    BEFORE_TOOL,
    PROMPT,
    SCRIPT,
    START,
    STOP,
    SUBAGENT,
    UNKNOWN,
    Call,
    Hook,
    Host,
    at_any_depth,
    down_to,
    head_of,
    lines_with,
    patched_files,
    present,
)
from leafnote.system.disk import config_home, home, own_folder
from leafnote.text.plain import text_at, value_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.host import Event
    from leafnote.hosts.sessions import Folders, Tally, Transcript

SETTINGS_FILES = ("opencode.json", "opencode.jsonc")
SETTINGS_PATHS = ("OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR")
REJECTED = "The user rejected permission to use this specific tool call with the following feedback: "
# `opencode run` forbids questions, since nobody is there to answer them.
SESSIONS = """SELECT id, directory, permission LIKE '%"question"%"deny"%' FROM session
    WHERE parent_id IS NULL ORDER BY time_created"""
# The person's messages, and what they rejected here or in a subagent. A fork gives them new ids, but the same times.
PARTS = """SELECT json_extract(message.data, '$.time.created') / 1000.0, part.data FROM part
    JOIN message ON message.id = message_id
    WHERE part.session_id IN (SELECT id FROM session WHERE :session IN (id, parent_id)) AND (instr(part.data, :mark)
    OR part.session_id = :session AND json_extract(message.data, '$.role') = 'user') ORDER BY part.id"""


class OpenCode(Host):
    name = "opencode"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("SubagentStart", SUBAGENT),
        Hook("PreToolUse", BEFORE_TOOL),
        Hook("PostToolUse", AFTER_TOOL),
    )
    layout = SCRIPT
    local_file = ".opencode/plugins/leafnote.local.js"
    team_file = ".opencode/plugins/leafnote.js"
    user_file = "plugins/leafnote.js"
    shell_tools = ("bash",)
    path_keys = ("filePath",)
    context_on = AFTER_TOOL
    provider_variables = ("OPENCODE_CONFIG", "ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "AZURE_RESOURCE_NAME")
    command_files = (".opencode/command*/**", "{own}/command*/**")

    def own_folder(self) -> str:
        return os.path.join(config_home(), "opencode")

    def typed(self, payload: dict[str, object]) -> str:
        # `opencode run` puts an argument with a space between quotes, and escapes the quotes inside it.
        prompt = text_at(payload, "prompt")
        if " " in prompt and prompt[0] == prompt[-1] == '"' and '"' not in prompt[1:-1].replace('\\"', ""):
            return prompt[1:-1].replace('\\"', '"')
        return prompt

    def files(self, tool: str, tool_input: object) -> list[str]:
        return super().files(tool, tool_input) or patched_files(text_at(tool_input, "patchText"))

    def outcome(self, payload: dict[str, object]) -> tuple[str, bool]:
        return text_at(payload, "tool_response", "output"), bool(value_at(payload, "tool_response", "exit"))

    def provider(self, event: Event) -> str:
        """At Stop the plugin names the provider's small model, if it has seen one in use, or else the session's."""
        if event.kind != STOP:
            return UNKNOWN
        folders = [event.cwd]
        while not os.path.exists(f"{folders[-1]}/.git") and (above := os.path.dirname(folders[-1])) not in folders:
            folders.append(above)
        return f"{self._addresses(*folders, *(f'{folder}/.opencode' for folder in folders))} {event.model}"

    def _settings(self, *folders: str) -> list[str]:
        own = (self.own_folder(), f"{home()}/.opencode", os.environ.get("OPENCODE_CONFIG_DIR") or self.own_folder())
        named = [f"{self.own_folder()}/config.json", os.environ.get("OPENCODE_CONFIG", "")]
        return named + [f"{folder}/{name}" for folder in own + folders for name in SETTINGS_FILES]

    def _addresses(self, *folders: str) -> str:
        return self.provider_here(*lines_with(('"baseURL"', '"api"', '"endpoint"'), *self._settings(*folders)))

    def reader(self, provider: str, system: str, schema: object, folder: str) -> Call | None:
        addresses, _, model = provider.partition(" ")
        if provider and (addresses != self._addresses() or not model):
            return None
        given = _parsed(os.environ.get("OPENCODE_CONFIG_CONTENT", ""))
        tables = [_parsed(head_of(path)).get("mcp") for path in self._settings()] + [given.get("mcp")]
        servers = {name: {"enabled": False} for table in tables if isinstance(table, dict) for name in table}
        agent = {"mode": "primary", "permission": {"*": "deny"}, "prompt": f"{{file:{folder}/system.md}}"}
        settings = given | {"agent": {"leafnote": agent}, "mcp": servers, "share": "disabled", "snapshot": False}
        variables = {key: os.path.abspath(os.environ[key]) for key in SETTINGS_PATHS if os.environ.get(key)}
        variables |= {"OPENCODE_CONFIG_CONTENT": json.dumps(settings, ensure_ascii=False), "OPENCODE_DB": ":memory:"}
        variables |= {"OPENCODE_DISABLE_PROJECT_CONFIG": "1", "OPENCODE_AUTO_SHARE": "0"}
        command = ["opencode", "run", "--pure", "--agent=leafnote", "--title=leafnote"]
        command += ["--print-logs", "--log-level=ERROR"]  # Only its log says that a model is unknown.
        return Call(command + [f"--model={model}"] * bool(model), {"system.md": system}, variables)

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        folders = down_to(root, launched_in)
        fallback = set() if present(root, folders, "AGENTS.md") else present(root, folders, "CLAUDE.md")
        return at_any_depth(files, "AGENTS.md") | fallback.intersection(files)

    @property
    def rule_switches(self) -> tuple[str, ...]:
        return ("AGENTS.md",)

    def human_text(self, line: object, before: object = None) -> str:
        is_added = value_at(line, "part", "synthetic") or value_at(line, "part", "metadata", "command")
        return "" if is_added else self.typed({"prompt": text_at(line, "part", "text")})

    def rejection(self, line: object) -> str:
        error = text_at(line, "part", "state", "error")
        return error.partition(REJECTED)[2] if error.removeprefix("Error: ").startswith(REJECTED) else ""

    def rejections(self, event: Event) -> list[str]:
        return [self.rejection({"part": part}) for part in event.failed_calls]

    def turn_id(self, line: object, transcript: Transcript) -> str:
        return str(value_at(line, "timestamp"))

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        from leafnote.hosts.sessions import Tally, Transcript, files_in, read_table

        for path in files_in(os.path.dirname(own_folder("DATA")), "opencode/opencode*.db"):
            rows = read_table(path, Tally(), SESSIONS)
            yield from (Transcript(path, name, "", bool(is_run)) for name, folder, is_run in rows if folder in folders)

    def lines(self, transcript: Transcript, tally: Tally) -> Iterator[object]:
        from leafnote.hosts.sessions import read_table

        rows = read_table(transcript.path, tally, PARTS, session=transcript.session, mark=REJECTED)
        return ({"timestamp": at, "part": _parsed(part)} for at, part in rows)


def _parsed(settings: str) -> dict[str, object]:
    """They may have comments and trailing commas."""
    from leafnote.hosts.jsonc import STRING, blank_comments

    try:
        return dict(json.loads(re.sub(rf"({STRING})|,(?=\s*[\]}}])", r"\1", blank_comments(settings))))
    except (ValueError, TypeError):
        return {}


HOST = OpenCode()
