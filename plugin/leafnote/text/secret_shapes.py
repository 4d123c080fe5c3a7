"""The shapes of secrets. A value is known by its own form (`ghp_...`) or by its place, never by a word nearby.

The less a place says, the more its value has to look the part: a plain word counts after `PASSWORD=`, but not after
a bare `password`. A row is reached only by a text that passes `secrets._may_hold_secret`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from leafnote.system.record import Record

# fmt: off
# A placeholder, or a variable, call, path or link that leads to the secret.
_STAND_IN = (r"^(?:[<{\[(\\]|[~.]{1,2}/|/[a-z]+/|--|[#$][{(]|%[sd]\b|[a-z\d]+[._][\w.]++[(\[<])"
             r"|^(?:[*x•._|>-]*|[$%@&*!](?:env:)?[A-Z_\d]+%?|[$@&*/][a-z_]+|[a-z]+/[a-z\d_./-]+)$"
             r"|^(?:[A-Z\d]+(?:_[A-Z]+)+|[A-Za-z_.]+[._](?i:pass(?:word|wd)?|pwd)|\w++[(\[<](?:\D*|\d+\)?))$"
             r"|://|xxx|XXX|\*\*\*|\.\.\.|…|(?i:your|example|placeholder|redacted|dummy|change_?me)")
# A term may go on with a size or a mode (`aes-128-gcm`), unlike a password that starts as one does (`Aes2024!x`).
_TERM = (r"(?i)(?:1password|aes|argon|auth0|base|[bs]crypt|chacha|ed25519|fido|fips|hmac|[ehr]s256|i18n|u?int|iso|md5"
         r"|nist|oauth|pbkdf\w{0,20}|pkcs|python|rfc|rsa|scram|sha|sm[234]|utf|uuid|varchar|x25519|x509)"
         r"(?:1024|2048|4096|\d{0,3}(?:[a-z]{1,3}\d?)?)(?:[-_.:/][\w.:/-]*)?|\d+-?(?:bit|byte|char|digit|day|hour)s?")
_GRAMMAR = ("a|after|also|always|an|and|any|are|as|at|be|before|but|by|can|does|during|each|every|for|from|has|held|if"
            "|in|is|it|just|kept|known|may|must|my|never|no|not|now|of|on|once|only|or|our|per|sent|set|should|shown|so"
            "|still|than|that|the|their|then|there|this|to|too|until|very|via|was|we|what|when|which|will|with|you")
# What is said of a password, as against what one is. The endings cover the rest.
_REMARK = (f"(?i){_GRAMMAR}|above|again|bad|below|blank|bool|broken|case|characters|clear|correct|default|different"
           "|digits|elsewhere|empty|enough|env|false|field|file|fine|flags?|forgotten|gone|good|hash|here|hidden|input"
           "|incorrect|invalid|key|long|lost|new|nil|none|null|off|ok|old|one|options?|parameter|pass|passw(?:or)?d"
           "|plain|(?:plain|clear)?text|private|prompt|public|pwd?|random|ready|reset|right|(?:un)?safe|same|secret"
           "|(?:in)?secure|short|simple|stale|stdin|stolen|str|string|strong|tbd|todo|token|true|unique|unknown|unset"
           "|(?:upper|lower)case|user(?:name)?|valid|value|vault|weak|words|written|wrong|yes")
_REMARK_ENDING = r"[a-z]{2}(?:ed|ing|ly|ive|[ai]ble|al|ic|ous|less|[ae]nt|[ao]ry|ion)$"
_CHINESE_REMARK = "[的了在由从不要需必可会被用个位次每和或吗么密码字]|信息|随机|保存|存储|过期|生成|默认|配置|变量|明文"
# fmt: on


def _is_given(value: str) -> bool:
    """For a place where only a password can stand: anything but a stand-in or a remark."""
    return not re.search(_STAND_IN, value) and not re.fullmatch(_REMARK, value)


def _is_password(value: str) -> bool:
    """Whether this is made up, a number, or a plain word that is no remark (`swordfish`, but not `expired`)."""
    is_plain = re.fullmatch(r"\d{4,}|[A-Za-z][a-z-]{3,}", value) and not re.search(_REMARK_ENDING, value)
    if is_plain and not re.fullmatch(_TERM, value):
        return all(map(_is_given, value.split("-")))
    return _is_made_up(value)


def _is_made_up(value: str) -> bool:
    """Whether this is more than words and terms, as `hunter2` is and `db_password` and `sha256` are not."""
    if not re.fullmatch(r"\d{6,}|(?=.*[A-Za-z])[!-~]{5,}", value) or re.fullmatch(_TERM, value):
        return False
    parts = [part for part in re.findall(r"[^-_./:]{4,}", value) if not re.fullmatch(_TERM, part)]
    return bool(re.search(r"[\d!@#$%^&*]", "".join(parts)) or _is_random(value)) and _is_given(value)


def _is_chosen(value: str) -> bool:
    """Whether this looks like a password by itself, and not like a ticket, a file, an error code or a commit."""
    is_one_word = re.fullmatch(r"(?![a-f\d]{7,8}$|[A-Z]\d+$|\d+[a-z]{2}$)[\w!@#$%^&*]{6,}", value)
    return _is_key(value) or (bool(is_one_word) and _is_made_up(value))


def _is_random(value: str) -> bool:
    """Whether a machine made this: somewhere between its separators, it falls into short pieces that are no words."""
    for part in re.findall(r"[^-_./:\s]{8,}", value):
        pieces = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", part)
        words = [piece for piece in pieces if len(piece) > 2 and re.match(r"(?i).{0,2}[aeiou]", piece)]
        if len(pieces) >= 4 and len("".join(words)) < 0.6 * len(part):
            return _is_given(value)
    return False


def _is_key(value: str) -> bool:
    """Whether this is long and random, and is no UUID, commit or address."""
    return len(value) >= 12 and not re.fullmatch(r"[a-f\d-]{36}|(?:0x)?[A-Fa-f\d]{40}", value) and _is_random(value)


def _is_token(value: str) -> bool:
    is_filled_in = len(set(value[-12:])) > 2 and "EXAMPLE" not in value
    return is_filled_in and bool(re.search(r"(?=[A-Za-z]{0,15}\d)[A-Za-z\d]{16}|[A-Z]{20}", value) or _is_random(value))


def _is_phrase(value: str) -> bool:
    words = re.split("[ -]", value)
    return sum(map(_is_password, words)) >= 3 and not re.search(r"\w{3}(?:ed|ly)$", words[0])


def _is_card(value: str) -> bool:
    """Whether Luhn's check digit, the issuer and the length all fit."""
    digits = re.sub(r"\D", "", value)
    total = sum(sum(divmod(int(digit) * (1 + at % 2), 10)) for at, digit in enumerate(reversed(digits)))
    return total % 10 == 0 and bool(re.fullmatch(r"(?:[46]\d|5[1-5]|2[2-7]|35)\d{14}|3\d{13,14}|62\d{17}", digits))


