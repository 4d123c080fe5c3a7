"""Work out which terms each note, leaf and section holds, and how strongly.

A strength depends on its own document alone, so that a put never touches another.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from leafnote.cache.terms import LEAF, NOTE, SECTION, TermIndex
from leafnote.text.bridge import mentions
from leafnote.text.plain import passages
from leafnote.text.terms import native_terms, terms

# Tuned: see "Tuned numbers" in docs/routing.md.
K1 = 1.2
HEAD_COUNT = 2  # how many mentions in the body one in the name, description, tags or cues is worth
CUE_COUNT = 2  # a cue is said this often in the head, since it is written to be matched
PASSAGE_BYTES = 500  # in UTF-8, where English and Chinese take about as much room to say the same
LATER_PASSAGE = 0.55  # the share of its strength that a term keeps after the first passage
LABEL_TERMS = 150  # a longer label matches more by chance, so each of its terms counts for less


def put_note(
    index: TermIndex, name: str, description: str, tags: Sequence[str], cues: Sequence[str], body: str, kind: int = NOTE
) -> None:
    """Add or replace a note."""
    size = len(body) + (0 if body.startswith(description.removesuffix("…")) else len(description))
    index.put(kind, name, note_strengths(name, description, tags, cues, body, index.language), size)


def note_strengths(
    name: str, description: str, tags: Sequence[str], cues: Sequence[str], body: str, language: str = ""
) -> list[dict[str, float]]:
    return _strengths("\n".join([name, description, *tags, *list(cues) * CUE_COUNT]), body, language)


def put_section(index: TermIndex, name: str, heading: str, body: str) -> None:
    """Add or replace a section of a rule file. Its name is only a key, and is not matched."""
    index.put(SECTION, name, _strengths(heading, body, index.language))


def _strengths(head: str, body: str, language: str) -> list[dict[str, float]]:
    """The strength of each term in each passage. The first passage is the head with the opening of the body."""
    opening, *rest = passages(body, PASSAGE_BYTES) or [""]
    counts = mentions(opening, language)
    for term, count in mentions(head, language, related=True).items():
        counts[term] = counts.get(term, 0) + HEAD_COUNT * count
    first = _saturate(counts)
    # A later passage holds only what it adds to the first, so that their sum counts no term twice.
    later = [
        {term: LATER_PASSAGE * strength - first.get(term, 0) for term, strength in strengths.items()}
        for strengths in (_saturate(Counter(terms(passage) + native_terms(passage, language))) for passage in rest)
    ]
    return [first, *later]


def put_leaf(index: TermIndex, path: str, label: str) -> None:
    """Add or replace a leaf."""
    index.put(LEAF, path, leaf_strengths(path, label, index.language))


def leaf_strengths(path: str, label: str, language: str = "") -> list[dict[str, float]]:
    text = f"{path}\n{label}"
    return [_saturate(mentions(text, language), K1 * max(1, len(terms(text)) / LABEL_TERMS))]


def _saturate(counts: Mapping[str, float], damping: float = K1) -> dict[str, float]:
    """BM25's term frequency: 1 for one mention, and never more than K1 + 1."""
    return {term: (K1 + 1) * count / (count + damping) for term, count in counts.items()}
