"""Cut a person's words into sentences, and mark the signs in each: the phrases that show how it is built."""

from __future__ import annotations

from leafnote.capture.matching import matches
from leafnote.capture.own_words import blank_quotes, own_lines, without_bullet
from leafnote.capture.tokens import BREAK, QUOTED, Token, in_ascii, is_ideograph, tokenize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from leafnote.capture.phrases import Phrases

# Of a longer text, only this many characters at each end are read: people put their own words around a paste.
_WINDOW = 1200
# Talk of memory before a colon is a request, if it is this short (in words) and about nothing else.
_LONGEST_MEMO = 4
_NO_MEMO = ("product", "report", "question", "hearsay", "text_task", "local", "idiom")
# In characters. Anything shorter in quotation marks is a name or a term.
_SHORTEST_QUOTATION = 14
# After one of these at the head of a clause, the next word is at the head too: "ok and from now on please use ...".
_LEADS = frozenset(("filler", "joiner", "scope", "request", "aside", "reminder", "polite", "place"))
# These signs count even inside an idiom.
_LITERAL = frozenset(("idiom", "common", "craft", "product", "imperative", "task", "report", "hedge"))
# The "it" of "put it in your notes" or "make it a habit" points at nothing outside the sentence.
_FORMULAS = ("request", "always")
_POINTING = ("dangling", "local", "keep", "product")
# Words under these signs frame what is said, and do not say what it is about.
_FRAMING = _LEADS | {"common", "absolute", "policy", "repeat", "dangling", "praise", "assent", "keep"}


class Sign:
    """A phrase of `capture.yaml` found in a sentence: its key, and the words that it covers."""

    def __init__(self, key: str, start: int, end: int) -> None:
        self.key = key
        self.start = start
        self.end = end


class Sentence:
    """A sentence or a stretch of one. `keys` names its signs, and `line` counts the line that it stands on."""

    def __init__(self, source: str, tokens: list[Token], signs: list[Sign], line: int, listed: bool) -> None:
        self.source = source
        self.tokens = tokens
        self.signs = signs
        self.line = line
        self.listed = listed
        self.keys = {sign.key for sign in signs}

    @property
    def text(self) -> str:
        return self.source.lstrip().rstrip(" ,;:，；：—–-")

    @property
    def ends_in_colon(self) -> bool:
        return self.source.rstrip().endswith((":", "："))

    def before_colon(self) -> Sentence:
        """The words before the first colon. Without a colon there are none."""
        return self.part(0, next((at for at, token in enumerate(self.tokens) if self.source[token.start] in ":："), 0))

    def add(self, key: str, start: int, end: int) -> None:
        self.signs.append(Sign(key, start, end))
        self.keys.add(key)

    def drop(self, key: str, before: int) -> None:
        """Drop the signs of one key that begin before a word."""
        self.signs = [sign for sign in self.signs if sign.key != key or sign.start >= before]
        self.keys = {sign.key for sign in self.signs}

    def first(self, *keys: str) -> Sign | None:
        return min((sign for sign in self.signs if sign.key in keys), key=lambda sign: sign.start, default=None)

    def part(self, start: int, end: int | None = None) -> Sentence:
        """The stretch from one word up to another."""
        end = len(self.tokens) if end is None else end
        if start >= end:
            return Sentence("", [], [], self.line, self.listed)
        # Marks that are no word, such as the dashes of a flag, go with the word after them.
        left = self.tokens[start - 1].end if start else 0
        right = self.tokens[end].start if end < len(self.tokens) else len(self.source)
        tokens = [Token(token.word, token.start - left, token.end - left) for token in self.tokens[start:end]]
        signs = [Sign(s.key, s.start - start, min(s.end, end) - start) for s in self.signs if start <= s.start < end]
        return Sentence(self.source[left:right], tokens, signs, self.line, self.listed)

    def clause_starts(self) -> list[int]:
        return [0, *(at + 1 for at, token in enumerate(self.tokens[:-1]) if token.word == BREAK)]

    def subject_words(self) -> list[str]:
        """The words that say what the sentence is about."""
        framing = {at for sign in self.signs if sign.key in _FRAMING for at in range(sign.start, sign.end)}
        return [token.word for at, token in enumerate(self.tokens) if at not in framing and token.word != BREAK]

    def substance(self) -> float:
        """How many of those there are. Two Chinese characters count as one word."""
        return sum(0.5 if is_ideograph(word) else 1 for word in self.subject_words())


def sentences(prompt: str, phrases: Phrases) -> Iterator[Sentence]:
    """The person's own sentences, up to the point where they hand over to a text by someone else."""
    for number, line in enumerate(_ends_of(own_lines(prompt))):
        bare = without_bullet(line)
        blanked = blank_quotes(bare)
        for start, end in split_sentences(blanked):
            tokens = tokenize(blanked[start:end], phrases["spellings"])
            sentence = Sentence(bare[start:end], tokens, find_signs(tokens, phrases["signs"]), number, bare != line)
            _add_signs_of_form(sentence, blanked[start:end])
            if "letter" in sentence.keys or _hands_over(sentence):
                return
            if tokens:
                yield sentence
            if "text_task" in sentence.keys and end == len(bare):
                return


