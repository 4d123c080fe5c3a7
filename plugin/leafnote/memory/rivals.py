"""Tell whether one rule repeats another, contradicts it, or has nothing to do with it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from heapq import nlargest
from itertools import islice

from leafnote.system.disk import digest
from leafnote.system.record import Record
from leafnote.text.lexicon import simplify
from leafnote.text.query import read_prompt
from leafnote.text.sentences import split_sentences, weight
from leafnote.text.signs import BREAK, Phrases, find_signs, is_ideograph, tokenize
from leafnote.text.terms import stems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.memory.note import Note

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
        elif "craft" in keys and len(word) == 1 and is_ideograph(word):
            pass  # Alone, 前 is grammar or a value. In 前端 it is neither.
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


# A note states its rule first. What follows is history and detail, where unrelated notes seem to contradict.
_OPENING = 600
_STATEMENTS = 3
_DETAIL = "**Why"
# The share of an old sentence that a repeat must cover, and the share of the shorter rule that makes one subject.
# Both were chosen on the pairs in tests/memory/test_rivals.py.
_REPEATED = 0.6
_ONE_SUBJECT = 0.5
# A rule of no more words than this beside its tool ("use yarn") is about the tool itself.
_BARE_CHOICE = 1
_BYTES_A_TERM = 6
# The agent's note counts as the user's rule from this weight of shared words, or, for a rule in everyday words, from
# this share of all their weight. Rewordings and translations reach one of them.
_COVERED = 0.55
_COVERED_SHARE = 0.65


def relations(new: str, texts: dict[str, str], phrases: Phrases) -> dict[str, str]:
    """Which texts are the "same" rule as `new`, and which a "rival". In doubt it is not "same", which loses `new`."""
    whole = Stance(new[:_OPENING], phrases)
    parts = [Stance(statement, phrases) for statement in _statements(new)]
    return {name: kind for name, text in texts.items() if (kind := _relation(whole, parts, text, phrases))}


def _relation(whole: Stance, parts: list[Stance], old: str, phrases: Phrases) -> str:
    opening = _plain(old[:_OPENING])
    may_repeat = all(map(opening.__contains__, whole.roots))
    if may_repeat and whole.clauses and whole.clauses == Stance(old[:_OPENING], phrases).clauses:
        return "same"
    if not may_repeat and not any(_may_concern(part, opening.partition(_DETAIL.lower())[0]) for part in parts):
        return ""
    # The first sentence that bears on the rule decides: later ones tend to be exceptions.
    for statement in _statements(old):
        plain = _plain(statement)
        concerned = [part for part in parts if _may_concern(part, plain)]
        if concerned or may_repeat:
            theirs = Stance(statement, phrases)
            if _repeats(whole, theirs):
                return "same"
            if any(_contradicts(part, theirs) for part in concerned):
                return "rival"
    return "same" if may_repeat and _repeats(whole, Stance(old[:_OPENING], phrases)) else ""


def _statements(text: str) -> Iterator[str]:
    lines = text[:_OPENING].partition(_DETAIL)[0].splitlines()
    found = (line[start:end].strip() for line in lines for start, end in split_sentences(line))
    return islice(filter(None, found), _STATEMENTS)


def _plain(text: str) -> str:
    return (text if text.isascii() else simplify(text)).lower()


def _may_concern(ours: Stance, text: str) -> bool:
    """A substring test, which spares most sentences the parsing."""
    if any(map(text.__contains__, ours.alternatives)):
        return True
    found = sum(map(text.__contains__, ours.roots))
    return found >= max(1, _ONE_SUBJECT * min(len(ours.subject), len(text.encode(errors="replace")) / _BYTES_A_TERM))


def _repeats(ours: Stance, theirs: Stance) -> bool:
    if not ours.terms or not (ours.wanted <= theirs.wanted and ours.unwanted <= theirs.unwanted):
        return False
    if ours.has_exception != theirs.has_exception or ours.values != theirs.values or not _in_order(ours, theirs):
        return False
    if any(ours.choices(family) != theirs.choices(family) for family in ours.tools.values()):
        return False
    # "Use pnpm" repeats "Install with pnpm, never npm": both settle the same choice.
    if ours.wanted and not ours.subject and not theirs.unwanted.isdisjoint(ours.alternatives):
        return True
    if ours.unwanted and weight(ours.unwanted) < weight(theirs.unwanted) * _REPEATED:
        return False
    # "Never commit to main" rules out more than "never commit secrets to main".
    if ours.unwanted and not theirs.wanted and (theirs.unwanted - ours.unwanted) & theirs.craft:
        return False
    stated = theirs.wanted | (theirs.unwanted if ours.unwanted else set())
    return weight(ours.terms) >= _REPEATED * weight(stated)


def _in_order(ours: Stance, theirs: Stance) -> bool:
    """Whether clauses moved at most. With words moved, "Ana reviews Bo" would repeat "Bo reviews Ana"."""
    same_words = sorted(ours.order) == sorted(theirs.order)
    return _clauses_within(ours, theirs) or (same_words and _clauses_within(theirs, ours))


def _clauses_within(ours: Stance, theirs: Stance) -> bool:
    def is_within(clause: list[str], other: list[str]) -> bool:
        rest = iter(other)
        return all(term in rest for term in clause)

    return all(any(is_within(clause, other) for other in theirs.clauses) for clause in ours.clauses)


def _contradicts(ours: Stance, theirs: Stance) -> bool:
    flipped = (ours.wanted - ours.unwanted) & (theirs.unwanted - theirs.wanted)
    flipped |= (ours.unwanted - ours.wanted) & (theirs.wanted - theirs.unwanted)
    shorter = min(weight(ours.subject), weight(theirs.subject))
    shared = weight(ours.subject & theirs.subject)
    if _chooses_otherwise(ours, theirs, ours.tools, flipped):
        return shorter <= _BARE_CHOICE or shared >= _ONE_SUBJECT * shorter
    if _chooses_otherwise(ours, theirs, ours.values, flipped):
        return shared > _ONE_SUBJECT * shorter or ours.terms == theirs.terms
    if flipped:
        ruled_out = min(weight(side) for side in (ours.unwanted, theirs.unwanted) if side & flipped)
        denied = weight(flipped) >= 1 and weight(flipped) > _ONE_SUBJECT * ruled_out
        return denied and shared >= _ONE_SUBJECT * shorter
    return _replaced(ours, theirs) or _exchanged(ours, theirs)


def _chooses_otherwise(ours: Stance, theirs: Stance, members: dict[str, str], flipped: set[str]) -> bool:
    pairs = [(ours.choices(family), theirs.choices(family)) for family in members.values()]
    return bool(flipped & members.keys()) or any(mine and other and mine.isdisjoint(other) for mine, other in pairs)


def _exchanged(ours: Stance, theirs: Stance) -> bool:
    """Whether two things changed places around a third, as in "A before B" and "B before A"."""
    if sorted(ours.order) != sorted(theirs.order):
        return False
    moved = [at for at, term in enumerate(ours.order) if term != theirs.order[at]]
    return len(moved) == 2 and moved[1] - moved[0] > 1


def _replaced(ours: Stance, theirs: Stance) -> bool:
    """Whether one name took another's place. Two words of the trade ("tests", "linter") make two rules instead."""
    added, gone = ours.wanted - theirs.terms, theirs.wanted - ours.terms
    if not (0 < weight(added) <= 1 and 0 < weight(gone) <= 1) or added & ours.craft or gone & theirs.craft:
        return False
    return weight(ours.wanted & theirs.wanted & ours.subject) >= 1


