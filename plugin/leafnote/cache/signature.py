"""Take note of all that the cache is compiled from, without opening a file. Every hook does this first."""

from __future__ import annotations

import os
import time

from leafnote.memory.places import MUTED
from leafnote.memory.project import Project
from leafnote.system.disk import IS_INSTALLED, Stamps, bundled, digest, scan, stamp_of

GIT_VARIABLES = ("GIT_CONFIG_PARAMETERS", "GIT_CONFIG_VALUE_0")  # They can set `user.name`.


def templates_stamp(project: Project) -> str:
    """In brackets, so that it can be told at the end of another stamp even when there is no folder to stamp."""
    roots = (root for root in project.template_roots if not (IS_INSTALLED and root == bundled("templates")))
    return f"[{' '.join(_summary(scan(root, suffixes=('.yaml',), depth=1)) for root in roots)}]"


class Signature:
    """What the cache is compiled from, taken without opening a file.

    `whole` changes with any of it, and `texts` with the templates alone. `layout` changes like `whole`, except when
    notes that were there are edited.
    """

    def __init__(self, project: Project) -> None:
        sources, repository = project.sources, project.repository
        self.stamps = {source.id: source.stamps() for source in sources}
        self.texts = f"{os.environ.get('LEAFNOTE_LANG')} {templates_stamp(project)}"
        files = [(one.id, digest("/".join(self.stamps[one.id])), _summary(one.other_stamps())) for one in sources]
        user = (
            *map(stamp_of, [project.private.path(MUTED), *repository.config_files()]),
            *map(os.environ.get, GIT_VARIABLES),
        )
        circumstances = (time.localtime()[:3], repository.merging, project.has_memory)
        self.layout = repr((files, user, circumstances, self.texts))
        edits = [hash(tuple(stamps.values())) for stamps in self.stamps.values()]
        self.whole = f"{self.layout} {edits} {own_stamps(project)}"


def own_stamps(project: Project) -> list[int]:
    """They change when the private layer comes or goes, and whenever any home has written to this clone's copy."""
    return [stamp_of(place.folder) for place in (project.private, project.copy) if place]


def _summary(stamps: Stamps) -> str:
    return f"{digest('/'.join(stamps))}{hash(tuple(stamps.values())):x}"
