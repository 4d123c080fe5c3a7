"""Tell whether a new rule repeats an old note, may replace it, or has nothing to do with it."""

from __future__ import annotations

from leafnote.capture.phrases import Phrases
from leafnote.capture.sentences import find_signs, split_sentences
from leafnote.capture.tokens import BREAK, Token, is_ideograph, tokenize
from leafnote.text.terms import stems

# A note states its rule first, so only this many characters of it are read.
_OPENING = 600
# The share of an old sentence that a repeat must cover, and the share of two rules that makes one subject.
_REPEATED = 0.6
_ONE_SUBJECT = 0.5


class Stance:
    """What a text asks for and what it rules out, as stems and single Chinese characters. Reasons are left out."""

    def __init__(self) -> None:
        self.wanted: set[str] = set()
        self.unwanted: set[str] = set()
        self.order: list[str] = []
        self.families: dict[str, str] = {}
        self.trade: set[str] = set()

    @property
    def terms(self) -> set[str]:
        return self.wanted | self.unwanted

    def choices(self, family: str) -> set[str]:
        return {term for term in self.wanted if self.families.get(term) == family}


def relation(new: str, old: str, phrases: Phrases) -> str:
    """Return "same", "rival" or "". When in doubt it is not "same", which would lose the new rule."""
    ours = _stance_of_new(new[:_OPENING], phrases)
    lines = old[:_OPENING].splitlines()
    sentences = [line[start:end] for line in lines for start, end in split_sentences(line)]
    related = [_stance(sentence, phrases) for sentence in sentences if _may_concern(ours, sentence, phrases)]
    if any(_repeats(ours, theirs) for theirs in related):
        return "same"
    if len(related) > 1 and _repeats(ours, _stance(old[:_OPENING], phrases)):
        return "same"
    return "rival" if any(_contradicts(ours, theirs) for theirs in related) else ""


_latest: list[tuple[str, Phrases, Stance]] = []


def _stance_of_new(new: str, phrases: Phrases) -> Stance:
    """One new rule is compared with every note in turn, so the latest is kept."""
    for text, used, stance in _latest:
        if text == new and used is phrases:
            return stance
    stance = _stance(new, phrases)
    _latest[:] = [(new, phrases, stance)]
    return stance


def _may_concern(ours: Stance, sentence: str, phrases: Phrases) -> bool:
    """A substring test, which spares most sentences the parsing."""
    lower = sentence.lower()
    families = ours.families.values()
    if families and any(member in lower for member, family in phrases["families"].items() if family in families):
        return True
    # Stemming may change a word's last letter: "query" becomes "queri".
    found = {term for term in ours.terms if term.removesuffix("i") in lower}
    return bool(found) and (_weight(found) >= 2 or _weight(found) * 3 >= _weight(ours.terms))


def _stance(text: str, phrases: Phrases) -> Stance:
    tokens = tokenize(text.replace("\n", ". "), phrases["spellings"])
    keys: list[set[str]] = [set() for _ in tokens]
    for sign in find_signs(tokens, phrases["stance"]):
        for at in range(sign.start, sign.end):
            keys[at].add(sign.key)
    words = _with_values_joined(tokens, phrases["families"])
    stance, negated, explaining = Stance(), False, False
    for word, term, signs in zip(words, stems(words), keys, strict=True):
        if word == BREAK or "joiner" in signs:
            negated = explaining = False
        elif "reason" in signs:
            explaining = True
        elif "negation" in signs and not signs & {"request", "reminder", "filler", "idiom"}:
            negated = True
        elif word and not explaining:
            family = phrases["families"].get(word) or ("number" if word.lstrip("v")[:1].isdigit() else "")
            if family or not signs - {"craft", "idiom"}:
                (stance.unwanted if negated else stance.wanted).add(term)
                stance.order.append(term)
                stance.families |= {term: family} if family else {}
                stance.trade |= {term} if "craft" in signs else set()
    return stance


