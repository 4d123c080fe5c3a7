"""`MEMORY.md`: keep its lines in step with the notes, change nothing else in it, and merge two versions."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from leafnote.memory.note import Note
from leafnote.memory.places import TYPES
from leafnote.text.plain import clip

LINE_LIMIT = 200
TYPE = f"(?ai:{'|'.join(TYPES)})"
HEADING = re.compile(
    rf"(?P<level>#{{1,6}})\s*+\**+(?P<type>{TYPE})[sS]?\**+\s*+"
    r"(?:[(（]\s*+\d++\s*+(?:[/／]\s*+(?P<cap>\d{1,9})\s*+)?[)）](?P<rest>.*)|[:：#\s]*+)"
)
ITEM = re.compile(r"\s*+(?:[-*+•–—－\[]|\d++[.)、])")
LINK = re.compile(
    rf"[\]】]\s?[(（]<?(?:\.?[/\\])?(?:\.agent/memory/)?({TYPE})[/\\]([^\]】]{{1,800}}?\.[mM][dD])(?=[>)）# ])"
)
# A comment, or a fenced example. One that is never closed is plain text.
ASIDE = re.compile(r"(?m)<!--(?<![\\`]<!--)|^```")

Key = tuple[str, int]  # A text, and how often it came before.


@dataclass(slots=True, eq=False)
class Line:
    text: str
    visible: str  # Without HTML comments.
    file: str = ""  # The note that the line lists, if any.
    runs_on: bool = False  # It ends inside a comment or a code fence, where a new line would be lost.

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def is_indented(self) -> bool:
        return self.text[:1].isspace() and not self.is_blank


@dataclass
class Section:
    """A heading with the lines below it. `type` is empty for the opening and for a heading of the user's own."""

    type: str
    lines: list[Line] = field(default_factory=list)

    def add(self, *entries: list[Line]) -> None:
        """Put each entry, with its indented lines, in the order of the files.

        Two branches that each add a note then change different lines, and merge without our driver.
        """
        lines = self.lines
        starts = [number for number, line in enumerate(lines) if line.file]
        if starts:
            end = starts[-1] + 1
            while end < len(lines) and (lines[end].is_indented or lines[end - 1].runs_on):
                end += 1
        else:
            end = 2 + max(number for number, line in enumerate(lines) if not line.is_blank)
            lines.insert(end - 1, Line("", ""))
        # Entries that a person has ordered otherwise stay so. The search then ends at some place among them.
        files, places = [lines[number].file for number in starts], [*starts, end]
        placed = [(places[bisect(files, entry[0].file)], entry[0].file, entry) for entry in entries]
        for at, _, entry in sorted(placed, key=lambda one: one[:2], reverse=True):
            lines[at:at] = entry

    def remove(self, lines: Iterable[Line]) -> None:
        """Remove some lines, and the blank line that would then stand twice."""
        unwanted = set(lines)
        kept: list[Line] = []
        after_gap = False
        for line in self.lines:
            if line in unwanted:
                after_gap = True
                if line.file and line.runs_on:
                    kept.append(Line(line.text[line.text.rindex("<!--") :], "", runs_on=True))
                continue
            if not (after_gap and line.is_blank and kept and kept[-1].is_blank):
                kept.append(line)
            after_gap = False
        if after_gap and kept and kept[-1].is_blank:
            kept.pop()
        self.lines = kept

    def details(self, files: Collection[str]) -> list[Line]:
        """The indented lines that continue the entries of `files`."""
        found, within = [], False
        for line in self.lines:
            if line.file or not line.is_indented:
                within = line.file.lower() in files
            elif within and line.text == line.visible:
                found.append(line)
        return found


