"""Measure, shorten and clean plain text."""

from __future__ import annotations

import zlib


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


def digest(text: str) -> str:
    """A short value that changes when the text does."""
    return f"{zlib.crc32(utf8(text)):08x}"


def without_controls(text: str) -> str:
    """Text that cannot steer a terminal. Tabs and line breaks stay."""
    controls = (code for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\t\n")
    return text.translate(dict.fromkeys(controls, "\ufffd"))
