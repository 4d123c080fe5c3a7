"""Name a text by its most telling words, safely as a file name and as bare YAML."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container
from itertools import count

from anyascii import anyascii

from leafnote.text import lexicon
from leafnote.text.secrets import MASK
from leafnote.text.terms import (
    JAPANESE,
    NEGATIONS,
    fold,
    foreign_grammar,
    is_han,
    is_japanese,
    parts,
    runs,
    spell_signs,
    stems,
    words,
    words_of,
)

NEGATION = "no"
LONGEST_CHINESE_WORD = 6
# Above this Zipf frequency a word is grammar; between the two, commoner words are the first to be left out.
GRAMMAR_ZIPF = 6.0
RARE_ZIPF = 4.0

# Left out as grammar, these would turn a name into its opposite.
_FOREIGN_NEGATIONS = "не нельзя никогда ні nicht nie niemals kein keine keinen pas jamais nunca não 안 말고 마세요 금지"
_LANGUAGES_OF_ONE_LETTER = ("C", "R")
_FILLER = (
    "always remember please going forward future ever every each must should shall need needs want wants make sure "
    "keep mind note use using used prefer again anymore really very also just thing things something anything "
    "before after whenever while because into onto than then them these those there here where which been being "
    "were does did let lets ok okay hey thanks actually im ive id youre youve weve its our ours us next time "
    "too goes "
    "以后 今后 往后 之后 以前 之前 记住 记得 记下 记一下 一下 一定 必须 务必 总是 始终 永远 一律 每次 都要 需要 应该 "
    "可以 我们 你们 咱们 这个 那个 这些 那些 这里 这种 这样 所有 时候 使用 进行 执行 现在 开始 从现在起 注意 千万 如果 "
    "因为 所以 但是 然后 还有 就是 已经 一个 什么 下次 的话 直接 统一 喜欢 希望 麻烦 尽量 任何 里面 东西"
)
# These look like negations and deny nothing that follows: "No, use uv", "don't forget to", 不对, 别忘了.
_FALSE_NEGATION = (
    r"(?i)\b(?:no|nope) ?[,.!:;—]|\b(?:don'?t|do not|never) forget\b|"
    r"不[对是行][,。!]|(?:别|不要)忘[了记]?"
)
# "Stop adding emojis" is a negation; "stop the server" is not.
_STOP_DOING = r"(?i)\b(?:stop|quit)(?= \w{2,20}ing\b)"
# The particle is grammar and would be lost, and the verb alone means something else.
_PHRASAL_VERB = (
    r"(?i)\b(back|clean|set|look|sign|roll|fall|check|log)(?:[gt]?(?:ing|ed))? (up|back|out|in(?= (?:to|as|with)\b))\b"
)


def keywords(text: str, limit: int, language: str = "") -> list[str]:
    """The most telling words of a sentence, as lowercase ASCII, in their order and without repeats."""
    text = re.sub(_STOP_DOING, NEGATION, re.sub(_FALSE_NEGATION, " ", fold(text).replace("'ll ", " ")))
    found = _english(re.sub(_PHRASAL_VERB, _compound, text), language)
    zipf = lexicon.frequencies(set(found))
    registers = lexicon.registers(set(stems(found)))
    firsts: dict[str, str] = {}
    for word, stem in zip(found, stems(found), strict=True):
        if word == NEGATION or zipf.get(word, 0) < GRAMMAR_ZIPF:
            firsts.setdefault(stem, word)
    weak = {word for stem, word in firsts.items() if registers.get(stem) == "filler"}
    # A programming word tells much, however common it is elsewhere.
    commonness = {word: zipf.get(word, 0) for stem, word in firsts.items() if registers.get(stem) != "technical"}
    ordered = list(firsts.values())
    if ordered[-1:] == [NEGATION]:
        # In "npm 不要用" it denies what came before.
        ordered[-2:] = [NEGATION, ordered[-2]] if len(ordered) > 1 else []
    ranked = sorted(ordered, key=lambda word: (word in weak, max(RARE_ZIPF, commonness.get(word, 0))))
    if NEGATION in ordered:
        # The negation and the word that it denies go together: either alone would say something else.
        denied = ordered[ordered.index(NEGATION) + 1 :]
        pair = [NEGATION, min(denied, key=weak.__contains__)]
        ranked = pair + [word for word in ranked if word not in pair] if limit > 1 else []
    kept = set(ranked[: max(0, limit)])
    return [word for word in ordered if word in kept]


def _compound(verb: re.Match[str]) -> str:
    joined = (verb[1] + verb[2]).lower()
    return joined if lexicon.frequencies([joined]) else verb[0]


def _english(text: str, language: str) -> list[str]:
    """The text's words without filler, Chinese ones glossed, other scripts romanised, and every negation as `no`."""
    negations = [*NEGATIONS, *_FOREIGN_NEGATIONS.split()]
    special = dict.fromkeys(_FILLER.split(), "") | dict.fromkeys(negations, NEGATION)
    grammar = foreign_grammar(words(text), language)
    japanese = language == JAPANESE or is_japanese(text)
    found: list[str] = []
    for run in runs(text):
        if is_han(run):
            # The dictionary is Chinese, and would give kanji the wrong senses and readings.
            found += [] if japanese else _glossed(_segment(run, special), special)
        elif run.lower() in special:
            found.append(special[run.lower()])
        elif run in _LANGUAGES_OF_ONE_LETTER:
            found.append(run.lower())
        elif not grammar.issuperset(words_of(run)):
            found += _plain_words(run, special)
    found = [word for word in found if word]
    if set(found) <= {NEGATION} and not japanese:
        found += _sounds(text, special)
    return found


