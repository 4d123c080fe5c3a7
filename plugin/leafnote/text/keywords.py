"""Pick the words that name a sentence."""

from __future__ import annotations

from leafnote.text import lexicon
from leafnote.text.terms import is_cjk, parts, runs, stems

NEGATION = "no"
LONGEST_CHINESE_WORD = 6
# Above this Zipf frequency a word is grammar; between the two, commoner words are the first to be left out.
GRAMMAR_ZIPF = 6.0
RARE_ZIPF = 4.0

_NEGATIONS = (
    "no not never dont doesnt cannot cant shouldnt mustnt wont isnt arent avoid stop without instead rather "
    "不 别 勿 莫 不要 不用 不能 不许 不准 不得 不可 不可以 不必 不该 不应 不应该 不是 不再 别再 不允许 不需要 "
    "不喜欢 禁止 严禁 避免 无需 切勿 绝不 决不 从不 而不是 而非"
)
_FILLER = (
    "always remember please going forward future ever every each must should shall need needs want wants make sure "
    "keep mind note use using used prefer again anymore really very also just thing things something anything "
    "before after whenever while because into onto than then them these those there here where which been being "
    "were does did let lets ok okay hey thanks actually im ive id youre youve weve its our ours us next time "
    "以后 今后 往后 之后 以前 之前 记住 记得 记下 记一下 一下 一定 必须 务必 总是 始终 永远 一律 每次 都要 需要 应该 "
    "可以 我们 你们 咱们 这个 那个 这些 那些 这里 这种 这样 所有 时候 使用 进行 现在 开始 从现在起 注意 千万 如果 "
    "因为 所以 但是 然后 还有 就是 已经 一个 什么 下次 的话 直接 统一 喜欢 希望 麻烦 尽量 任何 里面 东西"
)


def keywords(text: str, limit: int) -> list[str]:
    """The most telling words of a sentence, as lowercase ASCII, in their order and without repeats."""
    found = _english(text)
    zipf = lexicon.frequencies(set(found))
    found = [word for word in found if word == NEGATION or zipf.get(word, 0) < GRAMMAR_ZIPF]
    firsts: dict[str, str] = {}
    for word, stem in zip(found, stems(found), strict=True):
        firsts.setdefault(stem, word)
    ordered = list(firsts.values())
    if ordered[-1:] == [NEGATION]:
        ordered.pop()
    # A negation comes first, with the word that it denies: without them a name would say the opposite.
    denial = ordered[ordered.index(NEGATION) :][:2] if NEGATION in ordered else []
    ranked = sorted(ordered, key=lambda word: (word not in denial, max(RARE_ZIPF, zipf.get(word, 0))))
    kept = set(ranked[: max(0, limit)])
    if not kept.issuperset(denial):
        kept = set([word for word in ranked if word not in denial][: max(0, limit)])
    return [word for word in ordered if word in kept]


def _english(text: str) -> list[str]:
    """The text's words without filler, Chinese ones glossed, and every negation as `no`."""
    special = dict.fromkeys(_FILLER.split(), "") | dict.fromkeys(_NEGATIONS.split(), NEGATION)
    found: list[str] = []
    unglossed = ""
    for run in runs(text):
        if is_cjk(run):
            for word, gloss in _segment(run, special):
                if word in special or len(word) > 1:
                    found += parts(gloss) if gloss else []
                if word not in special:
                    unglossed += word
        else:
            found += [special.get(part, part) for part in parts(run)]
    found = [word for word in found if word.isascii() and word.isalnum() and len(word) > 1]
    if set(found) <= {NEGATION}:
        readings = lexicon.pinyin(unglossed)
        found += [readings[character] for character in unglossed if character in readings]
    return found


def _segment(run: str, special: dict[str, str]) -> list[tuple[str, str]]:
    """Cut Chinese into the likeliest words, each with its gloss."""
    sizes = range(1, LONGEST_CHINESE_WORD + 1)
    candidates = {run[start : start + size] for start in range(len(run)) for size in sizes}
    known = lexicon.glosses(candidates) | special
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
