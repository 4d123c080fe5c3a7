"""Make the lexicon and the Traditional Chinese templates, for wheels and editable installs alike."""

import runpy
from importlib.resources import files
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LEXICON = "plugin/leafnote/text/lexicon.db"


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        runpy.run_path(str(root / "lexicon" / "build.py"))["build"](root / LEXICON)
        build_data["artifacts"].append(f"/{LEXICON}")
        # The names of languages in the lexicon may be passed on only with this notice.
        build_data["extra_metadata"][str(files("babel") / "locale-data" / "LICENSE.unicode")] = "LICENSE.unicode"
        runpy.run_path(str(root / "lexicon" / "traditional.py"))["build"](root / "templates")
