"""Measure, cut and clean plain text."""

from __future__ import annotations


def utf16_units(text: str) -> int:
    # Each character beyond the basic plane takes two units. Counting them spares a hook the codec's import.
    return len(text) if text.isascii() else len(text) + sum(map(utf8(text).count, range(0xF0, 0xF5)))


def utf8(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def without_surrogates(text: str) -> str:
    """Text that can be stored. Half a character may come from JSON, or from a file name that is not UTF-8."""
    return utf8(text).decode()


def utf8_bytes(text: str) -> int:
    return len(utf8(text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def clip(text: str, limit: int) -> str:
    """At most `limit` characters, with an ellipsis if any were cut."""
    return text if len(text) <= limit else text[: max(limit - 1, 0)].rstrip() + "…"


def some_names(names: list[str], most: int = 5) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" (+{more})" if more > 0 else "")


def without_controls(text: str) -> str:
    """Text that cannot steer a terminal. Tabs and line breaks stay."""
    controls = (code for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\t\n")
    return text.translate(dict.fromkeys(controls, "\ufffd"))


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


def value_at(data: object, *keys: str) -> object:
    """The value below `keys` in a host's JSON, or None if the JSON has another shape."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text_at(data: object, *keys: str) -> str:
    """The text below `keys`, given as a string or as a list of blocks. Empty if there is none."""
    value = value_at(data, *keys)
    if isinstance(value, list):
        return "\n".join(filter(None, (text_at(block, "text") for block in value))).strip()
    return without_surrogates(value) if isinstance(value, str) else ""
