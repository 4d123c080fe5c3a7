"""The names of the notes and rules that one person does not want. They are kept in the private layer, one a line."""

from leafnote import files
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.sources.memory_folder import MUTED
from leafnote.store.lock import locked


def read_mutes(project: Project) -> tuple[set[str], list[Problem]]:
    try:
        return _read(project), []
    except Problem as problem:
        return set(), [problem]


def _read(project: Project) -> set[str]:
    with files.about(project.private.named(MUTED)):
        return set(map(str.strip, files.read_optional(project.private.path(MUTED)).splitlines())) - {""}


def set_muted(project: Project, name: str, muted: bool) -> None:
    with locked(project.private):
        names = _read(project) | {name} if muted else _read(project) - {name}
        with files.about(project.private.named(MUTED)):
            files.write_text(project.private.path(MUTED), "".join(f"{name}\n" for name in sorted(names)))
