"""Read the lexicon: what the package's build step recorded about words."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterable
from functools import cache
from sqlite3 import Connection

from leafnote.system.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "lexicon.db")


def frequencies(words: Iterable[str]) -> dict[str, float]:
    """The Zipf frequency (3 is once in a million words, 6 once in a thousand) of each word that has one."""
    return {word: hundredths / 100 for word, hundredths in _look_up("frequencies", words).items()}


def registers(terms: Iterable[str]) -> dict[str, str]:
    """How programmers use each term that they use in a way of their own: "filler", "basic" or "technical"."""
    return _look_up("registers", terms)


def spreads(terms: Iterable[str]) -> dict[str, float]:
    """For each term that prompts use in many unrelated projects, the share of the projects that use it."""
    return _look_up("spreads", terms)


def languages(words: Iterable[str]) -> dict[str, list[str]]:
    """For each word that is among the commonest of any large language, the codes of those languages."""
    return {word: codes.split() for word, codes in _look_up("languages", words).items()}


def function_words(language: str) -> list[str]:
    """The commonest words of one language, without those that are topics in English."""
    return str(_look_up("function_words", [language]).get(language, "")).split()


def subtag_names(subtags: Iterable[str]) -> dict[str, str]:
    """The English name of each part of a language tag that is real, such as `pt` and `-br`."""
    return _look_up("subtags", subtags)


class Counterparts(Record):
    """What else says the same as `key`: a Chinese word, or the stems of an English phrase with spaces between.

    `source` is "dictionary" for translations, "glossary" for the other words of a programming sense, or "related"
    for what people say when a software concept is at stake.
    """

    key: str
    source: str
    phrases: list[str]


def counterparts(first: str, last: str) -> list[Counterparts]:
    """The counterparts of every key that sorts between the two."""
    rows = _connection().execute("SELECT * FROM counterparts WHERE key BETWEEN ? AND ?", (first, last))
    return [Counterparts(key, source, phrases.split("|")) for key, source, phrases in rows]


def glosses(words: Iterable[str]) -> dict[str, str]:
    """For each Chinese word in the dictionary, one short English gloss, or nothing where it has none."""
    return _look_up("glosses", words)


def pinyin(characters: Iterable[str]) -> dict[str, str]:
    """The reading of each Chinese character, without its tone."""
    return _look_up("pinyin", characters)


def simplify(text: str) -> str:
    """The text with its Traditional characters made Simplified."""
    return text.translate(_simplified())


class _Simplified(dict[int, int]):
    """A `str.translate` table that fills as it is used: making all of it would cost each hook a millisecond."""

    def __init__(self, traditional: str, simple: str) -> None:
        self.traditional = traditional
        self.simple = simple

    def __missing__(self, code: int) -> int:
        at = self.traditional.find(chr(code))
        self[code] = code if at < 0 else ord(self.simple[at])
        return self[code]


@cache
def _simplified() -> _Simplified:
    return _Simplified(*_connection().execute("SELECT key, value FROM simplified").fetchone())


def _look_up(table: str, keys: Iterable[str]) -> dict[str, Any]:
    query = f"SELECT entry.* FROM json_each(?) AS wanted CROSS JOIN {table} AS entry ON entry.key = wanted.value"
    return dict(_connection().execute(query, [json.dumps(list(keys), ensure_ascii=False)]))


@cache
def _connection() -> Connection:
    # Every byte is escaped, so that nothing in an install path reads as URI syntax.
    escaped = "".join(f"%{byte:02x}" for byte in os.fsencode(PATH))
    return sqlite3.connect(f"file:{escaped}?mode=ro&immutable=1", uri=True, check_same_thread=False)
