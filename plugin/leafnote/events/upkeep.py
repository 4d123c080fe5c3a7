"""The writing that hooks do, under the lock, and what the user is told of it."""

from leafnote import launcher
from leafnote.actions.autosave import Outcome, autosave
from leafnote.cache.reader import Cache
from leafnote.compiler.entries import known_notes
from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.events.faults import report
from leafnote.events.shared import ledger_of
from leafnote.hosts.event import Event, Reply
from leafnote.hosts.host import STOP
from leafnote.problem import Problem
from leafnote.session.ledger import Waiting
from leafnote.store import lifecycle
from leafnote.store.lock import locked
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.text.plain import some_names
from leafnote.text.secrets import MASK

# Seconds to wait for the lock. Work that is put off is done by a later hook.
WAIT_TO_SAVE = 2.0
WAIT_TO_TIDY = 0.1


def run_upkeep(event: Event, cache: Cache, waiting: list[Waiting]) -> Reply:
    reply = Reply()
    try:
        with locked(cache.project, WAIT_TO_SAVE if waiting and event.kind == STOP else WAIT_TO_TIDY):
            snapshot = Snapshot(cache.project, known_notes(cache))
            writer = NoteWriter(snapshot)
            for one in waiting:
                if snapshot.config.capture == "auto":
                    reply.messages += _save(event, cache, writer, one)
                with ledger_of(event, cache.project) as ledger:
                    ledger.dequeue(one)
            _archive_due(event, cache, writer, reply)
            if snapshot.hooks_may_write_index:
                writer.save_index()
    except Problem as problem:
        if problem.key != "locked":
            reply.messages += report(event, cache.project, problem).messages
        return reply
    refresh(cache, TERMS_SECONDS)  # So that the user's next prompt does not wait for it.
    return reply


def _save(event: Event, cache: Cache, writer: NoteWriter, waiting: Waiting) -> list[str]:
    try:
        return _tell(cache, autosave(writer, cache, waiting, event.host.name))
    except Problem as problem:
        if problem.key == "system":
            raise  # A full disk may pass, so the draft stays in the queue.
        return report(event, cache.project, problem).messages


def _archive_due(event: Event, cache: Cache, writer: NoteWriter, reply: Reply) -> None:
    plan = lifecycle.plan(writer.snapshot)
    for key, notes in (("expired", plan.expired), ("evicted", plan.evicted)):
        if archived := [writer.archive(note).name for note in notes]:
            reply.messages.append(cache.say(key, names=some_names(archived)))
    if plan.evicted:
        command = launcher.agent_command(event.host.keeps_path)
        reply.context = cache.say(
            "evicted_for_agent", names=some_names([note.name for note in plan.evicted]), leafnote=command
        )


def _tell(cache: Cache, outcome: Outcome) -> list[str]:
    note = outcome.note
    if note is None:
        return []
    messages = [cache.say(outcome.result, name=note.name, path=note.path, text=note.description, day=note.expires)]
    if outcome.result == "saved" and MASK in note.body:
        messages.append(cache.say("masked"))
    messages += [cache.say("evicted", names=other.name) for other in outcome.evicted]
    return messages + [cache.say("rival", name=other.name, text=other.description) for other in outcome.rivals]
