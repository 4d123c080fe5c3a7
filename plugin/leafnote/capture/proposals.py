"""Propose notes from past prompts: what was said to last, and what recurs across sessions."""

from __future__ import annotations

from collections.abc import Iterable

from leafnote.capture.habits import is_repeat, terms_of
from leafnote.capture.judge import judge
from leafnote.hosts.sessions import PastPrompt
from leafnote.system.record import Record
from leafnote.text.secrets import redact
from leafnote.text.sentences import sentences
from leafnote.text.signs import Phrases

# These bound the memory, and the work for one prompt, however long the history is.
_MOST_WISHES = 4000
_MOST_PROPOSALS = 300
_MOST_PER_TERM = 20
_MOST_SESSIONS_KEPT = 64


class Proposal(Record):
    """A note to propose: its text and type, how many sessions said it, and when it was last said."""

    text: str
    type: str
    sessions: int
    last: float


class _Wish:
    """All the times that one thing was said.

    `is_rule`: at least once, it was worth a note by itself. `outright`: at least once, it was said to last.
    """

    def __init__(self, text: str, type: str, terms: list[str]) -> None:
        self.proposal = Proposal(text, type, 0, 0)
        self.terms = terms
        self.is_rule = False
        self.outright = False
        self.sessions: list[str] = []

    def count(self, session: str, at: float) -> None:
        self.proposal.last = max(self.proposal.last, at)
        if session not in self.sessions:
            self.sessions = [session, *self.sessions[:_MOST_SESSIONS_KEPT]]
            self.proposal.sessions += 1

    def rank(self) -> tuple[int, bool, float]:
        return self.proposal.sessions, self.outright, self.proposal.last


class Proposer:
    """Takes prompts one by one, in any order, and keeps only what it may propose."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._wishes: list[_Wish] = []
        self._by_term: dict[str, list[_Wish]] = {}

    def see(self, prompt: str, session: str, at: float, is_scripted: bool = False) -> None:
        """Judge a prompt whose secrets are already masked. What a script repeats is no habit."""
        verdict = judge(prompt, self._phrases, with_instructions=True)
        if is_scripted and not (verdict.draft and verdict.draft.outright):
            return
        session = "script" if is_scripted else session
        if draft := verdict.draft:
            for rule in draft.rules or [draft.text]:
                terms = (terms_of(sentence, self._phrases) for sentence in sentences(rule, self._phrases))
                wish = self._wish(rule, draft.type, sorted(set().union(*terms)))
                if not wish.is_rule:
                    wish.is_rule, wish.proposal.text, wish.proposal.type = True, rule, draft.type
                wish.outright |= draft.outright
                wish.count(session, at)
        else:
            for instruction in verdict.instructions:
                wish = self._wish(instruction.text, instruction.type, instruction.terms)
                # The shortest wording holds least of the task that it came with.
                if not wish.is_rule and len(instruction.text) < len(wish.proposal.text):
                    wish.proposal.text = instruction.text
                wish.count(session, at)

    def best(self, limit: int) -> list[Proposal]:
        """At most `limit` proposals, the best first."""
        ranked = sorted(self._wishes, key=_Wish.rank, reverse=True)
        return [wish.proposal for wish in ranked if wish.outright or wish.proposal.sessions > 1][:limit]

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


def propose(prompts: Iterable[PastPrompt], phrases: Phrases) -> list[Proposal]:
    """Many more than are listed, since memory may say most of them already."""
    proposer = Proposer(phrases)
    for prompt in prompts:
        proposer.see(redact(prompt.text), prompt.session, prompt.at, prompt.is_scripted)
    return proposer.best(_MOST_PROPOSALS)
