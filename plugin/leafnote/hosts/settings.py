"""Put leafnote's hooks and permissions into a host's JSON settings, and take exactly those out again."""

import json
from collections import Counter
from collections.abc import Callable, Iterator

from leafnote.hosts import commands
from leafnote.hosts.commands import hook_command, is_ours, is_portable, program_of, program_words
from leafnote.hosts.host import GROUPS, LIST, START, Host
from leafnote.hosts.host_files import Command, HostFile
from leafnote.hosts.jsonc import JsonEditor, Path, blank_comments, comments_in
from leafnote.problem import Problem
from leafnote.system import files, launcher
from leafnote.text.plain import text_at, value_at

JsonObject = dict[str, object]

TIMEOUT_SECONDS = 30
# What the agent may run without asking. None of them deletes anything.
ALLOWED = ("add", "search", "show", "list", "guide", "archive", "assign", "tree")
SERVER = ("mcpServers", "leafnote")


def hook_entries(host: Host, command: Callable[[int], str], shell: str = "") -> dict[str, list[JsonObject]]:
    """The `hooks` of a settings file. `command(part)` gives each command line."""
    events: dict[str, list[JsonObject]] = {}
    for hook in host.hooks:
        fields = {"timeout": TIMEOUT_SECONDS * host.timeout_scale, **({"shell": shell} if shell else {})}
        parts = range(1, 1 + (host.parts if hook.kind == START else 1))
        entries: list[JsonObject] = [{"type": "command", "command": command(part), **fields} for part in parts]
        if host.layout == GROUPS:
            entries = [{"hooks": entries}]
        events[hook.event] = [{"matcher": hook.matcher, **entry} if hook.matcher else entry for entry in entries]
    return events


def allow_rules(host: Host, command: str) -> list[str]:
    """The permissions that go with a hook command: for `leafnote`, and for that installation by its full path."""
    programs = ["leafnote"] if is_portable(command) else ["leafnote", launcher.script_beside(program_of(command))]
    return [host.allow_rule.format(f"{program} {name}") for program in programs for name in ALLOWED]


class JsonFile(HostFile):
    def editor(self) -> JsonEditor:
        editor = JsonEditor(self.text)
        with files.about(self.shown):
            try:
                settings = json.loads(blank_comments(editor.text) if self.host.takes_comments else editor.text)
            except (ValueError, RecursionError) as error:
                raise Problem("bad_settings", line=getattr(error, "lineno", 1)) from None
            if not (isinstance(settings, dict) and self.is_well_formed(settings)):
                raise Problem("odd_settings")
        return editor

    def is_well_formed(self, settings: JsonObject) -> bool:
        return True

    def remainder(self, editor: JsonEditor) -> str:
        """The text after a removal. Empty if nothing of the user's is left, unless a link needs the file."""
        is_bare = editor.get() in ({}, {"version": 1}) and not comments_in(editor.text)
        return "" if is_bare and not self.is_linked else editor.text


