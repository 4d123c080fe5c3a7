"""Save feedback that the user gave and the agent did not save."""

from datetime import date

from leafnote.memory.memory import Change, Memory
from leafnote.memory.new_note import NewNote
from leafnote.memory.note import AUTO, Note
from leafnote.memory.places import PRIVATE
from leafnote.memory.queue import Waiting
from leafnote.memory.rivals import is_covered
from leafnote.text.names import name_for
from leafnote.text.sentences import sentences


def autosave(memory: Memory, waiting: Waiting, changed: set[str], host: str) -> Change | Note | None:
    """The note that is saved, or the one that says it already. `changed` has the notes written since the prompt."""
    if not (text := _left_unsaved(memory, waiting, changed)) or memory.is_muted_text(text):
        return None
    with memory.writing(memory.project.private):
        if same := memory.related(text)[0]:
            return same[0]
        new = NewNote(text, waiting.type, layer=PRIVATE, source=AUTO, metadata={"captured": waiting.kind, "host": host})
        signs = ((one, sign) for one in sentences(text, memory.phrases) for sign in one.signs)
        if any(sign.name == "relative_day" and sign.start not in one.covered("recurring") for one, sign in signs):
            # Without its day, "next Tuesday" would be true for ever.
            new.type, new.name = "feedback", name_for(text)
            new.text = memory.templates("cli.said_on", text=text, day=date.fromtimestamp(waiting.at))
        return memory.put(new)


def _left_unsaved(memory: Memory, waiting: Waiting, changed: set[str]) -> str:
    """The draft, without the rules that the agent has saved since the prompt, by command or by hand."""
    # To a cache that was rebuilt every note looks new, so the file's time must agree.
    written = [n for n in memory.notes if n.id in changed and not n.automatic and n.modified >= waiting.at]
    return " ".join(rule for rule in waiting.rules if not is_covered(rule, written))
