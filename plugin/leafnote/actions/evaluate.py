"""Score the routing on labelled prompts."""

import json
import os
from dataclasses import dataclass
from typing import Any

from leafnote.actions.find import first_prompt
from leafnote.problem import Problem
from leafnote.recall.cache import Cache
from leafnote.store import files
from leafnote.store.values import as_list

RANKED = 10


@dataclass
class Case:
    prompt: str
    expect: set[str]
    allow: set[str]  # Notes that are not needed, and are no mistake either.


def read_cases(path: str) -> list[Case]:
    cases = []
    with files.about(path):
        for number, line in enumerate(files.unix_lines(files.read_text(os.path.realpath(path))).split("\n"), 1):
            if line.strip():
                try:
                    fields = {key.strip().lower(): value for key, value in json.loads(line).items()}
                    expect, allow = set(as_list(fields["expect"])), set(as_list(fields.get("allow")))
                    cases.append(Case(files.unix_lines(fields["prompt"]), expect, allow))
                except (ValueError, KeyError, AttributeError, TypeError, RecursionError):
                    raise Problem("bad_case", line=number) from None
    return cases


def evaluate(cache: Cache, cases: list[Case]) -> dict[str, Any]:
    results = []
    for case in cases:
        route, items = first_prompt(cache, case.prompt)
        names = {form: [item.name for item in items if item.form == form] for form in ("whole", "pointer")}
        ranked = [note.name for note in route.scores.notes[:RANKED]]
        results.append({"prompt": case.prompt, "whole": names["whole"], "pointers": names["pointer"], "ranked": ranked})
    pairs = list(zip(cases, results, strict=True))
    needed = [(name, result) for case, result in pairs for name in case.expect]
    summary = {
        "cases": len(cases),
        "whole": _share([name in result["whole"] for name, result in needed]),
        "shown": _share([name in result["whole"] or name in result["pointers"] for name, result in needed]),
        "recall_at_5": _share([name in result["ranked"][:5] for name, result in needed]),
        "precision": _share([name in case.expect | case.allow for case, result in pairs for name in result["whole"]]),
        "quiet": _share([not result["whole"] for case, result in pairs if not case.expect]),
    }
    return {"summary": summary, "cases": results}


def _share(outcomes: list[bool]) -> float | None:
    return round(sum(outcomes) / len(outcomes), 3) if outcomes else None
