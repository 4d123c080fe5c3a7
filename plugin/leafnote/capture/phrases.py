"""Compile each language's `capture.yaml` into one table, and look its phrases up in a sentence.

The notation is described in docs/capture.md. It is matched word by word and never becomes a regular expression,
since the file may come from an untrusted repository.
"""

from __future__ import annotations

import re

from leafnote.capture.tokens import BREAK, tokenize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

Phrases = dict[str, dict[str, str]]
"""Five tables, whose entries stay packed in strings so that a hook loads them fast and unpacks only what it meets.

`signs` and `stance` map a first word to its phrases, one a line: the key, then the remaining steps, between tabs.
`spellings` maps a word to its standard form, and `families` and `values` map a member to the first of its family.
"""

# fmt: off
SIGN_KEYS = (
    "filler", "joiner", "common", "idiom", "craft", "product",
    "request", "reminder", "scope", "always", "absolute", "universal", "trigger",
    "policy", "custom", "place", "general",
    "imperative", "directive", "polite", "rebuke", "repeat", "halt", "contrast", "change", "definition",
    "preference", "praise", "assent", "keep", "profile", "pointer", "fact", "stative", "personal", "reason",
    "question", "limiter", "local", "dangling", "task", "report", "hedge", "hearsay", "text_task", "letter",
)
STANCE_KEYS = (
    "filler", "joiner", "common", "idiom", "craft", "request", "reminder", "scope", "place", "reason", "negation",
    "framing",
)
# fmt: on
KEYS = frozenset((*SIGN_KEYS, *STANCE_KEYS, "verb", "spellings", "families", "values"))

_HEAD, _END, _GAP, _ANY = "^", "$", "...", "_"
_LONGEST_GAP = 16
# Choices and slots multiply, so a small hostile file could otherwise fill the cache and slow every prompt.
_LARGEST_KEY = 200_000
_MOST_STEPS = 16


def merge(languages: Sequence[Mapping[str, object]]) -> Phrases:
    """Compile the languages together. A malformed value raises `ValueError(key)`."""
    lists: dict[str, list[str]] = {key: [] for key in KEYS}
    for language in languages:
        for key in KEYS.intersection(language):
            entries = language[key] or []
            if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
                raise ValueError(key)
            if sum(map(len, entries)) > _LARGEST_KEY:
                raise ValueError(key)
            lists[key] += entries
    spellings = _spellings(lists["spellings"])
    return {
        "signs": _table(SIGN_KEYS, lists, spellings),
        "stance": _table(STANCE_KEYS, lists, spellings),
        "spellings": spellings,
        "families": _families("families", lists, spellings),
        "values": _families("values", lists, spellings),
    }


def matches(table: dict[str, str], words: list[str], start: int, at_head: bool) -> Iterator[tuple[str, int]]:
    """Yield the key and the end of each phrase that begins at `words[start]`."""
    lines = table.get(words[start], "") + (table.get(_HEAD + words[start], "") if at_head else "")
    for line in lines.splitlines():
        key, *steps = line.split("\t")
        ends = {start + 1}
        for step in steps:
            ends = {end for at in ends for end in _advance(step, words, at)}
            if not ends:
                break
        else:
            yield key, max(ends)


def _advance(step: str, words: list[str], at: int) -> Iterator[int]:
    """Yield each position that `step` can reach from `at`."""
    at_end = at == len(words) or words[at] == BREAK
    if step == _END:
        if at_end:
            yield at
    elif step == _GAP:
        for end in range(at, min(at + _LONGEST_GAP, len(words)) + 1):
            yield end
            if words[end : end + 1] == [BREAK]:
                break
    elif step[0] == _ANY:
        if not at_end and words[at].endswith(step[1:]):
            yield at + 1
    else:
        if "||" in step:
            yield at
        run = "|"
        for end in range(at, len(words)):
            run += words[end]
            if run not in step:
                break
            if run + "|" in step:
                yield end + 1
            run += " "


def _table(keys: tuple[str, ...], lists: dict[str, list[str]], spellings: dict[str, str]) -> dict[str, str]:
    rows: dict[str, dict[str, None]] = {}
    for key in keys:
        size = 0
        for phrase in _phrases(lists[key], key):
            for first, steps in _compile(phrase, key, lists, spellings):
                line = "\t".join([key, *steps]) + "\n"
                size += len(line)
                if size > _LARGEST_KEY:
                    raise ValueError(key)
                rows.setdefault(first, {})[line] = None
    return {first: "".join(lines) for first, lines in rows.items()}


def _phrases(entries: list[str], key: str) -> Iterator[str]:
    """Split entries at each `|` that is outside brackets."""
    for entry in entries:
        if not re.fullmatch(r"(?:[^(){}]++|\([^(){}]*+\)|\{\w++\})*+", entry):
            raise ValueError(key)
        yield from filter(None, map(str.strip, re.findall(r"(?:[^(|]++|\([^)]*+\))++", entry)))


def _compile(
    phrase: str, key: str, lists: dict[str, list[str]], spellings: dict[str, str]
) -> Iterator[tuple[str, list[str]]]:
    """Yield a first word and the steps after it, for each way that the phrase can begin."""
    head = _HEAD if phrase.startswith(_HEAD) else ""
    parts = [part.strip() for part in re.split(r"(\(.*?\)|\{\w+\}|\.\.\.|\$|,|(?<![a-z])_[a-z]*)", phrase[len(head) :])]
    steps = [_step(part, key, lists, spellings) for part in parts if part]
    if len(steps) > _MOST_STEPS:
        raise ValueError(key)
    while steps and steps[0].startswith("|"):
        opening, *steps = steps
        for choice in filter(None, opening.split("|")):
            first, _, rest = choice.partition(" ")
            yield head + first, ([f"|{rest}|"] if rest else []) + steps
        if "||" not in opening:
            return
    # A phrase is found by its first word, so it cannot open with a gap or a wildcard, or be all optional.
    raise ValueError(key)


def _step(part: str, key: str, lists: dict[str, list[str]], spellings: dict[str, str]) -> str:
    if part in (_END, _GAP) or part.startswith(_ANY):
        return part
    if part.startswith("{"):
        if part[1:-1] not in KEYS:
            raise ValueError(key)
        choices = [phrase for phrase in _phrases(lists[part[1:-1]], key) if not set(phrase) & set("^$(){}_")]
        # An empty list must match nothing, and no word is a lone hyphen.
        return "|" + ("|".join(filter(None, (_spell(choice, spellings) for choice in choices))) or "-") + "|"
    return "|" + "|".join(_spell(choice, spellings) for choice in part.strip("()").split("|")) + "|"


def _spell(text: str, spellings: dict[str, str]) -> str:
    if text.strip() == BREAK:
        return BREAK
    return " ".join(token.word for token in tokenize(text, spellings))


def _spellings(entries: list[str]) -> dict[str, str]:
    spellings = {}
    for pair in _phrases(entries, "spellings"):
        variant, _, standard = (_spell(side, {}) for side in pair.partition("="))
        if not variant or not standard or " " in variant:
            raise ValueError("spellings")
        spellings[variant] = standard
    return spellings


def _families(key: str, lists: dict[str, list[str]], spellings: dict[str, str]) -> dict[str, str]:
    """Families that begin with the same member are one, which is how two languages share a family."""
    families: dict[str, str] = {}
    for entry in lists[key]:
        members = [_spell(member, spellings).replace(" ", "") for member in _phrases([entry], key)]
        if len(members) < 2 or not all(members):
            raise ValueError(key)
        for member in members:
            families.setdefault(member, members[0])
    return families
