"""What leafnote must know about a host, and what a hook is given and answers. The defaults are those of most hosts."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping

from leafnote.system.disk import digest, home, tail_of
from leafnote.system.record import Record
from leafnote.text.plain import text_at, utf8, utf16_units, without_controls
from leafnote.text.prompts import from_person, is_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.sessions import Folders, PastPrompt, Tally, Transcript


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
        self.is_subagent = False
        self.was_forced = False  # Whether the turn that ends here was started by a Stop hook.
        self.prompt = ""  # What the person sent, without what the host added.
        self.reply = ""  # The agent's last message of the turn.
        self.failed_calls: list[object] = []  # Of the turn, from a host that has no transcript to look in.
        self.model = ""
        self.transcript = ""
        self.command = ""  # Of a call to the shell tool.
        self.files: list[str] = []  # That a file tool opens.
        self.failure = ""  # The output of a shell command that failed, whatever status the line ended with.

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


START, PROMPT, STOP, SUBAGENT = "start", "prompt", "stop", "subagent"
COMPACT = "compact"  # For a host that fires no start event after a compaction.
BEFORE_TOOL, AFTER_TOOL = "before-tool", "after-tool"
FAILURE = "failure"  # A hook that is there only for shell commands that fail.
LONGEST_SESSION = 100
TURN_BYTES = 4 * 1024 * 1024  # Of a transcript's end, in which a rejection is looked for.
UNKNOWN = "?"  # The provider of a turn, until its Stop names one.

# How a host's file is laid out: hooks in groups under a matcher, hooks in a plain list, a script that starts the
# hooks, or a block of instructions for an agent that has no hooks.
GROUPS, LIST, SCRIPT, BLOCK = "groups", "list", "script", "block"
# Whose hooks a host runs in a git worktree: the worktree's, the main checkout's personal ones too, or only the main's.
OWN, BOTH, MAIN = "own", "both", "main"


class Hook(Record):
    """One of the host's events, and what leafnote does on it."""

    event: str
    kind: str
    matcher: str = ""


class Call(Record):
    """How a model is asked: the command, the files to put in its empty folder, and more variables."""

    command: list[str]
    files: dict[str, str]
    variables: dict[str, str]


