"""Choose the clues of a phrase: short runs of words, one of which is in every text that the phrase matches.

A prompt without a clue to anything lasting is dismissed unparsed. A poor choice costs time and never a match.
"""

from __future__ import annotations

from functools import cache
from math import prod

from leafnote.capture.tokens import BREAK, LONGEST_CLUE, bucket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# Rough chances of meeting a word in a prompt, and the chance at which a clue is rare enough to end.
_FREQUENT, _IDEOGRAPH, _OTHER = 0.1, 0.02, 0.002
_RARE_ENOUGH = 0.0025
_MOST_CLUES = 60
# What a clue costs by making the table longer, in the same unit.
_LISTING = 0.0005

Clue = tuple[str, ...]


class Sieve:
    def __init__(self, frequent: Iterable[str]) -> None:
        self._frequent = frozenset(frequent)
        self._chance = cache(self._estimate)
        self._clues: set[Clue] = set()

    def add(self, steps: list[str]) -> None:
        """Take a phrase's steps, with its slots filled in."""
        options = (self._clues_from(steps[start:]) for start in range(len(steps)))
        usable = (clues for clues in options if () not in clues)
        self._clues |= min(
            usable, key=lambda clues: sum(map(self._chance, clues)) + _LISTING * len(clues), default=set()
        )

    def build(self) -> dict[str, str]:
        """`|clue|clue|` for each bucket of first words."""
        buckets: dict[str, str] = {}
        for clue in sorted(self._clues):
            if not any(clue[:length] in self._clues for length in range(1, len(clue))):
                buckets[bucket(clue[0])] = buckets.get(bucket(clue[0]), "|") + " ".join(clue) + "|"
        return buckets

    def _clues_from(self, steps: list[str]) -> set[Clue]:
        done: set[Clue] = set()
        growing: set[Clue] = {()}
        for step in steps:
            choices = [tuple(choice.split()) for choice in step[1:-1].split("|")]
            too_many = growing != {()} and len(growing) * len(choices) > _MOST_CLUES
            if not step.startswith("|") or f"|{BREAK}|" in step or too_many:
                break
            longer = {(clue + choice)[:LONGEST_CLUE] for clue in growing for choice in choices}
            growing = {clue for clue in longer if len(clue) < LONGEST_CLUE and self._chance(clue) > _RARE_ENOUGH}
            done |= longer - growing
            if not growing:
                break
        return done | growing

    def _estimate(self, clue: Clue) -> float:
        return prod(_FREQUENT if word in self._frequent else _IDEOGRAPH if word[0] == "U" else _OTHER for word in clue)
