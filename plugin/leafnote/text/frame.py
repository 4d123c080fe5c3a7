"""The frame around injected text, which tells the model where the memory starts and ends."""

from __future__ import annotations

OPEN, CLOSE = "<leafnote>", "</leafnote>"
SEPARATOR = "\n\n"
# Our own tag, and those that the hosts put around a hook's text.
TAGS = ("leafnote", "system-reminder", "hook_context")


def defuse(text: str) -> str:
    """Keep a note from opening or closing a frame. The length in characters stays the same."""
    if "<" not in text:
        return text
    import re

    return re.sub(rf"(?i)<(?=[\s/]{{0,20}}(?:{'|'.join(TAGS)}))", "[", text)


def frame(blocks: list[str]) -> str:
    return f"{OPEN}\n{defuse(SEPARATOR.join(blocks))}\n{CLOSE}" if blocks else ""
