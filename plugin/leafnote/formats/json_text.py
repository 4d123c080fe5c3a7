"""Read a JSON object as people type it."""

import json
import re
from contextlib import suppress

from leafnote.formats.fields import Value, load_yaml
from leafnote.problem import Problem

FULL_WIDTH = str.maketrans("“”，：【】［］｛｝\t\u00a0\u3000", '"",:[][]{}   ')
TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")


def read_object(text: str) -> dict[str, Value]:
    """Also with trailing commas, full-width punctuation, or single quotes or none."""
    try:
        data = _load(text if text.strip() else "{}")
    except (ValueError, RecursionError) as error:
        data = _load_mended(text)
        if data is None:
            raise Problem("not_json", line=getattr(error, "lineno", 1)) from None
    if not isinstance(data, dict):
        raise Problem("not_an_object")
    return data


def _load(text: str) -> object:
    return json.loads(text, object_pairs_hook=_joining_repeats)


def _load_mended(text: str) -> object:
    text = TRAILING_COMMA.sub("", text.translate(FULL_WIDTH))
    with suppress(ValueError, RecursionError):
        return _load(text)
    # YAML reads other quotes, but would take a comment, or a string that lacks a quote, for a name.
    if not text.lstrip().startswith("{") or "//" in text or "/*" in text:
        return None
    data = load_yaml(text)
    return None if '"' in repr(data) else data


def _joining_repeats(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    """A merge by hand can leave a slug on two lines. Both count."""
    data: dict[str, Value] = {}
    for key, value in pairs:
        if isinstance(earlier := data.get(key), list) and isinstance(value, list):
            earlier += value
        else:
            data[key] = value
    return data
