"""Remove the copies that this machine keeps of a note that was forgotten."""

import os
from contextlib import suppress

from leafnote import databases
from leafnote.actions.placing import is_covered
from leafnote.capture.likeness import relations
from leafnote.compiler.survey import cache_path
from leafnote.formats.note import Note
from leafnote.project import Project, find_project
from leafnote.session import log, outbox, queue
from leafnote.session.state import State
from leafnote.text.terms import terms
from leafnote.wording.capture_phrases import capture_phrases
from leafnote.wording.templates import Templates

PAGE = "view.html"
SAME_WORDS = 0.5  # The share of a logged prompt's terms, or of the note's, that makes the prompt a copy of it.


def erase_copies(project: Project, note: Note) -> None:
    """Each worktree, and each folder of a monorepo with a memory, has a cache and a log of its own."""
    folders = {*project.repository.checkouts(), *(folder.base for folder in project.folders)} - {project.root}
    for one in (project, *filter(None, map(find_project, filter(os.path.isdir, folders)))):
        _erase_in(one, note)


def _erase_in(project: Project, note: Note) -> None:
    drop_drafts(project, note)
    databases.discard(cache_path(project))
    if folder := project.local_folder():
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(folder, PAGE))
    for parcel in outbox.parcels(project):
        if parcel.kind == outbox.NEWS and parcel.fields.get("name") == note.name and outbox.take(parcel):
            outbox.done(parcel)
    said, summed_up = set(terms(note.text)), set(terms(note.description))

    def is_copy(subject: str) -> bool:
        own = set(terms(subject))
        return len(own & said) > SAME_WORDS * len(own) or len(own & summed_up) > SAME_WORDS * len(summed_up)

    with State(project) as state:
        log.erase(state, note.name, is_copy)


def drop_drafts(project: Project, note: Note) -> None:
    """A rule that is waiting for Stop must not bring back a note that was retired meanwhile."""
    with State(project) as state:
        drafts = queue.abandoned(state, seconds=0)
    for waiting in drafts:
        rules = waiting.draft.rules or [waiting.draft.text]
        left = [rule for rule in rules if not _is_its_rule(project, note, rule, waiting.at)]
        if left != rules:
            waiting.draft.text, waiting.draft.rules = " ".join(left), left
            with State(project) as state:
                queue.replace(state, waiting)


def _is_its_rule(project: Project, note: Note, rule: str, said_at: float) -> bool:
    """An older note on the same subject may have been retired because of the new rule, which must then be saved."""
    if note.modified >= said_at and is_covered(rule, [note]):
        return True
    return "same" in relations(rule, {note.name: note.text}, capture_phrases(Templates.for_person(project))).values()
