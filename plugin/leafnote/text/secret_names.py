"""Find the secrets that have no shape of their own, by a word nearby that names one.

The closer the name is tied to a value, the less the value has to look the part. After `password=` a plain word
counts, while a value elsewhere in the sentence must look like a password by itself.
"""

from __future__ import annotations

import re
from bisect import bisect

from leafnote.text.secret_values import VALUE, is_given, is_id, is_made_up, is_password, is_plain_password, is_random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Span = tuple[int, int]

# How many characters may part a name from a value that follows it, and from one that comes first.
_REACH_AFTER = 90
_REACH_BEFORE = 30
_LONGEST_VALUE = 4096

# What ties a name to its value: the name's own closing marks, then a sign, a verb, or the `value` of a pair.
_TIE = (
    r"""(?P<suffix>(?:_[A-Z\d]{1,12}){0,3})["'*`\]]{0,3}(?: ?[(（][^()（）\n]{1,30}[)）])?"""
    r"""(?:(?P<sign>[ \t]{0,40}(?::=|=>|=(?!=)|:(?![:-]))|[\s,]{1,40}["']?value["']? ?[:=])"""
    r"|(?: (?:for|of|to|on|in|at)(?: [^\s,;]{1,40}){1,5}?)?"
    r"(?:'s| is| was| will be| should be|(?: has been| was| is)? (?:changed|set|reset) to)(?: now| still| just)?:? "
    r"| ?(?:[都就也还還]|现在|默认|[统統]一|已经?){0,2}(?:[是为為]|(?:[改换換设設]|[设重]置)[成为為]了?):?)"
    r"[ \t]{0,40}(?:\*\* ?)?(?:[\w@.-]{1,40} / )?"
)
# A word that may be a secret. Links, mail addresses and paths are matched only so that no part of them is.
_WORD = (
    r"(?<![\w.+/-])(?:(?:\w{1,20}://|[A-Z]:\\|~?/\w{1,20}/)[!-~]*+|[\w.+-]{1,64}+@[a-z][\w-]*+\.[a-z][\w.]*+)"
    r"|(?:[a-z]{2,20}/(?![\w!@#$%^&*-]{0,200}+[/.]\w))?(?P<word>[\w!@#$%^&*+/~.-]{5,}+)(?P<code>\(|\\[A-Z]|>:\d)?"
)
_INTRODUCED = (
    r"""(?i)(?:\b(?:is|are|be|to|and|use)|[:=/|>（—是为為成用令钥]| -|\(["']|密[码碼]"""
    r"""|pass(?:word|wd)?|pwd?|token|key|auth|bearer|basic)[\s"'`*\\]*$"""
)
_AFTER_USER = r"""\w(?: ?/ ?|:|["'], ?["'])$|(?i:admin|root|test|user)\w{0,4}[ ,，]+$"""
# A ticket, an error code, a measure, a time or a table: `SEC-2041`, `E40012`, `200MB`, `2031-04-01T12`, `t_user_2031`.
_LABEL = r"[A-Z]+-\d+|[A-Z]\d+|[\d.-]+[A-Za-z]{1,2}|[\d-]+T\d+|[a-z]+(?:_[a-z]+)+_\d+"
_CELL_BORDER = r"\||,|\t+| {2,}"
# In `PASSWORD_MIN_LENGTH=12` the value is about the password, and a cache key opens nothing.
_ABOUT = r"_(?:MIN|MAX|LEN|FILE|PATH|DIR|UR[LI]|NAME|ID|TYPE|TTL|EXP|RESET|HASH|POLICY|FIELD|ALG|ROUNDS|REQ|AUTH)"
_HARMLESS = r"(?i)cach|public|primary|foreign|idempoten|cancellation|design|缓存"
# "Key" and "pass" have other senses, but not in `API_KEY` or `smtpPass`: there they count as the kind given here.
_PLAINER = {
    "key": (r"(?:_KEY|_AUTH|(?i:(?:api|access|private|app|auth|account|licen.e|signing|master).?key))$", "token"),
    "pass": (r"(?:\wPASS|PIN|_pass|[a-z]Pass|(?i:db pass))$", "password"),
}


def named_secrets(text: str, kind: str, names: list[Span]) -> list[Span]:
    """The secrets of one kind, given where the words that name it stand. They may overlap."""
    by_kind: dict[str, list[Span]] = {}
    for start, end in names:
        before = text[max(0, start - 24) : start]
        if kind in ("token", "key") and re.search(_HARMLESS, before):
            continue
        is_plain = kind in _PLAINER and re.search(_PLAINER[kind][0], before + text[start:end])
        by_kind.setdefault(_PLAINER[kind][1] if is_plain else kind, []).append((start, end))
    finders = (_tied, _nearby, _in_columns)
    return [span for kind, named in by_kind.items() for find in finders for span in find(text, kind, named)]


