"""Mask secrets and remove private spans, before any text is kept."""

from __future__ import annotations

MASK = "[redacted]"

# Most prompts are dismissed by the words below, before any regex is compiled or another module is loaded.
_SHORTEST_CODE = 16
_PLACES = "://|private key|mysql|mariadb|sshpass|docker login|redis-cli|curl |identified | -u| --user"
# The words that name a secret, by its kind. One of up to five letters counts only as a whole word or a whole part of
# an identifier: `DB_PASS` and `dbPass`, but not `bypass`.
_NAMES = {
    "password": "password|passwd|passphrase|passcode|access code|pwd|psw|pw"
    "|adminpass|rootpass|userpass|dbpass|storepass|keypass|requirepass|pgpass|sshpass"
    "|密码|密碼|口令|passwort|contraseña|mot de passe|senha|пароль|パスワード|비밀번호",
    "pass": "pass|pin",
    "token": "token|secret|credential|bearer|authorization|apikey|apitoken|authtoken|accesstoken|accesskey|appkey"
    "|密钥|密鑰|秘钥|私钥|金鑰|令牌|凭证|凭据|授权码",
    "key": "key|keys|tokens|sk|salt|sig|cookie|auth",
    "login": "login|log in|sign in|creds|credential|auth|账号|帐号|帳號|账户|帐户|登录",
}

# Each character becomes one other, so that a place in the normal text is the same place in the given one.
# Chinese commas, brackets and the like stay, since they end a value where their ASCII twins may be part of it.
_NORMAL = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；！？（）"},
    **dict.fromkeys([0xA0, *range(0x2000, 0x200E), 0x202F, 0x205F, 0x2060, 0x3000, 0xFEFF], ord(" ")),
    **dict.fromkeys(map(ord, "“”「」『』【】《》«»"), ord('"')),
    **dict.fromkeys(map(ord, "‘’"), ord("'")),
    ord("İ"): ord("I"),  # The one letter that becomes two in lower case.
}

_CODE_OR_OPENING = r"(?aims)(`{3,4}|^~~~).*?\1|(?<![\w`])(``?)(?!`)[^\n]{1,400}?\2|(?P<tag><private>)"


def redact(text: str) -> str:
    """Return `text` without its `<private>` spans, and with `MASK` in place of each secret."""
    # A mask can bring a name and a second value within reach of each other.
    while (masked := _masked(_without_private(text))) != text:
        text = masked
    return text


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
    lower = text.lower()
    odd = list(filter(_is_odd, set(text.encode("ascii", "replace").replace(b"?", b" ").split())))
    found = []
    if _holds(lower, _PLACES) or any(len(word) >= _SHORTEST_CODE for word in odd):
        from leafnote.text.secret_patterns import PATTERNS

        guarded = f" {lower}".replace(" @", " ").replace("\n@", " ")  # An `@file` follows no password.
        found += [(row.name, *span) for row in PATTERNS if _holds(guarded, row.guards) for span in row.spans(text)]
    # Only a password can be a plain word, or as short as a PIN.
    for kind in _NAMES if odd or _holds(lower, "_pass|pin ") else ["password"]:
        if names := _names(text, lower, kind):
            from leafnote.text.secret_names import named_secrets

            found += [(kind, *span) for span in named_secrets(text, kind, names)]
    return [(kind, start, end) for kind, start, end in found if MASK not in text[start:end]]


def _names(text: str, lower: str, kind: str) -> list[tuple[int, int]]:
    """The start and the end of each word that names this kind of secret, in order."""
    found = []
    for name in filter(lower.__contains__, _NAMES[kind].split("|")):
        end = 0
        while (start := lower.find(name, end)) >= 0:
            end = start + len(name)
            if len(name) > 5 or not name.isascii() or (_is_border(text, start) and _is_border(text, end)):
                found.append((start, end))
    return sorted(found)


def _is_border(text: str, at: int) -> bool:
    pair = text[max(0, at - 1) : at + 1]
    return (
        len(pair) < 2
        or not (pair.isascii() and pair.isalnum())
        or pair[1].isdigit()
        or (pair[0].islower() and pair[1].isupper())
    )


def _holds(lower: str, choices: str) -> bool:
    return any(map(lower.__contains__, choices.split("|")))


def _is_odd(word: bytes) -> bool:
    """A cheap test that every made-up value passes, and most talk of tokens and keys does not."""
    mixed = len(word) >= 5 and len(word.translate(None, b"0123456789!@#$%^&*")) < len(word)
    return mixed or (len(word) >= 12 and not word.islower())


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
    import re

    tags = (match.start() for match in re.compile(_CODE_OR_OPENING).finditer(text, position) if match["tag"])
    return next(tags, len(text))


def _closing(text: str, start: int) -> int:
    import re

    depth = 0
    for tag in re.compile(r"(?ai)`</?private>`|<(/?)private>").finditer(text, start):
        depth += {"": 1, "/": -1, None: 0}[tag[1]]
        if not depth:
            return tag.end()
    return len(text)
