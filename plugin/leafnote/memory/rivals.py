"""Tell whether one rule repeats another, contradicts it, or has nothing to do with it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from heapq import nlargest
from itertools import islice, product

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
        self.text = text
        self.wanted, self.unwanted = set[str](), set[str]()
        self.left, self.taken = set[str](), set[str]()  # The A and the B of "switched from A to B".
        # Of the terms: those in a family, with its name, and the words of the trade.
        self.tools, self.values, self.craft = dict[str, str](), dict[str, str](), set[str]()
        self.modals = set[str]()  # Such as "allowed". They say that there is a ban, and not what it covers.
        # Each clause's terms in order, and its signs. A "-" stands before a term that is ruled out.
        self.signed: list[tuple[list[str], set[str]]] = [([], set())]
        self._read([token.name for token in tokenize(text.replace("\n", ". "), phrases["spellings"])], phrases)
        self.has_exception = any("exception" in keys for _, keys in self.signed)
        self.clauses = [clause for clause, _ in self.signed if clause]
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
            for at in range(sign.end - 1 if sign.name == "leaving" else sign.start, sign.end):
                signs[at].add(sign.name)
        words = _with_members_joined(words, phrases)
        negated, explaining, side = False, False, set[str]()
        for word, term, keys in zip(words, stems(words), signs, strict=True):
            if "leaving" in keys:
                negated, side = True, self.left
            elif "arriving" in keys and (side is self.left or "framing" in keys):
                negated, side = negated and side is not self.left, self.taken
            clause, seen = self.signed[-1]
            if (word == BREAK or "joiner" in keys) and "reason" not in keys:
                negated, explaining, side = False, False, set()
                self.signed.append(([], set()))
            elif explaining := explaining or "reason" in keys:
                continue
            elif "exception" in keys:
                clause.append(term)
            elif "negation" in keys and not keys & _NO_NEGATION:
                negated = True
            elif word and self._classify(word, term, keys, phrases):
                (self.unwanted if negated else self.wanted).add(term)
                clause.append("-" * negated + term)
                side.add(term)
            elif word and side and side is self.taken:  # The new choice ends with the first word that is no term.
                side = set()
            seen |= (keys | {"ban"}) if negated else keys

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
        if "permission" in keys:
            self.modals.add(term)
        return True


def _with_members_joined(words: list[str], phrases: Phrases) -> list[str]:
    """Each word, with a family member of several Chinese characters gathered in its first."""
    words = list(words)
    for at, word in enumerate(words):
        for length in (4, 3, 2) if is_ideograph(word) else ():
            joined = "".join(run := words[at : at + length])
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
    if any(map(text.__contains__, (*ours.alternatives, *ours.left))):
        return True
    found = sum(map(text.__contains__, ours.roots))
    return found >= max(1, _ONE_SUBJECT * min(len(ours.subject), len(text.encode(errors="replace")) / _BYTES_A_TERM))


def _repeats(ours: Stance, theirs: Stance) -> bool:
    if not ours.terms or not (ours.wanted <= theirs.wanted and ours.unwanted <= theirs.unwanted):
        return False
    if ours.has_exception != theirs.has_exception or ours.values != theirs.values or not _in_order(ours, theirs):
        return False
    if not theirs.modals & theirs.unwanted <= ours.unwanted:  # "X is forbidden" has X among what it wants.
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
    return _is_within(ours, theirs) or (sorted(ours.order) == sorted(theirs.order) and _is_within(theirs, ours))


def _is_within(ours: Stance, theirs: Stance) -> bool:
    """Whether each clause stands in one of theirs. Looking in an iterator uses it up, so the order counts."""
    return all(any(all(term in rest for term in own) for rest in map(iter, theirs.clauses)) for own in ours.clauses)


def _contradicts(ours: Stance, theirs: Stance) -> bool:
    if (overruled := _overrules(ours, theirs) or _overrules(theirs, ours)) or ours.left or theirs.left:
        return overruled
    shorter, shared = min(weight(ours.subject), weight(theirs.subject)), weight(ours.subject & theirs.subject)
    if _chooses_otherwise(ours, theirs, ours.tools):
        return shorter <= _BARE_CHOICE or shared >= _ONE_SUBJECT * shorter
    if _chooses_otherwise(ours, theirs, ours.values):
        return shared > _ONE_SUBJECT * shorter or ours.terms == theirs.terms
    if flipped := _denied(ours, theirs) | _denied(theirs, ours):
        ruled_out = min(weight(side) for side in (ours.unwanted, theirs.unwanted) if side & flipped)
        denied = weight(flipped) >= 1 and weight(flipped) > _ONE_SUBJECT * ruled_out
        return denied and shared >= _ONE_SUBJECT * shorter
    return _replaced(ours, theirs) or _exchanged(ours, theirs)


def _denied(one: Stance, other: Stance) -> set[str]:
    return (one.unwanted - one.wanted) & (other.wanted - other.unwanted)


def _overrules(one: Stance, other: Stance) -> bool:
    """Whether one permits what the other bans, if only at times, or has moved on from what the other asks for."""
    allowed = [set(clause) for clause, keys in one.signed if "permission" in keys and "ban" not in keys]
    for clause, keys in other.signed if allowed and not other.has_exception else ():
        banned = {term.lstrip("-") for term in clause} - other.modals
        share = _REPEATED if "alternative" in keys else 1
        if "ban" in keys and any(weight(banned & terms) >= max(share * weight(banned), 1) for terms in allowed):
            return True
    left, changed = one.left - one.wanted, one.left | one.taken
    tools = {term: one.tools[term] for term in changed & one.tools.keys()}
    is_undone = left and (left <= _denied(one, other) or _chooses_otherwise(one, other, tools))
    if not is_undone or (one.taken and one.taken <= other.wanted):
        return False
    ours, theirs = (side.subject - changed - _PURPOSES for side in (one, other))
    is_within = (ours <= theirs or theirs <= ours) and bool(ours & theirs or left - one.values.keys())
    return is_within or weight((ours & theirs) - one.craft) >= 1


def _chooses_otherwise(ours: Stance, theirs: Stance, members: dict[str, str]) -> bool:
    pairs = [(ours.choices(family), theirs.choices(family)) for family in members.values()]
    is_flipped = any(term in members for term in _denied(ours, theirs) | _denied(theirs, ours))
    return is_flipped or any(mine and other and mine.isdisjoint(other) for mine, other in pairs)


def _exchanged(ours: Stance, theirs: Stance) -> bool:
    """Whether two things changed places around a third, as in "A before B" and "B before A"."""
    moved = [at for at, (mine, other) in enumerate(zip(ours.order, theirs.order, strict=False)) if mine != other]
    return len(moved) == 2 and moved[1] - moved[0] > 1 and sorted(ours.order) == sorted(theirs.order)


def _replaced(ours: Stance, theirs: Stance) -> bool:
    """Whether one name took another's place. Two words of the trade ("tests", "linter") make two rules instead."""
    added, gone = ours.wanted - theirs.terms, theirs.wanted - ours.terms
    if not (0 < weight(added) <= 1 and 0 < weight(gone) <= 1) or added & ours.craft or gone & theirs.craft:
        return False
    return weight(ours.wanted & theirs.wanted & ours.subject) >= 1


