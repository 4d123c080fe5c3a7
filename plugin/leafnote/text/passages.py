"""Cut text at the ends of its sentences."""

from __future__ import annotations

_SENTENCE_ENDS = ("\n", ". ", "! ", "? ", "。", "！", "？", "；")
_PAUSES = (" ", "，", "、")


def passages(text: str, size: int) -> list[str]:
    """The whole text in consecutive pieces of at most `size` bytes of UTF-8."""
    found = []
    start = 0
    while start < len(text):
        fitting = text[start : start + size].encode(errors="replace")[:size].decode(errors="ignore")
        end = cut(text, start, len(fitting))
        found.append(text[start:end])
        start = end
    return found


def cut(text: str, start: int, size: int) -> int:
    """Where to end a piece of at most `size` characters: after a sentence, else at a pause, else at the limit."""
    limit = start + size
    if limit >= len(text):
        return len(text)
    for marks in (_SENTENCE_ENDS, _PAUSES):
        # The space after a full stop may lie beyond the limit: it is left to the next piece.
        last = max(text.rfind(mark, start + 1, limit + len(mark) - 1) for mark in marks)
        if last >= 0:
            return last + 1
    return limit
