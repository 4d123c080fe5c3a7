"""Read a prompt: its terms, how telling each one is, and how much chance matching its length invites."""

from __future__ import annotations

from leafnote.text import lexicon
from leafnote.text.terms import is_cjk, stems, words

# Tuned: see "Tuned numbers" in docs/routing.md.
COMMON_ZIPF = 6.75  # a word this frequent in the language at large would weigh nothing
RARE_ZIPF = 5.25  # one this rare weighs 1
LEAST_RARITY = 0.1
TECHNICAL_FLOOR = 0.9  # the least that a glossary word weighs: "order" and "test" are topics here
REGISTER_SHARES = {"filler": 0.4, "basic": 0.5}
FRAGMENT_SHARE = 0.5  # for a lone letter, a small number, or two characters that straddle two Chinese words
NAME_WEIGHT = 1.25  # for a word that the language at large lacks: the name of a tool, a table or a service
SHORT_PROMPT = 4  # prompts are measured in summed weight; shorter ones count as this long
LONG_PROMPT = 15
LENGTH_POWER = 0.2
LONG_POWER = 0.4  # applies as well beyond LONG_PROMPT, where the text is mostly pasted
BASIC_PENALTY = 1.5  # a prompt made of basic programming words is seldom about this project


class Query:
    """A prompt's terms with their weights, and the divisor that makes its scores comparable with any other's."""

    def __init__(self, weights: dict[str, float], divisor: float) -> None:
        self.weights = weights
        self.divisor = divisor


def read_prompt(prompt: str) -> Query:
    spelled = words(prompt)
    stemmed = stems(spelled)
    zipf = lexicon.frequencies(set(spelled))
    registers = lexicon.registers(set(stemmed))
    known = zipf.keys() | registers.keys()
    weights: dict[str, float] = {}
    for at, (word, term) in enumerate(zip(spelled, stemmed, strict=True)):
        weight = _weight(word, zipf.get(word, 0), registers.get(term, ""))
        if _is_fragment(word, spelled[max(0, at - 1) : at + 2], known):
            weight *= FRAGMENT_SHARE
        if weight > weights.get(term, 0):
            weights[term] = weight
    return Query(weights, _divisor(weights, registers))


def _weight(word: str, zipf: float, register: str) -> float:
    if not (zipf or register or is_cjk(word)):
        return NAME_WEIGHT
    rarity = min(1, max(LEAST_RARITY, (COMMON_ZIPF - zipf) / (COMMON_ZIPF - RARE_ZIPF)))
    return max(rarity, TECHNICAL_FLOOR) if register == "technical" else rarity * REGISTER_SHARES.get(register, 1)


def _is_fragment(word: str, neighbours: list[str], known: set[str]) -> bool:
    if is_cjk(word):
        return word not in known and any(is_cjk(other) and other in known for other in neighbours)
    return len(word) <= (2 if word.isdigit() else 1)


def _divisor(weights: dict[str, float], registers: dict[str, str]) -> float:
    length = sum(weights.values())
    basic = sum(weight for term, weight in weights.items() if registers.get(term) == "basic")
    for_length: float = max(SHORT_PROMPT, length) ** LENGTH_POWER * max(1, length / LONG_PROMPT) ** LONG_POWER
    return for_length * (1 + BASIC_PENALTY * basic / (length + 1))
