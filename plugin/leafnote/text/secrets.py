"""Mask secrets and remove private spans, before any text is kept.

A secret is known by its shape (`ghp_...`), or by what names it (`password=...`) and a value that looks the part.
"""

from __future__ import annotations

import re
from itertools import pairwise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Check = Callable[[re.Match[str]], bool]

MASK = "[redacted]"
_ODD_WORD = "<odd word>"


def redact(text: str) -> str:
    """Return `text` without its `<private>` spans, and with `MASK` in place of each secret."""
    while True:
        before = text
        text = _without_private(text)
        for pattern in _suspects(text):
            text = pattern.mask(text)
        # A mask can bring a name and a second value within reach of each other.
        if text == before:
            return text


def secret_kinds(text: str) -> list[str]:
    """Name the rows of `PATTERNS` that find a secret in `text`."""
    return [pattern.name for pattern in _suspects(text) if any(pattern.spans(text))]


def _suspects(text: str) -> list[Pattern]:
    holds = text.lower().__contains__
    rows = [row for row in PATTERNS if any(map(holds, row.guards))]
    odd = any(row.also == _ODD_WORD for row in rows) and _has_odd_word(text)
    return [row for row in rows if (odd if row.also == _ODD_WORD else any(map(holds, row.also.split("|"))))]


def _has_odd_word(text: str) -> bool:
    """A cheap test that every made-up value passes, and most talk of tokens and keys does not."""
    for word in text.encode("ascii", "replace").replace(b"?", b" ").split():
        if len(word) >= 5 and not word.isalpha() and len(word.translate(None, b"0123456789!@#$%^&*")) < len(word):
            return True
        if len(word) >= 12 and not word.islower():
            return True
    return False


def _without_private(text: str) -> str:
    if "<private>" not in text.lower():
        return text
    kept, depth = [], 0
    for piece in re.split(r"(?ai)(</?private>)", text):
        if piece.lower() == "<private>":
            depth += 1
        elif depth and piece.lower() == "</private>":
            depth -= 1
        elif not depth:
            kept.append(piece)
    # A tag that the removal itself put together counts as unclosed.
    return re.split(r"(?ai)<private>", "".join(kept), maxsplit=1)[0]


class Pattern:
    """One kind of secret.

    The regex is compiled only for a text that holds one of `guards` and one of `also` (lower case, split at `|`),
    or an `_ODD_WORD`. Its group `secret` is masked, or else the whole match, provided that `check` agrees.
    """

    def __init__(
        self, name: str, guards: str, regex: str, example: str, check: Check | None = None, also: str = ""
    ) -> None:
        self.name = name
        self.guards = guards.split("|")
        self.also = also
        self.regex = regex
        self.example = example
        self.check = check

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        # In ASCII mode \b also falls between a Chinese character and a letter.
        for match in re.finditer(self.regex, text, re.ASCII):
            group = "secret" if "secret" in match.re.groupindex else 0
            if MASK not in match[group] and (self.check is None or self.check(match)):
                yield match.span(group)

    def mask(self, text: str) -> str:
        kept, position = [], 0
        for start, end in self.spans(text):
            kept.append(text[position:start])
            position = end
        return MASK.join([*kept, text[position:]])


# What a value looks like

_STAND_INS = ("your", "example", "placeholder", "redacted", "xxx", "***", "...", "…", "dummy", "change_me", "changeme")
_NAME_ENDINGS = ("password", "passwd", "pass", "pwd", "secret", "token", "key", "hash", "env", "file", "here", "value")
_TECHNICAL = (
    "1password aes argon2 auth0 base32 base58 base64 bcrypt chacha20 ec2 ecdsa ed25519 es256 fido2 hmac hs256 hs512 "
    "i18n int32 int64 iso k8s md5 oauth p12 pbkdf2 pkcs python rfc rs256 rs512 rsa s3 scram scrypt sha1 sha2 sha3 "
    "sha5 sha- sm2 sm3 sm4 uint utf uuid varchar x25519 x509 2fa"
)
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
    return measure or version or (sum(map(str.isdigit, lower)) <= 5 and lower.startswith(tuple(_TECHNICAL.split())))


def _is_made_up(value: str, shortest: int) -> bool:
    """Whether this is neither a word nor a name: letters mixed with digits or symbols, or jumbled."""
    if len(value) < shortest or not value.isascii() or " " in value:
        return False
    if _is_stand_in(value) or _is_name(value) or (len(value) < 20 and _is_technical(value)):
        return False
    return any(map(str.isalpha, value)) and (
        _is_jumbled(value) or any(char.isdigit() or char in "!@#$%^&*" for char in value)
    )


