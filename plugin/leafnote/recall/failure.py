"""Find the note that explains a failed command's output."""

from __future__ import annotations

from leafnote.recall.gate import decide
from leafnote.recall.scoring import score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.terms import TermIndex
    from leafnote.recall.gate import Choice

MOST_LINES = 8
LONGEST_LINE = 300
_SIGNS = ("error", "fail", "fatal", "exception", "denied", "refused", "not found", "cannot", "错误", "失败")


def explaining_note(index: TermIndex, output: str, skip: frozenset[str] = frozenset()) -> Choice | None:
    """The one note that clearly matches the output's telling lines, leaving out the notes named in `skip`."""
    lines = [line[:LONGEST_LINE] for line in output.splitlines()]
    telling = [line for line in lines if any(sign in line.lower() for sign in _SIGNS)] or lines
    notes = decide(score(index, "\n".join(telling[-MOST_LINES:]), skip=skip)).notes
    return next((note for note in notes if note.form == "whole"), None)
