"""From a prompt to the items that are injected for it. The hooks, the commands, the API and MCP all call `recall`."""

from __future__ import annotations

from leafnote.cache.cache import Cache
from leafnote.cache.records import BRIEF, EVICTED, LEAF, NOTE, RULE, Entry, Item
from leafnote.hosts.host import Host
from leafnote.recall import items
from leafnote.recall.cautions import CAUTION_ROOM, with_cautions
from leafnote.recall.gate import decide
from leafnote.recall.items import Budget, take_whole
from leafnote.recall.scoring import score
from leafnote.system.record import Record
from leafnote.text.prompts import ends

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.gate import Choice, Decision
    from leafnote.recall.scoring import Scores

WHOLE_SHARE = 0.7  # Of the room, for whole notes when leaves or pointers follow. A long note never takes it all.
CUT_LABEL = 300  # Characters of a label that does not fit whole.
CUT_SECTION = 800  # Characters of a section, with its heading. The agent can open the file for the rest.


class Recall(Record):
    """The scores of one prompt, what the gate made of them, and what is injected."""

    scores: Scores
    decision: Decision
    items: list[Item]


def sent_at_start(cache: Cache, host: Host) -> dict[str, str]:
    from leafnote.recall.start import core  # Most prompts go by the ledger.

    return {item.key: item.version for item in core(cache, host)}


def recall(cache: Cache, host: Host, prompt: str, sent: dict[str, str], room: Budget) -> Recall:
    """`prompt` has its secrets masked. `sent` is what the session has, and `room` what is left for it."""
    summary = cache.summary()
    room.limit_characters(summary.prompt_budget)
    withheld: frozenset[str] = frozenset()
    if summary.has_rules:
        from leafnote.recall.rules import withheld_sections

        withheld = withheld_sections(cache, host)
    in_core = frozenset(name for name in summary.core_notes if not sent.get(f"{NOTE}:{name}", BRIEF).endswith(BRIEF))
    cache.db.execute("SAVEPOINT scoring")  # Its many queries then take one lock, and see one version of the cache.
    scores = score(cache.terms, ends(prompt), skip=in_core, skip_sections=withheld)
    cache.db.execute("RELEASE scoring")
    decision = decide(scores, frozenset(summary.core_leaves))
    return Recall(scores, decision, _Selection(cache, decision, scores.terms, sent, room).select())


class _Selection(Record):
    cache: Cache
    decision: Decision
    terms: dict[str, float]
    sent: dict[str, str]
    room: Budget

    def select(self) -> list[Item]:
        """Whole notes, leaves, pointers and then sections of rule files, without what the session has already."""
        say, decision = self.cache.say, self.decision
        wholes = self._unsent(NOTE, decision.notes)
        leaves = self._chosen(LEAF, decision.leaves, "leaf")
        pointers = self._chosen(NOTE, decision.notes, "pointer")
        sections = self._unsent(RULE, decision.sections)
        if not (wholes or leaves or pointers or sections) or not self.room.take(heading := say("recalled")):
            return []
        shares_room = pointers or any(leaf.text for _, leaf in leaves)
        taken = self._take_wholes(wholes, pointers, int(self.room.characters * (WHOLE_SHARE if shares_room else 1)))
        homes = {choice.leaf for choice, _ in taken}
        # A starter leaf has no label to show, so it is named only beside a note of its own.
        leaves = [(choice, leaf) for choice, leaf in leaves if leaf.text or leaf.name in homes]
        taken += [(choice, item) for choice, leaf in leaves if (item := self._take_leaf(leaf))]
        briefs = ((choice, items.pointer(say, note)) for choice, note in pointers)
        taken += [(choice, item) for choice, item in briefs if not item.is_in(self.sent) and self.room.take(item.text)]
        cut = ((choice, self._take_whole(entry, CUT_SECTION)) for choice, entry in sections)
        taken += [(choice, item) for choice, item in cut if item]
        for choice, item in taken:
            item.reason, item.matched = choice.reason, choice.matched
        selected = with_cautions(self.cache, [item for _, item in taken], self.sent, self.room)
        return [items.plain(heading), *selected] if selected else []

    def _chosen(self, kind: str, choices: list[Choice], form: str) -> list[tuple[Choice, Entry]]:
        found = (
            (choice, self.cache.entry(EVICTED if choice.is_evicted else kind, choice.name))
            for choice in choices
            if choice.form == form
        )
        return [(choice, entry) for choice, entry in found if entry]

    def _unsent(self, kind: str, choices: list[Choice]) -> list[tuple[Choice, Entry]]:
        unsent: dict[str, tuple[Choice, Entry]] = {}
        for choice, entry in self._chosen(kind, choices, "whole"):
            if not (item := items.whole(self.cache.say, entry)).is_in(self.sent):
                unsent.setdefault(item.key, (choice, entry))
        return list(unsent.values())

    def _take_wholes(
        self, wholes: list[tuple[Choice, Entry]], pointers: list[tuple[Choice, Entry]], share: int
    ) -> list[tuple[Choice, Item]]:
        """A note for which there is no room joins the pointers."""
        taken = []
        # The shortest go first, so that what they leave goes to the long ones.
        for number, (choice, note) in enumerate(sorted(wholes, key=lambda pair: len(pair[1].text))):
            if item := self._take_whole(note, share // (len(wholes) - number) - CAUTION_ROOM):
                share -= len(item.text)
                taken.append((choice, item))
            else:
                pointers.insert(0, (choice, note))
        return sorted(taken, key=lambda pair: -pair[0].score)

    def _take_whole(self, entry: Entry, share: int) -> Item | None:
        return take_whole(self.cache.say, entry, self.terms, self.room, share, self.cache.terms.language)

    def _leaf(self, leaf: Entry, label: str) -> Item:
        text = self.cache.say("leaf" if label else "leaf_path", path=leaf.name, label=label)
        return Item(LEAF, leaf.name, leaf.version, text, "leaf")

    def _take_leaf(self, leaf: Entry) -> Item | None:
        item = self._leaf(leaf, leaf.text)
        if item.is_in(self.sent):
            return None
        if self.room.take(item.text):
            return item
        from leafnote.recall.excerpt import first_sentences  # Most prompts need nothing cut.

        return self.room.take_cut(lambda length: self._leaf(leaf, first_sentences(leaf.text, length)), CUT_LABEL)
