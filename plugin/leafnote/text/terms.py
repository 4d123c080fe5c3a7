"""Cut text into the terms that notes and prompts are matched by."""

from __future__ import annotations

import re
from itertools import groupby

import Stemmer

from leafnote.text import lexicon

LONGEST_WORD = 64
JAPANESE = "ja"

# Scripts are told apart by comparison: a character class over the CJK blocks takes milliseconds to compile.
_FIRST_CJK = "\u2e80"
CJK_LETTERS = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # For such a class, where a warm hook never comes.
_HIRAGANA, _KATAKANA, _AFTER_KANA = "\u3040", "\u30a0", "\u3100"  # Where each block starts.
_SIGNED_NAME = r"(?ai)\b(?:[cf]#|[cg]\+\+)(?![a-z+#])"
_LINKS = "-.'"  # One of these between two letters joins them. An underscore counts as a letter.
_DOUBLE_LINKS = [first + second for first in _LINKS for second in _LINKS]
_JOINERS = f"{_LINKS}_"
_STEMMERS = {"": "en", "nb": "no", "nn": "no", "bs": "sr", "hr": "sr"}  # PyStemmer knows the others by their codes.


def terms(text: str) -> list[str]:
    """Stems, identifiers whole and split, and CJK bigrams: in order, with repeats."""
    return stems(words(text))


def stems(spellings: list[str], language: str = "") -> list[str]:
    """The term of each word: its stem in English, or in another language if that has a stemmer."""
    try:
        # A stemmer has state, so threads must not share one; making it costs a microsecond.
        stemmer = Stemmer.Stemmer(_STEMMERS.get(language, language), 0)
    except KeyError:
        return stems(spellings)
    stemmed: list[str] = stemmer.stemWords(spellings)
    return stemmed


def native_terms(text: str, language: str) -> list[str]:
    """The stems that a language adds to a text's terms. A note holds both, since any word of it may be English."""
    found = words(text) if language else []
    return [own for own, english in zip(stems(found, language), stems(found), strict=True) if own and own != english]


def words(text: str) -> list[str]:
    """The terms of a text before stemming."""
    return [word for run in runs(text) for word in words_of(run)]


def words_of(run: str) -> list[str]:
    if is_cjk(run):
        return [run[:LONGEST_WORD]] if is_kana(run) else bigrams(run)
    pieces = parts(run)
    return ["".join(pieces)[:LONGEST_WORD], *pieces] if len(pieces) > 1 else pieces


def runs(text: str) -> list[str]:
    """Words, identifiers and stretches of one CJK script, with width and Traditional characters folded."""
    text = spell_signs(fold(text))
    if text.isascii():
        return _split(text)
    found = []
    for run in _split(_without_marks(text)):
        if run.isascii() or min(run) >= _AFTER_KANA:
            found.append(run)
        else:
            pieces = ("".join(piece).strip(_JOINERS) for _, piece in groupby(run, _script))
            found += filter(None, pieces)
    return found


def _split(text: str) -> list[str]:
    text = text.translate({ord(sign): " " for sign in set(text) if not (sign.isalnum() or sign in _JOINERS)})
    for pair in _DOUBLE_LINKS:
        text = text.replace(pair, " ")
    return [run for word in text.split() if (run := word.strip(_LINKS))]


def is_cjk(run: str) -> bool:
    """Whether a character, or a run by its first character, is Chinese, Japanese or Korean."""
    return run >= _FIRST_CJK


def is_kana(run: str) -> bool:
    """Whether a character or a run is in one of the two Japanese syllabaries."""
    return _HIRAGANA <= run < _AFTER_KANA


def is_han(run: str) -> bool:
    return is_cjk(run) and not is_kana(run) and run[0].isalnum() and not "가" <= run[0] <= "힣"


def is_japanese(text: str) -> bool:
    return any(is_kana(sign) and sign.isalpha() for sign in text)


def _script(character: str) -> int:
    """A number that differs between alphabets, hiragana, katakana and the rest of CJK."""
    if _HIRAGANA <= character < _AFTER_KANA:
        return 2 if character < _KATAKANA else 3
    return character >= _FIRST_CJK


