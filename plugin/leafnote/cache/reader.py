"""Read the cache. It is light enough for every hook; `cache.writer` fills it."""

from __future__ import annotations

from leafnote import databases, launcher, lean_json
from leafnote.cache.records import NOTE, Citation, CommandTrigger, Entry, IndexRow, PathTrigger, StartIndex, Summary
from leafnote.project import Found

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from leafnote.cache.terms import TermIndex
    from leafnote.capture.signs import Phrases
    from leafnote.project import Project

SLOT = "\0"  # Stands on both sides of a variable's name in compiled wording.
NEWEST_COMPARED = 110  # All the notes of a project that keeps the default caps.
ENTRY_FIELDS = "kind, source, name, layer, path, version, day, description, text, cues"


class Cache:
    def __init__(self, project: Project, path: str) -> None:
        self.project = project
        self._db = databases.connect(path)
        self._terms: TermIndex | None = None
        self._values: dict[str, Any] = {}

    def close(self) -> None:
        self._db.close()

    @property
    def exists(self) -> bool:
        return bool(self._values or self._db.execute("PRAGMA user_version").fetchone()[0])

    @property
    def terms(self) -> TermIndex:
        if self._terms is None:
            from leafnote.cache.terms import TermIndex  # Only a hook that routes needs it.

            self._terms = TermIndex(self._db)
        return self._terms

    def was_compiled_from(self, signature: str, with_terms: bool) -> bool:
        return self._value("signature") == signature and (not with_terms or bool(self._value("has_all_terms")))

    def found(self) -> Found | None:
        """What the last search below the project's root found."""
        fields = self._value("found")
        return Found(**fields) if fields else None

    def summary(self) -> Summary:
        return Summary(**self._value("summary"))

    def phrases(self) -> Phrases:
        phrases: Phrases = self._value("phrases")
        return phrases

    def wording(self) -> dict[str, str]:
        return dict(self._value("wording"))

    def say(self, key: str, /, **values: object) -> str:
        """A text from `hooks.yaml`."""
        return fill(self._value("wording")[key], values)

    def index(self) -> StartIndex:
        fields = self._value("index")
        blocks = {heading: [IndexRow(**row) for row in rows] for heading, rows in fields["blocks"].items()}
        return StartIndex(**{**fields, "blocks": blocks})

    def command_triggers(self) -> list[CommandTrigger]:
        from leafnote.triggers.matching import CommandPattern  # Only the tool hook needs it.

        return [CommandTrigger(one["name"], CommandPattern(**one["pattern"])) for one in self._value("commands")]

    def path_triggers(self) -> list[PathTrigger]:
        from leafnote.triggers.matching import PathPattern

        return [
            PathTrigger(one["kind"], one["names"], [PathPattern(**fields) for fields in one["patterns"]])
            for one in self._value("paths")
        ]

    def entry(self, kind: str, name: str) -> Entry | None:
        """A note, a leaf or a section that may be injected."""
        query = f"SELECT {ENTRY_FIELDS} FROM entries WHERE kind = ? AND name = ?"
        row = self._db.execute(query, (kind, name)).fetchone()
        return Entry(*row) if row else None

    def named(self, kind: str, names: list[str]) -> list[Entry]:
        return [entry for name in names if (entry := self.entry(kind, name))]

    def entries(self, kind: str) -> list[Entry]:
        query = f"SELECT {ENTRY_FIELDS} FROM entries WHERE kind = ? ORDER BY rowid"
        return [Entry(*row) for row in self._db.execute(query, (kind,))]

    def changed_notes(self, since: float) -> list[str]:
        """The notes whose content was first seen after `since`. A file that was only touched is not among them."""
        query = "SELECT name FROM entries WHERE kind = ? AND changed >= ?"
        return [name for (name,) in self._db.execute(query, (NOTE, since))]

    def texts_to_compare(self, ranked: list[str]) -> dict[str, str]:
        """The notes that a new rule may repeat or change. Its rival may share no word with it, so the newest count."""
        query = "SELECT name FROM entries WHERE kind = ? ORDER BY day DESC, name LIMIT ?"
        names = dict.fromkeys([*ranked, *(name for (name,) in self._db.execute(query, (NOTE, NEWEST_COMPARED)))])
        return {name: note.text for name in names if (note := self.entry(NOTE, name))}

    def citations(self, note: str) -> list[Citation]:
        rows = self._db.execute("SELECT written, path FROM citations WHERE note = ? ORDER BY rowid", (note,))
        return [Citation(written, path) for written, path in rows]

    def citing(self, path: str, most: int) -> list[str]:
        """The notes that cite a file: first those that cite little else, then the newest."""
        query = """
            SELECT note FROM citations AS own CROSS JOIN entries ON kind = ? AND name = note WHERE own.path = ?
            ORDER BY (SELECT count(*) FROM citations WHERE note = own.note), day DESC, note LIMIT ?
        """
        return [name for (name,) in self._db.execute(query, (NOTE, path, most))]

    def answer(self, question: str, *valid_while: str) -> str | None:
        """What was kept with `keep_answer`, if one of the given circumstances is the one that it was kept for."""
        row = self._db.execute("SELECT valid_while, answer FROM answers WHERE question = ?", (question,)).fetchone()
        return str(row[1]) if row and row[0] in valid_while else None

    def keep_answer(self, question: str, valid_while: str, answer: str) -> None:
        """Keep what a hook took long to find out."""
        self._db.execute("REPLACE INTO answers VALUES (?, ?, ?)", (question, valid_while, answer))

    def invalidate(self) -> None:
        """Have the next refresh compile, though no file has changed."""
        self._db.execute("DELETE FROM meta WHERE key IN ('signature', 'layout')")
        self._db.execute("DELETE FROM answers")
        self._values.clear()

    @property
    def signature(self) -> str:
        return str(self._value("signature"))

    def _value(self, key: str) -> Any:
        if key not in self._values and self.exists:
            row = self._db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
            self._values[key] = row and lean_json.loads(row[0])
        return self._values.get(key)


def fill(wording: str, values: dict[str, object]) -> str:
    pieces = wording.split(SLOT)
    if "leafnote" in pieces[1::2] and "leafnote" not in values:
        values["leafnote"] = launcher.agent_command()
    pieces[1::2] = [str(values.get(name, "")) for name in pieces[1::2]]
    return "".join(pieces)
