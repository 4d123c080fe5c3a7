"""Propose notes from past prompts: what was said to last, and what recurs across sessions."""

from __future__ import annotations

from leafnote.capture.habits import is_repeat, terms_of
from leafnote.capture.judge import judge
from leafnote.capture.sentences import sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.signs import Phrases

# These bound the memory, and the work for one prompt, however long the history is.
_MOST_WISHES = 4000
_MOST_PER_TERM = 20
_MOST_SESSIONS_KEPT = 64


class Candidate:
    """A note to propose: its text and type, how many sessions said it, and when it was last said."""

    def __init__(self, text: str, type: str, sessions: int, last: float) -> None:
        self.text = text
        self.type = type
        self.sessions = sessions
        self.last = last


class _Wish:
    """All the times that one thing was said.

    `is_rule`: at least once, it was worth a note by itself. `outright`: at least once, it was said to last.
    """

    def __init__(self, text: str, type: str, terms: list[str]) -> None:
        self.candidate = Candidate(text, type, 0, 0)
        self.terms = terms
        self.is_rule = False
        self.outright = False
        self.sessions: list[str] = []

    def count(self, session: str, at: float) -> None:
        self.candidate.last = max(self.candidate.last, at)
        if session not in self.sessions:
            self.sessions = [session, *self.sessions[:_MOST_SESSIONS_KEPT]]
            self.candidate.sessions += 1

    def rank(self) -> tuple[int, bool, float]:
        return self.candidate.sessions, self.outright, self.candidate.last


class Proposer:
    """Takes prompts one by one, in any order, and keeps only what it may propose."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._wishes: list[_Wish] = []
        self._by_term: dict[str, list[_Wish]] = {}

    def see(self, prompt: str, session: str, at: float) -> None:
        """Judge a prompt whose secrets are already masked."""
        verdict = judge(prompt, self._phrases)
        if draft := verdict.draft:
            for rule in draft.rules or [draft.text]:
                terms = (terms_of(sentence, self._phrases) for sentence in sentences(rule, self._phrases))
                wish = self._wish(rule, draft.type, sorted(set().union(*terms)))
                if not wish.is_rule:
                    wish.is_rule, wish.candidate.text, wish.candidate.type = True, rule, draft.type
                wish.outright |= draft.outright
                wish.count(session, at)
        else:
            for instruction in verdict.instructions:
                wish = self._wish(instruction.text, instruction.type, instruction.terms)
                # The shortest wording holds least of the task that it came with.
                if not wish.is_rule and len(instruction.text) < len(wish.candidate.text):
                    wish.candidate.text = instruction.text
                wish.count(session, at)

    def best(self, limit: int) -> list[Candidate]:
        """At most `limit` proposals, the best first."""
        ranked = sorted(self._wishes, key=_Wish.rank, reverse=True)
        return [wish.candidate for wish in ranked if wish.outright or wish.candidate.sessions > 1][:limit]

    def _wish(self, text: str, type: str, terms: list[str]) -> _Wish:
        """The wish that these terms repeat, or else a new one."""
        for term in terms:
            for wish in self._by_term.get(term, ()):
                if is_repeat(terms, wish.terms):
                    return wish
        if len(self._wishes) >= _MOST_WISHES:
            self._forget_the_weaker_half()
        self._keep(wish := _Wish(text, type, terms))
        return wish

    def _keep(self, wish: _Wish) -> None:
        self._wishes.append(wish)
        for term in wish.terms:
            self._by_term[term] = [*self._by_term.get(term, ())[-_MOST_PER_TERM:], wish]

    def _forget_the_weaker_half(self) -> None:
        stronger = sorted(self._wishes, key=_Wish.rank)[_MOST_WISHES // 2 :]
        self._wishes, self._by_term = [], {}
        for wish in stronger:
            self._keep(wish)
