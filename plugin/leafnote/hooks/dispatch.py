"""Hand an event to its hook. This is the hooks' one error boundary."""

from __future__ import annotations

import os
from collections.abc import Callable

from leafnote.cache.cache import Cache, with_cache
from leafnote.cache.fresh import TERMS_SECONDS, refresh
from leafnote.hosts.host import AFTER_TOOL, BEFORE_TOOL, PROMPT, START, STOP, SUBAGENT, Event, Reply
from leafnote.memory.project import Project
from leafnote.problem import Problem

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
        hook = _hook_for(event)
        return event.host.answer(event, with_cache(project, lambda cache: hook(event, cache)))
    except Exception as error:
        from leafnote.hooks.faults import report

        return event.host.answer(event, report(event, project, error))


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
    if event.kind in (START, SUBAGENT):
        from leafnote.hooks.start import on_start, on_subagent

        return on_start if event.kind == START else on_subagent
    raise Problem("bad_event")
