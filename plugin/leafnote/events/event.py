"""What a hook is given, and what it answers, in the same terms for every host."""

from __future__ import annotations

import os

from leafnote.recall.ledger import Ledger
from leafnote.text.plain import digest, without_controls, without_surrogates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.host import Host
    from leafnote.project import Project

LONGEST_SESSION = 100


class Event:
    def __init__(self, project: Project, host: Host, payload: dict[str, object], part: int = 1) -> None:
        self.project = project
        self.host = host
        self.payload = payload
        self.part = part
        self.name = self.text("hook_event_name")
        self.kind = next((hook.kind for hook in host.hooks if hook.event == self.name), "")
        # A subagent has a context of its own, and so a ledger of its own.
        session = "/".join(filter(None, (self._session_id(), self.text("agent_id"))))
        self.session = session if len(session) <= LONGEST_SESSION else digest(session)

    @property
    def takes_context(self) -> bool:
        """Whether this is the tool event on which the host passes context to the model."""
        return self.kind == self.host.context_on

    def text(self, key: str) -> str:
        """A field of the payload; empty unless it is text."""
        value = self.payload.get(key)
        return without_surrogates(value) if isinstance(value, str) else ""

    def _session_id(self) -> str:
        """The environment serves for an event that could not be read."""
        variables = map(os.environ.get, ("CLAUDE_CODE_SESSION_ID", "GEMINI_SESSION_ID"))
        return self.text("session_id") or self.text("transcript_path") or next(filter(None, variables), "")

    def ledger(self) -> Ledger:
        return Ledger(self.project, self.session, f"{self.host.name} {self.name}" if self.kind else "")


class Reply:
    """`context` is for the model and `messages` for the user. With `hold`, the context is why a call is held."""

    def __init__(self, context: str = "", messages: list[str] | None = None, hold: bool = False) -> None:
        self.context = context
        self.messages = messages or []
        self.hold = hold

    def output(self, event: Event) -> dict[str, object]:
        output: dict[str, object] = {}
        if self.hold:
            output = event.host.hold(event.name, self.context)
        elif self.context:
            output = {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": self.context}}
        if self.messages:
            output["systemMessage"] = without_controls("\n".join(f"leafnote: {message}" for message in self.messages))
        return output
