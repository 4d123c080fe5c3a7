"""The hook around the agent's shell and file tools. It never approves a call and never changes its input."""

from __future__ import annotations

from leafnote.cache.cache import Cache
from leafnote.cache.fresh import NO_TERMS, refresh
from leafnote.hosts.host import BEFORE_TOOL, Event, Reply
from leafnote.memory.triggers import files_read
from leafnote.recall import triggers


def on_tool(event: Event, cache: Cache) -> Reply:
    mode = refresh(cache, NO_TERMS).summary().triggers
    may_hold = mode == "hold" and event.kind == BEFORE_TOOL
    if mode == "off" or not (may_hold or event.takes_context):
        return Reply()
    governing = triggers.by_command(cache, event.command) if event.command else []
    files = (event.files or files_read(event.command)) if event.takes_context else []
    paths = triggers.from_top(cache.project, files, event.cwd or cache.project.root)
    on_paths = triggers.by_path(cache, paths)
    citing = {path: names for path in paths if (names := triggers.citing(cache, path))}
    if not (governing or on_paths or citing):
        return Reply()
    from leafnote.hooks import reminder  # Most calls match nothing.

    reply = reminder.for_command(event, cache, governing, may_hold) if governing else Reply()
    if not reply.hold and (on_paths or citing):
        reply.context = "\n".join(
            filter(None, (reply.context, reminder.for_files(event, cache, paths, on_paths, citing)))
        )
    return reply
