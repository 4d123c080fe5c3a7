"""Keep only what the person said: no host messages, pastes, code, logs or quotations."""

from __future__ import annotations

import re
from collections.abc import Iterator

from leafnote.text.signs import QUOTED

_HOST_TAG = (
    r"<(pasted_content|task-notification|system-reminder|hook_context|hook_prompt|leafnote|environment_context"
    r"|(?:local-)?command-[a-z]{1,20}|bash-[a-z]{1,20}|ide_[a-z_]{1,20}|[a-z]{1,20}[-_](?:message|instructions))[\s>]"
)
_FENCES = ("```", "~~~", '"""')
_BULLETS = ("- ", "* ", "• ", "· ")
_PASTED_STARTS = (">", "$ ", "#", "//", "/*", "--", "+", "@@", "|", "{", "}", "diff --git", "Traceback (", 'File "')
_LOG_LEVELS = frozenset(("error", "err", "warn", "warning", "info", "debug", "trace", "fatal", "hint", "panic"))
_QUOTES = {'"': '"', "`": "`", "'": "'", "“": "”", "‘": "’", "「": "」", "『": "』", "《": "》", "«": "»"}
_LONGEST_QUOTE = 1000


def own_lines(prompt: str) -> list[str]:
    """The lines that the person wrote, stripped. An empty line marks each place where something was left out."""
    prompt = prompt.lstrip("\n\r\ufeff")
    if _is_command(prompt) or prompt.lstrip().startswith("<task-notification>"):
        return []
    return list(_prose(_without_host_tags(prompt).splitlines()))


def without_bullet(line: str) -> str:
    if line.startswith(_BULLETS):
        return line[2:].lstrip()
    rest = line.lstrip("0123456789")
    return rest[1:].lstrip() if 0 < len(line) - len(rest) < 3 and rest.startswith((". ", ") ", "、", "）")) else line


def blank_quotes(line: str) -> str:
    """Overwrite quotations, inline code and a trailing code comment, keeping every position."""
    if not _QUOTES.keys().isdisjoint(line):
        pieces, at = [], 0
        while at < len(line):
            end = _quote_end(line, at) if line[at] in _QUOTES else 0
            pieces.append(QUOTED * (end - at) if end else line[at])
            at = end or at + 1
        line = "".join(pieces)
    for mark in (" // ", " /* ", " # ", "<!--"):
        line = line.partition(mark)[0].ljust(len(line), QUOTED)
    return line


def _quote_end(line: str, start: int) -> int:
    """Where the quotation that opens at `start` ends, or 0 if this is an apostrophe or an inch mark."""
    mark = line[start]
    if mark in "'\"" and _is_latin(line[start - 1 : start]):
        return 0
    end = line.find(_QUOTES[mark], start + 1, start + _LONGEST_QUOTE)
    while mark in "'‘" and end > 0 and _is_latin(line[end + 1 : end + 2]):
        end = line.find(_QUOTES[mark], end + 1, start + _LONGEST_QUOTE)
    return end + 1 if end > 0 or mark in "'‘`" else len(line)


def _is_latin(char: str) -> bool:
    return char.isascii() and char.isalnum()


def _is_command(prompt: str) -> bool:
    """A slash command, as against a path such as /etc/hosts."""
    first = "".join(prompt[:100].split()[:1])
    return first.startswith("/") and first[1:2].isalpha() and "/" not in first[1:]


def _without_host_tags(text: str) -> str:
    if "<" not in text:
        return text
    opening = re.compile(_HOST_TAG)
    kept, at = [], 0
    while tag := opening.search(text, at):
        kept.append(text[at : tag.start()])
        closing = text.find("</" + tag[1], tag.end())
        at = len(text) if closing < 0 else text.find(">", closing) + 1 or len(text)
    return "\n\n".join([*kept, text[at:]])


def _prose(lines: list[str]) -> Iterator[str]:
    closer = ""
    for raw in lines:
        line = raw.strip()
        if closer:
            if line.startswith(closer) or line.endswith(closer):
                closer = ""
        elif not line:
            yield ""
        elif opened := _block(line):
            before, closer = opened
            yield from (before, "")
        else:
            indented = raw.startswith(("    ", "\t")) and without_bullet(line) == line
            yield "" if indented or _is_pasted(line) else line


def _block(line: str) -> tuple[str, str] | None:
    """If the line opens a block of quoted matter: the words before it, and the mark that closes it."""
    for fence in _FENCES:
        before, found, after = line.partition(fence)
        if found:
            length = len(fence) + len(after) - len(after.lstrip(fence[0]))
            return before.strip(), "" if fence in after.lstrip(fence[0]) else fence[0] * length
    if line[0] == "<" and line[-1] == ">" and line[1:-1].isidentifier():
        return "", "</" + line[1:]
    for mark in '"“「':
        if line[0] == mark and _QUOTES[mark] not in line[1:]:
            return "", _QUOTES[mark]
    return None


def _is_pasted(line: str) -> bool:
    """Whether the line looks like code, a log, a diff or a chat transcript."""
    if line.startswith(_PASTED_STARTS) or line.endswith(("{", "}", ");", "*/")) or line[0] + line[-1] == "<>":
        return True
    if line[0] == "[" and not line.startswith(("[Image", "[redacted")):
        return True
    first, second, *_ = [*line[:80].split(), "", ""]
    # Chinese has no spaces, so its first "word" may be a whole sentence with a date or an address in it.
    has_digits = first.isascii() and sum(map(str.isdigit, first)) >= 4
    stamp = has_digits and (":" in first or ":" in second or first.count("-") > 1)
    level = any(
        word.strip("[]:!").lower() in _LOG_LEVELS and (word.isupper() or word.endswith(":")) for word in (first, second)
    )
    return stamp or level or first.endswith(("Error:", "Exception:", "Warning:"))
