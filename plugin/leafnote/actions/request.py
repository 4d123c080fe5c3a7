"""What is asked to be saved, and the valid frontmatter that is made from it."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from leafnote.files import NOTE_LIMIT, unix_lines
from leafnote.formats import conflicts, names
from leafnote.formats.note import Note, describe
from leafnote.formats.schema import MAX_TAGS, Frontmatter, fit_description, printable_line
from leafnote.formats.values import as_date, as_list
from leafnote.problem import Problem
from leafnote.store.snapshot import Snapshot
from leafnote.text.plain import utf8_bytes, without_surrogates
from leafnote.text.secrets import redact
from leafnote.triggers.patterns import command_pattern, path_pattern
from leafnote.vocabulary import NOTE_LAYERS, TYPES


@dataclass
class Request:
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
    layer: str = ""  # Default: that of the note which is replaced, else the team's, else private.
    expires: str = ""  # The last day. Default: for feedback, `feedback_days` from now; for other types, none.
    always: bool = False
    source: str | None = None
    provenance: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """One text may stand for a list, and one tag or cue for several with commas between."""
        lists = (self.tags, self.leaves, self.cues, self.paths, self.commands)
        tags, self.leaves, cues, self.paths, self.commands = ([one] if isinstance(one, str) else one for one in lists)
        self.tags, self.cues = ([item for given in items for item in as_list(given)] for items in (tags, cues))
        if self.type not in ("", *TYPES):
            raise Problem("no_such_type", type=self.type)
        if self.layer not in ("", *NOTE_LAYERS):
            raise Problem("no_such_layer", layer=self.layer)
        self.type = self.type or ("" if self.replace else "feedback")

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "Request":
        return cls(**fields)

    def masked(self) -> "Request":
        """The same request, fit to be kept in a file."""
        lists = {key: list(map(clean, getattr(self, key))) for key in ("tags", "cues", "paths", "commands")}
        texts = {key: clean(getattr(self, key)) for key in ("text", "name", "description")}
        return self.from_fields(dataclasses.asdict(self) | lists | texts)

    def succeeding(self, old: Note) -> "Request":
        """With the type, the cues and the triggers of `old`, where none were given."""
        inherited = {
            key: getattr(self, key) or getattr(old, key) for key in ("type", "always", "cues", "paths", "commands")
        }
        return dataclasses.replace(self, **inherited)

    @property
    def needs_masking(self) -> bool:
        given = [self.text, self.name, self.description, *self.tags, *self.cues, *self.paths, *self.commands]
        return any(redact(text) != text for text in given)


def frontmatter(snapshot: Snapshot, request: Request) -> Frontmatter:
    description = _description(request)
    for pattern in request.paths:
        path_pattern(pattern)
    for pattern in request.commands:
        command_pattern(pattern)
    tags = [tag for given in request.tags if (tag := _slug(given, "tag"))] or names.tags_for(description)
    return Frontmatter.model_validate(
        {
            "name": _slug(request.name, "note") or names.name_for(description),
            "description": description,
            "type": request.type,
            "created": snapshot.today,
            "expires": _last_day(snapshot, request),
            "tags": list(dict.fromkeys(tags))[:MAX_TAGS] or [request.type],
            "source": request.source,
            "metadata": _metadata(snapshot, request) or None,
        }
    )


def _last_day(snapshot: Snapshot, request: Request) -> date | None:
    if not request.expires:
        return snapshot.fresh_expiry if request.type == "feedback" else None
    with suppress(Problem):
        if (day := as_date("expires", request.expires)) and day >= snapshot.today:
            return day
    raise Problem("past_date", value=request.expires)


def body(request: Request) -> str:
    """The text as it is written, if it could be read back."""
    if utf8_bytes(request.text + request.description) > NOTE_LIMIT:
        raise Problem("text_too_large", limit=NOTE_LIMIT // 1024)
    text = unix_lines(clean(request.text)).strip("\n")
    if line := conflicts.first_marker(text):
        raise Problem("markers_in_text", line=line)
    return text


def clean(text: str) -> str:
    """Text that may be written: valid Unicode, with no secret."""
    return redact(without_surrogates(text).replace("\0", ""))


def _description(request: Request) -> str:
    for text in (clean(request.description), _summary(body(request))):
        # On one line, a secret may stand beside the word that gives it away.
        if description := fit_description(redact(printable_line(text))):
            return description
    raise Problem("empty_note")


def _summary(text: str) -> str:
    """An opening heading, else the first paragraph up to a sentence that opens with a bold label such as `**Why:**`."""
    paragraph = re.split(r"\n[ \t]*\n", text.strip(), maxsplit=1)[0]
    if paragraph.startswith(("#", "---", "<!--", "```")):
        return describe(text) or paragraph
    return re.split(r"(?<=[.!?。！？；\n])\s?\*\*[^*\n]{1,20}[:：]\*\*|(?<=\S) \*\*Why:", paragraph, maxsplit=1)[0]


def _slug(text: str, suffix: str) -> str:
    return names.slug(clean(text), suffix)


def _metadata(snapshot: Snapshot, request: Request) -> dict[str, object]:
    # A tag that cannot be a slug, such as a Chinese one, is still worth searching for.
    cues = [*request.cues, *(tag for tag in request.tags if not tag.isascii())]
    lists = {"cues": _lines(cues), "paths": _lines(request.paths), "commands": _lines(request.commands)}
    metadata: dict[str, object] = {key: items for key, items in lists.items() if items}
    if request.always:
        metadata["always"] = True
    if request.type == "user" and snapshot.user:
        metadata["author"] = printable_line(snapshot.user)
    return metadata | request.provenance


def _lines(items: Sequence[str]) -> list[str]:
    lines = (redact(printable_line(clean(item))) for item in items)
    return list(dict.fromkeys(filter(None, lines)))
