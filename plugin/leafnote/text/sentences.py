"""Cut a person's words into sentences, and mark the signs in each."""

from __future__ import annotations

from collections.abc import Iterator

from leafnote.text.own_words import blank_quotes, own_lines, without_bullet
from leafnote.text.signs import BREAK, QUOTED, Phrases, Span, find_signs, is_ideograph, tokenize

# Of a longer text, only this many characters at each end are read: people put their own words around a paste.
_WINDOW = 600
# A sentence is cut in two where a clause with one of these follows a task: "fix it, and from now on lint first".
_OPENERS = ("request", "decree", "scope", "always", "trigger")
_MOST_BESIDE_MEMO = 3  # In words of substance.
# Words under these signs frame what is said, and do not say what it is about.
_FRAMING = ("filler", "joiner", "common", "request", "aside", "decree", "memo", "scope", "place", "policy",
            "repeat", "dangling", "praise", "keep")  # fmt: skip


class Sentence:
    """A sentence or a stretch of one. `keys` names its signs, and `listed` says that it is an item of a list."""

    def __init__(self, source: str, tokens: list[Span], signs: list[Span], line: int, listed: bool) -> None:
        self.source = source
        self.tokens = tokens
        self.signs = signs
        self.line = line
        self.listed = listed
        self.keys = {sign.name for sign in signs}

    @property
    def text(self) -> str:
        return self.source.lstrip().rstrip(" ,;:，；：—–-")

    def first(self, *keys: str) -> Span | None:
        return next((sign for sign in self.signs if sign.name in keys), None)

    def part(self, start: int, end: int | None = None) -> Sentence:
        """The stretch from one word up to another."""
        end = len(self.tokens) if end is None else end
        if start >= end:
            return Sentence("", [], [], self.line, self.listed)
        # Marks that are no word, such as the dashes of a flag, go with the word after them.
        left = self.tokens[start - 1].end if start else 0
        right = self.tokens[end].start if end < len(self.tokens) else len(self.source)
        tokens = [Span(token.name, token.start - left, token.end - left) for token in self.tokens[start:end]]
        signs = [Span(s.name, s.start - start, min(s.end, end) - start) for s in self.signs if start <= s.start < end]
        return Sentence(self.source[left:right], tokens, signs, self.line, self.listed)

    def before_colon(self) -> Sentence:
        """The words before the first colon. Without a colon there are none."""
        return self.part(0, next((at for at, token in enumerate(self.tokens) if self.source[token.start] in ":："), 0))

    def clause_starts(self) -> list[int]:
        return [0, *(at + 1 for at, token in enumerate(self.tokens[:-1]) if token.name == BREAK)]

    def covered(self, *keys: str) -> set[int]:
        """The places of the words that stand under any of these signs."""
        return {at for sign in self.signs if sign.name in keys for at in range(sign.start, sign.end)}

    def without_opening(self, *keys: str) -> Sentence:
        """The sentence from its first word that is under none of these signs."""
        skipped = self.covered(*keys)
        kept = (at for at, token in enumerate(self.tokens) if at not in skipped and token.name != BREAK)
        return self.part(next(kept, len(self.tokens)))

    def substance(self) -> float:
        """How many of its words say what it is about."""
        framing = self.covered(*_FRAMING)
        return weight([token.name for at, token in enumerate(self.tokens) if at not in framing and token.name != BREAK])


def weight(words: list[str] | set[str]) -> float:
    """A count of words, in which a Chinese character is half of one."""
    return sum(0.5 if len(word) == 1 and is_ideograph(word) else 1 for word in words)


def sentences(prompt: str, phrases: Phrases) -> Iterator[Sentence]:
    """The person's own sentences, up to the point where they hand over to a text by someone else."""
    for number, line in enumerate(_ends_of(own_lines(prompt))):
        bare = without_bullet(line)
        blanked = blank_quotes(bare)
        for start, end in split_sentences(blanked):
            tokens = tokenize(blanked[start:end], phrases["spellings"])
            signs = find_signs([token.name for token in tokens], phrases)
            signs += _signs_of_form(bare[start:end], tokens)
            sentence = Sentence(bare[start:end], tokens, _without_tasks_of_rules(signs), number, bare != line)
            if "letter" in sentence.keys or _hands_over(sentence):
                return
            if tokens:
                yield from map(_with_memo_as_request, _apart_from_task(sentence))


