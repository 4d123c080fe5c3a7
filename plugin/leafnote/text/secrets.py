"""Mask secrets and remove private spans, before any text is kept."""

from __future__ import annotations

import re

MASK = "[redacted]"

# Most prompts hold none of the words below, and are dismissed before the shapes are loaded or a regex is compiled.
# What follows a password's name, or a flag of one of these programs, may be a plain word. Other secrets look odd.
_PASSWORDS = (
    "passw|passcode|_pass|pass:|pass=|pwd|pw:|pw=|phrase|mnemonic|pin is|pin:|pin=|pin码|pin code|identified "
    "|密码|密碼|口令|暗号|助记词|助記詞|contraseña|mot de passe|senha|пароль|パスワード|비밀번호"
)
_PROGRAMS = "pass |mysql|maria|mongo|redis-|login|curl|zip |7z|rar |openssl|keygen|sudo|ldap|sqlcmd|mosquitto|ipmi"
_NAMES = (
    "pass|pw|psw|pin|token|secret|cred|key|auth|bearer|salt|sig|sk=|sk:|cookie|sessi|login|log in|access code|cvc|cvv"
    "|@| -u| --user|钥|鑰|令牌|凭|授权码|账|帐|帳|登录"
)
_SHORTEST_TOKEN = 20
_SHORTEST_CARD = 14
# A mask can complete another shape. Only crafted text does so round after round, at a cost that would be quadratic.
_MOST_ROUNDS = 6

# Each character becomes one other, so that a place in the normal text is the same place in the given one.
# Chinese commas, brackets and the like stay, since they end a value where their ASCII twins may be part of it.
_NORMAL = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；！？（）"},
    **dict.fromkeys([0xA0, *range(0x2000, 0x200E), 0x202F, 0x205F, 0x2060, 0x3000, 0xFEFF], ord(" ")),
    **dict.fromkeys(map(ord, "“”「」『』【】《》«»"), ord('"')),
    **dict.fromkeys(map(ord, "‘’"), ord("'")),
}
_BREAKS = bytes.maketrans(b"?/.,:;=()'\"`", b" " * 12)
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)

_CODE_OR_OPENING = r"(?aims)(`{3,4}|^~~~).*?\1|(?<![\w`])(``?)(?!`)[^\n]{1,400}?\2|(?P<tag><private>)"


def redact(text: str) -> str:
    """Return `text` without its `<private>` spans, and with `MASK` in place of each secret."""
    for _ in range(_MOST_ROUNDS):
        masked = _masked(_without_private(text))
        if masked == text:
            return text
        text = masked
    return MASK


def secret_kinds(text: str) -> list[str]:
    """Name the kinds of secret in `text`."""
    return list(dict.fromkeys(kind for kind, _, _ in _secrets(text)))


def _masked(text: str) -> str:
    kept, position = [], 0
    for start, end in sorted((start, end) for _, start, end in _secrets(text)):
        if start >= position:
            kept.append(text[position:start])
        position = max(position, end)
    return MASK.join([*kept, text[position:]])


def _secrets(text: str) -> list[tuple[str, int, int]]:
    """The kind, the start and the end of each."""
    text = text if text.isascii() else text.translate(_NORMAL)
    lower = f" {text.lower()}".replace(" @", " ").replace("\n@", " ")  # An `@file` follows no password.
    if not _may_hold_secret(text, lower):
        return []
    from leafnote.text.secret_shapes import SHAPES

    found = [(shape.name, *span) for shape in SHAPES if _holds(lower, shape.guards) for span in shape.spans(text)]
    return [(kind, start, end) for kind, start, end in found if MASK not in text[start:end]]


def _may_hold_secret(text: str, lower: str) -> bool:
    letters = text.encode("ascii", "replace").translate(_DIGITS_AS_ZEROS)
    odd = [word for word in set(letters.translate(_BREAKS).split()) if _is_odd(word)]
    return (
        _holds(lower, _PASSWORDS)
        or (" -" in lower and _holds(lower, _PROGRAMS))
        or ("://" in lower and "@" in lower)
        or (bool(odd) and _holds(lower, _NAMES))
        or any(len(word) >= _SHORTEST_TOKEN for word in odd)
        or b"0" * _SHORTEST_CARD in letters.translate(None, b" -")
    )


def _is_odd(word: bytes) -> bool:
    """Whether this has a digit, a symbol, or more capitals than a name in camelCase."""
    capitals = len(word) - len(word.translate(None, b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    is_jumbled = len(word) >= 12 and capitals * 4 > len(word) and not (word.isupper() and b"_" in word)
    return is_jumbled or (len(word) >= 5 and word.translate(None, b"0!@#$%^&*") != word)


def _holds(lower: str, choices: str) -> bool:
    return any(map(lower.__contains__, choices.split("|")))


def _without_private(text: str) -> str:
    if "<private>" not in text.lower():
        return text
    kept, position = [], 0
    while position < len(text):
        start = _opening(text, position)
        kept.append(text[position:start])
        position = _closing(text, start)
    # A tag that the removal itself put together counts as unclosed.
    text = "".join(kept)
    return text[: _opening(text, 0)]


def _opening(text: str, position: int) -> int:
    """Where the next private span starts. A tag in backticks or in a code fence is only a mention."""
    tags = (match.start() for match in re.compile(_CODE_OR_OPENING).finditer(text, position) if match["tag"])
    return next(tags, len(text))


def _closing(text: str, start: int) -> int:
    depth = 0
    for tag in re.compile(r"(?ai)`</?private>`|<(/?)private>").finditer(text, start):
        depth += {"": 1, "/": -1, None: 0}[tag[1]]
        if not depth:
            return tag.end()
    return len(text)
