"""The writing that hooks do, and what the user is told of it."""

import os
from typing import Any

from leafnote.cache.cache import Cache
from leafnote.cache.fresh import TERMS_SECONDS, refresh
from leafnote.cache.writer import CachedFiles
from leafnote.capture.autosave import autosave
from leafnote.hooks.log import record_fault
from leafnote.hosts.host import STOP, Event, Reply
from leafnote.memory import outbox, queue
from leafnote.memory.memory import HOOK, Memory
from leafnote.memory.new_note import NewNote
from leafnote.memory.note import Note
from leafnote.memory.project import Project
from leafnote.memory.queue import Waiting
from leafnote.memory.state import State
from leafnote.problem import Problem
from leafnote.system import launcher
from leafnote.text.plain import clip, some_names
from leafnote.text.secrets import MASK

WAIT_TO_TIDY = 0.1  # Seconds, for a lock. Work that is put off is done by a later hook.
PASSING = ("locked", "system")  # Problems such as a full disk may pass, so what met them is kept for a later hook.


def run_upkeep(event: Event, cache: Cache, waiting: list[Waiting], may_save: bool) -> tuple[Reply, bool]:
    """Also says whether all was done that could be, so that it need not be tried again."""
    reply, is_done, memory = Reply(), True, _memory(cache)
    memory.wait = memory.wait if event.kind == STOP else WAIT_TO_TIDY
    for one in waiting:
        try:
            reply.messages += _save(event, cache, memory, one) if may_save else []
        except Problem as problem:
            reply.messages += _explained(event, cache, problem)
            if problem.key in PASSING:
                return reply, False
        with State(cache.project) as state:
            queue.dequeue(state, one)
    untidy, memory.wait = refresh(cache, TERMS_SECONDS).summary().untidy, WAIT_TO_TIDY
    for place in (place for place in cache.project.folders if place.id in untidy and place.writable):
        try:
            _tell_tidied(event, cache, memory.tidy(place), reply)
        except Problem as problem:
            reply.messages += _explained(event, cache, problem)
            is_done = False
    refresh(cache, TERMS_SECONDS)  # So that the user's next prompt does not wait for it.
    return reply, is_done


def _memory(cache: Cache) -> Memory:
    return Memory(cache.project, CachedFiles(cache.project, cache), HOOK)


def _explained(event: Event, cache: Cache, problem: Problem) -> list[str]:
    return [] if problem.key == "locked" else record_fault(event, cache.project, problem)


def _save(event: Event, cache: Cache, memory: Memory, waiting: Waiting) -> list[str]:
    result = autosave(memory, waiting, set(cache.changed_notes(waiting.at)), event.host.name)
    if isinstance(result, Note):
        messages = [cache.say("renewed", name=result.name, day=day)] if (day := memory.renew(result)) else []
        newer = cache.summary().contradicted.get(result.id)  # The user has gone back to the older of two rules.
        return messages + [cache.say("rival", name=n.id, text=n.description) for n in memory.in_force if n.id == newer]
    if not result:
        return []
    note = result.note
    messages = [cache.say("saved", name=note.name, path=note.path, text=note.description)]
    messages += [cache.say("share" if memory.project.teams else "seen_by_private", name=note.name)]
    messages += [cache.say("masked")] if MASK in note.body else []
    messages += [cache.say("evicted", names=other.name) for other in result.evicted]
    return messages + [cache.say("rival", name=other.id, text=other.description) for other in result.rivals]


def _tell_tidied(event: Event, cache: Cache, tidied: dict[str, list[str]], reply: Reply) -> None:
    tidied["set_aside"] = [name for name in tidied["set_aside"] if not cache.answer(f"set aside: {name}", "told")]
    for name in tidied["set_aside"]:
        cache.keep_answer(f"set aside: {name}", "told", "yes")
    reply.messages += [cache.say(key, names=some_names(names)) for key, names in tidied.items() if names]
    if tidied["evicted"]:
        command = launcher.agent_command(event.host.keeps_path)
        reply.context = cache.say("evicted_for_agent", names=some_names(tidied["evicted"]), leafnote=command)


def deliver(event: Event, cache: Cache) -> list[str]:
    """File the notes that a sandboxed command left, and pass on its news."""
    messages = []
    for pending in outbox.take(cache.project):
        if pending.kind == outbox.NEWS:
            pending.done()
            messages.append(cache.say(str(pending.fields["key"]), **pending.fields))
        else:
            messages += _file(event, cache, pending)
    refresh(cache, TERMS_SECONDS)
    return messages


def _file(event: Event, cache: Cache, pending: outbox.Pending) -> list[str]:
    fields: dict[str, Any] = pending.fields
    root = fields.pop("root")  # The agent may have been in another folder of a monorepo, or in a worktree that is gone.
    project = Project(root if os.path.isdir(root) else cache.project.root)
    try:
        change = Memory(project, CachedFiles(project), HOOK).put(NewNote(**fields))
    except Problem as problem:
        if problem.key in PASSING:
            pending.put_back()
            return _explained(event, cache, problem)
        pending.done()
        return [*_explained(event, cache, problem), cache.say("not_filed", text=clip(fields["text"], 2000))]
    pending.done()
    return [cache.say(key, **values) for key, values in change.news(always=True)]
