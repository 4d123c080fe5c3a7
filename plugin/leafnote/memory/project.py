"""Find the project, and give its sources in order."""

from __future__ import annotations

import os

from leafnote.memory.places import (
    MEMORY,
    PERSONAL,
    PRIVATE,
    SHARED_TREE,
    TEAM,
    TEMPLATES,
    Discovered,
    MemoryFolder,
    Place,
)
from leafnote.problem import Problem
from leafnote.system.disk import (
    bundled,
    can_be_made,
    config_home,
    digest,
    is_direct,
    is_within,
    own_folder,
    relative,
    stamp_of,
)
from leafnote.system.git import Repository

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.memory.note import Note
    from leafnote.memory.rule_files import RuleFiles

LONGEST_KEY = 160  # In bytes. File systems allow 255 for a name.
OLD_PRIVATE = f"{MEMORY}/.private"  # Where format 2 had the private layer of a project without git.


class Project:
    """The memory as it is seen from `root`: the nearest folder with a team layer, else the checkout.

    `top` is the outermost folder. Rule files, cited files and the paths of the user's own notes start there.
    """

    def __init__(self, root: str, start: str = "", repository: Repository | None = None) -> None:
        self.root = os.path.realpath(root)
        self.start = start or self.root  # Where the session or the command started.
        self.repository = repository if repository and repository.folder == self.root else Repository(self.root)
        above = [
            (folder, owner) for folder in self.repository.ancestors if (owner := _team_owner(folder, self.repository))
        ]
        self.top = self.repository.top or (above[-1][0] if above else self.root)
        self.teams = [self._folder(TEAM, os.path.join(owner, MEMORY), folder) for folder, owner in above]
        self.key = project_key(self.repository, self.top)
        # What is kept here outlives a container's home, and git never commits it.
        self.in_git = self.repository.common and os.path.realpath(os.path.join(self.repository.common, "leafnote"))
        self.private = self._folder(PRIVATE, self._own(private_folder(self.key), "memory"), self.top)
        self.personal = self._folder(PERSONAL, os.path.realpath(f"{own_folder('CONFIG')}/memory"), self.top)
        self.state_folder = self._own(os.path.join(own_folder("STATE"), self.key), "state")
        self.cache_folder = self._own(os.path.join(own_folder("CACHE"), self.key), "cache")
        self.found: Discovered | None = None
        self.nested: list[MemoryFolder] = []
        self.rules: RuleFiles | None = None

    def _own(self, folder: str, name: str) -> str:
        """The user's own folder, unless their home is read-only."""
        return (
            folder
            if os.path.lexists(folder) or can_be_made(folder) or not self.in_git
            else os.path.join(self.in_git, name)
        )

    @property
    def copy(self) -> MemoryFolder | None:
        """Where this clone keeps a copy of the private layer."""
        return self._folder(PRIVATE, os.path.join(self.in_git, "memory"), self.top) if self.in_git else None

    def _folder(self, layer: str, folder: str, base: str, below: str = "") -> MemoryFolder:
        folder = os.path.normpath(folder)
        is_inside = layer == TEAM and is_within(folder, self.top)
        shown = relative(folder, self.root) if is_inside else folder.replace(os.sep, "/")
        return MemoryFolder(layer, folder, shown, base, below)

    def search(self, setting: bool | list[str], earlier: Discovered | None = None) -> None:
        """Look for nested memories and rule files. If git takes too long, what was found `earlier` stands."""
        from leafnote.memory.discovery import search  # Most hooks go by the last search.

        found = search(self.top, self.root, setting) or earlier or Discovered([], [], {}, [], setting)
        found.setting = setting
        self.take(found)

    def take(self, found: Discovered) -> None:
        folders = (self._folder(TEAM, self.path(f"{way}/{MEMORY}"), self.path(way), way) for way in found.nested)
        self.found, self.nested, self.rules = found, [folder for folder in folders if folder.exists], None
        if found.rule_files:
            from leafnote.memory.rule_files import RuleFiles

            self.rules = RuleFiles(self.top, relative(self.top, self.root), found.rule_files, found.imported)

    @property
    def folders(self) -> list[MemoryFolder]:
        """The memory folders that there are. Where a name or a setting is in several, the first counts."""
        private, personal = ([folder] if folder.exists else [] for folder in (self.private, self.personal))
        return [*private, *self.teams, *personal, *self.nested]

    @property
    def sources(self) -> list[Place]:
        return [*self.folders, *([self.rules] if self.rules else [])]

    @property
    def main(self) -> MemoryFolder:
        """The folder that holds the tree: the nearest of the team's, else the private one."""
        return self.teams[0] if self.teams else self.private

    @property
    def has_memory(self) -> bool:
        """False where there is only a tree, which gives recall alone until `init`."""
        return any(folder.exists for folder in (*self.teams, self.private, self.personal))

    def folder_for(self, layer: str = "") -> MemoryFolder:
        """Where a new note of the layer goes. The private and personal folders are made by their first note."""
        team = next((folder for folder in self.teams if folder.exists), None)
        if layer in (PRIVATE, PERSONAL):
            return self.private if layer == PRIVATE else self.personal
        if team or (not layer and self.has_memory):
            return team or self.private
        raise next(iter(self.git_problems()), Problem("no_memory", folder=self.root))

    def git_problems(self) -> list[Problem]:
        """Whether git keeps the team's memory, or part of it, out of sight."""
        folders = (os.path.join(one, name) for one in self.repository.ancestors for name in (MEMORY, SHARED_TREE))
        return self.repository.problems(*folders)

    def path(self, relative: str) -> str:
        return os.path.join(self.root, *relative.split("/"))

    def from_top(self, note: Note) -> str:
        """A note's id as it is from the top, and so the same from every folder of a monorepo."""
        return "/".join(filter(None, (relative(note.place.base, self.top), note.name)))

    @property
    def template_roots(self) -> list[str]:
        own = (place.path(TEMPLATES) for place in (self.private, *self.teams[:1], self.personal))
        return [*(root for root in own if os.path.isdir(root) and is_direct(root)), bundled("templates")]

    def is_at_home(self, place: MemoryFolder) -> bool:
        return place.layer == PERSONAL or place.folder == private_folder(self.key)

    def may_commit(self, path: str) -> bool:
        return bool(self.repository.top) and is_within(path, self.top) and not self.repository.ignores(path)

    def shown(self, path: str) -> str:
        """A path as messages give it: from the project's root when it is inside."""
        return path.removeprefix(self.root + os.sep).replace(os.sep, "/")


