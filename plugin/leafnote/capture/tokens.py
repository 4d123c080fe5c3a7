"""Cut text into words, the same way for prompts and for the phrases that are sought in them."""

from __future__ import annotations

import unicodedata

BREAK = ","
"""Stands for any mark that ends a clause."""
QUOTED = "\ue000"
"""Stands for a quotation or a piece of code, whose words are not the speaker's."""

LONGEST_CLUE = 4
"""In words: see `sieve`."""

_BREAKS = frozenset(",;:—–，；：()（）.!?。！？…")
_INSIDE_WORDS = frozenset("'’._-/@+")


class Token:
    """A word in its standard spelling, and where it stands in the text."""

    def __init__(self, word: str, start: int, end: int) -> None:
        self.word = word
        self.start = start
        self.end = end


def is_ideograph(char: str) -> bool:
    """Whether this belongs to a script that has no spaces, where each character counts as a word."""
    return "\u3040" <= char <= "\u9fff" or "\uf900" <= char <= "\ufaff"


def bucket(word: str) -> str:
    """The part of a compiled table that holds what begins with this word."""
    return str(sum(word.encode()) % 64)


def in_ascii(word: str) -> str:
    """A word as compiled tables spell it. A hook loads them on every prompt, and JSON is slow over escapes."""
    return word if word.isascii() else "".join(char if char.isascii() else f"U{ord(char):X}" for char in word)


def tokenize(text: str, spellings: dict[str, str]) -> list[Token]:
    tokens: list[Token] = []
    start = 0
    while start < len(text):
        char, end = text[start], start + 1
        if is_ideograph(char):
            tokens.append(Token(spellings.get(char, char), start, end))
        elif char.isalnum():
            end = _word_end(text, start)
            word = unicodedata.normalize("NFKC", text[start:end]).lower().replace("’", "'")
            tokens.extend(Token(part, start, end) for part in spellings.get(word, word).split())
        elif char == QUOTED:
            while text[end : end + 1] == QUOTED:
                end += 1
            tokens.append(Token(QUOTED, start, end))
        elif _ends_clause(text, start) and tokens and tokens[-1].word != BREAK:
            tokens.append(Token(BREAK, start, end))
        start = end
    return tokens


def _is_letter(char: str) -> bool:
    return char.isalnum() and not is_ideograph(char)


def _word_end(text: str, start: int) -> int:
    """Paths, flags and identifiers stay whole, so that `always_inline` is not "always"."""
    end = start + 1
    while end < len(text) and (
        _is_letter(text[end]) or (text[end] in _INSIDE_WORDS and _is_letter(text[end + 1 : end + 2]))
    ):
        end += 1
    return end


def _ends_clause(text: str, at: int) -> bool:
    char, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if char == " ":
        # In Chinese a space is typed in place of a comma.
        return is_ideograph(before) and is_ideograph(after)
    if char == "-":
        return before in (" ", "-") and after == " "
    return char in _BREAKS and not (char == "." and after.isalnum())
