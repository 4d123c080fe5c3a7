"""`config.yaml`: optional, and with a default for every key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from leafnote.memory.document import change_yaml
from leafnote.memory.places import TYPES
from leafnote.problem import Problem
from leafnote.system.files import read_optional, write_text
from leafnote.text.languages import other_language

CONFIG_LIMIT = 64 * 1024
CAPTURE_MODES = ("auto", "hint", "off")  # From the least careful.
DEFAULT_CAPS = dict(zip(TYPES, (10, 30, 20, 50), strict=True))


@dataclass
class Config:
    language: str = "en"
    caps: dict[str, int] = field(default_factory=DEFAULT_CAPS.copy)
    feedback_days: int = 90
    capture: str = "auto"
    reader: str | list[str] = "off"
    triggers: str = "hold"
    start_budget: int = 8000
    prompt_budget: int = 4000
    repeat_core: bool = False
    rule_files: bool | list[str] = True

    @property
    def other_language(self) -> str:
        """The language's code, unless it is English or Chinese, which recall serves in every project."""
        return other_language(self.language)[0]

    @property
    def language_name(self) -> str:
        return other_language(self.language)[1]

    def cap(self, note_type: str) -> int:
        return self.caps[note_type]


@dataclass
class ConfigFile:
    """What one file validly states, and what is wrong with it."""

    stated: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    stamp: int = 0

    @property
    def faults(self) -> list[Problem]:
        """The problems that leave a setting in doubt. A key that is like no known one stops nothing."""
        return [problem for problem in self.problems if problem.values.get("close") != ""]


def combined(files: Sequence[ConfigFile], teams: Sequence[ConfigFile] = ()) -> Config:
    """Each setting from the first file that states it. On what is saved, the most careful of user and team counts."""
    stated = {key: value for file in reversed(files) for key, value in file.stated.items()}
    sides = ([file for file in files if not any(file is team for team in teams)], teams)
    modes = (next((file.stated["capture"] for file in side if "capture" in file.stated), "auto") for side in sides)
    stated["capture"] = max(modes, key=CAPTURE_MODES.index)
    return Config(caps=DEFAULT_CAPS | stated.pop("caps", {}), **stated)


def change_config(path: str, changes: Mapping[str, object]) -> None:
    write_text(path, change_yaml(read_optional(path), changes))