class SettingsFile(JsonFile):
    def is_well_formed(self, settings: JsonObject) -> bool:
        hooks = settings.get("hooks", {})
        if self.host.allow_list:
            outer = settings.get(self.host.allow_list[0], {})
            if not (isinstance(outer, dict) and isinstance(outer.get(self.host.allow_list[1], []), list)):
                return False
        # Gemini and Qwen also keep a few switches among the events.
        return isinstance(hooks, dict) and all(isinstance(hooks.get(hook.event, []), list) for hook in self.host.hooks)

    def commands(self) -> list[Command]:
        return [command for _, command in _hooks_in(self.editor().get(("hooks",)))]

    def with_leafnote(self, scope: str, portable: bool) -> str:
        editor, host = self.editor(), self.host
        if host.layout == LIST and editor.get(("version",)) is None:
            editor.add(("version",), 1)
        wanted = self._wanted(scope, portable)
        # The other events stay as they are: even moving a hook would void its approval in Codex.
        stale = self._stale_events(wanted)
        _remove_hooks(editor, stale)
        for event in filter(stale.__contains__, wanted):
            for entry in wanted[event]:
                editor.append(("hooks", event), entry)
        if host.allow_list:
            rules = allow_rules(host, hook_command(host, scope, portable))
            if rules != self._our_rules() or not all(rule in _items(editor.get(host.allow_list)) for rule in rules):
                self._remove_rules(editor, host.allow_list)
                # A rule that the user has already is added again, so that theirs is left when ours is taken out.
                for rule in rules:
                    editor.append(host.allow_list, rule)
        return editor.text

    def without_leafnote(self) -> str:
        if not (ours := self.our_commands()):
            return self.text
        editor = self.editor()
        _remove_hooks(editor, {command.event for command in ours})
        if self.host.allow_list:
            self._remove_rules(editor, self.host.allow_list)
        return self.remainder(editor)

    def is_current(self, scope: str, portable: bool) -> bool:
        """A permission that the user took out, or a timeout that they changed, does not count."""
        return not self._stale_events(self._wanted(scope, portable))

    def _wanted(self, scope: str, portable: bool) -> dict[str, list[JsonObject]]:
        shell = "powershell" if commands.WINDOWS and self.host.takes_shell and not portable else ""
        return hook_entries(self.host, lambda part: hook_command(self.host, scope, portable, part), shell)

    def _stale_events(self, wanted: dict[str, list[JsonObject]]) -> set[str]:
        new, old = Counter(command for _, command in _hooks_in(wanted)), Counter(self.our_commands())
        return {command.event for command in new | old if new[command] != old[command]}

    def _our_rules(self) -> list[str]:
        return [rule for command in self.our_commands()[:1] for rule in allow_rules(self.host, command.line)]

    def _remove_rules(self, editor: JsonEditor, path: Path) -> None:
        for rule in self._our_rules():
            if places := [place for place, other in enumerate(_items(editor.get(path))) if other == rule]:
                editor.remove((*path, places[-1]))  # Ours is the last copy.


class ServersFile(JsonFile):
    """A host's list of MCP servers."""

    def is_well_formed(self, settings: JsonObject) -> bool:
        return isinstance(settings.get(SERVER[0], {}), dict)

    def names_this_machine(self) -> bool:
        return value_at(self.editor().get(SERVER), "args") == _server(portable=False)["args"]

    def with_leafnote(self, scope: str, portable: bool) -> str:
        editor = self.editor()
        if self._has_ours(editor) and editor.get(SERVER) != _server(portable):
            editor.remove(SERVER)
        if editor.get(SERVER) is None:
            editor.add(SERVER, _server(portable))
        return editor.text

    def without_leafnote(self) -> str:
        if not self._has_ours(editor := self.editor()):
            return self.text
        editor.remove(SERVER)
        return self.remainder(editor)

    def _has_ours(self, editor: JsonEditor) -> bool:
        server, ours = editor.get(SERVER), _server(portable=True)
        return (isinstance(server, dict) and {"env": ours["env"], **server} == ours) or self.names_this_machine()


def _server(portable: bool) -> JsonObject:
    program, *arguments = program_words(portable)
    return {"command": program, "args": [*arguments, "mcp"], "env": {"LEAFNOTE_PROJECT": "${workspaceFolder}"}}


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _hooks_in(events: object) -> Iterator[tuple[Path, Command]]:
    """Each hook with its place below `hooks`, whether it stands in a group or by itself."""
    for event, entries in events.items() if isinstance(events, dict) else ():
        for number, entry in enumerate(_items(entries)):
            group = enumerate(_items(value_at(entry, "hooks")))
            hooks: dict[Path, object] = {(event, number, "hooks", inner): hook for inner, hook in group}
            for path, hook in (hooks or {(event, number): entry}).items():
                line = " ".join([text_at(hook, "command"), *map(str, _items(value_at(hook, "args")))])
                yield path, Command(event, text_at(entry, "matcher"), line)


def _remove_hooks(editor: JsonEditor, events: set[str]) -> None:
    """From the last to the first, so that the places of the others stay true."""
    for path, command in reversed(list(_hooks_in(editor.get(("hooks",))))):
        if command.event in events and is_ours(command.line):
            is_alone = len(_items(editor.get(("hooks", *path[:2], "hooks")))) <= 1
            editor.remove(("hooks", *(path[:2] if is_alone else path)))  # A group goes with its last hook.
