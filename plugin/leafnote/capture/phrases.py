"""Compile each language's `capture.yaml` into the table that `matching` reads.

The notation is described in docs/capture.md. It is matched word by word and never becomes a regular expression,
since the file may come from an untrusted repository.
"""

from __future__ import annotations

import re

from leafnote.capture.judge import LASTING
from leafnote.capture.matching import AHEAD, ANY, END, GAP, HEAD, SLOT
from leafnote.capture.sieve import Sieve
from leafnote.capture.tokens import BREAK, bucket, in_ascii, tokenize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

Phrases = dict[str, dict[str, str]]
"""`signs` is the table of phrases. `lasting` holds the clues to the lasting signs.
`points` holds `|name=number` for each word or `{sign}`, in buckets.
`spellings` maps a word to its standard form.
`families` and `values` map a member to the first of its family."""

# fmt: off
SIGN_KEYS = (
    "filler", "joiner", "common", "idiom", "craft", "product",
    "request", "memo", "aside", "reminder", "scope", "onward", "always", "absolute", "universal", "trigger", "occasion",
    "policy", "custom", "place", "general", "imperative", "directive", "polite",
    "rebuke", "repeat", "halt", "contrast", "change", "definition", "preference", "taste", "praise", "assent", "keep",
    "profile", "pointer", "fact", "stative", "personal", "reason",
    "question", "limiter", "local", "dangling", "task", "report", "hedge", "hearsay", "text_task", "letter",
    "negation", "framing", "exception", "pivot",
)
# fmt: on
KEYS = frozenset((*SIGN_KEYS, "verb", "spellings", "families", "values", "points"))

# Choices and slots multiply, so a small hostile file could otherwise fill the cache and slow every prompt.
_MOST_CHARACTERS = 100_000
_MOST_OPENINGS = 10_000
_MOST_STEPS = 16


def merge(languages: Sequence[Mapping[str, object]]) -> Phrases:
    """Compile the languages together. A malformed value raises `ValueError(key)`."""
    lists: dict[str, list[str]] = {key: [] for key in KEYS}
    for language in languages:
        for key in sorted(KEYS.intersection(language)):
            entries = language[key] or []
            if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
                raise ValueError(key)
            if sum(map(len, entries)) > _MOST_CHARACTERS:
                raise ValueError(key)
            lists[key] += entries
    spellings = _spellings(lists["spellings"])
    table = _Table(lists, spellings)
    return {
        "signs": table.build(),
        "lasting": table.clues(LASTING),
        "points": _points(lists["points"]),
        "spellings": spellings,
        "families": _families("families", lists, spellings),
        "values": _families("values", lists, spellings),
    }


