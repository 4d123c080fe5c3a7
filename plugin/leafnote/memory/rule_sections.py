"""A rule file of a coding agent, such as `AGENTS.md` or Cursor's `.mdc`, read as sections with its secrets masked."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from leafnote.memory.document import read_document
from leafnote.memory.fields import FLAGS, Fields, as_list, as_text, as_word
from leafnote.memory.note import DESCRIPTION_LIMIT, HEADING_JOINT, RULE, Note, describe
from leafnote.memory.places import Place
from leafnote.memory.rule_files import IMPORT, RULE_LIMIT, RuleFiles, governed_folder, may_be_read
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import is_direct, relative
from leafnote.text.plain import clip, one_line
from leafnote.text.secrets import MASK, redact

GLOB_KEYS = ("globs", "applyto", "paths")
LONGEST_SECTION = 2000  # Characters. Of the sections in 129 public files, about one in thirty is longer.
LONGEST_UNDERLINED = 80
LONGEST_SLUG_PART = 40
OPENING_SLUG = "opening"
MOST_OPEN = 8  # Blocks within each other.

MARKDOWN = MarkdownIt("commonmark").disable("inline")  # Only the blocks matter.
COMMENT = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
# A tool marks the block that it rewrites with two comments, or with a tag that bears its name. Ours is among them.
MARKER = re.compile(r"(?i)<!--(?P<comment>[^<>\n]{1,80})-->|<(?P<tag>/?[a-z]++-[a-z]++-(?:context|guidelines|memory))>")
OPENS, CLOSES, BY_HAND = {"begin", "start"}, {"end"}, {"manual", "custom", "user", "ignore"}


@dataclass
class Section:
    heading: str  # Empty for the text above the first heading.
    trail: list[str]  # The headings that it stands under, outermost first.
    slug: str
    body: str


@dataclass
class RuleFile:
    description: str
    globs: list[str]
    always: bool
    is_manual: bool  # Its host sends it only when the user names it.
    sections: list[Section]


@dataclass
class _Chapter:
    """A heading, and the blocks from there to the next heading of any level."""

    heading: str = ""
    level: int = 0
    blocks: list[str] = field(default_factory=list)


def read_rule_file(path: str, text: str) -> RuleFile:
    try:
        document = read_document(text)
    except Problem as problem:
        raise problem.about(path) from None
    body = redact(_without_generated(document.body)).replace(
        "\u00a0", " "
    )  # Pasted after a `#`, it would hide the heading.
    fields, sections = document.fields, list(_sections(_chapters(body.split("\n"), MARKDOWN.parse(body))))
    description, always = redact(as_text(fields.get("description"))), FLAGS.get(as_word(fields.get("alwaysapply")))
    is_manual = "alwaysapply" in fields and not (always or description or _globs(fields))
    is_manual |= "manual" in (as_word(fields.get("trigger")), as_word(fields.get("inclusion")))
    return RuleFile(description, _globs(fields), bool(always), is_manual, sections)


def _without_generated(text: str) -> str:
    kept, opened = [], dict[frozenset[str], int]()
    for line in text.split("\n"):
        kept.append(line)
        if marker := MARKER.fullmatch(line.strip()):
            words = set(re.findall(r"[a-z0-9]+", marker[0].lower()))
            closes = bool(words & CLOSES) or marker[0].startswith("</")
            name = frozenset(words - OPENS - CLOSES)
            # The opening comment may say more than the closing one, such as a version.
            if closes and (starts := [at for other, at in opened.items() if name <= other]):
                del kept[starts[-1] :]
                opened = {other: at for other, at in opened.items() if at < starts[-1]}
            elif not closes and (marker["tag"] or words & OPENS) and not words & BY_HAND:
                opened = {**dict(list(opened.items())[-MOST_OPEN:]), name: len(kept) - 1}
    return "\n".join(kept)


def _globs(fields: Fields) -> list[str]:
    """An item of a list may be a comma list itself."""
    items = [item for key in GLOB_KEYS for item in as_list(fields.get(key), ",，")]
    return list(dict.fromkeys(redact(glob) for item in items for glob in as_list(f"[{item}]", ",，")))


def _chapters(lines: list[str], tokens: list[Token]) -> list[_Chapter]:
    # A list's items count as blocks, so that a long list can be split.
    starts = {
        token.map[0]: at
        for at, token in enumerate(tokens)
        if token.map and (token.level == 0 or (token.level == 1 and token.type == "list_item_open"))
    }
    chapters = [_Chapter()]
    for start, end in pairwise([*sorted({0, *starts}), len(lines)]):
        at = starts.get(start)
        block = [f"{line}\n" for line in lines[start:end]]
        kind = "" if at is None else tokens[at].type
        if at is not None and kind == "heading_open" and _is_heading(tokens[at].markup, tokens[at + 1].content):
            chapters.append(_Chapter(one_line(tokens[at + 1].content), int(tokens[at].tag[1])))
            block = block[1 if tokens[at].markup.startswith("#") else 2 :]
        elif kind == "html_block":
            block = [COMMENT.sub("", "".join(block))]  # Comments are for the file's editors.
        # `.cursorrules` is often a rule a line, with no blank line at which to split it.
        is_lines = kind == "paragraph_open" and sum(map(len, block)) > LONGEST_SECTION
        chapters[-1].blocks += block if is_lines else ["".join(block)]
    return chapters


def _is_heading(markup: str, text: str) -> bool:
    """Markdown also takes a sentence right above a `---` rule for a heading, which its writer did not mean."""
    is_title = "\n" not in text and len(text) <= LONGEST_UNDERLINED and not text.endswith((".", "!", "。", "！"))
    return markup.startswith("#") or is_title


def _sections(chapters: list[_Chapter]) -> Iterator[Section]:
    title = next((chapter for chapter in chapters[1:2] if chapter.level == 1), None)
    above: list[_Chapter] = []
    taken: Counter[str] = Counter()
    for chapter in chapters:
        above = [outer for outer in above if 0 < outer.level < chapter.level]
        # The outer headings tell one "Examples" from another. The file's title would add nothing.
        words = [_slug(each.heading) for each in (*above, chapter) if each is chapter or each is not title]
        slug = "-".join(filter(None, words)) or OPENING_SLUG
        for body in _bodies(chapter.blocks):
            taken[slug] += 1
            unique = slug if taken[slug] == 1 else f"{slug}--{taken[slug]}"  # No heading gives two dashes.
            yield Section(chapter.heading, [outer.heading for outer in above], unique, body)
        above.append(chapter)


def _bodies(blocks: list[str]) -> list[str]:
    """The blocks joined into as few texts as fit a section. Imports and rules alone are no text."""
    parts = [""]
    for block in blocks:
        leads_in = parts[-1].rstrip().endswith((":", "：")) and len(parts[-1]) < LONGEST_SECTION
        if len(parts[-1]) + len(block) > LONGEST_SECTION and not leads_in:
            parts.append("")
        parts[-1] += block
    bodies = (part.rstrip().removesuffix("\n\n---").rstrip().lstrip("\n") for part in parts)
    return [body for body in bodies if any(map(str.isalnum, re.sub(IMPORT, "", body)))]


def _slug(heading: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading.replace(MASK, "")).lower())
    return "-".join(words)[:LONGEST_SLUG_PART].rstrip("-")


def sections_as_notes(place: Place, file: str, rules: RuleFile, folder: str) -> list[Note]:
    """`folder` is the one that a nested rule file governs. Its globs start there; with none, all of it matches."""
    paths = rules.globs or (["**"] if folder else [])
    always = not folder and (rules.always or not {"**", "**/*"}.isdisjoint(rules.globs))
    notes = []
    for section in rules.sections:
        title = HEADING_JOINT.join(filter(None, [*section.trail, section.heading])) or rules.description
        name = f"{file}#{section.slug}" if section.slug else file
        description = clip(title or describe(section.body), DESCRIPTION_LIMIT)
        notes.append(
            Note(place, file, name, RULE, description, section.body, always=always, paths=paths, governs=folder)
        )
    return notes


def load_sections(place: RuleFiles, file: str) -> list[Note]:
    """An imported file applies where the file that imports it does."""
    if not is_direct(path := os.path.join(place.base, file)):
        real = os.path.realpath(path)
        namesakes = (other for other in place.files if os.path.realpath(os.path.join(place.base, other)) == real)
        if relative(real, place.base) in place.files or next(namesakes) != file:
            return []  # A link to a file that is read under another name.
    rules, origin = load_rule_file(place, file), place.imported.get(file, file)
    if origin != file:
        rules = replace(load_rule_file(place, origin), sections=rules.sections)
    return [] if rules.is_manual else sections_as_notes(place, file, rules, governed_folder(origin))


def load_rule_file(place: RuleFiles, file: str, most_bytes: int = RULE_LIMIT) -> RuleFile:
    """A link is followed, since `CLAUDE.md` is often one."""
    path = os.path.join(place.base, file)
    with files.about(place.named(file)):
        if not (is_direct(path) or may_be_read(place.base, os.path.realpath(path))):
            raise Problem("symlink")
        text = files.read_text(os.path.realpath(path), RULE_LIMIT)
        return read_rule_file(file, text.encode()[:most_bytes].decode("utf-8", "ignore"))
