"""Tell whether a new rule repeats an old note, may replace it, or has nothing to do with it."""

from __future__ import annotations

from leafnote.capture.sentences import split_sentences, weight
from leafnote.capture.stance import Stance
from leafnote.text.terms import fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.signs import Phrases

# A note states its rule first, so only this many characters of it are read.
_OPENING = 600
# The share of an old sentence that a repeat must cover, and the share of the shorter rule that makes one subject.
# Both were chosen on the pairs in tests/capture/test_likeness.py.
_REPEATED = 0.6
_ONE_SUBJECT = 0.5
# A rule of no more words than this beside its tool ("use yarn") is about the tool itself.
_BARE_CHOICE = 1


def relations(new: str, texts: dict[str, str], phrases: Phrases) -> dict[str, str]:
    """Which texts are the "same" rule as `new`, and which a "rival". In doubt it is not "same", which loses `new`."""
    ours = Stance(new[:_OPENING], phrases)
    return {name: kind for name, text in texts.items() if (kind := _relation(ours, text, phrases))}


def _relation(ours: Stance, old: str, phrases: Phrases) -> str:
    old = old[:_OPENING]
    if not _may_concern(ours, old, phrases):
        return ""
    # The first sentence that bears on the rule decides: later ones tend to be history and exceptions.
    sentences = [line[start:end] for line in old.splitlines() for start, end in split_sentences(line)]
    related = [sentence for sentence in sentences if _may_concern(ours, sentence, phrases)]
    for sentence in related:
        theirs = Stance(sentence, phrases)
        if _repeats(ours, theirs):
            return "same"
        if _contradicts(ours, theirs):
            return "same" if len(sentences) > 1 and _is_identical(ours, Stance(old, phrases)) else "rival"
    return "same" if related and len(sentences) > 1 and _repeats(ours, Stance(old, phrases)) else ""


def _may_concern(ours: Stance, text: str, phrases: Phrases) -> bool:
    """A substring test, which spares most notes the parsing."""
    lower = fold(text).lower()
    families = set(ours.tools.values())
    if families and any(member in lower for member, family in phrases["families"].items() if family in families):
        return True
    # Stemming may change a word's last letter: "query" becomes "queri".
    found = {term for term in ours.terms if term.removesuffix("i") in lower}
    return bool(found) and weight(found) >= min(3, _ONE_SUBJECT * weight(ours.subject))


def _is_identical(ours: Stance, theirs: Stance) -> bool:
    return ours.order == theirs.order and _repeats(ours, theirs)


def _repeats(ours: Stance, theirs: Stance) -> bool:
    if not ours.terms or not (ours.wanted <= theirs.wanted and ours.unwanted <= theirs.unwanted):
        return False
    if ours.has_exception != theirs.has_exception or ours.values != theirs.values or _reversed(ours, theirs):
        return False
    if any(ours.choices(family) != theirs.choices(family) for family in ours.tools.values()):
        return False
    # "Use pnpm" repeats "Install with pnpm, never npm": both settle the same choice.
    if (
        ours.wanted
        and not ours.subject
        and any(theirs.tools.get(term) in ours.tools.values() for term in theirs.unwanted)
    ):
        return True
    if ours.unwanted and weight(ours.unwanted) < weight(theirs.unwanted) * _REPEATED:
        return False
    # "Never commit to main" rules out more than "never commit secrets to main".
    if ours.unwanted and not theirs.wanted and (theirs.unwanted - ours.unwanted) & theirs.craft:
        return False
    stated = theirs.wanted | (theirs.unwanted if ours.unwanted else set())
    return weight(ours.terms) >= _REPEATED * weight(stated)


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
        return weight(flipped) > _ONE_SUBJECT * ruled_out and shared >= _ONE_SUBJECT * shorter
    return _swapped(ours, theirs) or _reversed(ours, theirs)


def _chooses_otherwise(ours: Stance, theirs: Stance, members: dict[str, str], flipped: set[str]) -> bool:
    pairs = [(ours.choices(family), theirs.choices(family)) for family in members.values()]
    return bool(flipped & members.keys()) or any(mine and other and mine != other for mine, other in pairs)


def _reversed(ours: Stance, theirs: Stance) -> bool:
    """Whether two things changed places, as in "A before B" and "B before A"."""
    for pivot in ours.pivots & theirs.pivots:
        here, there = ours.order.index(pivot), theirs.order.index(pivot)
        left, right = set(ours.order[:here]), set(ours.order[here + 1 :])
        if (left - right) & set(theirs.order[there + 1 :]) and (right - left) & set(theirs.order[:there]):
            return True
    return False


def _swapped(ours: Stance, theirs: Stance) -> bool:
    """Whether one name took another's place. Two words of the trade ("tests", "linter") make two rules instead."""
    added, gone = ours.wanted - theirs.terms, theirs.wanted - ours.terms
    if not (0 < weight(added) <= 1 and 0 < weight(gone) <= 1) or added & ours.craft or gone & theirs.craft:
        return False
    return weight(ours.wanted & theirs.wanted & ours.subject) >= 1
