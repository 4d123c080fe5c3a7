"""Pick out instructions about how to work, and tell when two are the same one."""

from __future__ import annotations

from collections.abc import Collection

from leafnote.system.record import Record
from leafnote.text.signs import BREAK, QUOTED, Phrases
from leafnote.text.terms import stems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.text.sentences import Sentence

# The share of their terms that two instructions must have in common. Three of four are too few, or
# "run the tests before committing" would repeat "run the linter before committing".
_NEARLY_ALL = 0.76
_MOST_TERMS = 24
_MOST_A_PROMPT = 5
_INSTRUCTING = ("manner", "prohibition", "halt", "always", "trigger", "scope", "occasion")


class Instruction(Record):
    """The person's words on how to work, without the task around them: their terms, and the type of their note."""

    text: str
    terms: list[str]
    type: str


def is_repeat(terms_a: Collection[str], terms_b: Collection[str]) -> bool:
    """Whether two instructions have nearly the same terms."""
    one, other = set(terms_a), set(terms_b)
    return 2 * len(one & other) > _NEARLY_ALL * (len(one) + len(other))


def instructions_in(sentences: list[Sentence], phrases: Phrases) -> list[Instruction]:
    """The instruction in each of the sentences that a rule of `INSTRUCTION` holds for."""
    found = []
    for sentence in sentences:
        clauses = _instructing_clauses(sentence).without_opening("filler", "joiner")
        # A known way of working is the same one whatever surrounds it: "ask me any questions that you need to".
        known = (terms_of(clauses.part(s.start, s.end), phrases) for s in clauses.signs if s.name == "manner")
        terms = next((terms for terms in known if len(terms) > 1), None) or terms_of(clauses, phrases)
        if 0 < len(terms) <= _MOST_TERMS and "dangling" not in clauses.keys:
            found.append(Instruction(clauses.text, terms, "user" if "person" in clauses.keys else "feedback"))
    return found[:_MOST_A_PROMPT]


def terms_of(sentence: Sentence, phrases: Phrases) -> list[str]:
    """Its stems and Chinese characters. One that is denied is marked, so that a rule never repeats its opposite."""
    empty = sentence.covered("common", "filler", "joiner", "scope", "request", "aside", "decree")
    denying = sentence.covered("negation")
    words = [sentence.source[t.start : t.end] if t.name == QUOTED else t.name for t in sentence.tokens]
    terms, mark = set(), ""
    for at, term in enumerate(stems(words)):
        if term == BREAK or at in denying:
            mark = "" if term == BREAK else "-"
        elif at not in empty:
            terms.add(mark + phrases["synonyms"].get(term, term))
    return sorted(terms)


def _instructing_clauses(sentence: Sentence) -> Sentence:
    """From the first clause that instructs to the last, and on to the order if the last only says when."""
    signs = [sign for sign in sentence.signs if sign.name in _INSTRUCTING]
    if not signs:  # An item of a list, under "From now on:".
        return sentence
    starts = sentence.clause_starts()
    start = max(at for at in starts if at <= signs[0].start)
    last = max(at for at in starts if at < max(sign.end for sign in signs))
    ends = [*(at for at in starts if at > last), len(sentence.tokens)]
    only_when = not sentence.part(start, ends[0]).first("imperative", "directive", "prohibition", "manner", "halt")
    if only_when and len(ends) == 1:
        return sentence
    return sentence.part(start, ends[1] if only_when else ends[0])
