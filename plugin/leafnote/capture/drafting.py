"""Put a note together from the person's own sentences."""

from __future__ import annotations

from leafnote.memory.queue import Waiting
from leafnote.text.signs import is_ideograph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.text.sentences import Sentence

_LEAD_INS = ("filler", "joiner", "request", "aside", "decree")
_PASSING = ("question", "task", "limiter", "local")
# In words of substance: what "that" can stand for, and what is worth adding to a rule as its explanation.
_LEAST_CONTEXT = 2


class Draft:
    """A note to be: the person's own lasting words, the note's type, and the kind of feedback.

    `rules` holds each rule of a text that has several, since the agent may save one and miss another.
    `outright`: the person said that it is to last, and did not just word it as a rule.
    """

    def __init__(self, text: str, type: str, kind: str, rules: list[str] | None = None, outright: bool = False) -> None:
        self.text = text
        self.type = type
        self.kind = kind
        self.rules = rules or []
        self.outright = outright

    def waiting(self, said_at: float) -> Waiting:
        return Waiting(0, said_at, self.rules or [self.text], self.type, self.kind)


def drafted(said: list[Sentence], kinds: dict[int, str], outright: bool) -> Draft | None:
    """The note for the sentences at the keys of `kinds`, unless none makes sense without the conversation."""
    passages: list[list[Sentence]] = []
    for at in kinds:
        passage = _passage(said, at, kinds)
        if new := [sentence for sentence in passage if not any(sentence in earlier for earlier in passages)]:
            passages.append(new)
    if not passages:
        return None
    chosen = [sentence for passage in passages for sentence in passage]
    kind = next(iter(kinds.values()))
    rules = [_wording(passage) for passage in passages] if len(passages) > 1 else []
    return Draft(_wording(chosen), _type(passages, kind), kind, rules, outright)


def _passage(said: list[Sentence], at: int, kinds: dict[int, str]) -> list[Sentence]:
    """The sentences that a note of `said[at]` needs."""
    sentence = said[at]
    before = [other for other in said[max(0, at - 1) : at] if other.line == sentence.line and _informs(other)]
    after = [other for other in said[at + 1 : at + 2] if at + 1 not in kinds and _informs(other)]
    if not sentence.substance():
        # A bare "Remember this." points back or ahead. After several sentences, nobody can tell at which.
        return (before or after) if "request" in sentence.keys and at <= 1 else []
    if sentence.source.rstrip().endswith((":", "：")):
        return []
    if _dangles(sentence):
        return [*before, sentence] if before else []
    # What follows a rule explains it, unless it is another order.
    return [sentence, *(other for other in after if other.line == sentence.line and "imperative" not in other.keys)]


def _informs(sentence: Sentence) -> bool:
    return sentence.keys.isdisjoint(_PASSING) and sentence.substance() >= _LEAST_CONTEXT and not _dangles(sentence)


def _dangles(sentence: Sentence) -> bool:
    """Whether it says "that" or "like this" with nothing before it to stand for."""
    stated = sentence.without_opening(*_LEAD_INS)
    sign = stated.first("keep", "dangling")
    return sign is not None and stated.part(0, sign.start).substance() < _LEAST_CONTEXT


def _type(passages: list[list[Sentence]], kind: str) -> str:
    signs = [{key for sentence in passage for key in sentence.keys} for passage in passages]
    personal = {"person", "profile", "preference"} if kind == "request" else {"person"}
    if all(keys & personal for keys in signs):
        return "user"
    keys = set().union(*signs)
    # Only feedback expires, so a note gets another type only if it was asked for and gives no order.
    if kind != "request" or keys & {"imperative", "directive", "prohibition", "always", "trigger", "decree"}:
        return "feedback"
    return "reference" if "pointer" in keys else "project" if keys & {"fact", "custom", "place"} else "feedback"


def _wording(sentences: list[Sentence]) -> str:
    """Join the sentences, each without the request around it."""
    text = ""
    for sentence in sentences:
        if text and text[-1] not in "。！？":
            text += " " if text[-1] in ".!?" else "；" if any(map(is_ideograph, text)) else "; "
        text += _without_closing_request(sentence.without_opening(*_LEAD_INS)).text
    return text


def _without_closing_request(sentence: Sentence) -> Sentence:
    """Drop a last clause such as ", keep that in mind"."""
    start = sentence.clause_starts()[-1]
    last = sentence.part(start)
    return sentence.part(0, start) if start and "request" in last.keys and not last.substance() else sentence
