"""What is asked to be saved, and the valid frontmatter that is made from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from leafnote.compiler.patterns import command_words, path_pattern
from leafnote.problem import Problem
from leafnote.store import names
from leafnote.store.note import describe
from leafnote.store.schema import MAX_TAGS, Frontmatter, fit_description, printable_line
from leafnote.store.snapshot import Snapshot
from leafnote.text.keywords import keywords
from leafnote.text.secrets import MASK, redact
from leafnote.text.sizes import utf8

DERIVED_TAGS = 3


@dataclass
class Request:
    text: str
    type: str = "feedback"
    name: str = ""
    description: str = ""
    tags: Sequence[str] = ()
    leaves: Sequence[str] = ()
    cues: Sequence[str] = ()
    paths: Sequence[str] = ()
    commands: Sequence[str] = ()
    replace: str = ""
    evict: str = ""
    source: str | None = None
    provenance: dict[str, str] = field(default_factory=dict)


def frontmatter(snapshot: Snapshot, request: Request) -> Frontmatter:
    body = clean(request.text)
    description = fit_description(clean(request.description)) or fit_description(_summary(body))
    if not description:
        raise Problem("empty_note")
    for pattern in request.paths:
        path_pattern(pattern)
    for pattern in request.commands:
        command_words(pattern)
    telling = description.replace(MASK, "")
    tags = [names.slug(clean(tag).replace(MASK, ""), "tag") for tag in request.tags]
    tags = list(filter(None, tags)) or [names.slug(word, "tag") for word in keywords(telling, DERIVED_TAGS)]
    # A tag that cannot be a slug, such as a Chinese one, is still worth searching for.
    cues = [*request.cues, *(tag for tag in request.tags if not tag.isascii())]
    lists = {"cues": cues, "paths": request.paths, "commands": request.commands}
    metadata: dict[str, object] = {key: _lines(items) for key, items in lists.items() if _lines(items)}
    if request.type == "user" and snapshot.user:
        metadata["author"] = snapshot.user
    lasts = timedelta(snapshot.config.feedback_days)
    return Frontmatter.model_validate(
        {
            "name": names.slug(clean(request.name).replace(MASK, ""), "note") or names.name_for(telling),
            "description": description,
            "type": request.type,
            "created": snapshot.today,
            "expires": snapshot.today + lasts if request.type == "feedback" else None,
            "tags": list(dict.fromkeys(tag for tag in tags if tag != "no-tag"))[:MAX_TAGS] or [request.type],
            "source": request.source,
            "metadata": {**metadata, **request.provenance} or None,
        }
    )


def clean(text: str) -> str:
    """Text that may be written: valid Unicode, with no secret."""
    return redact(utf8(text).decode().replace("\0", ""))


def _lines(items: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (printable_line(clean(item)) for item in items))))


def _summary(body: str) -> str:
    """What stands before a bold label such as `**Why:**`."""
    return describe(re.split(r"(?<=\S)\s?\*\*[^*\n]{1,20}[:：]\*\*", body, maxsplit=1)[0])
