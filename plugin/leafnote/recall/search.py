"""Search the notes, and explain a routing or a trigger. No session's ledger is touched."""

from collections.abc import Iterable
from contextlib import closing
from typing import Any

from leafnote.cache.cache import Cache
from leafnote.cache.entries import put_note
from leafnote.cache.records import EVICTED, LEAF, NOTE, RULE
from leafnote.cache.terms import TermIndex
from leafnote.cache.writer import contents_of
from leafnote.hosts import HOSTS
from leafnote.hosts.host import Host
from leafnote.memory.note import Note
from leafnote.recall import triggers
from leafnote.recall.gate import Choice, decide
from leafnote.recall.items import Budget, context
from leafnote.recall.routing import Recall, recall, sent_at_start
from leafnote.recall.scoring import Scores, score
from leafnote.recall.start import StartText, core
from leafnote.text.prompts import ends, from_person
from leafnote.text.secrets import redact

USUAL_HOST = HOSTS["claude"]  # Whose limits and rule files apply where no host is named.


def first_prompt(cache: Cache, prompt: str, host: Host = USUAL_HOST) -> Recall:
    """What the prompt would be given in a session that has had its start text and nothing else."""
    return recall(cache, host, redact(from_person(prompt)), sent_at_start(cache, host), Budget(host))


def explain_route(cache: Cache, prompt: str, host: Host = USUAL_HOST) -> dict[str, Any]:
    recalled = first_prompt(cache, prompt, host)
    items = {(item.kind, item.name): item for item in recalled.items}

    def row(kind: str, choice: Choice) -> dict[str, Any]:
        item, entry = (
            items.get((kind, choice.name)),
            cache.entry(kind, choice.name) or cache.entry(EVICTED, choice.name),
        )
        held_back = "empty" if entry and not entry.text else "budget"
        return {
            "name": choice.name,
            "score": round(choice.score, 2),
            "form": item and item.form,
            "reason": item.reason if item else held_back if choice.form else choice.reason,
            "leaf": choice.leaf or None,
            "matched": choice.matched,
            "layer": (entry and entry.layer) or None,
        }

    return {
        "terms": {term: round(weight, 2) for term, weight in recalled.scores.terms.items()},
        "notes": [row(NOTE, choice) for choice in recalled.decision.notes],
        "leaves": [row(LEAF, choice) for choice in recalled.decision.leaves],
        "rules": [row(RULE, choice) for choice in recalled.decision.sections],
        "core": [item.name for item in core(cache, host) if item.form == "whole"],
        "retired": _retired(cache, prompt),
        "context": context(recalled.items),
    }


def _retired(cache: Cache, prompt: str) -> list[dict[str, str]]:
    """The notes that would have been sent, had they not expired or been archived."""
    memory = contents_of(cache)
    sent = {note.id for note in (*memory.in_force, *memory.evicted)}
    gone = {
        note.id: (note, "expired" if one.is_expired(note) else "archived")
        for one in memory.layers
        for note in (*one.archive.notes, *filter(one.is_expired, one.notes))
        if note.id not in sent and one.is_mine(note)
    }
    choices = decide(_score_apart(cache, [note for note, _ in gone.values()], prompt)).notes
    found = (gone[choice.name] for choice in choices if choice.form)
    return [{"name": note.id, "path": note.path, "reason": reason} for note, reason in found]


def explain_triggers(cache: Cache, command: str | None, path: str | None) -> list[dict[str, str]]:
    mode = cache.summary().triggers
    matches = {
        "command": triggers.by_command(cache, command or ""),
        "path": triggers.by_path(cache, triggers.from_top(cache.project, [path] if path else [], ".")),
    }
    return [
        {
            "name": match.name,
            "trigger": kind,
            "pattern": match.pattern,
            "action": "context" if (kind, mode) == ("path", "hold") else mode,
            "layer": entry.layer,
        }
        for kind, matched in matches.items()
        for match in matched
        if (entry := cache.entry(match.kind, match.name))
    ]


def start_context(cache: Cache, host: Host = USUAL_HOST) -> list[str]:
    """The parts of the start text."""
    text = StartText(cache, host)
    return [context(text.part(number + 1)) for number in range(text.part_count)]


def search(cache: Cache, words: str, archived: bool = False) -> list[tuple[Note, float]]:
    """The best notes first, then the sections of rule files. With `archived`, the rest of the archive follows."""
    memory, scores = contents_of(cache), score(cache.terms, ends(words))
    sent = {note.id: note for note in (*memory.in_force, *memory.evicted, *memory.sections)}
    found = [(sent[hit.name], hit.score) for hit in scores.notes if hit.matched and hit.name in sent]
    found += [(sent[hit.name], hit.score) for hit in scores.sections if hit.name in sent]
    for layer in memory.layers if archived else ():
        notes = {note.id: note for note in layer.archive.notes if layer.is_mine(note) and not note.evicted}
        hits = _score_apart(cache, notes.values(), words).notes
        found += [(notes[hit.name], hit.score) for hit in hits if hit.matched]
    return found


def _score_apart(cache: Cache, notes: Iterable[Note], words: str) -> Scores:
    """Score some notes by themselves, apart from the cache's notes and the tree."""
    with closing(TermIndex.in_memory(cache.terms.language)) as index:
        with index.batch():
            for note in notes:
                put_note(index, note)
        return score(index, ends(words))
