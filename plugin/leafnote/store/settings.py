"""The settings of one memory folder, and those that hold for the project."""

import os

from leafnote.disk import stamp_of
from leafnote.formats.config import Config, ConfigFile, combined
from leafnote.languages import languages, match_language, template_roots
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.sources.memory_folder import CONFIG, MISNAMED_CONFIGS, MemoryFolder


def read_settings(project: Project, folder: MemoryFolder, known: ConfigFile | None = None) -> ConfigFile:
    """`known` serves while the files are unchanged."""
    available = languages(template_roots(project))
    stamp = hash((*(stamp_of(folder.path(file)) for file in (CONFIG, *MISNAMED_CONFIGS)), len(available)))
    if known and known.stamp == stamp:
        return known
    config = ConfigFile()
    if os.path.lexists(folder.path(CONFIG)):
        from leafnote.formats.config_check import read_config  # pydantic costs more than all else after an edit.

        config = read_config(folder.path(CONFIG), folder.named(CONFIG))
    for file in MISNAMED_CONFIGS:
        if os.path.lexists(folder.path(file)):
            config.problems.append(Problem("misnamed_config", file=folder.named(file), key=file))
    if (language := config.stated.get("language")) and not match_language(language, available):
        values = {"key": "language", "language": language, "available": ", ".join(available)}
        config.problems.append(Problem("unknown_language", file=folder.named(CONFIG), **values))
    config.stamp = stamp
    return config


def project_config(project: Project) -> Config:
    return combined(read_settings(project, folder) for folder in project.folders if not folder.below)


def project_language(project: Project) -> str:
    """Empty where there is no memory."""
    return project_config(project).language if project.has_memory else ""
