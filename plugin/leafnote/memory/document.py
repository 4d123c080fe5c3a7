"""A Markdown file with frontmatter: read it, write a new one, or change single fields of an old one."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from leafnote.memory.fields import KEY, OWN_KEYS, Fields, KeyLines, as_word, dedent, entries, indentation, read_fields
from leafnote.memory.places import TYPES
from leafnote.problem import Problem
from leafnote.system.files import line_end, unix_lines
from leafnote.text.data import read_yaml

OURS, BASE, THEIRS, END = "<<<<<<<", "|||||||", "=======", ">>>>>>>"


def _marker(line: str) -> str:
    return line[:7] if line[:7] in (OURS, BASE, THEIRS, END) and not line[7:8].strip() else ""


def first_marker(text: str) -> int:
    """The number of the line that opens a conflict, or 0. One shown inside a code fence is an example."""
    if OURS not in text:
        return 0
    opened, fenced = 0, False
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(("```", "~~~")) and not opened:
            fenced = not fenced
        elif _marker(line) == OURS and not fenced:
            opened = number
        elif _marker(line) == END and opened:
            return opened
    return 0


def sides(text: str) -> tuple[str, str]:
    """Our version and theirs of a file with markers."""
    ours: list[str] = []
    theirs: list[str] = []
    within = END
    for line in text.split("\n"):
        marker = _marker(line)
        if marker == OURS or (marker and within != END):
            within = marker
            continue
        if within in (OURS, END):
            ours.append(line)
        if within in (THEIRS, END):
            theirs.append(line)
    return "\n".join(ours), "\n".join(theirs)


# Editors turn dashes into long ones, and joining files leaves a byte order mark behind.
FENCE = re.compile(r"[\s\ufeff\u200b]*+(?:[-–—－]{3,}+|—-?)\s*+")
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
RULE_KEYS = {"globs", "alwaysapply", "applyto", "paths"}  # In a rule file, one of these may be the only field.


@dataclass
class Document:
    fields: Fields
    body: str


def read_document(text: str) -> Document:
    text = unix_lines(text)
    if line := first_marker(text):
        raise Problem("conflict", line=line)
    lines = text.split("\n")
    start, end = _header(lines)
    fields = read_fields("\n".join(lines[start:end]), start + 1)
    if not end:
        return Document({}, _trimmed(lines))
    above = [line for line in lines[:start] if line.strip() and not FENCE.fullmatch(line)]
    return Document(fields, _trimmed(above + lines[end + 1 :]))


def _header(lines: list[str]) -> tuple[int, int]:
    """Where the frontmatter's fields start and end; (0, 0) with no frontmatter."""
    first = next((number for number, line in enumerate(lines) if line.strip()), None)
    if first is None:
        return 0, 0
    if not FENCE.fullmatch(lines[first]):
        return _displaced(lines, first + 1 if lines[first].startswith(("```md", "```markdown")) else first) or (0, 0)
    start, end = _closed(lines, first + 1)
    return (end == start and _displaced(lines, end + 1)) or (start, end)  # The opening fence may stand twice.


def _displaced(lines: list[str], at: int) -> tuple[int, int] | None:
    """A frontmatter below a title or a comment, or with no opening fence."""
    for number in range(at, len(lines)):
        if lines[number].strip() and not lines[number].startswith(("#", "<!--")):
            with suppress(Problem):
                is_fenced = bool(FENCE.fullmatch(lines[number]))
                start, end = _closed(lines, number + is_fenced)
                if end and _is_frontmatter(lines[start:end], is_fenced):
                    return start, end
            break
    return None


def _is_frontmatter(lines: list[str], is_fenced: bool) -> bool:
    """Prose has lines such as `Name: web-1` and `Type: t3.large` too, so it takes signs that prose lacks."""
    fields = read_fields("\n".join(lines))
    is_lower_case = all(line[:1] == line[:1].lower() for line in lines)
    is_compact = all(line.strip() for line in lines)
    if is_lower_case and is_fenced and fields.keys() & RULE_KEYS:
        return True
    if len(fields.keys() & OWN_KEYS) < 2:
        return False
    is_described = is_compact and "description" in fields
    if as_word(fields.get("type")).removesuffix("s") in TYPES:
        return is_fenced or is_lower_case or is_described
    return is_lower_case and (is_fenced or (is_described and "type" not in fields))


