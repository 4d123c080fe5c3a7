"""A Markdown file with frontmatter: read it, write a new one, or change single fields of an old one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from leafnote.problem import Problem
from leafnote.store import conflicts
from leafnote.store.fields import KEY, Fields, dedent, entries, read_fields
from leafnote.store.files import line_end, unix_lines

FENCE = re.compile(r"\s*-{3,}\s*")
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass
class Document:
    fields: Fields
    body: str


def read_document(text: str) -> Document:
    text = unix_lines(text)
    if line := conflicts.first_marker(text):
        raise Problem("conflict", line=line)
    lines = text.split("\n")
    start, end = _header(lines)
    fields = read_fields("\n".join(lines[start:end]), start + 1)
    rest = lines[end + 1 :] if end else lines
    return Document(fields, _trimmed(_without_copy(rest, fields)))


def _header(lines: list[str]) -> tuple[int, int]:
    """Where the lines between the fences start and end; (0, 0) with no frontmatter."""
    written = (number for number, line in enumerate(lines) if line.strip())
    opening = next(written, 0)
    if not lines or not FENCE.fullmatch(lines[opening]):
        return 0, 0
    fields_seen = False
    for number in written:
        line = lines[number].rstrip()
        if re.fullmatch(r"-{3,}|\.\.\.", line) or line == lines[opening].rstrip():
            return (opening + 1, number) if fields_seen or number == opening + 1 else (0, 0)
        fields_seen = fields_seen or bool(KEY.fullmatch(line.strip()))
        if not fields_seen and not line.lstrip().startswith("#"):
            break  # The dashes were a horizontal rule.
    if fields_seen:
        raise Problem("unclosed")
    return 0, 0


def _without_copy(lines: list[str], fields: Fields) -> list[str]:
    """Agents sometimes write the frontmatter twice. The copy is no part of the body."""
    try:
        start, end = _header(lines)
        copy = read_fields("\n".join(lines[start:end]))
    except Problem:
        return lines
    return lines[end + 1 :] if copy and copy.items() <= fields.items() else lines


def _trimmed(lines: list[str]) -> str:
    """Without the blank lines around it, and with the first line's indentation."""
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    return "\n".join(lines[first:]).rstrip()


class _Dumper(yaml.SafeDumper):
    """Block mappings, inline lists and no anchors: the subset that cortex-agent's validator reads."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=True)


_Dumper.add_representer(list, _Dumper.represent_list)


def dump_fields(fields: Mapping[str, object]) -> str:
    return yaml.dump(dict(fields), Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**9).rstrip("\n")


class _OneLineValues(YAMLHandler):
    def export(self, metadata: dict[str, object], **kwargs: object) -> str:
        return dump_fields(metadata)


def write_document(fields: Mapping[str, object], body: str) -> str:
    post = frontmatter.Post(body, _OneLineValues())
    post.metadata.update(fields)
    return frontmatter.dumps(post) + "\n"


def change_fields(text: str, changes: Mapping[str, object]) -> str:
    """Set frontmatter fields, or remove those set to None. Every other line stays as it is."""
    lines, newline = LINE.findall(text), line_end(text)
    start, end = _header(lines)
    if not end:
        lines, start, end = [f"---{newline}", f"---{newline}", newline, *lines], 1, 1
    return "".join([*lines[:start], *change_lines(lines[start:end], changes, newline), *lines[end:]])


def change_lines(lines: list[str], changes: Mapping[str, object], newline: str) -> list[str]:
    """Apply `changes` to `key: value` lines. A mapping changes only the keys that it names."""
    for key, value in changes.items():
        plain = dedent(lines)
        found = [entry for entry in entries(plain) if entry.key == key]
        start, end = (found[0].start, found[0].end) if found else (len(lines), len(lines))
        if found and isinstance(value, dict):
            old = read_fields("\n".join(plain[start:end]))[key]
            if isinstance(old, dict) and not found[0].inline.startswith("{"):
                lines = [*lines[: start + 1], *change_lines(lines[start + 1 : end], value, newline), *lines[end:]]
                continue
            value = {**old, **value} if isinstance(old, dict) else value
        if isinstance(value, dict):
            value = {name: item for name, item in value.items() if item is not None} or None
        margin = next((line[: len(line) - len(line.lstrip())] for line in lines if KEY.match(line.strip())), "")
        written = [] if value is None else dump_fields({key: value}).split("\n")
        copies = {number for entry in found for number in range(entry.start, entry.end)}
        after = [line for number, line in enumerate(lines) if number >= end and number not in copies]
        lines = [*lines[:start], *(margin + line + newline for line in written), *after]
    return lines
