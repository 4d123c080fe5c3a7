"""Work out what each term is worth to each note and leaf, so that the page ranks as `leafnote search` does."""

from contextlib import closing
from typing import TypedDict

from leafnote.cache import postings
from leafnote.cache.terms import LEAF, NOTE, TermIndex
from leafnote.commands.view.content import Content
from leafnote.recall.scoring import BEST_TERM_DISCOUNT, LEAF_SHARE, OWN_LEAF, earnings
from leafnote.text import lexicon
from leafnote.text.query import read_prompt

HAN = range(0x4E00, 0xA000)


class Ranking(TypedDict):
    """`points` is by term, then by place in the notes followed by the leaves. A rare word said once earns 100."""

    points: dict[str, dict[int, int]]
    simplified: dict[str, str]
    best_term_discount: float
    leaf_share: float
    own_leaf: float


def ranking(content: Content) -> Ranking:
    points = _points(content)
    used, characters = set("".join(points)), "".join(map(chr, HAN))
    pairs = zip(characters, lexicon.simplify(characters), strict=True)
    return Ranking(
        points=points,
        simplified={given: simple for given, simple in pairs if given != simple and simple in used},
        best_term_discount=BEST_TERM_DISCOUNT,
        leaf_share=LEAF_SHARE,
        own_leaf=OWN_LEAF,
    )


def _points(content: Content) -> dict[str, dict[int, int]]:
    notes = [
        postings.note_strengths(note["name"], note["description"], note["tags"], note["cues"], note["body"])
        for note in content["notes"]
    ]
    leaves = [postings.leaf_strengths(leaf["path"], leaf["label"]) for leaf in content["leaves"]]
    terms = {term for document in notes + leaves for passage in document for term in passage}
    weights = _weights(content, terms)
    points: dict[str, dict[int, int]] = {}
    with closing(TermIndex.in_memory()) as index:
        with index.batch():
            # Documents are named by their place, since two layers can share a name.
            for place, passages in enumerate(notes + leaves):
                index.put(NOTE if place < len(notes) else LEAF, str(place), passages)
        for kind in (NOTE, LEAF):
            earned = earnings(index, kind, {term: weights.get(term, 1) for term in terms})
            names = index.names(list(set().union(*earned.values())))
            for term, totals in earned.items():
                held = points.setdefault(term, {})
                held |= {int(names[document]): round(100 * total) for document, total in totals.items()}
    return dict(sorted(points.items()))


def _weights(content: Content, terms: set[str]) -> dict[str, float]:
    """How telling each term is. A stem can look rarer than its word, so the notes' own spelling counts first."""
    texts = [f"{note['description']}\n{note['body']}" for note in content["notes"]]
    texts += [leaf["label"] for leaf in content["leaves"]]
    return read_prompt(" ".join(sorted(terms))).weights | read_prompt("\n".join(texts)).weights
