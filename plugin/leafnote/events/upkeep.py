"""The writing that hooks do, and what the user is told of it."""

import shlex

from leafnote import launcher
from leafnote.actions import autosave, tidy
from leafnote.actions.add import add
from leafnote.actions.request import Request
from leafnote.cache.reader import Cache
from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.events.faults import report
from leafnote.hosts.event import Event, Reply
from leafnote.hosts.host import STOP
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.session import habits, outbox, queue
from leafnote.session.queue import Waiting
from leafnote.session.state import State
from leafnote.text.plain import clip, some_names
from leafnote.text.secrets import MASK

# Seconds to wait for a lock. Work that is put off is done by a later hook.
WAIT_TO_SAVE = 2.0
WAIT_TO_TIDY = 0.1
PASSING = ("locked", "system")  # Problems such as a full disk may pass, so what met them is kept for a later hook.


def run_upkeep(event: Event, cache: Cache, waiting: list[Waiting], may_save: bool) -> tuple[Reply, bool]:
    """Also says whether all was done that could be, so that it need not be tried again."""
    reply, is_done = Reply(), True
    for one in waiting:
        try:
            reply.messages += _save(event, cache, one, may_save)
        except Problem as problem:
            reply.messages += _explained(event, cache, problem)
            if problem.key in PASSING:
                return reply, False
        with State(cache.project) as state:
            queue.dequeue(state, one)
    untidy = refresh(cache, TERMS_SECONDS).summary().untidy
    for folder in (folder for folder in cache.project.folders if folder.id in untidy and folder.writable):
        try:
            _tell_tidied(event, cache, tidy.tidy(cache, folder, WAIT_TO_TIDY), reply)
        except Problem as problem:
            reply.messages += _explained(event, cache, problem)
            is_done = False
    refresh(cache, TERMS_SECONDS)  # So that the user's next prompt does not wait for it.
    return reply, is_done


def _explained(event: Event, cache: Cache, problem: Problem) -> list[str]:
    return [] if problem.key == "locked" else report(event, cache.project, problem).messages


def _save(event: Event, cache: Cache, waiting: Waiting, may_save: bool) -> list[str]:
    if waiting.draft.kind == queue.HABIT:
        text = autosave.left_unsaved(cache, waiting)
        if text:
            return [cache.say("habit", text=text, quoted=shlex.quote(text))]
        with State(cache.project) as state:
            habits.settle(state, event.session)
        return []
    if not may_save:
        return []
    outcome = autosave.autosave(cache, waiting, event.host.name, WAIT_TO_SAVE if event.kind == STOP else WAIT_TO_TIDY)
    rivals = [cache.say("rival", name=other.name, text=other.description) for other in outcome.rivals]
    if not (note := outcome.note):
        return rivals
    messages = [cache.say(outcome.result, name=note.name, path=note.path, text=note.description, day=note.expires)]
    if outcome.result == "saved":
        messages.append(cache.say(f"seen_by_{note.layer}", name=note.name))
        messages += [cache.say("masked")] if MASK in note.body else []
    messages += [cache.say("evicted", names=other.name) for other in outcome.evicted]
    return messages + rivals


def _tell_tidied(event: Event, cache: Cache, tidied: tidy.Tidied, reply: Reply) -> None:
    for key, names in (("expired", tidied.expired), ("evicted", tidied.evicted)):
        if names:
            reply.messages.append(cache.say(key, names=some_names(names)))
    if new := [name for name in tidied.set_aside if not cache.answer(f"set aside: {name}", "told")]:
        reply.messages.append(cache.say("set_aside", names=some_names(new)))
        for name in new:
            cache.keep_answer(f"set aside: {name}", "told", "yes")
    if tidied.evicted:
        command = launcher.agent_command(event.host.keeps_path)
        reply.context = cache.say("evicted_for_agent", names=some_names(tidied.evicted), leafnote=command)


def deliver(event: Event, cache: Cache) -> list[str]:
    """File the notes that a sandboxed command left, and pass on its news."""
    messages = []
    for parcel in outbox.parcels(cache.project):
        if not outbox.take(parcel):
            continue
        if parcel.kind == outbox.NEWS:
            outbox.done(parcel)
            messages.append(cache.say(str(parcel.fields["key"]), **parcel.fields))
        else:
            messages += _file(event, cache, parcel)
    refresh(cache, TERMS_SECONDS)
    return messages


def _file(event: Event, cache: Cache, parcel: outbox.Parcel) -> list[str]:
    project = Project(str(parcel.fields.pop("root")))  # The agent may have been in another folder of a monorepo.
    request = Request.from_fields(parcel.fields)
    try:
        added = add(project, request, WAIT_TO_SAVE)
    except Problem as problem:
        if problem.key in PASSING:
            outbox.put_back(parcel)
            return _explained(event, cache, problem)
        outbox.done(parcel)
        return [*_explained(event, cache, problem), cache.say("not_filed", text=clip(request.text, 2000))]
    outbox.done(parcel)
    note = added.note
    messages = [cache.say("agent_added", name=note.name, path=note.path, text=note.description, layer=note.layer)]
    return messages + [cache.say("made_room", name=other.name, type=other.type) for other in added.evicted]
