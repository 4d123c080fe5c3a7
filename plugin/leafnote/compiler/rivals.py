"""Find the notes that contradict each other. Only those that changed are compared again."""

from datetime import date
from heapq import nlargest
from typing import TYPE_CHECKING

from leafnote.cache.writer import Comparisons
from leafnote.formats.note import Note
from leafnote.store.stack import Stack
from leafnote.text.plain import digest
from leafnote.vocabulary import PERSONAL

if TYPE_CHECKING:
    from leafnote.capture.signs import Phrases

MOST_COMPARED = 150  # The newest notes. Every pair of them is compared, and the default caps allow 110.


def standing(note: Note) -> tuple[bool, date, float]:
    """Of two rivals the higher leads: the newer, except that the project outranks a personal note."""
    return note.layer != PERSONAL, note.created or date.fromtimestamp(note.modified), note.modified


def compare(stack: Stack, earlier: Comparisons, phrases: "Phrases") -> Comparisons:
    pool = nlargest(MOST_COMPARED, stack.in_force, key=lambda note: (note.created or date.max, note.ref))
    versions = {note.ref: digest(f"{note.place.base} {note.text}") for note in pool}
    done = [note for note in pool if earlier.versions.get(note.ref) == versions[note.ref]]
    unchanged = {note.ref for note in done}
    rivals = [pair for pair in earlier.rivals if unchanged.issuperset(pair)]
    for note in (note for note in pool if note.ref not in unchanged):
        rivals += [[note.ref, other] for other, kind in related(note, done, phrases).items() if kind == "rival"]
        done.append(note)
    return Comparisons(versions, rivals)


def related(note: Note, others: list[Note], phrases: "Phrases") -> dict[str, str]:
    """Which of the others are the `same` as the note, or a `rival`. Two parts of a monorepo may well differ."""
    from leafnote.capture.likeness import relations

    texts = {other.ref: other.text for other in others if _have_one_subject(note, other)}
    return relations(note.text, texts, phrases) if texts else {}


def _have_one_subject(note: Note, other: Note) -> bool:
    return note.place.base == other.place.base or PERSONAL in (note.layer, other.layer)


def contradicted(stack: Stack, comparisons: Comparisons) -> dict[str, str]:
    """For each note that a rival outranks, the highest such rival."""
    named = {ref for pair in comparisons.rivals for ref in pair}
    ranks = {note.ref: standing(note) for note in stack.in_force if note.ref in named} if named else {}
    pairs = [sorted(pair, key=ranks.__getitem__) for pair in comparisons.rivals]
    return dict(sorted(pairs, key=lambda pair: ranks[pair[1]]))
