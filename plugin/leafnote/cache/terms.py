"""The term index: which terms each note, leaf and section holds, and how strongly."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from sqlite3 import Connection

from leafnote.cache.records import BLOCK_SIZE
from leafnote.system.databases import IN_MEMORY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.term_batch import Batch

# The kinds of document. Each kind has statistics of its own, and a name is unique within its kind.
NOTE, LEAF, SECTION, EVICTED = 0, 1, 2, 3

_SCHEMA = (
    "TABLE IF NOT EXISTS documents (id INTEGER PRIMARY KEY, kind INTEGER, name TEXT, size INTEGER,"
    " UNIQUE (kind, name))",
    # What a document put into `postings`: it finds those rows again at far less cost than a second index.
    "TABLE IF NOT EXISTS vocabularies (document INTEGER PRIMARY KEY, terms TEXT)",
    # Both are arrays of 32-bit numbers: (document, strength) in `first`, and (document, passage, strength) in `later`.
    "TABLE IF NOT EXISTS postings (block INTEGER, kind INTEGER, term TEXT, first BLOB, later BLOB,"
    " UNIQUE (block, kind, term))",
    "TABLE IF NOT EXISTS assignments (note TEXT, leaf TEXT, PRIMARY KEY (note, leaf)) WITHOUT ROWID",
    "INDEX IF NOT EXISTS members ON assignments (leaf)",
)
_POSTINGS = """
    SELECT term, first, later FROM postings
    WHERE block IN (SELECT value FROM json_each(?)) AND kind = ? AND term IN (SELECT value FROM json_each(?))
"""


class Postings:
    """Where one term stands, with its strengths in `UNIT`s.

    `first` is by document, for first passages. `later` is by document and passage, for all the others.
    """

    def __init__(self, first: bytes, later: bytes) -> None:
        pairs, triples = memoryview(first).cast("I"), memoryview(later).cast("I")
        self.first = dict(zip(pairs[::2], pairs[1::2], strict=True))
        self.later = dict(zip(zip(triples[::3], triples[1::3], strict=True), triples[2::3], strict=True))


class TermIndex:
    """Reads and writes within the caller's transaction, and never opens or ends one."""

    def __init__(self, db: Connection, language: str = "") -> None:
        self._db = db
        self.language = language  # The project's, if it is neither English nor Chinese.
        self._batch: Batch | None = None

    @classmethod
    def in_memory(cls, language: str = "") -> TermIndex:
        """A new, empty index that no file holds. Close it after use."""
        index = cls(sqlite3.connect(IN_MEMORY, isolation_level=None), language)
        index.create()
        return index

    def close(self) -> None:
        self._db.close()

    def count(self, kind: int) -> int:
        count: int = self._db.execute("SELECT count(*) FROM documents WHERE kind = ?", (kind,)).fetchone()[0]
        return count

    def postings(self, kind: int, terms: Iterable[str]) -> dict[str, Postings]:
        """The postings of each term that any document of the kind holds."""
        (last,) = self._db.execute("SELECT max(id) FROM documents").fetchone()
        blocks = _pack(list(range((last or 0) // BLOCK_SIZE + 1)))
        firsts: dict[str, bytes] = {}
        laters: dict[str, bytes] = {}
        for term, first, later in self._db.execute(_POSTINGS, (blocks, kind, _pack(list(terms)))):
            firsts[term] = firsts.get(term, b"") + first
            laters[term] = laters.get(term, b"") + later
        return {term: Postings(firsts[term], laters[term]) for term in firsts}

    def names(self, documents: list[int]) -> dict[int, str]:
        query = "SELECT id, name FROM documents WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._db.execute(query, [_pack(documents)]))

    def sizes(self, documents: list[int]) -> dict[int, int]:
        """How many characters it takes to send each."""
        query = "SELECT id, size FROM documents WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._db.execute(query, [_pack(documents)]))

    def leaves(self) -> dict[int, str]:
        """The path of every leaf, by its document."""
        return dict(self._db.execute("SELECT id, name FROM documents WHERE kind = ?", (LEAF,)))

    def members(self, leaf: str) -> list[int]:
        """The documents of a leaf's notes, in the order of their names."""
        query = (
            "SELECT id FROM assignments CROSS JOIN documents ON kind = ? AND name = note WHERE leaf = ? ORDER BY note"
        )
        return [document for (document,) in self._db.execute(query, (NOTE, leaf))]

    def leaves_of(self, notes: list[str]) -> dict[str, list[str]]:
        """The leaves of each note that has any."""
        query = "SELECT note, leaf FROM assignments WHERE note IN (SELECT value FROM json_each(?))"
        found: dict[str, list[str]] = {}
        for note, leaf in self._db.execute(query, [_pack(notes)]):
            found.setdefault(note, []).append(leaf)
        return found

    def create(self) -> None:
        """Make the tables in a new cache."""
        for definition in _SCHEMA:
            self._db.execute(f"CREATE {definition}")

    def batch(self) -> Batch:
        """Use as `with index.batch():` around many calls of `put` and `drop`, which makes them many times faster.

        Scoring sees the changes once the block has ended.
        """
        from leafnote.cache.term_batch import Batch  # Most hooks only read.

        self._batch = self._batch or Batch(self._db)
        return self._batch

    def put(self, kind: int, name: str, passages: Sequence[Mapping[str, float]], size: int = 0) -> None:
        """Add or replace a document, given the strength of each term in each of its passages."""
        with self.batch() as batch:
            batch.put(kind, name, passages, size)

    def drop(self, kind: int, name: str) -> None:
        """Remove a document, if it is there."""
        with self.batch() as batch:
            batch.drop(kind, name)

    def assign(self, assignments: Mapping[str, Sequence[str]]) -> None:
        """Record the leaves of every note. Either may be put later, or never."""
        wanted = {(note, leaf) for note, leaves in assignments.items() for leaf in leaves}
        held = set(self._db.execute("SELECT note, leaf FROM assignments"))
        self._db.executemany("DELETE FROM assignments WHERE note = ? AND leaf = ?", held - wanted)
        self._db.executemany("INSERT INTO assignments VALUES (?, ?)", wanted - held)


def _pack(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
