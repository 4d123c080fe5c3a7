"""Render templates that may have come with a cloned repository."""

from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.exceptions import SecurityError
from jinja2.sandbox import SandboxedEnvironment

from leafnote.cache.reader import SLOT
from leafnote.problem import Problem

LARGEST_PRODUCT = 1_000_000
# A hook renders texts, so they hold nothing that can loop. Those that it fills in later hold only variables.
PLAIN = (nodes.Output, nodes.TemplateData, nodes.Name)
BRANCHING = (
    *PLAIN,
    nodes.If,
    nodes.CondExpr,
    nodes.Compare,
    nodes.Operand,
    nodes.Const,
    nodes.And,
    nodes.Or,
    nodes.Not,
)
FILTERS = ("default", "join", "length", "lower", "upper")


class Slot(jinja2.Undefined):
    """A variable that was not given. It stays in the text for a warm hook to fill, since Jinja is slow to import."""

    def __str__(self) -> str:
        return f"{SLOT}{self._undefined_name}{SLOT}"


class Sandbox(SandboxedEnvironment):
    """Jinja's sandbox, without the operators that can fill the memory."""

    intercepted_binops = frozenset(("*", "**"))

    def __init__(self, undefined: type[jinja2.Undefined] = jinja2.Undefined) -> None:
        super().__init__(keep_trailing_newline=True, trim_blocks=True, undefined=undefined)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        sizes = [abs(side) if isinstance(side, int | float) else len(side) for side in (left, right)]
        if operator == "**" or sizes[0] * sizes[1] > LARGEST_PRODUCT:
            raise SecurityError(operator)
        return left * right

    def render(self, text: str, values: dict[str, object]) -> str:
        if "{" not in text:
            return text
        try:
            return self.from_string(text).render(values)
        except Exception as error:  # A template can raise anything.
            raise Problem("bad_template", reason=f"{type(error).__name__}: {error}") from error

    def check_text(self, text: str, original: str) -> None:
        """Refuse a text that could loop, or that uses a variable which the bundled text in its place lacks."""
        try:
            tree = self.parse(text)
        except (jinja2.TemplateSyntaxError, RecursionError) as error:
            raise Problem("bad_template", reason=error) from error
        known = {"leafnote", *(name.name for name in self.parse(original).find_all(nodes.Name))}
        branches = self.undefined is not Slot
        for node in tree.find_all(nodes.Node):
            is_filter = branches and isinstance(node, nodes.Filter) and node.name in FILTERS
            is_unknown = isinstance(node, nodes.Name) and node.name not in known
            if is_unknown or not (is_filter or isinstance(node, BRANCHING if branches else PLAIN)):
                raise Problem("bad_template", reason=f"{type(node).__name__} {getattr(node, 'name', '')}".strip())