def _tied(text: str, kind: str, names: list[Span]) -> Iterator[Span]:
    position, tied = 0, re.compile(_TIE + VALUE, re.ASCII)
    for start, end in names:
        match = end >= position and tied.match(text, end, end + _LONGEST_VALUE)
        if not match or re.search(_ABOUT, match["suffix"]):
            continue
        if _fits_tie(kind, match, shouted=text[start:end].isupper()):
            yield match.span("secret")
        elif len(match["secret"]) < _REACH_AFTER:
            continue
        # Names inside a long value are passed over, or one endless word would be read again from each of them.
        position = match.end()


def _fits_tie(kind: str, match: re.Match[str], shouted: bool) -> bool:
    value = match["secret"]
    if kind == "token":
        return (len(value) >= 6 and is_made_up(value) and value[:2] != "0x") or (len(value) >= 12 and value.isdigit())
    if kind == "pass":
        return is_made_up(value)
    if kind != "password":
        return len(value) >= 12 and ":" not in value and is_random(value) and not is_id(value)
    if is_made_up(value) or (len(value) >= 6 and value.isdigit()):
        return True
    if match["quote"]:
        return len(value) >= 4 and is_given(value) and not re.search("(?i)password|密[码碼]", value)
    if "=" in (match["sign"] or ""):
        # In `DB_PASSWORD=x` any value counts. In `password = x`, a bare word is a variable.
        return shouted and is_given(value) and (len(value) >= 4 or not value.isdigit())
    following = match.string[match.end() : match.end() + 4]
    return is_plain_password(value) and (following.lstrip(" ")[:1] in ".,;!\r\n，。；！" or following == " and")


def _nearby(text: str, kind: str, names: list[Span]) -> Iterator[Span]:
    ends, position = [end for _, end in names], 0
    for match in _words_around(text, names):
        start, word = match.start("word"), (match["word"] or "").rstrip(".").strip("*")
        is_namespace = kind == "key" and ":" in text[start - 1 : start] + text[match.end() : match.end() + 1]
        if start < position or match["code"] or is_namespace or (word.isalpha() and word[1:].islower()):
            continue
        at = bisect(ends, start)
        follows = at > 0 and start - ends[at - 1] <= _REACH_AFTER
        precedes = at < len(ends) and 0 <= names[at][0] - match.end() <= _REACH_BEFORE
        if (follows or precedes) and _fits_nearby(kind, word, text[max(0, start - 16) : start] if follows else ""):
            # A password may go on past a mark that ends other words.
            whole = re.compile(VALUE).match(text, start)
            position = whole.end() if whole else match.end()
            yield start, position


def _words_around(text: str, names: list[Span]) -> Iterator[re.Match[str]]:
    """Each word once, however many names stand near it. The margin lets a word be read whole."""
    position, margin = 0, 2 * _REACH_AFTER
    for start, end in names:
        for match in re.compile(_WORD, re.ASCII).finditer(text, max(position, start - margin), end + margin):
            if match.start() > end + _REACH_AFTER:
                break
            position = match.end()
            yield match
        position = max(position, end + _REACH_AFTER)


def _fits_nearby(kind: str, word: str, before: str) -> bool:
    if re.fullmatch(_LABEL, word):
        return False
    if kind == "password" and is_password(word):
        return True
    if kind == "token" and len(word) >= 12 and is_random(word) and not is_id(word):
        return True
    if not re.search(_AFTER_USER if kind == "login" else _INTRODUCED, before, re.ASCII):
        return False
    if kind == "password":
        return is_made_up(word) or (len(word) >= 6 and word.isdigit())
    if kind == "key":
        return len(word) >= 12 and is_random(word) and not is_id(word)
    return is_password(word) or (kind == "token" and len(word) >= 16 and is_random(word))


def _in_columns(text: str, kind: str, names: list[Span]) -> Iterator[Span]:
    """The cells below a name that heads a column of a table."""
    starts, position = [start for start, _ in names], 0
    for name_start in starts:
        if name_start < position:
            continue
        head = _cells(text, text.rfind("\n", 0, name_start) + 1)
        columns = [at for at, (a, b) in enumerate(head) if b - a < 30 and bisect(starts, a - 1) < bisect(starts, b)]
        position = head[-1][1] + 1
        while columns and position < len(text) and len(row := _cells(text, position)) == len(head) > 1:
            position = row[-1][1] + 1
            for start, end in (row[column] for column in columns):
                if _fits_nearby(kind, word := text[start:end].strip(" \r`\"'"), "|"):
                    yield text.index(word, start), text.index(word, start) + len(word)


def _cells(text: str, line_start: int) -> list[Span]:
    line_end = found if (found := text.find("\n", line_start)) >= 0 else len(text)
    borders = re.compile(_CELL_BORDER).finditer(text, line_start, line_end)
    edges = [line_start, *(edge for border in borders for edge in border.span()), line_end]
    return list(zip(edges[::2], edges[1::2], strict=True))
