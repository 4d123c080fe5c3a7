"""Turn a note's Markdown into HTML that runs nothing and fetches nothing."""

from markdown_it import MarkdownIt


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link stays text: a relative one would lead nowhere from the page."""
        return url.lower().startswith(("https://", "http://", "mailto:"))


# With images off, `![text](url)` becomes a link. Notes are seldom wrapped, so a line break is meant as one.
_PARSER = _Parser("js-default", {"html": False, "breaks": True}).disable("image")


def as_html(markdown: str) -> str:
    tokens = _PARSER.parse(markdown)
    for token in tokens:
        token.attrs.pop("style", None)  # A table column's alignment, which the page's policy would refuse.
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs |= {"target": "_blank", "rel": "noreferrer"}
    html: str = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return html
