"""Build the page: one file that holds its style, its scripts, its wording and the memory."""

import base64
import hashlib
import os
import re
from collections import ChainMap
from pathlib import Path

import jinja2
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from leafnote.cache.postings import leaf_strengths, note_strengths
from leafnote.commands.view.content import Content, content
from leafnote.memory.erasing import PAGE
from leafnote.memory.project import Project
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import can_be_made, make_own_folder
from leafnote.system.git import Repository
from leafnote.text.languages import other_language
from leafnote.text.lexicon import simplify
from leafnote.text.plain import utf8
from leafnote.text.query import read_prompt
from leafnote.text.wording import Templates

SOURCES = Path(__file__).parent
# Joined in this order, they are one module with one scope.
SCRIPTS = ("ground", "theme", "filters", "tree", "overview", "search", "reader", "main")
# The variables of `view.yaml`. They reach the page as `{count}` and so on, for its scripts to fill.
SLOTS = {name: f"{{{name}}}" for name in ("cap", "count", "date", "layer", "leaves", "name", "now", "path", "size")}
LEAST_WEIGHT = 0.035  # Words such as "the" weigh less, and would find every note.
HAN = "".join(map(chr, range(0x4E00, 0xA000)))
# `**Why:**` and `**原因：**因为`, but not `src/**/a/**`, `f(**a, **b)` or `2**3 + 4**5`.
BOLD = re.compile(r"(?a)(?<![^\s(\[\x80-\U0010ffff])\*\*(?![\s/*])((?:`.*?`|[^`*]|\*(?!\*))++)(?<![\s/(,=])\*\*(?!/)")
# Before `>= 3.11`, `>>> x`, cron's `* * *` and the brackets of `handlers[key]()`, a noncharacter keeps Markdown off.
NO_MARKUP, GUARD = re.compile(r"(?<!\S)(?=>\S|\* \*[ /])|(?<=\])(?=\(\s*\))"), "\ufdd0"


def write_page(project: Project, templates: Templates, output: str | None) -> str:
    """Write the page to `output`, else into the user's cache folder. Returns its path."""
    if not output:
        if not project.has_memory:
            raise Problem("no_memory", folder=project.root)
        if not can_be_made(project.cache_folder):
            raise Problem("no_place_for_page")
        output = os.path.join(make_own_folder(project.cache_folder), PAGE)
    is_own = not may_be_committed(output)
    page = render(content(project, is_own), templates)
    with files.about(project.shown(output)):
        files.write_bytes(output, utf8(page), mode=0o600 if is_own else 0o666)
    return output


def may_be_committed(path: str) -> bool:
    """To any repository, not only this project's."""
    checkout = Repository(os.path.dirname(path)).top
    return bool(checkout) and not Repository(checkout).ignores(path)


def render(shown: Content, templates: Templates) -> str:
    style, script = _source("page.css"), "\n".join(_source(f"scripts/{name}.js") for name in SCRIPTS)
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.from_string(_source("page.html")).render(
        language=templates.wording.replace("_", "-"),
        policy=_policy(style, script),
        style=style,
        script=script,
        words={key: templates(f"view.{key}", **SLOTS) for key in templates.catalog("view")},
        memory={
            **shown,
            "notes": [{**note, "html": as_html(note["body"])} for note in shown["notes"]],
            "leaves": [{**leaf, "html": as_html(leaf["label"])} for leaf in shown["leaves"]],
        },
        vocabulary=_vocabulary(shown, other_language(templates.language)[0]),
    )


def as_html(markdown: str) -> str:
    """Keeps every character of the paths, globs and code that only look like Markdown."""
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


def _vocabulary(shown: Content, language: str) -> dict[str, object]:
    """What each term of `leafnote search` is worth to each note and leaf, which go by their place in the page."""
    held = [
        note_strengths(n["name"], n["description"], n["tags"], n["cues"], n["body"], language) for n in shown["notes"]
    ]
    held += [[] if one["bundled"] else leaf_strengths(one["path"], one["label"], language) for one in shown["leaves"]]
    terms = {term for passages in held for passage in passages for term in passage}
    weights = read_prompt(" ".join(terms), language).weights
    points: dict[str, dict[int, int]] = {}
    for place, passages in enumerate(held):
        for term, strength in ChainMap(*passages).items():
            if (weight := weights.get(term, 1)) >= LEAST_WEIGHT:
                points.setdefault(term, {})[place] = round(100 * weight * strength)
    return {"points": points, "simplified": {a: b for a, b in zip(HAN, simplify(HAN), strict=True) if a != b}}


def _source(name: str) -> str:
    return (SOURCES / name).read_text("utf-8")


def _policy(style: str, script: str) -> str:
    """The browser may load nothing, and may run only this style and this script."""
    allowed = f"style-src {_digest(style)}; script-src {_digest(script)}"
    return f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'"


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
