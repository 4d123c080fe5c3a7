"""The candidates of `learn`: notes that wait for the user to keep, share or drop them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from itertools import islice

from leafnote.cache.cache import Cache, with_cache
from leafnote.cache.fresh import refresh
from leafnote.cache.records import NOTE, RULE
from leafnote.capture.autosave import dated
from leafnote.capture.proposals import Proposal
from leafnote.memory.contents import SAME_TEXT
from leafnote.memory.memory import Change, Memory
from leafnote.memory.new_note import NewNote
from leafnote.memory.note import Note
from leafnote.memory.project import Project
from leafnote.memory.rivals import relations
from leafnote.memory.state import State, read_rows
from leafnote.problem import Problem
from leafnote.recall.scoring import score
from leafnote.text.sentences import split_sentences

MOST_LISTED = 20  # Of the rules' proposals.
CLOSEST = 5  # The notes, and the sections, that are searched for a proposal sentence by sentence.
QUOTATION = re.compile(r'["“]([^"“”]+)["”]')
# Where a candidate comes from, in the order of the list. One that the reader is sure of is about to be saved.
ORIGINS = SURE, BY_READER, FROM_PAST, BY_RULES = "sure", "reader", "past", "rules"
SETTLED = '{"text": ""}'  # What stays of a listed candidate, so that its number is not taken for one of a new list.


@dataclass
class Candidate:
    """`number` is its place in the last list, or 0 if it has not been listed yet."""

    note: NewNote
    sessions: int
    last: float
    origin: str = BY_RULES
    session: str = ""  # In which it was first said.
    number: int = 0
    row: int = 0


@contextmanager
def storing(project: Project) -> Iterator[State]:
    """A transaction that must not be lost."""
    with State(project) as state:
        yield state
    if not state.stored:
        raise Problem("no_state", folder=project.state_folder)


def sent_note(memory: Memory, name: str) -> Note | None:
    """The note of this id that sessions get, also one that a cap pushed out."""
    return next((note for note in memory.in_force + memory.evicted if note.id == name), None)


def offer(state: State, candidate: Candidate) -> None:
    row = (candidate.origin, candidate.session, candidate.sessions, candidate.last, json.dumps(asdict(candidate.note)))
    state.append("candidates", "INSERT INTO candidates VALUES (NULL, 0, ?, ?, ?, ?, ?)", *row)


def waiting(project: Project) -> list[Candidate]:
    """The reader's come first, and within each origin those that most sessions said."""
    query = "SELECT note, sessions, last, origin, session, number, id FROM candidates WHERE note != ?"
    rows = read_rows(project, f"{query} ORDER BY sessions DESC, id", SETTLED)
    found = (Candidate(NewNote(**json.loads(note)), *rest) for note, *rest in rows)
    return sorted(found, key=lambda candidate: ORIGINS.index(candidate.origin))


def has_list(project: Project) -> bool:
    """Whether numbers were given out, even if all of them are settled."""
    return bool(read_rows(project, "SELECT 1 FROM candidates WHERE number"))


def take_proposals(memory: Memory, proposals: list[Proposal]) -> None:
    """Put what the rules propose in the place of what they proposed before."""
    found = (Candidate(dated(memory, _as_note(one), one.last), one.sessions, one.last) for one in proposals)
    unknown = with_cache(memory.project, lambda cache: list(islice(_unknown(memory, cache, found), MOST_LISTED)))
    with State(memory.project) as state:
        state.run("DELETE FROM candidates WHERE origin = ?", BY_RULES)
        for candidate in unknown:
            offer(state, candidate)


def _as_note(proposal: Proposal) -> NewNote:
    # "I'll run the dev server myself" matters in tasks that share no word with it, so routing would miss it.
    is_habit = proposal.type == "feedback" and proposal.sessions > 1
    return NewNote(proposal.text, proposal.type, always=is_habit, metadata={"captured": "past-sessions"})


def new_list(memory: Memory) -> list[Candidate]:
    """Numbered from 1. The numbers hold until the next list, whatever is saved or dropped meanwhile."""
    candidates = waiting(memory.project)
    unknown = with_cache(memory.project, lambda cache: list(_unknown(memory, cache, candidates)))
    with State(memory.project) as state:
        for candidate in candidates:
            if candidate in unknown:
                candidate.number = unknown.index(candidate) + 1
                state.run("UPDATE candidates SET number = ? WHERE id = ?", candidate.number, candidate.row)
            else:
                state.run("DELETE FROM candidates WHERE id = ?", candidate.row)
    return unknown


def pick(listed: list[Candidate], numbers: Sequence[int]) -> list[Candidate]:
    """Every number is checked before anything is saved."""
    by_number = {candidate.number: candidate for candidate in listed if candidate.number}
    if missing := [number for number in numbers if number not in by_number]:
        raise Problem("no_such_proposal", number=missing[0], numbers=", ".join(map(str, sorted(by_number))))
    return [by_number[number] for number in sorted(set(numbers))]


def is_known(memory: Memory, candidate: Candidate) -> bool:
    return not with_cache(memory.project, lambda cache: list(_unknown(memory, cache, [candidate])))


def keep(memory: Memory, candidate: Candidate, layer: str) -> Change | None:
    """None if it is left for the next hook. The note that it replaces may be in another layer, or gone."""
    old = sent_note(memory, candidate.note.replace)
    replaced = old.id if old and old.layer == layer and not old.archived else ""
    new = replace(candidate.note, layer=layer, source="user", replace=replaced)
    change = memory.add(new)
    if change and old and not new.replace:
        change.replaced = memory.archive(old.id, old.layer).note
    remove(memory.project, candidate)
    return change


def drop(memory: Memory, candidate: Candidate) -> None:
    memory.turn_down(candidate.note.text)
    remove(memory.project, candidate)


def remove(project: Project, candidate: Candidate) -> None:
    with State(project) as state:
        state.run("UPDATE candidates SET note = ? WHERE id = ?", SETTLED, candidate.row)
        state.run("DELETE FROM candidates WHERE id = ? AND NOT number", candidate.row)


def _unknown(memory: Memory, cache: Cache, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """Those that no note or rule file says. What was turned down counts as said, and so does an old archived note."""
    archived = [note for layer in memory.layers for note in layer.archive.notes if layer.is_mine(note)]
    muted = list(filter(memory.is_muted, [*memory.notes, *memory.rules.notes]))
    refresh(cache)
    for candidate in candidates:
        scores = score(cache.terms, text := candidate.note.text)
        closest = cache.named(NOTE, [note.name for note in scores.notes[:CLOSEST]])
        closest += cache.named(RULE, [section.name for section in scores.sections[:CLOSEST]])
        texts = [note.text for note in muted + archived * (candidate.origin in (FROM_PAST, BY_RULES))]
        texts += [part for one in closest if one.name != candidate.note.replace for part in _parts(one.text)]
        is_said = "same" in relations(text, {one: one for one in texts}, memory.phrases).values()
        if not is_said and memory.likeness_to_turned_down(text) < SAME_TEXT:
            yield candidate


def _parts(text: str) -> Iterator[str]:
    """The text, and each line, sentence and quotation of it. `relations` reads only the opening of what it is given."""
    yield text
    for line in filter(None, (line.lstrip(" \t-*+>") for line in text.splitlines())):
        yield from (line, *QUOTATION.findall(line), *(line[start:end].strip() for start, end in split_sentences(line)))
