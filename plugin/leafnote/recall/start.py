"""The start text: the protocol, the core, and each layer's index with as many whole notes as the budget allows.

It depends only on the files, the date and the user, so the commands that each give one part of it agree.
"""

from __future__ import annotations

from leafnote.cache.cache import Cache
from leafnote.cache.records import BRIEF, LEAF, NOTE, RULE, STARTED, Entry, IndexRow, Item
from leafnote.hosts.host import Host
from leafnote.recall import items
from leafnote.recall.cautions import gone_files, with_cautions
from leafnote.recall.items import Budget
from leafnote.system import launcher
from leafnote.system.disk import digest
from leafnote.text.plain import clip

CORE_LIMIT = 10_000  # Even where the host takes more.
NOTICE_ROOM = 1600  # Kept free of the core in part 1, for notices and for saying where the index is.
CAUTION_ROOM = 500  # Kept free in each part, for what is said of a note that may be out of date.
LONG_NOTE = 1000  # Characters. A longer note gets only what the shorter ones leave of the budget.
LONGEST_ROW = 2500  # In any script this much fits in a part.


def core(cache: Cache, host: Host) -> list[Item]:
    """The protocol, the core leaves' labels, and the core notes: whole while there is room, then as pointers."""
    say, summary, room = cache.say, cache.summary(), Budget(host)
    command = launcher.agent_command(host.keeps_path)
    room.units = min(room.units, CORE_LIMIT) - NOTICE_ROOM
    where = summary.index_file or f"`{command} list`"
    lines = (say(key, leafnote=command, index=where, language=summary.language_name) for key in summary.protocol)
    protocol = clip("\n".join(lines), room.units // 3)
    room.take(protocol)
    leaves, notes = cache.named(LEAF, summary.core_leaves), cache.named(NOTE, summary.core_notes)
    chosen = _fill(
        room,
        [Item(LEAF, e.name, e.version + BRIEF, say("core_brief", path=e.path), "leaf") for e in leaves],
        [Item(LEAF, e.name, e.version, say("core", path=e.name, label=e.text).strip(), "leaf") for e in leaves],
    )
    chosen += _fill(room, [items.pointer(say, e) for e in notes], [items.whole(say, e) for e in notes])
    if left_out := len(leaves) + len(notes) - len(chosen):
        text = say("core_left_out", count=left_out, leafnote=command)
        chosen.append(Item("notice", "core", str(left_out), text, "notice"))
    for item in chosen:
        item.reason = "core"
    for name, (count, cap) in summary.over_cap.items():
        text = say("over_cap", type=name, count=count, cap=cap, leafnote=command)
        chosen.append(Item("notice", name, "", text, "notice"))
    return [Item("protocol", "protocol", digest(protocol), protocol, "protocol"), *chosen]


def _fill(room: Budget, briefs: list[Item], wholes: list[Item]) -> list[Item]:
    """Give everything its brief form first, so that a long one costs no other its place."""
    chosen = {number: brief for number, brief in enumerate(briefs) if room.take(brief.text)}
    for number, brief in chosen.items():
        room.give_back(brief.text)
        if room.take(wholes[number].text):
            chosen[number] = wholes[number]
        else:
            room.take(brief.text)
    return list(chosen.values())


class StartText:
    """`whole` has the notes that it carries beyond the core, and `left_out` the standing ones that found no room."""

    def __init__(self, cache: Cache, host: Host) -> None:
        self._cache, self._host, self._core = cache, host, core(cache, host)
        self._in_core = {item.name for item in self._core if item.kind == NOTE and item.form == "whole"}
        self._index = cache.index()
        standing = [name for name in cache.summary().core_notes if name not in self._in_core]
        rules = self._standing_rules()
        others = [name for name in self._index.order if name not in self._in_core]
        chosen = _within(rules + _long_ones_last(cache.named(NOTE, others)), cache.summary().start_budget)
        # The index comes first where the host's limit cannot hold both.
        while len(parts := self._parts(chosen)) > host.parts and chosen:
            del chosen[-1 - len(chosen) // 10 :]
        self._laid_out = parts[: host.parts]
        self.part_count = len(self._laid_out)
        self.whole = [Item(STARTED, e.name, "", "", "whole", "start", e.layer) for e in chosen if e.kind == NOTE]
        sent = {entry.name for entry in chosen}
        rules_left_out = dict.fromkeys(rule.path for rule in rules if rule.name not in sent)
        self.left_out = [name for name in standing if name not in sent]
        self.left_out += rules_left_out if cache.summary().start_budget else []

    def part(self, number: int) -> list[Item]:
        """Counted from 1. A note in it that may be out of date is marked."""
        part = self._laid_out[number - 1] if number <= self.part_count else []
        room = Budget(self._host)
        for item in part:
            room.take(item.text)
        shown = "\n".join(item.text for item in part if item.kind == "index")
        cited = {one.name: shown for one in self.whole if f"]({self._index.links[one.name]})" in shown}
        lines = [f"{name}: {line}" for name, line in gone_files(self._cache, cited) if room.take(f"{name}: {line}")]
        return with_cautions(self._cache, part, {}, room) + [items.plain("\n".join(lines))] * bool(lines)

    def later_rules(self) -> list[Item]:
        """The sections in the parts after the first, which the first claims for them."""
        return [item for part in self._laid_out[1:] for item in part if item.kind == RULE]

    def _standing_rules(self) -> list[Entry]:
        """The sections that apply to every task, as far as the host does not load them itself."""
        if not (names := self._index.standing_rules):
            return []
        from leafnote.recall.rules import withheld_sections

        withheld = withheld_sections(self._cache, self._host)
        sections = self._cache.named(RULE, [name for name in names if name not in withheld])
        return list({section.version: section for section in sections}.values())

    def _parts(self, chosen: list[Entry]) -> list[list[Item]]:
        say, command = self._cache.say, launcher.agent_command(self._host.keeps_path)
        whole = {entry.name: entry for entry in chosen if entry.kind == NOTE}
        rules = [items.whole(say, entry) for entry in chosen if entry.kind == RULE]
        blocks = {heading: [self._line(row, whole) for row in rows] for heading, rows in self._index.blocks.items()}
        soon = self._cache.summary().expiring
        notices = [say("expiring", names=soon, leafnote=command)] if soon else []
        first = [*self._core, *(Item("notice", "expiring", digest(text), text, "notice") for text in notices)]
        parts = _lay_out(self._host, first, rules, blocks)
        if len(parts) > 1:
            text = say("index_continues", leafnote=command)
            parts = _lay_out(self._host, [*first, Item("notice", "parts", "", text, "notice")], rules, blocks)
        return parts

    def _line(self, row: IndexRow, whole: dict[str, Entry]) -> str:
        """A note that is there whole keeps its link, and the words that a person wrote for the index."""
        if row.name in self._in_core and not row.is_handwritten:
            return row.text.partition(") — ")[0] + ")" + row.mark
        if not (note := whole.get(row.name)):
            return row.text + row.mark
        text = note.text.replace("\n\n", "\n").replace("\n", "\n  ")
        if row.is_handwritten:
            return f"{row.text}{row.mark}\n  {text}"
        return f"- [{note.day or self._cache.say('undated')}]({self._index.links[row.name]}) — {text}{row.mark}"


def _long_ones_last(notes: list[Entry]) -> list[Entry]:
    return sorted(notes, key=lambda note: len(note.text) > LONG_NOTE)


def _within(entries: list[Entry], budget: int) -> list[Entry]:
    """One that does not fit is passed over for the next."""
    chosen = []
    for entry in entries:
        if len(entry.text) <= min(budget, LONGEST_ROW):
            chosen.append(entry)
            budget -= len(entry.text)
    return chosen


def _lay_out(host: Host, first: list[Item], rules: list[Item], blocks: dict[str, list[str]]) -> list[list[Item]]:
    """Fill one part after another. An index that goes on in the next part has its heading again there."""
    parts, room = [list(first)], Budget(host)
    for text in (*(item.text for item in first), " " * CAUTION_ROOM):
        room.take(text)

    def make_room(text: str) -> None:
        nonlocal room
        if not room.take(text):
            parts.append([])
            room = Budget(host)
            room.take(" " * CAUTION_ROOM + text)

    for rule in rules:
        make_room(rule.text)
        rule.reason = "start"
        parts[-1].append(rule)
    for heading, lines in blocks.items():
        for number, line in enumerate(lines):
            if number and room.take(line):
                parts[-1][-1].text += f"\n{line}"
            else:
                make_room(text := f"{heading}\n{line}")
                parts[-1].append(Item("index", heading, "", text, "index"))
    version = digest("".join(line for lines in blocks.values() for line in lines))
    for item in (item for part in parts for item in part if item.kind == "index"):
        item.version = version
    return parts