def _glossed(cut: list[tuple[str, str]], special: dict[str, str]) -> list[str]:
    """A lone character is left out, since the dictionary's first sense of one is seldom the one that is meant.

    But in 不能写 it is all that is denied, and without it the negation would seem to deny the word before.
    """
    found: list[str] = []
    for at, (word, gloss) in enumerate(cut, 1):
        if word in special:
            found.append(special[word])
        elif len(word) > 1 or (at == len(cut) and found[-1:] == [NEGATION]):
            found += _plain_words(gloss, special)
    return found


def _plain_words(word: str, special: dict[str, str]) -> list[str]:
    """The parts of a word or an identifier in ASCII, without lone letters."""
    spelled = (re.sub("[^a-z0-9]", "", anyascii(special.get(part, part)).lower()) for part in _pieces(word))
    return [part for part in spelled if len(part) > 1 or part.isdigit()]


def _sounds(text: str, special: dict[str, str]) -> list[str]:
    """The last resort: how the text's Chinese characters are read."""
    cuts = (word for run in runs(text) if is_han(run) for word, _ in _segment(run, special))
    chinese = "".join(word for word in cuts if word not in special)
    readings = lexicon.pinyin(set(chinese))
    return [readings[character] for character in chinese if readings.get(character)]


def _pieces(word: str) -> list[str]:
    """The parts of an identifier; but a known name such as `OpenAPI` or `GitHub` stays whole."""
    pieces = parts(word)
    whole = [word.lower()]
    known = len(pieces) > 1 and word.isalpha() and (lexicon.frequencies(whole) or lexicon.registers(stems(whole)))
    return whole if known else pieces


def _segment(run: str, special: dict[str, str]) -> list[tuple[str, str]]:
    """Cut Chinese into the likeliest words, each with its gloss."""
    sizes = range(1, LONGEST_CHINESE_WORD + 1)
    candidates = {run[start : start + size] for start in range(len(run)) for size in sizes}
    # A word such as 不加 or 不带 that has no short gloss is better cut in two, which keeps its negation.
    known = {word: gloss for word, gloss in lexicon.glosses(candidates).items() if gloss or word[0] not in "不别"}
    known |= special
    zipf = lexicon.frequencies(candidates)
    # For each prefix: the log probability of its best cutting, and where that cutting's last word starts.
    best = [(0.0, 0)]
    for end in range(1, len(run) + 1):
        starts = [end - size for size in sizes if size <= end and (size == 1 or run[end - size : end] in known)]
        best.append(max((best[start][0] + zipf.get(run[start:end], RARE_ZIPF) - 9, start) for start in starts))
    cut = []
    end = len(run)
    while end:
        word = run[best[end][1] : end]
        cut.append((word, known.get(word, "")))
        end -= len(word)
    return cut[::-1]


SLUG = "[a-z0-9_][a-z0-9_-]*"
NAME_LIMIT = 64
NAME_WORDS = 5
DERIVED_TAGS = 3
# YAML reads these as flags, numbers or dates; Windows keeps the device names; the last two are no notes.
RESERVED = re.compile(
    r"y|n|yes|no|on|off|true|false|null|[\d_-]+(e-?\d+)?|0[xob][\da-f_]+|con|prn|aux|nul|(com|lpt)\d|readme|memory"
)


def slug(text: str, suffix: str, language: str = "") -> str:
    """`text` as a slug, empty if nothing of it is left. A reserved word gets `suffix`."""
    text = spell_signs(text.replace(MASK, ""))
    plain = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    if any(char.isalpha() and not char.isascii() for char in plain):
        plain = "-".join(keywords(text, NAME_WORDS, language)) or plain
    plain = re.sub(r"[^a-z0-9_-]+", "-", plain.lower()).strip("-")[:NAME_LIMIT].rstrip("-")
    return f"{plain[: NAME_LIMIT - len(suffix) - 1]}-{suffix}" if RESERVED.fullmatch(plain) else plain


def name_for(text: str, language: str = "") -> str:
    return slug("-".join(keywords(text.replace(MASK, ""), NAME_WORDS, language)), "note") or "note"


def tags_for(text: str, language: str = "") -> list[str]:
    return [slug(word, "tag") for word in keywords(text.replace(MASK, ""), DERIVED_TAGS, language) if word != NEGATION]


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, or `name-2` and so on. `taken` holds lower-case names, as some file systems ignore case."""
    candidates = (f"{name[: NAME_LIMIT - len(str(number)) - 1]}-{number}" for number in count(2))
    return name if name.lower() not in taken else next(other for other in candidates if other.lower() not in taken)
