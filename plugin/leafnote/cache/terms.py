"""The term index: which terms each note, leaf and section holds, and how strongly."""

from __future__ import annotations

import json
import sqlite3

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

# The kinds of document. Each kind has statistics of its own, and a name is unique within its kind.
NOTE, LEAF, SECTION = 0, 1, 2
UNIT = 50  # Strengths are stored as whole numbers, and this one stands for a strength of 1.
# Postings are kept in blocks of this many documents. A large build then writes to one small part of the file at a
# time; ordered by term alone, every note would touch pages all over it.
BLOCK_SIZE = 512

_SCHEMA = (
    "TABLE IF NOT EXISTS documents (id INTEGER PRIMARY KEY, kind INTEGER, name TEXT, UNIQUE (kind, name))",
    # What a document put into `postings`: it finds those rows again at far less cost than a second index.
    "TABLE IF NOT EXISTS vocabularies (document INTEGER PRIMARY KEY, terms TEXT)",
    "TABLE IF NOT EXISTS postings (block INTEGER, kind INTEGER, term TEXT, document INTEGER, passage INTEGER,"
    " strength INTEGER, PRIMARY KEY (block, kind, term, document, passage)) WITHOUT ROWID",
    "TABLE IF NOT EXISTS assignments (note TEXT, leaf TEXT, PRIMARY KEY (note, leaf)) WITHOUT ROWID",
    "INDEX IF NOT EXISTS members ON assignments (leaf)",
)
# A term's postings, as arrays: `json` unpacks them several times faster than a cursor would.
_POSTINGS = """
    SELECT
        json_group_array(document) FILTER (WHERE passage = 0),
        json_group_array(strength) FILTER (WHERE passage = 0),
        json_group_array(json_array(document, passage, strength)) FILTER (WHERE passage > 0)
    FROM postings WHERE block IN (SELECT value FROM json_each(?)) AND kind = ? AND term = ?
"""


class Postings:
    """Where one term stands, with its strengths in `UNIT`s.

    `first` is by document, for first passages. `later` is by document and passage, for all the others.
    """

    def __init__(self, first: dict[int, int], later: dict[tuple[int, int], int]) -> None:
        self.first = first
        self.later = later


class TermIndex:
    """Reads and writes within the caller's transaction, and never opens or ends one."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    @classmethod
    def in_memory(cls) -> TermIndex:
        """A new, empty index that no file holds. Close it after use."""
        index = cls(sqlite3.connect(":memory:", isolation_level=None))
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
        found = {}
        for term in terms:
            row = self._db.execute(_POSTINGS, (blocks, kind, term)).fetchone()
            documents, strengths, later = map(json.loads, row)
            if documents or later:
                first = dict(zip(documents, strengths, strict=True))
                found[term] = Postings(first, {(document, passage): units for document, passage, units in later})
        return found

    def names(self, documents: list[int]) -> dict[int, str]:
        query = "SELECT id, name FROM documents WHERE id IN (SELECT value FROM json_each(?))"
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

    def put(self, kind: int, name: str, passages: Sequence[Mapping[str, float]]) -> None:
        """Add or replace a document, given the strength of each term in each of its passages."""
        # An edited document keeps its id, so that edits never add blocks.
        row = (self._remove(kind, name), kind, name)
        document = self._db.execute("INSERT INTO documents VALUES (?, ?, ?)", row).lastrowid or 0
        vocabulary: set[str] = set()
        for passage, held in enumerate(passages):
            rounded = {term: units for term in sorted(held) if (units := round(held[term] * UNIT)) > 0}
            vocabulary.update(rounded)
            self._db.execute(
                "INSERT INTO postings SELECT ?, ?, key, ?, ?, value FROM json_each(?)",
                (document // BLOCK_SIZE, kind, document, passage, _pack(rounded)),
            )
        self._db.execute("INSERT INTO vocabularies VALUES (?, ?)", (document, _pack(sorted(vocabulary))))

    def drop(self, kind: int, name: str) -> None:
        """Remove a document, if it is there."""
        self._remove(kind, name)

    def assign(self, assignments: Mapping[str, Sequence[str]]) -> None:
        """Record the leaves of every note. Either may be put later, or never."""
        wanted = {(note, leaf) for note, leaves in assignments.items() for leaf in leaves}
        held = set(self._db.execute("SELECT note, leaf FROM assignments"))
        self._db.executemany("DELETE FROM assignments WHERE note = ? AND leaf = ?", held - wanted)
        self._db.executemany("INSERT INTO assignments VALUES (?, ?)", wanted - held)

    def _remove(self, kind: int, name: str) -> int | None:
        """Remove a document, and return the id that it had."""
        row = self._db.execute("SELECT id FROM documents WHERE kind = ? AND name = ?", (kind, name)).fetchone()
        if row is None:
            return None
        document: int = row[0]
        self._db.execute(
            "DELETE FROM postings WHERE block = :block AND kind = :kind AND document = :document"
            " AND term IN (SELECT value FROM vocabularies, json_each(terms) WHERE document = :document)",
            {"block": document // BLOCK_SIZE, "kind": kind, "document": document},
        )
        self._db.execute("DELETE FROM vocabularies WHERE document = ?", (document,))
        self._db.execute("DELETE FROM documents WHERE id = ?", (document,))
        return document


def _pack(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