# What any tool is chosen for. These do not say that two rules about one kind of tool are about different things.
_PURPOSES = frozenset(("instal", "packag", "depend", "manag", "librari", "project", *"安装依赖包管理器库项目"))


class Claim:
    """One sentence, parsed once for all the others that it is compared with."""

    def __init__(self, sentence: str, phrases: Phrases) -> None:
        self._sentence = sentence
        self._phrases = phrases
        self._stance = Stance(sentence, phrases)
        self._subject = self._stance.subject

    def contradicts(self, older: Claim) -> bool:
        ours, theirs = self._stance, older._stance
        is_one_kind_of_tool = bool(set(ours.tools.values()) & set(theirs.tools.values()))
        if not (is_one_kind_of_tool or ours.subject & theirs.subject) or ours.clauses == theirs.clauses:
            return False
        # A word of its own makes the newer a special case, or another matter: "spaces in YAML" after "use tabs".
        # That doubt goes if it names the older choice, as in "pnpm, not yarn".
        narrows = self._subject - older._subject - (_PURPOSES if is_one_kind_of_tool else set())
        if narrows and not _rules_out(ours, theirs):
            return False
        if is_one_kind_of_tool and self._subject | older._subject <= _PURPOSES:
            return any(_chooses_another(ours, theirs, family) for family in ours.tools.values())
        return relations(self._sentence, {"older": older._sentence}, self._phrases).get("older") == "rival"


