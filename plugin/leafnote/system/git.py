"""What leafnote asks of git. The facts that a warm hook needs come from files, since a process costs too much."""

from __future__ import annotations

import os

from leafnote.problem import Problem
from leafnote.system.disk import config_home, home, is_within, stamp_of

IN_PROGRESS = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
# A clone can hold a folder that looks like a bare repository, with settings that name programs to run.
# Without optional locks, a question of ours never makes the user's own git command fail on `index.lock`.
GUARDS = ("-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false", "--no-optional-locks")
# Git before 2.44 may not know the first, and is left with no transport to fetch by.
OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "LC_ALL": "C"}
# These say who the user is, whom they trust and how they connect. Git's other variables change what a command means.
INHERITED = ("GIT_CONFIG_", "GIT_EXEC_PATH", "GIT_SSH", "GIT_SSL", "GIT_PROXY", "GIT_ASKPASS", "GIT_ALLOW_PROTOCOL")
REFUSALS = {"safe.directory": "git_distrusts", "unknown repository extension": "git_too_old"}
WAIT_SECONDS = 5.0


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name[:4] != "GIT_" or name.startswith(INHERITED)}


def escaped(path: str) -> str:
    """As a part of a glob."""
    return "".join(f"\\{character}" if character in "[]*?\\" else character for character in path)


def _git_folder(folder: str) -> str:
    """Empty unless a checkout starts here. Codex's sandbox puts an empty `.git` in each folder that it may write to."""
    dot_git = os.path.join(folder, ".git")
    try:
        return dot_git if os.listdir(dot_git) else ""
    except OSError:
        link = ".git" if os.path.isdir(dot_git) else _first_line(dot_git).removeprefix("gitdir: ")
        return link and os.path.normpath(os.path.join(folder, link))


