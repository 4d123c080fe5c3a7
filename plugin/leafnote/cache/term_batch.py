"""Write to the term index. Changes are gathered, so that each row of postings is written once for many documents."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from struct import Struct

from leafnote.cache.records import BLOCK_SIZE, UNIT

_PAIR, _TRIPLE = Struct("II"), Struct("III")
_APPEND = """
    INSERT INTO postings VALUES (?, ?, ?, ?, ?) ON CONFLICT (block, kind, term) DO UPDATE
    SET first = CAST(first || excluded.first AS BLOB), later = CAST(later || excluded.later AS BLOB)
"""


class _Changes:
    """What is to change in one block: the postings to append for each term, and the documents to take out."""

    def __init__(self) -> None:
        self.first: defaultdict[str, bytearray] = defaultdict(bytearray)
        self.later: defaultdict[str, bytearray] = defaultdict(bytearray)
        self.added: set[int] = set()
        self.removed: set[int] = set()
        self.removed_terms: set[str] = set()


class Batch:
    """A context manager that may be nested. The outermost writes the postings as it ends."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._depth = 0
        self._changes: defaultdict[tuple[int, int], _Changes] = defaultdict(_Changes)

    def __enter__(self) -> Batch:
        self._depth += 1
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        if error:
            self._changes.clear()  # The caller's transaction takes back the rest.
        self._write()

    def put(self, kind: int, name: str, passages: Sequence[Mapping[str, float]], size: int) -> None:
        # An edited document keeps its id, so that edits never add blocks.
        row = (self.drop(kind, name), kind, name, size)
        document = self._db.execute("INSERT INTO documents VALUES (?, ?, ?, ?)", row).lastrowid or 0
        changes = self._changes[document // BLOCK_SIZE, kind]
        changes.added.add(document)
        first, later = changes.first, changes.later
        # A document's terms share a few strengths, and this loop is the hottest of a large build.
        packed = {strength: _PAIR.pack(document, round(strength * UNIT)) for strength in set(passages[0].values())}
        for term, strength in passages[0].items():
            first[term] += packed[strength]
        for passage, strengths in enumerate(passages[1:], 1):
            for term, strength in strengths.items():
                if (units := round(strength * UNIT)) > 0:
                    later[term] += _TRIPLE.pack(document, passage, units)
        vocabulary = " ".join(" ".join(strengths) for strengths in passages)
        self._db.execute("INSERT INTO vocabularies VALUES (?, ?)", (document, vocabulary))

    def drop(self, kind: int, name: str) -> int | None:
        """Remove a document, and return the id that it had."""
        query = "SELECT id, terms FROM documents JOIN vocabularies ON document = id WHERE kind = ? AND name = ?"
        row = self._db.execute(query, (kind, name)).fetchone()
        if row is None:
            return None
        document: int = row[0]
        if document in self._changes[document // BLOCK_SIZE, kind].added:
            self._write()  # Only postings that are stored can be taken out.
        changes = self._changes[document // BLOCK_SIZE, kind]
        changes.removed.add(document)
        changes.removed_terms.update(row[1].split())
        self._db.execute("DELETE FROM vocabularies WHERE document = ?", (document,))
        self._db.execute("DELETE FROM documents WHERE id = ?", (document,))
        return document

    def _write(self) -> None:
        for (block, kind), changes in self._changes.items():
            for term in changes.removed_terms:
                self._take_out(changes.removed, (block, kind, term))
            rows = (
                (block, kind, term, changes.first[term], changes.later.get(term, b""))
                for term in sorted({*changes.first, *changes.later})
            )
            self._db.executemany(_APPEND, rows)
        self._changes.clear()

    def _take_out(self, documents: set[int], key: tuple[int, int, str]) -> None:
        query = "SELECT rowid, first, later FROM postings WHERE block = ? AND kind = ? AND term = ?"
        for row, old_first, old_later in self._db.execute(query, key).fetchall():
            first, later = _without(documents, old_first, 2), _without(documents, old_later, 3)
            if first or later:
                self._db.execute("UPDATE postings SET first = ?, later = ? WHERE rowid = ?", (first, later, row))
            else:
                self._db.execute("DELETE FROM postings WHERE rowid = ?", (row,))


def _without(documents: set[int], packed: bytes, width: int) -> bytes:
    """Packed postings of `width` numbers each, without those of the documents."""
    numbers = array("I", packed)
    for at in reversed([at for at, document in enumerate(numbers[::width]) if document in documents]):
        del numbers[at * width : (at + 1) * width]
    return numbers.tobytes()
