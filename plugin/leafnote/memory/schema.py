"""A note as it is written: strictly. `memory.schema.json` is generated from this model."""

import json
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from leafnote.memory.new_note import MAX_TAGS
from leafnote.memory.note import DESCRIPTION_LIMIT
from leafnote.memory.places import TYPES
from leafnote.text.names import NAME_LIMIT, SLUG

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


def faulty_fields(fields: dict[str, object]) -> set[str]:
    """The keys that the model rejects."""
    try:
        Frontmatter.model_validate(fields)
    except ValidationError as error:
        return {str(item["loc"][0]) for item in error.errors()}
    return set()


def json_schema() -> str:
    return json.dumps(Frontmatter.model_json_schema(), indent=2) + "\n"
