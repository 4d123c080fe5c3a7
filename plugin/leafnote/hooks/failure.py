"""After a shell command has failed: send the one note that explains its output."""

from __future__ import annotations

from leafnote.cache.cache import Cache
from leafnote.cache.fresh import TERMS_SECONDS, refresh
from leafnote.cache.records import NOTE, Entry
from leafnote.hosts.host import Event, Reply
from leafnote.recall.failure import explaining_note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.recall.scoring import TextScore

NOTE_CHARACTERS = 2000


def on_failure(event: Event, cache: Cache) -> Reply:
    if refresh(cache, TERMS_SECONDS).summary().triggers == "off":
        return Reply()
    texts = []
    if event.takes_context:  # This host gives its reminders after the call, too.
        from leafnote.hooks.tool import on_tool

        texts.append(on_tool(event, cache).context)
    choice = explaining_note(cache.terms, event.failure, lambda name: _wording(cache, name))
    if choice and (note := cache.entry(NOTE, choice.name)):
        texts.append(_send(event, cache, note, choice))
    return Reply("\n".join(filter(None, texts)))


def _wording(cache: Cache, name: str) -> str:
    note = cache.entry(NOTE, name)
    return f"{note.description}\n{note.text}\n{note.cues}" if note else ""


def _send(event: Event, cache: Cache, note: Entry, choice: TextScore) -> str:
    # Most failures match no note, and are spared these imports.
    from leafnote.hooks import log
    from leafnote.hooks.ledger import Ledger
    from leafnote.recall.cautions import with_cautions
    from leafnote.recall.items import Budget, context, plain, take_whole
    from leafnote.text.secrets import redact

    room = Budget(event.host)
    with Ledger(cache.project, event) as ledger:
        item = take_whole(cache.say, note, dict.fromkeys(choice.matched, 1), room, NOTE_CHARACTERS)
        if not item or item.is_in(ledger.sent) or {f"command:{note.name}", f"path:{note.name}"} & ledger.sent.keys():
            return ""
        item.reason, item.matched = "failure", choice.matched
        items = [plain(cache.say("for_failure")), *with_cautions(cache, [item], ledger.sent, room)]
        ledger.claim(items, cache.summary().ageing)
        log.record(ledger, "failure", redact(event.command), items, len(context(items)))
    return context(items)