def _is_token(match: re.Match[str]) -> bool:
    value = match["secret"]
    return _is_made_up(value, 6) or (value.isdigit() and len(value) >= 12)


def _is_long_token(match: re.Match[str]) -> bool:
    """For a weak name, such as a bare "key": the value must be long, and no hash, UUID or namespaced key."""
    value = match["secret"]
    hexadecimal = not value.lower().strip("0123456789abcdef-")
    if ":" in value or (hexadecimal and len(value) in (36, 40)):
        return False
    return _is_made_up(value, 16) and sum(map(value.count, "-_./")) * 10 < len(value)


def _is_odd_password(match: re.Match[str]) -> bool:
    value = match["secret"]
    return _is_made_up(value, 5) or (value.isdigit() and len(value) >= 6)


def _is_given(match: re.Match[str]) -> bool:
    """For a place where only a password can stand."""
    lower = match["secret"].lower()
    return (
        not _is_stand_in(match["secret"]) and lower not in _NAME_ENDINGS and f" {lower} " not in f" pw {_PREDICATES} "
    )


def _is_password(match: re.Match[str]) -> bool:
    """For a place where a password or a remark on one can stand: a plain word counts if nothing follows it."""
    value = match["secret"]
    if _is_odd_password(match):
        return True
    if len(value) < 4 or not _is_given(match) or _is_technical(value):
        return False
    if match["quote"]:
        return not any(word in value.lower() for word in ("password", "密码", "密碼"))
    following = match.string[match.end() : match.end() + 4]
    ends_clause = following.lstrip(" ")[:1] in ("", *".,;!\r\n，。；！") or following == " and"
    word = value.isalpha() and value[1:].islower() and not value.endswith(_PREDICATE_ENDINGS)
    return ends_clause and (word or value.isdigit())


def _is_assigned_password(match: re.Match[str]) -> bool:
    """In `DB_PASSWORD=x` any value counts. In `password = x`, a bare word is a variable."""
    if match["quote"] or match["sign"].strip() == ":":
        return _is_password(match)
    return _is_given(match) if match["sign"] == "=" and match["name"].isupper() else _is_odd_password(match)


def _has_digit(match: re.Match[str]) -> bool:
    return any(map(str.isdigit, match[0][4:])) and not _is_name(match[0]) and "xxxx" not in match[0].lower()


def _is_filled_in(match: re.Match[str]) -> bool:
    return len(set(match[0][-12:])) > 2 and "EXAMPLE" not in match[0]


# The table

# A quoted string, or a run of ASCII that stops before the next `&name=` and before closing punctuation.
_VALUE = (
    r"""(?P<quote>["'`“‘「])?(?P<secret>(?(quote)[^"'`”’」\n]{1,4096}+(?=["'`”’」])"""
    r"""|(?:(?![&;,]\w{1,40}=|[.,;:?)\]}]{1,4}(?![!#-&(-_a-~]))[!#-&(-_a-~])++))"""
)
_SIGN = r"""["'*]{0,2}(?P<sign> {0,8}(?::=|=>|=(?!=)|:(?!:)) {0,8})(?:\*\* )?"""
_PASSWORD = r"pass(?:word|wd|phrase|code)|pwd"
_TOKEN = r"token|secret|credentials?|(?:api|access|secret|private|app|auth|account|license|signing|master)[ _-]?key"
_IS = (
    r"(?: (?:for|of|to|on|in|at)(?: [^\s,;]{1,40}){1,5}?)?"
    r"(?:'s| is| was| are| will be| should be|(?: has been| was| is)? (?:changed|set|reset) to|:)"
    r"(?: now| still| just| always)?:? {1,4}(?:[\w@.-]{1,40} / )?"
)
_IS_ZH = (
    r" ?(?:[都就也还還]|现在|默认|統一|统一|已经?){0,2}"
    r"(?:是|为|為|[改换換设設][成为為]了?|设置[成为]|重置[成为]|[:：=])[:： ]{0,3}(?:[\w@.-]{1,40} / )?"
)
_PASSWORD_GUARDS = "password|passwd|passphrase|passcode|pwd"
_FILL = "a1B2c3D4e5"


def _shape(name: str, guards: str, regex: str, example: str, check: Check = _is_filled_in) -> Pattern:
    return Pattern(name, guards, rf"(?<![A-Za-z0-9])(?:{regex})", example, check)


