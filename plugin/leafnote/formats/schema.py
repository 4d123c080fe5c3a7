"""A note as it is written: strictly. `memory.schema.json` is generated from this model."""

import json
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from leafnote.formats.document import dump_fields, write_document
from leafnote.formats.names import NAME_LIMIT, SLUG
from leafnote.formats.note import DESCRIPTION_LIMIT
from leafnote.text.plain import clip, one_line, utf16_units
from leafnote.vocabulary import TYPES

MAX_TAGS = 10
JOINERS = "\u200c\u200d"  # Unprintable to Python, and part of Persian words and of emoji.

Slug = Annotated[str, Field(pattern=f"^{SLUG}$", max_length=NAME_LIMIT)]


class Metadata(BaseModel):
    model_config = ConfigDict(extra="allow")

    always: bool | None = None
    cues: list[str] | None = None
    paths: list[str] | None = None
    commands: list[str] | None = None
    author: str | None = None


class Frontmatter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Slug
    description: str = Field(min_length=1, max_length=DESCRIPTION_LIMIT)
    type: Literal[TYPES]  # type: ignore[valid-type]
    created: date
    expires: date | Literal["permanent"] | None = None
    tags: list[Slug] = Field(min_length=1, max_length=MAX_TAGS)
    source: str | None = None
    related: list[str] | None = None
    metadata: Metadata | None = None

    def with_body(self, body: str) -> str:
        """The text of the note's file."""
        return write_document(self.model_dump(exclude_none=True), body)


def faulty_fields(fields: dict[str, object]) -> set[str]:
    """The keys that the model rejects."""
    try:
        Frontmatter.model_validate(fields)
    except ValidationError as error:
        return {str(item["loc"][0]) for item in error.errors()}
    return set()


def json_schema() -> str:
    return json.dumps(Frontmatter.model_json_schema(), indent=2) + "\n"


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
