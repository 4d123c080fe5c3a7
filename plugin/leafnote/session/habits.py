"""Count the sessions in which the user gives one instruction. Only digests of its words are kept."""

from __future__ import annotations

from leafnote.capture.habits import SESSIONS_FOR_A_HABIT, is_repeat
from leafnote.text.plain import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.habits import Instruction
    from leafnote.session.state import State

SEEN, NOTICED, SAVED = "seen", "noticed", "saved"


class Habit:
    """An instruction that recurs. `is_new` the first time that it is noticed."""

    def __init__(self, text: str, sessions: int, is_new: bool) -> None:
        self.text = text
        self.sessions = sessions
        self.is_new = is_new


def count(state: State, session: str, instructions: list[Instruction]) -> Habit | None:
    """Take note of a prompt's instructions. Gives the commonest of those that this session makes, or keeps, a habit."""
    rows = state.run("SELECT session, terms, status FROM instructions")
    earlier = [(other, terms.split(), status) for other, terms, status in rows]
    habits = []
    for instruction in instructions:
        terms = list(map(digest, instruction.terms))
        alike = [(other, status) for other, their_terms, status in earlier if is_repeat(terms, their_terms)]
        sessions = {other for other, _ in alike}
        if session in sessions or any(status == SAVED for _, status in alike):
            continue
        earlier.append((session, terms, SEEN))
        state.append("instructions", "INSERT INTO instructions VALUES (NULL, ?, ?, ?)", session, " ".join(terms), SEEN)
        if len(sessions) + 1 >= SESSIONS_FOR_A_HABIT:
            habits.append((Habit(instruction.text, len(sessions) + 1, all(s == SEEN for _, s in alike)), terms))
    if not habits:
        return None
    habit, terms = max(habits, key=lambda pair: (pair[0].is_new, pair[0].sessions))
    state.run("UPDATE instructions SET status = ? WHERE terms = ?", NOTICED, " ".join(terms))
    return habit


def settle(state: State, session: str) -> None:
    """The agent has saved the habit that this session noticed, so it needs no more hints."""
    state.run("UPDATE instructions SET status = ? WHERE session = ? AND status = ?", SAVED, session, NOTICED)