# fmt: off
PATTERNS = (
    Pattern("private key", "private key",
            r"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
            r"(?:(?:\s|\\[rn]){1,40}+[A-Z][\w-]{1,20}: [^\n\\]{1,80}){0,4}"
            r"(?:(?:\s|\\[rn]){0,40}+[A-Za-z0-9+/=]{16,}+)++"
            r"(?:(?:\s|\\[rn]|[A-Za-z0-9+/=]){0,80}+-----END [A-Z0-9 ]{1,40}-----)?",
            "-----BEGIN RSA " + f"PRIVATE KEY-----\n{_FILL * 6}\n{_FILL}==\n-----END RSA PRIVATE KEY-----"),
    _shape("age key", "age-secret-key-", r"AGE-SECRET-KEY-1[A-Z0-9]{50,}", "AGE-SECRET-KEY-1" + _FILL.upper() * 6),
    _shape("GitHub token", "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_",
           r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{30,}", "ghp_" + _FILL * 4),
    _shape("GitLab token", "glpat-|glrt-|gldt-|glptt-", r"gl(?:pat|rt|dt|ptt)-[\w-]{20,}", "glpat-" + _FILL * 2),
    _shape("Slack token", "xox|xapp-", r"(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{10,}", "xoxb-" + "12345-" + _FILL * 2),
    _shape("AWS access key", "akia|asia", r"A[KS]IA[A-Z0-9]{16}\b", "AKIA" + _FILL.upper() + "F6G7H2"),
    _shape("Alibaba or Tencent access key", "ltai|akid",
           r"LTAI[A-Za-z0-9]{12,}|AKID[A-Za-z0-9]{28,}", "LTAI" + _FILL * 2),
    _shape("Google key", "aiza|ya29.|gocspx-", r"AIza[\w-]{30,}|(?:ya29\.|GOCSPX-)[\w-]{20,}", "AIza" + _FILL * 4),
    _shape("model API key", "sk-|gsk_|xai-|pplx-", r"(?:sk-|gsk_|xai-|pplx-)[\w-]{20,}", "sk-" + "ant-" + _FILL * 4,
           _has_digit),
    _shape("Stripe key", "k_live_|k_test_|whsec_",
           r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}", "sk_" + "live_" + _FILL * 3),
    _shape("registry token", "npm_|pypi-|hf_|dckr_pat_",
           r"(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,}|dckr_pat_[\w-]{20,}", "npm_" + _FILL * 4),
    _shape("SendGrid key", "sg.", r"SG\.[\w-]{16,64}\.[\w-]{16,}", "SG." + _FILL * 2 + "." + _FILL * 4),
    _shape("service token", "dop_v1_|shpat_|shpss_|hvs.|lin_api_|ntn_|atatt|sntry|glsa_|sbp_|nfp_|pmak-|figd_|tskey-",
           r"(?:dop_v1_|shp(?:at|ss)_|hvs\.|lin_api_|ntn_|ATATT|sntry[su]_|glsa_|sbp_|nfp_|PMAK-|figd_|tskey-)"
           r"[\w=-]{24,}", "hvs." + _FILL * 3, _has_digit),
    Pattern("Telegram bot token", ":aa", r"\d{8,10}:AA[\w-]{30,}", "123456789:" + "AA" + _FILL * 4),
    Pattern("JSON web token", "eyj", r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*",
            "eyJ" + f"{_FILL}.eyJ{_FILL}.{_FILL}"),
    Pattern("webhook address", "hooks.slack.com|/api/webhooks/|/bot/v2/hook/|/webhook/send",
            r"(?:hooks\.slack\.com/services/|/api/webhooks/\d{1,20}/|/bot/v2/hook/|/webhook/send\?key=)"
            r"(?P<secret>[\w/-]{20,})", "https://hooks.slack.com/" + "services/T01/B01/" + _FILL * 2, _is_token),
    Pattern("password in a URL", "://", r"://[^\s:/@]{0,128}:(?P<secret>(?!\d{1,5}[/?#])[^\s/]{1,256})@(?=[\w\[$<{])",
            "postgres://app:" + _FILL + "@db.example.com/shop", _is_given, also="@"),
    Pattern("authorization header", "bearer |authorization",
            r"""(?i:\bbearer|authorization["']?: ?["']?(?:basic|token)) (?P<secret>[\w.~+/-]{7,}[\w=]=?)""",
            "Authorization: Bearer " + _FILL * 2, _is_token),
    Pattern("password option", "-pass",
            rf"(?<![\w-])--(?!no-|ask-)(?:[a-z]{{1,12}}-)?pass(?:word|wd|phrase)?[ =]{_VALUE}",
            "deploy --password " + _FILL, _is_password, also="--"),
    Pattern("MySQL password", "mysql|mariadb", rf"\b(?:mysql|mariadb)\w{{0,8}} (?:[^\s|]{{1,80}} ){{0,8}}?-p{_VALUE}",
            "mysql -u root -p" + _FILL, _is_given, also=" -p"),
    Pattern("password argument", "sshpass|docker login|redis-cli|curl ",
            r"\b(?:(?:sshpass|docker login) (?:\S{1,80} ){0,6}?-p ?|redis-cli (?:\S{1,80} ){0,6}?-a "
            rf"""|curl (?:\S{{1,200}} ){{0,8}}?(?:-u|--user) ["']?[^\s:]{{1,80}}:){_VALUE}""",
            "curl -u admin:" + _FILL + " localhost", _is_given, also=" -p| -a| -u| --user"),
    Pattern("SQL password", "identified |with password",
            rf"(?i:identified (?:with \w{{1,40}} )?by|with password) (?='){_VALUE}",
            "CREATE USER app IDENTIFIED BY '" + _FILL + "'", _is_given),
    Pattern("password setting", _PASSWORD_GUARDS + "|_pass|_pw",
            rf"(?P<name>(?i:{_PASSWORD}|_pass|_pw)){_SIGN}{_VALUE}",
            "DB_PASSWORD=" + _FILL, _is_assigned_password, also="=|:"),
    Pattern("token setting", "token|secret|credential|key", rf"(?i:{_TOKEN}|secret_key_base){_SIGN}{_VALUE}",
            "API_KEY=" + _FILL * 2, _is_token, also=_ODD_WORD),
    Pattern("password in English", _PASSWORD_GUARDS + "|pw |pin |pass is",
            rf"(?i:(?<![a-z])(?:{_PASSWORD}|pw|pin(?= is| code| for)(?: code)?|(?<=db )pass){_IS}){_VALUE}",
            "the password for staging is " + _FILL, _is_password),
    Pattern("password beside its name", _PASSWORD_GUARDS + "|密码|密碼|口令",
            rf"(?:(?i:{_PASSWORD})(?: to)? |(?:密[码碼]|口令)[用填]? ?){_VALUE}",
            "log in with password " + _FILL, _is_odd_password, also=_ODD_WORD),
    Pattern("password before its name", "as the |is the |as password|为密码|当密码|做密码",
            r"""(?<![!-~])["'`]?(?P<secret>[!#-&(-_a-~]{5,80}+)["'`]?"""
            r"(?: [ai]s (?:the )?(?:\w{1,20} )?password\b(?! hash)| ?(?:作为|当|做)密码)",
            "use " + _FILL + " as the password", _is_odd_password, also="password|密码"),
    Pattern("login in English", "login|log in|creds|credentials|sign in",
            r"(?i:login|creds|credentials|(?:log|sign) in)(?: for(?: [\w-]{1,20}){1,3})?(?: is| are| with| as|:)"
            r" [\w@.-]{2,40}(?: / |[/:])"
            r"(?P<secret>[\w!@#$%^&*]{6,}+)(?![/:-]|\.\w)",
            "the staging login is admin / " + _FILL, _is_odd_password, also=_ODD_WORD),
    Pattern("token in English", "token|secret|credential|key", rf"(?i:(?:{_TOKEN})(?:{_IS}| to | )){_VALUE}",
            "the API key for staging is " + _FILL * 2, _is_token, also=_ODD_WORD),
    Pattern("password in Chinese", "密码|密碼|口令|password|pwd",
            rf"(?:密[码碼]|口令|(?i:password|pwd)(?= ?[^ -~])){_IS_ZH}{_VALUE}",
            "测试库的密码是" + _FILL, _is_password, also="密|口|是|为|："),
    Pattern("token in Chinese", "钥|鑰|令牌|凭证|授权码|token|secret|key",
            rf"(?:(?:[密秘私][钥鑰]|令牌|凭证|授权码)(?:{_IS_ZH}|[用填]? ?)|(?i:{_TOKEN})(?= ?[^ -~]){_IS_ZH}){_VALUE}",
            "网关的密钥是 " + _FILL * 2, _is_token, also=_ODD_WORD),
    Pattern("long key", "key is |key for |key=|key:|key =|key 是|key是|sk 是|sk是|sk=|sk：",
            r"(?i:(?<!cache.)(?<!public.)(?<!primary.)(?<!idempotency.)(?<![a-z])(?:key|sk)"
            rf"(?:{_IS}| ?[=是：] ?)){_VALUE}",
            "ENCRYPTION_KEY=" + _FILL * 3, _is_long_token, also=_ODD_WORD),
)
# fmt: on
