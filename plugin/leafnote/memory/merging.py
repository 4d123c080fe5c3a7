"""Merge two branches' versions of the index or of the assignments."""

from collections import Counter

from leafnote.memory.index import HEADING, Index, Line, Section, set_count

Assignments = dict[str, list[str]]
Key = tuple[str, int]  # A text, and how often it came before.


def merge_assignments(base: Assignments, ours: Assignments, theirs: Assignments) -> Assignments:
    merged = {}
    for slug in ours | theirs:
        was, left, right = (set(version.get(slug, ())) for version in (base, ours, theirs))
        if leaves := (left & right) | ((left | right) - was):
            merged[slug] = sorted(leaves)
    return merged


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