def spell_signs(text: str) -> str:
    """The text with `C#` as `csharp` and `C++` as `cpp`, which would otherwise both be cut down to `C`."""
    if "#" not in text and "++" not in text:
        return text
    return re.sub(_SIGNED_NAME, lambda name: name[0].lower().replace("#", "sharp ").replace("++", "pp "), text)


def _without_marks(text: str) -> str:
    """The text without combining marks. They count as no letters, so a Hindi word would fall apart at each vowel."""
    import unicodedata

    marks = [ord(sign) for sign in set(text) if unicodedata.category(sign)[0] == "M"]
    return text.translate(dict.fromkeys(marks)) if marks else text


def foreign_grammar(words: list[str], project_language: str = "") -> set[str]:
    """The words that are among the commonest of the prompt's or the project's language, unless English or Chinese.

    The language is told first, because "die", "man" and "war" are grammar in German and topics in English.
    """
    by_language: dict[str, set[str]] = {"en": set()}
    for word, languages in lexicon.languages(words).items():
        for language in languages:
            by_language.setdefault(language, set()).add(word)
    english = by_language.pop("en")
    likeliest = max(sorted(by_language.items()), key=lambda item: len(item[1]), default=("", set()))[1]
    grammar = likeliest if len(likeliest) > max(1, len(english)) else set()
    # A word that English cannot spell needs no such care, and Japanese writes its grammar in hiragana.
    grammar.update(word for found in by_language.values() for word in found if not word.isascii())
    if project_language:
        grammar |= set(words).intersection(lexicon.function_words(project_language))
    return grammar.union(word for word in words if _HIRAGANA <= word < _KATAKANA)


def bigrams(run: str) -> list[str]:
    """Each pair of neighbours; a character that stands alone is its own term."""
    return [run[start : start + 2] for start in range(max(1, len(run) - 1))]


def parts(run: str) -> list[str]:
    """The lowercase words in `parseHTTPHeader`, `user_id`, `pre-commit` or `package.json`."""
    if run.isalnum() and (run[1:].islower() or run.isupper() or len(run) == 1):
        return [run[:LONGEST_WORD].lower()]
    spaced = run = run.removesuffix("'s").replace("'", "")
    if not run.islower():
        spaced = "".join(" " + letter if _starts_hump(run, at) else letter for at, letter in enumerate(run))
    for joiner in _JOINERS:
        spaced = spaced.replace(joiner, " ")
    return [part[:LONGEST_WORD] for part in spaced.lower().split()]


def _starts_hump(run: str, at: int) -> bool:
    if not at or not run[at].isupper():
        return False
    # Two lowercase letters must follow an acronym's last capital, or `APIs` would be cut into `AP` and `Is`.
    following = run[at + 1 : at + 3]
    return run[at - 1].islower() or (len(following) == 2 and following.isalpha() and following.islower())


def fold(text: str) -> str:
    """The text in NFKC, with straight apostrophes and Simplified characters."""
    if text.isascii():
        return text
    import unicodedata  # Most English prompts need none of it.

    # Normalising sorts each stretch of combining marks in quadratic time, so it gets bounded slices.
    slices = (unicodedata.normalize("NFKC", text[start : start + 1000]) for start in range(0, len(text), 1000))
    folded = "".join(slices).replace("’", "'")
    return lexicon.simplify(folded) if is_cjk(max(folded)) else folded


# Lowercase and in Simplified characters. A contraction is written without its apostrophe.
_WORDS = (
    "no not nor never dont doesnt cannot cant shouldnt mustnt wont isnt arent avoid without instead rather "
    "hate dislike "
    "不 别 勿 莫 不要 不用 不能 不许 不准 不得 不可 不可以 不必 不该 不应 不应该 不是 不再 别再 不允许 不需要 "
    "不喜欢 不想 不让 没必要 禁用 禁止 严禁 避免 无需 切勿 绝不 决不 从不 而不是 而非 讨厌 反感 弃用"
)
NEGATIONS = frozenset(_WORDS.split())
