"""Score a prompt by its signs and its small words, for what no single phrase settles.

The points are a logistic regression's weights, in tenths, fitted by `python -m benchmarks.capture --fit`.
"""

from __future__ import annotations

from leafnote.capture.judge import points_of, word_points
from leafnote.capture.tokens import in_ascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.sentences import Sentence

EVEN = 50
"""The score at which lasting feedback is as likely as not."""
# Chosen by measuring sets in benchmarks/data/capture/ before the phrases and points were tuned on them.
_DOUBTFUL, _LIKELY, _CLEAR, _CERTAIN = 46, 47, 78, 94


def features(said: list[Sentence], keys: list[set[str]]) -> tuple[set[str], set[str]]:
    """The words of a prompt, and its signs as `points` names them."""
    words = {in_ascii(token.word) for sentence in said for token in sentence.tokens}
    return words, {f"{{{key}}}" for found in keys for key in found - {"common"}}


def signs_of_score(said: list[Sentence], keys: list[set[str]], points: dict[str, str]) -> set[str]:
    """Those of `doubtful`, `likely`, `clear` and `certain` that hold. The points were not fitted on long prompts."""
    words, signs = features(said, keys)
    if not points or "{long}" in signs:
        return set()
    score = word_points(words, points) + sum(points_of(sign, points) for sign in signs)
    levels = {
        "doubtful": score < _DOUBTFUL,
        "likely": score >= _LIKELY,
        "clear": score >= _CLEAR,
        "certain": score >= _CERTAIN,
    }
    return {level for level, holds in levels.items() if holds}
