"""Tell a secret value from a placeholder, a name or a remark. Each public function is a check for a row's match."""

from __future__ import annotations

import re
from itertools import pairwise

_STAND_INS = ("your", "example", "placeholder", "redacted", "xxx", "***", "...", "…", "dummy", "change_me", "changeme")
_NAME_ENDINGS = ("password", "passwd", "pass", "pwd", "secret", "token", "key", "hash", "env", "file", "here", "value")
_TECHNICAL = (
    "1password aes argon2 auth0 base32 base58 base64 bcrypt chacha20 ec2 ecdsa ed25519 es256 fido2 hmac hs256 hs512 "
    "i18n int32 int64 iso k8s md5 oauth p12 pbkdf2 pkcs python rfc rs256 rs512 rsa s3- s3_ s3: scram scrypt sha1 "
    "sha2 sha3 sha5 sha- sm2 sm3 sm4 uint utf uuid varchar x25519 x509 2fa"
)
_TERM_SUFFIX = r"(?:1024|2048|3072|4096|8601|\d{0,3}(?:[a-z]{1,3}\d?)?)(?:[-_.:/(][\w.:/()-]{0,30})?"
# What is said of a password, as against what one is. Endings such as -ed and -ing cover the rest.
_PREDICATES = (
    "above absent again also and any anything bad below bit blank bool boolean broken bytes case char characters "
    "clear cleartext common correct default different down due easy elsewhere empty enough env everywhere false few "
    "field file fine flag for forgotten from gone good hard hash here hidden in incorrect input int invalid it known "
    "left long lost lowercase mandatory mine necessary never new next nil no none not now null number numeric off ok "
    "okay old on one only option or out password per plain plaintext present private prompt public random ready "
    "redundant reset right safe same secret secretstr secure sent set short shown simple stale static stdin still "
    "stolen str string strong temporary text that the there this to todo tbd too true unique unknown unsafe unset "
    "insecure up uppercase valid varchar vault visible weak what when where which with written wrong yes yours "
    "argument arguments fields flags options parameter parameters switch"
)
_PREDICATE_ENDINGS = ("ed", "ing", "ly", "ive", "able", "ible", "al", "ic", "ous", "less", "ant", "ent", "ory", "ion")


def _is_stand_in(value: str) -> bool:
    """Whether this is a placeholder, or a variable, call, path or link that leads to the secret."""
    lower = value.lower()
    if value.startswith(("<", "{", "[", "(", "%", "/", "~/", "./", "../", "--", "#{", "${", "$(")) or "://" in value:
        return True
    if any(word in lower for word in _STAND_INS) or len(set(lower) - set("*x•._-")) == 0:
        return True
    if value.startswith("$"):
        name = value[1:].removeprefix("env:")
        return name.isdigit() or (name.isidentifier() and (name.isupper() or name.islower() or _is_name(name)))
    head = value.replace("[", "(").partition("(")[0]
    if head != value:
        return _is_name(head) or (not head.isalnum() and head.replace(".", "_").isidentifier())
    return _is_name(value) and not value.isalpha() and (value.isupper() or lower.endswith(_NAME_ENDINGS))


def _is_name(value: str) -> bool:
    """Whether this is made of words, as `db_password`, `os.environ` and `S3_KEY` are."""
    parts = value.translate(str.maketrans("./-:", "____")).split("_")
    if len(parts) == 1:
        return value.isalpha() and not _is_jumbled(value)
    return any(map(str.isalpha, parts)) and all(
        len(part) <= 3 or (part.isalpha() and not _is_jumbled(part)) or _is_technical(part) for part in parts
    )


def _is_jumbled(letters: str) -> bool:
    """Whether the case changes more often than in camelCase."""
    humps = sum(a.islower() and b.isupper() for a, b in pairwise(letters))
    return len(letters) >= 12 and humps * 5 > len(letters)


def _is_technical(value: str) -> bool:
    """Whether this is a term with a digit in it, such as `base64`, `256-bit` or `v2.1`."""
    lower = value.lower()
    rest = lower.lstrip("v0123456789.+-")
    measure = rest != lower and rest.rstrip("s") in ("bit", "byte", "char", "character", "digit", "day", "hour", "min")
    version = not rest and "." in lower
    # A term may go on with a size or a mode (`sha256`, `aes-128-gcm`), unlike a password that starts as one does.
    suffixes = (lower.removeprefix(term) for term in _TECHNICAL.split() if lower.startswith(term))
    return measure or version or any(re.fullmatch(_TERM_SUFFIX, suffix) for suffix in suffixes)


def _is_made_up(value: str, shortest: int) -> bool:
    """Whether this is neither a word nor a name: letters mixed with digits or symbols, or jumbled."""
    if len(value) < shortest or not value.isascii() or " " in value:
        return False
    if _is_stand_in(value) or _is_name(value) or (len(value) < 20 and _is_technical(value)):
        return False
    return any(map(str.isalpha, value)) and (
        _is_jumbled(value) or any(char.isdigit() or char in "!@#$%^&*" for char in value)
    )


def is_token(match: re.Match[str]) -> bool:
    value = match["secret"]
    return _is_made_up(value, 6) or (value.isdigit() and len(value) >= 12)


def is_long_token(match: re.Match[str]) -> bool:
    """For a weak name, such as a bare "key": the value must be long, and no hash, UUID or namespaced key."""
    value = match["secret"]
    hexadecimal = not value.lower().strip("0123456789abcdef-")
    if ":" in value or (hexadecimal and len(value) in (36, 40)):
        return False
    return _is_made_up(value, 16) and sum(map(value.count, "-_./")) * 10 < len(value)


def is_odd_password(match: re.Match[str]) -> bool:
    value = match["secret"]
    return _is_made_up(value, 5) or (value.isdigit() and len(value) >= 6)


def is_given(match: re.Match[str]) -> bool:
    """For a place where only a password can stand."""
    lower = match["secret"].lower()
    return (
        not _is_stand_in(match["secret"]) and lower not in _NAME_ENDINGS and f" {lower} " not in f" pw {_PREDICATES} "
    )


def is_password(match: re.Match[str]) -> bool:
    """For a place where a password or a remark on one can stand: a plain word counts if nothing follows it."""
    value = match["secret"]
    if is_odd_password(match):
        return True
    if len(value) < 4 or not is_given(match) or _is_technical(value):
        return False
    if match["quote"]:
        return not any(word in value.lower() for word in ("password", "密码", "密碼"))
    following = match.string[match.end() : match.end() + 4]
    ends_clause = following.lstrip(" ")[:1] in ("", *".,;!\r\n，。；！") or following == " and"
    word = value.isalpha() and value[1:].islower() and not value.endswith(_PREDICATE_ENDINGS)
    return ends_clause and (word or value.isdigit())


def is_assigned_password(match: re.Match[str]) -> bool:
    """In `DB_PASSWORD=x` any value counts. In `password = x`, a bare word is a variable."""
    if match["quote"] or match["sign"].strip() == ":":
        return is_password(match)
    return is_given(match) if match["sign"] == "=" and match["name"].isupper() else is_odd_password(match)


def has_digit(match: re.Match[str]) -> bool:
    return any(map(str.isdigit, match[0][4:])) and not _is_name(match[0]) and "xxxx" not in match[0].lower()


def is_filled_in(match: re.Match[str]) -> bool:
    return len(set(match[0][-12:])) > 2 and "EXAMPLE" not in match[0]
