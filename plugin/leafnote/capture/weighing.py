"""Apply the rules to each sentence of a prompt, and draft the note where one is clearly lasting."""

from __future__ import annotations

from leafnote.capture.context import in_context
from leafnote.capture.evidence import signs_of_score
from leafnote.capture.judge import LASTING, Draft, Verdict
from leafnote.capture.rules import HINT, SAVE, first_that_holds
from leafnote.capture.sentences import Sentence, sentences
from leafnote.capture.trimming import lasting_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.phrases import Phrases

# In characters. A longer draft is no longer one rule, and the agent will write a better note.
_LONGEST_DRAFT = 600


def weigh(prompt: str, phrases: Phrases) -> Verdict:
    said = [part for sentence in sentences(prompt, phrases) for part in lasting_parts(sentence)]
    hinted: set[int] = set()
    kinds: dict[int, str] = {}
    signs = in_context(said)
    scored = signs_of_score(said, signs, phrases["points"])
    for at, own in enumerate(signs):
        keys = own | scored
        if rule := first_that_holds(SAVE, keys):
            kinds[at] = rule.kind
        if rule or first_that_holds(HINT, keys):
            hinted.add(at)
    # The score is the whole prompt's, so it marks a sentence only where no phrase does.
    hinted = {at for at in hinted if at in kinds or signs[at].intersection(LASTING)} or hinted
    return _verdict(said, hinted, kinds, "clear" in scored) if hinted else Verdict(False, None, "")


def _verdict(said: list[Sentence], hinted: set[int], kinds: dict[int, str], clear: bool) -> Verdict:
    # Few prompts get this far.
    from leafnote.capture.drafting import is_one_thought, passage, requested_type, start_of_thought, wording

    passages = {at: needed for at in kinds if (needed := passage(said, at))}
    saved = {at for needed in passages.values() for at in needed}
    if saved and clear and is_one_thought(said):
        saved = set(range(start_of_thought(said, min(saved)), len(said)))
    chosen = [said[at] for at in sorted(saved)]
    text = wording(chosen)
    draft = None
    if 0 < len(text) <= _LONGEST_DRAFT:
        kind = kinds[min(passages)]
        draft = Draft(text, requested_type(chosen) if kind == "request" else "feedback", kind)
    return Verdict(True, draft, wording([said[at] for at in sorted(hinted | saved)]))
