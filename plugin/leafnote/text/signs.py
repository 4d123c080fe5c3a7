"""Cut text into words, and find the signs in them: the phrases of `capture.yaml`, by their keys."""

from __future__ import annotations

from collections.abc import Iterator

from leafnote.text.lexicon import simplify
from leafnote.text.terms import fold, is_cjk

Phrases = dict[str, dict[str, str]]
"""What `phrases.merge` compiles. A hook loads it on every prompt, and JSON loads a few long strings fastest,
if they hold no line break, which it would have to escape.

- `signs["patterns"]` has a row `key~step~step;` for each phrase, with `^` before the key if it must head a clause.
  A step is a mark of the notation, or choices such as `|a|b c|`.
- `starts[shelf(word)]` has a row `word offset offset;` for each word, with the patterns that can begin with it. A `+`
  before an offset says that the pattern also spells out the next word.
- `signs["{key}"]` holds the choices of a slot, and `spellings` maps a word to its standard form.
- `families` and `values` map a member to the first of its family, and `synonyms` does so for a member's stem.
"""

# docs/capture.md says what each one is. "idiom" is first, since it hides the signs that are found after it.
# fmt: off
SIGNS = (
    "idiom", "filler", "joiner", "common", "craft", "product", "imperative", "directive", "prohibition", "occasion",
    "request", "aside", "decree", "memo", "scope", "always", "trigger", "policy", "custom", "place", "manner",
    "standing", "consult", "rebuke", "repeat", "halt", "preference", "taste", "praise", "keep", "profile", "pointer",
    "fact", "person", "question", "limiter", "deadline", "relative_day", "local", "dangling", "task",
    "report", "hedge", "hearsay", "letter", "role", "unsaved", "negation", "framing", "reason", "exception",
    "leaving", "arriving", "permission", "alternative", "recurring",
)
# fmt: on

HEAD, END, GAP, ANY, AHEAD, LIST_NAME = "^", "$", "...", "_", ">", "{"
ROW_END = ";"
BREAK = ","
"""The word for any mark that ends a clause."""
QUOTED = "\ue000"
"""The word for a quotation or a piece of code, whose words are not the speaker's."""

_BREAKS = frozenset(",;:—–，；：()（）.!?。！？…")
_INSIDE_WORDS = frozenset("'’._-/@+")
_LONGEST_GAP = 16
_SHELVES = 32
# These say what a word is about, which an idiom around it does not change.
_LITERAL = ("common", "craft", "product", "filler")
# After one of these, the next word heads a clause too: "ok and from now on please use ...".
_LEADS = ("joiner", "filler", "scope", "request", "aside", "decree")


class Span:
    """A word and the characters that it covers, or a sign's key and the words that it covers."""

    __slots__ = ("end", "name", "start")

    def __init__(self, name: str, start: int, end: int) -> None:
        self.name = name
        self.start = start
        self.end = end


def is_ideograph(char: str) -> bool:
    """Whether this belongs to a script that has no spaces, where each character counts as a word."""
    return is_cjk(char) and char.isalpha()


def tokenize(text: str, spellings: dict[str, str]) -> list[Span]:
    """The words in their standard spelling. Prompts and phrases are cut the same way."""
    text = text if text.isascii() else simplify(text)
    tokens: list[Span] = []
    start = 0
    while start < len(text):
        char, end = text[start], start + 1
        if is_ideograph(char):
            tokens.append(Span(spellings.get(char, char), start, end))
        elif char.isalnum():
            end = _word_end(text, start)
            word = fold(text[start:end]).lower()
            tokens += [Span(part, start, end) for part in spellings.get(word, word).split()]
        elif char == QUOTED:
            while text[end : end + 1] == QUOTED:
                end += 1
            tokens.append(Span(QUOTED, start, end))
        elif tokens and _ends_clause(text, start) and tokens[-1].name != BREAK:
            tokens.append(Span(BREAK, start, end))
        start = end
    return tokens


def _is_letter(char: str) -> bool:
    return char.isalnum() and not is_cjk(char)


def _word_end(text: str, start: int) -> int:
    """Paths and identifiers stay whole, so that `always_inline` is not "always", and C++ is not C#."""
    end = start + 1
    while _is_letter(char := text[end : end + 1]) or (char in _INSIDE_WORDS and _is_letter(text[end + 1 : end + 2])):
        end += 1
    return end + (2 if text.startswith("++", end) else char == "#")


def _ends_clause(text: str, at: int) -> bool:
    char, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if char == " ":  # In Chinese a space is typed in place of a comma.
        return is_ideograph(before) and is_ideograph(after)
    if char == "-":
        return before in (" ", "-") and after == " "
    return char in _BREAKS and not (char == "." and after.isalnum())


def shelf(word: str) -> str:
    """The part of the table that holds a word. A small part is quicker to search than the whole."""
    return str(ord(word[0]) % _SHELVES)


def find_signs(words: list[str], phrases: Phrases) -> list[Span]:
    """Every sign, in the order of their first words."""
    signs, heads, idiom_end = [], {0}, 0
    for at, word in enumerate(words):
        if word == BREAK:
            heads.add(at + 1)
        for sign in _signs_at(at, at in heads, words, phrases):
            if sign.name == "idiom":
                idiom_end = max(idiom_end, sign.end)
            elif (at >= idiom_end or sign.name in _LITERAL) and (sign.name != "filler" or at in heads):
                signs.append(sign)
                if sign.name in _LEADS:
                    heads.add(sign.end)
    return signs


def _signs_at(at: int, at_head: bool, words: list[str], phrases: Phrases) -> Iterator[Span]:
    """The signs that begin at a word, in the order of `SIGNS`."""
    starts, table = phrases["starts"].get(shelf(words[at]), ""), phrases["signs"]
    if (row := starts.find(f"{ROW_END}{words[at]} ")) < 0:
        return
    patterns = table["patterns"]
    following = words[at + 1] if at + 1 < len(words) else ROW_END
    for entry in starts[row : starts.find(ROW_END, row + 1)].split()[1:]:
        offset = int(entry)
        if at_head or patterns[offset] != HEAD:
            pattern = patterns[offset : patterns.find(ROW_END, offset)]
            # Most patterns fail this test, at a fraction of the cost of following them.
            if entry[0] != "+" or following in pattern:
                key, *steps = pattern.split("~")
                if ends := _follow(steps, at, words, table):
                    yield Span(key.removeprefix(HEAD), at, max(ends))


def _follow(steps: list[str], start: int, words: list[str], slots: dict[str, str]) -> set[int]:
    """Every position that the steps can reach. All are carried along together, so nothing is tried twice."""
    ends = {start}
    for index, step in enumerate(steps):
        if step == AHEAD:
            return {at for at in ends if _follow(steps[index + 1 :], at, words, slots)}
        reached: set[int] = set()
        for at in ends:
            reached.update(_advance(slots[step] if step[0] == LIST_NAME else step, at, words))
        if not (ends := reached):
            break
    return ends


def _advance(step: str, at: int, words: list[str]) -> list[int]:
    if step[0] == "|":
        ends, run = [at] if step[1:2] == "|" else [], "|"
        while at < len(words) and (run := run + words[at]) in step:
            at += 1
            if run + "|" in step:
                ends.append(at)
            run += " "
        return ends
    ahead = [*words[at : at + _LONGEST_GAP], BREAK]
    if step == GAP:
        return list(range(at, at + ahead.index(BREAK) + 1))
    if step == END:
        return [at] if ahead[0] == BREAK else []
    return [at + 1] if ahead[0] != BREAK and ahead[0].endswith(step[1:]) else []
