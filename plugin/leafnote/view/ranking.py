"""Work out what each term is worth to each note and leaf, so that the page ranks as `leafnote search` does."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import count
from typing import TypedDict

from leafnote.cache.terms import LEAF, NOTE, TermIndex
from leafnote.compiler import postings
from leafnote.recall.query import read_prompt
from leafnote.recall.scoring import LEAF_SHARE, OWN_LEAF, Matches
from leafnote.text import lexicon
from leafnote.view.records import Content

BEST_TERM_DISCOUNT = 0.5
HAN = range(0x4E00, 0xA000)


class Ranking(TypedDict):
    """`points` is by term, then by place in the notes followed by the leaves. A rare word said once earns 100."""

    points: dict[str, dict[int, int]]
    simplified: dict[str, str]
    best_term_discount: float
    leaf_share: float
    own_leaf: float


class _ListingIndex(TermIndex):
    """Lists its terms, which include translations, and names documents by their place: layers can share a name."""

    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__(db)
        self.terms: set[str] = set()
        self._places = count()

    def put(self, kind: int, name: str, passages: Sequence[Mapping[str, float]]) -> None:
        self.terms.update(*passages)
        super().put(kind, str(next(self._places)), passages)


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
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        index = _ListingIndex(db)
        index.create()
        for note in content["notes"]:
            postings.put_note(index, note["name"], note["description"], note["tags"], note["cues"], note["body"])
        for leaf in content["leaves"]:
            postings.put_leaf(index, leaf["path"], leaf["label"])
        weights = _weights(content, index.terms)
        points: dict[str, dict[int, int]] = {}
        for term in sorted(index.terms):
            for kind in (NOTE, LEAF):
                totals = Matches(index, kind, {term: weights.get(term, 1)}).totals
                for document, name in index.names(list(totals)).items() if totals else ():
                    points.setdefault(term, {})[int(name)] = round(100 * totals[document])
        return points


def _weights(content: Content, terms: set[str]) -> dict[str, float]:
    """How telling each term is. A stem can look rarer than its word, so the notes' own spelling counts first."""
    texts = [f"{note['description']}\n{note['body']}" for note in content["notes"]]
    texts += [leaf["label"] for leaf in content["leaves"]]
    return read_prompt(" ".join(sorted(terms))).weights | read_prompt("\n".join(texts)).weights
