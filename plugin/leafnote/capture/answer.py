"""What the reader may answer, and what becomes of it. An answer is untrusted text."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, OnErrorOmit, ValidationError

from leafnote.capture import inbox
from leafnote.capture.asking import answer_in
from leafnote.capture.autosave import dated
from leafnote.capture.inbox import BY_READER, FROM_PAST, SURE, Candidate
from leafnote.capture.turns import Turn
from leafnote.memory import outbox
from leafnote.memory.contents import SAME_TEXT
from leafnote.memory.fields import as_word
from leafnote.memory.memory import HOOK, USER, Change, Memory, facts
from leafnote.memory.new_note import NewNote
from leafnote.memory.note import AUTO, Note
from leafnote.memory.places import PRIVATE, TYPES
from leafnote.memory.queue import capture_setting
from leafnote.memory.state import State, read_rows
from leafnote.memory.triggers import command_pattern, path_pattern
from leafnote.problem import Problem
from leafnote.text.names import free_name

MOST_NOTES = 20  # Of one answer, that are saved unasked.
LIKE_TURNED_DOWN = 0.5  # From this likeness to a text that the user turned down, a note waits for their word.
LONGEST_STANDING = 400  # A longer note does not join every session merely because it was said again.
CLOCK_SLACK = 2  # Seconds by which a file's time may lag behind the clock.

Words = Annotated[list[OnErrorOmit[Annotated[str, Field(max_length=200)]]], AfterValidator(lambda given: given[:20])]
Ids = Annotated[list[int], BeforeValidator(lambda given: given if isinstance(given, list) else [given])]
Loose = BeforeValidator(lambda given: as_word(str(given)).strip(" ."))


class Said(BaseModel):
    cites: Ids = Field(alias="from")


class Repeated(Said):
    name: str = Field(min_length=1)


class Proposed(Said):
    text: str = Field(min_length=1, max_length=4000)
    sure: bool = False
    always: bool = False
    type: Annotated[Literal[TYPES], Loose] = "feedback"  # type: ignore[valid-type]
    name: str = Field("", max_length=200)
    description: str = Field("", max_length=1000)
    cues: Words = []
    paths: Words = []
    commands: Words = []
    replaces: str = ""


def strict(**properties: object) -> dict[str, object]:
    """Some providers take only a schema in which every key is required."""
    return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}


def list_of(**properties: object) -> dict[str, object]:
    return {"type": "array", "items": strict(**properties)}


TEXT, FLAG = {"type": "string"}, {"type": "boolean"}
TEXTS, FROM = {"type": "array", "items": TEXT}, {"from": {"type": "array", "items": {"type": "integer"}}}
SCHEMA = strict(
    notes=list_of(
        text=TEXT,
        **FROM,
        sure=FLAG,
        always=FLAG,
        type={"type": "string", "enum": TYPES},
        name=TEXT,
        description=TEXT,
        cues=TEXTS,
        paths=TEXTS,
        commands=TEXTS,
        replaces={"type": ["string", "null"]},
    ),
    repeated=list_of(name=TEXT, **FROM),
)

M = TypeVar("M", bound=BaseModel)


def valid(model: type[M], items: Any) -> list[M]:
    """A faulty field falls back to its default. An item that lacks what is required is left out."""
    found = []
    for item in filter(lambda item: isinstance(item, dict), items if isinstance(items, list) else []):
        for _ in range(2):
            try:
                found.append(model.model_validate(item))
                break
            except ValidationError as error:
                faulty = {detail["loc"][0] for detail in error.errors()}
                item = {key: value for key, value in item.items() if key not in faulty}
    return found


def take_answer(memory: Memory, asked: list[Turn], output: str) -> list[Change]:
    """The turns go in the same step in which their notes become candidates, so a kill neither loses nor doubles any."""
    answer, by_id = answer_in(output, "notes", "repeated"), {turn.id: turn for turn in asked}
    notes, waiting = valid(Proposed, answer.get("notes")), inbox.waiting(memory.project)
    if answer.get("notes") and not notes:
        raise Problem("reader_nonsense", said="")
    found = [_candidate(memory, one, cited) for one in notes if (cited := _cited(one, by_id))]
    repeats = [(one.name, cited) for one in valid(Repeated, answer.get("repeated")) if (cited := _cited(one, by_id))]
    repeated = [(note, cited) for name, cited in repeats if (note := inbox.sent_note(memory, name))]
    with inbox.storing(memory.project) as state:
        for number, candidate in enumerate(filter(None, found)):
            if candidate.origin == SURE and number >= MOST_NOTES:
                candidate.origin = BY_READER
            for earlier in waiting:
                is_amended = earlier.note.name and earlier.note.name in (candidate.note.name, candidate.note.replace)
                if is_amended and earlier.last <= candidate.last:  # Past sessions are read from the newest back.
                    state.run("DELETE FROM candidates WHERE id = ?", earlier.row)
            inbox.offer(state, candidate)
        for name, cited in repeats:
            for one in (one for one in waiting if one.note.name == name):
                _back_candidate(memory, state, one, cited)
        missed = {note.id: note for note, cited in repeated if _count_repeat(state, note, cited)}
        for turn in asked:
            state.run("DELETE FROM turns WHERE id = ?", turn.id)
            state.append("read_turns", "REPLACE INTO read_turns VALUES (?)", turn.mark)
    for note in missed.values():
        if _is_ours(note) and not note.always and len(note.text) <= LONGEST_STANDING:
            _tell(memory, "now_standing", facts(memory.make_standing(note)))  # Routing did not bring it in time.
    for note in (note for note, cited in repeated if not cited[0].is_past):
        memory.renew(note)
    return save_sure(memory)


def _may_save_unasked(memory: Memory, text: str) -> bool:
    return capture_setting(memory.config.capture) == "auto" and memory.likeness_to_turned_down(text) < LIKE_TURNED_DOWN


def _cited(said: Said, by_id: dict[int, Turn]) -> list[Turn]:
    return [by_id[number] for number in said.cites if number in by_id]


def _is_ours(note: Note) -> bool:
    return note.automatic and note.layer == PRIVATE


def _candidate(memory: Memory, one: Proposed, cited: list[Turn]) -> Candidate | None:
    new = NewNote(one.text, one.type, one.name, one.description, cues=one.cues, always=one.always, replace=one.replaces)
    new.paths, new.commands = one.paths, one.commands
    new.metadata = {"captured": "reader", "host": cited[0].host}
    try:
        new = dated(memory, new, cited[-1].at).masked()
    except Problem:
        return None
    new.paths, new.commands = _compiling(path_pattern, new.paths), _compiling(command_pattern, new.commands)
    old = inbox.sent_note(memory, new.replace)
    if memory.likeness_to_turned_down(new.text) >= SAME_TEXT:
        return None
    if not (old and old.name == new.name):  # A private note would hide its namesake in another layer.
        new.name = free_name(new.name, {note.name.lower() for note in memory.notes if note.layer != PRIVATE})
    is_sure = one.sure and _may_save_unasked(memory, new.text) and (old is None or _is_ours(old))
    origin = FROM_PAST if cited[0].is_past else SURE if is_sure else BY_READER
    sessions = {turn.session for turn in cited}
    return Candidate(new, len(sessions), max(turn.at for turn in cited), origin, cited[-1].session)


def _compiling(compile: Callable[[str], object], patterns: Sequence[str]) -> list[str]:
    found = []
    for pattern in patterns:
        with suppress(Problem):
            compile(pattern)
            found.append(pattern)
    return found


def _count_repeat(state: State, note: Note, cited: list[Turn]) -> bool:
    """Once for each later session. The agent may have saved the note from this very turn."""
    later = (t for t in cited if note.modified < t.at or (note.created or date.max) < date.fromtimestamp(t.at))
    counted = False
    for session in {turn.session for turn in later if not turn.is_past}:
        if not state.run("SELECT 1 FROM sayings WHERE name = ? AND session = ?", note.id, session):
            state.append("sayings", "INSERT INTO sayings VALUES (?, ?, 1)", note.id, session)
            counted = True
    return counted


def _back_candidate(memory: Memory, state: State, one: Candidate, cited: list[Turn]) -> None:
    """What seemed doubtful is sure once another session has said it too."""
    if more := {turn.session for turn in cited} - {one.session}:
        is_plain = not (one.note.replace or cited[0].is_past or one.origin == inbox.BY_RULES)
        origin = SURE if is_plain and _may_save_unasked(memory, one.note.text) else one.origin
        update = "UPDATE candidates SET sessions = sessions + ?, origin = ?, last = max(last, ?) WHERE id = ?"
        state.run(update, len(more), origin, cited[-1].at, one.row)


def save_sure(memory: Memory) -> list[Change]:
    """Also those that a full disk or a kill left over. Each is told of before its candidate goes."""
    changes = []
    for candidate in (one for one in inbox.waiting(memory.project) if one.origin == SURE):
        with memory.writing(memory.project.private):
            change = _save(memory, candidate)
        if change:
            changes.append(change)
            _tell_saved(memory, change)
            with State(memory.project) as state:
                state.append("sayings", "REPLACE INTO sayings VALUES (?, ?, 0)", change.note.id, candidate.session)
        inbox.remove(memory.project, candidate)
    if changes and memory.project.teams:
        _tell(memory, "share_several", {"names": " ".join(change.note.name for change in changes)})
    return changes


def _save(memory: Memory, candidate: Candidate) -> Change | None:
    """An amendment reads much like the note that it replaces, and is not that note."""
    old = inbox.sent_note(memory, candidate.note.replace)
    new = replace(candidate.note, layer=PRIVATE, source=AUTO, replace=old.id if old and _is_ours(old) else "")
    if twin := next((note for note in memory.notes + memory.evicted if note.body.strip() == new.text.strip()), None):
        was_told = read_rows(memory.project, "SELECT 1 FROM sayings WHERE name = ?", twin.id)
        if was_told or not _is_ours(twin) or twin.modified < candidate.last - CLOCK_SLACK:
            return None
        is_left = new.replace not in ("", twin.id)  # This very save was cut short.
        return Change(twin, replaced=memory.archive(new.replace, PRIVATE).note if is_left else None)
    is_said = memory.is_muted_text(new.text) or (not old and memory.related(new.summed_up)[0])
    return None if is_said else memory.put(new)


def _tell(memory: Memory, key: str, values: dict[str, str]) -> None:
    """The user sees what their own command prints, and not what the child or the agent's does."""
    if memory.actor != USER:
        outbox.leave(memory.project, outbox.NEWS, {"key": key, **values})


def _tell_saved(memory: Memory, change: Change) -> None:
    _tell(memory, "saved", facts(change.note))
    if memory.actor == HOOK:  # For an agent, `put` has told of these.
        if change.replaced:
            _tell(memory, "reader_replaced", facts(change.replaced))
        for other in change.evicted:
            _tell(memory, "evicted", {"names": other.name})
    for other in change.rivals[:1]:
        _tell(memory, "rival", facts(other))
