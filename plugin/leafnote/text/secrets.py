"""Mask secrets and remove private spans, before any text is kept."""

from __future__ import annotations

import re
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.text.secret_patterns import Pattern

MASK = "[redacted]"

# Checks are slow. Past this many for one row, the stretch that holds the rest is masked whole.
_MOST_CHECKS = 1000

# Every row of the table needs a long code, a name of a password, or a name of a token beside an odd word.
_SHORTEST_CODE = 16
_PASSWORD_NAMES = (
    "passw|passp|passc|_pass|-pass|pass is|pass:|pass=|pw:|pw=|sshpass|pwd|pw |_pw|pin is|pin code|pin for"
    "|密码|密碼|口令|://|private key|mysql|mariadb|docker login|redis-cli|curl |identified "
)
_TOKEN_NAMES = "token|secret|cred|key|sk|bearer|authorization|login|log in|sign in|钥|鑰|令牌|凭证|授权码"


def redact(text: str) -> str:
    """Return `text` without its `<private>` spans, and with `MASK` in place of each secret."""
    while True:
        before = text
        text = _without_private(text)
        for pattern in _suspects(text):
            text = _mask(text, pattern)
        # A mask can bring a name and a second value within reach of each other.
        if text == before:
            return text


def secret_kinds(text: str) -> list[str]:
    """Name the rows of `PATTERNS` that find a secret in `text`."""
    return [pattern.name for pattern in _suspects(text) if _spans(text, pattern)]


def _spans(text: str, pattern: Pattern) -> list[tuple[int, int]]:
    unmasked = (match for match in pattern.candidates(text) if MASK not in match[pattern.group])
    checked = (match for match in islice(unmasked, _MOST_CHECKS) if pattern.check is None or pattern.check(match))
    spans = [match.span(pattern.group) for match in checked]
    if rest := [match.span(pattern.group) for match in unmasked]:
        spans.append((rest[0][0], rest[-1][1]))
    return spans


def _mask(text: str, pattern: Pattern) -> str:
    kept, position = [], 0
    for start, end in _spans(text, pattern):
        kept.append(text[position:start])
        position = end
    return MASK.join([*kept, text[position:]])


def _suspects(text: str) -> list[Pattern]:
    lower = text.lower()
    words = set(text.encode("ascii", "replace").replace(b"?", b" ").split())
    odd = any(map(_is_odd, words))
    if not _may_hold_secret(lower, words, odd):
        return []
    from leafnote.text.secret_patterns import ODD_WORD, PATTERNS  # Few prompts get this far.

    rows = [row for row in PATTERNS if _holds(lower, row.guards)]
    return [row for row in rows if (odd if row.also == ODD_WORD else _holds(lower, row.also))]


def _may_hold_secret(lower: str, words: set[bytes], odd: bool) -> bool:
    if _holds(lower, _PASSWORD_NAMES) or (odd and _holds(lower, _TOKEN_NAMES)):
        return True
    return any(len(word) >= _SHORTEST_CODE and (b"_" in word or b"-" in word or _is_odd(word)) for word in words)


def _holds(lower: str, choices: str) -> bool:
    return any(map(lower.__contains__, choices.split("|")))


def _is_odd(word: bytes) -> bool:
    """A cheap test that every made-up value passes, and most talk of tokens and keys does not."""
    mixed = len(word) >= 5 and len(word.translate(None, b"0123456789!@#$%^&*")) < len(word)
    return mixed or (len(word) >= 12 and not word.islower())


def _without_private(text: str) -> str:
    if "<private>" not in text.lower():
        return text
    kept, depth = [], 0
    for piece in re.split(r"(?ai)(</?private>)", text):
        if piece.lower() == "<private>":
            depth += 1
        elif depth and piece.lower() == "</private>":
            depth -= 1
        elif not depth:
            kept.append(piece)
    # A tag that the removal itself put together counts as unclosed.
    return re.split(r"(?ai)<private>", "".join(kept), maxsplit=1)[0]
