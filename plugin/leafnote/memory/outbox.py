"""What a command leaves for the next hook: a note that a sandbox kept it from writing, or news for the user.

The outbox lies with this machine's state. Where a sandbox forbids that too, it lies in git's folder or in the
temporary one, and counts only if this user alone can write there.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator

from leafnote.memory.project import Project
from leafnote.system.disk import digest, make_own_folder, scan
from leafnote.system.record import Record

NOTE, NEWS = "note", "news"
CLAIM_SECONDS = 60  # Longer than any hook may run.


class Pending(Record):
    """A `NOTE` holds the fields of a new note. `NEWS` holds the `key` of a text in `notices.yaml`, and its values."""

    path: str
    kind: str
    fields: dict[str, object]

    def put_back(self) -> None:
        os.rename(self.path, self.path.rpartition(".")[0])

    def done(self) -> None:
        os.unlink(self.path)
        try:
            os.rmdir(os.path.dirname(self.path))
        except OSError:
            return  # More is waiting.


def leave(project: Project, kind: str, fields: dict[str, object], name: str = "") -> bool:
    """Says whether there was a place for it. What is left twice under one `name` waits once."""
    for folder in _folders(project):
        path = os.path.join(folder, name or f"{time.time_ns()}-{os.getpid()}")
        try:
            make_own_folder(folder)
            if _is_ours(folder):
                with open(f"{path}.part", "w", encoding="ascii") as file:
                    json.dump(fields, file)
                os.replace(f"{path}.part", f"{path}.{kind}")
                return True
        except OSError:
            continue
    return False


def is_empty(project: Project) -> bool:
    return not any(map(os.path.isdir, _folders(project)))


def take(project: Project) -> Iterator[Pending]:
    """Oldest first. Each is claimed by one rename, and is free again later if the hook that took it was killed."""
    for folder in filter(_is_ours, _folders(project)):
        for name in sorted(scan(folder, suffixes=("",))):
            stem, kind, claimed, *_ = *name.split("."), "", ""
            if kind in (NOTE, NEWS) and not (claimed.isdecimal() and int(claimed) > time.time() - CLAIM_SECONDS):
                path = os.path.join(folder, f"{stem}.{kind}.{time.time():.0f}")
                try:
                    os.rename(os.path.join(folder, name), path)
                    with open(path, encoding="ascii") as file:
                        fields = json.load(file)
                except (OSError, ValueError):
                    continue  # A parallel hook was first.
                yield Pending(path, kind, fields)


def _folders(project: Project) -> list[str]:
    temporary = os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    elsewhere = os.path.join(temporary, f"leafnote-outbox-{digest(project.personal.folder)}{digest(project.top)}")
    return [*(os.path.join(folder, "outbox") for folder in (project.state_folder, project.in_git) if folder), elsewhere]


def _is_ours(folder: str) -> bool:
    if os.path.islink(folder) or not os.path.isdir(folder):
        return False
    status = os.stat(folder)
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
