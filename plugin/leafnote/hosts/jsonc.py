"""Read and edit a host's JSON settings, and leave the rest of them as it is, comments and layout included."""

import json
import os
import re
from typing import NamedTuple

from leafnote.system import files
from leafnote.text.plain import value_at

STRING = r'"(?:[^"\\]|\\.)*+"'
STRING_OR_COMMENT = re.compile(rf"({STRING})|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
LARGEST = 8 * 1024 * 1024


def blank_comments(text: str) -> str:
    """Plain JSON, in which everything else keeps its line and offset."""
    return STRING_OR_COMMENT.sub(lambda found: found[1] or re.sub(r"[^\r\n]", " ", found[0]), text)


def comments_in(text: str) -> list[str]:
    return [found[0] for found in STRING_OR_COMMENT.finditer(text) if not found[1]]


def setting(paths: list[str], *keys: str) -> object:
    """The value in the first file that has one. A file that cannot be read has none, for the host too."""
    for path in filter(os.path.isfile, paths):
        try:
            with open(path, encoding="utf-8-sig") as file:
                value = value_at(json.loads(blank_comments(file.read(LARGEST))), *keys)
        except (OSError, ValueError, RecursionError):
            continue
        if value is not None:
            return value
    return None


Path = tuple[str | int, ...]  # The keys and list positions that lead to a value.

SIGNIFICANT = re.compile(r"[^\s,:]")
DECODER = json.JSONDecoder()


class Member(NamedTuple):
    """An item of a list, or a key with its value, by its offsets in the text."""

    key: str | int
    start: int
    value: int
    end: int


class JsonEditor:
    def __init__(self, text: str) -> None:
        self.newline = files.line_end(text)
        self.text = text if blank_comments(text).strip() else f"{text.strip()}{self.newline}{{}}{self.newline}".lstrip()
        indent = re.search(r'\n([ \t]+)"', text)
        self.indent = indent[1] if indent else "  "

    def get(self, path: Path = ()) -> object:
        """None if there is no such value."""
        start = self._find(path)
        return None if start is None else DECODER.raw_decode(blank_comments(self.text), start)[0]

    def add(self, path: Path, value: object) -> None:
        """Add a key that is not there yet, and the objects that lead to it."""
        if self._find(path[:-1]) is None:
            self.add(path[:-1], {path[-1]: value})
        else:
            self._insert(path[:-1], f"{json.dumps(path[-1])}: ", value)

    def append(self, path: Path, item: object) -> None:
        if self._find(path) is None:
            self.add(path, [item])
        else:
            self._insert(path, "", item)

    def remove(self, path: Path) -> None:
        """Remove a value, and then each list or object that this leaves empty."""
        members, close = self._members(path[:-1])
        if len(members) == 1 and len(path) > 1:
            self.remove(path[:-1])
            return
        place = max(number for number, member in enumerate(members) if member.key == path[-1])
        gone, plain = members[place], blank_comments(self.text)
        before, after = self.text[: gone.start], self.text[gone.end :]
        if place + 1 < len(members):
            comma = plain.index(",", gone.end)
            after = self.text[gone.end : comma] + self.text[comma + 1 :]
        elif place:
            comma = plain.index(",", members[place - 1].end)
            before = self.text[:comma] + self.text[comma + 1 : gone.start]
        line_start = self.newline + self.indent * len(path)
        kept = before.rstrip() + "".join(line_start + text for text in comments_in(self.text[gone.start : gone.end]))
        # What stood on the removed line must not become part of a comment on the line before.
        needs_break = blank_comments(f"{kept}x").endswith(" ") and not after.startswith(("\r", "\n"))
        is_empty = kept.strip() == "{" and not self.text[gone.end : close].strip()
        self.text = kept + line_start * needs_break + (after.lstrip() if is_empty else after)

    def _insert(self, path: Path, label: str, value: object) -> None:
        members, close = self._members(path)
        head = self.text[:close].rstrip()
        tail = self.text[len(head) :]
        if members:
            head = f"{head[: members[-1].end]},{head[members[-1].end :]}"
        elif len(head) == close:
            tail = self.newline + self.indent * len(path) + tail
        member = "\n" + label + json.dumps(value, indent=self.indent, ensure_ascii=False)
        self.text = head + member.replace("\n", self.newline + self.indent * (len(path) + 1)) + tail

    def _find(self, path: Path) -> int | None:
        """Where the value starts."""
        if not path:
            return _next_token(blank_comments(self.text), 0)
        members, _ = self._members(path[:-1])
        return {member.key: member.value for member in members}.get(path[-1])

    def _members(self, path: Path) -> tuple[list[Member], int]:
        """Those of a list or an object, and where its closing bracket is. Any other value has none."""
        plain, start = blank_comments(self.text), self._find(path)
        if start is None or plain[start] not in "[{":
            return [], 0
        members: list[Member] = []
        at = _next_token(plain, start + 1)
        while plain[at] not in "]}":
            key, value = len(members), at
            if plain[start] == "{":
                key, after_key = DECODER.raw_decode(plain, at)
                value = _next_token(plain, after_key)
            members.append(Member(key, at, value, DECODER.raw_decode(plain, value)[1]))
            at = _next_token(plain, members[-1].end)
        return members, at


def _next_token(plain: str, start: int) -> int:
    found = SIGNIFICANT.search(plain, start)
    return found.start() if found else len(plain)
