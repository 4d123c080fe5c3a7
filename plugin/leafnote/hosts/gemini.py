"""Gemini CLI."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Iterator

from leafnote.hosts.host import (
    AFTER_TOOL,
    BEFORE_TOOL,
    PROMPT,
    START,
    STOP,
    Call,
    Event,
    Hook,
    Host,
    as_json,
    at_any_depth,
    lines_with,
)
from leafnote.system.disk import home, tail_of
from leafnote.text.plain import text_at, value_at
from leafnote.text.prompts import is_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.sessions import Folders, PastPrompt, Tally, Transcript

# What Gemini may put after a command's output, one to a line.
TRAILERS = ("Exit Code: ", "Signal: ", "Background PIDs: ", "Process Group PGID: ", "</untrusted_context>")
MOST_SUBAGENTS = 8  # That are taken to run at one time.
READER_SETTINGS = {
    "hooksConfig": {"enabled": False},
    "tools": {"core": []},
    "skills": {"enabled": False},
    "experimental": {"enableAgents": False},
}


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
    user_file = "settings.json"
    takes_comments = True
    # There is no `allow_list`: one shell command in `tools.allowed` makes Gemini deny all others, even with --yolo.
    timeout_scale = 1000
    session_variable = "GEMINI_SESSION_ID"
    shell_tools = ("run_shell_command",)
    submits_own_prompts = True
    limit = 100_000
    core_with_tools = True
    context_on = AFTER_TOOL
    # Start context is dropped after /clear and on resume, and can take the user's first message with it.
    # So the start text goes out with the first prompt instead.
    delivers_start = False
    resend_core_every = 10
    reply_key = "prompt_response"
    provider_variables = (
        *("GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "CODE_ASSIST_ENDPOINT"),
        *("GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GENAI_USE_GCA", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"),
    )
    human_marks = (b'"user"',)
    rejection_mark = "Plan rejected. User feedback: "
    lists_typed = True

    def own_folder(self) -> str:
        return os.path.join(os.environ.get("GEMINI_CLI_HOME") or home(), ".gemini")

    def agent(self, payload: dict[str, object]) -> str:
        """A subagent's tool events look like the main agent's. The caller's transcript ends with the call."""
        main = text_at(payload, "transcript_path")
        folder = os.path.join(os.path.dirname(main), text_at(payload, "session_id"), "")
        if not ("tool_input" in payload and os.path.isfile(main) and os.path.isdir(folder)):
            return ""
        paths = [main, *(folder + name for name in os.listdir(folder) if name.endswith(".jsonl"))]
        newest, call = (
            sorted(paths, key=os.path.getmtime, reverse=True)[:MOST_SUBAGENTS],
            as_json(payload["tool_input"]),
        )
        caller = next((path for path in newest if call in tail_of(path).rstrip().rpartition(b"\n")[2]), newest[0])
        return "" if caller == main else os.path.basename(caller)

    def typed(self, payload: dict[str, object]) -> str:
        """In a terminal, Gemini has just logged the command that was typed, or a Stop hook's reason."""
        prompt, transcript = text_at(payload, "prompt"), text_at(payload, "transcript_path")
        log = os.path.join(os.path.dirname(os.path.dirname(transcript)), "logs.json")
        if os.path.isfile(transcript) and os.path.isfile(log) and os.path.getmtime(log) > os.path.getmtime(transcript):
            last = tail_of(log).rpartition(b'"message": "')[2].partition(b'",')[0].decode(errors="replace")
            prompt = last if is_command(last) else prompt
        return "" if as_json(f"Agent execution blocked: {prompt}") in tail_of(transcript) else prompt

    def outcome(self, payload: dict[str, object]) -> tuple[str, bool]:
        lines, failed = text_at(payload, "tool_response", "llmContent").rstrip().split("\n"), False
        while lines and lines[-1].startswith(TRAILERS):
            trailer = lines.pop()
            failed |= trailer.startswith("Exit Code: ") and trailer != "Exit Code: 0"
        return "\n".join(lines).removeprefix("<untrusted_context>\n").removeprefix("Output: "), failed

    def hold(self, event: str, reason: str) -> dict[str, object]:
        return {"decision": "deny", "reason": reason}

    def provider(self, event: Event) -> str:
        return self._signed_in(os.path.join(event.cwd, self.team_file))

    def _signed_in(self, *files: str) -> str:
        own = os.path.join(self.own_folder(), self.user_file)
        return self.provider_here(*lines_with(('"selectedType"',), own, *files))

    def reader(self, provider: str, system: str, schema: object, folder: str) -> Call | None:
        if provider not in ("", self._signed_in()):
            return None
        # An empty variable is not filled from the user's `.env`, which the project's may have hidden from the session.
        variables = {key: os.environ.get(key, "") for key in self.provider_variables if provider}
        variables |= {"GEMINI_CLI_TRUST_WORKSPACE": "true", "GEMINI_SYSTEM_MD": "system.md"}
        variables |= dict.fromkeys(("TMPDIR", "TEMP"), folder)  # Its report of an error holds the request.
        command = ["gemini", "--model=flash-lite", "--extensions=none", "--allowed-mcp-server-names=none"]
        return Call(command, {"system.md": system, self.team_file: json.dumps(READER_SETTINGS)}, variables)

    def left_by_reader(self, folder: str) -> list[str]:
        from leafnote.hosts.sessions import Folders

        return list(self._stores(Folders([folder])))

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        from leafnote.hosts.jsonc import setting

        settings = [os.path.join(root, launched_in, file) for file in self.rule_switches]
        named = setting(settings, "context", "fileName") or "GEMINI.md"
        return at_any_depth(files, *map(str, named if isinstance(named, list) else [named]))

    def follows_imports(self, file: str) -> bool:
        return True

    @property
    def rule_switches(self) -> tuple[str, ...]:
        return (self.team_file, os.path.join(self.own_folder(), self.user_file))

    def human_text(self, line: object, before: object = None) -> str:
        if text_at(line, "type") != "user":
            return ""
        return text_at(line, "displayContent" if value_at(line, "displayContent") else "content")

    def rejection(self, line: object) -> str:
        parts = value_at(line, "content")
        results = [value_at(part, "functionResponse") for part in parts] if isinstance(parts, list) else []
        said = (text_at(one, "response", "output") for one in results if text_at(one, "name") == "exit_plan_mode")
        return next(said, "").partition(self.rejection_mark)[2].partition("\n\nThe plan is stored at:")[0]

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        from leafnote.hosts.sessions import Transcript, files_in, first_with

        for folder in self._stores(folders):
            for path in files_in(folder, "chats/session-*.jsonl"):
                head = first_with(path, "sessionId")
                if text_at(head, "kind") != "subagent":
                    yield Transcript(path, text_at(head, "sessionId") or path)

    def history(self, folders: Folders, sessions: Collection[str], tally: Tally) -> Iterator[PastPrompt]:
        from leafnote.hosts.sessions import logged_prompts

        for folder in self._stores(folders):
            yield from logged_prompts(os.path.join(folder, "logs.json"), tally)

    def _stores(self, folders: Folders) -> Iterator[str]:
        """Gemini keeps one folder for each folder that it was started in."""
        from leafnote.hosts.sessions import files_in, first_line

        for marker in files_in(self.own_folder(), "tmp/*/.project_root"):
            if first_line(marker) in folders:
                yield os.path.dirname(marker)


HOST = Gemini()
