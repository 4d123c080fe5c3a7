"""Tell a secret value from a placeholder, a name or a remark."""

from __future__ import annotations

import re

# A quoted string, or a run of ASCII that stops before the next `&name=`, a closing tag and closing punctuation.
VALUE = (
    r"""(?P<quote>["'`])?(?P<secret>(?(quote)[^"'`\n]{1,4096}+(?=["'`])"""
    r"""|(?:(?![&;,][\w ]{1,40}=|</|\\["']|[.,;:?)\]}]{1,4}(?![!#-&(-_a-~]))[!#-&(-_a-~])++))"""
)

_SYMBOLS = "!@#$%^&*"
_STAND_INS = ("your", "example", "placeholder", "redacted", "***", "...", "…", "dummy", "change_me", "changeme")
_NAME_ENDINGS = ("password", "passwd", "pass", "pwd", "secret", "token", "key", "hash", "env", "file", "here", "value")
_HOLDERS = ("process.", "os.", "env.", "self.", "this.", "config.", "settings.", "var.", "secrets.", "req.")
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
    "argument arguments fields flags options parameter parameters switch self auth login email user username"
)
_PREDICATE_ENDINGS = ("ed", "ing", "ly", "ive", "able", "ible", "al", "ic", "ous", "less", "ant", "ent", "ory", "ion")


def is_given(value: str) -> bool:
    """For a place where only a password can stand: anything but a stand-in or a remark."""
    lower = value.lower()
    return not _is_stand_in(value) and lower not in _NAME_ENDINGS and f" {lower} " not in f" pw {_PREDICATES} "


def is_plain_password(value: str) -> bool:
    """Whether these digits or words can be a password (`swordfish`), and not only a remark on one (`expired`)."""
    words = value.split("-")
    plain = all(word.isalpha() and word[1:].islower() and is_given(word) for word in words)
    return len(value) >= 4 and (value.isdigit() or (plain and not value.endswith(_PREDICATE_ENDINGS)))


def is_made_up(value: str) -> bool:
    """Whether this is neither a word nor a name: letters mixed with digits or symbols, or jumbled."""
    if len(value) < 5 or not value.isascii() or " " in value or not any(map(str.isalpha, value)):
        return False
    odd = _is_jumbled(value) or any(char.isdigit() or char in _SYMBOLS for char in value)
    return odd and not (_is_stand_in(value) or _is_name(value) or (len(value) < 20 and _is_technical(value)))


def is_random(value: str) -> bool:
    """Whether a machine made this: somewhere between its separators, letters, capitals and digits keep changing."""
    changing = (len(part) >= 8 and _is_choppy(part) for part in re.split(r"[-_./:]", value))
    return any(changing) and is_made_up(value)


def is_password(value: str) -> bool:
    """Whether this looks like a password by itself: random, or a word with a number (`Winter@2031`, `hunter22`)."""
    chosen = re.fullmatch(r"(?=.{7})(?:[A-Za-z]{2,}[_.-]?\d{2,}[A-Za-z]*|(?=.*\d)\w+[!@#$%^&*][\w!@#$%^&*]*)", value)
    return (bool(chosen) and is_made_up(value) and "@v" not in value[-4:]) or (is_random(value) and not is_id(value))


def is_id(value: str) -> bool:
    """Whether this has the shape of a commit hash, a UUID or an address in memory."""
    hexadecimal = not value.removeprefix("0x").strip("0123456789abcdefABCDEF-")
    return hexadecimal and (len(value) in (7, 8, 36, 40) or value.startswith("0x"))


def is_mixed(value: str) -> bool:
    return any(map(str.isdigit, value[4:])) and not _is_name(value) and "xxxx" not in value.lower()


def is_filled_in(value: str) -> bool:
    return len(set(value[-12:])) > 2 and "EXAMPLE" not in value


def _is_stand_in(value: str) -> bool:
    """Whether this is a placeholder, or a variable, call, path or link that leads to the secret."""
    lower = value.lower()
    if value.startswith(("<", "{", "[", "(", "~/", "./", "../", "--", "#{", "${", "$(", "\\")) or "://" in value:
        return True
    if any(word in lower for word in _STAND_INS) or re.search(r"xxx|XXX|^[*x•._|>-]*$", value):
        return True
    if value[0] in "$%/@&*!":
        name = value[1:].removeprefix("env:").rstrip("%")
        return len(name) < 3 or _is_name(name) or (name.isidentifier() and (name.isupper() or name.islower()))
    head = re.split(r"[(\[<]", value)[0]
    if head != value:
        return _is_name(head) if head.isalnum() else head.replace(".", "_").isidentifier()
    leads = value.isupper() or lower.endswith(_NAME_ENDINGS) or "/" in value or lower.startswith(_HOLDERS)
    return leads and not value.isalpha() and _is_name(value)


def _is_name(value: str) -> bool:
    """Whether this is made of words, as `db_password`, `os.environ` and `S3_KEY` are."""
    parts = re.split(r"[-_./:]", value)
    if len(parts) == 1:
        return value.isalpha() and not _is_jumbled(value)
    return any(map(str.isalpha, parts)) and all(
        len(part) <= 3 or (part.isalpha() and not _is_jumbled(part)) or _is_technical(part) for part in parts
    )


def _is_jumbled(letters: str) -> bool:
    """Whether the case changes more often than in camelCase."""
    camel = re.fullmatch(r"[A-Za-z][a-z]+(?:[A-Z][a-z]{2,})+", letters)
    return len(letters) >= 12 and not camel and len(re.findall("[a-z][A-Z]", letters)) * 5 > len(letters)


def _is_choppy(value: str) -> bool:
    """Whether this falls into more and shorter pieces than a name with a number in it does."""
    pieces = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", value)
    in_words = sum(len(piece) for piece in pieces if len(piece) > 3 and re.match(r".{0,2}[aeiou].*[a-z]$", piece, re.I))
    return len(pieces) >= 4 and in_words * 2 < len(value) and (not value.isalpha() or _is_jumbled(value))


def _is_technical(value: str) -> bool:
    """Whether this is a term with a digit in it, such as `base64`, `256-bit` or `v2.1`."""
    lower = value.lower()
    rest = lower.lstrip("v0123456789.+-")
    measure = rest != lower and rest.rstrip("s") in ("bit", "byte", "char", "character", "digit", "day", "hour", "min")
    version = not rest and "." in lower
    # A term may go on with a size or a mode (`sha256`, `aes-128-gcm`), unlike a password that starts as one does.
    suffixes = (lower.removeprefix(term) for term in _TECHNICAL.split() if lower.startswith(term))
    return measure or version or any(re.fullmatch(_TERM_SUFFIX, suffix) for suffix in suffixes)
