"""Render a note's Markdown, and keep every character of the paths, globs and code that only look like it."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

# `**Why:**` and `**原因：**因为`, but not `src/**/a/**`, `f(**a, **b)` or `2**3 + 4**5`.
BOLD = re.compile(r"(?a)(?<![^\s(\[\x80-\U0010ffff])\*\*(?![\s/*])((?:`.*?`|[^`*]|\*(?!\*))++)(?<![\s/(,=])\*\*(?!/)")
# Before `>= 3.11`, `>>> x`, cron's `* * *` and the brackets of `handlers[key]()`, a noncharacter keeps Markdown off.
NO_MARKUP, GUARD = re.compile(r"(?<!\S)(?=>\S|\* \*[ /])|(?<=\])(?=\(\s*\))"), "\ufdd0"


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link stays text: a relative one would lead nowhere from the page."""
        return url.lower().startswith(("https://", "http://", "mailto:"))


def _bold(state: StateInline, silent: bool) -> bool:
    """The one emphasis that is rendered. Any other star or underscore may be part of a glob or a name, and stays."""
    if found := BOLD.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("strong_open", "strong", 1)
            state.tokens += state.md.inline.parse(found[1], state.md, state.env, [])
            state.push("strong_close", "strong", -1)
        state.pos = found.end()
    return bool(found)


def as_html(markdown: str) -> str:
    # Notes are seldom wrapped, so a line break is meant as one. Each rule that is off would swallow characters.
    parser = _Parser("js-default", {"html": False, "breaks": True}).disable(["escape", "entity", "reference", "image"])
    parser.inline.ruler.at("emphasis", _bold)
    tokens = parser.parse(guarded := NO_MARKUP.sub(GUARD, markdown))
    tables = (guarded.split("\n")[slice(*token.map)] for token in tokens if token.type == "table_open" and token.map)
    if any(len({row.count("|") for row in rows}) > 1 for rows in tables):  # A pipe in a cell would cut its row short.
        tokens = parser.disable("table").parse(guarded)
    for token in tokens:
        # This also drops a table column's alignment, which the page's policy would refuse.
        token.attrs = {"value": token.info} if token.type == "list_item_open" and token.info else {}
    return str(parser.renderer.render(tokens, parser.options, {})).replace(GUARD, "")
