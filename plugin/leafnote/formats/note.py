"""A note as it is read: leniently, with its secrets masked."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

from leafnote.formats.document import Document
from leafnote.formats.fields import Fields
from leafnote.formats.values import NEVER, as_date, as_list, as_tags, as_text, as_word
from leafnote.problem import Problem
from leafnote.project import ARCHIVE, MEMORY, TYPES
from leafnote.text.plain import clip, one_line
from leafnote.text.secrets import redact, secret_kinds

DESCRIPTION_LIMIT = 200
AUTO = "auto"
LAST_ORDINAL = date.max.toordinal()
HEADING = re.compile(r"^#{1,6}[ \t]+(\S.*)$", re.MULTILINE)


@dataclass
class Note:
    file: str  # From the memory folder: `<type>/<name>.md`, or `<type>/_archive/<name>.md`.
    description: str
    body: str
    created: date | None = None
    expires: date | None = None
    permanent: bool = False
    tags: list[str] = field(default_factory=list)
    cues: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    source: str = ""
    author: str = ""
    imported: str = ""
    secrets: list[str] = field(default_factory=list)  # The kinds that the file holds.
    doubts: list[Problem] = field(default_factory=list)  # With any, the note is recalled and never moved or changed.
    earlier_descriptions: list[str] = field(default_factory=list)  # Known to the cache only.
    stamp: int = 0

    @property
    def name(self) -> str:
        return self.file.rpartition("/")[2].rpartition(".")[0]

    @property
    def type(self) -> str:
        return self.file.partition("/")[0]

    @property
    def path(self) -> str:
        return f"{MEMORY}/{self.file}"

    @property
    def archived(self) -> bool:
        return f"/{ARCHIVE}/" in self.file

    @property
    def automatic(self) -> bool:
        return self.source == AUTO

    @property
    def text(self) -> str:
        """What the note says, without saying it twice."""
        repeated = one_line(self.body[:1000]).startswith(self.description.removesuffix("…"))
        return self.body if repeated else f"{self.description}\n{self.body}".strip()

    def require_sound(self) -> None:
        """A note with a doubtful field is never moved or changed."""
        if self.doubts:
            raise self.doubts[0]

    def last_day(self, feedback_days: int) -> date | None:
        if self.expires or self.permanent or self.doubts or self.type != "feedback" or not self.created:
            return self.expires
        return date.fromordinal(min(self.created.toordinal() + feedback_days, LAST_ORDINAL))

    def to_record(self) -> dict[str, Any]:
        """The note as JSON values, for the cache."""
        dates = {key: day and day.isoformat() for key, day in (("created", self.created), ("expires", self.expires))}
        return {**vars(self), **dates, "doubts": [[doubt.key, doubt.values] for doubt in self.doubts]}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        dates = {key: record[key] and date.fromisoformat(record[key]) for key in ("created", "expires")}
        return cls(**{**record, **dates, "doubts": [Problem(key, **values) for key, values in record["doubts"]]})


def flat_fields(document: Document) -> Fields:
    """Any field may stand at the top or under `metadata`, where Claude Code moves them."""
    metadata = document.fields.get("metadata")
    nested = metadata if isinstance(metadata, dict) else {}
    return nested | {key: value for key, value in document.fields.items() if value and key != "metadata"}


def stated_type(fields: Fields) -> str:
    """The type that the frontmatter gives, if it is one of ours."""
    word = as_word(fields.get("type")).removesuffix("s")
    return word if word in TYPES else ""


def describe(body: str) -> str:
    """A description for a note that has none: its first heading, else its first line of words."""
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", body)
    if heading := HEADING.search(text.partition("```")[0]):
        line = re.sub(r" #+$", "", one_line(heading[1]))
    else:
        line = next((line for line in text.split("\n") if line.strip(" \t-=*_`~")), "")
    return clip(one_line(line), DESCRIPTION_LIMIT)


def read_note(file: str, document: Document) -> Note:
    fields = flat_fields(document)
    stated = as_text(fields.get("description"))
    lists = {"tags": as_tags(fields.get("tags")), "cues": as_list(fields.get("cues"))}
    lists |= {key: as_list(fields.get(key), ",，") for key in ("paths", "commands")}
    body = document.body
    written = "\n".join([stated, *(item for items in lists.values() for item in items), body])
    secrets = []
    if redact(written) != written:
        secrets = secret_kinds(written)
        stated, body = redact(stated).strip(), redact(body).rstrip()
        lists = {key: list(filter(None, map(redact, items))) for key, items in lists.items()}
    note = Note(
        file,
        stated or describe(body),
        body,
        permanent=as_word(fields.get("expires")) in NEVER,
        tags=lists["tags"],
        cues=lists["cues"],
        paths=lists["paths"],
        commands=lists["commands"],
        source=as_word(fields.get("source")),
        author=as_text(fields.get("author")),
        imported=as_text(fields.get("imported")),
        secrets=secrets,
    )
    note.created = _date_or_doubt(note, "created", fields)
    note.expires = None if note.permanent else _date_or_doubt(note, "expires", fields)
    if stated_type(fields) not in ("", note.type):
        note.doubts.append(Problem("wrong_folder", file=note.path, stated=stated_type(fields), folder=note.type))
    return note


def _date_or_doubt(note: Note, key: str, fields: Fields) -> date | None:
    try:
        return as_date(key, fields.get(key))
    except Problem as problem:
        note.doubts.append(problem.about(note.path))
        return None