def _chooses_another(ours: Stance, theirs: Stance, family: str) -> bool:
    mine, other = ours.choices(family), theirs.choices(family)
    return bool(mine and other and mine.isdisjoint(other)) or _rules_out(ours, theirs) or _rules_out(theirs, ours)


def _rules_out(one: Stance, other: Stance) -> bool:
    return bool((one.unwanted - one.wanted) & other.wanted & other.tools.keys())


MOST_COMPARED = 150  # The newest notes. Every pair of them is compared, and the default caps allow 110.
SERIES = 3  # A note with this many rivals is one of a series, such as the ports of several services.
SENTENCE_END = re.compile(r"(?<=[.!?])\s|[。！？\n]|\*\*")


def precedence(note: Note) -> tuple[bool, date, str, float]:
    """Of two rivals the higher leads: the newer, except that the project outranks a personal note."""
    return (
        not note.place.policy.everywhere,
        note.created or date.fromtimestamp(note.modified),
        note.saved,
        note.modified,
    )


def opening(note: Note) -> list[str]:
    """A note states its rule in its description and its first sentence."""
    sentences = (
        SENTENCE_END.split(text.lstrip("#* \n")[:300], maxsplit=1)[0] for text in (note.description, note.body)
    )
    return list(dict.fromkeys(filter(None, sentences)))


class Comparisons(Record):
    """The version of each note that was compared with the others, and the pairs that were found to be rivals."""

    versions: dict[str, str]
    rivals: list[list[str]]


def compare(notes: list[Note], earlier: Comparisons, phrases: Phrases) -> Comparisons:
    pool = nlargest(MOST_COMPARED, notes, key=lambda note: (note.created or date.max, note.id))
    versions = {note.id: digest(repr((note.place.base, note.paths, note.created, opening(note)))) for note in pool}
    done = [note for note in pool if earlier.versions.get(note.id) == versions[note.id]]
    unchanged = {note.id for note in done}
    rivals = [pair for pair in earlier.rivals if unchanged.issuperset(pair)]
    if len(done) < len(pool):
        claims = {note.id: [Claim(sentence, phrases) for sentence in opening(note)] for note in pool}
        for note in (note for note in pool if note.id not in unchanged):
            pairs = (sorted((note, other), key=precedence) for other in done if share_a_scope(note, other))
            found = (
                [older.id, newer.id]
                for older, newer in pairs
                if any(new.contradicts(old) for new in claims[newer.id] for old in claims[older.id])
            )
            rivals += islice(found, SERIES)
            done.append(note)
    return Comparisons(versions, rivals)


def share_a_scope(note: Note, other: Note) -> bool:
    """Two parts of a monorepo may well differ, and so may the rules for two sets of files."""
    is_for_other_files = note.paths and other.paths and set(note.paths).isdisjoint(other.paths)
    return not is_for_other_files and (
        note.place.base == other.place.base or note.place.policy.everywhere or other.place.policy.everywhere
    )


def contradicted(notes: list[Note], comparisons: Comparisons) -> dict[str, str]:
    """For each note that a rival outranks, the highest such rival."""
    named = [ref for pair in comparisons.rivals for ref in pair]
    pairs = [pair for pair in comparisons.rivals if max(map(named.count, pair)) < SERIES]
    ranks = {note.id: precedence(note) for note in notes if note.id in named} if pairs else {}
    ordered = [sorted(pair, key=ranks.__getitem__) for pair in pairs]
    return dict(sorted(ordered, key=lambda pair: ranks[pair[1]]))


def is_covered(rule: str, notes: list[Note]) -> bool:
    """Whether one of the notes is about this rule, in any words or language. One shared word is not enough."""
    from leafnote.text.bridge import mentions

    query = read_prompt(rule)
    for note in notes:
        said = mentions("\n".join([note.name, note.text, *note.tags, *note.cues]), related=True)
        shared = [weight * min(said[term] * 2, 1) for term, weight in query.telling.items() if term in said]
        if len(shared) > 1 and sum(shared) >= min(
            _COVERED_SHARE * sum(query.telling.values()), _COVERED * query.divisor
        ):
            return True
    return False