class Index:
    def __init__(self, text: str) -> None:
        self.sections = [Section("")]
        visible_text, running_on = _without_comments(text)
        lines = text.removesuffix("\n").split("\n") if text else []
        for number, (written, visible) in enumerate(zip(lines, visible_text.split("\n"), strict=False)):
            is_aside = number - 1 in running_on
            if written.startswith("#") and not is_aside:
                heading = HEADING.fullmatch(visible)
                self.sections.append(Section(heading["type"].lower() if heading else ""))
            file = "" if is_aside else _listed_file(visible)
            self.sections[-1].lines.append(Line(written, visible, file, number in running_on))

    def __str__(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines())

    def lines(self) -> list[Line]:
        return [line for section in self.sections for line in section.lines]

    def files(self) -> list[str]:
        return [line.file for line in self.lines() if line.file]

    def remove(self, files: Collection[str]) -> None:
        """Remove the entries of these notes, each with the indented lines that continue it."""
        unwanted = {file.lower() for file in files}
        for section in self.sections:
            if entries := [line for line in section.lines if line.file.lower() in unwanted]:
                section.remove(entries + section.details(unwanted))

    def remove_repeats(self) -> None:
        first: dict[str, Line] = {}
        for section in self.sections:
            section.remove(
                [line for line in section.lines if line.file and first.setdefault(line.file.lower(), line) is not line]
            )

    def entry_text(self, file: str) -> str:
        """A note's entry as it is written, with its indented lines."""
        line, details = self._entry(file)
        return "".join(f"{one.text}\n" for one in (line, *details)) if line else ""

    def _entry(self, file: str) -> tuple[Line | None, list[Line]]:
        line = next((line for line in self.lines() if line.file.lower() == file.lower()), None)
        return line, [detail for section in self.sections for detail in section.details({file.lower()})]

    def adopt(self, source: "Index", old: str, new: str) -> None:
        """Carry a note's entry, with its hand-written words, from `source` to where the note is now."""
        line, details = source._entry(old)
        source.remove({old})
        if line:
            text = line.visible.rstrip() if line.runs_on else line.text
            text = LINK.sub(lambda link: link[0][: link.start(1) - link.start()] + link_target(new), text, count=1)
            self.section(new.partition("/")[0]).add([Line(text, _without_comments(text)[0], new), *details])

    def section(self, note_type: str) -> Section:
        for section in self.sections:
            if section.type == note_type:
                return section
        self.append(Section(note_type, [Line(f"## {note_type}", f"## {note_type}")]))
        return self.sections[-1]

    def append(self, section: Section) -> None:
        if self.sections[-1].lines and not self.sections[-1].lines[-1].is_blank:
            self.sections[-1].lines.append(Line("", ""))
        self.sections.append(section)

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
                    new.append([entry(note, note.description)])
                    continue
                line.file = note.file
                for earlier in note.earlier_descriptions:
                    if line.text == entry(note, earlier).text:
                        line.text = line.visible = entry(note, note.description).text
            if new:
                section.add(*new)
            set_count(section, len(members), cap(note_type))


def set_count(section: Section, count: int, cap: int) -> None:
    line = section.lines[0]
    old = HEADING.fullmatch(line.visible)
    level, rest = (old["level"], old["rest"] or "") if old else ("##", "")
    heading = f"{level} {section.type} ({count}/{cap}){rest}".rstrip()
    if line.visible.rstrip() != heading:
        comment = line.text[line.text.index("<!--") :] if line.text != line.visible else ""
        line.text, line.visible = f"{heading} {comment}".rstrip(), heading


def entry(note: Note, description: str) -> Line:
    """A generated line, of at most 200 characters."""
    target = link_target(note.file)
    title = re.sub(r"([\\\[\]<])", r"\\\1", clip(note.name.replace("-", " ").replace("_", " ").strip(), 48))
    link = f"- [{title}]({target}) — "
    # The description stays text: it opens no link or tag, and neither opens nor closes a comment.
    trigger = re.sub(r"<(?=[A-Za-z/!])", r"\\<", description).replace("](", "]\\(").replace("-->", "--\\>")
    text = link + clip(trigger or title, max(LINE_LIMIT - len(link), 1))
    return Line(text, text, note.file)


def link_target(file: str) -> str:
    return re.sub(r"[ %()<>\[\]#\\）】]", lambda found: quote(found[0]), file)


def _listed_file(line: str) -> str:
    """The note of which this line is the entry. A sentence that links to several notes is prose."""
    link = ITEM.match(line) and LINK.search(line)
    if not link:
        return ""
    if LINK.search(line, link.end()) and any(map(str.isalpha, line.partition("[")[0])):
        return ""
    return link[1].lower() + "/" + unquote(link[2].replace("\\", "/"))


