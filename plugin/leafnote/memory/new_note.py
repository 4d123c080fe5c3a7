"""A note that is yet to be saved, the file that is made from it, and the leaf that it is filed under."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from math import sqrt

from leafnote.memory.document import dump_fields, first_marker, write_document
from leafnote.memory.fields import PERMANENT, as_date, as_list
from leafnote.memory.layer import Layer
from leafnote.memory.note import DESCRIPTION_LIMIT, Note, describe, with_description
from leafnote.memory.places import NOTE_LAYERS, TYPES
from leafnote.memory.tree import Tree
from leafnote.memory.triggers import command_pattern, path_pattern
from leafnote.problem import Problem
from leafnote.system.files import NOTE_LIMIT, unix_lines
from leafnote.text import lexicon, names
from leafnote.text.bridge import mentions
from leafnote.text.plain import clip, one_line, utf8_bytes, utf16_units, without_surrogates
from leafnote.text.prompts import ends
from leafnote.text.query import read_prompt
from leafnote.text.secrets import redact
from leafnote.text.terms import native_terms, terms

MAX_TAGS = 10
JOINERS = "\u200c\u200d"  # Unprintable to Python, and part of Persian words and of emoji.
INHERITED = ("type", "always", "cues", "paths", "commands")

# A shared word earns a leaf about one point. A starter leaf's label is so general that a few are chance. Chosen by
# reading where the notes of the real recall set land.
OWN_LEAF_POINTS = 1.0
STARTER_POINTS = 4.5
TELLING_WEIGHT = 0.35
LEAST_MENTION = 0.75  # The word itself, or its translation in a programming sense.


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


def pick_leaves(tree: Tree, new: NewNote) -> list[str]:
    """The core for a preference; else the leaf whose label clearly speaks for the note, if there is one."""
    if new.type == "user" and tree.core:
        return tree.core[:1]
    text, language = ends(" ".join([new.description, new.text, *new.tags, *new.cues])), new.language
    labels = {path: _terms(path, leaf.label, language) for path, leaf in tree.leaves.items() if path not in tree.core}
    weights, said = read_prompt(text, language).weights, Counter(terms(text) + native_terms(text, language))
    registers = lexicon.registers(weights)
    points = dict.fromkeys(labels, 0.0)
    for term in (term for term in weights if weights[term] > TELLING_WEIGHT or registers.get(term) == "technical"):
        holders = {path: label[term] for path, label in labels.items() if label.get(term, 0) >= LEAST_MENTION}
        for path, count in holders.items():
            points[path] += sqrt(min(count, 2) * min(said[term], 3)) / len(holders)
    own = [path for path in points if not tree.leaves[path].starter and points[path] >= OWN_LEAF_POINTS]
    ranked = sorted(own or points, key=lambda path: -points[path])
    runner_up = points[ranked[1]] if len(ranked) > 1 else 0
    return ranked[:1] if own or (ranked and points[ranked[0]] >= max(STARTER_POINTS, 2 * runner_up)) else []


@cache
def _terms(path: str, label: str, language: str) -> dict[str, float]:
    return mentions(f"{path}\n{label}", language)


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
