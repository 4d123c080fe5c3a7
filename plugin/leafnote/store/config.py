"""`config.yaml`: optional, and with a default for every key.

A hook reads it after every edit, and importing pydantic would take a third of that hook's time. So it is no model.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from leafnote.problem import Problem
from leafnote.project import CONFIG, Project
from leafnote.store import conflicts
from leafnote.store.document import LINE, change_lines
from leafnote.store.fields import Fields, Value, read_fields
from leafnote.store.files import about, line_end, read_optional, unix_lines, write_text
from leafnote.store.values import FLAGS, as_text, as_word
from leafnote.text.sizes import clip

CAPS = {"user": 10, "feedback": 30, "project": 20, "reference": 50}
MODES = {"capture": ("auto", "hint", "off"), "triggers": ("hold", "context", "off")}  # `true` means the first.
LEAST = {"feedback_days": 1, "prompt_budget": 0, **{f"caps.{note_type}": 1 for note_type in CAPS}}
MOST = 1_000_000
KEYS = ("language", "repeat_core", "caps", *MODES, *LEAST)
# `4,000` is a number. `4.000` and `1,5` are not, since they mean different ones in different countries.
WHOLE_NUMBER = re.compile(r"\+?(\d{1,9}|\d{1,3}(?:[,_' ]\d{3}){1,2})(?:\.00?)?")
DOCUMENT_MARK = re.compile(r"(?:---|\.\.\.|\{\}|%YAML \S+)\s*+(?:#.*)?\s*")


@dataclass
class Config:
    language: str = "en"
    caps: dict[str, int] = field(default_factory=CAPS.copy)
    feedback_days: int = 90
    capture: str = "auto"
    triggers: str = "hold"
    prompt_budget: int = 4000
    repeat_core: bool = False

    def cap(self, note_type: str) -> int:
        return self.caps[note_type]

    def model_dump(self, include: Collection[str] = KEYS) -> dict[str, Any]:
        """The settings as JSON values."""
        return {key: value for key, value in asdict(self).items() if key in include}


def read_config(project: Project) -> tuple[Config, list[Problem]]:
    """The settings that are valid, with defaults for the rest, and what is wrong."""
    try:
        with about(CONFIG):
            fields = _read_fields(unix_lines(read_optional(project.path(CONFIG))))
    except Problem as problem:
        # The file may say `capture: off`, so nothing is captured until it can be read.
        return Config(capture="hint"), [problem]
    settings: dict[str, Any] = {}
    problems = []
    for key, value in _flattened(fields):
        if key not in KEYS:
            problems.append(Problem("unknown_setting", file=CONFIG, key=key))
        elif (setting := _setting(key, as_word(value))) is not None:
            settings[key] = setting
        elif as_word(value):
            problems.append(Problem("bad_setting", file=CONFIG, key=key, value=clip(as_text(value), 40)))
            if key == "capture":
                settings[key] = "hint"
    caps = {note_type: settings.pop(f"caps.{note_type}", cap) for note_type, cap in CAPS.items()}
    return Config(caps=caps, **settings), problems


def _read_fields(text: str) -> Fields:
    if line := conflicts.first_marker(text):
        raise Problem("conflict", line=line)
    return read_fields("\n".join("" if DOCUMENT_MARK.fullmatch(line) else line for line in text.split("\n")))


def _flattened(fields: Fields, prefix: str = "") -> Iterator[tuple[str, Value]]:
    """Each value under a key such as `feedback_days` or `caps.user`, however that is spelled."""
    for written, value in fields.items():
        key = prefix + re.sub("[- ]", "_", written.lower())
        if key == "caps" and isinstance(value, dict):
            yield from _flattened(value, "caps.")
        else:
            yield next((known for known in KEYS if key == known.replace("_", "")), key), value


def _setting(key: str, word: str) -> str | int | None:
    """What `word` means for this key, or None if it means nothing."""
    if not word:
        return None
    if key in MODES:
        if word in FLAGS:
            return MODES[key][0] if FLAGS[word] else "off"
        return word if word in MODES[key] else None
    if key in LEAST and (digits := WHOLE_NUMBER.fullmatch(word)):
        number = int(re.sub(r"\D", "", digits[1]))
        return number if LEAST[key] <= number <= MOST else None
    if key == "repeat_core":
        return FLAGS.get(word)
    return word if key == "language" else None


def change_config(project: Project, changes: Mapping[str, object]) -> None:
    """Set some keys, and keep the rest of the file."""
    with about(CONFIG):
        old = read_optional(project.path(CONFIG))
        newline = line_end(old)
        lines = [line.rstrip("\r\n") + newline for line in LINE.findall(old) if not DOCUMENT_MARK.fullmatch(line)]
        write_text(project.path(CONFIG), "".join(change_lines(lines, changes, newline)))