def split_sentences(line: str) -> Iterator[tuple[int, int]]:
    """Where each sentence of a line starts and ends."""
    start = 0
    for at, char in enumerate(line):
        if char in "。！？!?." and _ends_sentence(line, at):
            yield start, at + 1
            start = at + 1
    if start < len(line):
        yield start, len(line)


def _ends_sentence(line: str, at: int) -> bool:
    after = line[at + 1 : at + 2]
    if not line[at].isascii() or is_ideograph(after):
        return after not in ("！", "？", "。")
    abbreviation = line[at] == "." and line.endswith(("e.g", "i.e", " vs", " etc"), 0, at)
    return after in ("", " ") and not abbreviation


def _signs_of_form(source: str, tokens: list[Span]) -> Iterator[Span]:
    """The signs that no list could hold: a question mark, inline code, identifiers, and Latin words amid Chinese."""
    if source.rstrip(" !！").endswith(("?", "？")):
        yield Span("question", len(tokens) - 1, len(tokens))
    chinese = not source.isascii() and any(map(is_ideograph, source))
    for at, token in enumerate(tokens):
        word = source[token.start : token.end]
        if word[0] == "`" or (token.name != QUOTED and len(word) > 2 and (chinese or _is_identifier(word))):
            yield Span("craft", at, at + 1)


def _is_identifier(word: str) -> bool:
    return word[0].isalpha() and (not (word[1:].islower() or word.isupper()) or not set(word).isdisjoint("_.+"))


def _without_tasks_of_rules(signs: list[Span]) -> list[Span]:
    """What follows a rule's opening is part of the rule: "whenever you fix a bug, add a test"."""
    rule = min((sign.start for sign in signs if sign.name in ("trigger", "always", "halt")), default=None)
    return signs if rule is None else [sign for sign in signs if sign.name != "task" or sign.start < rule]


def _hands_over(sentence: Sentence) -> bool:
    """Whether a colon introduces someone else's text, as in "the README says:"."""
    if "hearsay" not in sentence.keys:
        return False
    opening = sentence.before_colon().keys
    return "hearsay" in opening and opening.isdisjoint(_OPENERS)


def _with_memo_as_request(sentence: Sentence) -> Sentence:
    """Talk of memory, and of little else, is a request where a colon follows: "one for your notes: ..."."""
    if "memo" not in sentence.keys or "request" in sentence.keys:
        return sentence
    opening = sentence.before_colon()
    memo = opening.first("memo")
    if not memo or "product" in opening.keys or opening.substance() > _MOST_BESIDE_MEMO:
        return sentence
    # Words between it and the colon may be the subject, as in 记住端口：5433, so then the note keeps them all.
    end = 0 if opening.part(memo.end).substance() else len(opening.tokens)
    signs = [Span("request", 0, end), *sentence.signs]
    return Sentence(sentence.source, sentence.tokens, signs, sentence.line, sentence.listed)


def _apart_from_task(sentence: Sentence) -> list[Sentence]:
    opener, task = sentence.first(*_OPENERS), sentence.first("task")
    if opener and task:
        joints = [*sentence.clause_starts(), *(sign.start for sign in sentence.signs if sign.name == "joiner")]
        cut = max(at for at in joints if at <= opener.start)
        # After a colon, the rule is what the task is to build.
        if task.start < cut and sentence.source[sentence.tokens[cut - 1].start] not in ":：":
            return [sentence.part(0, cut), sentence.part(cut)]
    return [sentence]


def _ends_of(lines: list[str]) -> list[str]:
    text = "\n".join(lines)
    if len(text) <= 2 * _WINDOW:
        return lines
    # A cut falls inside a sentence, and half a sentence may say the opposite of the whole.
    *opening, head = text[:_WINDOW].split("\n")
    tail, *closing = text[-_WINDOW:].split("\n")
    head_end = max((start for start, _ in split_sentences(head)), default=0)
    tail_start = min((end for _, end in split_sentences(tail)), default=0)
    return [*opening, head[:head_end], "", tail[tail_start:], *closing]