def _closed(lines: list[str], start: int) -> tuple[int, int]:
    """`start` and the line of the closing fence, or (0, 0) if what starts there is no frontmatter."""
    # A fence that is indented further than the fields belongs to one of their values.
    margin = next((len(indentation(line)) for line in lines[start:] if line.strip()), 0)
    fields_seen = comments_seen = False
    for number in range(start, len(lines)):
        line = lines[number].rstrip()
        if line == "..." or (FENCE.fullmatch(line) and len(indentation(line)) <= margin + 1):
            return (start, number) if fields_seen or not comments_seen else (0, 0)
        if line.lstrip().startswith("#"):
            comments_seen = True
        elif KEY.fullmatch(line.lstrip(" \t\u00a0\u3000{")):
            fields_seen = True
        elif line not in ("", "{", "```yaml") and not fields_seen:
            break  # The dashes were a horizontal rule.
    if fields_seen:
        raise Problem("unclosed")
    return 0, 0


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
_Dumper.add_multi_representer(date, _Dumper.represent_date)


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
    start, end = _header([line.rstrip("\r\n") for line in lines])
    if not end:
        lines, start, end = [f"---{newline}", f"---{newline}", newline, *lines], 1, 1
    before, header = read_document(text).fields, lines[start:end]
    if "".join(header).lstrip().startswith("{"):  # As JSON.
        header = [line + newline for key, value in before.items() for line in _dumped(key, value)]
    changed = "".join([*lines[:start], *_change_lines(header, changes, newline), *lines[end:]])
    # Among unevenly indented lines, a change could make a field part of its neighbour.
    after = read_document(changed).fields
    if any(before.get(key) != after.get(key) for key in (before.keys() | after.keys()) - changes.keys()):
        raise Problem("uneven_fields")
    return changed


def change_body(text: str, body: str) -> str:
    """A title above the frontmatter counts as part of the body, so it does not stay there."""
    lines = text.split("\n")
    start, end = _header(lines)
    return "\n".join(["---", *lines[start:end], "---", "", body, ""] if end else [body, ""])


def change_yaml(text: str, changes: Mapping[str, object]) -> str:
    """Like `change_fields`, for a file that is all YAML."""
    newline, whole = line_end(text), read_yaml(text)
    if isinstance(whole, dict) and text.lstrip().removeprefix("---").lstrip().startswith("{"):  # As JSON.
        text = dump_fields(whole) if whole else ""
    lines = [line.rstrip("\r\n") + newline for line in LINE.findall(text) if line.rstrip() not in ("---", "...")]
    return "".join(_change_lines(lines, changes, newline))


def _change_lines(lines: list[str], changes: Mapping[str, object], newline: str) -> list[str]:
    """Apply `changes` to `key: value` lines. A mapping changes only the keys that it names."""
    for key, value in changes.items():
        found = entries(dedent(lines))
        margin = min((indentation(lines[entry.start]) for entry in found), key=len, default="")
        first, *repeats = [entry for entry in found if entry.key == key] or [KeyLines(key, "", len(lines), len(lines))]
        old = lines[first.start : first.end]
        new = _changed_mapping(key, old, value, newline) if isinstance(value, dict) else None
        if new is None:
            new = [margin + line + newline for line in _dumped(key, _merged(key, old, value))]
        dropped = {number for entry in repeats for number in range(entry.start, entry.end)}
        after = [lines[number] for number in range(first.end, len(lines)) if number not in dropped]
        lines = [*lines[: first.start], *new, *after]
    return lines


def _changed_mapping(key: str, old: list[str], changes: Mapping[str, object], newline: str) -> list[str] | None:
    """The lines of a block mapping after `changes`, or None if `old` is no such mapping."""
    if len(old) < 2 or "{" in old[0] or not isinstance(_read_value(key, old), dict):
        return None
    below = _change_lines(old[1:], changes, newline)
    return [old[0], *below] if below else []


def _merged(key: str, old: list[str], value: object) -> object:
    if not isinstance(value, dict):
        return value
    earlier = _read_value(key, old)
    merged = {**(earlier if isinstance(earlier, dict) else {"earlier": earlier or None}), **value}
    return {name: item for name, item in merged.items() if item is not None} or None


def _read_value(key: str, lines: list[str]) -> object:
    return read_fields(unix_lines("".join(lines))).get(key)


def _dumped(key: str, value: object) -> list[str]:
    return [] if value is None else dump_fields({key: value}).split("\n")
