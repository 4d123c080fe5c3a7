"""Decide which of the scored notes, leaves and sections are sent, in what form, and why."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.scoring import LeafScore, NoteScore, Scores, TextScore

MOST_NOTES = 5
MOST_LEAVES = 3
MOST_SECTIONS = 2
OFFERS_OF_A_LEAF = 2

# Tuned: see "Tuned numbers" in docs/routing.md.
WHOLE_SCORE = 0.71  # The least that the best note must score to be sent whole.
# A runner-up that also scores well suggests that the prompt's words belong to the whole project. So the bar rises by
# RIVAL_SHARE of whatever the runner-up scores above RIVAL_SCORE.
RIVAL_SCORE = 0.4
RIVAL_SHARE = 0.4
# Small projects get a higher bar, because a chance match has no runner-up to expose it. It rises by up to
# SMALL_SURCHARGE as the number of notes falls below SMALL_PROJECT.
SMALL_PROJECT = 20
SMALL_SURCHARGE = 0.1
WHOLE_SHARE = 0.97  # Another note is sent whole too if it has this share of the best note's score.
OWN_SHARE = 0.3  # A whole note must earn this share of its score by its own words, and not by its leaf's.
POINTER_SCORE = 0.45  # The least that a note must score to get a pointer.
POINTER_SHARE = 0.25  # It must also have this share of the best note's score.
LEAF_SCORE = 0.65  # The least that a leaf must score to be sent for its label alone.
SECTION_SCORE = 1.25  # Higher than for a note: sections are long, and many repeat what the project is about.

REASONS = (
    "clear",  # a whole note or a routed leaf: it clearly matches
    "possible",  # a pointer: the note may matter
    "in-leaf",  # a pointer: the note is among the best of a leaf that clearly matches
    "has-note",  # a routed leaf: it is the best leaf of a whole note
    "weak",  # not sent: it scores too low
    "outscored",  # not sent: it is far behind the best note
    "full",  # not sent: better ones took every place
    "core",  # not routed: a core leaf is always there
)


class Choice:
    """What becomes of one note or leaf. `form` is "whole", "pointer", "leaf", or "" when it is not sent."""

    def __init__(self, name: str, score: float, form: str, reason: str, leaf: str, matched: list[str]) -> None:
        self.name = name
        self.score = score
        self.form = form
        self.reason = reason
        self.leaf = leaf
        self.matched = matched


class Decision:
    """Every scored note, leaf and section, best first."""

    def __init__(self, notes: list[Choice], leaves: list[Choice], sections: list[Choice]) -> None:
        self.notes = notes
        self.leaves = leaves
        self.sections = sections


def decide(scores: Scores, core_leaves: frozenset[str] = frozenset()) -> Decision:
    bar = _bar(scores)
    notes = [_judge_note(note, scores.notes[0].score, bar) for note in scores.notes]
    homes = {note.leaf for note in notes if note.form == "whole"}
    leaves = [_judge_leaf(leaf, homes, core_leaves) for leaf in scores.leaves]
    _keep_best(leaves, MOST_LEAVES)
    for leaf in leaves:
        if leaf.reason == "clear":
            _offer([note for note in notes if note.leaf == leaf.name])
    _keep_best(notes, MOST_NOTES)
    sections = [_judge_section(section) for section in scores.sections]
    _keep_best(sections, MOST_SECTIONS)
    return Decision(notes, leaves, sections)


def _bar(scores: Scores) -> float:
    """What the best note must score to be sent whole."""
    rival = scores.notes[1].score if len(scores.notes) > 1 else 0
    for_rival = RIVAL_SHARE * (rival - RIVAL_SCORE)
    for_size = SMALL_SURCHARGE * (1 - scores.note_count / SMALL_PROJECT)
    return WHOLE_SCORE + max(0, for_rival, for_size)


def _judge_note(note: NoteScore, best: float, bar: float) -> Choice:
    if best >= bar and note.score >= WHOLE_SHARE * best and note.own >= OWN_SHARE * note.score:
        form, reason = "whole", "clear"
    elif note.score < POINTER_SCORE:
        form, reason = "", "weak"
    elif note.score < POINTER_SHARE * best:
        form, reason = "", "outscored"
    else:
        form, reason = "pointer", "possible"
    return Choice(note.name, note.score, form, reason, note.leaf, note.matched)


def _judge_leaf(leaf: LeafScore, homes: set[str], core_leaves: frozenset[str]) -> Choice:
    if leaf.path in core_leaves:
        form, reason = "", "core"
    elif leaf.score >= LEAF_SCORE:
        form, reason = "leaf", "clear"
    elif leaf.path in homes:
        form, reason = "leaf", "has-note"
    else:
        form, reason = "", "weak"
    return Choice(leaf.path, leaf.score, form, reason, leaf.path, leaf.matched)


def _judge_section(section: TextScore) -> Choice:
    form, reason = ("whole", "clear") if section.score >= SECTION_SCORE else ("", "weak")
    return Choice(section.name, section.score, form, reason, "", section.matched)


def _offer(members: list[Choice]) -> None:
    for note in members[:OFFERS_OF_A_LEAF]:
        if not note.form:
            note.form, note.reason = "pointer", "in-leaf"


def _keep_best(choices: list[Choice], places: int) -> None:
    for choice in [choice for choice in choices if choice.form][places:]:
        choice.form, choice.reason = "", "full"
