"""The start text: the protocol, the core and each layer's index, cut into parts that fit a host's limit.

It is a pure function of the files, the date and the user. It shows the memory as it will be once what is due has
been archived, so parts that run in parallel agree, whether or not part 1 has done that yet.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from leafnote import launcher
from leafnote.cache.reader import fill
from leafnote.cache.records import BRIEF, LEAF, Entry, Item
from leafnote.compiler.documents import note_entry
from leafnote.compiler.entries import leaf_entry
from leafnote.compiler.index_text import Budget, injected_lines
from leafnote.formats.index import Index
from leafnote.hosts.host import Host
from leafnote.recall import items
from leafnote.recall.items import Room
from leafnote.sources.memory_folder import INDEX, MEMORY, MemoryFolder
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack
from leafnote.text.plain import clip, digest, some_names
from leafnote.text.terms import is_cjk
from leafnote.vocabulary import TEAM

CORE_LIMIT = 10_000  # Even where the host takes more.
NOTICE_ROOM = 1600  # Kept free of the core in part 1, for notices and for saying where the index is.
CAUTION_ROOM = 500  # Kept free of the index too, for what a hook adds to a core note that may be out of date.
NOTES_FOR_LANGUAGE = 200


@dataclass
class IndexLines:
    folder: MemoryFolder
    lines: list[str]


class StartText:
    def __init__(self, stack: Stack, wording: dict[str, str], contradicted: dict[str, str]) -> None:
        self.stack = stack
        self.wording = wording
        self.indexes = {snapshot.folder.id: self._synced(snapshot) for snapshot in stack.at_start}
        marks = {older: self.say("contradicted_line", name=newer) for older, newer in contradicted.items()}
        # A layer of the user's own that holds nothing has no index worth its heading.
        shown = [one for one in stack.at_start if one.folder.exists and (one.folder.layer == TEAM or one.notes)]
        budget, blocks = Budget(len(shown)), {}
        for snapshot in sorted(shown, key=lambda one: len(one.notes)):  # What the small ones leave goes to the large.
            folder = snapshot.folder
            notes = [note for note in stack.in_force if note.place.source == folder.id]
            lines, left_out = injected_lines(self.indexes[folder.id], notes, budget, contradicted, marks)
            if folder.layer != TEAM:
                lines = [line for line in lines if line and not line.startswith("#")]
            blocks[folder.id] = IndexLines(
                folder, lines + [self.say("index_left_out", count=left_out)] * bool(left_out)
            )
        self.blocks = [blocks[one.folder.id] for one in shown if blocks[one.folder.id].lines]

    def _synced(self, snapshot: Snapshot) -> Index:
        index = snapshot.index()
        index.sync(self.stack.due[snapshot.folder.id].staying, snapshot.config.cap)
        return index

    def say(self, key: str, /, **values: object) -> str:
        return fill(self.wording[key], values)

    def _instruct(self, host: Host, key: str, /, **values: object) -> str:
        """A text that gives the agent a command."""
        return self.say(key, leafnote=launcher.agent_command(host.keeps_path), **values)

    def core(self, host: Host) -> list[Item]:
        """The protocol, the core leaves' labels, and their notes: whole while there is room, then as pointers."""
        room = Room(host)
        room.units = min(room.units, CORE_LIMIT) - NOTICE_ROOM
        protocol = clip(self._protocol(host), room.units // 3)
        room.take(protocol)
        leaves, notes = self._core_entries
        chosen = _fill(
            room,
            [Item(LEAF, e.name, e.version + BRIEF, self.say("core_brief", path=e.path), "leaf") for e in leaves],
            [
                Item(LEAF, e.name, e.version, self.say("core", path=e.name, label=e.text).strip(), "leaf")
                for e in leaves
            ],
        )
        chosen += _fill(room, [items.pointer(self.say, e) for e in notes], [items.whole(self.say, e) for e in notes])
        if left_out := len(leaves) + len(notes) - len(chosen):
            chosen.append(
                Item("notice", "core", str(left_out), self._instruct(host, "core_left_out", count=left_out), "notice")
            )
        for item in chosen:
            item.reason = "core"
        return [Item("protocol", "protocol", digest(protocol), protocol, "protocol"), *chosen, *self._over_cap(host)]

    @cached_property
    def _core_entries(self) -> tuple[list[Entry], list[Entry]]:
        """A starter leaf is named only if it has notes."""
        stack = self.stack
        used = {path for note in stack.core_notes for path in stack.leaves_of(note)}
        leaves = (leaf_entry(*stack.leaves[path], path not in used) for path in stack.core_leaves)
        return [leaf for leaf in leaves if leaf.text or leaf.name in used], list(map(note_entry, stack.core_notes))

    def _protocol(self, host: Host) -> str:
        if not self.stack.project.has_memory:
            return self._instruct(host, "recall_only")
        main = self.stack.project.main
        index = main.named(INDEX) if main.layer == TEAM else f"`{launcher.agent_command(host.keeps_path)} list`"
        lines = [self._instruct(host, "protocol", index=index)]
        lines += [self.say("chinese_cues")] if self._uses_chinese else []
        lines += ["", self._instruct(host, "stub")] if self.stack.main.tree.origin == "stub" else []
        return "\n".join(lines)

    @cached_property
    def _uses_chinese(self) -> bool:
        """In its messages or in its notes."""
        texts = [self.wording["undated"], *(note.description for note in self.stack.in_force[:NOTES_FOR_LANGUAGE])]
        return any(
            is_cjk(character) and character.isalpha() for text in texts if not text.isascii() for character in text
        )

    def parts(self, host: Host, core: list[Item]) -> list[list[str]]:
        """The blocks of each part. Part 1 starts with `core`, which is not repeated here."""
        room = Room(host)
        for text in (*(item.text for item in core), " " * CAUTION_ROOM):
            room.take(text)
        soon = self.expiring and self._instruct(host, "expiring", names=self.expiring)
        first = [soon] if soon and room.take(soon) else []
        entire = ["\n".join([self._heading(block.folder, 0), *block.lines]) for block in self.blocks]
        if room.fits("\n\n".join(entire)):
            return [[*first, *entire]]
        rest = self._instruct(host, "index_continues")
        room.take(rest)
        parts = [first]
        for block in self.blocks:
            lines = block.lines
            while lines and len(parts) <= host.parts:
                text, lines = _take_lines(room, self._heading(block.folder, len(parts)), lines)
                parts[-1] += [text] if text else []
                if lines:
                    parts.append([])
                    room = Room(host)
        first.append(rest)
        return parts[: host.parts]

    def _heading(self, folder: MemoryFolder, part: int) -> str:
        if folder.shown == MEMORY:
            return self.say("index_part", part=part) if part else self.say("index")
        return self.say(f"index_{folder.layer}", file=folder.named(INDEX))

    @cached_property
    def expiring(self) -> str:
        soon = []
        for snapshot in self.stack.at_start:
            notes = (note for note in self.stack.in_force if note.place.source == snapshot.folder.id)
            soon += [f"{note.name} ({snapshot.last_day(note)})" for note in lifecycle.expiring(snapshot, notes)]
        return some_names(soon)

    def _over_cap(self, host: Host) -> Iterator[Item]:
        for snapshot in self.stack.at_start:
            for key, count in self.stack.due[snapshot.folder.id].over_cap.items():
                name = key if snapshot.folder.shown == MEMORY else f"{snapshot.folder.layer} {key}"
                text = self._instruct(host, "over_cap", type=name, count=count, cap=snapshot.config.cap(key))
                yield Item("notice", name, "", text, "notice")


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
    count = 0
    if room.take(heading):
        while count < len(lines) and room.take(lines[count]):
            count += 1
    return "\n".join([heading, *lines[:count]]) if count else "", lines[count:]
