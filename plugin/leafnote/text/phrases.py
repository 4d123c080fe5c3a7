"""Compile each language's `capture.yaml` into the table that `signs` reads.

The notation is described in docs/capture.md. It is matched word by word and never becomes a regular expression,
since the file may come from an untrusted repository.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence

from leafnote.problem import Problem
from leafnote.text.languages import languages
from leafnote.text.signs import AHEAD, ANY, BREAK, END, GAP, HEAD, LIST_NAME, ROW_END, SIGNS, Phrases, shelf, tokenize
from leafnote.text.terms import NEGATIONS, stems
from leafnote.text.wording import Templates, read_catalog

KEYS = frozenset((*SIGNS, "verb", "change", "spellings", "synonyms", "families", "values"))
# Limits for one key, so that a hostile file cannot fill the cache and slow every prompt.
_MOST_CHARACTERS = 100_000
_MOST_OPENINGS = 10_000
_MOST_STEPS = 16


def merge(languages: Sequence[Mapping[str, object]]) -> Phrases:
    """Compile the languages together. An unknown key or a malformed value raises `ValueError(key)`."""
    lists: dict[str, list[str]] = {key: [] for key in KEYS}
    lists["negation"] += sorted(NEGATIONS)
    for language in languages:
        for key, value in language.items():
            entries = value or []
            if key not in lists or not isinstance(entries, list) or not all(isinstance(e, str) for e in entries):
                raise ValueError(key)
            if sum(map(len, entries)) > _MOST_CHARACTERS:
                raise ValueError(key)
            lists[key] += entries
    table = _Table(lists)
    for key in SIGNS:
        table.add(key)
    synonyms = table.families("synonyms")
    shelves: dict[str, list[str]] = {}
    for word, offsets in table.starts.items():
        shelves.setdefault(shelf(word), []).append(" ".join([word, *offsets]))
    return {
        "signs": {"patterns": "".join(table.patterns), **table.slots},
        "starts": {name: ROW_END.join(["", *rows, ""]) for name, rows in shelves.items()},
        "spellings": table.spellings,
        "synonyms": dict(zip(stems(list(synonyms)), synonyms.values(), strict=True)),
        "families": table.families("families"),
        "values": table.families("values"),
    }


class _Table:
    def __init__(self, lists: dict[str, list[str]]) -> None:
        self.lists = lists
        self.patterns: list[str] = []
        self.size = 0
        self.starts: dict[str, list[str]] = {}
        self.slots: dict[str, str] = {}
        self.spellings: dict[str, str] = {}  # The pairs themselves are read with none.
        self.spellings = dict(map(self._spelling, self._phrases("spellings")))

    def add(self, key: str) -> None:
        """Add the phrases of a sign. The plain ones share a single pattern."""
        shaped = [self._pattern(key, phrase) for phrase in self._phrases(key) if _has_notation(phrase)]
        openings = 0
        for name, *steps in [[key, self._plain_choices(key)], *shaped]:
            for word, spells_next in self._first_words(key, steps).items():
                self.starts.setdefault(word, []).append("+" * spells_next + str(self.size))
                openings += 1
            self.patterns.append("~".join([name, *steps]) + ROW_END)
            self.size += len(self.patterns[-1])
            if openings > _MOST_OPENINGS:
                raise ValueError(key)

    def families(self, key: str) -> dict[str, str]:
        """Families that begin with the same member are one, which is how two languages share a family."""
        families: dict[str, str] = {}
        for entry in self.lists[key]:
            members = [self._spell(member).replace(" ", "") for member in _split(entry, key)]
            if len(members) < 2 or not all(members):
                raise ValueError(key)
            families = dict.fromkeys(members, members[0]) | families
        return families

    def _pattern(self, key: str, phrase: str) -> list[str]:
        parts = re.split(r"(\(.*?\)|\{\w+\}|\.\.\.|[$,>]|(?<![a-z])_[a-z]*)", phrase.removeprefix(HEAD))
        steps = [self._step(key, part.strip()) for part in parts if part.strip()]
        if len(steps) > _MOST_STEPS or steps.count(AHEAD) > 1:
            raise ValueError(key)
        return [HEAD + key if phrase.startswith(HEAD) else key, *steps]

    def _step(self, key: str, part: str) -> str:
        if part in (END, GAP, AHEAD) or part.startswith(ANY):
            return part
        if part.startswith(LIST_NAME) and part[1:-1] in self.lists:
            if part not in self.slots:
                self.slots[part] = self._plain_choices(part[1:-1])
            return part
        if _has_notation(part.strip("()")):
            raise ValueError(key)
        # Sorting puts an empty choice first, where the matcher looks for it.
        return _choices(sorted(self._spell(choice) for choice in part.strip("()").split("|")))

    def _first_words(self, key: str, steps: list[str]) -> dict[str, bool]:
        """Each word that the steps can begin with, and whether they always spell out the word after it."""
        words: dict[str, bool] = {}
        for at, step in enumerate(steps):
            choices = self.slots.get(step, step)
            if not choices.startswith("|"):
                break
            required = next((later for later in steps[at + 1 :] if not later.startswith("||")), "")
            for choice in filter(None, choices.split("|")):
                first, _, rest = choice.partition(" ")
                words[first] = words.get(first, True) and (step == choices if rest else required.startswith("|"))
            if not choices.startswith("||"):
                return words
        # A phrase is found by its first word, so it cannot open with a gap or a wildcard, or be all optional.
        raise ValueError(key)

    def _plain_choices(self, key: str) -> str:
        spelt = (self._spell(phrase) for phrase in self._phrases(key) if not _has_notation(phrase))
        return _choices([phrase for phrase in spelt if phrase])

    def _phrases(self, key: str) -> Iterator[str]:
        return (phrase for entry in self.lists[key] for phrase in _split(entry, key))

    def _spelling(self, pair: str) -> tuple[str, str]:
        variant, _, standard = map(self._spell, pair.partition("="))
        if not variant or not standard or " " in variant or standard.count(" ") > 2:
            raise ValueError("spellings")
        return variant, standard

    def _spell(self, text: str) -> str:
        return BREAK if text.strip() == BREAK else " ".join(token.name for token in tokenize(text, self.spellings))


def _split(entry: str, key: str) -> list[str]:
    """Split an entry at each `|` that is outside brackets."""
    if not re.fullmatch(r"(?:[^(){}]++|\([^(){}\n]*+\)|\{\w++\})*+", entry):
        raise ValueError(key)
    return [phrase.strip() for phrase in re.findall(r"(?:[^(|]++|\([^)]*+\))++", entry) if phrase.strip()]


def _choices(spelt: list[str]) -> str:
    return "|" + "".join(f"{choice}|" for choice in spelt)


def _has_notation(text: str) -> bool:
    return any(mark in f" {text}" for mark in (HEAD, END, GAP, AHEAD, LIST_NAME, "(", " " + ANY))


def capture_phrases(templates: Templates) -> Phrases:
    """The phrases of every language, since people mix them. A project's file replaces the keys that it has."""
    catalogs = []
    for language in languages(templates.roots):
        catalog = {}
        for root in reversed(templates.roots):
            path = os.path.join(root, language, "capture.yaml")
            try:
                own = read_catalog(path) if os.path.lexists(path) else {}
                for key in own.keys() - KEYS:
                    templates.problems.append(Problem("unknown_phrases", file=path, key=key))
                    del own[key]
                if root != templates.roots[-1]:
                    merge([own])
                catalog.update(own)
            except Problem as problem:
                templates.problems.append(problem)
            except ValueError as error:
                templates.problems.append(Problem("bad_template", file=path, reason=error))
        catalogs.append(catalog)
    return merge(catalogs)
