"""Find the note that explains a failed command's output."""

from __future__ import annotations

from collections.abc import Callable

from leafnote.cache.terms import NOTE, TermIndex
from leafnote.recall.scoring import TextScore, best_of_kind
from leafnote.text.outcome import SIGNS
from leafnote.text.query import read_prompt
from leafnote.text.terms import bigrams, is_cjk, parts, runs, stems

READ_ENDS = 500_000  # Characters at each end of the output.
LINES_OF_A_SIGN = 20  # From each end.
LONGEST_LINE = 240

# Tuned: see "Tuned numbers" in docs/routing.md.
LINES_OF_AN_END = 2  # The first error is often the cause, and the last one its summary.
FAILURE_SCORE = 0.62  # The least that a note must score against one line.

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
    hits = [hit for line in lines for hit in best_of_kind(index, NOTE, read_prompt(line, index.language), frozenset())]
    return max((hit for hit in hits if hit.score >= FAILURE_SCORE), key=lambda hit: hit.score, default=None)


def telling_lines(output: str) -> list[str]:
    """The first and the last few different lines that tell of a failure; with none, the output's last lines."""
    lines = _lines_with(SIGNS, output)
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


NOTES_READ = 6
LONGEST_READ = 20_000  # Characters of a note.

# Tuned: see "Tuned numbers" in docs/routing.md.
FEWEST_WORDS = 3
PAIR_OF_CHARACTERS = 0.75  # Of a word, so that a Chinese quotation needs five characters.
LEAST_SHARE = 0.6  # Of a clause. A note that leaves out more of it may speak of another error.
LEAST_WEIGHT = 0.85  # Between "failed to run" and "out of memory".

# Countless unrelated failures say these, so a note that quotes one must quote its subject too.
_STOCK_PHRASES = (
    "no such file or directory|command not found|permission denied|operation not permitted|no module named"
    "|cannot find module|cannot find name|module not found|file not found|could not be found|an error occurred"
    "|does not exist on type|does not exist|is not defined|is not a function|object has no attribute"
    "|is not assignable to type|cannot read properties of undefined|cannot read properties of null"
    "|is not recognized as an internal or external command|internal server error|request failed with status code"
    "|没有那个文件或目录|未找到命令|不是内部或外部命令|系统找不到指定的"
)
_CLAUSE_ENDS = (": ", "; ", ", ", ". ", "! ", "? ", " - ", "[", "]", "：", "；", "，", "。", "！", "？")
_QUOTATION_MARKS = (("`", "`"), ('"', '"'), (" '", "'"), ("“", "”"), ("‘", "’"), ("「", "」"))


def quoting_note(index: TermIndex, lines: list[str], wording: Callable[[str], str]) -> TextScore | None:
    """The note that quotes one of the lines, scored by the weight of the quoted words."""
    for name, line in _candidates(index, lines):
        if weights := _quoted(line, wording(name)[:LONGEST_READ]):
            return TextScore(name, sum(weights.values()), sorted(weights, key=lambda term: -weights[term]))
    return None


def _candidates(index: TermIndex, lines: list[str]) -> list[tuple[str, str]]:
    """The few notes worth reading, each with its line: those that hold neighbouring words which few others hold."""
    terms = {line: stems(_words(line)) for line in lines}
    postings = index.postings(NOTE, {term for found in terms.values() for term in found})
    holders = {term: {*held.first, *(document for document, _ in held.later)} for term, held in postings.items()}
    points: dict[tuple[int, str], float] = {}
    for line, found in terms.items():
        held = [holders.get(term, set()) for term in found]
        for end in range(FEWEST_WORDS, len(held) + 1):
            documents = set.intersection(*held[end - FEWEST_WORDS : end])
            for document in documents:
                points[document, line] = points.get((document, line), 0) + 1 / len(documents)
    best = sorted(points, key=lambda pair: (-points[pair], pair))[:NOTES_READ]
    names = index.names([document for document, _ in best])
    return [(names[document], line) for document, line in best]


def _quoted(line: str, note: str) -> dict[str, float]:
    """The weighted terms that a note quotes of a line: most of a clause, or all that the note puts in quotes."""
    said, words = _spaced(_words(note)), _words(line)
    run = _longest_run(words, said)
    if sum(PAIR_OF_CHARACTERS if is_cjk(word) else 1 for word in run) < FEWEST_WORDS:
        return {}
    if not (run in _quotations(note) or any(_covers(run, clause, said) for clause in _clauses(line))):
        return {}
    phrases = (_words(phrase) for phrase in _STOCK_PHRASES.split("|"))
    stock = {word for phrase in phrases if _spaced(phrase) in _spaced(words) for word in phrase}
    weights = read_prompt(" ".join(word for word in run if word not in stock)).weights
    return weights if sum(weights.values()) >= LEAST_WEIGHT else {}


def _words(text: str) -> list[str]:
    """Without numbers, paths and file names, which differ from one failure to the next."""
    pathless = (piece for piece in text.split() if not (piece.isascii() and ("/" in piece or "\\" in piece)))
    found = []
    for run in runs(" ".join(pathless)):
        if is_cjk(run):
            found += bigrams(run)
        elif "." not in run and (word := "".join(parts(run))).isalpha():
            found.append(word)
    return found


def _quotations(text: str) -> list[list[str]]:
    """The words of each stretch between quotation marks."""
    found = []
    for opening, closing in _QUOTATION_MARKS:
        rest = f" {text}"
        while rest := rest.partition(opening)[2]:
            inside, closed, rest = rest.partition(closing)
            if closed and (words := _words(inside)):
                found.append(words)
    return found


def _clauses(line: str) -> list[str]:
    for end in _CLAUSE_ENDS:
        line = line.replace(end, "\n")
    return line.splitlines()


def _covers(run: list[str], clause: str, said: str) -> bool:
    # "No rule to make 'lint'" is not explained by a note that quotes "No rule to make 'docs'".
    if any(_spaced(subject) not in said for subject in _quotations(clause)):
        return False
    words = _words(clause)
    return len(_longest_run(words, _spaced(run))) >= max(2, LEAST_SHARE * len(words))


def _longest_run(words: list[str], said: str) -> list[str]:
    longest: list[str] = []
    for start in range(len(words)):
        while start + len(longest) < len(words) and _spaced(longer := words[start : start + len(longest) + 1]) in said:
            longest = longer
    return longest


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "
