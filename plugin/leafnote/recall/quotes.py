"""Find the note that quotes an error message. Words in their order are evidence, however common each one is."""

from __future__ import annotations

from leafnote.cache.terms import NOTE, TermIndex
from leafnote.recall.query import read_prompt
from leafnote.recall.scoring import TextScore
from leafnote.text.terms import bigrams, is_cjk, parts, runs, stems

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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
