"""Save feedback that the user gave and the agent did not save."""

import re
from dataclasses import replace
from datetime import date

from leafnote.memory.memory import Change, Memory
from leafnote.memory.new_note import NewNote
from leafnote.memory.note import AUTO, Note
from leafnote.memory.places import PRIVATE
from leafnote.memory.queue import Waiting
from leafnote.memory.rivals import is_covered
from leafnote.text.names import name_for
from leafnote.text.secrets import redact
from leafnote.text.sentences import sentences


def autosave(memory: Memory, waiting: Waiting, changed: set[str], host: str) -> Change | Note | None:
    """The note that is saved, or the one that says it already. `changed` has the notes written since the prompt."""
    if not (text := _left_unsaved(memory, waiting, changed)) or memory.is_muted_text(text):
        return None
    with memory.writing(memory.project.private):
        if same := memory.related(text)[0]:
            return same[0]
        new = NewNote(text, waiting.type, layer=PRIVATE, source=AUTO, metadata={"captured": waiting.kind, "host": host})
        if (with_day := dated(memory, new, waiting.at)) != new:
            new = replace(with_day, type="feedback")  # So that it expires.
        return memory.put(new)


def dated(memory: Memory, new: NewNote, said_at: float) -> NewNote:
    """Without the day on which it was said, "next Tuesday" would be true for ever."""

    def with_day(text: str) -> str:
        signs = ((one, sign) for one in sentences(text, memory.phrases) for sign in one.signs)
        is_relative = any(s.name == "relative_day" and s.start not in one.covered("recurring") for one, s in signs)
        if not (is_relative and said_at) or re.search(r"\d{4}-\d\d-\d\d", text):
            return text
        return memory.templates("cli.said_on", text=text, day=date.fromtimestamp(said_at))

    changed = replace(new, text=with_day(new.text), description=with_day(new.description))
    return new if changed == new else replace(changed, name=new.name or name_for(redact(new.text)))


def _left_unsaved(memory: Memory, waiting: Waiting, changed: set[str]) -> str:
    """The draft, without the rules that the agent has saved since the prompt, by command or by hand."""
    # To a cache that was rebuilt every note looks new, so the file's time must agree.
    written = [n for n in memory.notes if n.id in changed and not n.automatic and n.modified >= waiting.at]
    return " ".join(rule for rule in waiting.rules if not is_covered(rule, written))
