"""Merge two branches' versions of the index or of the assignments. No version's own lines are lost."""

from leafnote.store.index import HEADING, Index, Line, Section, set_count

Assignments = dict[str, list[str]]


def merge_assignments(base: Assignments, ours: Assignments, theirs: Assignments) -> Assignments:
    merged = {}
    for slug in ours | theirs:
        was, left, right = (set(version.get(slug, ())) for version in (base, ours, theirs))
        if leaves := (left & right) | ((left | right) - was):
            merged[slug] = sorted(leaves)
    return merged


def merge_index(base: str, ours: str, theirs: str) -> str:
    """Take our index, and repeat in it what they added and removed, section by section."""
    merged = Index(ours)
    was, mine, other = _by_heading(Index(base)), _by_heading(merged), _by_heading(Index(theirs))
    for key, section in mine.items():
        if key in was:
            removed = _texts(was[key]) - _texts(other.get(key))
            section.lines = [line for line in section.lines if line.text not in removed]
    for key, section in other.items():
        known = _texts(was.get(key)) | _texts(mine.get(key))
        if key in mine:
            _insert_new(mine[key], section, known)
        elif key not in was or _texts(section) - known:
            merged.sections.append(section)
    merged.remove_repeats()
    for section in merged.sections:
        if section.type and (heading := HEADING.fullmatch(section.lines[0].visible)) and heading[2]:
            set_count(section, sum(bool(line.file) for line in section.lines), int(heading[2]))
    return str(merged)


def _by_heading(index: Index) -> dict[tuple[str, int], Section]:
    """Sections by their heading and by how often it came before."""
    sections: dict[tuple[str, int], Section] = {("", 0): index.sections[0]}
    seen: dict[str, int] = {}
    for section in index.sections[1:]:
        heading = section.type or section.lines[0].text
        seen[heading] = seen.get(heading, 0) + 1
        sections[heading, seen[heading]] = section
    return sections


def _body(section: Section | None) -> list[Line]:
    """The lines that are compared: not the blank ones, and not a heading that holds a count."""
    return [line for line in section.lines[bool(section.type) :] if line.text.strip()] if section else []


def _texts(section: Section | None) -> set[str]:
    return {line.text for line in _body(section)}


def _insert_new(target: Section, source: Section, known: set[str]) -> None:
    at = int(bool(target.type))
    for line in _body(source):
        texts = [other.text for other in target.lines] if line.text not in known or not line.file else []
        if line.text in known:
            at = texts.index(line.text) + 1 if line.text in texts else at
        elif line.file and target.type:
            target.add(line)
        else:
            target.lines.insert(at, line)
            at += 1
