"""What a hook is given, and what it answers, in the same terms for every host."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.host import Host


class Event:
    """Made by `Host.read`. A field that the event lacks is empty."""

    def __init__(self, host: Host, name: str, kind: str, session: str) -> None:
        self.host = host
        self.name = name  # As the host calls the event.
        self.kind = kind  # What leafnote does on it; empty if nothing, as on a failure hook after a success.
        self.session = session  # A subagent has a context of its own, and so a session of its own.
        self.part = 1  # Which of the start commands this is.
        self.registration = ""  # Tells this command from another that the host runs for the same event.
        self.cwd = ""
        self.source = ""  # Why the session started: startup, resume, compact, clear.
        self.agent_type = ""
        self.prompt = ""  # What the person sent, without what the host added.
        self.transcript = ""
        self.command = ""  # Of a call to the shell tool.
        self.files: list[str] = []  # That a file tool opens.
        self.failure = ""  # The output of a shell command that failed.

    @property
    def is_idle(self) -> bool:
        """Whether there is nothing to do, so that the hook can end before it opens the cache."""
        return bool(self.name) and not self.kind  # An event with no name could not be read, which is reported.

    @property
    def takes_context(self) -> bool:
        """Whether this is the tool event on which the host passes a reminder to the model."""
        return self.kind == self.host.context_on

    @property
    def hook(self) -> str:
        """`<host> <event>`, under which the time of the last run is kept."""
        return f"{self.host.name} {self.name}" if self.kind else ""


class Reply:
    """`context` is for the model and `messages` for the user. With `hold`, the context is why a call is held."""

    def __init__(self, context: str = "", messages: list[str] | None = None, hold: bool = False) -> None:
        self.context = context
        self.messages = messages or []
        self.hold = hold
