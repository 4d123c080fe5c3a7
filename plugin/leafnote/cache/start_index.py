"""An index as it is injected: without comments, dead links and other people's notes. All share 200 lines and 25 KB."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from leafnote.cache.records import IndexRow, StartIndex
from leafnote.memory.contents import Contents
from leafnote.memory.index import Index, entry, link_target
from leafnote.memory.note import Note
from leafnote.memory.places import INDEX, MEMORY, TEAM, TYPES, MemoryFolder
from leafnote.text.plain import clip, utf8_bytes
from leafnote.text.secrets import redact

Say = Callable[..., str]

MOST_LINES = 200
MOST_BYTES = 25 * 1024
COUNT_BYTES = 300  # Kept for the line that says how much was left out.
LONGEST_ROW = 2000  # Characters. In any script it fits in a part.


@dataclass(eq=False)
class Row:
    """A line of prose, or a note's entry with its indented lines."""

    text: str
    note: Note | None

    @property
    def lines(self) -> int:
        return self.text.count("\n") + 1

    @property
    def size(self) -> int:
        return utf8_bytes(self.text) + 1


@dataclass
class IndexLimit:
    """What is left for the indexes that are yet to come."""

    indexes: int
    lines: int = MOST_LINES
    size: int = MOST_BYTES


def start_index(memory: Contents, synced: dict[str, Index], say: Say, contradicted: dict[str, str]) -> StartIndex:
    """`synced` has each folder's index as it will be once what is due has been archived."""
    # A layer of the user's own that holds nothing has no index worth its heading.
    shown = [one for one in memory.at_start if one.place.exists and (one.place.layer == TEAM or one.notes)]
    budget, blocks, listed = IndexLimit(len(shown)), {}, []
    for folder in (one.place for one in sorted(shown, key=lambda one: len(one.notes))):  # The small leave room.
        notes = [note for note in memory.in_force if note.place.id == folder.id]
        rows, left_out = _shown_rows(synced[folder.id], notes, budget, contradicted)
        listed += [row.note for row in rows if row.note]
        is_kept = (row for row in rows if folder.layer == TEAM or (row.text and not row.text.startswith("#")))
        blocks[folder.id] = [_index_row(row, say, contradicted) for row in is_kept]
        blocks[folder.id] += [IndexRow(say("index_left_out", count=left_out))] * bool(left_out)
    headings = {one.place.id: _heading(one.place, say) for one in shown}
    core = {note.id for note in memory.core_notes}
    return StartIndex(
        {heading: blocks[source] for source, heading in headings.items() if blocks[source]},
        {note.id: link_target(note.file) for note in listed},
        [note.id for note in sorted(listed, key=lambda note: (note.id not in core, *_rank(note), note.id))],
        [section.id for section in memory.sections if section.always],
    )


def _heading(folder: MemoryFolder, say: Say) -> str:
    return say("index") if folder.shown == MEMORY else say(f"index_{folder.layer}", file=folder.named(INDEX))


def _index_row(row: Row, say: Say, contradicted: dict[str, str]) -> IndexRow:
    if not (note := row.note):
        return IndexRow(row.text)
    mark = f" {say('contradicted_line', name=contradicted[note.id])}" if note.id in contradicted else ""
    return IndexRow(row.text, note.id, row.text != entry(note, note.description).text, mark)


def _rank(note: Note) -> tuple[int, bool, int]:
    """Preferences and rules before facts, what a person saved before what a hook did, and then the newest."""
    return TYPES.index(note.type), note.automatic, -(note.created or date.min).toordinal()


def _shown_rows(
    index: Index, notes: list[Note], budget: IndexLimit, contradicted: dict[str, str]
) -> tuple[list[Row], int]:
    """The rows that are shown within this index's share of `budget`, and how many were left out."""
    shown, left_out = _within_limits(index, notes, budget)
    text = "\n".join(row.text for row in shown)
    # Masking a large index is slow, and seldom changes what is shown of it.
    if redact(text) != text:
        shown, left_out = _within_limits(Index(redact(str(index))), notes, budget)
    budget.indexes -= 1
    budget.lines -= sum(row.lines for row in shown)
    budget.size -= sum(row.size for row in shown)
    by_name = {row.note.id: row for row in shown if row.note}
    for older in (name for name in contradicted if name in by_name):
        row, newer = by_name[older], by_name.get(contradicted[older])
        if newer and shown.index(newer) > shown.index(row):
            shown.remove(row)
            shown.insert(shown.index(newer) + 1, row)
    return shown, left_out


def _within_limits(index: Index, notes: list[Note], budget: IndexLimit) -> tuple[list[Row], int]:
    rows = _rows(index, {note.file.lower(): note for note in notes})
    lines_left, bytes_left = budget.lines // budget.indexes, budget.size // budget.indexes
    if len(rows) > lines_left or sum(row.lines for row in rows) > lines_left or sum(r.size for r in rows) > bytes_left:
        lines_left, bytes_left = lines_left - 1, bytes_left - COUNT_BYTES
    kept = set()
    for number in _by_priority(rows):
        lines_left, bytes_left = lines_left - rows[number].lines, bytes_left - rows[number].size
        if lines_left < 0 or bytes_left < 0:
            break
        kept.add(number)
    left_out = sum(bool(row.text) for number, row in enumerate(rows) if number not in kept)
    return [rows[number] for number in sorted(kept)], left_out


def _rows(index: Index, notes: dict[str, Note]) -> list[Row]:
    rows: list[Row] = []
    entry = None  # The one that indented lines belong to. It is in no row if its note is not shown.
    for line in index.lines():
        text = clip(line.visible.rstrip(), LONGEST_ROW)
        if line.file:
            entry = Row(text, notes.get(line.file.lower()))
            rows += [entry] if entry.note else []
        elif entry and text[:1].isspace():
            entry.text = clip(f"{entry.text}\n{text}", LONGEST_ROW)
        else:
            entry = None
            if text or (rows and rows[-1].text):
                rows.append(Row(text, None))
    return rows[:-1] if rows and not rows[-1].text else rows


def _by_priority(rows: list[Row]) -> list[int]:
    """Row numbers: the headings and the first prose, then entries by type and newest first, then other prose."""
    headings = tuple(f"## {note_type} " for note_type in TYPES)
    ranks = {}
    prose_lines = prose_bytes = 0
    for number, row in enumerate(rows):
        if note := row.note:
            ranks[number] = (2, *_rank(note))
        elif row.text.startswith(headings):
            ranks[number] = (0, 0, False, 0)
        else:
            prose_lines, prose_bytes = prose_lines + 1, prose_bytes + row.size
            early = prose_lines <= MOST_LINES // 2 and prose_bytes <= MOST_BYTES // 2
            ranks[number] = (1 if early else 3, 0, False, 0)
    return sorted(ranks, key=ranks.__getitem__)
