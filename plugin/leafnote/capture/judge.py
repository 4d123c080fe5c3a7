"""Judge a prompt: whether it may hold lasting feedback, what clearly is, and what it says about how to work."""

from __future__ import annotations

from leafnote.capture.rules import HINT, INSTRUCTION, SAVE, first_that_holds
from leafnote.capture.sentences import sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.drafting import Draft
    from leafnote.capture.habits import Instruction
    from leafnote.capture.sentences import Sentence
    from leafnote.capture.signs import Phrases

# Chosen on the tuning histories. The lengths are in the unit of `_size`.
_LONGEST_SHORT = 600
_LONGEST_ALONE = 200
_MOST_SENTENCES_ALONE = 3
_LEAST_TELLING = 4  # In words of substance.

_BUSY = ("question", "task", "limiter")
# In a prompt that stands alone, one sentence may scold or praise and the next state the rule.
_SHARED = ("rebuke", "repeat", "praise", "deadline", "hedge")
_OUTRIGHT = ("request", "decree", "scope", "policy")
_HEADING = (*_OUTRIGHT, "limiter", "deadline")


class Verdict:
    """What a prompt holds.

    `hint`: it may hold lasting feedback, in the sentences of `topic`. `draft`: the note, if it clearly does.
    `instructions`: what it says about how to work, which is worth a hint once it recurs.
    """

    def __init__(self, topic: str, draft: Draft | None, instructions: list[Instruction]) -> None:
        self.hint = bool(topic)
        self.topic = topic
        self.draft = draft
        self.instructions = instructions


def judge(prompt: str, phrases: Phrases) -> Verdict:
    said = list(sentences(prompt, phrases))
    if not said or "role" in said[0].keys or any("unsaved" in sentence.keys for sentence in said):
        return Verdict("", None, [])
    marked = list(zip(said, _in_context(said, prompt), strict=True))
    kinds = {at: rule.kind for at, (_, keys) in enumerate(marked) if (rule := first_that_holds(SAVE, keys))}
    topic = [each.text for at, (each, keys) in enumerate(marked) if at in kinds or first_that_holds(HINT, keys)]
    instructing = [sentence for sentence, keys in marked if first_that_holds(INSTRUCTION, keys)]
    draft, instructions = None, []
    # Few prompts get this far, so the others are spared these imports.
    if kinds:
        from leafnote.capture.drafting import drafted

        draft = drafted(said, kinds, any(marked[at][1].intersection(_OUTRIGHT) for at in kinds))
    if instructing:
        from leafnote.capture.habits import instructions_in

        instructions = instructions_in(instructing, phrases)
    return Verdict(" ".join(topic), draft, instructions)


def _in_context(said: list[Sentence], prompt: str) -> list[set[str]]:
    """Each sentence's signs, with those that it takes from the whole prompt and from the heading of its list."""
    everywhere = {key for sentence in said for key in sentence.keys}
    shared = {"short"} if _size("".join(sentence.source for sentence in said)) <= _LONGEST_SHORT else set()
    small = _size(prompt) <= _LONGEST_ALONE and len(said) <= _MOST_SENTENCES_ALONE and said[0].line == said[-1].line
    if small and everywhere.isdisjoint(_BUSY):
        shared |= {"alone", *everywhere.intersection(_SHARED)}
        if sum(sentence.substance() for sentence in said) >= _LEAST_TELLING:
            shared.add("telling")
    marked = []
    heading: set[str] = set()
    for sentence in said:
        marked.append(sentence.keys | shared | (heading if sentence.listed else set()))
        if not sentence.listed:
            heading = set() if sentence.substance() else sentence.keys.intersection(_HEADING)
    return marked


def _size(text: str) -> int:
    """In UTF-8 bytes, by which Chinese and English say about as much."""
    return len(text.encode(errors="replace"))
