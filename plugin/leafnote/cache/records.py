"""What the cache holds. These are plain classes, since `dataclasses` is too slow to import in a hook."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.triggers.matching import CommandPattern, PathPattern

# The kinds of entry.
NOTE, LEAF, RULE = "note", "leaf", "rule"
BRIEF = "?"  # Ends the version of a pointer, which a later prompt may follow with the whole note.

UNIT = 50  # In the term index, strengths are stored as whole numbers, and this one stands for a strength of 1.
# One row holds a term's postings for a block of this many documents. Scoring then reads few rows, and an edit
# rewrites only short ones.
BLOCK_SIZE = 512


class Entry:
    """What is shown of a note, of a section of a rule file, or of a leaf, whose `text` is its label.

    `name` is unique among the entries of its kind. `version` changes with `text`. `cues` has one on each line.
    """

    def __init__(
        self,
        kind: str,
        source: str,
        name: str,
        layer: str,
        path: str,
        version: str,
        day: str,
        description: str,
        text: str,
        cues: str = "",
    ) -> None:
        self.kind = kind
        self.source = source
        self.name = name
        self.layer = layer
        self.path = path
        self.version = version
        self.day = day
        self.description = description
        self.text = text
        self.cues = cues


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

    @property
    def key(self) -> str:
        """A section goes by its text, which several rule files may share."""
        return f"{self.kind}:{self.version if self.kind == RULE else self.name}"

    def is_in(self, sent: dict[str, str]) -> bool:
        return sent.get(self.key) in (self.version, self.version.removesuffix(BRIEF))


class Summary:
    """The settings that hooks obey, and what the compiler noticed about the memory as a whole."""

    def __init__(
        self,
        *,
        capture: str,
        triggers: str,
        prompt_budget: int,
        repeat_core: bool,
        core_leaves: list[str],
        core_notes: list[str],
        has_rules: bool,
        contradicted: dict[str, str],
        unreadable: list[str],
        problems: list[str],
        secrets: list[str],
        expiring: str,
        untidy: list[str],
    ) -> None:
        self.capture = capture
        self.triggers = triggers
        self.prompt_budget = prompt_budget
        self.repeat_core = repeat_core
        self.core_leaves = core_leaves
        self.core_notes = core_notes
        self.has_rules = has_rules
        self.contradicted = contradicted  # For the older of two rival notes, the newer.
        self.unreadable = unreadable  # The names, in lower case, of the notes whose files are broken.
        self.problems = problems
        self.secrets = secrets  # A message for each note whose file holds one.
        self.expiring = expiring
        self.untidy = untidy  # The sources that have notes to archive or to list in their index.


class CommandTrigger:
    def __init__(self, name: str, pattern: CommandPattern) -> None:
        self.name = name
        self.pattern = pattern


class PathTrigger:
    """The patterns of one note, or of all the sections of one rule file. Paths start from the project's top."""

    def __init__(self, kind: str, names: list[str], patterns: list[PathPattern]) -> None:
        self.kind = kind
        self.names = names
        self.patterns = patterns


class Citation:
    """A path as a note names it, and the same from the project's top."""

    def __init__(self, written: str, path: str) -> None:
        self.written = written
        self.path = path
