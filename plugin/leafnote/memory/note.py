"""A note as it is read: leniently, with its secrets masked."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from leafnote.memory.document import Document, read_document
from leafnote.memory.fields import NEVER, YES, Fields, as_date, as_flag, as_list, as_tags, as_text, as_word
from leafnote.memory.places import ARCHIVE, RULES, TYPES, Place
from leafnote.problem import Problem
from leafnote.system.files import NOTE_LIMIT, about, read_text
from leafnote.text.citations import cited_paths
from leafnote.text.data import Value
from leafnote.text.plain import clip, one_line
from leafnote.text.secrets import redact, secret_kinds

DESCRIPTION_LIMIT = 200
AUTO, TEMPLATE = "auto", "template"  # Values of `source`.
USUAL_DAYS = 90
LAST_ORDINAL = date.max.toordinal()
RULE = "rule"  # The type of a section of a rule file.
HEADING_JOINT = " › "  # In a section's description, between the headings that it stands under.
UNPRINTABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff]")
HEADING = re.compile(r"^#{1,6}[ \t]+(\S.*)$", re.MULTILINE)

T = TypeVar("T")


@dataclass
class Note:
    """A note of a memory folder, or a section of a rule file."""

    place: Place
    file: str  # From the source's folder: `<type>/<name>.md`, `<type>/_archive/<name>.md`, or the rule file.
    name: str
    type: str
    description: str
    body: str
    created: date | None = None
    expires: date | None = None
    permanent: bool = False
    renewed: bool = False  # Its `expires` was set by a renewal, and not chosen.
    always: bool = False  # A standing note, or a section of a rule file that applies to every task.
    evicted: bool = False  # A cap pushed it into the archive.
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
    cited: list[str] = field(default_factory=list)  # The paths that it names, whether or not they exist.
    governs: str = ""  # The folder of a nested rule file, from which its `paths` start.
    saved: str = ""  # The moment, for a note that had a rival then. It tells the newer of two notes of one day.
    modified: float = 0
    fingerprint: str = ""  # Changes with what is compiled from it, and not when its file is only touched.

    @property
    def id(self) -> str:
        """Its one identity, which a move or the archive keeps: its name, after its folder if it is a nested one."""
        return f"{self.place.below}/{self.name}" if self.place.below else self.name

    @property
    def layer(self) -> str:
        return self.place.layer

    @property
    def is_rule(self) -> bool:
        return self.place.layer == RULES

    @property
    def path(self) -> str:
        return self.place.named(self.file)

    @property
    def archived(self) -> bool:
        return f"/{ARCHIVE}/" in self.file

    @property
    def automatic(self) -> bool:
        return self.source == AUTO

    @property
    def text(self) -> str:
        """What the note says, without saying it twice."""
        return self.body if self.is_rule else with_description(self.description, self.body)

    def says_the_same_as(self, other: "Note") -> bool:
        keys = ("text", "cues", "commands", "tags", "created", "expires", "permanent", "always")
        return all(getattr(self, key) == getattr(other, key) for key in keys)

    def require_sound(self) -> None:
        """A note with a doubtful field is never moved or changed."""
        if self.doubts:
            raise self.doubts[0]

    def last_day(self, feedback_days: int) -> date | None:
        if self.expires or self.permanent or self.doubts or self.type != "feedback" or not self.created:
            return self.expires
        return date.fromordinal(min(self.created.toordinal() + feedback_days, LAST_ORDINAL))

    def has_chosen_date(self, feedback_days: int) -> bool:
        """Whether someone picked its last day. A default is known by its distance from `created`."""
        days = (self.expires - self.created).days if self.expires and self.created else None
        return bool(self.expires) and not self.renewed and days not in (feedback_days, USUAL_DAYS)

    def to_record(self) -> dict[str, Any]:
        """The note as JSON values, for the cache. Empty fields are left out, which makes a large memory load faster."""
        dates = {key: day and day.isoformat() for key, day in (("created", self.created), ("expires", self.expires))}
        fields = {**vars(self), **dates, "place": None, "doubts": [doubt.args for doubt in self.doubts]}
        return {key: value for key, value in fields.items() if value or key in ("description", "body")}


@dataclass
class ReadFile:
    """The notes that a file held when it had this stamp. A rule file may hold none."""

    stamp: int
    notes: list[Note]


def with_description(description: str, body: str) -> str:
    repeated = one_line(body[:1000]).startswith(description.removesuffix("…"))
    return body if repeated else f"{description}\n{body}".strip()


def note_from_record(place: Place, record: dict[str, Any]) -> Note:
    for key in ("created", "expires"):
        if key in record:
            record[key] = date.fromisoformat(record[key])
    if "doubts" in record:
        record["doubts"] = [Problem(key, **values) for key, values in record["doubts"]]
    return Note(place, **record)


def name_and_type(file: str) -> tuple[str, str]:
    return file.rpartition("/")[2].rpartition(".")[0], file.partition("/")[0]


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


def load_note(place: Place, file: str, path: str) -> Note:
    with about(f"{place.shown}/{UNPRINTABLE.sub('?', file)}"):
        if UNPRINTABLE.search(file):
            raise Problem("bad_file_name")
        note = read_note(place, file, read_document(read_text(path, NOTE_LIMIT)))
        note.modified = os.path.getmtime(path)
    return note


def read_note(place: Place, file: str, document: Document) -> Note:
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
        place,
        file,
        *name_and_type(file),
        stated or describe(body),
        body,
        permanent=as_word(fields.get("expires")) in NEVER,
        renewed=bool(fields.get("renewed")) and as_text(fields["renewed"]) == as_text(fields.get("expires")),
        evicted=as_word(fields.get("evicted")) in YES,
        tags=lists["tags"],
        cues=lists["cues"],
        paths=lists["paths"],
        commands=lists["commands"],
        source=as_word(fields.get("source")),
        author=as_text(fields.get("author")),
        imported=as_text(fields.get("imported")),
        saved=as_text(fields.get("saved")),
        secrets=secrets,
        cited=cited_paths(
            "\n".join([stated, body, *(f"`{path.lstrip('/')}`" for path in lists["paths"] if path[0] != "!")])
        ),
    )
    note.created = _or_doubt(note, as_date, "created", fields)
    note.expires = None if note.permanent else _or_doubt(note, as_date, "expires", fields)
    note.always = bool(_or_doubt(note, as_flag, "always", fields))
    if not isinstance(metadata := document.fields.get("metadata"), dict) and ": " in as_text(metadata):
        note.doubts.append(Problem("bad_metadata", file=note.path))
    if stated_type(fields) not in ("", note.type):
        note.doubts.append(Problem("wrong_folder", file=note.path, stated=stated_type(fields), folder=note.type))
    return note


def _or_doubt(note: Note, read: Callable[[str, Value | None], T], key: str, fields: Fields) -> T | None:
    try:
        return read(key, fields.get(key))
    except Problem as problem:
        note.doubts.append(problem.about(note.path))
        return None