def _with_values_joined(tokens: list[Token], families: dict[str, str]) -> list[str]:
    """Each word, with a family member of several Chinese characters gathered in its first."""
    words = [token.word for token in tokens]
    for at, word in enumerate(words):
        for length in (4, 3, 2) if is_ideograph(word) else ():
            run = words[at : at + length]
            if "".join(run) in families:
                words[at : at + length] = ["".join(run), *[""] * (len(run) - 1)]
                break
    return words


def _weight(terms: set[str]) -> float:
    return sum(0.5 if len(term) == 1 and is_ideograph(term) else 1 for term in terms)


def _repeats(ours: Stance, theirs: Stance) -> bool:
    if not ours.terms or not (ours.wanted <= theirs.wanted and ours.unwanted <= theirs.unwanted):
        return False
    if _reversed(ours, theirs) or any(ours.choices(f) != theirs.choices(f) for f in ours.families.values()):
        return False
    # "Use pnpm" repeats "Use pnpm, never npm": the alternative that is ruled out adds nothing.
    stated = theirs.wanted | (theirs.unwanted if ours.unwanted else set())
    return _weight(ours.terms) >= _REPEATED * _weight(stated) or _names_only_a_choice(ours)


def _names_only_a_choice(stance: Stance) -> bool:
    return stance.terms <= stance.families.keys()


def _reversed(ours: Stance, theirs: Stance) -> bool:
    """Whether two things changed places around a third word, as in "A before B" and "B before A"."""
    first = [term for term in dict.fromkeys(ours.order) if term in theirs.terms]
    second = [term for term in dict.fromkeys(theirs.order) if term in ours.terms]
    for pivot in first:
        if ours.families.get(pivot) == "before":
            here, there = first.index(pivot), second.index(pivot)
            if set(first[:here]) & set(second[there:]) and set(first[here:]) & set(second[:there]):
                return True
    return False


def _contradicts(ours: Stance, theirs: Stance) -> bool:
    subject, their_subject = ours.terms - ours.families.keys(), theirs.terms - theirs.families.keys()
    smaller = min(_weight(subject), _weight(their_subject))
    one_subject = _weight(subject & their_subject) >= _ONE_SUBJECT * smaller
    flipped = (ours.wanted - ours.unwanted) & (theirs.unwanted - theirs.wanted)
    flipped |= (ours.unwanted - ours.wanted) & (theirs.wanted - theirs.unwanted)
    for family in set(ours.families.values()):
        mine, other = ours.choices(family), theirs.choices(family)
        if (mine and other and mine != other) or any(ours.families.get(term) == family for term in flipped):
            if family in ("number", "before") or not ours.trade & (mine | flipped):
                if one_subject and (ours.terms & theirs.terms) and _much_alike(ours, theirs):
                    return True
            elif one_subject or smaller <= 2:
                return True
    if flipped:
        ruled_out = min(_weight(side) for side in (ours.unwanted, theirs.unwanted) if side & flipped)
        return _weight(flipped) > _ONE_SUBJECT * ruled_out and _much_alike(ours, theirs)
    return _swapped(ours, theirs) or (_reversed(ours, theirs) and _much_alike(ours, theirs))


def _much_alike(ours: Stance, theirs: Stance) -> bool:
    return _weight(ours.terms & theirs.terms) >= _ONE_SUBJECT * min(_weight(ours.terms), _weight(theirs.terms))


def _swapped(ours: Stance, theirs: Stance) -> bool:
    """Whether one name took another's place. Two words of the trade ("tests", "linter") make two rules instead."""
    added, gone = ours.wanted - theirs.terms, theirs.wanted - ours.terms
    if not (0 < _weight(added) <= 1 and 0 < _weight(gone) <= 1) or added & ours.trade or gone & theirs.trade:
        return False
    return _weight(ours.wanted & theirs.wanted) >= 1
