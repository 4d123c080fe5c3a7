"""Part the lasting words of a sentence from the task of the moment."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.sentences import Sentence

_OF_THE_MOMENT = frozenset(("task", "limiter", "local", "question", "report"))
# In words. Each clause is weighed against all before it, and a longer sentence makes no note anyway.
_LONGEST_SENTENCE = 150
_POINTING = frozenset(("local", "dangling"))
_ANCHORS = ("request", "scope", "always", "policy", "custom", "preference", "trigger", "halt", "keep")


def lasting_parts(sentence: Sentence) -> list[Sentence]:
    """Cut a sentence such as "fix this, and from now on lint first" where the passing and the lasting meet."""
    if "polite" in sentence.keys and sentence.keys & {"request", "scope", "always", "halt"}:
        # "Can you remember that ...?" asks for no answer.
        sentence.drop("question", len(sentence.tokens))
    anchor = sentence.first("scope") or sentence.first(*_ANCHORS)
    if anchor is None or len(sentence.tokens) > _LONGEST_SENTENCE:
        return [sentence]
    joints = {sign.start for sign in sentence.signs if sign.key == "joiner"}
    clauses = sentence.clause_starts()
    start = max(at for at in (*clauses, *joints) if at <= anchor.start)
    if not _is_set_apart(sentence.part(0, start), sentence.part(start), anchor.key):
        start = 0
    end = next((at for at in clauses if at >= anchor.end and _turns_away(sentence, anchor.end, at)), None)
    parts = [sentence.part(0, start), sentence.part(start, end), *([sentence.part(end)] if end else [])]
    _absorb_order(parts[1])
    return [part for part in parts if part.tokens]


def _absorb_order(rule: Sentence) -> None:
    """In "from now on, write a test first" the order is the rule itself, and no task of the moment."""
    anchor = rule.first("scope", "trigger", "always", "keep")
    if anchor is None or "task" in rule.part(0, anchor.start).keys:
        return
    later = [at for at in rule.clause_starts() if at > anchor.end]
    # An occasion takes a clause of its own, and so does a scope that a comma follows.
    if anchor.key in ("trigger", "always") or rule.part(anchor.end, later[0] if later else None).substance() == 0:
        later = later[1:]
    rule.drop("task", later[0] if later else len(rule.tokens))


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
    return (ordered and "limiter" in clause.keys) or ("task" in clause.keys and bool(clause.keys & _POINTING))
