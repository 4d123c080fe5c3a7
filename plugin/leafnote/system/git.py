"""What leafnote asks of git. The facts that a warm hook needs come from files, since a process costs too much."""

from __future__ import annotations

import os

from leafnote.system.disk import config_home, home, stamp_of

IN_PROGRESS = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
# A clone can hold a folder that looks like a bare repository, with settings that name programs to run.
# Without optional locks, a question of ours never makes the user's own git command fail on `index.lock`.
GUARDS = ("-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false", "--no-optional-locks")
WAIT_SECONDS = 5.0


def ancestors(start: str) -> list[str]:
    """`start` and the folders above it, up to the git root and short of the home folder."""
    folders, limit = [os.path.realpath(start)], home()
    while not os.path.exists(os.path.join(folders[-1], ".git")):
        parent = os.path.dirname(folders[-1])
        if limit in (parent, folders[-1]) or parent == folders[-1]:
            break
        folders.append(parent)
    return folders


class Repository:
    """The checkout around a folder. Outside one, `top` and the other folders are empty."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.top = self.own = self.common = ""
        self._user_name: str | None = None
        self.ancestors = ancestors(folder)
        top = self.ancestors[-1]
        dot_git = os.path.join(top, ".git")
        if os.path.isdir(dot_git):
            self.top, self.own, self.common = top, dot_git, dot_git
        elif link := _first_line(dot_git).removeprefix("gitdir: "):
            self.top, self.own = top, os.path.normpath(os.path.join(top, link))
            self.common = os.path.normpath(os.path.join(self.own, _first_line(os.path.join(self.own, "commondir"))))

    @property
    def merging(self) -> bool:
        """Whether a merge, a rebase or the like is under way."""
        return bool(self.own) and any(os.path.exists(os.path.join(self.own, name)) for name in IN_PROGRESS)

    @property
    def is_shallow(self) -> bool:
        return bool(self.common) and os.path.exists(os.path.join(self.common, "shallow"))

    @property
    def head_stamp(self) -> int:
        """Changes with each commit, switch and reset."""
        return hash(tuple(stamp_of(os.path.join(self.own, name)) for name in ("HEAD", "logs/HEAD", "COMMIT_EDITMSG")))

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
            key, _, value = line.partition("=")
            if line.startswith("["):
                section = line
            elif section.startswith('[remote "') and key.strip().lower() == "url":
                urls.setdefault(section, value.strip().strip('"').replace("\\\\", "\\"))
        return urls.get('[remote "origin"]') or next(iter(urls.values()), "")

    def config_files(self) -> list[str]:
        """Where `user.name` is usually set."""
        personal = os.environ.get("GIT_CONFIG_GLOBAL") or os.path.join(home(), ".gitconfig")
        return [
            personal,
            os.path.join(config_home(), "git", "config"),
            os.path.join(self.common or self.folder, "config"),
        ]

    def run(self, *arguments: str, seconds: float = WAIT_SECONDS) -> str | None:
        """Git's output, or None if it failed, took too long or is not installed."""
        import subprocess  # Too slow to import in a warm hook.

        try:
            command = ["git", *GUARDS, "-C", self.folder, *arguments]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds, check=True)
        except (OSError, ValueError, subprocess.SubprocessError):
            return None
        return done.stdout.decode("utf-8", "replace").strip()

    def paths(self, *arguments: str, seconds: float = WAIT_SECONDS) -> list[str] | None:
        """The same for a command that lists paths with `-z`."""
        listed = self.run(*arguments, seconds=seconds)
        return None if listed is None else list(filter(None, listed.split("\0")))

    def user_name(self) -> str:
        if self._user_name is None:
            self._user_name = self.run("config", "user.name") or ""
        return self._user_name

    def tracks(self, path: str) -> bool:
        return bool(self.run("ls-files", "--", path))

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
