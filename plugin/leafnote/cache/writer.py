"""Fill the cache, and read back what only the compiler needs."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from leafnote.cache import terms
from leafnote.cache.cache import ENTRY_FIELDS, Cache, with_cache
from leafnote.cache.records import (
    EVICTED,
    LEAF,
    NOTE,
    RULE,
    Citation,
    CommandTrigger,
    Entry,
    PathTrigger,
    StartIndex,
    Summary,
)
from leafnote.cache.signature import templates_stamp
from leafnote.memory.config import ConfigFile
from leafnote.memory.contents import Contents
from leafnote.memory.layer import Parsed
from leafnote.memory.note import ReadFile, note_from_record
from leafnote.memory.places import Discovered, MemoryFolder, Place
from leafnote.memory.project import Project
from leafnote.memory.rivals import Comparisons
from leafnote.problem import Problem
from leafnote.system.disk import Stamps
from leafnote.text.plain import without_surrogates
from leafnote.text.signs import Phrases

SCHEMA = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)",
    "CREATE TABLE files (source TEXT, file TEXT, stamp INTEGER, notes TEXT, PRIMARY KEY (source, file))",
    "CREATE INDEX stamps ON files (source, file, stamp)",
    "CREATE TABLE entries (kind TEXT, source TEXT, name TEXT, fingerprint TEXT, has_terms INTEGER, changed REAL,"
    " layer TEXT, path TEXT, version TEXT, day TEXT, description TEXT, text TEXT, cues TEXT,"
    " PRIMARY KEY (kind, name))",
    "CREATE INDEX entries_by_day ON entries (kind, day)",
    "CREATE INDEX entries_without_terms ON entries (kind) WHERE NOT has_terms",
    "CREATE TABLE citations (note TEXT, written TEXT, path TEXT, PRIMARY KEY (note, path))",
    "CREATE INDEX citations_by_path ON citations (path)",
    "CREATE INDEX citations_by_written ON citations (written)",
    "CREATE TABLE answers (question TEXT PRIMARY KEY, valid_while TEXT, answer TEXT)",
    "PRAGMA user_version = 1",
)
DOCUMENT_KINDS = {NOTE: terms.NOTE, LEAF: terms.LEAF, RULE: terms.SECTION, EVICTED: terms.EVICTED}

T = TypeVar("T")
Key = tuple[str, str]  # The kind and the name of an entry.


@dataclass
class Texts:
    """What is made from the templates. `source` changes with them, and is empty while one of them is faulty."""

    source: str
    wording: dict[str, str]
    phrases: Phrases
    is_new: bool


@dataclass
class Compiled:
    """All that is derived from the memory as a whole."""

    signature: str
    layout: str
    found: Discovered | None
    configs: dict[str, ConfigFile]
    comparisons: Comparisons
    summary: Summary
    index: StartIndex
    commands: list[CommandTrigger]
    paths: list[PathTrigger]


class CacheWriter:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._db = cache.db

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """The write lock is taken first. Taking it after a read fails at once if another build has written since."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._cache.values.clear()  # Another build may have been first.
            yield
        self._cache.values.clear()

    def create(self) -> None:
        with self.transaction():
            if not self._cache.exists:
                self._cache.terms.create()
                for statement in SCHEMA:
                    self._db.execute(statement)

    def layout(self) -> str:
        """That of the signature from which the cache was compiled. Empty while the compiling is unfinished."""
        return str(self._cache.value("layout")) if self._cache.value("has_all_terms") else ""

    def stamps(self, source: str) -> Stamps:
        return dict(self._db.execute("SELECT file, stamp FROM files WHERE source = ?", (source,)))

    def put_files(self, source: str, files: Mapping[str, ReadFile]) -> None:
        rows = (
            (source, file, one.stamp, _json([note.to_record() for note in one.notes])) for file, one in files.items()
        )
        self._db.executemany("REPLACE INTO files VALUES (?, ?, ?, ?)", rows)

    def drop_files(self, source: str, files: Iterable[str]) -> None:
        self._db.executemany("DELETE FROM files WHERE source = ? AND file = ?", ((source, file) for file in files))

    def keep_sources(self, sources: list[str]) -> None:
        self._db.execute("DELETE FROM files WHERE source NOT IN (SELECT value FROM json_each(?))", [_json(sources)])

    def comparisons(self) -> Comparisons:
        return Comparisons(**self._cache.value("comparisons") or {"versions": {}, "rivals": []})

    def fingerprint(self, key: Key) -> str:
        return str(self._db.execute("SELECT fingerprint FROM entries WHERE kind = ? AND name = ?", key).fetchone()[0])

    def fingerprints(self) -> dict[Key, str]:
        """For each entry, a value that changes whenever it must be compiled again."""
        return {
            (kind, name): mark for kind, name, mark in self._db.execute("SELECT kind, name, fingerprint FROM entries")
        }

    def put_entry(self, entry: Entry, fingerprint: str, citations: Sequence[Citation] = ()) -> None:
        """Its search terms are due until `mark_has_terms`."""
        row = {**vars(entry), "fingerprint": fingerprint, "changed": time.time()}
        fields = f"{ENTRY_FIELDS}, fingerprint, changed"
        self._db.execute(f"REPLACE INTO entries (has_terms, {fields}) VALUES (0, :{fields.replace(', ', ', :')})", row)
        if entry.kind in (NOTE, EVICTED):
            if not {one.path for one in citations} <= {one.path for one in self._cache.citations(entry.name)}:
                self._db.execute("DELETE FROM answers WHERE question LIKE 'deleted %'")
            self._db.execute("DELETE FROM citations WHERE note = ?", (entry.name,))
            rows = ((entry.name, one.written, one.path) for one in citations)
            self._db.executemany("INSERT OR IGNORE INTO citations VALUES (?, ?, ?)", rows)

    def drop_entry(self, key: Key) -> None:
        kind, name = key
        self._db.execute("DELETE FROM entries WHERE kind = ? AND name = ?", key)
        self._cache.terms.drop(DOCUMENT_KINDS[kind], name)
        if kind in (NOTE, EVICTED):
            self._db.execute("DELETE FROM citations WHERE note = ?", (name,))

    def without_terms(self) -> list[Key]:
        return self._db.execute("SELECT kind, name FROM entries WHERE NOT has_terms ORDER BY kind").fetchall()

    def mark_has_terms(self, key: Key) -> None:
        self._db.execute("UPDATE entries SET has_terms = 1 WHERE kind = ? AND name = ?", key)

    def put_language(self, language: str) -> None:
        """A change makes the search terms of every entry due."""
        if language != (self._cache.value("language") or ""):
            self._db.execute("UPDATE entries SET has_terms = 0")
            self._put({"language": language})
        self._cache.terms.language = language

    def put_texts(self, texts: Texts) -> None:
        self._put({"texts_source": texts.source, "wording": texts.wording, "phrases": texts.phrases})

    def mark_unfinished(self) -> None:
        """A build that is cut short from here on has read files that it has not compiled."""
        self._put({"has_all_terms": False})

    def put_signature(self, signature: str) -> None:
        self._put({"signature": signature})

    def put_compiled(self, compiled: Compiled, has_all_terms: bool) -> None:
        """Each value has a row of its own, so that a hook parses only those that it uses."""
        self._put({**vars(compiled), "has_all_terms": has_all_terms})

    def _put(self, values: Mapping[str, object]) -> None:
        self._db.executemany("REPLACE INTO meta VALUES (?, ?)", ((key, _json(one)) for key, one in values.items()))


