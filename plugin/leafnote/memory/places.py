"""Where notes lie, and how the layers differ. The team, private and personal folders all have one form."""

from __future__ import annotations

import os

from leafnote.system.disk import MARKDOWN, Stamps, is_direct, is_within, scan, stamp_of
from leafnote.system.record import Record

TYPES = ("user", "feedback", "project", "reference")
ARCHIVE = "_archive"

PRIVATE, TEAM, PERSONAL, RULES = "private", "team", "personal", "rules"
NOTE_LAYERS = (PRIVATE, TEAM, PERSONAL)  # Where a name or a setting is in several, the first counts.


MEMORY = ".agent/memory"  # A team layer, from the folder that it is about.
SHARED_TREE = "memory/v3/data"  # vellum-assistant's tree, from the same folder or from a workspace.

# From the memory folder.
INDEX = "MEMORY.md"
CONFIG = "config.yaml"
MISNAMED_CONFIGS = ("config.yml", "config.yaml.txt")
TREE = "v3/data"
TEMPLATES = "templates"
APPLIED = "template.json"  # The source of a company's template, and its files as they were last applied.
MUTED = "muted.txt"
TURNED_DOWN = "turned-down.txt"  # Digests of the words of each forgotten note and each dropped candidate.
GENERATED = ".generated.json"
SET_UP = ".set-up"  # An empty folder, which git neither shows nor removes.
NOT_NOTES = ("README.md", INDEX)


def is_note(file: str) -> bool:
    """For a path from the memory folder. An archived note is one too."""
    return file.partition("/")[0] in TYPES and file.endswith(MARKDOWN) and file.rpartition("/")[2] not in NOT_NOTES


class Discovered(Record):
    """What lies below a project's root. `setting` is the value of `rule_files` by which it was looked for."""

    nested: list[str]
    rule_files: list[str]
    imported: dict[str, str]  # Some of those, each with the rule file that brings it in.
    left_out: list[str]  # Rule files past the limit.
    setting: bool | list[str]
    stamp: str = ""  # Of the folders that may hold standing rules.


class Policy(Record):
    shared: bool  # It is committed. Only `init` makes it, it has a tree of its own, and no secret may move into it.
    everywhere: bool  # It serves every project, so it cites no file, has no author, and the project outranks it.


POLICIES = {
    TEAM: Policy(True, False),
    PRIVATE: Policy(False, False),
    PERSONAL: Policy(False, True),
    RULES: Policy(True, False),
}


class Place:
    """Some files that hold notes. `shown` is their folder as messages give it, and their paths start from `base`.

    `below` is set for a nested memory under the project's root: the way down to it, such as `services/api`.
    """

    def __init__(self, layer: str, shown: str, base: str, below: str = "") -> None:
        self.id = shown if layer == TEAM else layer  # Unique in a project.
        self.layer = layer
        self.policy = POLICIES[layer]
        self.shown = shown
        self.base = base
        self.below = below

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place) and other.id == self.id

    def named(self, file: str) -> str:
        """One of its files, as messages give it."""
        return f"{self.shown}/{file}" if self.shown else file

    def stamps(self) -> Stamps:
        """The files that hold notes."""
        raise NotImplementedError

    def other_stamps(self) -> Stamps:
        """Any other files that bear on what is compiled."""
        return {}


class MemoryFolder(Place):
    def __init__(self, layer: str, folder: str, shown: str, base: str, below: str = "") -> None:
        super().__init__(layer, shown, base, below)
        self.folder = folder

    def path(self, file: str) -> str:
        return self.folder + os.sep + file.replace("/", os.sep)

    def holds(self, path: str) -> bool:
        """A worktree may use the main checkout's team layer, whose notes then have a path in either."""
        as_named = os.path.normpath(os.path.join(self.base, MEMORY)) if self.policy.shared else self.folder
        return is_within(path, self.folder) or is_within(path, as_named)

    @property
    def exists(self) -> bool:
        if os.path.lexists(self.path(INDEX)):
            return True
        try:
            names = os.listdir(self.folder)
        except OSError:
            return self.layer != TEAM and os.path.lexists(self.folder)
        if self.layer == TEAM:  # On a branch from before `init`, git removes the files and leaves empty folders.
            if SET_UP in names:  # A note that was never committed may have stayed behind too.
                return bool(scan(self.folder, suffixes=("",)) or scan(self.path(TREE), suffixes=("",)))
            return not names or bool(scan(self.folder, suffixes=("",), depth=3))
        # Muting a note in someone else's project must not start a memory there.
        return self.layer == PERSONAL or any(name[0] != "." and name not in (MUTED, TURNED_DOWN) for name in names)

    @property
    def writable(self) -> bool:
        return os.access(self.folder, os.W_OK) and is_direct(self.folder)

    def all_stamps(self) -> Stamps:
        """Every file that belongs to it."""
        generated = {GENERATED: stamp} if (stamp := stamp_of(self.path(GENERATED))) else {}
        return scan(self.folder, suffixes=("",), depth=100) | generated

    def stamps(self) -> Stamps:
        """The notes by their path from the folder, such as `user/short-answers.md`, with the archived ones."""
        stamps: Stamps = {}
        for note_type in TYPES if is_direct(self.folder) else ():
            for inner in (note_type, f"{note_type}/{ARCHIVE}"):
                if os.path.islink(self.path(inner)):
                    break
                stamps.update(scan(self.path(inner), f"{inner}/", MARKDOWN))
                for name in NOT_NOTES:
                    stamps.pop(f"{inner}/{name}", None)
        return stamps

    def other_stamps(self) -> Stamps:
        single = {file: stamp_of(self.path(file)) for file in (INDEX, CONFIG, *MISNAMED_CONFIGS)}
        tree = self.tree_folder()[1]
        return single | scan(tree, tree, (".json", *MARKDOWN), depth=100)

    def tree_folder(self) -> tuple[str, str]:
        """The origin and the folder of its tree: `workspace`, `project`, `memory`, or `none` if it has none."""
        folders = {"memory": self.path(TREE)}
        if self.policy.shared:
            about = os.path.dirname(os.path.dirname(self.folder))
            folders = {"project": os.path.join(about, *SHARED_TREE.split("/")), **folders}
            if workspace := os.environ.get("LEAFNOTE_WORKSPACE"):
                shared = os.path.realpath(os.path.join(about, os.path.expanduser(workspace), SHARED_TREE))
                folders = {"workspace": shared, **folders}
        found = ((origin, folder) for origin, folder in folders.items() if os.path.isdir(folder))
        return next(found, ("none", self.path(TREE)))
