"""What a command leaves for the next hook: a note that a sandbox kept it from writing, or news for the user.

The outbox lies with this machine's state, under a name that a cloned repository cannot know. Where a sandbox forbids
that too, it lies in the temporary folder, and counts only if this user alone can write there.
"""

from __future__ import annotations

import os
import time

from leafnote import databases, lean_json
from leafnote.disk import is_direct
from leafnote.sources.memory_folder import CACHE
from leafnote.text.plain import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.project import Project

NOTE, NEWS = "note", "news"
CLAIM_SECONDS = 60  # Longer than any hook may run.


class Parcel:
    """A `NOTE` holds the fields of a request. `NEWS` holds the `key` of a text in `hooks.yaml`, and its values."""

    def __init__(self, path: str, kind: str, fields: dict[str, object]) -> None:
        self.path = path
        self.claim = f"{path}.taken"
        self.kind = kind
        self.fields = fields


def leave(project: Project, kind: str, fields: dict[str, object]) -> bool:
    """Says whether there was a place for it."""
    for folder in _folders(project):
        path = os.path.join(folder, f"{time.time_ns()}-{os.getpid()}.{kind}")
        try:
            os.makedirs(folder, mode=0o700, exist_ok=True)
            if _is_ours(folder):
                with open(f"{path}.part", "x", encoding="ascii") as file:
                    file.write(lean_json.dumps(fields))
                os.replace(f"{path}.part", path)
                return True
        except OSError:
            continue
    return False


def has_parcels(project: Project) -> bool:
    return any(map(os.path.isdir, _folders(project)))


def parcels(project: Project) -> list[Parcel]:
    """Oldest first."""
    found = []
    for folder in filter(_is_ours, _folders(project)):
        for name in sorted(os.listdir(folder)):
            path, kind = os.path.join(folder, name), name.rpartition(".")[2]
            try:
                with open(path, encoding="ascii") as file:
                    found += [Parcel(path, kind, lean_json.loads(file.read()))] if kind in (NOTE, NEWS) else []
            except (OSError, ValueError):
                continue  # A parallel hook has just delivered it.
    return found


def take(parcel: Parcel) -> bool:
    """Whether this hook is the one to deliver it. One that was taken by a hook which was then killed is free again."""
    try:
        if os.path.isdir(parcel.claim) and os.path.getmtime(parcel.claim) < time.time() - CLAIM_SECONDS:
            os.rmdir(parcel.claim)
        os.mkdir(parcel.claim)
    except OSError:
        return False
    if not os.path.exists(parcel.path):
        put_back(parcel)
    return os.path.exists(parcel.path)


def put_back(parcel: Parcel) -> None:
    os.rmdir(parcel.claim)
    folder = os.path.dirname(parcel.path)
    if not os.listdir(folder):
        os.rmdir(folder)


def done(parcel: Parcel) -> None:
    os.unlink(parcel.path)
    put_back(parcel)


def _folders(project: Project) -> list[str]:
    temporary = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    elsewhere = os.path.join(temporary, f"leafnote-outbox-{digest(project.personal.folder)}{digest(project.top)}")
    # Every folder of a monorepo has the same outbox, since the agent may have gone down into a nested memory.
    local = project.teams[-1].path(CACHE) if len(project.teams) > 1 else project.local_folder()
    is_safe = len(project.teams) < 2 or is_direct(local)
    return list(filter(None, (databases.marked(local, "outbox", "") if is_safe else "", elsewhere)))


def _is_ours(folder: str) -> bool:
    if os.path.islink(folder) or not os.path.isdir(folder):
        return False
    status = os.stat(folder)
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
