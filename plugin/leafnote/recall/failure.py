"""Find the note that explains a failed command's output."""

from __future__ import annotations

from leafnote.cache.terms import NOTE, TermIndex
from leafnote.recall.query import read_prompt
from leafnote.recall.quotes import quoting_note
from leafnote.recall.scoring import TextScore, best_of_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

READ_ENDS = 500_000  # Characters at each end of the output.
LINES_OF_A_SIGN = 20  # From each end.
LONGEST_LINE = 240

# Tuned: see "Tuned numbers" in docs/routing.md.
LINES_OF_AN_END = 2  # The first error is often the cause, and the last one its summary.
FAILURE_SCORE = 0.62  # The least that a note must score against one line.

_SIGNS = (
    "error|err!|fail|fatal|exception|panic|denied|refused|rejected|not found|no such|cannot|can't|could not|couldn't"
    "|unable|invalid|missing|mismatch|conflict|timed out|already|not allowed|unsupported|killed"
    "|错误|失败|异常|无法|找不到|拒绝"
)
# Harmless lines say these too, so such a line counts only if a note quotes it.
_FAINT_SIGNS = " not | no |n't| too |locked|exceed|expired|out of|in use|busy|closed|timeout|不|未|超|已|过"
# What a host or a tool says of any failure.
_BOILERPLATE = ("exit code", "exited with", "complete log of this run", "traceback (most", "during handling of")


def explaining_note(index: TermIndex, output: str, wording: Callable[[str], str]) -> TextScore | None:
    """The note that quotes a line of the output, or else the one that clearly matches a telling line.

    `wording` gives the text of a note by its name. Each line is scored alone, so that the others cannot dilute it.
    Leaves play no part: a topic explains no error.
    """
    lines = telling_lines(output)
    if quoting := quoting_note(index, lines + _other_lines(output), wording):
        return quoting
    hits = [hit for line in lines for hit in best_of_kind(index, NOTE, read_prompt(line), frozenset())]
    return max((hit for hit in hits if hit.score >= FAILURE_SCORE), key=lambda hit: hit.score, default=None)


def telling_lines(output: str) -> list[str]:
    """The first and the last few different lines that tell of a failure; with none, the output's last lines."""
    lines = _lines_with(_SIGNS, output)
    if not lines:
        return _last_lines(output)[-LINES_OF_AN_END:]
    return list(dict.fromkeys(lines[:LINES_OF_AN_END] + lines[-LINES_OF_AN_END:]))


def _other_lines(output: str) -> list[str]:
    """Where a message may stand that does not call itself an error."""
    lines = _lines_with(_FAINT_SIGNS, output)
    return lines[:1] + lines[-1:] + _last_lines(output)[-1:]


def _last_lines(output: str) -> list[str]:
    return _different(output[-10 * LONGEST_LINE :].splitlines()[-LINES_OF_A_SIGN:])


def _lines_with(signs: str, output: str) -> list[str]:
    if len(output) > 2 * READ_ENDS:
        output = f"{output[:READ_ENDS]}\n{output[-READ_ENDS:]}"
    # Only ASCII letters are lowered, so that a position in one is a position in the other.
    raw = output.encode(errors="replace")
    lowered = raw.lower()
    places = sorted(place for sign in signs.encode().split(b"|") for place in _places(lowered, sign))
    return _different([_line_at(raw, place) for place in places])


def _places(text: bytes, sign: bytes) -> set[int]:
    """Where a sign stands, the first and the last few times."""
    places = set()
    start, end = 0, len(text)
    for _ in range(LINES_OF_A_SIGN):
        first = text.find(sign, start, end)
        if first < 0:
            break
        start, end = first + 1, text.rfind(sign, first, end)
        places |= {first, end}
    return places


def _line_at(text: bytes, place: int) -> str:
    """The line around a place; of a long one, the part near it."""
    before = text[max(0, place - LONGEST_LINE // 2) : place].rpartition(b"\n")[2]
    return (before + text[place : place + LONGEST_LINE].partition(b"\n")[0]).decode(errors="ignore")


def _different(lines: list[str]) -> list[str]:
    """The lines that say something of their own, without colours and folders. Those that differ in numbers are one."""
    shapes: dict[str, str] = {}
    for line in dict.fromkeys(lines):
        text = " ".join(map(_without_folders, _without_colours(line).split()))[:LONGEST_LINE]
        if text and not any(phrase in text.lower() for phrase in _BOILERPLATE):
            shapes.setdefault("".join(filter(str.isalpha, text)), text)
    return list(shapes.values())


def _without_colours(line: str) -> str:
    first, *coloured = line.split("\x1b[")
    return first + "".join(piece.lstrip("0123456789;").removeprefix("m") for piece in coloured)


def _without_folders(word: str) -> str:
    """Folders tell where it failed, and would recall any note about that part of the project. A slash marks a path."""
    _, slash, name = word.replace("\\", "/").rpartition("/")
    return slash + name
