"""Read a prompt: its terms, how telling each one is, and how much chance matching its length invites."""

from __future__ import annotations

from leafnote.text import lexicon
from leafnote.text.terms import JAPANESE, foreign_grammar, is_cjk, is_kana, runs, stems, words_of

# Tuned: see "Tuned numbers" in docs/routing.md.
COMMON_ZIPF = 6.75  # a word this frequent in the language at large would weigh nothing
RARE_ZIPF = 5.25  # one this rare weighs 1
LEAST_RARITY = 0.1
TECHNICAL_FLOOR = 0.9  # the least rarity of a glossary word: "order" and "test" are topics here
FILLER_SHARE = 0.4
BASIC_SHARE = 0.5
FOREIGN_WEIGHT = 0.75  # for an unknown word in another language, where it is less likely to be a name
SPREAD_COST = 4.0  # a word that the prompts of every project use is divided by 1 plus this
SPREAD_POWER = 1.25  # above 1, it spares the words that only a few projects share
FRAGMENT_SHARE = 0.5  # for a lone character, or two that straddle two Chinese words
TINY_SHARE = 0.3  # for a lone letter or a small number
LEAST_WEIGHT = 0.06  # lighter terms are not looked up: they seldom change a decision, and have the most postings
SHORT_PROMPT = 4  # prompts are measured in summed weight; shorter ones count as this long
LONG_PROMPT = 15
LENGTH_POWER = 0.3
LONG_POWER = 0.4  # applies as well beyond LONG_PROMPT, where the text is mostly pasted
BASIC_PENALTY = 2.0  # a prompt made of basic programming words is seldom about this project


class Query:
    """A prompt's terms with their weights, and the divisor that makes its scores comparable with any other's."""

    def __init__(self, weights: dict[str, float], divisor: float) -> None:
        self.weights = weights
        self.telling = {term: weight for term, weight in weights.items() if weight >= LEAST_WEIGHT}
        self.divisor = divisor


class _Vocabulary:
    """What the lexicon knows of one prompt's words."""

    def __init__(self, words: list[str], language: str) -> None:
        self.language = language
        self.terms = dict(zip(words, stems(words), strict=True))
        # What the lexicon knows of Chinese words does not hold for Japanese ones.
        listed = [word for word in words if not is_cjk(word)] if language == JAPANESE else words
        self.zipf = lexicon.frequencies(listed)
        self.registers = lexicon.registers(map(self.terms.__getitem__, listed))
        self.known = self.zipf.keys() | self.registers.keys()
        self.grammar = foreign_grammar(words, language)
        self.is_japanese = language == JAPANESE or any(map(is_kana, words))
        # A word that is not known as English takes the project's stem, unless English finds a longer ending in it.
        for word, own in zip(words, stems(words, language), strict=True) if language else ():
            if self.known.isdisjoint((word, self.terms[word])) and 0 < len(own) <= len(self.terms[word]):
                self.terms[word] = own

    def rarity(self, word: str) -> float:
        zipf, register = self.zipf.get(word, 0), self.registers.get(self.terms[word], "")
        if not (zipf or register):
            if is_cjk(word) and not is_kana(word) and self.language != JAPANESE:
                return 1
            return FOREIGN_WEIGHT if self.grammar or not word.isascii() else 1
        rarity = min(1, max(LEAST_RARITY, (COMMON_ZIPF - zipf) / (COMMON_ZIPF - RARE_ZIPF)))
        if register == "technical":
            return max(rarity, TECHNICAL_FLOOR)
        return rarity * (FILLER_SHARE if register == "filler" else BASIC_SHARE if register == "basic" else 1)

    def share(self, word: str, neighbours: list[str]) -> float:
        """Less than 1 for what is no word of its own."""
        if self.is_japanese and len(word) == 1:
            return TINY_SHARE  # Mostly the stem of a verb or an adverb.
        if is_cjk(word):
            straddles = word not in self.known and not self.known.isdisjoint(neighbours)
            return FRAGMENT_SHARE if straddles or len(word) == 1 else 1
        return TINY_SHARE if len(word) <= (2 if word.isdigit() else 1) else 1


def read_prompt(prompt: str, language: str = "") -> Query:
    cut = [words_of(run) for run in dict.fromkeys(runs(prompt))]
    vocabulary = _Vocabulary(list(dict.fromkeys(word for run in cut for word in run)), language)
    rarities: dict[str, float] = {}
    for run in cut:
        for at, word in enumerate(run):
            share = 0 if word in vocabulary.grammar else vocabulary.share(word, run[max(0, at - 1) : at + 2])
            term = vocabulary.terms[word]
            rarities[term] = max(rarities.get(term, 0), share * vocabulary.rarity(word))
    spreads = lexicon.spreads(term for term in rarities if language != JAPANESE or not is_cjk(term))
    # In a prompt of a few words, such as "run the tests", the everyday ones are the whole topic.
    cost = SPREAD_COST * min(1, sum(rarities.values()) / SHORT_PROMPT)
    weights = {term: rarity / (1 + cost * spreads.get(term, 0) ** SPREAD_POWER) for term, rarity in rarities.items()}
    return Query(weights, _divisor(rarities, vocabulary.registers))


def _divisor(rarities: dict[str, float], registers: dict[str, str]) -> float:
    length = sum(rarities.values())
    basic = sum(rarity for term, rarity in rarities.items() if registers.get(term) == "basic")
    for_length: float = max(SHORT_PROMPT, length) ** LENGTH_POWER * max(1, length / LONG_PROMPT) ** LONG_POWER
    return for_length * (1 + BASIC_PENALTY * basic / (length + 1))
