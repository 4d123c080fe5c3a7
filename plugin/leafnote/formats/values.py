"""Turn a field's text into a date, a list or a flag, whichever way it is spelled."""

import re
import unicodedata
from datetime import date, datetime
from typing import Final

from leafnote.formats.fields import Value
from leafnote.problem import Problem
from leafnote.text.plain import clip, one_line

PERMANENT: Final = "permanent"
NEVER = (PERMANENT, "never", "forever", "none", "false", "no", "永久", "永不", "永不过期", "长期")
YES, NO = ("true", "yes", "y", "on", "1", "是"), ("false", "no", "n", "off", "0", "否", "")
FLAGS = {word: word in YES for word in YES + NO}
QUOTES = "\"'“”‘’「」 "
BRACES = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年–] ?(\d{1,2}) ?[-/.月–] ?(\d{1,2})(?!\d)")


def as_text(value: Value | None) -> str:
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {as_text(item)}" for key, item in value.items())
    return one_line(value or "")


def as_word(value: Value | None) -> str:
    """A keyword such as a type, in lower case and plain width."""
    return unicodedata.normalize("NFKC", as_text(value)).strip(QUOTES).lower()


def as_flag(key: str, value: Value | None) -> bool:
    if as_word(value) not in FLAGS:
        raise Problem("not_a_flag", key=key, value=clip(as_text(value), 40))
    return FLAGS[as_word(value)]


def as_list(value: Value | None, separators: str = ",，、;；") -> list[str]:
    """A YAML list, or one line of items between `separators`. One within braces, as in `*.{ts,tsx}`, is text."""
    if isinstance(value, list):
        items = [as_text(item) for item in value]
    else:
        text = as_text(value)
        if text.startswith(("[", "【", "［")) and text.endswith(("]", "】", "］")):
            text = text[1:-1]
        items = [item.strip(QUOTES) for item in re.findall(f"(?:{BRACES}|[^{separators}])+", text)]
    return list(dict.fromkeys(filter(None, items)))


def as_tags(value: Value | None) -> list[str]:
    """Tags are single words, so a line with no comma is split at its spaces."""
    tags = [tag for item in as_list(value) for tag in as_list(item)]
    if len(tags) == 1 and not isinstance(value, list):
        tags = tags[0].split()
    return list(dict.fromkeys(tag.lstrip("#") for tag in tags if tag.lstrip("#")))


def as_date(key: str, value: Value | None) -> date | None:
    text = as_word(value).strip("[]")  # Obsidian links a date to its daily note.
    if not text:
        return None
    try:
        if match := YEAR_FIRST.match(text):
            return date(*map(int, match.groups()))
        readings = _readings(text.partition("(")[0][:60].upper())
    except (ValueError, OverflowError):
        raise Problem("not_a_date", key=key, value=clip(as_text(value), 40)) from None
    if len(readings) > 1:
        raise Problem("ambiguous_date", key=key, value=clip(as_text(value), 40))
    return readings.pop()


def _readings(text: str) -> set[date]:
    """The dates that `text` may mean. A missing part, or an unclear order, gives more than one."""
    from dateutil.parser import parse  # Few notes need it, and a hook recompiles after every edit.

    if text.isdigit() and len(text) == 8:
        return {date.fromisoformat(text)}
    first, other = datetime(2000, 1, 1), datetime(2004, 3, 3)
    return {
        parse(text, default=first, ignoretz=True).date(),
        parse(text, default=other, ignoretz=True, dayfirst=True).date(),
        parse(text, default=first, ignoretz=True, yearfirst=True).date(),
    }
