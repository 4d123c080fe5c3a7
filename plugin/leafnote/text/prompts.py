"""Tell what the person sent from what a host or a hook added, and frame what leafnote adds."""

from __future__ import annotations

import re

OPEN, CLOSE = "<leafnote>", "</leafnote>"
SEPARATOR = "\n\n"
# Our own tag, and those that the hosts put around a hook's text.
TAGS = ("leafnote", "system-reminder", "hook_context")


def defuse(text: str) -> str:
    """Keep a note from opening or closing a frame. The length in characters stays the same."""
    if "<" not in text:
        return text
    return re.sub(rf"(?i)<(?=[\s/]{{0,20}}(?:{'|'.join(TAGS)}))", "[", text)


def frame(blocks: list[str]) -> str:
    return f"{OPEN}\n{defuse(SEPARATOR.join(blocks))}\n{CLOSE}" if blocks else ""


NOTIFICATIONS = (
    "<task-notification",
    "<subagent_notification",
    "<teammate-message",
    "<hook_prompt",
    "<local-command-",
    "<session_context",
    "<state_snapshot",
    "<command-",
    "<bash-",
    "[Request interrupted by user",
    "Stop hook feedback:",
)
# What Claude Code's editor extensions put before a prompt.
EDITOR_TAGS = ("ide_opened_file", "ide_selection")
# Gemini CLI and Qwen Code append the text of each `@file` under this line.
REFERENCED_FILES = "--- Content from referenced files ---"
ROUTED_ENDS = 4000


def from_person(prompt: str) -> str:
    """The prompt without what a host glued to either end. Empty for a host's notification."""
    prompt = prompt.strip()
    for tag in (TAGS + EDITOR_TAGS) * 4:  # A host glues one block for each hook that spoke.
        if prompt.startswith(f"<{tag}>"):
            prompt = prompt.partition(f"</{tag}>")[2].lstrip()
    return "" if prompt.startswith(NOTIFICATIONS) else prompt.partition(REFERENCED_FILES)[0].rstrip()


def ends(prompt: str) -> str:
    """The part of a prompt that is routed. The request in a huge one stands before or after the paste."""
    return prompt if len(prompt) <= 2 * ROUTED_ENDS else f"{prompt[:ROUTED_ENDS]}\n{prompt[-ROUTED_ENDS:]}"
