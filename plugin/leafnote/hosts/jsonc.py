"""Read the hosts' settings, which are JSON and in some hosts may have comments."""

import json
import os
import re

from leafnote.hosts.host import value_at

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
