"""Take note of all that the cache is compiled from, without opening a file. Every hook does this first."""

from __future__ import annotations

import os
import sys
import time

from leafnote import databases, launcher
from leafnote.disk import PACKAGE, STAMPED, bundled, scan, stamp_of
from leafnote.sources.memory_folder import MUTED, TEMPLATES
from leafnote.text.plain import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.disk import Stamps
    from leafnote.project import Project

# The parts that only use the cache. A change to any other code starts a new one, so no cache needs a migration.
ONLY_USING = ("actions", "cli", "doctor", "events", "session", "setup", "view", "templates", "stub_data", "__pycache__")
GIT_VARIABLES = ("GIT_CONFIG_PARAMETERS", "GIT_CONFIG_VALUE_0")  # They can set `user.name`.


def cache_path(project: Project) -> str:
    parts = [f"{PACKAGE}/{name}" for name in os.listdir(PACKAGE) if "." not in name and name not in ONLY_USING]
    files = (entry for folder in (PACKAGE, *parts) for entry in os.scandir(folder) if entry.is_file())
    return databases.locate(project.local_folder(), "cache", str(sum(hash(STAMPED(file.stat())) for file in files)))


class Survey:
    """`signature` changes with anything that the cache is compiled from, and `texts` with the templates alone.

    `layout` changes like `signature`, except when notes that were there are edited.
    """

    def __init__(self, project: Project) -> None:
        sources, repository = project.sources, project.repository
        self.stamps = {source.id: source.stamps() for source in sources}
        roots = (bundled("templates"), project.main.path(TEMPLATES))
        templates = (_summary(scan(root, suffixes=(".yaml",), depth=1)) for root in roots)
        self.texts = repr((*templates, os.environ.get("LEAFNOTE_LANG")))
        files = [(one.id, digest("/".join(self.stamps[one.id])), _summary(one.other_stamps())) for one in sources]
        user = (
            *map(stamp_of, [project.private.path(MUTED), *repository.config_files()]),
            *map(os.environ.get, GIT_VARIABLES),
        )
        circumstances = (
            time.localtime()[:3],
            repository.merging,
            project.has_memory,
            launcher.on_path(),
            sys.executable,
        )
        self.layout = repr((files, user, circumstances, self.texts))
        self.signature = f"{self.layout} {[hash(tuple(stamps.values())) for stamps in self.stamps.values()]}"


def _summary(stamps: Stamps) -> str:
    return f"{digest('/'.join(stamps))}{hash(tuple(stamps.values())):x}"
