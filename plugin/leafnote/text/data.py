"""Read JSON and YAML. A fault is named with its line."""

import json

import yaml

from leafnote.problem import Problem

Value = str | list["Value"] | dict[str, "Value"]

MAX_DEPTH = 8
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(text: str) -> Value | None:
    """Every scalar stays a string, so `no` is no flag and `3.10` no number."""
    try:
        depth = 0
        for event in yaml.parse(text, LOADER):  # The parser does not recurse; the loader does.
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise Problem("too_deep", limit=MAX_DEPTH)
            if isinstance(event, yaml.AliasEvent):
                raise Problem("aliases")
        loaded: Value | None = yaml.load(text, LOADER)
    except yaml.YAMLError as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        raise Problem("not_yaml", line=mark.line + 1 if mark else 1) from None
    return loaded


def read_object(text: str) -> dict[str, Value]:
    try:
        data = json.loads(text if text.strip() else "{}", object_pairs_hook=_joining_repeats)
    except (ValueError, RecursionError) as error:
        raise Problem("not_json", line=getattr(error, "lineno", 1)) from None
    if not isinstance(data, dict):
        raise Problem("not_an_object")
    return data


def _joining_repeats(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    """A merge by hand can leave a slug on two lines. Both count."""
    data: dict[str, Value] = {}
    for key, value in pairs:
        if isinstance(earlier := data.get(key), list) and isinstance(value, list):
            earlier += value
        else:
            data[key] = value
    return data