class Shape(Record):
    """One kind of secret: the regex's group `secret`, if `check` agrees. A match without it passes over a look-alike.

    The regex is compiled only for a text that holds one of `guards` (lower case, split at `|`).
    """

    name: str
    guards: str
    regex: str
    check: Callable[[str], bool]
    example: str

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        # In ASCII mode \b also falls between a Chinese character and a letter.
        for match in re.finditer(self.regex, text, re.ASCII):
            if match["secret"] and self.check(match["secret"]):
                yield match.span("secret")


def _flag(name: str, programs: str, flag: str, example: str) -> Shape:
    """A flag that takes a password in these programs, and means something else in others."""
    regex = rf"\b(?:{programs})\w{{0,8}}{_ARGUMENTS}(?:{flag}){_NO_VERB}{_VALUE}"
    return Shape(name, programs, regex, _is_given, example)


# fmt: off
# A quoted string, or a run of ASCII that stops before the next `&name=`, a closing tag and closing punctuation.
_VALUE = (r"""(?:\\?(?P<quote>["'`]))?(?P<secret>(?(quote)(?:(?!\\?(?P=quote)).)++(?=\\?(?P=quote))"""
          r"""|(?:(?![&;,][\w ]{1,40}=|</|\\["']|[.,;:?)\]}]{1,4}(?![!#-&(-_a-~]))[!#-&(-_a-~])++))""")
