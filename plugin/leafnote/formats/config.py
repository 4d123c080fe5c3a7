"""`config.yaml`: optional, and with a default for every key."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from leafnote.files import line_end, read_optional, write_text
from leafnote.formats.document import LINE, change_lines
from leafnote.problem import Problem
from leafnote.vocabulary import TEAM, TYPES

DOCUMENT_MARK = re.compile(r"(?:---|\.\.\.|\{\}|%YAML \S+)\s*+(?:#.*)?\s*")
DEFAULT_CAPS = dict(zip(TYPES, (10, 30, 20, 50), strict=True))


@dataclass
class Config:
    language: str = "en"
    caps: dict[str, int] = field(default_factory=DEFAULT_CAPS.copy)
    feedback_days: int = 90
    capture: str = "auto"
    automatic_notes: str = TEAM
    triggers: str = "hold"
    start_budget: int = 8000
    prompt_budget: int = 4000
    repeat_core: bool = False
    rule_files: bool | list[str] = True

    def cap(self, note_type: str) -> int:
        return self.caps[note_type]


@dataclass
class ConfigFile:
    """What one file validly states, under keys such as `feedback_days` and `caps.user`, and what is wrong with it."""

    stated: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    stamp: int = 0


def combined(files: Iterable[ConfigFile]) -> Config:
    """Each setting from the first file that states it."""
    stated = {key: value for file in reversed(list(files)) for key, value in file.stated.items()}
    caps = {note_type: stated.pop(f"caps.{note_type}", cap) for note_type, cap in DEFAULT_CAPS.items()}
    return Config(caps=caps, **stated)


def change_config(path: str, changes: Mapping[str, object]) -> None:
    """Set some keys, and keep the rest of the file."""
    old = read_optional(path)
    newline = line_end(old)
    lines = [line.rstrip("\r\n") + newline for line in LINE.findall(old) if not DOCUMENT_MARK.fullmatch(line)]
    write_text(path, "".join(change_lines(lines, changes, newline)))
