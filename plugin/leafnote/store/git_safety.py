"""What a hook may change without making the user's next git command refuse.

Git refuses to switch, pull, pop or end a bisect over a committed file that has been changed, or over a new file that
the other side also has. So a hook changes a committed file only if the user has changed it already, or if git has
nowhere else to go: one branch, checked out, with no remote and no stash.
"""

from leafnote.store.snapshot import Snapshot
from leafnote.vocabulary import TEAM


def may_change(snapshot: Snapshot, path: str) -> bool:
    repository = snapshot.repository
    if snapshot.folder.layer != TEAM or not repository.top:
        return True
    if repository.merging:
        return False
    if repository.run("status", "--porcelain", "--ignored", "--untracked-files=all", "--", f":(literal){path}"):
        return True
    refs = repository.run(
        "for-each-ref", "--count=2", "--format=%(refname)", "refs/heads", "refs/remotes", "refs/stash"
    )
    return refs is not None and "\n" not in refs and bool(repository.run("symbolic-ref", "-q", "HEAD"))


def names_elsewhere(snapshot: Snapshot, name: str) -> set[str]:
    """The names like `name` that a note has in any commit. A new file under one of them would be in git's way."""
    if snapshot.folder.layer != TEAM or not snapshot.repository.top:
        return set()
    listed = snapshot.repository.run("log", "--all", "--format=", "--name-only", "--", f":(glob)*/{name}*.md")
    return {path.rpartition("/")[2][:-3] for path in (listed or "").split("\n") if path}
