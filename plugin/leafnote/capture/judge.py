"""Decide whether a prompt holds lasting feedback, and draft the note where that is clear."""

from __future__ import annotations

from leafnote.capture.phrases import Phrases
from leafnote.capture.rules import HINT, SAVE, Rule
from leafnote.capture.sentences import Sentence, sentences
from leafnote.capture.trimming import lasting_parts, wording

# Sizes in words of substance, chosen on the prompts in benchmarks/data/capture/.
_LEAST_SUBSTANCE = 1
_LEAST_ANTECEDENT = 2.5
_LEAST_STATEMENT = 5
_LONG_PROMPT = 60
# Text on more lines than this may be a paste, unless a heading such as "House rules:" claims it.
_MOST_LINES = 3
# In characters. A longer draft is no longer one rule, and the agent will write a better note.
_LONGEST_DRAFT = 600

# The "it" of "put it in your notes" or "make it a habit" stands for what follows.
_FORMULAS = ("request", "always")
_ASKING = frozenset(("question", "task", "text_task"))
_PASSING = _ASKING | {"limiter", "local"}
_NOT_TELLING = _PASSING | {"report", "hearsay"}


class Draft:
    """A note to be: the person's own lasting words, the note's type, and the kind of feedback."""

    def __init__(self, text: str, type: str, kind: str) -> None:
        self.text = text
        self.type = type
        self.kind = kind


class Verdict:
    """`hint`: the prompt may hold lasting feedback, in the sentences of `topic`. `drafts`: what clearly is."""

    def __init__(self, hint: bool, drafts: list[Draft], topic: str) -> None:
        self.hint = hint
        self.drafts = drafts
        self.topic = topic


def judge(prompt: str, phrases: Phrases) -> Verdict:
    said = [part for sentence in sentences(prompt, phrases) for part in lasting_parts(sentence)]
    hinted: set[int] = set()
    saved: dict[int, str] = {}
    for at, keys in enumerate(_in_context(said)):
        if rule := _first(SAVE, keys):
            hinted.add(at)
            for index in _passage(said, at):
                saved.setdefault(index, rule.kind)
        elif _first(HINT, keys):
            hinted.add(at)
    topic = wording([said[at] for at in sorted(hinted | saved.keys())])
    return Verdict(bool(hinted), _drafts(said, saved), topic)


def _first(rules: tuple[Rule, ...], keys: set[str]) -> Rule | None:
    return next((rule for rule in rules if rule.holds(keys)), None)


def _in_context(said: list[Sentence]) -> list[set[str]]:
    """Each sentence's signs, with those that it takes over from the rest of the prompt."""
    everywhere = {key for sentence in said for key in sentence.keys}
    substance = sum(sentence.substance() for sentence in said)
    lines = len({sentence.line for sentence in said})
    result: list[set[str]] = []
    heading: set[str] = set()
    for at, sentence in enumerate(said):
        before = said[at - 1] if at else None
        if before and _is_heading(before):
            heading = before.keys & {"request", "scope", "policy", "place", "limiter"}
        elif not sentence.listed:
            heading = set()
        keys = sentence.keys | heading
        if before:
            keys |= before.keys & {"rebuke", "repeat", "praise", "assent"}
        if _sets_task(sentence) or any(other.keys & _ASKING for other in said if other is not sentence):
            keys.add("amid_task")
        if any("limiter" in other.keys and _is_bare(other) for other in said[at + 1 : at + 2]):
            keys.add("limiter")
        if substance > _LONG_PROMPT or (lines > _MOST_LINES and not heading):
            keys.add("long")
        elif substance >= _LEAST_STATEMENT and not everywhere & _NOT_TELLING and not _opens_with_order(sentence):
            keys.add("statement")
        result.append(keys)
    return result


def _sets_task(sentence: Sentence) -> bool:
    """An order that follows a rule ("never edit a migration, add a new one") is part of the rule."""
    sign = sentence.first("task", "always")
    return sign is not None and sign.key == "task"


def _opens_with_order(sentence: Sentence) -> bool:
    return any(sign.key == "imperative" and sign.start == 0 for sign in sentence.signs)


def _is_bare(sentence: Sentence) -> bool:
    return sentence.substance() < _LEAST_SUBSTANCE


def _is_heading(sentence: Sentence) -> bool:
    return _is_bare(sentence) or sentence.source.rstrip().endswith((":", "："))


def _passage(said: list[Sentence], at: int) -> list[int]:
    """The sentences that a note of `said[at]` needs, or none if it cannot be understood without the conversation."""
    sentence, passage = said[at], [at]
    if sentence.source.rstrip().endswith((":", "：")):
        return []
    if _is_bare(sentence) or _dangles(sentence):
        before = said[at - 1] if at else None
        if not before or before.line != sentence.line or before.substance() < _LEAST_ANTECEDENT:
            return []
        if "praise" not in before.keys and (before.keys & _PASSING or _dangles(before)):
            return []
        passage.insert(0, at - 1)
    elif sentence.listed:
        heading = next((index for index in range(at, -1, -1) if not said[index].listed), at)
        if _is_heading(said[heading]) and not _is_bare(said[heading]):
            passage.insert(0, heading)
    for after in said[at + 1 : at + 2]:
        if after.line == sentence.line and _explains(after):
            passage.append(at + 1)
    return passage


def _dangles(sentence: Sentence) -> bool:
    """Whether it says "that" or "like this" with nothing before it to stand for."""
    sign = sentence.first("keep") or sentence.first("dangling")
    if sign and any(s.start <= sign.start and sign.end < s.end for s in sentence.signs if s.key in _FORMULAS):
        return False
    return sign is not None and sentence.part(0, sign.start).substance() < _LEAST_ANTECEDENT


def _explains(sentence: Sentence) -> bool:
    """Whether it gives the reason for the sentence before it, or what to do instead."""
    if sentence.keys & _PASSING or _is_bare(sentence):
        return False
    return bool(sentence.keys & {"reason", "contrast"}) or "imperative" not in sentence.keys


def _drafts(said: list[Sentence], saved: dict[int, str]) -> list[Draft]:
    chosen = [said[at] for at in sorted(saved)]
    text = wording(chosen)
    if not text or len(text) > _LONGEST_DRAFT:
        return []
    kind = saved[min(saved)]
    return [Draft(text, _type(chosen) if kind == "request" else "feedback", kind)]


def _type(chosen: list[Sentence]) -> str:
    keys = {key for sentence in chosen for key in sentence.keys}
    if "profile" in keys:
        return "user"
    if keys & {"imperative", "directive", "always", "trigger", "halt", "preference"}:
        return "feedback"
    if "pointer" in keys:
        return "reference"
    return "project" if keys & {"fact", "custom", "definition", "place"} else "feedback"