class Repository:
    """The checkout around a folder. Outside one, `top` and the other folders are empty."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.top = self.own = self.common = ""
        self._user_name: str | None = None
        self.complaint = ""  # What git said if the last command failed.
        here, limit = os.path.realpath(folder), home()
        self.ancestors = [here]  # The folder and those above it, up to the git root and short of the home folder.
        while not (own := _git_folder(here)):
            parent = os.path.dirname(here)
            if limit in (parent, here) or parent == here:
                return
            self.ancestors.append(here := parent)
        self.top, self.own = here, own
        self.common = os.path.normpath(os.path.join(own, _first_line(os.path.join(own, "commondir"))))

    @property
    def merging(self) -> bool:
        """Whether a merge, a rebase or the like is under way."""
        # Reftable holds the head of a cherry-pick or a revert itself, which leaves only its message as a file.
        return any(map(self._has, IN_PROGRESS)) or (self._has("reftable") and self._has("MERGE_MSG"))

    @property
    def is_sparse(self) -> bool:
        return self._has("info/sparse-checkout")

    def _has(self, name: str) -> bool:
        return bool(self.own) and os.path.exists(os.path.join(self.own, name))

    @property
    def is_shallow(self) -> bool:
        return bool(self.common) and os.path.exists(os.path.join(self.common, "shallow"))

    @property
    def is_clone(self) -> bool:
        return bool(self.common) and "\tclone: " in _first_line(os.path.join(self.common, "logs", "HEAD"))

    @property
    def head_stamp(self) -> int:
        """Changes with each commit, switch and reset."""
        return self.refs_stamp(_first_line(os.path.join(self.own, "HEAD")).removeprefix("ref: "), "packed-refs")

    def refs_stamp(self, *refs: str) -> int:
        """Changes with each switch, and with these refs. Reftable has no file for either, only its list of tables."""
        files = ("HEAD", "reftable/tables.list", *refs) if self.top else ()
        return hash(tuple(stamp_of(os.path.join(folder, file)) for folder in (self.own, self.common) for file in files))

    @property
    def main_checkout(self) -> str:
        """The folder that this worktree was made from; the checkout itself if it is no worktree."""
        return os.path.dirname(self.common) if self.own != self.common else self.top

    @property
    def superproject(self) -> str:
        """The checkout of which this one is a submodule, if it is one."""
        if self.top and os.path.isfile(os.path.join(self.top, ".git")) and self.own == self.common:
            outer = Repository(os.path.dirname(self.top)).top
            return outer if outer and os.path.isfile(os.path.join(outer, ".gitmodules")) else ""
        return ""

    @property
    def remote(self) -> str:
        """The address of `origin`, else of the first remote, as the repository's own settings give it."""
        urls, section = dict[str, str](), ""
        for line in map(str.strip, _start_of(os.path.join(self.common, "config")).splitlines()) if self.common else ():
            if line.startswith("["):
                section, line = line.lower().partition("]")[0], line.partition("]")[2]
            key, _, value = line.partition(" #")[0].partition(" ;")[0].partition("=")
            if section.startswith('[remote "') and key.strip().lower() == "url":
                urls.setdefault(section, value.strip().strip('"').replace("\\\\", "\\"))
        return urls.get('[remote "origin"') or next(iter(urls.values()), "")

    def config_files(self) -> list[str]:
        """Where `user.name` is usually set."""
        personal = os.environ.get("GIT_CONFIG_GLOBAL") or os.path.join(home(), ".gitconfig")
        return [
            personal,
            os.path.join(config_home(), "git", "config"),
            os.path.join(self.common or self.folder, "config"),
        ]

    def run(self, *arguments: str, seconds: float = WAIT_SECONDS, given: str = "") -> str | None:
        """Git's output, or None if it failed, took too long or is not installed. Plumbing heeds the fewest settings."""
        import subprocess  # Too slow to import in a warm hook.

        command, variables = ["git", *GUARDS, "-C", self.folder, *arguments], environment() | OFFLINE
        try:
            done = subprocess.run(command, input=given.encode(), capture_output=True, timeout=seconds, env=variables)
        except (OSError, ValueError, subprocess.SubprocessError):
            return None
        self.complaint = done.stderr.decode("utf-8", "replace") if done.returncode and self.top else ""
        return None if done.returncode else done.stdout.decode("utf-8", "replace").removesuffix("\n")

    def paths(self, *arguments: str, seconds: float = WAIT_SECONDS) -> list[str] | None:
        """The same for a command that lists paths with `-z`."""
        listed = self.run(*arguments, seconds=seconds)
        return None if listed is None else list(filter(None, listed.split("\0")))

    def user_name(self) -> str:
        if self._user_name is None:
            self._user_name = self.run("config", "user.name") or ""
        return self._user_name

    def tracks(self, path: str) -> bool:
        """True also if git refuses to say, since a tracked file is neither ours to change nor to be trusted."""
        return bool(self.run("--literal-pathspecs", "ls-files", "--", path) or any(map(self.complaint.count, REFUSALS)))

    def problems(self, *paths: str) -> list[Problem]:
        """That git refuses the checkout, or that a sparse one leaves out a committed file at or below `paths`."""
        question = ("ls-files", "-zt", "--", *paths) if paths and self.is_sparse else ("rev-parse",)
        git = Repository(self.top)  # Our own folder may be among what is left out.
        listed = self.top and git.paths("--literal-pathspecs", *question)
        if refusals := [Problem(key, folder=self.top) for words, key in REFUSALS.items() if words in git.complaint]:
            return refusals
        missing = (one[2:] for one in listed or () if one[0] == "S" and not os.path.lexists(f"{self.top}/{one[2:]}"))
        file = next(missing, "")
        folder = "".join(file.partition(".agent/")[:2]).rpartition("/")[0]  # All of `.agent/` belongs together.
        return [Problem("left_out", path=file, folder=folder or file, top=self.top)] if file else []

    def require_checked_out(self, path: str) -> None:
        """Git takes a file that appears where a sparse checkout has left one out for a change to the committed one."""
        if self.is_sparse and not is_within(path, self.common) and (found := self.problems(path)):
            raise found[0]

    def ignores(self, path: str) -> bool:
        return bool(self.run("check-ignore", "--", path))

    def checkouts(self) -> list[str]:
        """The main checkout and each of its worktrees."""
        lines = (self.run("worktree", "list", "--porcelain") or "").split("\n")
        listed = [os.path.realpath(line.removeprefix("worktree ")) for line in lines if line.startswith("worktree ")]
        return list(dict.fromkeys(filter(None, [self.top, *listed])))


def _first_line(path: str) -> str:
    return _start_of(path).partition("\n")[0].strip()


def _start_of(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return os.fsdecode(file.read(1024 * 1024))
