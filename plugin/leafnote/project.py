"""Find the project, and give its sources in order."""

from __future__ import annotations

import os

from leafnote.disk import config_home, home, is_within, make_ignored_folder, relative, stamp_of
from leafnote.git import Repository, ancestors
from leafnote.problem import Problem
from leafnote.sources.memory_folder import MEMORY, PRIVATE_WITHOUT_GIT, SHARED_TREE, MemoryFolder
from leafnote.text.plain import digest
from leafnote.vocabulary import PERSONAL, PRIVATE, TEAM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.sources import Source
    from leafnote.sources.rule_files import RuleFiles


SEARCH_SECONDS = 2.0


class Found:
    """What lies below a project's root. `setting` is the value of `rule_files` by which it was looked for."""

    def __init__(self, nested: list[str], rule_files: list[str], setting: bool | list[str]) -> None:
        self.nested = nested
        self.rule_files = rule_files
        self.setting = setting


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
        common = self.repository.common and os.path.realpath(os.path.join(self.repository.common, "leafnote", "memory"))
        self.private = self._folder(PRIVATE, common or os.path.join(self.top, MEMORY, PRIVATE_WITHOUT_GIT), self.top)
        self.personal = self._folder(PERSONAL, _personal_folder(), self.top)
        self.found: Found | None = None
        self.nested: list[MemoryFolder] = []
        self.rules: RuleFiles | None = None
        self._local_folder: str | None = None

    def _folder(self, layer: str, folder: str, base: str, below: str = "") -> MemoryFolder:
        folder = os.path.normpath(folder)
        shown = relative(folder, self.root) if is_within(folder, self.top) else folder.replace(os.sep, "/")
        return MemoryFolder(layer, folder, shown, base, below)

    def search(self, setting: bool | list[str], earlier: Found | None = None) -> None:
        """Look for nested memories and rule files. If git takes too long, what was found `earlier` stands."""
        from leafnote.sources.search import search

        if listed := search(self.top, self.root, setting if isinstance(setting, list) else [], SEARCH_SECONDS):
            self.take(Found(listed[0], listed[1] if setting is not False else [], setting))
        else:
            self.take(Found(earlier.nested, earlier.rule_files, setting) if earlier else Found([], [], setting))

    def take(self, found: Found) -> None:
        folders = (self._folder(TEAM, self.path(f"{way}/{MEMORY}"), self.path(way), way) for way in found.nested)
        self.found, self.nested, self.rules = found, [folder for folder in folders if folder.exists], None
        if found.rule_files:
            from leafnote.sources.rule_files import RuleFiles

            self.rules = RuleFiles(self.top, relative(self.top, self.root), found.rule_files)

    @property
    def folders(self) -> list[MemoryFolder]:
        """The memory folders that there are. Where a name or a setting is in several, the first counts."""
        private, personal = ([folder] if folder.exists else [] for folder in (self.private, self.personal))
        return [*private, *self.teams, *personal, *self.nested]

    @property
    def sources(self) -> list[Source]:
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
        raise Problem("no_memory", folder=self.root)

    def path(self, relative: str) -> str:
        return os.path.join(self.root, *relative.split("/"))

    def shown(self, path: str) -> str:
        """A path as messages give it: from the project's root when it is inside."""
        return path.removeprefix(self.root + os.sep).replace(os.sep, "/")

    def local_folder(self) -> str:
        """Where this machine keeps the cache and the state: beside the team's notes, else in the user's cache folder.

        Empty if neither can be written.
        """
        if self._local_folder is None:
            own = self.teams[0] if self.teams and self.teams[0].shown == MEMORY else None
            self._local_folder = ""
            for make in [*([own.cache_folder] if own and own.exists and own.writable else []), self._users_folder]:
                try:
                    if os.access(folder := make(), os.W_OK):
                        self._local_folder = folder
                        break
                except OSError:
                    continue
        return self._local_folder

    def _users_folder(self) -> str:
        caches = os.environ.get("XDG_CACHE_HOME") or os.path.join(home(), ".cache")
        return make_ignored_folder(os.path.join(caches, "leafnote", digest(self.root)))


def project_at(start: str) -> Project:
    """The project around `start`, whether or not it has a memory yet."""
    start = os.path.realpath(start)
    repository = Repository(start)
    folders = repository.ancestors
    root = next((folder for folder in folders if _team_owner(folder, repository)), "")
    if not (root or repository.top):
        private = (folder for folder in folders if os.path.isdir(os.path.join(folder, MEMORY, PRIVATE_WITHOUT_GIT)))
        root = next(private, "")
    project = Project(root or repository.top or start, start, repository)
    if not (root or project.private.exists) and (outer := repository.superproject):
        around = project_at(os.path.dirname(repository.top))
        if is_within(around.root, outer) and (around.teams or around.private.exists):
            return around
    return project


def find_project(start: str) -> Project | None:
    """None where no layer has anything."""
    project = project_at(start)
    return project if project.folders else None


def _personal_folder() -> str:
    return os.path.realpath(os.path.join(config_home(), "leafnote", "memory"))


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
    rules = [os.path.join(folder, ".gitignore") for folder in (*ancestors(twin), os.path.join(twin, ".agent"))]
    rules += [os.path.join(worktree.common, "info", "exclude"), os.path.join(config_home(), "git", "ignore")]
    answer = os.path.join(worktree.own, "leafnote", digest(repr([twin, *map(stamp_of, rules)])))
    for word in ("ignored", "not-ignored"):
        if os.path.isdir(f"{answer}-{word}"):
            return word == "ignored"
    ignored = Repository(twin).ignores(f"{MEMORY}/MEMORY.md")
    if os.access(worktree.own, os.W_OK):
        os.makedirs(f"{answer}-{'ignored' if ignored else 'not-ignored'}", exist_ok=True)
    return ignored
