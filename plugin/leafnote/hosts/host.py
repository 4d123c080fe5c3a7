"""What leafnote must know about a host. The defaults are those that most hosts share."""

from __future__ import annotations

import os

from leafnote.hosts.event import Event, Reply
from leafnote.text.plain import digest, utf16_units, without_controls, without_surrogates
from leafnote.text.prompts import from_person

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START, PROMPT, STOP, SUBAGENT = "start", "prompt", "stop", "subagent"
BEFORE_TOOL, AFTER_TOOL = "before-tool", "after-tool"
LONGEST_SESSION = 100


class Hook:
    """One of the host's events, and what leafnote does on it."""

    def __init__(self, event: str, kind: str, matcher: str = "") -> None:
        self.event = event
        self.kind = kind
        self.matcher = matcher


class Host:
    name: str
    hooks: tuple[Hook, ...]
    local_file: str  # Settings for one person, from the project's root.
    local_is_shared = False  # Whether the main checkout's local file serves its subfolders and worktrees too.
    team_file: str  # Settings that are committed, from the project's root.
    home_folder: tuple[str, str]  # The variable that moves the host's own folder, and its usual name.
    allow_list: tuple[str, str] | None = None  # Where the settings list the commands that need no permission.
    allow_rule = ""
    shell_tool = "Bash"
    keeps_path = True  # Whether the agent's shell has the same PATH as a hook.
    timeout_scale = 1  # The host's timeout units in a second.
    limit = 10_000  # Of one command's context, measured by `size`.
    parts = 4  # Start commands. Three are enough for a full index.
    context_on = BEFORE_TOOL  # The tool event that can add context.
    forgets_on: tuple[str, ...] = ("compact", "clear")  # The start sources after which earlier context is gone.
    repeats_start = False  # Whether a resumed session gets an unchanged start text a second time.
    delivers_start = True  # Whether context given at the start reaches the model.
    resend_core_every = 0  # Turns, for a host that drops context without telling.
    human_marks: tuple[bytes, ...]  # One of these is in every transcript line that holds a human turn.

    def size(self, text: str) -> int:
        return utf16_units(text)

    def sent(self, payload: dict[str, object]) -> bool:
        """Whether the event bears this host's marks."""
        return False

    def read(self, payload: dict[str, object]) -> Event:
        def field(key: str) -> str:
            value = payload.get(key)
            return without_surrogates(value) if isinstance(value, str) else ""

        name = field("hook_event_name")
        kind = next((hook.kind for hook in self.hooks if hook.event == name), "")
        # The environment serves for an event that could not be read.
        variables = map(os.environ.get, ("CLAUDE_CODE_SESSION_ID", "GEMINI_SESSION_ID"))
        session = field("session_id") or field("transcript_path") or next(filter(None, variables), "")
        session = "/".join(filter(None, (session, field("agent_id"))))
        event = Event(self, name, kind, session if len(session) <= LONGEST_SESSION else digest(session))
        event.cwd, event.source, event.agent_type = field("cwd"), field("source"), field("agent_type")
        event.prompt, event.transcript = from_person(field("prompt")), field("transcript_path")
        if isinstance(tool_input := payload.get("tool_input"), dict):
            if field("tool_name") == self.shell_tool:
                event.command = str(tool_input.get("command", ""))
            else:
                event.files = self.files(field("tool_name"), tool_input)
        return event

    def answer(self, event: Event, reply: Reply) -> dict[str, object]:
        """What the hook prints."""
        output: dict[str, object] = {}
        if reply.hold:
            output = self.hold(event.name, reply.context)
        elif reply.context:
            output = {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": reply.context}}
        if reply.messages:
            output["systemMessage"] = without_controls("\n".join(f"leafnote: {text}" for text in reply.messages))
        return output

    def last_prompt(self, event: Event) -> str:
        """The last human turn in the transcript, for a session in which no prompt hook ran."""
        from leafnote.hosts.transcript import last_human_turn

        return last_human_turn(event.transcript, self.human_marks, self.human_text)

    def hold(self, event: str, reason: str) -> dict[str, object]:
        """The output that holds one tool call."""
        decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
        return {"hookSpecificOutput": {"hookEventName": event, **decision}}

    def files(self, tool: str, tool_input: dict[str, Any]) -> list[str]:
        """The files that a tool call opens."""
        paths = (tool_input.get(key) for key in ("file_path", "notebook_path"))
        return [path for path in paths if isinstance(path, str)]

    def human_text(self, line: dict[str, Any]) -> str:
        """What the person typed, if this transcript line is a human turn."""
        raise NotImplementedError


def text_of(content: object) -> str:
    """The text of a message, given as a string or as a list of blocks."""
    if isinstance(content, list):
        return "\n".join(text_of(block.get("text")) for block in content if isinstance(block, dict)).strip()
    return content if isinstance(content, str) else ""
