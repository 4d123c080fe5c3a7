"""Give the notes and rules that a tool call concerns, once a session."""

from __future__ import annotations

from leafnote.cache.cache import Cache
from leafnote.cache.records import NOTE, RULE, Item
from leafnote.hooks import log
from leafnote.hooks.ledger import Ledger
from leafnote.hosts.host import Event, Reply
from leafnote.recall.cautions import CAUTION_ROOM, with_cautions
from leafnote.recall.items import Budget, context, plain, pointer, take_whole, whole
from leafnote.text.secrets import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.triggers import Match

REMINDER_CHARACTERS = 6000
RULE_CHARACTERS = 2500


def for_command(event: Event, cache: Cache, matches: list[Match], hold: bool) -> Reply:
    with Ledger(cache.project, event) as ledger:
        room = _room(event, cache.say("held"), shared=not hold)
        shown, claims = _notes(cache, ledger, room, "command", matches, "held" if hold else "reminder")
        if not shown:
            return Reply()
        ledger.claim(claims, cache.summary().ageing)
        log.record(ledger, "tool", redact(event.command), claims, len(context(shown)))
    hold = hold and ledger.stored  # With no ledger the call would be held for ever.
    text = context([plain(cache.say("held" if hold else "for_command")), *shown])
    return Reply(text, hold=hold) if hold or event.takes_context else Reply()


def for_files(event: Event, cache: Cache, paths: list[str], matches: list[Match], citing: dict[str, list[str]]) -> str:
    """The notes and rules that govern the files, and pointers to the notes that cite them."""
    with Ledger(cache.project, event) as ledger:
        room = _room(event, cache.say("for_path") + cache.say("for_cited"), shared=bool(event.command))
        notes, claims = _notes(cache, ledger, room, "path", [one for one in matches if one.kind == NOTE], "reminder")
        ledger.claim(claims, cache.summary().ageing)
        rules = _rules(event, cache, ledger, room, [one for one in matches if one.kind == RULE])
        pointers = _pointers(cache, ledger, room, citing)
        ledger.claim(rules + pointers, cache.summary().ageing)
        items = [plain(cache.say("for_path")), *notes, *rules] if notes or rules else []
        items += [plain(cache.say("for_cited")), *pointers] if pointers else []
        if items:
            log.record(ledger, "tool", redact(" ".join(paths)), claims + rules + pointers, len(context(items)))
    return context(items)


def _room(event: Event, headings: str, shared: bool) -> Budget:
    """A shell line may get both the notes of its command and those of its files. Each then has half."""
    room = Budget(event.host)
    room.units //= 1 + shared
    room.limit_characters(REMINDER_CHARACTERS // (1 + shared))
    room.take(headings)
    return room


def _notes(
    cache: Cache, ledger: Ledger, room: Budget, kind: str, matches: list[Match], form: str
) -> tuple[list[Item], list[Item]]:
    """What is shown: each note whole, cut or as a pointer. And what is claimed: all, so that a repeat goes through."""
    new = [(one, cache.entry(NOTE, one.name)) for one in matches if f"{kind}:{one.name}" not in ledger.sent]
    notes = [(match, note) for match, note in new if note]
    shown = []
    for number, (_, note) in enumerate(notes):
        if item := take_whole(cache.say, note, {}, room, room.characters // (len(notes) - number) - CAUTION_ROOM):
            shown.append(item)
        elif room.take((brief := pointer(cache.say, note)).text):
            shown.append(brief)
    claims = [Item(kind, note.name, "", "", form, kind, note.layer, [match.pattern]) for match, note in notes]
    return with_cautions(cache, shown, ledger.sent, room), claims


def _rules(event: Event, cache: Cache, ledger: Ledger, room: Budget, matches: list[Match]) -> list[Item]:
    """The sections in their order while there is room, and one line for each file that has more."""
    if not matches:
        return []
    from leafnote.recall.rules import withheld_sections

    withheld = withheld_sections(cache, event.host)
    items, opened, left = list[Item](), dict[str, int](), RULE_CHARACTERS
    for match in (one for one in matches if one.name not in withheld):
        if not (section := cache.entry(RULE, match.name)) or f"rules:{section.path}" in ledger.sent:
            continue
        opened.setdefault(section.path, 0)
        if (item := whole(cache.say, section)).is_in(ledger.sent) or any(item.key == one.key for one in items):
            continue
        if len(item.text) <= left and room.take(item.text):
            item.reason, item.matched, left = "path", [match.pattern], left - len(item.text)
            items.append(item)
        else:
            opened[section.path] += 1
    ledger.sent |= {f"rules:{path}": "" for path in opened}
    more = (cache.say("more_rules", path=path, count=count) for path, count in opened.items() if count)
    return items + [plain(text) for text in more if room.take(text)]


def _pointers(cache: Cache, ledger: Ledger, room: Budget, citing: dict[str, list[str]]) -> list[Item]:
    items: dict[str, Item] = {}
    for path, names in citing.items():
        for name in names:
            note = cache.entry(NOTE, name) if name not in items and f"path:{name}" not in ledger.sent else None
            if note and not (item := pointer(cache.say, note)).is_in(ledger.sent) and room.take(item.text):
                item.reason, item.matched = "cited", [path]
                items[name] = item
    return with_cautions(cache, list(items.values()), ledger.sent, room)
