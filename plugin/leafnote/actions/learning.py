"""Propose notes from past sessions, and save those that the user picks."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from pydantic import BaseModel, ValidationError

from leafnote import files
from leafnote.actions import shapes
from leafnote.actions.add import Added, add, add_for_agent
from leafnote.actions.past_sessions import History, read_history
from leafnote.actions.request import Request
from leafnote.cache.reader import Cache
from leafnote.cache.records import NOTE, RULE
from leafnote.capture.likeness import relations
from leafnote.capture.proposals import Candidate
from leafnote.capture.sentences import split_sentences
from leafnote.capture.signs import Phrases
from leafnote.compiler.fresh import refresh, with_cache
from leafnote.compiler.reading import read_stack
from leafnote.hosts.past import Tally
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.recall.scoring import score
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack
from leafnote.text.plain import digest
from leafnote.vocabulary import TEAM

MOST_PROPOSALS = 20
CLOSEST = 5  # The notes, and the sections, that are searched for a proposal sentence by sentence.
LAST_LIST = "proposals.json"
QUOTATION = re.compile(r'["“]([^"“”]+)["”]')


class LastList(BaseModel):
    """What the numbers of the last list stand for. It holds digests, since no copy of the history is kept."""

    until: float
    digests: list[str]


@dataclass
class Proposal:
    number: int
    candidate: Candidate
    is_known: bool = False  # Memory has come to say it since it was listed.

    @property
    def last(self) -> date | None:
        return date.fromtimestamp(self.candidate.last) if self.candidate.last else None


@dataclass
class Saved:
    proposal: Proposal
    added: Added | None  # None if it is known, or is left for the next hook.
    missed_core: bool = False  # It would be a `user` note, were they not at their cap.


@dataclass
class Lesson:
    history: History
    proposals: list[Proposal]
    listed: int  # The highest number. After the history was cleaned up, some below it may be gone.
    saved: list[Saved] = field(default_factory=list)

    def shape(self, project: Project, layer: str) -> shapes.Shape:
        """As `--json` gives it."""
        history, stack = self.history, Stack(project)
        candidates = [
            {
                "number": one.number,
                "text": one.candidate.text,
                "sessions": one.candidate.sessions,
                "last": shapes.iso(one.last),
            }
            for one in self.proposals
        ]
        saved = [
            {"number": one.proposal.number, **(shapes.added(stack, one.added) if one.added else shapes.deferred(layer))}
            for one in self.saved
            if not one.proposal.is_known
        ]
        known = [one.proposal.number for one in self.saved if one.proposal.is_known]
        counts = {"sessions": history.sessions, "prompts": history.prompts, "damaged": history.damaged}
        return {**counts, "candidates": candidates, "saved": saved, "known": known}


def propose(project: Project, tally: Tally) -> Lesson:
    """A new list, numbered from 1."""
    history = read_history(project, _phrases(project), tally)
    unknown = with_cache(project, lambda cache: list(islice(_unknown(cache, history.candidates), MOST_PROPOSALS)))
    if folder := project.local_folder():
        last = LastList(until=history.newest, digests=[digest(candidate.text) for candidate in unknown])
        with files.about(project.shown(path := os.path.join(folder, LAST_LIST))):
            files.write_text(path, last.model_dump_json())
    return Lesson(history, [Proposal(number, candidate) for number, candidate in enumerate(unknown, 1)], len(unknown))


def as_last_listed(project: Project, tally: Tally) -> Lesson:
    """The last list with the numbers that it had, whatever was said or saved since. With none, a new one."""
    last = _last_list(project)
    if not (last and last.digests):
        return propose(project, tally)
    history = read_history(project, _phrases(project), tally, last.until)
    by_digest = {digest(candidate.text): candidate for candidate in history.candidates}
    found = {number: by_digest[key] for number, key in enumerate(last.digests, 1) if key in by_digest}
    unknown = with_cache(project, lambda cache: list(_unknown(cache, list(found.values()))))
    return Lesson(
        history, [Proposal(number, one, one not in unknown) for number, one in found.items()], len(last.digests)
    )


def pick(lesson: Lesson, numbers: Sequence[int]) -> list[Proposal]:
    """Every number is checked before anything is saved."""
    by_number = {proposal.number: proposal for proposal in lesson.proposals}
    for number in numbers:
        if not 1 <= number <= lesson.listed:
            raise Problem("no_such_proposal", number=number, count=lesson.listed)
        if number not in by_number:
            raise Problem("proposal_gone", number=number)
    return [by_number[number] for number in sorted(set(numbers))]


def save(project: Project, proposal: Proposal, layer: str, by_agent: bool) -> Saved:
    if proposal.is_known:
        return Saved(proposal, None)
    candidate, snapshot = proposal.candidate, Snapshot(project, project.folder_for(layer))
    # "I'll run the dev server myself" matters in tasks that share no word with it, so routing would miss it.
    # `user` notes are core. In the team's layer they would reach their author alone.
    is_habit = candidate.type == "feedback" and candidate.sessions > 1 and layer != TEAM
    note_type = "user" if is_habit else candidate.type
    is_full = note_type == "user" and len(lifecycle.current(snapshot, "user")) >= snapshot.config.cap("user")
    request = Request(
        candidate.text,
        "feedback" if is_full else note_type,
        layer=layer,
        source="user",
        provenance={"captured": "past-sessions"},
    )
    return Saved(proposal, (add_for_agent if by_agent else add)(project, request), is_full)


def _phrases(project: Project) -> Phrases:
    return with_cache(project, lambda cache: refresh(cache).phrases())


def _last_list(project: Project) -> LastList | None:
    with suppress(OSError, Problem, ValidationError):
        if folder := project.local_folder():
            return LastList.model_validate_json(files.read_text(os.path.join(folder, LAST_LIST)))
    return None


def _unknown(cache: Cache, candidates: list[Candidate]) -> Iterator[Candidate]:
    """Those that no note or rule file says. What was archived or muted has been turned down, and counts as said."""
    stack = read_stack(refresh(cache))
    aside = [note for one in stack.snapshots for note in one.archive.notes if one.is_mine(note)]
    aside += filter(stack.is_muted, [*stack.notes, *stack.rules.notes])
    for candidate in candidates:
        scores = score(cache.terms, candidate.text)
        closest = [cache.entry(NOTE, note.name) for note in scores.notes[:CLOSEST]]
        closest += [cache.entry(RULE, section.name) for section in scores.sections[:CLOSEST]]
        texts = [*(note.text for note in aside), *(part for one in closest if one for part in _parts(one.text))]
        if "same" not in relations(candidate.text, {text: text for text in texts}, cache.phrases()).values():
            yield candidate


def _parts(text: str) -> Iterator[str]:
    """The text, and each line, sentence and quotation of it. `relations` reads only the opening of what it is given."""
    yield text
    for line in filter(None, (line.lstrip(" \t-*+>") for line in text.splitlines())):
        yield from (line, *QUOTATION.findall(line), *(line[start:end].strip() for start, end in split_sentences(line)))
