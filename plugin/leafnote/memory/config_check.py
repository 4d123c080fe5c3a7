"""Read and validate a `config.yaml`. This imports pydantic, so it runs only for a file that has changed."""

import re
from difflib import get_close_matches
from typing import Annotated, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from leafnote.memory.config import CONFIG_LIMIT, ConfigFile
from leafnote.memory.document import first_marker
from leafnote.memory.fields import FLAGS, as_text
from leafnote.memory.places import TYPES
from leafnote.problem import Problem
from leafnote.system.files import about, read_optional, unix_lines
from leafnote.text.data import LOADER, Value, read_yaml
from leafnote.text.plain import clip

Count = Annotated[int, Field(ge=1, le=1_000_000)]
Budget = Annotated[int, Field(ge=0, le=1_000_000)]
# A pattern stays inside the repository, and names files rather than a word that was meant as a switch.
# It has at most two `**`, and two `*` in one name, since each multiplies the work of a match that fails.
RULE_PATTERN = re.compile(r"^(?![/~:])(?!(.*/)?\.\.(/|$))(?!.*\*[^/*]+\*+[^/*]+\*)(?!(.*\*\*){3}).*[./*]")
RulePattern = Annotated[str, Field(max_length=200, pattern=RULE_PATTERN)]
# What counts while a key cannot be read. It may have said to save nothing.
CAUTIOUS = {"capture": "hint", "reader": "off"}


def _switch(when_on: str) -> BeforeValidator:
    """YAML's `off` is a flag, so tools write it back as `false`."""

    def read(value: Value) -> str:
        word = as_text(value).lower()
        return (when_on if FLAGS[word] else "off") if word in FLAGS else word

    return BeforeValidator(read)


class Stated(BaseModel):
    """What one file may say. `Config` has the defaults."""

    language: Annotated[str, Field(max_length=40)] | None = None
    caps: dict[Literal[TYPES], Count] | None = None  # type: ignore[valid-type]
    feedback_days: Count | None = None
    capture: Annotated[Literal["auto", "hint", "off"], _switch("auto")] | None = None
    reader: Annotated[Literal["host", "off"], _switch("host")] | Annotated[list[str], Field(min_length=1)] | None = None
    triggers: Annotated[Literal["hold", "context", "off"], _switch("hold")] | None = None
    start_budget: Budget | None = None
    prompt_budget: Budget | None = None
    repeat_core: bool | None = None
    rule_files: bool | Annotated[list[RulePattern], Field(max_length=50)] | None = None


def read_config(path: str, shown: str) -> ConfigFile:
    """One faulty key costs no other its value."""
    try:
        with about(shown):
            values, lines = _read_keys(unix_lines(read_optional(path, CONFIG_LIMIT)))
    except Problem as problem:
        return ConfigFile(dict(CAUTIOUS), [problem])
    config = ConfigFile()
    for key, value in values.items():
        where = {"file": shown, "key": key, "line": lines[key]}
        if key not in Stated.model_fields:
            close = get_close_matches(key.lower(), Stated.model_fields, 1, 0.7)
            config.problems.append(Problem("unknown_setting", close="".join(close), **where))
        elif value not in ("", "null", "~"):
            try:
                config.stated |= Stated.model_validate({key: value}).model_dump(exclude_unset=True)
            except ValidationError:
                config.problems.append(Problem("bad_setting", value=clip(as_text(value), 40), **where))
                config.stated |= {key: CAUTIOUS[key]} if key in CAUTIOUS else {}
    return config


def _read_keys(text: str) -> tuple[dict[str, Value], dict[str, int]]:
    """The value and the line of each key."""
    if line := first_marker(text):
        raise Problem("conflict", line=line)
    if not (values := read_yaml(text)):
        return {}, {}
    root, lines = yaml.compose(text, LOADER), dict[str, int]()
    if not (root and isinstance(values, dict)):
        raise Problem("not_yaml", line=root.start_mark.line + 1 if root else 1)
    for key, _ in root.value:
        if key.value in lines:
            raise Problem("key_twice", key=key.value, line=key.start_mark.line + 1)
        lines[key.value] = key.start_mark.line + 1
    return values, lines
