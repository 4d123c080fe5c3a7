"""The hook around the agent's shell and file tools. It never approves a call and never changes its input."""

from __future__ import annotations

from leafnote.compiler.fresh import NO_TERMS, refresh
from leafnote.hosts.event import Event, Reply
from leafnote.hosts.host import BEFORE_TOOL
from leafnote.triggers.matching import match_command, match_paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache


def on_tool(event: Event, cache: Cache) -> Reply:
    mode = refresh(cache, NO_TERMS).get("settings")["triggers"]
    if mode == "off":
        return Reply()
    if event.command:
        kind, subject, matched = "command", event.command, match_command(cache, event.command)
    else:
        kind, subject = "path", " ".join(map(cache.project.shown, event.files))
        matched = match_paths(cache, event.files, event.cwd or cache.project.root)
    hold = kind == "command" and mode == "hold" and event.kind == BEFORE_TOOL
    if not matched or not (hold or event.takes_context):
        return Reply()
    from leafnote.events.reminder import remind  # Most calls match nothing.

    return remind(event, cache, kind, subject, matched, hold)
