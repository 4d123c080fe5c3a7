"""Score the routing on labelled prompts."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from leafnote.cache.cache import Cache
from leafnote.memory.fields import as_list
from leafnote.memory.places import TYPES
from leafnote.problem import Problem
from leafnote.recall.search import first_prompt
from leafnote.system import files
from leafnote.text.data import Value, read_object

RANKED = 10
PATH_PARTS = re.compile(rf"(?:^/.*/|^|\.agent/memory/)(?:{'|'.join(TYPES)})/(?=[^/]*$)|\.md$")


@dataclass
class Case:
    prompt: str
    expect: set[str]
    allow: set[str]  # Notes that are not needed, and are no mistake either.


def read_cases(path: str, ids: Collection[str] = ()) -> list[Case]:
    """`ids` are those of the notes, in lower case. They tell a nested folder named `user` from the type."""
    with files.about(path):
        lines = files.unix_lines(files.read_text(os.path.realpath(path))).split("\n")
        return [_read_case(line, number, ids) for number, line in enumerate(lines, 1) if line.strip()]


def _read_case(line: str, number: int, ids: Collection[str]) -> Case:
    # A value of the wrong kind, such as a number among the names, fails as an attribute that text would have.
    with suppress(Problem, AttributeError, RecursionError):
        fields = {key.strip().lower(): value for key, value in read_object(line).items()}
        if isinstance(prompt := fields.get("prompt"), str) and "expect" in fields:
            return Case(files.unix_lines(prompt), _names(fields["expect"], ids), _names(fields.get("allow"), ids))
    raise Problem("bad_case", line=number)


def _names(value: Value | None, ids: Collection[str]) -> set[str]:
    """Names in lower case, also from paths as `route` shows them. That of a nested memory's note has its folder."""
    spelled = (item.lower().replace("\\", "/") for item in as_list(value))
    return {name if name in ids else PATH_PARTS.sub("", name) for name in spelled}


def evaluate(cache: Cache, cases: list[Case]) -> dict[str, Any]:
    results = []
    for case in cases:
        recalled = first_prompt(cache, case.prompt)
        names = {
            form: [item.name for item in recalled.items if (item.kind, item.form) == ("note", form)]
            for form in ("whole", "pointer")
        }
        ranked = [note.name for note in recalled.scores.notes[:RANKED]]
        results.append({"prompt": case.prompt, "whole": names["whole"], "pointers": names["pointer"], "ranked": ranked})
    forms = ("whole", "pointers", "ranked")
    lowered = ({form: [name.lower() for name in result[form]] for form in forms} for result in results)
    pairs = list(zip(cases, lowered, strict=True))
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


def missed(case: Case, result: dict[str, Any]) -> list[str]:
    """The notes that a case needs and did not get in any form."""
    return sorted(case.expect - {name.lower() for name in result["whole"] + result["pointers"]})


def _share(outcomes: list[bool]) -> float | None:
    return round(sum(outcomes) / len(outcomes), 3) if outcomes else None
