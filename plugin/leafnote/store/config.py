"""`config.yaml`: optional, and with a default for every key."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from leafnote.problem import Problem
from leafnote.project import CONFIG, Project
from leafnote.store import conflicts
from leafnote.store.document import LINE, change_lines
from leafnote.store.fields import Value, read_fields
from leafnote.store.files import about, line_end, read_optional, unix_lines, write_text
from leafnote.store.values import FLAGS, as_text, as_word
from leafnote.text.sizes import clip

MODES = {"capture": "auto", "triggers": "hold"}  # What `true` means for each.


class Caps(BaseModel):
    model_config = ConfigDict(extra="forbid")

    user: int = Field(default=10, ge=1)
    feedback: int = Field(default=30, ge=1)
    project: int = Field(default=20, ge=1)
    reference: int = Field(default=50, ge=1)


class Config(BaseModel):
    model_config = ConfigDict(extra="forbid")

    language: str = "en"
    caps: Caps = Caps()
    feedback_days: int = Field(default=90, ge=1, le=1_000_000)
    capture: Literal["auto", "hint", "off"] = "auto"
    triggers: Literal["hold", "context", "off"] = "hold"
    prompt_budget: int = Field(default=4000, ge=0)
    repeat_core: bool = False

    def cap(self, note_type: str) -> int:
        return int(getattr(self.caps, note_type))


def read_config(project: Project) -> tuple[Config, list[Problem]]:
    """The settings that are valid, with defaults for the rest, and what is wrong."""
    try:
        with about(CONFIG):
            text = unix_lines(read_optional(project.path(CONFIG)))
            if line := conflicts.first_marker(text):
                raise Problem("conflict", line=line)
            lines = ("" if line.strip() in ("---", "...", "{}") else line for line in text.split("\n"))
            settings = _plain(read_fields("\n".join(lines)))
    except Problem as problem:
        # The file may say `capture: off`, so nothing is captured until it can be read.
        return Config(capture="hint"), [problem]
    try:
        return Config.model_validate(settings), []
    except ValidationError as error:
        problems = [_drop(settings, item["loc"], item["type"] == "extra_forbidden") for item in error.errors()]
    if any(problem.values["key"] == "capture" for problem in problems):
        settings["capture"] = "hint"
    return Config.model_validate(settings), problems


def _plain(fields: Mapping[str, Value]) -> dict[str, Any]:
    """Even out spelling: letter case, `feedback-days`, `4,000`, and `false` for `off`."""
    settings: dict[str, Any] = {}
    for written, value in fields.items():
        key, word = written.lower().replace("-", "_").replace(" ", "_"), as_word(value)
        if isinstance(value, dict):
            settings[key] = _plain(value)
        elif word in FLAGS and word and key in MODES:
            settings[key] = MODES[key] if FLAGS[word] else "off"
        elif word:
            settings[key] = FLAGS.get(word, word) if key == "repeat_core" else word.replace(",", "")
    return settings


def _drop(settings: dict[str, Any], place: tuple[int | str, ...], unknown: bool) -> Problem:
    holder = settings["caps"] if len(place) > 1 else settings
    value = clip(as_text(str(holder.pop(str(place[-1])))), 40)
    key = ".".join(map(str, place))
    return Problem("unknown_setting" if unknown else "bad_setting", file=CONFIG, key=key, value=value)


def change_config(project: Project, changes: Mapping[str, object]) -> None:
    """Set some keys, and keep the rest of the file."""
    with about(CONFIG):
        old = read_optional(project.path(CONFIG))
        newline = line_end(old)
        lines = LINE.findall(old if old.endswith(newline) or not old else old + newline)
        start = next((number + 1 for number, line in enumerate(lines) if line.strip() == "---"), 0)
        write_text(project.path(CONFIG), "".join([*lines[:start], *change_lines(lines[start:], changes, newline)]))
