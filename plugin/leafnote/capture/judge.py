"""Decide whether a prompt holds lasting feedback. Most prompts are dismissed here, before the parser is imported."""

from __future__ import annotations

from leafnote.capture.tokens import BREAK, LONGEST_CLUE, bucket, in_ascii, tokenize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from leafnote.capture.phrases import Phrases

# fmt: off
LASTING = (
    "request", "memo", "aside", "reminder", "scope", "onward", "always", "absolute", "universal", "trigger",
    "occasion", "policy", "custom", "place", "rebuke", "repeat", "halt", "change", "definition", "preference",
    "taste", "praise", "keep", "profile", "pointer", "fact",
)
"""Every rule needs one of these signs, or else a high score."""
# fmt: on

# In characters. A longer prompt nearly always holds some clue, so the search would be wasted.
_LONGEST_GLANCE = 1000
# With fewer points from its words and no lasting sign, hardly a prompt of the tuning sets scores enough for a hint.
_LEAST_WORD_POINTS = 3
# Words beyond this many add no more evidence, so their points are scaled down.
_USUAL_WORDS = 24
_BUSY = ("task", "question", "report")
_LEADS = ("filler", "joiner", "polite")


class Draft:
    """A note to be: the person's own lasting words, the note's type, and the kind of feedback."""

    def __init__(self, text: str, type: str, kind: str) -> None:
        self.text = text
        self.type = type
        self.kind = kind


class Verdict:
    """`hint`: the prompt may hold lasting feedback, in the sentences of `topic`. `draft`: what clearly is."""

    def __init__(self, hint: bool, draft: Draft | None, topic: str) -> None:
        self.hint = hint
        self.draft = draft
        self.topic = topic


def judge(prompt: str, phrases: Phrases) -> Verdict:
    if len(prompt) <= _LONGEST_GLANCE and _is_plainly_passing(prompt, phrases):
        return Verdict(False, None, "")
    from leafnote.capture.weighing import weigh

    return weigh(prompt, phrases)


def points_of(name: str, points: dict[str, str]) -> int:
    return int(points.get(bucket(name), "").partition(f"|{name}=")[2].partition("|")[0] or 0)


def word_points(words: set[str], points: dict[str, str]) -> float:
    return sum(points_of(word, points) for word in words) * _USUAL_WORDS / max(_USUAL_WORDS, len(words))


def _is_plainly_passing(prompt: str, phrases: Phrases) -> bool:
    words = [in_ascii(token.word) for token in tokenize(prompt.replace("\n", " , "), phrases["spellings"])]
    asks = "?" in prompt or "？" in prompt or f"|{''.join(words[:1])}|" in phrases["signs"].get("{verb}", "")
    telling = not asks and word_points(set(words), phrases["points"]) >= _LEAST_WORD_POINTS
    if not telling and not _holds_clue(words, phrases["lasting"]):
        return True
    busy = False
    for key, at in _rough_signs(words, phrases["signs"]):
        if key in LASTING:
            return False
        busy = busy or key in _BUSY or (key == "imperative" and at == 0)
    return busy or not telling


def _holds_clue(words: list[str], clues: dict[str, str]) -> bool:
    for start, first in enumerate(words):
        listed, run = clues.get(bucket(first), ""), "|"
        for word in words[start : start + LONGEST_CLUE]:
            run += word
            if run not in listed:
                break
            if run + "|" in listed:
                return True
            run += " "
    return False


def _rough_signs(words: list[str], table: dict[str, str]) -> Iterator[tuple[str, int]]:
    """Each sign and its place, with no regard to idioms or to whose words they are."""
    from leafnote.capture.matching import matches

    heads = {0}
    for at, word in enumerate(words):
        if word == BREAK or word.isdigit():  # A number may be that of a list's item.
            heads.add(at + 1)
        for key, end in matches(table, words, at, at in heads):
            if key in _LEADS:
                heads.add(end)
            yield key, at
