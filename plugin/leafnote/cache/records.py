"""What the cache holds. These are plain classes, since `dataclasses` is too slow to import in a hook."""

from __future__ import annotations

from leafnote.system.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.memory.triggers import CommandPattern, PathPattern

# The kinds of entry.
NOTE, LEAF, RULE = "note", "leaf", "rule"
EVICTED = "evicted"  # A note that a cap pushed into the archive.
STARTED = "start"  # The kind of item for a note that is whole in the index. A prompt that matches it still gets it.
BRIEF = "?"  # Ends the version of a pointer, which a later prompt may follow with the whole note.

UNIT = 50  # In the term index, strengths are stored as whole numbers, and this one stands for a strength of 1.
# One row holds a term's postings for a block of this many documents. Scoring then reads few rows, and an edit
# rewrites only short ones.
BLOCK_SIZE = 512


class Entry(Record):
    """What is shown of a note, of a section of a rule file, or of a leaf, whose `text` is its label.

    `name` is unique among the entries of its kind. `version` changes with `text`. `cues` has one on each line.
    """

    kind: str
    source: str
    name: str
    layer: str
    path: str
    version: str
    day: str
    description: str
    text: str
    cues: str = ""


class Item:
    """A text that a session gets once for each `version`. `form` and the fields after it are for the log."""

    def __init__(
        self,
        kind: str,
        name: str,
        version: str,
        text: str,
        form: str,
        reason: str = "",
        layer: str = "",
        matched: list[str] | None = None,
    ) -> None:
        self.kind = kind
        self.name = name
        self.version = version
        self.text = text
        self.form = form
        self.reason = reason
        self.layer = layer
        self.matched = matched or []
        self.is_cautioned = False  # Whether it has been checked for being out of date.

    @property
    def key(self) -> str:
        """A section goes by its text, which several rule files may share."""
        return f"{self.kind}:{self.version if self.kind == RULE else self.name}"

    def is_in(self, sent: dict[str, str]) -> bool:
        return sent.get(self.key) in (self.version, self.version.removesuffix(BRIEF))


class Summary(Record):
    """The settings that hooks obey, and what the compiler noticed about the memory as a whole."""

    capture: str
    has_reader: bool
    triggers: str
    start_budget: int
    prompt_budget: int
    protocol: list[str]  # The keys of its texts.
    language_name: str  # Empty for English and Chinese.
    index_file: str  # Empty where there is no team layer.
    over_cap: dict[str, list[int]]  # The count and the cap of each type in which the agent must choose.
    ageing: dict[str, str]  # The notes that a use would renew, each with the name under which the use is kept.
    repeat_core: bool
    core_leaves: list[str]
    core_notes: list[str]
    has_rules: bool
    contradicted: dict[str, str]  # For the older of two rival notes, the newer.
    contradicted_evicted: dict[str, str]  # The same where a cap has pushed the older one out.
    unreadable: list[str]  # The names, in lower case, of the notes whose files are broken.
    problems: list[str]
    secrets: list[str]  # A message for each note whose file holds one.
    expiring: str
    untidy: list[str]  # The sources that have notes to archive or to list in their index.


class IndexRow(Record):
    """A line of prose, or the entry of the note `name`. `mark` says that another note contradicts it."""

    text: str
    name: str = ""
    is_handwritten: bool = False
    mark: str = ""


class StartIndex(Record):
    """Each layer's rows under its heading, and what the start budget is spent on, in order."""

    blocks: dict[str, list[IndexRow]]
    links: dict[str, str]
    order: list[str]
    standing_rules: list[str]


class CommandTrigger(Record):
    name: str
    pattern: CommandPattern


class PathTrigger(Record):
    """The patterns of one note, or of all the sections of one rule file. Paths start from the project's top."""

    kind: str
    names: list[str]
    patterns: list[PathPattern]


class Citation(Record):
    """A path as a note names it, and the same from the project's top."""

    written: str
    path: str

    def named_in(self, text: str) -> bool:
        return self.written in text.replace("\\", "/")