_HAN = r"(?u:[^\W\x00-\x7f])"  # Any letter outside ASCII, since the exact range is slow to compile.
# In a sentence, a value is neither a plain word that other words follow nor the X of "is X compliant".
_NO_REMARK = (rf"(?!(?<!=)[A-Za-z][a-z-]{{0,40}}+(?: (?!and )[\w(>]| ?{_HAN})"
              r"|[\w.-]{1,40}?[ -]?(?:complian|compatib|encoded|encrypted|hashed|based|加密|哈希|编码|格式|算法|标准))")
_NO_VERB = r"(?!-|(?<= )[a-z]{2,20}(?:s|ed)(?: [a-z]++(?![./@-]\w)|[.,]\B))"
# A command's arguments end where another command starts, or the sentence goes on.
_ARGUMENT = rf"""(?!(?!a )(?:{_GRAMMAR}|ssh|scp|rsync) )(?:"[^"\n]*+"|'[^'\n]*+'|[^\s|;&`'"，。]){{1,200}}+(?<!,)"""
_ARGUMENTS = rf"(?:(?: |\\\n)++{_ARGUMENT}){{0,16}}?(?: |\\\n)++"

_PASSWORD_WORDS = "pass|pw|psw|pin|access code|密码|密碼|口令|contraseña|senha|пароль|パスワード|비밀번호"
_PASSWORD = (r"(?:(?i:pass(?:word|wd|phrase|code|wort)|(?:_|admin|root|user|db ?|store|key|require|pg|ssh)pass|pwd"
             r"|\bps?w|_pw|access code|密[码碼]|口令|contraseña|mot de passe|senha|[Пп]ароль|パスワード|비밀번호)"
             r"""|(?<=[a-z])Pass|(?<![A-Z])PIN(?: code| ?码)?|(?<![a-z] )\bpass(?=["']? ?[:=]))""")
_TOKEN_WORDS = "token|secret|credential|key|auth|bearer|sess|钥|鑰|令牌|凭|授权码"
_TOKEN = (r"(?:(?i:token|secret|credential|(?:api|access|private|app|auth|account|licen.e|signing|master).?key"
          r"|bearer|authorization(?:: basic)?)|_KEY|_AUTH|SESS(?:ION)?ID|[密秘私金][钥鑰]|令牌|凭[证据]|授权码)")
# A cache key or a design token opens nothing.
_HARMLESS = r"(?i:cach|public|primary|foreign|partition|idempoten|design|缓存)[^\n=:,]{0,20}?(?i:key|token)"
_PHRASE = r"(?i:pass(?:word| ?phrase)|(?:seed|recovery) phrase|mnemonic|密[码碼](?:短语)?|口令|暗号|助[记記][词詞])"
# `DB_PASSWORD_PROD` holds a password, and `PASSWORD_MIN_LENGTH` is about one.
_SUFFIX = (r"(?:\d{1,2}|\.?(?i:prod|staging|dev))?(?:_(?!(?i:min|max|len|file|path|dir|ur[li]|name|id|type|ttl|exp"
           r"|reset|hash|policy|field|alg|lib|round|req|auth|standard|version|limit|count))[A-Za-z\d]{1,12}){0,3}")
# What ties a name to its value: closing marks and "for staging", then a sign as in code or a verb as in prose.
_CLOSING = (r"""[\\"'*`\]]{0,3}(?: ?[(（][^()（）\n]{1,30}[)）])?"""
            r"(?: (?:for|of|to|on|in|at)(?: (?!and |that |which )[^\s,;:=]{1,40}+(?<!\.)){1,5}?)??")
_SIGN = (r"(?:: ?(?i:str|string|secretstr)(?: \| None)? ?=|[ \t]{0,40}+(?::[=-]|(?<!\) )[=-]>|=(?!=)|: [>|]-?\n|:(?!:))"
         r"""|[\s,]{1,40}+["']?value["']? ?[:=]| \{[^{}]{0,200}?default +=|>(?=[^<\n]{1,200}</)| +\|(?= +\S++ +\|)"""
         r"""| (?:\|\||\?\?)(?= ["'])|(?<=["']),(?= ?["'](?![A-Za-z ]++["'])[^"'\n]{1,200}+["']\)))""")
