"""Find Claude Code's own auto memory for a project."""

import os
import re
import string
import struct
import unicodedata

from leafnote.hosts.claude import HOST as CLAUDE
from leafnote.hosts.jsonc import setting
from leafnote.memory.project import Project
from leafnote.system.disk import scan
from leafnote.system.git import Repository

LONGEST_SLUG = 200


def auto_memory_folder(project: Project) -> str:
    return _chosen_folder(project) or os.path.join(CLAUDE.own_folder(), "projects", slug(_owner(project)), "memory")


def auto_memory_files(project: Project) -> int:
    return len(scan(auto_memory_folder(project), depth=3))


def auto_memory_is_on(project: Project) -> bool:
    by_setting = setting(CLAUDE.settings_files(project.root), "autoMemoryEnabled") is not False
    return by_setting and os.environ.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY") != "1"


def auto_memory_may_be_shared(project: Project) -> bool:
    """Whether the folder may be another project's too: `~/商城` and `~/博客` get the same name."""
    owner = _owner(project)
    return not (_chosen_folder(project) or owner.isascii() or len(slug(owner)) > LONGEST_SLUG)


def slug(path: str) -> str:
    """Claude Code's folder name for a path. It is made in JavaScript, so it counts UTF-16 units."""
    encoded = unicodedata.normalize("NFC", path).encode("utf-16-le", "replace")
    units = [unit for (unit,) in struct.iter_unpack("<H", encoded)]
    name = re.sub("[^A-Za-z0-9]", "-", "".join(map(chr, units)))
    return name if len(name) <= LONGEST_SLUG else f"{name[:LONGEST_SLUG]}-{_short_hash(units)}"


def _short_hash(units: list[int]) -> str:
    """Java's string hash, without its sign, in base 36."""
    number = 0
    for unit in units:
        number = (number * 31 + unit) % 2**32
    number, digits = min(number, 2**32 - number), ""
    while number:
        number, digit = divmod(number, 36)
        digits = (string.digits + string.ascii_lowercase)[digit] + digits
    return digits or "0"


def _owner(project: Project) -> str:
    """The folder that the memory is named after. A worktree shares that of its repository."""
    repository = Repository(project.root)
    if repository.own == repository.common:
        return repository.top or project.root
    # A bare repository and a submodule have no checkout around their git folder.
    return repository.common.removesuffix(f"{os.sep}.git")


def _chosen_folder(project: Project) -> str:
    local, _, user = CLAUDE.settings_files(project.root)
    # A committed setting could name any folder of this machine, so only personal ones count.
    personal = [user] if Repository(project.root).tracks(local) else [local, user]
    chosen = setting(personal, "autoMemoryDirectory")
    return os.path.expanduser(chosen) if isinstance(chosen, str) else ""