def _without_comments(text: str) -> tuple[str, set[int]]:
    """The text with HTML comments cut out, line for line, and the lines that end inside a comment or a fence."""
    parts, running_on = [], set[int]()
    at = line = 0
    closings = {"<!--": "-->", "```": "\n```"}
    for opening in ASIDE.finditer(text):
        if opening.start() < at or opening[0] not in closings:
            continue
        end = text.find(closings[opening[0]], opening.end())
        if end < 0:
            del closings[opening[0]]  # No later one is closed either.
            continue
        before, aside = text[at : opening.start()], text[opening.start() : end + len(closings[opening[0]])]
        line += before.count("\n")
        breaks = aside.count("\n")
        running_on.update(range(line, line + breaks))
        parts += [before, aside if opening[0] == "```" else "\n" * breaks]
        at, line = opening.start() + len(aside), line + breaks
    return "".join([*parts, text[at:]]), running_on


def merge_index(base: str, ours: str, theirs: str) -> str:
    """Take our index, and repeat in it what they added and removed. Where both reworded an entry, ours stands."""
    merged = Index(ours)
    was, mine, other = _sections(Index(base)), _sections(merged), _sections(Index(theirs))
    for key, section in mine.items():
        _merge_section(section, _lines(was.get(key)), other.get(key, Section("")))
    for key, section in other.items():
        if key not in mine and (key not in was or _lines(section).keys() - _lines(was[key]).keys()):
            merged.append(section)
    merged.remove_repeats()
    for section in merged.sections:
        if section.type and (heading := HEADING.fullmatch(section.lines[0].visible)) and heading["cap"]:
            set_count(section, sum(bool(line.file) for line in section.lines), int(heading["cap"]))
    return str(merged)


def _numbered(texts: list[str]) -> list[Key]:
    seen: Counter[str] = Counter()
    keys = []
    for text in texts:
        keys.append((text, seen[text]))
        seen[text] += 1
    return keys


def _sections(index: Index) -> dict[Key, Section]:
    headings = ["", *(section.type or section.lines[0].text for section in index.sections[1:])]
    return dict(zip(_numbered(headings), index.sections, strict=True))


def _lines(section: Section | None) -> dict[Key, Line]:
    """The lines that are compared: not the blank ones, and not a heading that holds a count."""
    lines = [line for line in _below_count(section) if not line.is_blank] if section else []
    return dict(zip(_numbered([line.text for line in lines]), lines, strict=True))


def _below_count(section: Section) -> list[Line]:
    return section.lines[1:] if section.type else section.lines


def _merge_section(section: Section, was: dict[Key, Line], theirs: Section) -> None:
    mine, other = _lines(section), _lines(theirs)
    shared = {line: mine[key] for key, line in other.items() if key in mine}
    added = {line for key, line in other.items() if key not in mine and key not in was}
    _insert(section, _runs(theirs, added, shared))
    section.remove(line for key, line in mine.items() if key in was and key not in other)


def _runs(theirs: Section, added: set[Line], shared: dict[Line, Line]) -> dict[Line | None, list[Line]]:
    """Their new lines, with their spacing, by our line that follows. None is the section's end."""
    runs: dict[Line | None, list[Line]] = {}
    run: list[Line] = []
    gap: list[Line] = []
    for line in _below_count(theirs):
        if line.is_blank:
            gap = [line]
            continue
        if line in added:
            run += [*gap, line]
        elif line not in shared:
            continue  # We removed it, and the gap above it is now the next line's.
        elif run:
            runs[shared[line]], run = run, []
        gap = []
    return {**runs, None: run}


def _insert(section: Section, runs: dict[Line | None, list[Line]]) -> None:
    lines: list[Line] = []
    gap: list[Line] = []
    for line in section.lines:
        if line.is_blank:
            gap.append(line)
            continue
        if line in runs:
            _join(lines, runs[line])
            _join(lines, [*gap, line])
        else:
            lines += [*gap, line]
        gap = []
    _join(lines, runs[None])
    section.lines = lines + gap


def _join(lines: list[Line], more: list[Line]) -> None:
    """Append, with no blank line between an entry of theirs and one of ours."""
    splits_a_list = lines and lines[-1].file and len(more) > 1 and more[0].is_blank and more[1].file
    lines += more[1:] if splits_a_list else more
