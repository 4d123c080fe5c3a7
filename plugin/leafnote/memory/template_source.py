"""Fetch a company's template from a folder or a git URL, and remember where it came from. Nothing in it is run."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from leafnote.memory.places import MemoryFolder
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import bundled, digest, is_within, make_own_folder, own_folder, relative, scan
from leafnote.system.git import environment
from leafnote.text.languages import ENGLISH
from leafnote.text.wording import files_below

FETCH_SECONDS = 120
MOST_FILES = 1000
URL = re.compile(r"(?P<server>(?:https?|ssh|git|file)://[^/]*|\w[\w.-]*@\w[\w.-]*:)(?P<path>[^@]*)(?:@(?P<ref>.+))?")
# From a template's root. Anything else, such as its own README, is left out.
CATALOGS = "|".join(map(re.escape, scan(os.path.join(bundled("templates"), ENGLISH), suffixes=(".yaml",))))
PART = re.compile(rf"\w[\w-]*/(?:{CATALOGS}|(?:skills|\.agent)(?:/[^./\\][^/\\]*)+)")
# Other tools' folders, and what `init` writes by itself: a template often begins as a copy of a project's `.agent/`.
NOT_OURS = re.compile(
    r"[^/]+/\.agent/(?:(?:experiences|decisions|references)/|memory/(?:template|memory\.schema)\.json)"
)


@contextmanager
def fetched(source: str) -> Iterator[str]:
    """A temporary folder with the template's files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, (address, ref) = os.path.join(os.path.realpath(scratch), "template"), _split(source)
        if ref or URL.fullmatch(source):
            found = _from_git(address, ref, os.path.join(scratch, "git"))
        else:
            found = _from_folder(os.path.realpath(address))
        for number, (path, data) in enumerate(found):
            if number >= MOST_FILES:
                raise Problem("template_too_large", folder=without_credentials(source), limit=MOST_FILES)
            files.write_bytes(os.path.join(folder, path), data)
        if not os.path.isdir(folder):
            raise Problem("no_templates", folder=without_credentials(source))
        try:
            yield folder
        except Problem as problem:  # The user knows the file by its place in the source.
            problem.values["file"] = str(problem.values.get("file", "")).replace(folder, without_credentials(address))
            raise


def _split(source: str) -> tuple[str, str]:
    if url := URL.fullmatch(source):
        return url["server"] + url["path"], url["ref"] or ""
    folder, _, ref = source.rpartition("@")
    return (folder, ref) if os.path.isdir(folder) and not os.path.isdir(source) else (source, "")


def is_part(path: str) -> bool:
    return bool(PART.fullmatch(path)) and not NOT_OURS.match(path)


def _from_folder(folder: str) -> Iterator[tuple[str, bytes]]:
    for language in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
        for path in filter(is_part, files_below(folder, language)) if language[0] != "." else ():
            with files.about(os.path.join(folder, path)):
                yield path, files.read_text(os.path.join(folder, path), files.NOTE_LIMIT).encode()


def _from_git(address: str, ref: str, clone: str) -> Iterator[tuple[str, bytes]]:
    """Nothing is checked out, so no filter or hook runs. The user's settings apply, since they hold the login."""
    shown = without_credentials(address)
    variables = environment() | ({} if sys.stdin.isatty() else {"GIT_TERMINAL_PROMPT": "0"})

    def git(key: str, *arguments: str) -> bytes:
        try:
            command = ["git", "-c", f"core.hooksPath={os.devnull}", *arguments]
            return subprocess.run(command, env=variables, capture_output=True, timeout=FETCH_SECONDS, check=True).stdout
        except (OSError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode("utf-8", "replace").strip().partition("\n")[0]
            raise Problem(
                key, folder=shown, ref=ref, reason=without_credentials(said) or type(error).__name__
            ) from None

    git("template_unreachable", "clone", "--bare", "--quiet", "--template=", "--", address, clone)
    listing = git("template_ref", f"--git-dir={clone}", "ls-tree", "-rzl", "--end-of-options", ref or "HEAD")
    for line in filter(None, listing.decode("utf-8", "replace").split("\0")):
        (mode, _, blob, size), path = line.partition("\t")[0].split(), line.partition("\t")[2]
        if is_part(path):
            if not mode.startswith("100") or int(size) > files.NOTE_LIMIT:
                key = "too_large" if mode.startswith("100") else "symlink"
                raise Problem(key, file=f"{shown}/{path}", limit=files.NOTE_LIMIT // 1024)
            yield path, git("template_ref", f"--git-dir={clone}", "cat-file", "blob", blob)


def without_credentials(text: str) -> str:
    """Over HTTP a token may stand as the user, or in the query."""
    text = re.sub(r"(https?://)[^/\s]*@", r"\1", text)
    return re.sub(r"(?<=://)([^/:@\s]*):[^/\s]*(?=@)|\?[^@\s']*", r"\1", text) if "://" in text else text


def _remembered(place: MemoryFolder) -> str:
    return os.path.join(own_folder("STATE"), ".templates", digest(place.folder))


def record_source(place: MemoryFolder, source: str) -> str:
    """What the project may say of the source. A path of this machine is remembered on this machine alone."""
    if URL.fullmatch(source) and not source.startswith("file:"):
        return without_credentials(source)
    address, ref = _split(source)
    path = source if source.startswith("file:") else os.path.realpath(address) + (f"@{ref}" if ref else "")
    if place.policy.shared and is_within(path, place.base):
        return f"./{relative(path, place.base)}"
    make_own_folder(os.path.dirname(_remembered(place)))
    files.write_text(_remembered(place), path)
    return ""


def recorded_source(place: MemoryFolder, recorded: str) -> str:
    """A record may have come with a clone, so it cannot name a folder outside the project."""
    if URL.fullmatch(recorded) and not recorded.startswith("file:"):
        return recorded
    if recorded and is_within(path := os.path.realpath(os.path.join(place.base, recorded)), place.base):
        return path
    if not (source := files.read_optional(_remembered(place))):
        raise Problem("no_template_source", folder=place.shown)
    return source
