"""Where a new note belongs: beside which notes, in which leaf, and in whose place."""

from contextlib import closing

from leafnote.actions.request import Request, body, clean
from leafnote.cache.reader import Cache
from leafnote.cache.records import NOTE
from leafnote.cache.terms import TermIndex
from leafnote.capture.likeness import relations
from leafnote.compiler.documents import put_note
from leafnote.compiler.fresh import TERMS_SECONDS, refresh
from leafnote.formats.note import Note
from leafnote.formats.tree import Tree
from leafnote.problem import Problem
from leafnote.recall.scoring import Scores, score
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.text.prompts import ends

GENERAL_LEAF = "work/conventions"  # The starter leaf that takes what fits nowhere else.
LEAST_LEAF_SCORE = 0.15  # Below this, only common words match.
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
        words = " ".join([ends(text), *request.tags, *request.cues])
        self.scores: Scores = score(refresh(cache, TERMS_SECONDS).terms, words)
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


def pick_leaves(tree: Tree, note_type: str, scores: Scores) -> list[str]:
    """The core for a preference; else the leaf that its label, or the closest note in it, speaks for most."""
    if note_type == "user" and tree.core:
        return tree.core[:1]
    votes = {leaf.path: leaf.score for leaf in scores.leaves}
    for note in scores.notes[:1]:
        votes |= {path: votes.get(path, 0) + note.score / 2 for path in tree.leaves_of(note.name) or [note.leaf]}
    open_leaves = tree.leaves.keys() - tree.core
    best = max((path for path in votes if path in open_leaves), key=votes.__getitem__, default=None)
    if best and votes[best] >= LEAST_LEAF_SCORE:
        return [best]
    return [GENERAL_LEAF] if GENERAL_LEAF in open_leaves else []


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
