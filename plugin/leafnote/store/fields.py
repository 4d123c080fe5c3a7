"""Read `key: value` lines as people type them, in frontmatter and in `config.yaml`.

Plain YAML rejects or cuts much of what people mean as text (`a: b`, ` #48`, a leading backtick) and turns `no`
and `3.10` into other things. So the lines are cut into entries here, and PyYAML reads only the values that use
its syntax. Every scalar stays a string.
"""

import re
import textwrap
from dataclasses import dataclass

import yaml

from leafnote.problem import Problem

Value = str | list["Value"] | dict[str, "Value"]
Fields = dict[str, Value]

MAX_DEPTH = 8
PROSE_KEYS = ("description", "name", "title", "author")
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

KEY = re.compile(r"""["']?(\w[\w .-]{0,60}?)["']?\s{0,20}[:：](?!//)(.*)""")
BLOCK_SCALAR = re.compile(r"[|>][+\-\d]{0,2}(\s+#.*)?")
COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|[^#]*)$")
ANCHOR = re.compile(r"(?m)^[ \t]*+(?:[\w-]+:|-) +\[?&([\w-]+)\s")
# A backslash that starts no usual escape, or a drive letter: the writer meant a Windows path or a pattern.
LITERAL_BACKSLASH = re.compile(r"""\\(?![ "/nt\n]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{2})|\b[A-Za-z]:\\""")


@dataclass
class Entry:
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
    lines = dedent(text.split("\n"))
    fields: Fields = {}
    for entry in entries(lines, first_line):
        value = _value(entry, lines[entry.start + 1 : entry.end], first_line + entry.start, depth)
        if fields.setdefault(entry.key, value) != value:
            raise Problem("key_twice", key=entry.key, line=first_line + entry.start)
    return fields


def dedent(lines: list[str]) -> list[str]:
    """Remove the common indentation, which may be made of tabs or of wide or no-break spaces."""
    spaced = [" " * len(line[: len(line) - len(line.lstrip())].expandtabs(2)) + line.strip() for line in lines]
    margin = min((len(line) - len(line.lstrip()) for line in spaced if line.strip()[:1] not in "#"), default=0)
    return [line[margin:] if line.startswith(" " * margin) else line for line in spaced]


def entries(lines: list[str], first_line: int = 1) -> list[Entry]:
    found: list[Entry] = []
    for number, line in enumerate(lines):
        if not line or line[0] == "#":
            continue
        if match := KEY.fullmatch(line):
            found.append(Entry(match[1].lower(), match[2].strip(), number, number + 1))
        elif found and (line[0] in " -]}" or (found[-1].key == "description" and found[-1].end == number)):
            found[-1].end = number + 1
        elif not line.lstrip().startswith("#"):
            raise Problem("not_a_field", line=first_line + number)
    return found


def _value(entry: Entry, below: list[str], line: int, depth: int) -> Value:
    prose = entry.key in PROSE_KEYS
    below = [text for text in below if not text.startswith("#")]
    if BLOCK_SCALAR.fullmatch(entry.inline):
        return textwrap.dedent("\n".join(below)).strip()
    if not prose:
        below = [text for text in below if text.strip()[:1] not in "#"]
    if below and not prose and (not entry.inline or entry.inline.startswith("#")):
        return _block(dedent(below), line + 1, depth + 1)
    return _inline("\n".join([entry.inline, *below]).strip(), prose)


def _block(lines: list[str], line: int, depth: int) -> Value:
    if KEY.fullmatch(lines[0]):
        return read_fields("\n".join(lines), line, depth)
    if not lines[0].startswith(("-", "* ", "• ")):
        return _inline("\n".join(lines), prose=False)
    items = re.split(r"(?m)^[-*•]", "\n".join(lines))[1:]
    return [_inline(item.strip(), prose=False) for item in items]


def _inline(text: str, prose: bool) -> Value:
    if text.startswith(("[", "{")) and not prose:
        loaded = load_yaml(text)
        return text if loaded is None else loaded
    if text.startswith(("'", '"')):
        literal = text[0] == '"' and LITERAL_BACKSLASH.search(text.replace("\\\\", ""))
        if not literal and isinstance(loaded := load_yaml(text), str):
            return loaded
        if len(text) > 1 and text[-1] == text[0] and (literal or _wraps(text)):
            return text[1:-1].replace('\\"', '"')
    if not prose and not text.startswith("#"):
        text = COMMENT.sub("", text).strip()
    return "" if text in ("~", "null", "Null", "NULL") else text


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
