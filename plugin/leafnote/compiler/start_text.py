"""The start text: the protocol, the core and the index, cut into parts that fit a host's limit.

It is a pure function of the files, the date and the user. It shows the memory as it will be once what is due has
been archived, so parts that run in parallel agree, whether or not part 1 has done that yet.
"""

from collections.abc import Iterator
from functools import cached_property

from leafnote import launcher
from leafnote.cache.reader import fill
from leafnote.compiler.entries import leaf_entry, note_entry
from leafnote.compiler.index_text import injected_lines
from leafnote.hosts.host import Host
from leafnote.recall import items
from leafnote.recall.items import BRIEF, Item, Room
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.text.plain import clip, digest, some_names

CORE_LIMIT = 10_000  # Even where the host takes more.
NOTICE_ROOM = 1600  # Kept free of the core in part 1, for notices and for saying where the index is.


class StartText:
    def __init__(self, snapshot: Snapshot, wording: dict[str, str]) -> None:
        self.snapshot = snapshot
        self.wording = wording
        self.plan = lifecycle.plan(snapshot)
        self.notes = lifecycle.in_force(snapshot, self.plan.staying)
        self.index = snapshot.index()
        self.index.sync(self.plan.staying, snapshot.config.cap)
        self.index_lines, left_out = injected_lines(self.index, self.notes)
        if left_out:
            self.index_lines.append(self.say("index_left_out", count=left_out))

    def say(self, key: str, /, **values: object) -> str:
        return fill(self.wording[key], values)

    def _instruct(self, host: Host, key: str, /, **values: object) -> str:
        """A text that gives the agent a command."""
        return self.say(key, leafnote=launcher.agent_command(host.keeps_path), **values)

    def core(self, host: Host) -> list[Item]:
        """The protocol, the core leaves' labels, and their notes: whole while there is room, then as pointers."""
        room = Room(host)
        room.units = min(room.units, CORE_LIMIT) - NOTICE_ROOM
        tree, slugs = self.snapshot.tree, self.snapshot.tree.core_names()
        protocol = self._instruct(host, "protocol" if self.snapshot.project.has_memory else "recall_only")
        if tree.origin == "stub":
            protocol += "\n\n" + self._instruct(host, "stub")
        protocol = clip(protocol, room.units // 3)
        room.take(protocol)
        leaves = [leaf_entry(tree, tree.leaves[path]) for path in tree.core]
        notes = [note_entry(note) for note in self.notes if note.name in slugs]
        chosen = _fill(
            room,
            [Item("leaf", e.name, e.version + BRIEF, self.say("core_brief", path=e.path), "leaf") for e in leaves],
            [Item("leaf", e.name, e.version, self.say("core", path=e.name, label=e.text), "leaf") for e in leaves],
        )
        chosen += _fill(room, [items.pointer(self.say, e) for e in notes], [items.whole(self.say, e) for e in notes])
        if left_out := len(leaves) + len(notes) - len(chosen):
            chosen.append(
                Item("notice", "core", str(left_out), self._instruct(host, "core_left_out", count=left_out), "notice")
            )
        for item in chosen:
            item.reason = "core"
        return [Item("protocol", "protocol", digest(protocol), protocol, "protocol"), *chosen, *self._over_cap(host)]

    def parts(self, host: Host, core: list[Item]) -> list[list[str]]:
        """The blocks of each part. Part 1 starts with `core`, which is not repeated here."""
        room = Room(host)
        for item in core:
            room.take(item.text)
        if not self.snapshot.project.has_memory:
            return [[]]
        soon = self.expiring and self._instruct(host, "expiring", names=self.expiring)
        first = [soon] if soon and room.take(soon) else []
        entire = "\n".join([self.say("index"), *self.index_lines])
        if room.fits(entire):
            return [[*first, entire]]
        rest = self.say("index_continues")
        room.take(rest)
        parts, lines = [first], self.index_lines
        for number in range(1, host.parts + 1):
            block, lines = _take_lines(room, self.say("index_part", part=number), lines)
            if block:
                parts[-1].append(block)
            if not lines:
                break
            parts.append([])
            room = Room(host)
        first.append(rest)
        return parts[: host.parts]

    @cached_property
    def expiring(self) -> str:
        soon = lifecycle.expiring(self.snapshot, self.notes)
        return some_names([f"{note.name} ({self.snapshot.last_day(note)})" for note in soon])

    def _over_cap(self, host: Host) -> Iterator[Item]:
        for key, count in self.plan.over_cap.items():
            text = self._instruct(host, "over_cap", type=key, count=count, cap=self.snapshot.config.cap(key))
            yield Item("notice", key, "", text, "notice")


def _fill(room: Room, briefs: list[Item], wholes: list[Item]) -> list[Item]:
    """Give everything its brief form first, so that a long one costs no other its place."""
    chosen = {number: brief for number, brief in enumerate(briefs) if room.take(brief.text)}
    for number, brief in chosen.items():
        room.give_back(brief.text)
        if room.take(wholes[number].text):
            chosen[number] = wholes[number]
        else:
            room.take(brief.text)
    return list(chosen.values())


def _take_lines(room: Room, heading: str, lines: list[str]) -> tuple[str, list[str]]:
    """As many lines as fit under `heading`, and the rest."""
    block, count = heading, 0
    while count < len(lines) and room.fits(f"{block}\n{lines[count]}"):
        block, count = f"{block}\n{lines[count]}", count + 1
    return block if count else "", lines[count:]
