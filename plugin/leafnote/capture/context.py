"""Read each sentence in the light of the others in its prompt."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.sentences import Sentence

# Sizes in words of substance, chosen on the prompts in benchmarks/data/capture/.
_LEAST_SUBSTANCE = 1
LEAST_ANTECEDENT = 2
_LEAST_STATEMENT = 5
_BRIEF_PROMPT = 3
_LONG_PROMPT = 60
# Text on more lines than this may be a paste, unless a heading such as "House rules:" claims it.
_MOST_LINES = 3

ASKING = frozenset(("question", "task", "text_task"))
PASSING = ASKING | {"limiter", "local"}
_NOT_TELLING = PASSING | {"report", "hearsay"}


def in_context(said: list[Sentence]) -> list[set[str]]:
    """Each sentence's signs, with those that it takes over from the rest of the prompt."""
    everywhere = {key for sentence in said for key in sentence.keys}
    substance = sum(sentence.substance() for sentence in said)
    clauses = sum(len(sentence.clause_starts()) for sentence in said)
    many_lines = len({sentence.line for sentence in said}) > _MOST_LINES
    telling = substance >= _LEAST_STATEMENT and not everywhere & _NOT_TELLING
    result: list[set[str]] = []
    heading: set[str] = set()
    for at, sentence in enumerate(said):
        if at and is_heading(said, at - 1):
            heading = said[at - 1].keys & {"request", "scope", "policy", "place", "limiter"}
        elif not sentence.listed:
            heading = set()
        keys = sentence.keys | heading | _from_neighbours(said, at)
        if everywhere & ASKING:
            keys.add("amid_task")
        if substance <= _BRIEF_PROMPT:
            keys.add("brief")
        if clauses > 1:
            keys.add("compound")
        if substance > _LONG_PROMPT or (many_lines and not heading):
            keys.add("long")
        elif telling and not any(sign.key == "imperative" and sign.start == 0 for sign in sentence.signs):
            keys.add("statement")
        result.append(keys)
    return result


def _from_neighbours(said: list[Sentence], at: int) -> set[str]:
    keys: set[str] = set()
    if at:
        before = said[at - 1]
        keys |= before.keys & {"rebuke", "repeat", "praise", "assent"}
        if is_the_complaint(before):
            keys |= before.keys & {"craft"}
    for after in said[at + 1 : at + 2]:
        # An afterthought ("Just this once.", "No exceptions.") belongs to the sentence before it.
        if after.substance() <= _LEAST_SUBSTANCE and "imperative" not in after.keys:
            keys |= after.keys & {"limiter", "hedge", "absolute"}
    return keys


def is_heading(said: list[Sentence], at: int) -> bool:
    """Whether it announces what follows. "Remember that." does so only with nothing before it to refer to."""
    sentence = said[at]
    if sentence.ends_in_colon:
        return True
    announces = "request" in sentence.keys or any(after.listed for after in said[at + 1 : at + 2])
    return announces and is_bare(sentence) and (at == 0 or is_bare(said[at - 1]))


def is_bare(sentence: Sentence) -> bool:
    return sentence.substance() < _LEAST_SUBSTANCE


def dangles(sentence: Sentence) -> bool:
    """Whether it says "that" or "like this" with nothing before it to stand for."""
    sign = sentence.first("keep") or sentence.first("dangling")
    return sign is not None and sentence.part(0, sign.start).substance() < LEAST_ANTECEDENT


def is_the_complaint(sentence: Sentence) -> bool:
    """Whether it names the mistake that the next sentence corrects."""
    complains = bool(sentence.keys & {"rebuke", "repeat"}) and not sentence.keys & PASSING
    return complains and sentence.substance() > LEAST_ANTECEDENT and not dangles(sentence)
