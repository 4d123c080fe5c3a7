"""Put leafnote's hooks and permissions into a host's settings, and take exactly those out again."""

import copy
import json
import os
import re
from collections.abc import Callable
from typing import Any

from leafnote import files, launcher
from leafnote.hosts.host import START, Host
from leafnote.hosts.scopes import PORTABLE, commands_in, is_ours, program_of, runs_leafnote
from leafnote.problem import Problem

Settings = dict[str, Any]

TIMEOUT_SECONDS = 30
# What the agent may run without asking. None of them deletes anything.
ALLOWED = ("add", "search", "show", "list", "guide")


def hook_command(host: Host, scope: str, portable: bool, part: int = 1) -> str:
    """`|| exit 0` because a missing program exits 127, on which Gemini blocks the prompt."""
    options = f"--host {host.name}"
    if scope != "local":
        options += f" --scope {scope}"
    if part > 1:
        options += f" --part {part}"
    if portable:
        return f"{PORTABLE} hook {options} 2>/dev/null || exit 0"
    return f"{launcher.through_python()} hook {options} || exit 0"


def hook_groups(host: Host, command: Callable[[int], str]) -> dict[str, list[Settings]]:
    """The `hooks` of a settings file. `command(part)` gives each command line."""
    events = {}
    for hook in host.hooks:
        parts = range(1, 1 + (host.parts if hook.kind == START else 1))
        timeout = TIMEOUT_SECONDS * host.timeout_scale
        group: Settings = {"hooks": [{"type": "command", "command": command(n), "timeout": timeout} for n in parts]}
        events[hook.event] = [{"matcher": hook.matcher, **group} if hook.matcher else group]
    return events


def allow_rules(host: Host, command: str) -> list[str]:
    """The permissions that go with a hook command: for `leafnote`, and for that installation by its full path."""
    programs = (
        ["leafnote"] if command.startswith(PORTABLE) else ["leafnote", launcher.script_beside(program_of(command))]
    )
    return [host.allow_rule.format(f"{program} {name}") for program in programs for name in ALLOWED if host.allow_list]


class SettingsFile:
    def __init__(self, host: Host, path: str, shown: str) -> None:
        self.host = host
        self.path = path
        self.shown = shown
        with files.about(shown):
            self.text = files.read_optional(path)
            self.settings = self._parse()

    def _parse(self) -> Settings:
        try:
            settings: Settings = json.loads(self.text.strip() or "{}")
            commands_in(settings)
            lists = [*settings.get("hooks", {}).values(), self._rules(settings)]
            if not all(isinstance(value, list) for value in lists):
                raise TypeError
        except (ValueError, RecursionError) as error:
            raise Problem("bad_settings", line=getattr(error, "lineno", 1)) from None
        except (AttributeError, TypeError):
            raise Problem("odd_settings") from None
        return settings

    def _rules(self, settings: Settings) -> Any:
        return (
            settings.get(self.host.allow_list[0], {}).get(self.host.allow_list[1], []) if self.host.allow_list else []
        )

    def our_commands(self) -> list[tuple[str, str]]:
        """The events and commands that `init` registered."""
        return [(event, command) for event, command in commands_in(self.settings) if is_ours(command)]

    def leafnote_commands(self) -> list[tuple[str, str]]:
        """Those, and leafnote hooks that were registered by hand."""
        return [(event, command) for event, command in commands_in(self.settings) if runs_leafnote(command)]

    def register(self, scope: str, portable: bool) -> bool:
        """Says whether the file changed."""
        events = hook_groups(self.host, lambda part: hook_command(self.host, scope, portable, part))
        rules = allow_rules(self.host, hook_command(self.host, scope, portable))
        in_place = sorted(self.our_commands()) == sorted(commands_in({"hooks": events}))
        if in_place and all(rule in self._rules(self.settings) for rule in rules):
            return False  # Even moving a hook would void its approval in Codex.
        settings = self._without_ours()
        for event, groups in events.items():
            settings.setdefault("hooks", {}).setdefault(event, []).extend(groups)
        if self.host.allow_list:
            # A rule that the user has already is added again, so that theirs is left when ours is taken out.
            outer, inner = self.host.allow_list
            settings.setdefault(outer, {}).setdefault(inner, []).extend(rules)
        self._save(settings)
        return True

    def unregister(self) -> None:
        self._save(self._without_ours())

    def _without_ours(self) -> Settings:
        settings, ours = copy.deepcopy(self.settings), self.our_commands()
        if not ours:
            return settings
        for event in dict(ours):
            for group in list(settings["hooks"][event]):
                hooks = group.get("hooks", [])
                had_hooks = bool(hooks)
                hooks[:] = [hook for hook in hooks if not is_ours(hook.get("command", ""))]
                if had_hooks and not hooks:
                    settings["hooks"][event].remove(group)
            _drop_if_empty(settings["hooks"], event)
        _drop_if_empty(settings, "hooks")
        if self.host.allow_list and (rules := self._rules(settings)):
            rules.reverse()  # Ours is the last copy of each rule.
            for rule in allow_rules(self.host, ours[0][1]):
                if rule in rules:
                    rules.remove(rule)
            rules.reverse()
            outer, inner = self.host.allow_list
            _drop_if_empty(settings[outer], inner)
            _drop_if_empty(settings, outer)
        return settings

    def _save(self, settings: Settings) -> None:
        indent = re.search(r"\n([ \t]+)", self.text)
        text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
        with files.about(self.shown):
            if settings:
                files.write_text(self.path, files.with_line_ends_of(self.text, text))
            else:
                files.delete(self.path)
                if not os.listdir(os.path.dirname(self.path)):
                    os.rmdir(os.path.dirname(self.path))


def _drop_if_empty(holder: Settings, key: str) -> None:
    if not holder[key]:
        del holder[key]
