"""What the page shows. These are plain dictionaries, because the page's scripts get them as JSON."""

from typing import TypedDict


class GoneFile(TypedDict):
    path: str
    now: str  # Its new path, or "" if it was deleted.


class ShownNote(TypedDict):
    """A note, or a section of a rule file: then its layer is "rules" and its type "rule"."""

    ref: str  # Unique across layers, which a name is not.
    name: str
    layer: str
    type: str
    description: str
    body: str
    path: str
    created: str | None
    expires: str | None
    days_left: int | None
    tags: list[str]
    cues: list[str]
    leaves: list[str]
    paths: list[str]
    commands: list[str]
    archived: bool
    automatic: bool
    always: bool
    muted: bool
    only_for: str  # The teammate whose preference it is, or "".
    gone: list[GoneFile]
    contradicted_by: str  # The name of a newer note, or "".
    recalls: int


class ShownLeaf(TypedDict):
    path: str
    in_core: bool
    label: str


class Cap(TypedDict):
    layer: str
    type: str
    count: int
    cap: int


class Content(TypedDict):
    project: str
    today: str
    notice_days: int
    problems: int
    origin: str
    caps: list[Cap]
    leaves: list[ShownLeaf]
    notes: list[ShownNote]