def split_sentences(line: str) -> Iterator[tuple[int, int]]:
    start = 0
    for at, char in enumerate(line):
        if char in "。！？!?." and _ends_sentence(line, at):
            yield start, at + 1
            start = at + 1
    if start < len(line):
        yield start, len(line)


def find_signs(tokens: list[Token], table: dict[str, str]) -> list[Sign]:
    words = [in_ascii(token.word) for token in tokens]
    heads, signs, idiom_end = {0}, [], 0
    for at, word in enumerate(words):
        if word == BREAK:
            heads.add(at + 1)
        found = list(matches(table, words, at, at in heads))
        idiom_end = max([idiom_end, *(end for key, end in found if key == "idiom")])
        for key, end in found:
            if at < idiom_end and key not in _LITERAL:
                continue
            if key == "joiner" or (key in _LEADS and at in heads):
                heads.add(end)
            if key != "filler" or at in heads:
                signs.append(Sign(key, at, end))
    formulas = [sign for sign in signs if sign.key in _FORMULAS]
    return [
        sign
        for sign in signs
        if sign.key not in _POINTING or not any(f.start <= sign.start and sign.end <= f.end for f in formulas)
    ]


def _add_signs_of_form(sentence: Sentence, blanked: str) -> None:
    """Add the signs that come from spelling and punctuation, and from no list."""
    for at in _code_names(sentence):
        sentence.add("craft", at, at)
    if "?" in blanked or "？" in blanked:
        last = sentence.clause_starts()[-1]
        sentence.add("question", last, last)
    for at in _either_or(sentence):
        sentence.add("question", at, at)
    if QUOTED * _SHORTEST_QUOTATION in blanked and "`" not in sentence.source:
        sentence.add("quotation", 0, 0)
    if "memo" in sentence.keys:
        opening = sentence.before_colon()
        if "memo" in opening.keys and opening.substance() <= _LONGEST_MEMO and opening.keys.isdisjoint(_NO_MEMO):
            sentence.add("request", 0, max(sign.end for sign in opening.signs if sign.key == "memo"))


def _either_or(sentence: Sentence) -> Iterator[int]:
    """Find a Chinese question that repeats a verb around a negation, as 用不用 does, in the last clause."""
    words = [token.word for token in sentence.tokens]
    covered = {at for sign in sentence.signs if sign.key in ("idiom", "halt") for at in range(sign.start, sign.end)}
    negations = {sign.start for sign in sentence.signs if sign.key == "negation"} - covered
    for at in range(sentence.clause_starts()[-1] + 1, len(words) - 1):
        if at in negations and is_ideograph(words[at]) and words[at - 1] == words[at + 1]:
            yield at - 1


def _code_names(sentence: Sentence) -> Iterator[int]:
    """Find words that no list could hold: inline code, paths, identifiers, and Latin words amid Chinese."""
    chinese = any(is_ideograph(token.word) for token in sentence.tokens)
    for at, token in enumerate(sentence.tokens):
        word = sentence.source[token.start : token.end]
        if token.word == QUOTED:
            if word[0] == "`":
                yield at
        elif len(word) > 2 and word[0].isascii() and word[0].isalpha():
            humped = not word[1:].islower() and not word.isupper()
            if chinese or humped or (len(word) > 3 and not set(word).isdisjoint("_./")):
                yield at


def _ends_sentence(line: str, at: int) -> bool:
    after = line[at + 1 : at + 2]
    if not line[at].isascii() or is_ideograph(after):
        return after not in ("！", "？", "。")
    abbreviation = line[at] == "." and (line[at - 2 : at - 1] in (".", " ") or line[:at].endswith((" vs", " etc")))
    return after in ("", " ") and not (abbreviation and line[at - 1 : at].islower())


def _hands_over(sentence: Sentence) -> bool:
    """Whether a colon introduces someone else's text, as in "translate this:" or "the README says:"."""
    keys = sentence.before_colon().keys
    introduces = bool(keys & {"hearsay", "text_task"}) or ("product" in keys and bool(keys & {"imperative", "task"}))
    return introduces and not keys & {"request", "scope", "always", "trigger", "policy", "repeat"}


def _ends_of(lines: list[str]) -> list[str]:
    text = "\n".join(lines)
    if len(text) <= 2 * _WINDOW:
        return lines
    # The lines that the cuts fall in are dropped, since half a line may be half a quotation. Only their outer
    # sentences are sure to be whole.
    *opening, cut = text[:_WINDOW].split("\n")
    last_cut, *closing = text[-_WINDOW:].split("\n")
    first = [cut[:end] for _, end in split_sentences(cut)][:-1][-1:]
    last = [last_cut[start:] for start, _ in split_sentences(last_cut)][1:][-3:][:1]
    return [*opening, *first, "", *last, *closing]
