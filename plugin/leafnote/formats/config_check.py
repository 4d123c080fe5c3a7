"""Read and validate a `config.yaml`. This imports pydantic, so it runs only for a file that has changed."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from leafnote.files import about, read_optional, unix_lines
from leafnote.formats import conflicts
from leafnote.formats.config import DOCUMENT_MARK, ConfigFile
from leafnote.formats.fields import Fields, Value, read_fields
from leafnote.formats.values import FLAGS, as_list, as_text, as_word
from leafnote.problem import Problem
from leafnote.text.plain import clip
from leafnote.vocabulary import TYPES

Count = Annotated[int, Field(ge=1, le=1_000_000)]
# A pattern stays inside the repository, and names files rather than a word that was meant as a switch.
RulePattern = Annotated[str, Field(pattern=re.compile(r"^(?![/~:])(?!(.*/)?\.\.(/|$)).*[./*]"))]
KINDS: dict[str, Any] = {
    "language": str,
    **{f"caps.{note_type}": Count for note_type in TYPES},
    "feedback_days": Count,
    "capture": Literal["auto", "hint", "off"],
    "automatic_notes": Literal["team", "private"],
    "triggers": Literal["hold", "context", "off"],
    "start_budget": Annotated[int, Field(ge=0, le=1_000_000)],
    "prompt_budget": Annotated[int, Field(ge=0, le=1_000_000)],
    "repeat_core": bool,
    "rule_files": bool | list[RulePattern],
}
WHEN_TRUE = {"capture": "auto", "triggers": "hold"}
# What counts while a key cannot be read. It may have said to save nothing, or to keep notes from the team.
CAUTIOUS = {"capture": "hint", "automatic_notes": "private"}
# `4,000` is a number. `4.000` and `1,5` are not, since they mean different ones in different countries.
WHOLE_NUMBER = re.compile(r"\+?(\d{1,9}|\d{1,3}(?:[,_' ]\d{3}){1,2})(?:\.00?)?")


def read_config(path: str, shown: str) -> ConfigFile:
    try:
        with about(shown):
            fields = _read_fields(unix_lines(read_optional(path)))
    except Problem as problem:
        return ConfigFile({"capture": CAUTIOUS["capture"]}, [problem])
    config = ConfigFile()
    for key, value in _flattened(fields):
        if key not in KINDS and key != "caps":
            config.problems.append(Problem("unknown_setting", file=shown, key=key))
        elif as_word(value):
            try:
                config.stated[key] = TypeAdapter(KINDS[key]).validate_python(_typed(key, value), strict=True)
            except (ValidationError, KeyError):
                config.problems.append(Problem("bad_setting", file=shown, key=key, value=clip(as_text(value), 40)))
                config.stated |= {key: CAUTIOUS[key]} if key in CAUTIOUS else {}
    return config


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
            yield next((known for known in KINDS if key == known.replace("_", "")), key), value


def _typed(key: str, value: Value) -> object:
    """The flag, the number or the list that a value spells, if it spells one."""
    word = as_word(value)
    if word in FLAGS and key in WHEN_TRUE:
        return WHEN_TRUE[key] if FLAGS[word] else "off"
    if word in FLAGS and key in ("repeat_core", "rule_files"):
        return FLAGS[word]
    if key == "rule_files":
        return as_list(value, ",，")
    digits = WHOLE_NUMBER.fullmatch(word)
    return int(re.sub(r"\D", "", digits[1])) if digits else word