class Host:
    name: str

    # Registering
    hooks: tuple[Hook, ...] = ()
    layout = GROUPS
    local_file: str  # Settings for one person, from the project's root.
    team_file: str  # Settings that are committed, from the project's root.
    user_file = ""  # Settings for all of a person's projects, from the host's own folder.
    mcp_file = ""  # For a host that needs `leafnote mcp` to recall: where it lists servers, beside its hooks.
    home_folder = ("", "")  # The variable that moves the host's own folder, and its usual path from the home folder.
    in_worktree = OWN
    takes_comments = False  # Whether its settings may have comments.
    allow_list: tuple[str, str] | None = None  # Where the settings list the commands that need no permission.
    allow_rule = ""
    timeout_scale = 1  # The host's timeout units in a second.
    takes_shell = False  # Whether a hook can name its shell.
    may_use_powershell = True  # Whether a command that names none must suit PowerShell as well as sh.
    pipes_event = False  # Whether on Windows a command stands after a PowerShell pipe that carries the event.
    plugin_removal = ""  # The command that removes a plugin, for a host that can install leafnote's.

    # Events
    session_variable = ""  # Holds the session's id, which serves for an event that could not be read.
    shell_tools: tuple[str, ...] = ("Bash",)
    path_keys: tuple[str, ...] = ("file_path",)  # Where a file tool's input names the file.
    keeps_path = True  # Whether the agent's shell has the same PATH as a hook.
    submits_own_prompts = False  # Whether a Stop hook's reason or a command's template fires the prompt event.
    drops_messages_on: tuple[str, ...] = ()  # The kinds of event on which it does not show the user a hook's message.

    # Context
    limit = 40_000  # Of one command's context, measured by `size`. This much holds a full index.
    parts = 1  # Start commands, for a host whose limit is lower.
    context_on = BEFORE_TOOL  # The tool event that can add context.
    forgets_on: tuple[str, ...] = ("compact", "clear")  # The start sources after which earlier context is gone.
    resume_keeps_start = True  # Whether a resumed session still has its start text.
    repeats_start = False  # Whether a resumed session gets an unchanged start text a second time.
    delivers_start = True  # Whether context given at the start reaches the model.
    core_with_tools = False  # Whether a tool event must bring the core to a context that no other event reaches.
    start_overlaps_prompt = False  # Whether the first prompt's hook may run before the start's has ended.
    resend_core_every = 0  # Turns, for a host that drops context without telling.

    # The reader
    reply_key = "last_assistant_message"
    provider_variables: tuple[str, ...] = ()  # Those that choose who hears a prompt, by how their names begin.

    # Transcripts
    human_marks: tuple[bytes, ...] = ()  # One of these is in every transcript line that `human_text` needs.
    rejection_mark = ""  # It is in every line that has what the person typed in rejecting a tool.
    lists_typed = False  # Whether only its history tells a person's session from a script's.
    command_files: tuple[str, ...] = ()  # Of custom commands, for a host that records a template as if typed.

    def own_folder(self) -> str:
        variable, name = self.home_folder
        return os.environ.get(variable) or os.path.join(home(), name)

    def active_plugins(self, root: str) -> list[str]:
        """The plugins that are switched on for a project, each as `name@marketplace`."""
        return []

    def size(self, text: str) -> int:
        return utf16_units(text)

    def read(self, payload: dict[str, object]) -> Event:
        name, transcript = text_at(payload, "hook_event_name"), text_at(payload, "transcript_path")
        kind = next((hook.kind for hook in self.hooks if hook.event == name), "")
        session = text_at(payload, "session_id") or transcript or os.environ.get(self.session_variable, "")
        if agent := self.agent(payload):  # Its prompt is a task that the main agent wrote.
            session, kind = f"{session}/{agent}", {PROMPT: SUBAGENT, STOP: ""}.get(kind, kind)
        event = Event(self, name, kind, session if len(session) <= LONGEST_SESSION else digest(session))
        event.cwd, event.source = text_at(payload, "cwd"), text_at(payload, "source")
        if event.source == "resume" and not self.resume_keeps_start:
            event.source = "startup"  # It needs the whole start text again, and keeps the notes of earlier turns.
        event.agent_type, event.transcript = text_at(payload, "agent_type"), transcript
        event.is_subagent, event.was_forced = bool(agent), bool(payload.get("stop_hook_active"))
        event.prompt = from_person(self.typed(payload)) if kind == PROMPT else ""
        event.reply, event.model = text_at(payload, self.reply_key), text_at(payload, "model")
        event.failed_calls = calls if isinstance(calls := payload.get("failed_calls"), list) else []
        tool = text_at(payload, "tool_name")
        if tool in self.shell_tools:
            event.command = text_at(payload, "tool_input", "command")
            if kind in (FAILURE, AFTER_TOOL) and not payload.get("is_interrupt"):
                from leafnote.text.outcome import hidden_failure

                output, has_failed = self.outcome(payload)
                event.failure = (output if has_failed else hidden_failure(event.command, output)).strip()
        elif tool:
            event.files = self.files(tool, payload.get("tool_input"))
        if kind == FAILURE and not event.failure:
            event.kind = ""
        return event

    def agent(self, payload: dict[str, object]) -> str:
        """The subagent that the event is about, if any."""
        return text_at(payload, "agent_id")

    def typed(self, payload: dict[str, object]) -> str:
        """What the person typed for this prompt event, as far as that can be told yet."""
        return text_at(payload, "prompt")

    def was_command(self, event: Event) -> bool:
        """At Stop, whether the transcript shows that the last prompt stood for a command."""
        return is_command(self.last_prompt(event))

    def outcome(self, payload: dict[str, object]) -> tuple[str, bool]:
        """The output of the shell command that has just run, and whether it ended with an error status."""
        return "", False

    def files(self, tool: str, tool_input: object) -> list[str]:
        """The files that a tool call opens."""
        return [path for key in self.path_keys if (path := text_at(tool_input, key))]

    def answer(self, event: Event, reply: Reply) -> dict[str, object]:
        """What the hook prints."""
        output: dict[str, object] = {}
        if reply.hold:
            output = self.hold(event.name, reply.context)
        elif reply.context:
            output = self.add_context(event.name, reply.context)
        if reply.messages:
            output["systemMessage"] = without_controls("\n".join(f"leafnote: {text}" for text in reply.messages))
        return output

    def add_context(self, event: str, context: str) -> dict[str, object]:
        """The output that gives the model a text."""
        return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": context}}

    def hold(self, event: str, reason: str) -> dict[str, object]:
        """The output that holds one tool call."""
        decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
        return {"hookSpecificOutput": {"hookEventName": event, **decision}}

    def last_reply(self, event: Event) -> str:
        return event.reply

    def provider(self, event: Event) -> str:
        """Who hears this session's prompts, as `reader` takes it. It is stored, so it holds no secret."""
        return self.provider_here()

    def provider_here(self, *settings: str, variables: Mapping[str, str] = os.environ) -> str:
        """Changes with all that chooses the provider: the host's folder, its variables and these `settings`."""
        names = (name for name in variables if name.startswith(self.provider_variables))
        chosen = {f"{name}={variables[name]}" for name in names if variables[name]}
        return digest(repr([self.own_folder(), *sorted(chosen.union(settings))]))

    def reader(self, provider: str, system: str, schema: object, folder: str) -> Call | None:
        """One call to the host's small model, in `folder`, with no tools, hooks or saved session.

        None if this process cannot reach that provider. An empty one, as of a past session, is the host's usual one.
        """
        return None

    def left_by_reader(self, folder: str) -> list[str]:
        """The host's folders that hold nothing but the sessions started in `folder`."""
        return []

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        """Those of the rule files, given from the repository's `root`, that the host loads by itself."""
        return set()

    def rule_bytes(self) -> int:
        """How much of its rule files the host loads, all together. 0 if there is no limit."""
        return 0

    def follows_imports(self, file: str) -> bool:
        """Whether the host also loads what this rule file names as `@path`."""
        return False

    @property
    def rule_switches(self) -> tuple[str, ...]:
        """The files, absolute or from the repository's root, whose presence or text changes `loaded_rules`."""
        return ()

    def human_text(self, line: object, before: object = None) -> str:
        """What the person typed, if this transcript line is a human turn. `before` is the last line with a mark."""
        return ""

    def rejection(self, line: object) -> str:
        """What the person typed in rejecting a tool, if this transcript line has that."""
        return ""

    def is_scripted(self, line: object, transcript: Transcript) -> bool:
        """Whether a program sent this turn."""
        return transcript.is_scripted

    def rejections(self, event: Event) -> list[str]:
        """Those since the last prompt. No prompt event fires for them."""
        if not self.rejection_mark or self.rejection_mark.encode() not in tail_of(event.transcript, TURN_BYTES):
            return []
        from itertools import takewhile

        from leafnote.hosts.sessions import last_lines

        lines = last_lines(event.transcript, (*self.human_marks, self.rejection_mark.encode()), TURN_BYTES)
        return list(map(self.rejection, takewhile(lambda line: not from_person(self.human_text(line)), lines)))[::-1]

    def last_prompt(self, event: Event) -> str:
        """The last human turn in the transcript."""
        from leafnote.hosts.sessions import last_lines

        texts = (from_person(self.human_text(line)) for line in last_lines(event.transcript, self.human_marks))
        return next(filter(None, texts), "")

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        """The sessions that were started in `folders`."""
        return iter(())

    def unreadable(self) -> list[str]:
        """The compressed sessions, of any project, that this Python cannot open."""
        return []

    def lines(self, transcript: Transcript, tally: Tally) -> Iterator[object]:
        """Those that may hold the person's words."""
        from leafnote.hosts.sessions import read_lines

        marks = (*self.human_marks, *filter(None, [self.rejection_mark.encode()]))
        return read_lines(transcript.path, marks, tally, shows_progress=True)

    def history(self, folders: Folders, sessions: Collection[str], tally: Tally) -> Iterator[PastPrompt]:
        """The host's own list of what was typed in `folders`, which outlives the transcripts of `sessions`."""
        return iter(())

    def turn_id(self, line: object, transcript: Transcript) -> str:
        """What a human turn has in common with its copy in a resumed or forked session."""
        return text_at(line, "uuid") or text_at(line, "id") or text_at(line, "timestamp")