def project_at(start: str) -> Project:
    """The project around `start`, whether or not it has a memory yet."""
    start = os.path.realpath(start)
    repository = Repository(start)
    folders = repository.ancestors
    root = next((folder for folder in folders if _team_owner(folder, repository)), "")
    if not (root or repository.top):
        owners = ((one, private_folder(place_key(one)), os.path.join(one, OLD_PRIVATE)) for one in folders)
        root = next((folder for folder, *private in owners if any(map(os.path.isdir, private))), "")
    project = Project(root or repository.top or start, start, repository)
    if (outer := repository.superproject) and not (root or _has_private_notes(project)):
        around = project_at(os.path.dirname(repository.top))
        if is_within(around.root, outer) and (around.teams or _has_private_notes(around)):
            return around
    return project


def _has_private_notes(project: Project) -> bool:
    return project.private.exists or bool(project.copy and project.copy.exists)


def private_folder(key: str) -> str:
    return os.path.join(own_folder("DATA"), "projects", key)


def project_key(repository: Repository, top: str) -> str:
    """What a project's folders in the user's home are named after: its remote, else its place on this machine."""
    if not (remote := repository.remote):
        return place_key(os.path.realpath(repository.common or top))
    address = remote.removeprefix("file://")
    before, colon, _ = address.partition(":")
    if not colon or "/" in before or os.path.isabs(address):
        return place_key(os.path.realpath(os.path.join(repository.main_checkout, address)))
    is_url = address.startswith(f"{before}://")
    host, _, path = address.removeprefix(f"{before}://").lower().partition("/" if is_url else ":")
    if not {"?", "#", "\\"}.isdisjoint(host):  # The host ends there, whatever name follows.
        return place_key(address)
    # The user, the port and these words are all that differs between the SSH and HTTPS addresses of one repository.
    host = host.rpartition("@")[2].partition(":")[0].removeprefix("ssh.")
    path = f"/{path.strip('/')}".removeprefix("/v3/" if host == "dev.azure.com" else "/scm/").replace("/_git/", "/")
    return place_key(f"{host}/{path.lstrip('/')}")


def place_key(place: str) -> str:
    """A file name that no other place has, so that nobody can name a repository to get another's notes."""
    place = place.replace(os.sep, "/").removesuffix(".git").rstrip("/") or "/"
    signs = (one if one.isalnum() or one in "/._-" else f"%{ord(one):x}%" for one in place)
    key = "".join(signs).replace("/", "+")
    if len(key.encode()) <= LONGEST_KEY and key[0] != ".":
        return key
    from hashlib import sha256  # Too slow to import in every hook.

    return f"{'+' * (key[0] == '+')}{sha256(key.encode()).hexdigest()[:32]}+{key[-30:]}"


def _team_owner(folder: str, repository: Repository) -> str:
    """The folder whose `.agent/memory/` is the team layer of `folder`: itself, the main checkout's, or none."""
    # Seen from inside `.agent/`, a project's own tree looks like a `memory/v3/data/`.
    has_tree = os.path.basename(folder) != ".agent" and os.path.isdir(os.path.join(folder, SHARED_TREE))
    if _has_team_layer(folder):
        return folder
    if repository.own != repository.common:
        twin = os.path.normpath(os.path.join(repository.main_checkout, relative(folder, repository.top)))
        if _has_team_layer(twin) and _is_ignored(twin, repository):
            return twin
    return folder if has_tree else ""


def _has_team_layer(folder: str) -> bool:
    return MemoryFolder(TEAM, os.path.join(folder, MEMORY), MEMORY, folder).exists


def _is_ignored(twin: str, worktree: Repository) -> bool:
    """Whether git ignores the main checkout's memory. The answer is kept, so that a warm hook starts no process."""
    main = Repository(twin)
    rules = [os.path.join(folder, ".gitignore") for folder in (*main.ancestors, os.path.join(twin, ".agent"))]
    rules += [os.path.join(worktree.common, "info", "exclude"), os.path.join(config_home(), "git", "ignore")]
    answer = os.path.join(worktree.own, "leafnote", digest(repr([twin, *map(stamp_of, rules)])))
    for word in ("ignored", "not-ignored"):
        if os.path.isdir(f"{answer}-{word}"):
            return word == "ignored"
    ignored = main.ignores(f"{MEMORY}/MEMORY.md")
    if os.access(worktree.own, os.W_OK) and not main.complaint:
        os.makedirs(f"{answer}-{'ignored' if ignored else 'not-ignored'}", exist_ok=True)
    return ignored