# What any tool is chosen for. These do not say that two rules about one kind of tool are about different things.
_PURPOSES = frozenset(("instal", "packag", "depend", "manag", "librari", "project", *"安装依赖包管理器库项目"))


def _outdates(ours: Stance, theirs: Stance, phrases: Phrases) -> bool:
    """Whether a newer sentence contradicts an older. It is surer than `relations`, since the older note is marked."""
    is_one_kind_of_tool = bool(set(ours.tools.values()) & set(theirs.tools.values()))
    if not (is_one_kind_of_tool or ours.subject & theirs.subject) or ours.clauses == theirs.clauses:
        return False
    if _overrules(ours, theirs) or _overrules(theirs, ours):
        return True
    # A word of its own makes the newer a special case, or another matter: "spaces in YAML" after "use tabs".
    # That doubt goes if it names the older choice, as in "pnpm, not yarn".
    narrows = ours.subject - theirs.subject - (_PURPOSES if is_one_kind_of_tool else set())
    if narrows and not _denied(ours, theirs) & theirs.tools.keys():
        return False
    if is_one_kind_of_tool and ours.subject | theirs.subject <= _PURPOSES:
        return _chooses_otherwise(ours, theirs, ours.tools)
    return relations(ours.text, {"older": theirs.text}, phrases).get("older") == "rival"