def at_any_depth(files: Collection[str], *names: str) -> set[str]:
    """Here and below, the paths of rule files are POSIX, from the repository's root."""
    return {file for file in files if f"/{file}".endswith(tuple(f"/{name}" for name in names))}


def below(files: Collection[str], *folders: str) -> set[str]:
    """The files in a folder of such a name, wherever that lies."""
    return {file for file in files if any(f"/{folder}/" in f"/{file}" for folder in folders)}


def down_to(root: str, folder: str) -> list[str]:
    """The root and each folder from there to `folder`, as prefixes of paths: "", "web/", "web/app/"."""
    names = os.path.relpath(os.path.realpath(os.path.join(root, folder)), os.path.realpath(root)).split(os.sep)
    depth = 0 if names[0] in (".", "..") else len(names)
    return ["".join(f"{name}/" for name in names[:count]) for count in range(depth + 1)]


def present(root: str, prefixes: Iterable[str], *names: str) -> set[str]:
    """Looks at the disk, since a personal file that git ignores changes what a host loads too."""
    paths = (prefix + name for prefix in prefixes for name in names)
    return {path for path in paths if os.path.isfile(os.path.join(root, path))}


def lines_with(words: tuple[str, ...], *paths: str) -> list[str]:
    """The lines of settings that hold one of `words`. A parser would be too slow to import in a hook."""
    lines = (line for path in paths for line in head_of(path).splitlines())
    return [line.strip(" \t,") for line in lines if any(word in line for word in words)]


def head_of(path: str, size: int = 1024 * 1024) -> str:
    """Empty if it cannot be read."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return ""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read(size)


def as_json(value: object) -> bytes:
    """As the hosts write it in a transcript."""
    return utf8(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def patched_files(patch: str) -> list[str]:
    """The files that an `apply_patch` call changes. Every host gives that tool to OpenAI's models."""
    headers = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")
    return [line.partition(": ")[2].strip() for line in patch.split("\n") if line.startswith(headers)]
