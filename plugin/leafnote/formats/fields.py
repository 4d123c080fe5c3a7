"""Read `key: value` lines as people type them, in frontmatter and in `config.yaml`.

Plain YAML rejects or cuts much of what people mean as text (`a: b`, ` #48`, a leading backtick) and turns `no`
and `3.10` into other things. So the lines are cut into entries here, and PyYAML reads only the values that use
its syntax. Every scalar stays a string.
"""

import re
from dataclasses import dataclass

import yaml

from leafnote.problem import Problem

Value = str | list["Value"] | dict[str, "Value"]
Fields = dict[str, Value]

MAX_DEPTH = 8
PROSE_KEYS = ("description", "name", "title", "author")
OWN_KEYS = {"name", "description", "type", "created", "expires", "tags", "source", "metadata", "path", "in_core"}
CLOSING = {"[": "]", "{": "}", '"': '"', "'": "'"}
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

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
    """A piece of YAML with strings for scalars, or None if it is not valid."""
    try:
        depth = 0
        for event in yaml.parse(text, LOADER):  # The parser does not recurse; the loader does.
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise Problem("too_deep", limit=MAX_DEPTH)
            if isinstance(event, yaml.AliasEvent):
                return None
        loaded: Value | None = yaml.load(text, LOADER)
    except yaml.YAMLError:
        return None
    return loaded