MOST_COMPARED = 150  # The newest notes. Every pair of them is compared, and the default caps allow 110.
SERIES = 3  # A note with this many rivals is one of a series, such as the ports of several services.
SENTENCE_END = re.compile(r"(?<=[.!?])\s|[。！？\n]|\*\*")


def precedence(note: Note) -> tuple[bool, date, str]:
    """Of two rivals the higher leads: the newer, except that the project outranks a personal note."""
    return not note.place.policy.everywhere, note.created or date.min, note.saved


def opening(note: Note) -> list[str]:
    """A note states its rule in its description and its first sentence."""
    texts = (text.lstrip("#* \n")[:300] for text in (note.description, note.body))
    return list(dict.fromkeys(filter(None, (SENTENCE_END.split(text, maxsplit=1)[0] for text in texts))))


class Comparisons(Record):
    """The version of each note that was compared with the others, and the pairs that were found to be rivals."""

    versions: dict[str, str]
    rivals: list[list[str]]


def compare(notes: list[Note], earlier: Comparisons, phrases: Phrases) -> Comparisons:
    pool = nlargest(MOST_COMPARED, notes, key=lambda note: (not note.archived, note.created or date.max, note.id))
    versions = {note.id: digest(repr((note.place.base, note.paths, precedence(note), opening(note)))) for note in pool}
    done = [note for note in pool if earlier.versions.get(note.id) == versions[note.id]]
    unchanged = {note.id for note in done}
    rivals = [pair for pair in earlier.rivals if unchanged.issuperset(pair)]
    if len(done) < len(pool):
        claims = {note.id: [Stance(sentence, phrases) for sentence in opening(note)] for note in pool}
        # Where the dates do not tell, "B instead of A" was written after "A".
        ranks = {n.id: (precedence(n), any(c.wanted and c.unwanted for c in claims[n.id]), n.id) for n in pool}
        for note in (note for note in pool if note.id not in unchanged):
            pairs = (sorted([note.id, other.id], key=ranks.__getitem__) for other in done if share_a_scope(note, other))
            found = ([a, b] for a, b in pairs if any(_outdates(*two, phrases) for two in product(claims[b], claims[a])))
            rivals += islice(found, SERIES)
            done.append(note)
    return Comparisons(versions, rivals)


def share_a_scope(note: Note, other: Note) -> bool:
    """Two parts of a monorepo may well differ, and so may the rules for two sets of files."""
    is_for_other_files = note.paths and other.paths and set(note.paths).isdisjoint(other.paths)
    is_personal = note.place.policy.everywhere or other.place.policy.everywhere
    return not is_for_other_files and (note.place.base == other.place.base or is_personal)


def contradicted(notes: list[Note], comparisons: Comparisons) -> dict[str, str]:
    """For each of the notes that another of them outranks as its rival, the highest such rival."""
    rivals = list(filter({note.id for note in notes}.issuperset, comparisons.rivals))
    named = [ref for pair in rivals for ref in pair]
    pairs = [pair for pair in rivals if max(map(named.count, pair)) < SERIES]
    ranks = {note.id: (precedence(note), note.id) for note in notes if note.id in named} if pairs else {}
    return dict(sorted(pairs, key=lambda pair: ranks[pair[1]]))


def is_covered(rule: str, notes: list[Note]) -> bool:
    """Whether one of the notes is about this rule, in any words or language. One shared word is not enough."""
    from leafnote.text.bridge import mentions

    query = read_prompt(rule)
    enough = min(_COVERED_SHARE * sum(query.telling.values()), _COVERED * query.divisor)
    for note in notes:
        said = mentions("\n".join([note.name, note.text, *note.tags, *note.cues]), related=True)
        shared = [weight * min(said[term] * 2, 1) for term, weight in query.telling.items() if term in said]
        if len(shared) > 1 and sum(shared) >= enough:
            return True
    return False