_IS = (r"(?:(?:(?: has been| was| is| \w{4,6} be)? (?:changed|set|reset|configured|updated|defaults|hard-?coded)"
       r" (?:to|as)|'s| ist?| are| was| will be| should be| must be)"
       r"(?: now| still| just)?:?(?=\s)"
       r"| ?(?:[都就也还還]|现在|默认|分别|[统統]一|已经?){0,2}(?:[是为為]|(?:[改换換设設]|[设重]置)[成为為]了?):?)")
_TIE = rf"{_CLOSING}(?:{_SIGN}|{_IS})(?:\*\*)?\s{{0,40}}+"
# For pairs and phrases, which stand in prose. Each copy of the full tie takes two milliseconds to compile.
_SHORT_TIE = r"""["*]{0,2}(?: (?:for|of|to)(?: [\w.-]++){1,4}?)?(?: is| are| ?(?:都|就|分别)?[:=是为])[:*\s]{0,40}+"""
_BESIDE = r"(?:(?: to| -)?[ \t]++|(?<![ -~]))"
_WORD = rf"(?!(?:{_GRAMMAR})\b)[A-Za-z]{{2,20}}\b"
_BOTH = r"(?i:(?:username|user|login|email)(?: and | ?[/&] ?)pass(?:word)?|(?:[账帐帳][号户號]|用户名).?密[码碼])"
_USER = rf"""(?!(?:{_GRAMMAR}) )["'`]?[\w@.+-]{{1,40}}+["'`]?"""
_COOKIE = r"(?!(?i:path|domain|expires|max-age|samesite)=)[\w.-]{1,80}+="
_PREFIXES = ("ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|glrt-|gldt-|glptt-|xoxa-|xoxb-|xoxe-|xoxp-|xoxr-|xoxs-|xapp-"
             "|AKIA|ASIA|LTAI|AKID|AIza|ya29.|GOCSPX-|sk-|gsk_|xai-|pplx-|sk_live_|sk_test_|rk_live_|rk_test_|whsec_"
             "|npm_|hf_|pypi-Ag|dckr_pat_|SG.|dop_v1_|shpat_|shpss_|hvs.|lin_api_|ntn_|ATATT|sntrys_|sntryu_|glsa_"
             "|sbp_|nfp_|PMAK-|figd_|tskey-|AGE-SECRET-KEY-")
_FILL = "a1B2c3D4e5"

