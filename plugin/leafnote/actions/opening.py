"""Open a project for a command or the API. Unlike a hook, these always look below its root for more sources."""

import os

from leafnote.problem import Problem
from leafnote.project import Project, project_at
from leafnote.store.settings import project_config
from leafnote.vocabulary import PERSONAL, PRIVATE


def open_project(start: str, layer: str = "") -> Project:
    """A caller that names one of the user's own layers needs no memory to be there yet."""
    project = project_at(start)
    if not project.folders and layer not in (PRIVATE, PERSONAL):
        raise Problem("no_memory", folder=os.path.abspath(start))
    project.search(project_config(project).rule_files)
    return project
