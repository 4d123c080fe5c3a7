"""What leafnote asks of git. The facts that a warm hook needs come from files, since a process costs too much."""

from __future__ import annotations

import os

from leafnote.project import ancestors, config_home, home

IN_PROGRESS = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
# A clone can hold a folder that looks like a bare repository, with settings that name programs to run.
GUARDS = ("-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false")


class Repository:
    """The checkout around a folder. Outside one, `top` and the other folders are empty."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.top = self.own = self.common = ""
        top = ancestors(folder)[-1]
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
    def main_checkout(self) -> str:
        """The folder that this worktree was made from; the checkout itself if it is no worktree."""
        return os.path.dirname(self.common) if self.own != self.common else self.top

    def config_files(self) -> list[str]:
        """Where `user.name` is usually set."""
        personal = os.environ.get("GIT_CONFIG_GLOBAL") or os.path.join(home(), ".gitconfig")
        return [
            personal,
            os.path.join(config_home(), "git", "config"),
            os.path.join(self.common or self.folder, "config"),
        ]

    def run(self, *arguments: str) -> str | None:
        """Git's output, or None if it failed or is not installed."""
        import subprocess  # Too slow to import in a warm hook.

        try:
            command = ["git", *GUARDS, "-C", self.folder, *arguments]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=5, check=True)
        except (OSError, subprocess.SubprocessError):
            return None
        return done.stdout.decode("utf-8", "replace").strip()

    def user_name(self) -> str:
        return self.run("config", "user.name") or ""

    def tracks(self, path: str) -> bool:
        return bool(self.run("ls-files", "--", path))

    def ignores(self, path: str) -> bool:
        return bool(self.run("check-ignore", "--", path))


def _first_line(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(4096).strip())
