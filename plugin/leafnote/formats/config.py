"""`config.yaml`: optional, and with a default for every key."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from leafnote.files import about, line_end, read_optional, unix_lines, write_text
from leafnote.formats import conflicts
from leafnote.formats.document import LINE, change_lines
from leafnote.formats.fields import Fields, Value, read_fields
from leafnote.formats.values import FLAGS, as_text, as_word
from leafnote.languages import languages, match_language, template_roots
from leafnote.problem import Problem
from leafnote.project import CONFIG, Project
from leafnote.text.plain import clip

WHEN_TRUE = {"capture": "auto", "triggers": "hold"}
# `4,000` is a number. `4.000` and `1,5` are not, since they mean different ones in different countries.
WHOLE_NUMBER = re.compile(r"\+?(\d{1,9}|\d{1,3}(?:[,_' ]\d{3}){1,2})(?:\.00?)?")
DOCUMENT_MARK = re.compile(r"(?:---|\.\.\.|\{\}|%YAML \S+)\s*+(?:#.*)?\s*")


Count = Annotated[int, Field(ge=1, le=1_000_000)]


class Caps(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    user: Count = 10
    feedback: Count = 30
    project: Count = 20
    reference: Count = 50


class Config(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    language: str = "en"
    caps: Caps = Caps()
    feedback_days: Count = 90
    capture: Literal["auto", "hint", "off"] = "auto"
    triggers: Literal["hold", "context", "off"] = "hold"
    prompt_budget: int = Field(default=4000, ge=0, le=1_000_000)
    repeat_core: bool = False

    def cap(self, note_type: str) -> int:
        return int(getattr(self.caps, note_type))


def read_config(project: Project) -> tuple[Config, list[Problem]]:
    """The settings that are valid, with defaults for the rest, and what is wrong."""
    try:
        with about(CONFIG):
            fields = _read_fields(unix_lines(read_optional(project.path(CONFIG))))
    except Problem as problem:
        # The file may say `capture: off`, so nothing is captured until it can be read.
        return Config(capture="hint"), [problem]
    config, problems = Config(), []
    for key, value in _flattened(fields):
        settings: dict[str, Any] = config.model_dump()
        outer, _, inner = key.rpartition(".")
        holder, name = (settings["caps"], inner) if outer == "caps" else (settings, key)
        if name not in holder:
            problems.append(Problem("unknown_setting", file=CONFIG, key=key))
        elif word := as_word(value):
            holder[name] = _typed(key, word)
            try:
                config = Config.model_validate(settings)
            except ValidationError:
                problems.append(Problem("bad_setting", file=CONFIG, key=key, value=clip(as_text(value), 40)))
                if key == "capture":
                    config.capture = "hint"
    if not match_language(config.language, available := languages(template_roots(project))):
        values = {"key": "language", "language": config.language, "available": ", ".join(available)}
        problems.append(Problem("unknown_language", file=CONFIG, **values))
    return config, problems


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
            yield next((known for known in Config.model_fields if key == known.replace("_", "")), key), value


def _typed(key: str, word: str) -> str | int:
    """The flag or the number that `word` spells, if it spells one."""
    if word in FLAGS and key in WHEN_TRUE:
        return WHEN_TRUE[key] if FLAGS[word] else "off"
    if word in FLAGS and key == "repeat_core":
        return FLAGS[word]
    digits = WHOLE_NUMBER.fullmatch(word)
    return int(re.sub(r"\D", "", digits[1])) if digits else word


def change_config(project: Project, changes: Mapping[str, object]) -> None:
    """Set some keys, and keep the rest of the file."""
    with about(CONFIG):
        old = read_optional(project.path(CONFIG))
        newline = line_end(old)
        lines = [line.rstrip("\r\n") + newline for line in LINE.findall(old) if not DOCUMENT_MARK.fullmatch(line)]
        write_text(project.path(CONFIG), "".join(change_lines(lines, changes, newline)))
