"""Part the lasting words from those around them: the task of the moment, and lead-ins such as "Remember:"."""

from __future__ import annotations

from leafnote.capture.sentences import Sentence
from leafnote.capture.tokens import BREAK, is_ideograph

_OF_THE_MOMENT = frozenset(("task", "limiter", "local", "question", "report"))
_ANCHORS = ("request", "scope", "always", "policy", "custom", "preference", "trigger", "halt", "keep")


def lasting_parts(sentence: Sentence) -> list[Sentence]:
    """Cut a sentence such as "fix this, and from now on lint first" where the passing and the lasting meet."""
    if "polite" in sentence.keys and sentence.keys & {"request", "scope", "always", "halt"}:
        # "Can you remember that ...?" asks for no answer.
        sentence.signs = [sign for sign in sentence.signs if sign.key != "question"]
        sentence.keys.discard("question")
    anchor = sentence.first("scope") or sentence.first(*_ANCHORS)
    if anchor is None:
        return [sentence]
    joints = {sign.start for sign in sentence.signs if sign.key == "joiner"}
    clauses = sentence.clause_starts()
    start = max(at for at in (*clauses, *joints) if at <= anchor.start)
    if not _is_set_apart(sentence.part(0, start), sentence.part(start), anchor.key):
        start = 0
    end = next((at for at in clauses if at >= anchor.end and _turns_away(sentence, anchor.end, at)), None)
    parts = [sentence.part(0, start), sentence.part(start, end), *([sentence.part(end)] if end else [])]
    return [part for part in parts if part.tokens]


def _is_set_apart(before: Sentence, rest: Sentence, anchor: str) -> bool:
    if before.keys.intersection(_ANCHORS) or not before.keys & _OF_THE_MOMENT:
        return False
    if anchor == "scope":
        # A rule that leans on the words before it ("..., so avoid it in future") must keep them.
        return bool(before.keys & {"task", "limiter", "question"}) or "dangling" not in rest.keys
    return anchor == "request" and "limiter" not in before.keys and rest.substance() > 0


def _turns_away(sentence: Sentence, anchor_end: int, start: int) -> bool:
    """Whether the clause at `start` leaves a complete rule behind for the business of the moment."""
    end = next((at for at in sentence.clause_starts() if at > start), None)
    clause, said = sentence.part(start, end), sentence.part(0, start)
    if sentence.part(anchor_end, start).substance() < 1 or clause.keys.intersection(_ANCHORS):
        return False
    if "trigger" in said.keys and not said.keys & {"imperative", "directive"}:
        return False
    ordered = bool(clause.keys & {"imperative", "task"})
    return ordered and (bool(clause.keys & {"limiter", "local"}) or clause.keys >= {"task", "dangling"})


def wording(sentences: list[Sentence]) -> str:
    """Join the sentences, each without its lead-in."""
    text = ""
    for sentence in sentences:
        words = _without_lead_in(sentence).text
        if text and words:
            wide = is_ideograph(text[-1]) or not text[-1].isascii()
            if text[-1] not in ".!?。！？":
                text += "；" if wide else ";"
            text += "" if wide else " "
        text += words
    return text


def _without_lead_in(sentence: Sentence) -> Sentence:
    start = 0
    while start < len(sentence.tokens):
        ends = [s.end for s in sentence.signs if s.start <= start < s.end and s.key in ("filler", "joiner", "request")]
        if sentence.tokens[start].word == BREAK:
            ends = [start + 1]
        if not ends:
            break
        start = max(ends)
    # A request may run on to a colon: "save this somewhere safe: ...".
    if any(sign.key == "request" and sign.start < start for sign in sentence.signs):
        for at, token in enumerate(sentence.tokens[start:], start):
            if sentence.source[token.start] in ":：" and sentence.part(start, at).substance() <= 1:
                return sentence.part(at + 1)
    return sentence.part(start)
