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


# How the prompts begin that a host writes by itself.
NOTIFICATIONS = (
    *("<task-notification", "<subagent_notification", "<system_notification", "<teammate-message", "<hook_prompt"),
    *("<local-command-", "<command-", "<bash-", "<session_context", "<state_snapshot"),
    *("[Request interrupted by user", "Stop hook feedback:", "You have not yet marked the task as complete"),
    *("Generate a file named AGENTS.md that serves", "Create or update `AGENTS.md` for this"),  # `/init`
)
# The opening and the end of each block that a host, a hook or an editor puts around a prompt.
BLOCKS = (
    *((f"<{tag}>", f"</{tag}>") for tag in (*TAGS, "system_reminder", "ide_opened_file", "ide_selection")),
    ("Here is the user's editor context", "\n```\n"),
    ("Here is a summary of changes in the user's editor context", "\n```\n"),
)
# The opening of a wrapper, and the heading under which it has the request: Codex's editors, and Copilot's plan mode.
WRAPPERS = (
    ("# ", "## My request for Codex:"),
    ("# Context from my IDE setup:", "## My request:"),
    ("[[PLAN]] I want to create", "\nMy request:"),
    ("[[PLAN]]", "[[PLAN]]"),
)
# Gemini CLI and Qwen Code append the text of each `@file` under this line.
REFERENCED_FILES = "--- Content from referenced files ---"
MOST_BLOCKS = 20  # Of one kind.
ROUTED_ENDS = 4000


def from_person(prompt: str) -> str:
    """The prompt without what a host glued to either end. Empty for a host's notification."""
    prompt = prompt.strip()
    for opening, end in [block for block in BLOCKS if block[0] in prompt] * MOST_BLOCKS:
        if prompt.startswith(opening):
            prompt = f"{prompt}\n".partition(end)[2].strip()
        elif prompt.endswith(end) and opening in prompt:
            prompt = prompt.rpartition(opening)[0].rstrip()
    for opening, heading in WRAPPERS:
        if prompt.startswith(opening):
            wrapper, _, request = prompt.rpartition(heading)  # A selection may hold the heading too.
            # So may private text, whose end must not be left without its start.
            starts_inside = "<private>" in wrapper.lower() and "</private>" in request.lower().partition("<private>")[0]
            prompt = "<private>" * starts_inside + request.lstrip()
    return "" if prompt.startswith(NOTIFICATIONS) else prompt.partition(REFERENCED_FILES)[0].rstrip()


def is_command(prompt: str) -> bool:
    """A slash command, or `!` and a shell command. They are typed like prompts, but are said to the host."""
    return prompt.startswith(("/", "!")) and bool(re.match(r"/[\w:-]+(?:\s|$)|!", prompt))


def ends(prompt: str) -> str:
    """The part of a prompt that is routed. The request in a huge one stands before or after the paste."""
    return prompt if len(prompt) <= 2 * ROUTED_ENDS else f"{prompt[:ROUTED_ENDS]}\n{prompt[-ROUTED_ENDS:]}"
