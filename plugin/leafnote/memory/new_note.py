"""A note that is yet to be saved, and the file that is made from it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from leafnote.memory.document import dump_fields, first_marker, write_document
from leafnote.memory.fields import PERMANENT, as_date, as_list
from leafnote.memory.layer import Layer
from leafnote.memory.note import DESCRIPTION_LIMIT, Note, describe, with_description
from leafnote.memory.places import NOTE_LAYERS, TYPES
from leafnote.memory.triggers import command_pattern, path_pattern
from leafnote.problem import Problem
from leafnote.system.files import NOTE_LIMIT, unix_lines
from leafnote.text import names
from leafnote.text.plain import clip, one_line, utf8_bytes, utf16_units, without_surrogates
from leafnote.text.secrets import redact

MAX_TAGS = 10
JOINERS = "\u200c\u200d"  # Unprintable to Python, and part of Persian words and of emoji.
INHERITED = ("type", "always", "cues", "paths", "commands")


@dataclass
class NewNote:
    text: str
    type: str = ""  # Default: that of the note which is replaced, else feedback.
    name: str = ""
    description: str = ""
    tags: Sequence[str] = ()
    leaves: Sequence[str] = ()
    cues: Sequence[str] = ()
    paths: Sequence[str] = ()
    commands: Sequence[str] = ()
    replace: str = ""
    evict: str = ""
    layer: str = ""
    expires: str = ""  # The last day, or `permanent`. Default: for feedback, `feedback_days` from now.
    always: bool = False
    source: str | None = None
    metadata: dict[str, object] = field(default_factory=dict)
    created: date | None = None  # Of a note that was written elsewhere, whose dates may lie in the past.
    related: Sequence[str] = ()
    archived: bool = False  # It goes straight to the archive.
    stored: str = ""  # The text of its file in another layer, which is written as it is.
    language: str = ""  # The project's, by which its name, tags and leaf are chosen.

    def __post_init__(self) -> None:
        if self.type not in ("", *TYPES):
            raise Problem("no_such_type", type=self.type)
        if self.layer not in ("", *NOTE_LAYERS):
            raise Problem("no_such_layer", layer=self.layer)
        self.type = self.type or ("" if self.replace else "feedback")

    def masked(self) -> "NewNote":
        """Fit to be written: valid Unicode, with no secret, and with a description."""
        if self.stored:
            return replace(self)
        if utf8_bytes(self.text + self.description) > NOTE_LIMIT:
            raise Problem("text_too_large", limit=NOTE_LIMIT // 1024)
        text = unix_lines(clean(self.text)).strip("\n")
        if line := first_marker(text):
            raise Problem("markers_in_text", line=line)
        # On one line, a secret may stand beside the word that gives it away.
        lines = (fit_description(redact(printable_line(one))) for one in (clean(self.description), _summary(text)))
        if not (description := next(filter(None, lines), "")):
            raise Problem("empty_note")
        return replace(
            self,
            text=text,
            name=names.slug(clean(self.name), "note", self.language),
            description=description,
            tags=_lines(tag for given in several(self.tags) for tag in as_list(given)),
            leaves=several(self.leaves),
            cues=_lines(cue for given in several(self.cues) for cue in _cues(given)),
            paths=_lines(several(self.paths)),
            commands=_lines(several(self.commands)),
        )

    @property
    def needs_masking(self) -> bool:
        given = [self.text, self.name, self.description, *self.tags, *self.cues, *self.paths, *self.commands]
        return any(redact(text) != text for text in given)

    @property
    def summed_up(self) -> str:
        return with_description(self.description, self.text)

    @property
    def subject(self) -> str:
        """All the words that say what it is about."""
        return " ".join([self.description, self.text, *self.tags, *self.cues])

    def succeeding(self, old: Note) -> "NewNote":
        """With the type, the cues and the triggers of `old`, where none were given. An import brings all its own."""
        inherited = {key: getattr(self, key) or getattr(old, key) for key in INHERITED}
        return self if self.source == "import" else replace(self, **inherited)

    def inherited(self, note: Note, old_leaves: list[str], leaves: list[str]) -> dict[str, list[str]]:
        """What the saved `note` has that was not asked for."""
        values = {"type": [note.type], "cues": note.cues, "paths": note.paths, "commands": note.commands}
        values["leaves"] = leaves if leaves == old_leaves else []
        return {key: value for key, value in values.items() if value and not getattr(self, key)}

    def file_text(self, name: str, layer: Layer) -> str:
        """In the strict form of `memory.schema.json`. The note has been masked."""
        for pattern in self.paths:
            path_pattern(pattern)
        for pattern in self.commands:
            command_pattern(pattern)
        tags = [tag for given in self.tags if (tag := names.slug(given, "tag", self.language))]
        tags = tags or names.tags_for(self.description, self.language)
        metadata = {
            "always": self.always,
            # A tag that cannot be a slug, such as a Chinese one, is still worth searching for.
            "cues": list(dict.fromkeys([*self.cues, *(tag for tag in self.tags if not tag.isascii())])),
            "paths": list(self.paths),
            "commands": list(self.commands),
            "author": printable_line(layer.author) if self.type == "user" else "",
        }
        fields = {
            "name": name,
            "description": self.description,
            "type": self.type,
            "created": self.created or layer.today,
            "expires": self._last_day(layer),
            "tags": list(dict.fromkeys(tags))[:MAX_TAGS] or [self.type],
            "source": self.source,
            "related": list(self.related),
            "metadata": {key: value for key, value in (metadata | self.metadata).items() if value},
        }
        return write_document({key: value for key, value in fields.items() if value}, self.text)

    def _last_day(self, layer: Layer) -> date | str | None:
        if self.expires == PERMANENT:
            return PERMANENT
        if not self.expires:
            return layer.fresh_expiry if self.type == "feedback" else None
        with suppress(Problem):
            if (day := as_date("expires", self.expires)) and (day >= layer.today or self.created):
                return day
        raise Problem("past_date", value=self.expires)


def clean(text: str) -> str:
    """Text that may be written: valid Unicode, with no secret."""
    return redact(without_surrogates(text).replace("\0", ""))


def printable_line(text: str) -> str:
    """One line with nothing that YAML would have to escape."""
    return one_line("".join(char if char.isprintable() or char in JOINERS else " " for char in text))


def fit_description(text: str) -> str:
    """Shorten a description until it fits as written, where quotes count and an emoji counts twice."""
    text = printable_line(text[: 10 * DESCRIPTION_LIMIT])
    limit = DESCRIPTION_LIMIT
    while utf16_units(dump_fields({"": clip(text, limit)}).partition(": ")[2]) > DESCRIPTION_LIMIT:
        limit -= 1
    return clip(text, limit)


def several(given: Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _cues(given: str) -> list[str]:
    """A list of words is split at its commas. A message, known by its colons, quotes or brackets, is one cue."""
    return [given] if re.search(r"""[:："“”`\[\](){}]|(?<!\w)'""", given) else as_list(given)


def _lines(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (redact(printable_line(clean(item))) for item in items))))


def _summary(text: str) -> str:
    """An opening heading, else the first paragraph up to a sentence that opens with a bold label such as `**Why:**`."""
    paragraph = re.split(r"\n[ \t]*\n", text.strip(), maxsplit=1)[0]
    if paragraph.startswith(("#", "---", "<!--", "```")):
        return describe(text) or paragraph
    return re.split(r"(?<=[.!?。！？；\n])\s?\*\*[^*\n]{1,20}[:：]\*\*|(?<=\S) \*\*Why:", paragraph, maxsplit=1)[0]
