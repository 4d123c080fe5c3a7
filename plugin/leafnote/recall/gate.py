"""Decide which of the scored notes, leaves and sections are sent, in what form, and why."""

from __future__ import annotations

from leafnote.system.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.scoring import LeafScore, NoteScore, Scores, TextScore

MOST_NOTES = 5
MOST_LEAVES = 3
MOST_SECTIONS = 2
OFFERS_OF_A_LEAF = 2

# Tuned: see "Tuned numbers" in docs/routing.md.
WHOLE_SCORE = 0.4  # The least that a note of the usual size must score to be sent whole.
# A needless note costs its characters, and a missed one costs the same whatever its length. So the bar goes with the
# size, between these bounds.
USUAL_SIZE, SMALLEST_SIZE, LARGEST_SIZE = 250, 120, 550
SIZE_POWER = 0.75
HEADING_SIZE = 65  # What the file's path and the date add.
FOLLOWER_SHARE = 0.85  # Of its bar. Once one note has passed, the prompt is known to be about what the memory holds.
BEST_SHARE = 0.2  # Of the best note's score, which any other must have.
OWN_SHARE = 0.3  # A whole note must earn this share of its score by its own words, and not by its leaf's.
POINTER_SCORE = 0.5  # For a note that is too long to be sent whole on such a score.
EVICTED_SCORE = 0.6  # The least for a note that a cap pushed into the archive.
LEAF_SCORE = 0.8  # The least that a leaf must score to be sent for its label alone.
SECTION_SCORE = 1.25  # Higher than for a note: sections are long, and many repeat what the project is about.


class Choice(Record):
    """What becomes of one note or leaf. `form` is "whole", "pointer", "leaf", or "" when it is not sent."""

    name: str
    score: float
    form: str
    reason: str
    leaf: str
    matched: list[str]
    is_evicted: bool = False


class Decision(Record):
    """Every scored note, leaf and section, best first."""

    notes: list[Choice]
    leaves: list[Choice]
    sections: list[Choice]


def decide(scores: Scores, core_leaves: frozenset[str] = frozenset()) -> Decision:
    share = FOLLOWER_SHARE if any(note.score >= _bar(note) for note in scores.notes[:MOST_NOTES]) else 1
    notes = [_judge_note(note, scores.notes[0].score, share) for note in scores.notes]
    homes = {note.leaf for note in notes[:1] if note.form == "whole" and note.score >= LEAF_SCORE}
    leaves = [_judge_leaf(leaf, homes, core_leaves) for leaf in scores.leaves]
    _keep_best(leaves, MOST_LEAVES)
    for leaf in leaves:
        if leaf.reason == "clear":
            _offer([note for note in notes if note.leaf == leaf.name])
    _keep_best(notes, MOST_NOTES)
    sections = [_judge_section(section) for section in scores.sections]
    _keep_best(sections, MOST_SECTIONS)
    return Decision(notes, leaves, sections)


def _bar(note: NoteScore) -> float:
    size = min(max(note.size + HEADING_SIZE, SMALLEST_SIZE), LARGEST_SIZE)
    bar: float = WHOLE_SCORE * (size / USUAL_SIZE) ** SIZE_POWER
    return bar


def _judge_note(note: NoteScore, best: float, share: float) -> Choice:
    if note.score < min(share * _bar(note), POINTER_SCORE) or (note.is_evicted and note.score < EVICTED_SCORE):
        form, reason = "", "weak"
    elif note.score < BEST_SHARE * best:
        form, reason = "", "outscored"
    elif note.score >= share * _bar(note) and note.own >= OWN_SHARE * note.score:
        form, reason = "whole", "evicted" if note.is_evicted else "clear"
    elif note.score >= POINTER_SCORE:
        form, reason = "pointer", "possible"
    else:
        form, reason = "", "weak"
    return Choice(note.name, note.score, form, reason, note.leaf, note.matched, note.is_evicted)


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
