"""Tell whether two sentences cannot both hold."""

from __future__ import annotations

from leafnote.capture.likeness import relations
from leafnote.capture.stance import Stance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.signs import Phrases


class Claim:
    """One sentence, parsed once for all the others that it is compared with."""

    def __init__(self, sentence: str, phrases: Phrases) -> None:
        self._sentence = sentence
        self._phrases = phrases
        self._stance = Stance(sentence, phrases)

    def contradicts(self, other: Claim) -> bool:
        ours, theirs = self._stance, other._stance
        has_common_ground = ours.subject & theirs.subject or set(ours.tools.values()) & set(theirs.tools.values())
        if not has_common_ground or ours.clauses == theirs.clauses:
            return False
        # Where each has a word of its own, they may be about different things: "tabs in Makefiles" and "spaces in
        # YAML". That doubt goes if one names the other's choice, as in "pnpm, not yarn".
        differ_in_subject = ours.subject - theirs.subject and theirs.subject - ours.subject
        if differ_in_subject and not _rules_out(ours, theirs) and not _rules_out(theirs, ours):
            return False
        return relations(self._sentence, {"other": other._sentence}, self._phrases).get("other") == "rival"


def _rules_out(one: Stance, other: Stance) -> bool:
    return bool((one.unwanted - one.wanted) & other.wanted & other.tools.keys())
