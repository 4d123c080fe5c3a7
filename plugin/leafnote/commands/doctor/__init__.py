"""Check a memory, and mend what is safe. Each check gives a `Finding`."""

from collections.abc import Callable
from dataclasses import dataclass

from leafnote.memory.writer import LayerWriter
from leafnote.problem import Problem
from leafnote.text.wording import Templates

Fix = Callable[[LayerWriter], object]


@dataclass
class Finding:
    problem: Problem
    is_error: bool = False  # Something does not work. A warning is about what works, and could be better.
    fix: Fix | None = None  # Only what is safe: it loses nothing that a person wrote.
    layer: str = ""  # Empty for a finding about the installation.

    def shape(self, templates: Templates) -> dict[str, object]:
        """As `--json` gives it."""
        return {
            "level": "error" if self.is_error else "warning",
            "code": self.problem.key,
            "file": self.problem.values.get("file"),
            "message": templates.explain(self.problem),
            "fixable": bool(self.fix),
            "layer": self.layer or None,
        }
