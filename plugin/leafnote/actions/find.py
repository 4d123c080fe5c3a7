"""Search the notes, and explain a routing or a trigger. No session's ledger is touched."""

from typing import Any

from leafnote.actions.placing import score_apart
from leafnote.cache.reader import Cache
from leafnote.cache.records import EVICTED, LEAF, NOTE, RULE
from leafnote.compiler.reading import read_stack
from leafnote.formats.note import Note
from leafnote.hosts import HOSTS
from leafnote.hosts.host import Host
from leafnote.recall.gate import Choice, decide
from leafnote.recall.items import context
from leafnote.recall.pipeline import Recall, recall
from leafnote.recall.query import read_prompt
from leafnote.recall.scoring import score
from leafnote.recall.start import StartText, core
from leafnote.text.prompts import ends, from_person
from leafnote.text.secrets import redact
from leafnote.triggers import calls

USUAL_HOST = HOSTS["claude"]  # Whose limits and rule files apply where no host is named.


def first_prompt(cache: Cache, prompt: str, host: Host = USUAL_HOST) -> Recall:
    """What the prompt would be given in a session that has had its start text and nothing else."""
    return recall(cache, host, redact(from_person(prompt)))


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

    weights = read_prompt(ends(redact(from_person(prompt)))).weights  # With the terms that are too light to score.
    return {
        "terms": {term: round(weight, 2) for term, weight in weights.items()},
        "notes": [row(NOTE, choice) for choice in recalled.decision.notes],
        "leaves": [row(LEAF, choice) for choice in recalled.decision.leaves],
        "rules": [row(RULE, choice) for choice in recalled.decision.sections],
        "core": [item.name for item in core(cache, host) if item.form == "whole"],
        "retired": _retired(cache, prompt),
        "context": context(recalled.items),
    }


def _retired(cache: Cache, prompt: str) -> list[dict[str, str]]:
    """The notes that would have been sent, had they not expired or been archived."""
    stack = read_stack(cache)
    sent = {note.ref for note in (*stack.in_force, *stack.evicted)}
    gone = {
        note.ref: (note, "expired" if one.is_expired(note) else "archived")
        for one in stack.snapshots
        for note in (*one.archive.notes, *filter(one.is_expired, one.notes))
        if note.ref not in sent and one.is_mine(note)
    }
    choices = decide(score_apart([note for note, _ in gone.values()], prompt)).notes
    found = (gone[choice.name] for choice in choices if choice.form)
    return [{"name": note.ref, "path": note.path, "reason": reason} for note, reason in found]


def explain_triggers(cache: Cache, command: str | None, path: str | None) -> list[dict[str, str]]:
    mode = cache.summary().triggers
    matches = {
        "command": calls.by_command(cache, command or ""),
        "path": calls.by_path(cache, calls.from_top(cache.project, [path] if path else [], ".")),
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


class Hit:
    def __init__(self, note: Note, score: float) -> None:
        self.note = note
        self.score = score


def search(cache: Cache, words: str, archived: bool = False) -> list[Hit]:
    """The best notes first, then the sections of rule files. With `archived`, the archive's notes follow."""
    stack, scores = read_stack(cache), score(cache.terms, ends(words))
    live = {note.ref: note for note in (*stack.in_force, *stack.sections)}
    found = [Hit(live[hit.name], hit.score) for hit in scores.notes if hit.matched and hit.name in live]
    found += [Hit(live[hit.name], hit.score) for hit in scores.sections if hit.name in live]
    for snapshot in stack.snapshots if archived else ():
        shelf = {note.ref: note for note in snapshot.archive.notes if snapshot.is_mine(note)}
        found += [
            Hit(shelf[hit.name], hit.score) for hit in score_apart(list(shelf.values()), words).notes if hit.matched
        ]
    return found
