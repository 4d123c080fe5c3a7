"""The hook around the agent's shell and file tools. It never approves a call and never changes its input."""

from __future__ import annotations

from leafnote.compiler.fresh import NO_TERMS, refresh
from leafnote.events.event import Event, Reply
from leafnote.hosts.host import BEFORE_TOOL
from leafnote.recall.triggers import match_command, match_paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.cache import Cache


def on_tool(event: Event, cache: Cache) -> Reply:
    mode, host = refresh(cache, NO_TERMS).get("settings")["triggers"], event.host
    tool, tool_input = event.text("tool_name"), event.payload.get("tool_input")
    if mode == "off" or not isinstance(tool_input, dict):
        return Reply()
    if tool == host.shell_tool:
        kind, subject = "command", str(tool_input.get("command", ""))
        matched = match_command(cache, subject)
    else:
        files = host.files(tool, tool_input)
        kind, subject = "path", " ".join(map(event.project.shown, files))
        matched = match_paths(cache, files, event.text("cwd") or event.project.root)
    hold = kind == "command" and mode == "hold" and event.kind == BEFORE_TOOL
    if not matched or not (hold or event.takes_context):
        return Reply()
    from leafnote.events.reminder import remind  # Most calls match nothing.

    return remind(event, cache, kind, subject, matched, hold)
