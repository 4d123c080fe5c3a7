"""Decide whether a prompt holds lasting feedback, and draft the note where that is clear."""

from __future__ import annotations

from leafnote.capture.sentences import Sentence, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.phrases import Phrases

# fmt: off
LASTING = frozenset((
    "request", "memo", "aside", "reminder", "scope", "always", "absolute", "universal", "trigger", "occasion",
    "policy", "custom", "place", "rebuke", "repeat", "halt", "change", "definition", "preference", "praise",
    "keep", "profile", "pointer", "fact",
))
"""No rule holds without one of these signs in a prompt that sets a task or reports a fault."""
# fmt: on

# In characters. A longer draft is no longer one rule, and the agent will write a better note.
_LONGEST_DRAFT = 600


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
    said = list(sentences(prompt, phrases))
    signs = {key for sentence in said for key in sentence.keys}
    busy = all(sentence.keys & {"task", "question", "report"} for sentence in said)
    short = sum(len(sentence.tokens) for sentence in said) < 3
    if (busy or short) and not signs & LASTING:
        return Verdict(False, [], "")
    return _weigh(said)


def _weigh(whole_sentences: list[Sentence]) -> Verdict:
    # Most prompts never get here, and a hook pays for each import.
    from leafnote.capture.context import in_context
    from leafnote.capture.rules import HINT, SAVE, first_that_holds
    from leafnote.capture.trimming import lasting_parts

    said = [part for sentence in whole_sentences for part in lasting_parts(sentence)]
    hinted: set[int] = set()
    kinds: dict[int, str] = {}
    for at, keys in enumerate(in_context(said)):
        if rule := first_that_holds(SAVE, keys):
            kinds[at] = rule.kind
        if rule or first_that_holds(HINT, keys):
            hinted.add(at)
    return _verdict(said, hinted, kinds) if hinted else Verdict(False, [], "")


def _verdict(said: list[Sentence], hinted: set[int], kinds: dict[int, str]) -> Verdict:
    from leafnote.capture.drafting import passage, requested_type, wording

    passages = {at: needed for at in kinds if (needed := passage(said, at))}
    saved = {at for needed in passages.values() for at in needed}
    chosen = [said[at] for at in sorted(saved)]
    text = wording(chosen)
    drafts = []
    if 0 < len(text) <= _LONGEST_DRAFT:
        kind = kinds[min(passages)]
        drafts.append(Draft(text, requested_type(chosen) if kind == "request" else "feedback", kind))
    return Verdict(True, drafts, wording([said[at] for at in sorted(hinted | saved)]))
