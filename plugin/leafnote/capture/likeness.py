"""Tell whether a new rule repeats an old note, may replace it, or has nothing to do with it."""

from __future__ import annotations

from itertools import islice

from leafnote.capture.sentences import split_sentences, weight
from leafnote.capture.stance import Stance
from leafnote.text.lexicon import simplify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from leafnote.capture.signs import Phrases

# A note states its rule first. What follows is history and detail, where unrelated notes seem to contradict.
_OPENING = 600
_STATEMENTS = 3
_DETAIL = "**Why"
# The share of an old sentence that a repeat must cover, and the share of the shorter rule that makes one subject.
# Both were chosen on the pairs in tests/capture/test_likeness.py.
_REPEATED = 0.6
_ONE_SUBJECT = 0.5
# A rule of no more words than this beside its tool ("use yarn") is about the tool itself.
_BARE_CHOICE = 1
_BYTES_A_TERM = 6


def relations(new: str, texts: dict[str, str], phrases: Phrases) -> dict[str, str]:
    """Which texts are the "same" rule as `new`, and which a "rival". In doubt it is not "same", which loses `new`."""
    whole = Stance(new[:_OPENING], phrases)
    parts = [Stance(statement, phrases) for statement in _statements(new)]
    return {name: kind for name, text in texts.items() if (kind := _relation(whole, parts, text, phrases))}


def _relation(whole: Stance, parts: list[Stance], old: str, phrases: Phrases) -> str:
    opening = _plain(old[:_OPENING])
    may_repeat = all(map(opening.__contains__, whole.roots))
    if may_repeat and whole.clauses and whole.clauses == Stance(old[:_OPENING], phrases).clauses:
        return "same"
    if not may_repeat and not any(_may_concern(part, opening.partition(_DETAIL.lower())[0]) for part in parts):
        return ""
    # The first sentence that bears on the rule decides: later ones tend to be exceptions.
    for statement in _statements(old):
        plain = _plain(statement)
        concerned = [part for part in parts if _may_concern(part, plain)]
        if concerned or may_repeat:
            theirs = Stance(statement, phrases)
            if _repeats(whole, theirs):
                return "same"
            if any(_contradicts(part, theirs) for part in concerned):
                return "rival"
    return "same" if may_repeat and _repeats(whole, Stance(old[:_OPENING], phrases)) else ""


def _statements(text: str) -> Iterator[str]:
    lines = text[:_OPENING].partition(_DETAIL)[0].splitlines()
    found = (line[start:end].strip() for line in lines for start, end in split_sentences(line))
    return islice(filter(None, found), _STATEMENTS)


def _plain(text: str) -> str:
    return (text if text.isascii() else simplify(text)).lower()


def _may_concern(ours: Stance, text: str) -> bool:
    """A substring test, which spares most sentences the parsing."""
    if any(map(text.__contains__, ours.alternatives)):
        return True
    found = sum(map(text.__contains__, ours.roots))
    return found >= max(1, _ONE_SUBJECT * min(len(ours.subject), len(text.encode(errors="replace")) / _BYTES_A_TERM))


def _repeats(ours: Stance, theirs: Stance) -> bool:
    if not ours.terms or not (ours.wanted <= theirs.wanted and ours.unwanted <= theirs.unwanted):
        return False
    if ours.has_exception != theirs.has_exception or ours.values != theirs.values or not _in_order(ours, theirs):
        return False
    if any(ours.choices(family) != theirs.choices(family) for family in ours.tools.values()):
        return False
    # "Use pnpm" repeats "Install with pnpm, never npm": both settle the same choice.
    if ours.wanted and not ours.subject and not theirs.unwanted.isdisjoint(ours.alternatives):
        return True
    if ours.unwanted and weight(ours.unwanted) < weight(theirs.unwanted) * _REPEATED:
        return False
    # "Never commit to main" rules out more than "never commit secrets to main".
    if ours.unwanted and not theirs.wanted and (theirs.unwanted - ours.unwanted) & theirs.craft:
        return False
    stated = theirs.wanted | (theirs.unwanted if ours.unwanted else set())
    return weight(ours.terms) >= _REPEATED * weight(stated)


def _in_order(ours: Stance, theirs: Stance) -> bool:
    """Whether clauses moved at most. With words moved, "Ana reviews Bo" would repeat "Bo reviews Ana"."""
    same_words = sorted(ours.order) == sorted(theirs.order)
    return _clauses_within(ours, theirs) or (same_words and _clauses_within(theirs, ours))


def _clauses_within(ours: Stance, theirs: Stance) -> bool:
    def is_within(clause: list[str], other: list[str]) -> bool:
        rest = iter(other)
        return all(term in rest for term in clause)

    return all(any(is_within(clause, other) for other in theirs.clauses) for clause in ours.clauses)


def _contradicts(ours: Stance, theirs: Stance) -> bool:
    flipped = (ours.wanted - ours.unwanted) & (theirs.unwanted - theirs.wanted)
    flipped |= (ours.unwanted - ours.wanted) & (theirs.wanted - theirs.unwanted)
    shorter = min(weight(ours.subject), weight(theirs.subject))
    shared = weight(ours.subject & theirs.subject)
    if _chooses_otherwise(ours, theirs, ours.tools, flipped):
        return shorter <= _BARE_CHOICE or shared >= _ONE_SUBJECT * shorter
    if _chooses_otherwise(ours, theirs, ours.values, flipped):
        return shared > _ONE_SUBJECT * shorter or ours.terms == theirs.terms
    if flipped:
        ruled_out = min(weight(side) for side in (ours.unwanted, theirs.unwanted) if side & flipped)
        denied = weight(flipped) >= 1 and weight(flipped) > _ONE_SUBJECT * ruled_out
        return denied and shared >= _ONE_SUBJECT * shorter
    return _replaced(ours, theirs) or _exchanged(ours, theirs)


def _chooses_otherwise(ours: Stance, theirs: Stance, members: dict[str, str], flipped: set[str]) -> bool:
    pairs = [(ours.choices(family), theirs.choices(family)) for family in members.values()]
    return bool(flipped & members.keys()) or any(mine and other and mine.isdisjoint(other) for mine, other in pairs)


def _exchanged(ours: Stance, theirs: Stance) -> bool:
    """Whether two things changed places around a third, as in "A before B" and "B before A"."""
    if sorted(ours.order) != sorted(theirs.order):
        return False
    moved = [at for at, term in enumerate(ours.order) if term != theirs.order[at]]
    return len(moved) == 2 and moved[1] - moved[0] > 1


def _replaced(ours: Stance, theirs: Stance) -> bool:
    """Whether one name took another's place. Two words of the trade ("tests", "linter") make two rules instead."""
    added, gone = ours.wanted - theirs.terms, theirs.wanted - ours.terms
    if not (0 < weight(added) <= 1 and 0 < weight(gone) <= 1) or added & ours.craft or gone & theirs.craft:
        return False
    return weight(ours.wanted & theirs.wanted & ours.subject) >= 1
