"""Find the notes that contradict each other. Only those whose opening has changed are compared again.

A marked note is one that the agent will disobey, so this asks for more than the "may contradict" of a hint does.
"""

import re
from datetime import date
from heapq import nlargest
from itertools import islice
from typing import TYPE_CHECKING

from leafnote.cache.writer import Comparisons
from leafnote.formats.note import Note
from leafnote.text.plain import digest
from leafnote.vocabulary import PERSONAL

if TYPE_CHECKING:
    from leafnote.capture.signs import Phrases

MOST_COMPARED = 150  # The newest notes. Every pair of them is compared, and the default caps allow 110.
SERIES = 3  # A note with this many rivals is one of a series, such as the ports of several services.
SENTENCE_END = re.compile(r"(?<=[.!?])\s|[。！？\n]|\*\*")


def standing(note: Note) -> tuple[bool, date, str, float]:
    """Of two rivals the higher leads: the newer, except that the project outranks a personal note."""
    return note.layer != PERSONAL, note.created or date.fromtimestamp(note.modified), note.saved, note.modified


def opening(note: Note) -> list[str]:
    """A note states its rule in its description and its first sentence."""
    sentences = (
        SENTENCE_END.split(text.lstrip("#* \n")[:300], maxsplit=1)[0] for text in (note.description, note.body)
    )
    return list(dict.fromkeys(filter(None, sentences)))


def compare(notes: list[Note], earlier: Comparisons, phrases: "Phrases") -> Comparisons:
    pool = nlargest(MOST_COMPARED, notes, key=lambda note: (note.created or date.max, note.ref))
    versions = {note.ref: digest(repr((note.place.base, note.paths, note.created, opening(note)))) for note in pool}
    done = [note for note in pool if earlier.versions.get(note.ref) == versions[note.ref]]
    unchanged = {note.ref for note in done}
    rivals = [pair for pair in earlier.rivals if unchanged.issuperset(pair)]
    if len(done) < len(pool):
        from leafnote.capture.claims import Claim

        claims = {note.ref: [Claim(sentence, phrases) for sentence in opening(note)] for note in pool}
        for note in (note for note in pool if note.ref not in unchanged):
            pairs = (sorted((note, other), key=standing) for other in done if have_one_reach(note, other))
            found = (
                [older.ref, newer.ref]
                for older, newer in pairs
                if any(new.contradicts(old) for new in claims[newer.ref] for old in claims[older.ref])
            )
            rivals += islice(found, SERIES)
            done.append(note)
    return Comparisons(versions, rivals)


def have_one_reach(note: Note, other: Note) -> bool:
    """Two parts of a monorepo may well differ, and so may the rules for two sets of files."""
    is_for_other_files = note.paths and other.paths and set(note.paths).isdisjoint(other.paths)
    return not is_for_other_files and (note.place.base == other.place.base or PERSONAL in (note.layer, other.layer))


def contradicted(notes: list[Note], comparisons: Comparisons) -> dict[str, str]:
    """For each note that a rival outranks, the highest such rival."""
    named = [ref for pair in comparisons.rivals for ref in pair]
    pairs = [pair for pair in comparisons.rivals if max(map(named.count, pair)) < SERIES]
    ranks = {note.ref: standing(note) for note in notes if note.ref in named} if pairs else {}
    ordered = [sorted(pair, key=ranks.__getitem__) for pair in pairs]
    return dict(sorted(ordered, key=lambda pair: ranks[pair[1]]))