SHAPES = (
    Shape("private key", "private key",
          r"(?P<secret>-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
          r"(?:(?:\s|\\[rn]){1,40}+[A-Z][\w-]{1,20}: [^\n\\]{1,80}){0,4}(?:(?:\s|\\[rn]){0,40}+[A-Za-z0-9+/=]{16,}+)++"
          r"(?:(?:\s|\\[rn]|[A-Za-z0-9+/=]){0,80}+-----END [A-Z0-9 ]{1,40}-----)?)",
          bool, "-----BEGIN RSA " + f"PRIVATE KEY-----\n{_FILL * 6}\n{_FILL}==\n-----END RSA PRIVATE KEY-----"),
    Shape("vendor's token", _PREFIXES.lower(),
          r"(?<![A-Za-z\d])(?P<secret>(?:" + _PREFIXES.replace(".", r"\.") + r")[\w-]{16,}+(?:[.=][\w-]{8,}+)*+)",
          _is_token, "ghp_" + _FILL * 4),
    Shape("JSON web token", "eyj", r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)",
          bool, "eyJ" + f"{_FILL * 2}.eyJ{_FILL}.{_FILL}"),
    Shape("Telegram bot token", ":aa", r"(?P<secret>\d{8,10}:AA[\w-]{30,})", _is_token, "123456789:AA" + _FILL * 4),
    Shape("webhook address", "hooks.slack.com|/api/webhooks/|/bot/v2/hook/|/webhook/send",
          r"(?:hooks\.slack\.com/services/|/api/webhooks/\d{1,20}/|/bot/v2/hook/|/webhook/send\?key=)"
          r"(?P<secret>[\w/-]{20,})", _is_random, "https://hooks.slack.com/" + "services/T01/B01/" + _FILL * 2),
    Shape("password in a URL", "@",
          r"""://(?!git@)[^\s:/]{0,128}:(?!\d{1,5}[/?#])(?P<secret>(?:(?![?&]\w+=|://)[^\s"'`]){1,256})"""
          r"@(?=[\w\[$<{])", _is_given, f"postgres://app:{_FILL}@db.example.com/shop"),
    Shape("secret before a host", "@",
          r"(?:://|(?<![\w./@-])(?!e?mail)[\w.-]{1,40}+[:/])(?P<secret>[\w!@#$%^&*+=-]{6,256})(?::[\w-]{0,20})?"
          r"@(?!v\d|latest|main|sha256)[a-z(\d]", _is_chosen, f"app:{_FILL}@tcp(db:3306)/shop"),

    Shape("password", _PASSWORD_WORDS,  # The user of a pair is passed over.
          rf"{_BOTH}{_SHORT_TIE}[a-z]+[ /:]+[!-~]|{_PASSWORD}{_SUFFIX}{_TIE}{_NO_REMARK}{_VALUE}",
          _is_password, f"the password is {_FILL}"),
    Shape("literal password", _PASSWORD_WORDS + "|identified ",
          rf"(?:{_PASSWORD}|(?i:identified (?:with \w{{1,40}} )?by))\d?(?:(?<=[A-Z\d])=|(?:{_TIE}| )(?=[\"']))"
          rf"(?![\"'][^\"'\n]{{0,80}}(?i:password|密[码碼])){_VALUE}", _is_given, f'password: str = "{_FILL} too"'),
    Shape("password beside its name", _PASSWORD_WORDS, rf"{_PASSWORD}{_SUFFIX}{_BESIDE}{_NO_REMARK}{_VALUE}",
          _is_chosen, f"密码{_FILL}"),
    Shape("token", _TOKEN_WORDS,
          rf"{_HARMLESS}|(?:{_TOKEN}{_SUFFIX}(?:{_TIE}| (?=[a-f\d]{{20}}))|--(?:\w{{1,20}}-)?{_TOKEN} "
          rf"|Bearer |: token )(?!0x\w{{40}}\b|\d{{1,11}}\b(?!-)){_NO_REMARK}{_VALUE}",
          _is_made_up, f"deploy --token {_FILL}"),
    Shape("key", _TOKEN_WORDS + "|salt|sig|sk|cookie",
          rf"{_HARMLESS}|(?:{_TOKEN}|(?i:keys?|salt|\bsig|\bsk|auth|cookie(?= is| ?是))){_SUFFIX}(?:{_TIE}|{_BESIDE})"
          + _VALUE, _is_key, f"use the key {_FILL * 2}"),
    Shape("user and password", "and pass|/pass|/ pass|& pass|号|號|户",
          rf"{_BOTH}(?:{_SHORT_TIE}|{_BESIDE}){_USER}(?: and | ?[/:,，、和] ?| ){_NO_REMARK}{_VALUE}",
          _is_password, f"the username and password are admin and {_FILL}"),
    Shape("login", "login|log in|sign in|cred|auth|pass|密码|账|帐|帳|登录",
          r"(?i:(?:log|sign) ?in(?: with| as| using)?|cred(?:ential)?s|auth(?=[=:])|user|password|密码|登录|[账帐帳].)"
          rf"(?:{_SHORT_TIE}|{_BESIDE})(?:\({_USER}, ?|{_USER}(?: ?/ ?|:|,? pass:? )|(?:admin|root)[ ,，])"
          + _NO_REMARK + _VALUE, _is_chosen, f"log in with admin / {_FILL}"),

    Shape("passphrase", "pass|phrase|密码|密碼|口令",
          rf"{_PHRASE}{_SHORT_TIE}(?P<secret>{_WORD}(?:[ -]{_WORD}){{2,23}})",
          _is_phrase, "the passphrase is correct horse battery staple"),
    Shape("seed phrase", "phrase|mnemonic|助记词|助記詞",
          rf"{_PHRASE}(?:{_SHORT_TIE}|\s)[\"']?(?P<secret>(?:(?!(?:the|and|for|are|not)\b)[a-z]{{3,8}},?\s)"
          rf"{{11,23}}[a-z]+|(?:{_HAN} ){{11,23}}{_HAN})", bool, "seed phrase: " + "abandon " * 11 + "about"),
    Shape("Chinese passphrase", "口令|暗号|密码短语", rf"(?:口令|暗号|密码短语){_SHORT_TIE}(?P<secret>{_HAN}{{4,}})",
          lambda words: not re.search(_CHINESE_REMARK, words), "口令是天王盖地虎"),
    Shape("cookie", "cookie|curl",
          rf"(?:(?i:cookie)[\"']?(?::| =)|--cookie|curl{_ARGUMENTS}-b) ?[\"']?(?:{_COOKIE}[\w-]{{0,5}}; ?){{0,20}}+"
          rf"{_COOKIE}(?P<secret>(?:[\w%+/=.:|~-]|; ?{_COOKIE})++)",
          lambda value: _is_made_up(value.replace(" ", "")), f"Cookie: session={_FILL}"),
    Shape("card number", "2|3|4|5|6",  # One id in ten passes Luhn's check, so a labelled one is passed over.
          r"(?i:order|invoice|tracking|transaction|(?<![a-z])id|[单水编]号)(?:s| number)?(?: is)?[ :=#\"是为]{0,4}"
          r"\d[\d, -]*+|(?<![\w./-])(?P<secret>\d{14,19}|62\d\d(?: \d{4}){3} \d{3}|\d{4}[ -]\d{6}[ -]\d{4,5}"
          r"|(?:\d{4}[ -]){3}\d{4})(?![\w-]|\.\d)", _is_card, "4242 4242 4242 4242"),
    Shape("card's code", "cvc|cvv|security code|安全码|/",
          r"\d{4}(?:[\s\S]{0,60}?(?i:cv[cv]2?|security code|安全码)(?: is)?[ :=是为\"]{0,4}| ?\d{4},? \d\d/\d{2,4},? )"
          r"(?P<secret>\d{3,4})\b", bool, "4242-4242-4242-4242, CVC 314"),

    Shape("password flag", "-pass|storepass|keypass|requirepass",
          r"(?<![\w-])--?(?:\w{1,20}-)?(?:pass(?:word|wd|phrase)?|(?:store|key|require)pass) "
          rf"(?!-|(?:pass|env|file|fd):|[a-z]+(?: [a-z]++(?![./@-]\w)|[.,]\B)){_VALUE}",
          _is_password, f"gpg --passphrase {_FILL} -d dump.gpg"),
    Shape("password after a user", " -u| --user",
          rf" (?:-[uU]|--user(?:name)?)[ =]?[\w.@-]{{1,40}}+(?:[:%]|(?: \S{{1,80}}){{0,4}}? -[pPwW] ?){_VALUE}",
          _is_chosen, f"rabbitmqadmin -u app -p {_FILL}"),
    Shape("piped password", "sudo|stdin|passwd|passphrase|with-token",
          rf"(?:echo(?: -[ne])?|printf(?: '%s(?:\\n)?')?) {_VALUE}[\"'`]? ?\| ?"
          r"(?:sudo(?: -\w)? -k?S|(?:sudo )?chpasswd|[^\n|]{0,120}?(?:pass(?:word-|wd --)stdin|phrase-fd|with-token))",
          _is_given, f"echo {_FILL} | sudo -S ls"),
    _flag("glued -p", "mysql|mariadb|7z|rar|unrar", r"-h?p(?!\d+:\d)", f"7z x -p{_FILL} dump.7z"),
    _flag("-p", "sshpass|mongo|docker login|podman login|az login|oc login", r"-p ?+(?!\d+:\d)", f"sshpass -p {_FILL}"),
    _flag("-P", "zip|unzip|sqlcmd|mosquitto|ipmitool", "-P ?+", f"unzip -P {_FILL} dump.zip"),
    _flag("ssh-keygen", "ssh-keygen", "-[NP] ", f"ssh-keygen -N {_FILL}"),
    _flag("-a or -w", "redis-cli|ldap", "-[aw] ", f"redis-cli -a {_FILL} ping"),
    _flag("openssl", "openssl", r"-[kK] |-pass\w{0,4} pass:", f"openssl enc -k {_FILL} -d"),
    _flag("curl", "curl", r"""(?:-u ?|--user[ =])["']?[^\s:]{1,80}:""", f"curl -u app:{_FILL} localhost"),
    _flag("htpasswd", "htpasswd", r"-(?=\w*b)(?:\w{0,3}n\w*|\w+ \S+) \S+ ", f"htpasswd -b users app {_FILL}"),
)
# fmt: on
