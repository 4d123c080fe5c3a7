"""Where a new note belongs: beside which notes, in which leaf, and in whose place."""

from collections import Counter
from contextlib import closing
from functools import cache
from math import sqrt

from leafnote.actions.request import Request, body, clean
from leafnote.cache.reader import Cache
from leafnote.cache.records import NOTE
from leafnote.cache.terms import TermIndex
from leafnote.capture.likeness import relations
from leafnote.compiler.documents import put_note
from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.formats.note import Note, describe
from leafnote.formats.tree import Tree
from leafnote.problem import Problem
from leafnote.recall.query import read_prompt
from leafnote.recall.scoring import Scores, score
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.text import lexicon
from leafnote.text.bridge import mentions
from leafnote.text.prompts import ends
from leafnote.text.terms import terms

# A shared word earns a leaf about one point. A starter leaf's label is so general that a few are chance. Chosen by
# reading where the notes of the real recall set land.
OWN_LEAF_POINTS = 1.0
STARTER_POINTS = 4.5
TELLING_WEIGHT = 0.35
LEAST_MENTION = 0.75  # The word itself, or its translation in a programming sense.
# The agent's note counts as the user's rule from this routing score for the user's words, or, for a rule in everyday
# words that score little, from this share of their weight. Rewordings and translations reach one of them.
SAME_SUBJECT = 0.65
SAME_WORDS = 0.7


class Neighbours:
    """What the memory holds about a text: the closest leaves and notes, and rules that it repeats or changes."""

    def __init__(self, cache: Cache, request: Request) -> None:
        written = body(request)
        if not (text := f"{clean(request.description)}\n{written}".strip()):
            raise Problem("empty_note")
        self.words = " ".join([request.description or describe(written), ends(text), *request.tags, *request.cues])
        self.scores: Scores = score(refresh(cache, TERMS_SECONDS).terms, self.words)
        self.others = {entry.name: entry for entry in cache.entries(NOTE)}
        self.names = {name.lower() for name in self.others}
        kinds = relations(text, cache.texts_to_compare([note.name for note in self.scores.notes]), cache.phrases())
        self.same = [self.others[name] for name, kind in kinds.items() if kind == "same"]
        self.rivals = [self.others[name] for name, kind in kinds.items() if kind == "rival"]


def score_apart(notes: list[Note], words: str) -> Scores:
    """Score some notes by themselves, without the cache or the tree."""
    with closing(TermIndex.in_memory()) as index:
        with index.batch():
            for note in notes:
                put_note(index, note)
        return score(index, ends(words))


def is_covered(rule: str, notes: list[Note]) -> bool:
    """Whether one of the notes is about this rule, in any words. One shared word is not enough."""
    scores = score_apart(notes, rule)
    enough = SAME_WORDS * sum(scores.terms.values())
    hits = (hit for hit in scores.notes if len(hit.matched) > 1)
    return any(
        hit.score >= SAME_SUBJECT or sum(scores.terms.get(term, 0) for term in hit.matched) >= enough for hit in hits
    )


def pick_leaves(tree: Tree, note_type: str, text: str) -> list[str]:
    """The core for a preference; else the leaf whose label clearly speaks for the text, if there is one."""
    if note_type == "user" and tree.core:
        return tree.core[:1]
    labels = {path: _label_terms(path, leaf.label) for path, leaf in tree.leaves.items() if path not in tree.core}
    weights, said = read_prompt(ends(text)).weights, Counter(terms(ends(text)))
    registers = lexicon.registers(weights)
    points = dict.fromkeys(labels, 0.0)
    for term in (term for term in weights if weights[term] > TELLING_WEIGHT or registers.get(term) == "technical"):
        holders = {path: label[term] for path, label in labels.items() if label.get(term, 0) >= LEAST_MENTION}
        for path, count in holders.items():
            points[path] += sqrt(min(count, 2) * min(said[term], 3)) / len(holders)
    own = [path for path in points if not tree.leaves[path].starter and points[path] >= OWN_LEAF_POINTS]
    ranked = sorted(own or points, key=lambda path: -points[path])
    runner_up = points[ranked[1]] if len(ranked) > 1 else 0
    return ranked[:1] if own or (ranked and points[ranked[0]] >= max(STARTER_POINTS, 2 * runner_up)) else []


@cache
def _label_terms(path: str, label: str) -> dict[str, float]:
    return mentions(f"{path}\n{label}")


def making_room(
    snapshot: Snapshot, note_type: str, choice: str = "", leaving: Note | None = None, automatic: bool = False
) -> list[Note]:
    """The note that is archived so that one more of this type fits: none, the caller's choice, or the first in line."""
    chosen = snapshot.find(choice) if choice else None
    if chosen and chosen.type != note_type:
        raise Problem("evict_other_type", name=chosen.name, type=note_type, actual=chosen.type)
    if chosen:
        chosen.require_sound()
    others = [note for note in lifecycle.current(snapshot, note_type) if note is not leaving]
    if len(others) < snapshot.config.cap(note_type) or (leaving and leaving.type == note_type):
        return []
    if chosen:
        return [chosen]
    if snapshot.config_problems or (automatic and snapshot.merging):
        return []
    if automatic:
        core = snapshot.core_names()
        others = [note for note in others if snapshot.last_day(note) and note.name not in core]
        others = [note for note in others if not lifecycle.has_triggers(note)]
        if not others:
            raise Problem("no_room")
    return lifecycle.eviction_order(snapshot, others)[:1]
