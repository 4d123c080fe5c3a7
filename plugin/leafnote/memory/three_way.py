"""Merge a template's file with the project's version: by key where it has keys, else line by line."""

import json
import os
import re
import tempfile
from datetime import date
from typing import Any

from leafnote.memory import tree
from leafnote.memory.document import change_body, change_fields, change_yaml, read_document
from leafnote.memory.places import MEMORY, TEMPLATES, TREE
from leafnote.memory.tree import core_key, read_assignments, read_core
from leafnote.memory.tree_writer import dump_assignments
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.git import Repository
from leafnote.text.data import read_object, read_yaml

ASSIGNMENTS, CORE = (f"{MEMORY}/{TREE}/{name}" for name in (tree.ASSIGNMENTS, tree.CORE))

Key = tuple[str, ...]
Keyed = dict[Key, Any]
DAY = re.compile(r"[12][0-9]{3}-[01][0-9]-[0-3][0-9]")
TEXT: Key = ()  # The body of a note or a leaf, or all of a file that has no keys.


def _has_fields(path: str) -> bool:
    return path.endswith(".md") and path.startswith(f"{MEMORY}/") and not path.startswith(f"{MEMORY}/{TEMPLATES}/")


def _is_yaml(path: str) -> bool:
    """Settings or wording. Any other is not ours to read."""
    return path.endswith(".yaml") and path.startswith(f"{MEMORY}/")


def is_shared_by_keys(path: str) -> bool:
    """Whether the project may have keys of its own in the file, which have nothing to do with the template's."""
    return path in (ASSIGNMENTS, CORE) or _is_yaml(path)


def keyed(path: str, text: str) -> Keyed:
    if path == ASSIGNMENTS:
        return {(name, leaf): True for name, leaves in read_assignments(text or "{}").items() for leaf in leaves}
    if path == CORE:
        return {(leaf,): True for leaf in read_core(text)} if text else {}
    if _is_yaml(path):
        if not isinstance(fields := read_yaml(text) or {}, dict):
            raise Problem("bad_catalog")
        return _flat(fields)
    document = read_document(text) if _has_fields(path) else None
    return _flat(document.fields) | {TEXT: document.body} if document else {TEXT: text}


def _flat(fields: dict[str, Any]) -> Keyed:
    flat: Keyed = {}
    for key, value in fields.items():
        flat |= {(key, inner): one for inner, one in value.items()} if isinstance(value, dict) else {(key,): value}
    return flat


def merge(path: str, base: str, ours: str, theirs: str) -> tuple[str, list[str]]:
    """The project's text with the template's changes, and the keys at which both changed and the project's stands."""
    was, mine, other = (keyed(path, text) for text in (base, ours, theirs))
    changes, kept = Keyed(), []
    for key in (key for key in was | other if was.get(key) != other.get(key) != mine.get(key)):
        if mine.get(key) == was.get(key):
            changes[key] = other.get(key)
        elif key == TEXT and (text := _merge_lines(was.get(key, ""), mine[key], other.get(key, ""))) is not None:
            changes[key] = text
        else:
            kept.append(".".join(key))
    if theirs and ours == base:
        return theirs, []
    return _changed(path, ours, mine, changes), kept


def overwrite(path: str, ours: str, theirs: str) -> str:
    """The project's text with every key of the template's."""
    mine = keyed(path, ours)
    changes = {key: value for key, value in keyed(path, theirs).items() if mine.get(key) != value}
    return _changed(path, ours, mine, changes) if ours else theirs


def _merge_lines(*versions: str) -> str | None:
    """None where the changes overlap."""
    with tempfile.TemporaryDirectory() as scratch:
        base, ours, theirs = paths = [os.path.join(os.path.realpath(scratch), name) for name in ("base", "ours", "new")]
        for path, text in zip(paths, versions, strict=True):
            files.write_text(path, text + "\n")
        is_clean = Repository(scratch).run("merge-file", ours, base, theirs) is not None
        return files.read_text(ours).removesuffix("\n") if is_clean else None


def _changed(path: str, text: str, old: Keyed, changes: Keyed) -> str:
    if not changes:
        return text
    present = [key for key, value in (old | changes).items() if value]
    if path == ASSIGNMENTS:
        return dump_assignments({name: sorted(key[1] for key in present if key[0] == name) for name, _ in present})
    if path == CORE:
        data: dict[str, Any] = read_object(text)
        return json.dumps(data | {core_key(data): [leaf for (leaf,) in present]}, indent=2, ensure_ascii=False) + "\n"
    fields: dict[str, Any] = {}
    for (key, *inner), value in ((key, _typed(value)) for key, value in changes.items() if key != TEXT):
        fields[key] = {**(fields.get(key) or {}), inner[0]: value} if inner else value
    if _is_yaml(path):
        return change_yaml(text, fields)
    if TEXT in changes:
        text = change_body(text, changes[TEXT]) if _has_fields(path) else changes[TEXT]
    return change_fields(text, fields) if fields else text


def _typed(value: Any) -> Any:
    """Every scalar was read as text, and would be written in quotes."""
    if isinstance(value, str) and re.fullmatch(r"true|false|0|[1-9][0-9]{0,8}", value):
        return json.loads(value)
    return date.fromisoformat(value) if isinstance(value, str) and DAY.fullmatch(value) else value
