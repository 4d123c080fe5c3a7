"""The reader: a model reads the person's turns, and answers with the notes that should last."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import accumulate

from leafnote.cache.cache import Cache, with_cache
from leafnote.cache.fresh import refresh
from leafnote.cache.records import EVICTED, NOTE
from leafnote.capture import asking, inbox, turns
from leafnote.capture.answer import SCHEMA, save_sure, take_answer
from leafnote.capture.judge import judge
from leafnote.capture.turns import FIELDS, NOT_PAUSED, UNREAD, Turn
from leafnote.hosts.host import UNKNOWN
from leafnote.hosts.sessions import PastPrompt
from leafnote.memory.memory import Change, Memory
from leafnote.memory.state import State, read_rows
from leafnote.problem import Problem
from leafnote.recall.scoring import score
from leafnote.system.disk import digest
from leafnote.text.plain import clip, utf8_bytes

# The size of a request, in bytes. With these, a real prompt costs about what docs/benchmarks.md gives.
MOST_TURNS, MESSAGE_BYTES, NOTE_BYTES = 30, 24_000, 4500
WHOLE_NOTES, LONGEST_WHOLE, LONGEST_BRIEF = 4, 2000, 110  # The closest notes go whole, since one may be amended.
CALLS_OF_A_CHILD = 5


def unread(memory: Memory, with_paused: bool = True) -> list[Turn]:
    query = f"SELECT {FIELDS} {UNREAD} AND {NOT_PAUSED} ORDER BY id"
    found = (Turn(*row) for row in read_rows(memory.project, query, float("inf") if with_paused else time.time()))
    return [turn for turn in found if with_paused or turn.provider != UNKNOWN]


def unread_past(memory: Memory, prompts: Iterable[PastPrompt]) -> list[Turn]:
    """The newest sessions first, since what they say is most likely to hold. A script's are left out."""
    seen = {mark for (mark,) in read_rows(memory.project, f"SELECT mark FROM read_turns UNION SELECT mark {UNREAD}")}
    sessions: dict[str, list[Turn]] = {}
    for prompt in (one for one in prompts if not one.is_scripted):
        host, _, session = prompt.session.partition(" ")
        turn = turns.new_turn(session, prompt.at, host, prompt.text)
        if turn.user and turn.mark not in seen and not judge(prompt.text, memory.phrases).unsaved:
            seen.add(turn.mark)
            turn.is_past = True
            sessions.setdefault(prompt.session, []).append(turn)
    newest_first = sorted(sessions.values(), key=lambda session: -max(turn.at for turn in session))
    return [turn for session in newest_first for turn in sorted(session, key=lambda turn: turn.at)]


def _first(waiting: list[Turn], most: int = MOST_TURNS) -> list[Turn]:
    """As many as go in one request."""
    sizes = accumulate(utf8_bytes(turn.user + turn.agent) for turn in waiting[:most])
    return [turn for turn, size in zip(waiting, sizes, strict=False) if size <= MESSAGE_BYTES]


def request_for(memory: Memory, batch: list[Turn]) -> dict[str, object]:
    if batch[0].is_past:
        with inbox.storing(memory.project) as state:
            state.run("DELETE FROM turns WHERE is_past")
            for turn in batch:  # Its words stay in the transcript alone.
                turn.id = turns.keep(state, Turn(**{**vars(turn), "user": ""}))
    in_order = sorted(batch, key=lambda turn: min(other.id for other in batch if other.session == turn.session))
    return {
        "instructions": memory.templates("reader.instructions", language=memory.config.language_name),
        "schema": SCHEMA,
        "notes": with_cache(memory.project, lambda cache: _known(refresh(cache), batch)),
        "messages": [
            {"id": turn.id, "session": digest(turn.session), "user": turn.user, "agent": turn.agent}
            for turn in in_order
        ],
    }


