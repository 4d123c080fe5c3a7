"""A rule file of a coding agent, such as `AGENTS.md` or Cursor's `.mdc`, read as sections with its secrets masked."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from leafnote.memory.document import read_document
from leafnote.memory.fields import FLAGS, Fields, as_list, as_text, as_word
from leafnote.memory.note import DESCRIPTION_LIMIT, HEADING_JOINT, RULE, Note, describe
from leafnote.memory.places import Place
from leafnote.memory.rule_files import RULE_SUFFIXES, RuleFiles, governed_folder, without_our_block
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import is_within, relative
from leafnote.text.plain import clip, one_line
from leafnote.text.secrets import MASK, redact

GLOB_KEYS = ("globs", "applyto", "paths")
LONGEST_SECTION = 2000  # Characters. Of the sections in 129 public files, about one in thirty is longer.
LONGEST_UNDERLINED = 80
LONGEST_SLUG_PART = 40
OPENING_SLUG = "opening"

MARKDOWN = MarkdownIt("commonmark").disable("inline")  # Only the blocks matter.
COMMENT = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
CODE_SPAN = re.compile(r"(?s)(?<!`)(`++).+?(?<!`)\1(?!`)")
IMPORT = re.compile(r"(?<![^\s*])@((?:\\ |[\w./~-])*\w)")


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
    imports: list[str]  # As written after `@`. The hosts pass over one that names no file, such as `@layer`.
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
    body = redact(document.body).replace("\u00a0", " ")  # Pasted after a `#`, it would hide the heading.
    tokens = MARKDOWN.parse(body)
    prose = (CODE_SPAN.sub("", COMMENT.sub("", token.content)) for token in tokens if token.type == "inline")
    imports = [found.replace("\\ ", " ") for paragraph in prose for found in IMPORT.findall(paragraph)]
    return RuleFile(
        description=redact(as_text(document.fields.get("description"))),
        globs=_globs(document.fields),
        always=FLAGS.get(as_word(document.fields.get("alwaysapply")), False),
        imports=list(dict.fromkeys(imports)),
        sections=list(_sections(_chapters(body.split("\n"), tokens))),
    )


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
    return [body for body in bodies if any(map(str.isalnum, IMPORT.sub("", body)))]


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
    real = os.path.realpath(os.path.join(place.base, file))
    if real != os.path.normpath(os.path.join(place.base, file)) and relative(real, place.base) in place.files:
        return []  # A link to a file that is read under its own name.
    return sections_as_notes(place, file, _load(place, file), governed_folder(file))


def _load(place: RuleFiles, file: str) -> RuleFile:
    """A link is followed, since `CLAUDE.md` is often one, but only to a rule file of this repository."""
    path = os.path.join(place.base, file)
    real = os.path.realpath(path)
    with files.about(place.named(file)):
        may_follow = real.lower().endswith(RULE_SUFFIXES) and not is_within(real, os.path.join(place.base, ".git"))
        if real != os.path.normpath(path) and not (may_follow and is_within(real, place.base)):
            raise Problem("symlink")
        return read_rule_file(file, without_our_block(files.read_text(real, files.NOTE_LIMIT)))


def with_imports(place: RuleFiles, loaded: set[str], importing: set[str]) -> set[str]:
    """The real paths of the `loaded` files, and of all that the `importing` ones bring in with `@path`."""
    seen = {os.path.realpath(os.path.join(place.base, file)) for file in loaded}
    waiting = list(importing)
    while waiting:
        file = waiting.pop()
        with suppress(Problem):  # The host gets nothing from it either.
            for target in _load(place, file).imports:
                real = os.path.realpath(os.path.join(place.base, os.path.dirname(file), target))
                if real not in seen and is_within(real, place.base):
                    seen.add(real)
                    waiting.append(os.path.relpath(real, place.base))
    return seen
