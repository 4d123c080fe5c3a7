"""`MEMORY.md`: keep its lines in step with the notes, and change nothing else in it."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

from leafnote.project import MEMORY, TYPES
from leafnote.store.note import Note
from leafnote.text.sizes import clip

LINE_LIMIT = 200
TYPE = "|".join(TYPES)
HEADING = re.compile(
    rf"#{{1,6}}\s*({TYPE})s?\s*+(?:[(（]\s*\d+\s*[/／]\s*(\d+)\s*[)）]|[:：])?\s*", re.IGNORECASE | re.UNICODE
)
ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)])")
LINK = re.compile(
    rf"[\]】]\s?[(（]<?(?:\.[/\\])?(?:{re.escape(MEMORY)}/)?({TYPE})[/\\]([^\]]{{1,300}}?\.md)(?=[>)）# ])",
    re.IGNORECASE,
)


@dataclass
class Line:
    text: str
    visible: str  # Without HTML comments.
    file: str = ""  # The note that the line lists, if any.


@dataclass
class Section:
    """A heading with the lines below it. `type` is empty for the opening and for a heading of the user's own."""

    type: str
    lines: list[Line] = field(default_factory=list)

    def add(self, line: Line) -> None:
        """Put a line after the last entry, else after whatever the section holds."""
        entries = [number for number, other in enumerate(self.lines) if other.file]
        if entries and _is_whole(self.lines[entries[-1]].text):
            at = entries[-1] + 1
            while at < len(self.lines) and self.lines[at].text[:1].isspace() and self.lines[at].text.strip():
                at += 1  # The entry's own indented lines.
            self.lines.insert(at, line)
            return
        at = 1 + max(number for number, other in enumerate(self.lines) if other.text.strip())
        self.lines[at:at] = [Line("", ""), line]


class Index:
    def __init__(self, text: str) -> None:
        self.sections = [Section("")]
        lines = text.removesuffix("\n").split("\n") if text else []
        for written, visible in zip(lines, _without_comments(text).split("\n"), strict=False):
            if visible.startswith("#"):
                heading = HEADING.fullmatch(visible)
                self.sections.append(Section(heading[1].lower() if heading else ""))
            link = ITEM.match(visible) and LINK.search(visible)
            file = f"{link[1].lower()}/{unquote(link[2]).replace(chr(92), '/')}" if link else ""
            self.sections[-1].lines.append(Line(written, visible, file))

    def __str__(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines())

    def lines(self) -> list[Line]:
        return [line for section in self.sections for line in section.lines]

    def files(self) -> list[str]:
        return [line.file for line in self.lines() if line.file]

    def remove(self, files: Collection[str]) -> None:
        for section in self.sections:
            kept = [line for line in section.lines if line.file not in files]
            emptied = len(kept) < len(section.lines) and not any(line.file for line in kept)
            if emptied and len(kept) > 1 and not kept[-1].text:
                kept.pop()  # The blank line that came with the first entry.
            section.lines = kept

    def remove_repeats(self) -> None:
        seen: set[str] = set()
        for section in self.sections:
            lines, section.lines = section.lines, []
            for line in lines:
                if not line.file or line.file not in seen:
                    section.lines.append(line)
                seen.add(line.file)

    def relink(self, old: str, new: str) -> None:
        """Carry a note's line, with its hand-written words, to where the note has moved."""
        line = next((line for line in self.lines() if line.file == old), None)
        self.remove({old})
        if line and (link := LINK.search(line.text)):
            text = line.text[: link.start(1)] + _target(new) + line.text[link.end() :]
            self.section(new.partition("/")[0]).add(Line(text, _without_comments(text), new))

    def section(self, note_type: str) -> Section:
        for section in self.sections:
            if section.type == note_type:
                return section
        if (lines := self.lines()) and lines[-1].text:
            self.sections[-1].lines.append(Line("", ""))
        self.sections.append(Section(note_type, [Line(f"## {note_type}", f"## {note_type}")]))
        return self.sections[-1]

    def sync(self, notes: Iterable[Note], cap: Callable[[str], int]) -> None:
        """List every note, follow edited descriptions, and set the counts. Lines with no note stay."""
        listed = {line.file.lower(): line for line in self.lines() if line.file}
        by_type: dict[str, list[Note]] = {note_type: [] for note_type in TYPES}
        for note in notes:
            by_type[note.type].append(note)
        for note_type, members in by_type.items():
            section, new = self.section(note_type), []
            for note in members:
                line = listed.get(note.file.lower())
                if line is None:
                    new.append(entry(note, note.description))
                    continue
                line.file = note.file
                if any(line.text == entry(note, earlier).text for earlier in note.earlier_descriptions):
                    line.text = line.visible = entry(note, note.description).text
            if new:
                section.add(new[0])
                at = next(number for number, line in enumerate(section.lines) if line is new[0]) + 1
                section.lines[at:at] = new[1:]
            set_count(section, len(members), cap(note_type))


def set_count(section: Section, count: int, cap: int) -> None:
    line = section.lines[0]
    heading = f"{line.visible[: len(line.visible) - len(line.visible.lstrip('#'))]} {section.type} ({count}/{cap})"
    if line.visible.rstrip() != heading:
        comment = line.text[line.text.index("<!--") :] if "<!--" in line.text else ""
        line.text, line.visible = f"{heading} {comment}".rstrip(), heading


def entry(note: Note, description: str) -> Line:
    """A generated line, of at most 200 characters."""
    target = _target(note.file)
    title = re.sub(r"([\\\[\]<])", r"\\\1", clip(note.name.replace("-", " ").replace("_", " ").strip(), 48))
    link = f"- [{title}]({target}) — "
    # The description stays text: it opens no link, tag or comment.
    trigger = re.sub(r"<(?=[A-Za-z/!])", r"\\<", description).replace("](", "]\\(")
    text = link + clip(trigger or title, max(LINE_LIMIT - len(link), 1))
    return Line(text, text, note.file)


def _target(file: str) -> str:
    return re.sub(r"[ %()<>\[\]#\\]", lambda found: f"%{ord(found[0]):02X}", file)


def _is_whole(line: str) -> bool:
    """Whether the line leaves no comment open, in which a new line would be lost."""
    return "<!--" not in line.replace("\\<", "").rpartition("-->")[2]


def _without_comments(text: str) -> str:
    """The text with HTML comments cut out, line for line."""
    parts, at = [], 0
    for opening in re.finditer(r"(?<![\\`])<!--", text):
        if opening.start() < at:
            continue
        closing = text.find("-->", opening.end())
        if closing < 0:
            break
        parts += [text[at : opening.start()], "\n" * text.count("\n", opening.start(), closing)]
        at = closing + 3
    return "".join([*parts, text[at:]])
