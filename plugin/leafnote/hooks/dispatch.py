"""Hand an event to its hook. This is the hooks' one error boundary."""

from __future__ import annotations

import os
from collections.abc import Callable

from leafnote.cache.cache import Cache, with_cache
from leafnote.cache.fresh import TERMS_SECONDS, refresh
from leafnote.hosts.host import AFTER_TOOL, BEFORE_TOOL, COMPACT, PROMPT, START, STOP, SUBAGENT, Event, Reply
from leafnote.memory.project import Project
from leafnote.problem import Problem
from leafnote.text.prompts import frame

PROBE = "LEAFNOTE_PROBE"  # Set by `doctor`. The hook then answers with the value, and touches no note or ledger.


def dispatch(project: Project, event: Event) -> dict[str, object]:
    try:
        if not project.folders:  # A sparse checkout may have left the team's memory out.
            if event.kind == START and (found := project.git_problems()):
                raise found[0]
            return {}
        if probe := os.environ.get(PROBE):
            with_cache(project, lambda cache: refresh(cache, TERMS_SECONDS))
            return {"systemMessage": probe}
        if event.is_idle:
            return {}
        return event.host.answer(event, with_cache(project, lambda cache: _reply(event, cache)))
    except Exception as error:
        from leafnote.hooks.log import record_fault
        from leafnote.memory.contents import Contents

        reply = Reply(messages=record_fault(event, project, error))
        reply = _passed_on(event, project, reply, lambda key: Contents(project).templates(f"notices.{key}"))
        return event.host.answer(event, reply)


def _reply(event: Event, cache: Cache) -> Reply:
    hook, core = _hook_for(event), ""
    if event.takes_context and event.host.core_with_tools:
        from leafnote.hooks.ledger import is_compacted

        if event.is_subagent or is_compacted(cache.project, event.session):
            from leafnote.hooks.start import on_subagent

            core = on_subagent(event, cache).context
    reply = hook(event, cache)
    reply.context = "\n".join(filter(None, (core, reply.context)))
    return _passed_on(event, cache.project, reply, cache.say)


def _passed_on(event: Event, project: Project, reply: Reply, say: Callable[[str], str]) -> Reply:
    """Messages that the host would drop go through the agent: now, or with the next prompt or start of any session."""
    if not reply.messages or event.kind not in event.host.drops_messages_on:
        return reply
    if event.kind in (START, PROMPT):
        reply.context = f"{reply.context}\n{frame([say('tell_user'), *reply.messages])}".lstrip()
    else:
        from leafnote.memory import outbox

        for text in reply.messages:
            outbox.leave(project, outbox.NEWS, {"key": "as_is", "text": text})
    return reply


def _hook_for(event: Event) -> Callable[[Event, Cache], Reply]:
    """Each event imports only its own hook."""
    if event.kind == PROMPT:
        from leafnote.hooks.prompt import on_prompt

        return on_prompt
    if event.failure:
        from leafnote.hooks.failure import on_failure

        return on_failure
    if event.kind in (BEFORE_TOOL, AFTER_TOOL):
        from leafnote.hooks.tool import on_tool

        return on_tool
    if event.kind == STOP:
        from leafnote.hooks.stop import on_stop

        return on_stop
    if event.kind in (START, SUBAGENT, COMPACT):
        from leafnote.hooks.start import on_compact, on_start, on_subagent

        return {START: on_start, SUBAGENT: on_subagent, COMPACT: on_compact}[event.kind]
    raise Problem("bad_event")
