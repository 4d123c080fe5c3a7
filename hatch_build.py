"""The build hook that makes the lexicon and the Traditional Chinese templates, for wheels and editable installs alike."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LEXICON = "plugin/leafnote/text/lexicon.db"


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        runpy.run_path(str(root / "lexicon" / "build.py"))["build"](root / LEXICON)
        build_data["artifacts"].append(f"/{LEXICON}")
        runpy.run_path(str(root / "lexicon" / "traditional.py"))["build"](root / "templates")
