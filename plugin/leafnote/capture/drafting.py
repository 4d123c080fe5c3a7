"""Put a note together from the person's own sentences."""

from __future__ import annotations

from leafnote.capture.context import ASKING, LEAST_ANTECEDENT, PASSING, dangles, is_bare, is_heading, is_the_complaint
from leafnote.capture.tokens import BREAK, is_ideograph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.sentences import Sentence

_LEAD_INS = ("filler", "joiner", "request", "aside")
_ASKS_TO_KEEP = ("request", "memo")
_ANNOUNCING = {"request", "scope", "policy", "preference", "custom"}
_LEADING = {"change", "custom", "definition", "fact", "pointer", "praise", "profile", "reason", "repeat"}
_MOST_SENTENCES = 3
# In words of substance. A request with more than this says something of its own.
_LONGEST_REQUEST = 3


def passage(said: list[Sentence], at: int) -> list[int]:
    """The sentences that a note of `said[at]` needs, or none if it cannot be understood without the conversation."""
    sentence, needed = said[at], [at]
    if sentence.ends_in_colon:
        return []
    if is_bare(sentence) or dangles(sentence):
        before = said[at - 1] if at else None
        if not before or before.line != sentence.line or before.substance() < LEAST_ANTECEDENT:
            return []
        if "praise" not in before.keys and (before.keys & PASSING or dangles(before)):
            return []
        needed.insert(0, at - 1)
    elif at and is_the_complaint(said[at - 1]):
        needed.insert(0, at - 1)
    elif sentence.listed:
        heading = next((index for index in range(at, -1, -1) if not said[index].listed), at)
        if is_heading(said, heading) and not is_bare(said[heading]):
            needed.insert(0, heading)
    for after in said[at + 1 : at + 2]:
        if after.line == sentence.line and _explains(after, any(other.keys & ASKING for other in said)):
            needed.append(at + 1)
    return needed


def is_one_thought(said: list[Sentence]) -> bool:
    """Whether a prompt is a few sentences on one line, none of them about the work of the moment."""
    alone = len(said) <= _MOST_SENTENCES and said[0].line == said[-1].line
    orders = sum("imperative" in sentence.keys for sentence in said)
    return alone and orders <= 1 and not any(sentence.keys & PASSING for sentence in said)


def start_of_thought(said: list[Sentence], at: int) -> int:
    """A rule that announces itself needs an earlier sentence only if that is about the same thing, or lasts too."""
    if not said[at].keys & _ANNOUNCING:
        return 0
    words = set(said[at].subject_words())
    leading = (n for n, before in enumerate(said[:at]) if before.keys & _LEADING or words & set(before.subject_words()))
    return next(leading, at)


def _explains(sentence: Sentence, amid_task: bool) -> bool:
    """Whether it gives the reason for the sentence before it, or what to do instead."""
    if sentence.keys & PASSING or is_bare(sentence):
        return False
    return bool(sentence.keys & {"reason", "contrast"}) or not (amid_task or "imperative" in sentence.keys)


def requested_type(chosen: list[Sentence]) -> str:
    """The type of a note that was asked for outright."""
    keys = {key for sentence in chosen for key in sentence.keys}
    if keys & {"profile", "preference"}:
        return "user"
    if keys & {"imperative", "directive", "always", "trigger", "halt"}:
        return "feedback"
    if "pointer" in keys:
        return "reference"
    return "project" if keys & {"fact", "custom", "definition", "place"} else "feedback"


def wording(sentences: list[Sentence]) -> str:
    """Join the sentences, each without its lead-in."""
    text = separator = ""
    for sentence in sentences:
        words = _without_closing_request(_without_lead_in(sentence)).text
        if words:
            text += (separator if text else "") + words
            separator = _separator(sentence)
    return text


def _separator(sentence: Sentence) -> str:
    last = sentence.source.rstrip()[-1]
    if last in ".!?。！？":
        return " " if last.isascii() else ""
    if any(map(is_ideograph, sentence.source)):
        return "：" if last in ":：" else "；"
    return ": " if last == ":" else "; "


def _without_lead_in(sentence: Sentence) -> Sentence:
    start = 0
    while start < len(sentence.tokens):
        ends = [s.end for s in sentence.signs if s.start <= start < s.end and s.key in _LEAD_INS]
        if sentence.tokens[start].word == BREAK:
            ends = [start + 1]
        if not ends:
            break
        start = max(ends)
    # A request may run on to a colon: "save this somewhere safe: ...".
    rest = sentence.part(start)
    opening = rest.before_colon()
    begun = any(sign.key == "request" and sign.start < start for sign in sentence.signs)
    if opening.tokens and (begun or opening.first(*_ASKS_TO_KEEP)) and _says_nothing_else(opening):
        # Words of its own before the colon may be the subject ("remember, on Windows: ..."), so all is kept.
        only_asks = not opening.substance() or (not begun and bool(opening.first(*_ASKS_TO_KEEP)))
        return rest.part(len(opening.tokens) + 1) if only_asks else sentence
    return rest


def _without_closing_request(sentence: Sentence) -> Sentence:
    """Drop a last clause such as ", keep that in mind"."""
    start = sentence.clause_starts()[-1]
    last = sentence.part(start)
    asks = start and last.first(*_ASKS_TO_KEEP) and _says_nothing_else(last)
    return sentence.part(0, start) if asks and not is_bare(sentence.part(0, start)) else sentence


def _says_nothing_else(request: Sentence) -> bool:
    return request.substance() <= _LONGEST_REQUEST and "craft" not in request.keys
