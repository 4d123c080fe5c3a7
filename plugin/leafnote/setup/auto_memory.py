"""Find Claude Code's own auto memory for a project."""

import os
import re
from contextlib import suppress

from leafnote.git import Repository
from leafnote.hosts import HOSTS
from leafnote.listing import scan
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.setup.registration import open_settings


def _setting(project: Project, key: str, *scopes: str) -> object:
    for scope in scopes:
        with suppress(Problem):
            if key in (settings := open_settings(project, HOSTS["claude"], scope).settings):
                return settings[key]
    return None


def auto_memory_folder(project: Project) -> str:
    repository = Repository(project.root)
    # A committed setting could name any folder of this machine, so only personal ones count.
    personal = ["user"] if repository.tracks(project.path(HOSTS["claude"].local_file)) else ["local", "user"]
    if isinstance(moved := _setting(project, "autoMemoryDirectory", *personal), str):
        return os.path.expanduser(moved)
    slug = re.sub("[^A-Za-z0-9]", "-", repository.main_checkout or project.root)
    return os.path.join(HOSTS["claude"].own_folder(), "projects", slug, "memory")


def auto_memory_files(project: Project) -> int:
    return len(scan(auto_memory_folder(project), depth=3))


def auto_memory_is_on(project: Project) -> bool:
    by_setting = _setting(project, "autoMemoryEnabled", "local", "team", "user") is not False
    return by_setting and os.environ.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY") != "1"
