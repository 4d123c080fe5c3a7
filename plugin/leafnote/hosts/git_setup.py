"""What `init` sets up in git: the merge driver, and keeping personal settings out of commits."""

import os

from leafnote.memory.places import MEMORY, SHARED_TREE
from leafnote.memory.project import Project
from leafnote.system import files, launcher
from leafnote.system.git import Repository, escaped

DRIVER = "merge.leafnote"
ATTRIBUTES = ["MEMORY.md merge=leafnote", "v3/data/assignments.json merge=leafnote"]
MARK = "# leafnote: names a path of this machine"


def driver_command() -> str:
    """If leafnote is gone or cannot read a side, git merges as it would have."""
    return f"{launcher.through_python().replace('%', '%%')} merge-driver %O %A %B || git merge-file %A %O %B"


def has_driver(repository: Repository) -> bool:
    return (repository.run("config", f"{DRIVER}.driver") or "").startswith(driver_command().partition(" -E")[0])


def set_up_driver(project: Project) -> bool:
    """Says whether anything changed. The driver itself is per clone: git never takes it from a repository."""
    changed = _add_lines(project.path(f"{MEMORY}/.gitattributes"), ATTRIBUTES)
    if project.main.tree_folder()[0] == "project":
        changed |= _add_lines(project.path(f"{SHARED_TREE}/.gitattributes"), ["assignments.json merge=leafnote"])
    repository = Repository(project.root)
    if repository.top and not has_driver(repository):
        changed |= repository.run("config", "--local", f"{DRIVER}.driver", driver_command()) is not None
    return changed


def remove_driver(project: Project) -> bool:
    return Repository(project.root).run("config", "--local", "--remove-section", DRIVER) is not None


def _ignoring(project: Project, path: str) -> tuple[str, list[str]]:
    """The file and the lines that keep `path` out of git, also in a folder that is no repository yet."""
    repository = Repository(project.root)
    if not repository.top:
        return os.path.join(os.path.dirname(path), ".gitignore"), [MARK, f"/{os.path.basename(path)}"]
    relative = os.path.relpath(path, repository.top).replace(os.sep, "/")
    return os.path.realpath(os.path.join(repository.common, "info", "exclude")), [MARK, f"/{escaped(relative)}"]


def keep_out_of_git(project: Project, path: str) -> None:
    file, lines = _ignoring(project, path)
    with files.about(project.shown(file)):
        text = files.read_optional(file)
        if lines[-1] not in files.unix_lines(text).split("\n"):
            files.write_text(file, _appended(text, lines))


def shows_in_git(project: Project, path: str) -> bool:
    """True even after `keep_out_of_git` if a `!` line of a .gitignore names the file, since that line wins."""
    repository = Repository(project.root)
    return bool(repository.top) and not repository.ignores(path)


def let_into_git(project: Project, path: str) -> None:
    """Undo `keep_out_of_git`."""
    file, lines = _ignoring(project, path)
    with files.about(project.shown(file)):
        text = files.read_optional(file)
        rest = text.replace(files.with_line_ends_of(text, "\n".join([*lines, ""])), "")
        if rest and rest != text:
            files.write_text(file, rest)
        elif text and not rest:
            files.delete(file)


def _add_lines(file: str, lines: list[str]) -> bool:
    with files.about(file):
        text = files.read_optional(file)
        if missing := [line for line in lines if line not in files.unix_lines(text).split("\n")]:
            files.write_text(file, _appended(text, missing))
    return bool(missing)


def _appended(text: str, lines: list[str]) -> str:
    newline = files.line_end(text)
    if text and not text.endswith(newline):
        text += newline
    return text + "".join(line + newline for line in lines)
