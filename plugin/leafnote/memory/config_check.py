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

# pydantic would read `4.000` as 4, where its writer may have meant 4,000.
Whole = BeforeValidator(lambda value: None if "." in value else value)
Count = Annotated[int, Field(ge=1, le=1_000_000), Whole]
Budget = Annotated[int, Field(ge=0, le=1_000_000), Whole]
# A pattern stays inside the repository, and names files rather than a word that was meant as a switch.
# It has at most two `**`, and two `*` in one name, since each multiplies the work of a match that fails.
# A Windows path, or several patterns in one, would match nothing without a word.
RULE_PATTERN = re.compile(
    r"^(?![/~:])(?!(.*/)?\.\.(/|$))(?!.*\*[^/*]+\*+[^/*]+\*)(?!(.*\*\*){3})(?!.*(\\[\w*]|\.\w+,)).*[./*]"
)
RulePattern = Annotated[str, Field(max_length=200, pattern=RULE_PATTERN)]
# What counts while a key cannot be read. It may have said to save nothing.
CAUTIOUS = {"capture": "hint", "reader": "off"}
UNSET = ("", "null", "~")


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
            settings = _read_settings(unix_lines(read_optional(path, CONFIG_LIMIT)))
    except Problem as problem:
        return ConfigFile(dict(CAUTIOUS), [problem])
    config, in_doubt = ConfigFile(), set[str]()
    for key, value, line in settings:
        where = {"file": shown, "key": key, "line": line}
        if key not in Stated.model_fields:
            close = "caps" if key in TYPES else "".join(get_close_matches(key.lower(), Stated.model_fields, 1, 0.7))
            config.problems.append(Problem("unknown_setting", close=close, **where))
            in_doubt.add(close)
            continue
        try:
            valid = Stated.model_validate({key: value}).model_dump()[key]
            config.stated[key] = config.stated.get(key, {}) | valid if key == "caps" else valid
        except ValidationError:
            config.problems.append(Problem("bad_setting", value=clip(as_text(value), 40), **where))
            in_doubt.add(key)
    config.stated = {key: CAUTIOUS[key] for key in CAUTIOUS if key in in_doubt} | config.stated
    return config


def _read_settings(text: str) -> list[tuple[str, Value, int]]:
    """Each key with its value and its line. Each cap is a setting of its own."""
    if line := first_marker(text):
        raise Problem("conflict", line=line)
    if not (values := read_yaml(text)):
        return []
    root, settings = yaml.compose(text, LOADER), list[tuple[str, Value, int]]()
    if not (root and isinstance(values, dict)):
        raise Problem("not_yaml", line=root.start_mark.line + 1 if root else 1)
    for key, line, node in _keys(root):
        if key == "caps" and isinstance(caps := values[key], dict):
            settings += [(key, {name: caps[name]}, at) for name, at, _ in _keys(node) if caps[name] not in UNSET]
        elif values[key] not in UNSET or key not in Stated.model_fields:
            settings.append((key, values[key], line))
    return settings


def _keys(mapping: yaml.Node) -> list[tuple[str, int, yaml.Node]]:
    """Each with its line and its value. PyYAML would let the last of two equal keys count."""
    found = {}
    for key, value in mapping.value:
        if key.value in found:
            raise Problem("key_twice", key=key.value, line=key.start_mark.line + 1)
        found[key.value] = (key.value, key.start_mark.line + 1, value)
    return list(found.values())
