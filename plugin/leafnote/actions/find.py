"""Search the notes, and explain a routing or a trigger. No session's ledger is touched."""

from contextlib import closing
from typing import Any

from leafnote.cache.reader import Cache
from leafnote.cache.terms import TermIndex
from leafnote.compiler.entries import known_notes, put_note
from leafnote.formats.note import Note
from leafnote.hosts import HOSTS
from leafnote.recall.gate import Choice
from leafnote.recall.items import Item, Room, context, core_items, start_items
from leafnote.recall.scoring import NoteScore, score
from leafnote.recall.selection import Route
from leafnote.store.snapshot import Snapshot
from leafnote.text.frame import frame
from leafnote.text.prompts import ends, from_person
from leafnote.text.secrets import redact
from leafnote.triggers.matching import match_command, match_paths

HOST = HOSTS["claude"]  # Whose limits apply where no host is asking.


def first_prompt(cache: Cache, prompt: str) -> tuple[Route, list[Item]]:
    """What the prompt would be given in a session that has had its start text and nothing else."""
    route, room = Route(cache, HOST, redact(from_person(prompt))), Room(HOST)
    room.limit_characters(cache.get("settings")["prompt_budget"])
    return route, route.select({item.key: item.version for item in core_items(cache, HOST)}, room)


def explain_route(cache: Cache, prompt: str) -> dict[str, Any]:
    route, items = first_prompt(cache, prompt)
    forms = {item.key: item.form for item in items}

    def rows(kind: str, choices: list[Choice]) -> list[dict[str, Any]]:
        return [
            {
                "name": choice.name,
                "score": round(choice.score, 2),
                "form": forms.get(f"{kind}:{choice.name}"),
                "reason": choice.reason
                if forms.get(f"{kind}:{choice.name}", "") == choice.form
                else _held_back(cache, kind, choice),
                "leaf": choice.leaf or None,
                "matched": choice.matched,
            }
            for choice in choices
        ]

    return {
        "terms": {term: round(weight, 2) for term, weight in route.scores.terms.items()},
        "notes": rows("note", route.routing.notes),
        "leaves": rows("leaf", route.routing.leaves),
        "core": [item.name for item in core_items(cache, HOST) if item.form == "whole"],
        "context": context(items),
    }


def _held_back(cache: Cache, kind: str, choice: Choice) -> str:
    entry = cache.entry(kind, choice.name)
    return "empty" if entry and not entry.text else "budget"


def explain_triggers(cache: Cache, command: str | None, path: str | None) -> list[dict[str, str]]:
    mode = cache.get("settings")["triggers"]
    matches = {"command": match_command(cache, command or ""), "path": match_paths(cache, [path] if path else [], ".")}
    return [
        {
            "name": name,
            "trigger": kind,
            "pattern": pattern,
            "action": "context" if (kind, mode) == ("path", "hold") else mode,
        }
        for kind, matched in matches.items()
        for name, pattern in matched.items()
    ]


def start_context(cache: Cache) -> list[str]:
    """The parts of the start text."""
    return [context(start_items(cache, HOST)), *map(frame, cache.get(f"start:{HOST.name}")[1:])]


def search(cache: Cache, words: str, archived: bool) -> list[tuple[Note, NoteScore]]:
    """The best notes first. With `archived`, the archive's follow."""
    snapshot = Snapshot(cache.project, known_notes(cache))
    live = {note.name: note for note in snapshot.notes}
    found = [
        (live[hit.name], hit)
        for hit in score(TermIndex(cache.db), ends(words)).notes
        if hit.matched and hit.name in live
    ]
    if archived:
        shelf = {note.name: note for note in snapshot.archive.notes if snapshot.is_mine(note)}
        found += [(shelf[hit.name], hit) for hit in score_apart(list(shelf.values()), words) if hit.matched]
    return found


def score_apart(notes: list[Note], words: str) -> list[NoteScore]:
    """Score some notes by themselves, without the cache or the tree."""
    with closing(TermIndex.in_memory()) as index:
        for note in notes:
            put_note(index, note)
        return score(index, ends(words)).notes
