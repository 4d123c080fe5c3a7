"""`export`, and the `import` of what it wrote: the user's own layers as one archive."""

import io
import os
import re
import zipfile
import zlib
from collections import defaultdict

import typer

from leafnote.commands import console
from leafnote.commands.console import Json, say, tell
from leafnote.hosts.git_setup import keep_out_of_git
from leafnote.memory.joining import Files, join, read_folder, without_reader, write_files
from leafnote.memory.keeping import CHECKOUTS, keep_whole, take_over
from leafnote.memory.memory import USER, WAIT_SECONDS
from leafnote.memory.places import PERSONAL, PRIVATE, MemoryFolder, is_note
from leafnote.memory.project import Project, private_folder
from leafnote.memory.writer import locked
from leafnote.problem import Problem
from leafnote.system import files

app = typer.Typer()

FORMAT = b"leafnote 3"  # The archive's comment.
LARGEST = 256 * 1024 * 1024  # When unpacked.
LONGEST_NAME = 255  # In bytes.
PART = r"[^./\\:\0][^/\\:\0]*"  # No part of a path can lead up, or name a drive.
MEMBER = re.compile(rf"({PERSONAL}|projects/{PART})/((?:{PART}/)*{PART}|\.generated\.json)")


@app.command()
def export(file: str, as_json: Json = False) -> None:
    project, packed, notes = console.memory(PRIVATE).project, io.BytesIO(), 0
    keys = os.listdir(private_folder("")) if os.path.isdir(private_folder("")) else []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = FORMAT
        for top in (PERSONAL, *(f"projects/{key}" for key in sorted({*keys, project.key}))):
            for path, data in sorted(read_folder(_place(project, top)).items()):
                if not MEMBER.fullmatch(name := f"{top}/{path}") or not name.isprintable():
                    raise Problem("not_portable", file=_place(project, top).named(path))
                archive.writestr(name, without_reader(path, data))
                notes += is_note(path)
    with files.about(file):
        if os.path.lexists(file) and not _is_ours(file):
            raise Problem("would_overwrite")
        if project.may_commit(os.path.realpath(file)):
            keep_out_of_git(project, os.path.realpath(file))
        files.write_bytes(os.path.realpath(file), packed.getvalue(), mode=0o600)
    console.report("exported", as_json, path=os.path.realpath(file), notes=notes)


def _place(project: Project, top: str) -> MemoryFolder:
    if top == PERSONAL or (key := top.partition("/")[2]) == project.key:
        return project.personal if top == PERSONAL else project.private
    return MemoryFolder(PRIVATE, private_folder(key), private_folder(key), project.top)


def _is_ours(file: str) -> bool:
    with open(file, "rb") as opened:
        return opened.read().endswith(FORMAT)


def is_archive(path: str) -> bool:
    """Also one that is damaged."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as opened:
        return path.lower().endswith(".zip") or opened.read(4) == b"PK\3\4"


def _unpack(file: str) -> dict[str, Files]:
    """All of it is checked before anything is written."""
    layers = defaultdict[str, dict[str, bytes]](dict)
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST:
                raise Problem("too_large", file=file, limit=LARGEST // 1024)
            folders = {name[: at.start()] for name in archive.namelist() for at in re.finditer("/", name)}
            # A damaged length in the list of members makes those that follow a comment.
            if damaged := archive.testzip() or next((one.filename for one in archive.infolist() if one.comment), ""):
                raise zipfile.BadZipFile(damaged)
            for name in (name for name in archive.namelist() if not name.endswith("/")):
                is_too_long = max(map(len, name.encode().split(b"/"))) > LONGEST_NAME
                if not (parts := MEMBER.fullmatch(name)) or name in folders or is_too_long:
                    raise Problem("foreign_archive", file=file, member=name)
                layers[parts[1]][parts[2]] = archive.read(name)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Problem("damaged_archive", file=file, reason=error) from None
    return dict(layers)


def import_archive(project: Project, file: str, yes: bool, as_json: bool) -> None:
    layers, own, unused = _unpack(file), f"projects/{project.key}", None
    # A project without a remote is named after its folder, which lies elsewhere on this machine.
    namesakes = [top for top in layers if top.startswith("projects/+") and top.endswith(own[own.rfind("+") :])]
    if own not in layers and len(namesakes) == 1 and not os.path.exists(_place(project, namesakes[0]).path(CHECKOUTS)):
        layers[own] = layers.pop(namesakes[0])
        unused = _place(project, namesakes[0])  # An import in another project may have written it.
    plans = [(place := _place(project, top), theirs, join(place, theirs)) for top, theirs in layers.items()]
    rows = [{"layer": one.layer, "folder": one.shown, "notes": sum(map(is_note, new))} for one, _, new in plans if new]
    for row in rows if not as_json else ():
        tell("import_into_folder", **row)
    if is_written := bool(rows) and (yes or (not as_json and typer.confirm(say("import_ask"), abort=True))):
        for place, theirs, _ in plans:
            with locked(place, WAIT_SECONDS[USER]):
                write_files(place, join(place, theirs))
        if unused:
            take_over(project, unused, {})
        keep_whole(project)
    if as_json:
        console.print_json({"source": file, "written": is_written, "layers": rows})
    else:
        count = sum(is_note(path) for _, _, new in plans for path in new)
        tell("imported", count=count, known=sum(is_note(path) for one in layers.values() for path in one) - count)
