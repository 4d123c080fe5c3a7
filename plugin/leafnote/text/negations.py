"""The words that deny what follows them, for naming notes and for comparing rules."""

# Lowercase and in Simplified characters. A contraction is written without its apostrophe.
_WORDS = (
    "no not nor never dont doesnt cannot cant shouldnt mustnt wont isnt arent avoid without instead rather "
    "hate dislike "
    "不 别 勿 莫 不要 不用 不能 不许 不准 不得 不可 不可以 不必 不该 不应 不应该 不是 不再 别再 不允许 不需要 "
    "不喜欢 不想 不让 没必要 禁用 禁止 严禁 避免 无需 切勿 绝不 决不 从不 而不是 而非 讨厌 反感 弃用"
)
NEGATIONS = frozenset(_WORDS.split())
