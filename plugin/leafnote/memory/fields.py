"""Read `key: value` lines as people type them in frontmatter.

Plain YAML rejects or cuts much of what people mean as text (`a: b`, ` #48`, a leading backtick) and turns `no`
and `3.10` into other things. So the lines are cut into entries here, and PyYAML reads only the values that use
its syntax. Every scalar stays a string.
"""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime
from typing import Final

from leafnote.problem import Problem
from leafnote.text.data import MAX_DEPTH, Value, read_yaml
from leafnote.text.plain import clip, one_line

Fields = dict[str, Value]

PROSE_KEYS = ("description", "name", "title", "author")
OWN_KEYS = {"name", "description", "type", "created", "expires", "tags", "source", "metadata", "path", "in_core"}
CLOSING = {"[": "]", "{": "}", '"': '"', "'": "'"}

KEY = re.compile(r"""["'“]?([\w$@][\w .()/?-]{0,60}?)["'”]?\s{0,20}[:：](?!//)(.*)""")
BLOCK_SCALAR = re.compile(r"[|>][+\-\d]{0,2}(\s+#.*)?")
# `# so` and a last ` #so` are comments. `#48`, and hashtags after a comma, are text.
COMMENT = re.compile(r"(?m)(?:^|\s)#(?!\S).*|(?<=[^\s,，])\s++#(?!\d)[^#\n]*+$")
HASHTAG = re.compile(r"#\S")
ANCHOR = re.compile(r"(?m)^[ \t]*+(?:[\w-]+:|-) +\[?&([\w-]+)\s")
# A backslash that starts no usual escape, or a drive letter: the writer meant a Windows path or a pattern.
LITERAL_BACKSLASH = re.compile(r"""\\(?![ "/nt\n]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{2})|\b[A-Za-z]:\\""")


@dataclass
class KeyLines:
    """One key with its value, which runs over `lines[start:end]`."""

    key: str
    inline: str
    start: int
    end: int


def read_fields(text: str, first_line: int = 1, depth: int = 0) -> Fields:
    if depth > MAX_DEPTH:
        raise Problem("too_deep", limit=MAX_DEPTH)
    if "*" in text and set(ANCHOR.findall(text)) & set(re.findall(r"\*([\w-]+)", text)):
        raise Problem("aliases")
    if text.lstrip().startswith("{") and isinstance(whole := load_yaml(text), dict):
        return _lower_keys(whole)
    lines = dedent(text.split("\n"))
    fields: Fields = {}
    for entry in entries(lines, first_line):
        value = _value(entry, lines[entry.start + 1 : entry.end], first_line + entry.start, depth)
        if fields.setdefault(entry.key, value) != value:
            raise Problem("key_twice", key=entry.key, line=first_line + entry.start)
    return fields


def indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def dedent(lines: list[str]) -> list[str]:
    """Remove the common indentation, which may be made of tabs or of wide or no-break spaces."""
    widths = [len(indentation(line).expandtabs(2)) for line in lines]
    margin = min((width for width, line in zip(widths, lines, strict=True) if _has_content(line)), default=0)
    return [
        " " * (width - margin) + line.strip() if line.strip() else "" for width, line in zip(widths, lines, strict=True)
    ]


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def entries(lines: list[str], first_line: int = 1) -> list[KeyLines]:
    """Cut dedented lines into entries."""
    found: list[KeyLines] = []
    for number, line in enumerate(lines):
        if not line or line[0] == "#":
            continue
        last = found[-1] if found else None
        match = KEY.fullmatch(line.lstrip())
        if match and (line[0] != " " or not last or _is_misaligned(match[1].lower(), last)):
            found.append(KeyLines(match[1].lower(), match[2].strip(), number, number + 1))
        elif last and (line[0] in " -*•]}" or (last.key == "description" and last.end == number)):
            if line[0] in "*•" and last.inline and last.key != "description":
                raise Problem("not_a_field", line=first_line + number)
            last.end = number + 1
        elif _has_content(line):
            raise Problem("not_a_field", line=first_line + number)
    return found


def _is_misaligned(key: str, above: KeyLines) -> bool:
    """Whether an indented `key:` is a field of its own, because the value above it is complete."""
    value = above.inline
    if not _has_content(value) or BLOCK_SCALAR.fullmatch(value):
        return False
    if value[0] in CLOSING and value.find(CLOSING[value[0]], 1) < 0:
        return False
    return key in OWN_KEYS if above.key in PROSE_KEYS else value[0] != "{" or value.endswith("}")


def _value(entry: KeyLines, below: list[str], line: int, depth: int) -> Value:
    below = [text for text in below if not text.startswith("#")]
    if BLOCK_SCALAR.fullmatch(entry.inline):
        return "\n".join(dedent(below)).strip()
    if entry.key in PROSE_KEYS:
        return _inline("\n".join([entry.inline, *below]).strip(), prose=True)
    if any(map(_has_content, below)) and not _has_content(entry.inline):
        return _block(dedent(below), line + 1, depth + 1)
    return _inline("\n".join([entry.inline, *filter(_has_content, below)]).strip(), prose=False)


def _block(lines: list[str], line: int, depth: int) -> Value:
    written = list(filter(_has_content, lines))
    if KEY.fullmatch(written[0].lstrip()):
        return read_fields("\n".join(lines), line, depth)
    if not written[0].lstrip().startswith(("-", "* ", "• ")):
        return _inline("\n".join(written).strip(), prose=False)
    items = re.split(r"(?m)^(?:[-*•]| ++- )", "\n".join(written))[1:]
    return [_inline(item.strip(), prose=False) for item in items]


def _inline(text: str, prose: bool) -> Value:
    if text.startswith(("[", "{")) and not prose and (loaded := load_yaml(text)) is not None:
        return _lower_keys(loaded) if isinstance(loaded, dict) else loaded
    if text.startswith(("'", '"')):
        literal = text[0] == '"' and LITERAL_BACKSLASH.search(text.replace("\\\\", ""))
        if not literal and isinstance(loaded := load_yaml(text), str):
            return loaded
        if len(text) > 1 and text[-1] == text[0] and (literal or _wraps(text)):
            return text[1:-1].replace('\\"', '"')
    if not prose and not HASHTAG.match(text.removeprefix("[")):
        text = COMMENT.sub("", text).strip()
    return "" if text in ("~", "null", "Null", "NULL") else text


def _lower_keys(fields: Fields) -> Fields:
    return {key.lower(): _lower_keys(value) if isinstance(value, dict) else value for key, value in fields.items()}


def _wraps(text: str) -> bool:
    """Whether the outer quotes belong together, as in `'it's late'` and unlike in `"a" or "b"`."""
    first_inner = text.find(text[0], 1)
    return text[first_inner - 1].isspace() or text[first_inner + 1 : first_inner + 2].isalnum()


def load_yaml(text: str) -> Value | None:
    """None if it is not valid YAML, and so is read as text."""
    try:
        return read_yaml(text)
    except Problem as problem:
        if problem.key == "too_deep":
            raise
        return None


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
        if re.fullmatch(r"[\[【［](?:[^\[\]]|\[[^\[\]]*+\])*[\]】］]", text):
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
