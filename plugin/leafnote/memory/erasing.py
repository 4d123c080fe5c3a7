"""Remove the copies that this machine keeps of a note that was forgotten."""

import json
import os
from contextlib import suppress

from leafnote.memory import outbox, queue
from leafnote.memory.contents import Contents
from leafnote.memory.note import Note
from leafnote.memory.project import Project, find_project
from leafnote.memory.rivals import is_covered, relations
from leafnote.memory.state import State
from leafnote.system import databases
from leafnote.text.terms import terms

PAGE = "view.html"
SAME_WORDS = 0.5  # The share of a logged prompt's terms, or of the note's, that makes the prompt a copy of it.


def erase_copies(memory: Contents, note: Note) -> None:
    """Each worktree, and each folder of a monorepo with a memory, has a cache and a log of its own."""
    project = memory.project
    drop_drafts(memory, note)
    folders = {*project.repository.checkouts(), *(folder.base for folder in project.folders)} - {project.root}
    for one in (project, *filter(None, map(find_project, filter(os.path.isdir, folders)))):
        _erase_in(one, note)


def _erase_in(project: Project, note: Note) -> None:
    if folder := project.local_folder():
        databases.discard(os.path.join(folder, "cache-"))
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(folder, PAGE))
    for pending in list(outbox.take(project)):
        (
            pending.done
            if pending.kind == outbox.NEWS and pending.fields.get("name") == note.name
            else pending.put_back
        )()
    said, summed_up = set(terms(note.text)), set(terms(note.description))

    def is_copy(text: str) -> bool:
        own = set(terms(text))
        return len(own & said) > SAME_WORDS * len(own) or len(own & summed_up) > SAME_WORDS * len(summed_up)

    with State(project) as state:
        for number, fields in state.run("SELECT id, note FROM candidates"):
            if is_copy(json.loads(fields)["text"]):
                state.run("DELETE FROM candidates WHERE id = ?", number)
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
    if note.modified >= said_at and is_covered(rule, [note]):
        return True
    return "same" in relations(rule, {note.name: note.text}, memory.phrases).values()