class _Table:
    def __init__(self, lists: dict[str, list[str]], spellings: dict[str, str]) -> None:
        self.lists = lists
        self.spellings = spellings
        self.slots: dict[str, str] = {}
        self.steps: dict[str, list[list[str]]] = {key: [] for key in SIGN_KEYS}

    def build(self) -> dict[str, str]:
        offsets: dict[str, int] = {}
        entries: dict[str, dict[str, None]] = {}
        size = 0
        for key in SIGN_KEYS:
            for count, (opening, tail) in enumerate(self._openings(key)):
                if count > _MOST_OPENINGS:
                    raise ValueError(key)
                if tail not in offsets:
                    offsets[tail] = size
                    size += len(tail)
                first, *rest = opening.split(" ")
                entries.setdefault(first, {})[" ".join([str(offsets[tail]), *rest])] = None
        buckets: dict[str, str] = {}
        for first, found in entries.items():
            buckets[bucket(first)] = buckets.get(bucket(first), ";") + f"{first}={'&'.join(found)};"
        return {"tails": "".join(offsets), **buckets, **self.slots}

    def clues(self, keys: Sequence[str]) -> dict[str, str]:
        """The clues to the phrases of some keys, once the table is built."""
        frequent = (step for key in ("common", "imperative") for steps in self.steps[key] for step in steps)
        sieve = Sieve(word for step in frequent for word in step.split("|"))
        for key in keys:
            for steps in self.steps[key]:
                sieve.add(steps)
        return sieve.build()

    def _openings(self, key: str) -> Iterator[tuple[str, str]]:
        """Yield each run of words that a phrase can open with, and the tail that must follow it."""
        for phrase in _phrases(self.lists[key], key):
            name = HEAD + key if phrase.startswith(HEAD) else key
            parts = re.split(r"(\(.*?\)|\{\w+\}|\.\.\.|[$,>]|(?<![a-z])_[a-z]*)", phrase.removeprefix(HEAD))
            steps = [self._step(part.strip(), key) for part in parts if part.strip()]
            if len(steps) > _MOST_STEPS or steps.count(AHEAD) > 1:
                raise ValueError(key)
            self.steps[key].append([self.slots.get(step, step) for step in steps if step != AHEAD])
            choices = "||"
            while "||" in choices:
                choices = self.slots.get(steps[0], steps[0]) if steps else ""
                # A phrase is found by its first word, so it cannot open with a gap or a wildcard, or be all optional.
                if not choices.startswith("|"):
                    raise ValueError(key)
                steps = steps[1:]
                tail = "~".join([name, *steps]) + ";"
                yield from ((choice, tail) for choice in choices.split("|") if choice)

    def _step(self, part: str, key: str) -> str:
        if part in (END, GAP, AHEAD) or part.startswith(ANY):
            return part
        if not part.startswith(SLOT):
            if _has_notation(part.strip("()")):
                raise ValueError(key)
            return "|" + "|".join(self._spell(choice) for choice in part.strip("()").split("|")) + "|"
        if part[1:-1] not in KEYS:
            raise ValueError(key)
        if part not in self.slots:
            plain = [phrase for phrase in _phrases(self.lists[part[1:-1]], part[1:-1]) if not _has_notation(phrase)]
            words = filter(None, map(self._spell, plain))
            self.slots[part] = "|" + "".join(f"{word}|" for word in words)
        return part

    def _spell(self, text: str) -> str:
        return in_ascii(_spell(text, self.spellings))


def _phrases(entries: list[str], key: str) -> Iterator[str]:
    """Split entries at each `|` that is outside brackets."""
    for entry in entries:
        if not re.fullmatch(r"(?:[^(){}]++|\([^(){}\n]*+\)|\{\w++\})*+", entry):
            raise ValueError(key)
        yield from filter(None, map(str.strip, re.findall(r"(?:[^(|]++|\([^)]*+\))++", entry)))


def _has_notation(text: str) -> bool:
    return any(mark in f" {text}" for mark in (HEAD, END, GAP, AHEAD, SLOT, "(", " " + ANY))


def _spell(text: str, spellings: dict[str, str]) -> str:
    if text.strip() == BREAK:
        return BREAK
    return " ".join(token.word for token in tokenize(text, spellings))


def _spellings(entries: list[str]) -> dict[str, str]:
    spellings = {}
    for pair in _phrases(entries, "spellings"):
        variant, _, standard = (_spell(side, {}) for side in pair.partition("="))
        if not variant or not standard or " " in variant or standard.count(" ") > 2:
            raise ValueError("spellings")
        spellings[variant] = standard
    return spellings


def _points(entries: list[str]) -> dict[str, str]:
    buckets: dict[str, str] = {}
    for entry in entries:
        number, _, names = entry.partition("=")
        if not re.fullmatch(r"[+-][0-9]{1,3} *", number) or not names.strip() or "=" in names or "|" in names:
            raise ValueError("points")
        for name in map(in_ascii, names.lower().split()):
            buckets[bucket(name)] = buckets.get(bucket(name), "") + f"|{name}={int(number)}"
    return buckets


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
