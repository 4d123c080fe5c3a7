"""Reduce a rule to what it asks for and what it rules out."""

from __future__ import annotations

from leafnote.capture.signs import BREAK, find_signs, is_ideograph, tokenize
from leafnote.text.terms import stems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.signs import Phrases

_NUMBER = "0"
# The "don't" of "don't forget" and the "no" of "no, we ..." negate nothing.
_NO_NEGATION = frozenset(("request", "filler", "framing"))
_EMPTY = frozenset(("common", "filler", "request", "aside", "decree", "scope", "place", "negation", "framing"))


class Stance:
    """The terms of a rule: stems and single Chinese characters, without its framing and its reasons."""

    def __init__(self, text: str, phrases: Phrases) -> None:
        self.wanted: set[str] = set()
        self.unwanted: set[str] = set()
        # The terms in order, clause by clause. A "-" stands before one that is ruled out.
        self.clauses: list[list[str]] = [[]]
        # Of the terms: those in a family, with its name, and the words of the trade.
        self.tools: dict[str, str] = {}
        self.values: dict[str, str] = {}
        self.craft: set[str] = set()
        self.has_exception = False
        self._read([token.name for token in tokenize(text.replace("\n", ". "), phrases["spellings"])], phrases)
        self.clauses = [clause for clause in self.clauses if clause]
        self.order = [term for clause in self.clauses for term in clause]
        self.terms = self.wanted | self.unwanted
        self.families = self.tools | self.values
        self.subject = self.terms - self.families.keys()
        # What a text must hold to have a term. Stemming may change a word's last letter: "query" becomes "queri".
        self.roots = [term.removesuffix("i") for term in self.terms]
        chosen = set(self.tools.values())
        self.alternatives = stems([member for member, family in phrases["families"].items() if family in chosen])

    def choices(self, family: str) -> set[str]:
        """The members of a family that the rule asks for."""
        return {term for term in self.wanted if self.families.get(term) == family}

    def _read(self, words: list[str], phrases: Phrases) -> None:
        signs: list[set[str]] = [set() for _ in words]
        for sign in find_signs(words, phrases):
            for at in range(sign.start, sign.end):
                signs[at].add(sign.name)
        words = _with_members_joined(words, phrases)
        negated = explaining = False
        for word, term, keys in zip(words, stems(words), signs, strict=True):
            if "reason" in keys:
                explaining = True
            elif word == BREAK or "joiner" in keys:
                negated = explaining = False
                self.clauses.append([])
            elif explaining:
                continue
            elif "exception" in keys:
                self.has_exception = True
                self.clauses[-1].append(term)
            elif "negation" in keys and not keys & _NO_NEGATION:
                negated = True
            elif word and self._classify(word, term, keys, phrases):
                (self.unwanted if negated else self.wanted).add(term)
                self.clauses[-1].append("-" * negated + term)

    def _classify(self, word: str, term: str, keys: set[str], phrases: Phrases) -> bool:
        """Note what kind of term this is, and say whether it is one at all."""
        if word in phrases["families"]:
            self.tools[term] = phrases["families"][word]
        elif keys & _EMPTY:
            return False
        elif word in phrases["values"] or word.removeprefix("v")[:1].isdigit() or word.rpartition("-")[2].isdigit():
            self.values[term] = phrases["values"].get(word, _NUMBER)
        if "craft" in keys:
            self.craft.add(term)
        return True


def _with_members_joined(words: list[str], phrases: Phrases) -> list[str]:
    """Each word, with a family member of several Chinese characters gathered in its first."""
    words = list(words)
    for at, word in enumerate(words):
        for length in (4, 3, 2) if is_ideograph(word) else ():
            run = words[at : at + length]
            joined = "".join(run)
            if joined in phrases["families"] or joined in phrases["values"]:
                words[at : at + length] = [joined, *[""] * (len(run) - 1)]
                break
    return words
