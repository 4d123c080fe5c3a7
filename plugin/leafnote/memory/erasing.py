"""Remove the copies that this machine keeps of a note that was forgotten."""

import json
import os
import shutil
from copy import copy
from datetime import date
from glob import escape, glob

from leafnote.memory import outbox, queue
from leafnote.memory.contents import Contents
from leafnote.memory.note import Note
from leafnote.memory.project import Project
from leafnote.memory.rivals import is_covered, relations
from leafnote.memory.state import State
from leafnote.system.disk import own_folder
from leafnote.text.terms import terms

PAGE = "view.html"
SAME_WORDS = 0.5  # The share of a logged prompt's terms, or of the note's, that makes the prompt a copy of it.


def erase_copies(memory: Contents, note: Note) -> None:
    """The caches and the pages go whole, since they are derived. A personal note has been in every project."""
    drop_drafts(memory, note)
    project = memory.project
    shutil.rmtree(project.cache_folder, ignore_errors=True)
    _erase_from_state(project, note)
    if note.place.policy.everywhere:
        shutil.rmtree(own_folder("CACHE"), ignore_errors=True)
        for folder in glob(os.path.join(escape(own_folder("STATE")), "*")):
            (other := copy(project)).state_folder = folder
            _erase_from_state(other, note)


def _erase_from_state(project: Project, note: Note) -> None:
    for pending in list(outbox.take(project)):
        if pending.kind == outbox.NEWS and pending.fields.get("name") == note.name:
            pending.done()
        else:
            pending.put_back()
    said, summed_up = set(terms(note.text)), set(terms(note.description))

    def is_copy(text: str) -> bool:
        own = set(terms(text))
        return len(own & said) > SAME_WORDS * len(own) or len(own & summed_up) > SAME_WORDS * len(summed_up)

    with State(project) as state:
        for number, fields in state.run("SELECT id, note FROM candidates"):
            if is_copy(json.loads(fields)["text"]):
                state.run("DELETE FROM candidates WHERE id = ?", number)
        for number, said_by_user, said_by_agent in state.run("SELECT id, user, agent FROM turns"):
            if is_copy(said_by_user) or is_copy(said_by_agent):
                state.run("DELETE FROM turns WHERE id = ?", number)
        state.run("DELETE FROM sayings WHERE name = ?", note.id)
        state.run("DELETE FROM recalls WHERE name = ?", note.id)
        for number, line in ((number, json.loads(entry)) for number, entry in state.run("SELECT id, entry FROM log")):
            if any(given["name"].rpartition("/")[2] == note.name for given in line["given"]) or is_copy(
                line["subject"]
            ):
                state.run("DELETE FROM log WHERE id = ?", number)


def drop_drafts(memory: Contents, note: Note) -> None:
    """A rule that is waiting for Stop must not bring back a note that was retired meanwhile."""
    with State(memory.project) as state:
        drafts = queue.abandoned(state, seconds=0)
    for waiting in drafts:
        if (
            left := [rule for rule in waiting.rules if not _is_its_rule(memory, note, rule, waiting.at)]
        ) != waiting.rules:
            waiting.rules = left
            with State(memory.project) as state:
                queue.replace(state, waiting)


def _is_its_rule(memory: Contents, note: Note, rule: str, said_at: float) -> bool:
    """An older note on the same subject may have been retired because of the new rule, which must then be saved."""
    is_new = note.modified >= said_at and (note.created or date.max) >= date.fromtimestamp(said_at)
    if is_new and is_covered(rule, [note]):
        return True
    return "same" in relations(rule, {note.name: note.text}, memory.phrases).values()