def _known(cache: Cache, batch: list[Turn]) -> list[dict[str, str]]:
    """The notes that the turns may repeat or amend, the closest first, and the candidates that wait."""
    notes = {note.name: note for kind in (EVICTED, NOTE) for note in cache.entries(kind)}
    closeness = dict.fromkeys(notes, 0.0)
    for turn in batch:
        for one in score(cache.terms, f"{turn.user}\n{turn.agent}").notes:
            closeness[one.name] = max(closeness.get(one.name, 0), one.score)
    ranked, core = sorted(notes, key=lambda name: -closeness[name]), set(cache.summary().core_notes)
    texts = {name: clip(notes[name].text, LONGEST_WHOLE) for name in ranked[:WHOLE_NOTES] if closeness[name]}
    briefs = [(name, notes[name].description) for name in ranked if name in core]
    briefs += [(one.note.name, one.note.description) for one in inbox.waiting(cache.project) if one.note.name][-10:]
    for name, text in briefs + [(name, notes[name].description) for name in ranked]:
        texts.setdefault(name, clip(text, LONGEST_BRIEF))
    sizes = accumulate(utf8_bytes(name + text) for name, text in texts.items())
    fitting = zip(texts.items(), (0, *sizes), strict=False)
    return [{"name": name, "text": text} for (name, text), before in fitting if before < NOTE_BYTES]


def hand_out(memory: Memory, waiting: list[Turn]) -> dict[str, object]:
    """The next request, for an agent that is the reader itself."""
    request = request_for(memory, batch := _first(waiting))
    with inbox.storing(memory.project) as state:
        state.run("UPDATE turns SET is_asked = id IN (SELECT value FROM json_each(?))", str([one.id for one in batch]))
    return request


def handed_out(memory: Memory) -> list[Turn]:
    if not (rows := read_rows(memory.project, f"SELECT {FIELDS} FROM turns WHERE is_asked")):
        raise Problem("no_request")
    return [Turn(*row) for row in rows]


def _read(memory: Memory, batch: list[Turn], is_capped: bool = False) -> list[Change]:
    """One call. The caller is the only reader."""
    output = asking.ask(memory, request_for(memory, batch), batch[0].host, batch[0].provider, is_capped)
    saved = take_answer(memory, batch, output)
    with State(memory.project) as state:
        for turn in batch:
            state.run("DELETE FROM pauses WHERE host = ? AND provider = ?", turn.host, turn.provider)
    return saved


def read_all(memory: Memory, waiting: list[Turn], done: Callable[[list[Change], int], None]) -> list[Problem]:
    """For `learn`, which neither the cap nor a pause holds back. One host's failure does not stop another's turns."""
    problems = []
    while waiting:
        batch = _first(_same_route(memory, waiting))
        try:
            done(_read(memory, batch), len(batch))
        except Problem as problem:
            problems.append(problem)
            batch = _same_route(memory, waiting)
        waiting = [turn for turn in waiting if turn not in batch]
    return problems


def _same_route(memory: Memory, waiting: list[Turn]) -> list[Turn]:
    """The turns that go to the same model as the first."""
    first, is_by_host = waiting[0], memory.config.reader == turns.HOST
    return [turn for turn in waiting if not is_by_host or (turn.host, turn.provider) == (first.host, first.provider)]


def read_unasked(memory: Memory) -> None:
    """What the detached child does. The next hook tells the user what came of it."""
    with suppress(Problem), asking.only_reader(wait=0.5):
        save_sure(memory)
        for _ in range(CALLS_OF_A_CHILD):
            with State(memory.project) as state:
                if not turns.is_due(state) or not (waiting := unread(memory, with_paused=False)):
                    return
                failures = turns.failures(state, waiting[0].host, waiting[0].provider)
            route = _same_route(memory, waiting)
            try:
                # A batch that the model cannot take must not hold back all that follows.
                _read(memory, _first(route, MOST_TURNS >> min(failures, 3)), is_capped=True)
            except (Problem, OSError) as error:
                cause = memory.templates.explain(error) if isinstance(error, Problem) else f"{error}."
                if not turns.pause(memory.project, {(turn.host, turn.provider) for turn in route}, cause):
                    return
