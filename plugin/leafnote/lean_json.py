"""JSON for the warm path, by the C half of the standard `json`.

Its Python half imports `re` and compiles six patterns, which takes half as long as starting Python.
"""

from __future__ import annotations

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class NotJsonError(ValueError):
    pass


class _Defaults:
    """What the scanner would read from a `json.JSONDecoder()`."""

    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


_scan = _json.make_scanner(_Defaults)  # type: ignore[arg-type]


def loads(text: str) -> Any:
    text = text.strip()
    try:
        value, end = _scan(text, 0)
    except (StopIteration, ValueError, SystemError) as error:  # Python 3.11 raises the last while `json` is not loaded.
        raise NotJsonError from error
    if end < len(text):
        raise NotJsonError
    return value


def dumps(value: object, *, escaped: bool = True) -> str:
    """An object is written as its attributes. `escaped` keeps the result to ASCII."""
    quote = _json.encode_basestring_ascii if escaped else _json.encode_basestring
    encode = _json.make_encoder({}, vars, quote, None, ": ", ", ", False, False, True)
    return "".join(encode(value, 0))
