"""Make names and tags that are safe as file names and as bare YAML."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

from leafnote.text.keywords import NEGATION, keywords
from leafnote.text.secrets import MASK
from leafnote.text.terms import spell_signs

SLUG = "[a-z0-9_][a-z0-9_-]*"
NAME_LIMIT = 64
NAME_WORDS = 5
DERIVED_TAGS = 3
# YAML reads these as flags, numbers or dates; Windows keeps the device names; the last two are no notes.
RESERVED = re.compile(
    r"y|n|yes|no|on|off|true|false|null|[\d_-]+(e-?\d+)?|0[xob][\da-f_]+|con|prn|aux|nul|(com|lpt)\d|readme|memory"
)


def slug(text: str, suffix: str) -> str:
    """`text` as a slug, empty if nothing of it is left. A reserved word gets `suffix`."""
    text = spell_signs(text.replace(MASK, ""))
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    if any(char.isalpha() and not char.isascii() for char in plain):
        plain = "-".join(keywords(text, NAME_WORDS)) or plain
    plain = re.sub(r"[^a-z0-9_-]+", "-", plain.lower()).strip("-")[:NAME_LIMIT].rstrip("-")
    return f"{plain[: NAME_LIMIT - len(suffix) - 1]}-{suffix}" if RESERVED.fullmatch(plain) else plain


def name_for(text: str) -> str:
    return slug("-".join(keywords(text.replace(MASK, ""), NAME_WORDS)), "note") or "note"


def tags_for(text: str) -> list[str]:
    return [slug(word, "tag") for word in keywords(text.replace(MASK, ""), DERIVED_TAGS) if word != NEGATION]


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, or `name-2` and so on. `taken` holds lower-case names, as some file systems ignore case."""
    candidates = (f"{name[: NAME_LIMIT - len(str(number)) - 1]}-{number}" for number in count(2))
    return name if name.lower() not in taken else next(other for other in candidates if other.lower() not in taken)
