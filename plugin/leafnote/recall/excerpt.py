"""Cut a long text down to the part worth showing."""

from __future__ import annotations

import re
from itertools import accumulate

TYPE_CHECKING = False

_SENTENCE_END = r"[.!?]\s+|[。！？；]\s*|\n\s*"


def best_part(body: str, terms: dict[str, float], limit: int) -> str:
    """The stretch of at most `limit` characters that holds the most of the weighted terms."""
    if len(body) <= limit:
        return body
    lowered = body.lower()
    starts = list(accumulate(map(len, body.splitlines(keepends=True)), initial=0))
    start = max(starts, key=lambda at: sum(w for term, w in terms.items() if term in lowered[at : at + limit]))
    return first_sentences(body[start:], limit)


def first_sentences(text: str, limit: int) -> str:
    """As many whole sentences as fit in `limit` characters; failing one, as many words."""
    text = text.strip()
    if len(text) <= limit:
        return text
    if limit <= 0:
        return ""
    ends = [end.start() + 1 for end in re.finditer(_SENTENCE_END, text[: limit + 1]) if end.start() < limit]
    return text[: ends[-1]].rstrip() if ends else text[:limit]