def _json(value: object) -> str:
    """A record is stored by the names of its fields."""
    return without_surrogates(json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=vars))


class CachedFiles(Parsed):
    """With no `cache`, it opens the project's for each question."""

    def __init__(self, project: Project, cache: Cache | None = None) -> None:
        super().__init__()
        self._project, self._cache = project, cache

    def _ask(self, question: Callable[[Cache], T]) -> T:
        return question(self._cache) if self._cache else with_cache(self._project, question)

    def stored_files(self, place: Place) -> dict[str, ReadFile]:
        return self._ask(lambda cache: read_back(cache, place))

    def stored_config(self, place: MemoryFolder) -> ConfigFile | None:
        if not (one := (self._ask(lambda cache: cache.value("configs")) or {}).get(place.id)):
            return None
        return ConfigFile(one["stated"], [Problem(p["key"], **p["values"]) for p in one["problems"]], one["stamp"])

    def phrases(self) -> Phrases | None:
        stamp = templates_stamp(self._project)
        return self._ask(lambda cache: cache.phrases() if (cache.value("texts_source") or "").endswith(stamp) else None)


def read_back(cache: Cache, place: Place, only: list[str] | None = None) -> dict[str, ReadFile]:
    """The files of a place, as they were last read."""
    rows = cache.files(place.id, only)
    parsed = json.loads(f"[{','.join(notes for _, _, notes in rows)}]")  # One call is twice as fast as many.
    return {
        file: ReadFile(stamp, [note_from_record(place, record) for record in records])
        for (file, stamp, _), records in zip(rows, parsed, strict=True)
    }


def contents_of(cache: Cache) -> Contents:
    return Contents(cache.project, CachedFiles(cache.project, cache))
