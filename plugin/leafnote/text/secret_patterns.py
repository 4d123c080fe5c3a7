"""The kinds of secret, each with an example that a test masks.

A secret is known by its shape (`ghp_...`), or by what names it (`password=...`) and a value that looks the part.
A row is reached only by a text that passes `secrets._may_hold_secret`.
"""

from __future__ import annotations

import re

from leafnote.text.secret_values import (
    has_digit,
    is_assigned_password,
    is_filled_in,
    is_given,
    is_long_token,
    is_odd_password,
    is_password,
    is_token,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Check = Callable[[re.Match[str]], bool]

ODD_WORD = "<odd word>"


class Pattern:
    """One kind of secret.

    The regex is compiled only for a text that holds one of `guards` and one of `also` (lower case, split at `|`),
    or an `ODD_WORD`. Its group `secret` is masked, or else the whole match, provided that `check` agrees.
    """

    def __init__(
        self, name: str, guards: str, regex: str, example: str, check: Check | None = None, also: str = ""
    ) -> None:
        self.name = name
        self.guards = guards
        self.also = also
        self.regex = regex
        self.example = example
        self.check = check
        self.group: str | int = "secret" if "(?P<secret>" in regex else 0

    def candidates(self, text: str) -> Iterator[re.Match[str]]:
        # In ASCII mode \b also falls between a Chinese character and a letter.
        return re.finditer(self.regex, text, re.ASCII)


# A quoted string, or a run of ASCII that stops before the next `&name=` and before closing punctuation.
_VALUE = (
    r"""(?P<quote>["'`“‘「])?(?P<secret>(?(quote)[^"'`”’」\n]{1,4096}+(?=["'`”’」])"""
    r"""|(?:(?![&;,]\w{1,40}=|[.,;:?)\]}]{1,4}(?![!#-&(-_a-~]))[!#-&(-_a-~])++))"""
)
_SIGN = r"""["'*`]{0,2}(?P<sign> {0,8}(?::=|=>|=(?!=)|:(?!:)) {0,8})(?:\*\* )?"""
_PASSWORD = r"pass(?:word|wd|phrase|code)|pwd"
# Testing the first letter halves the time of a scan.
_TOKEN = (
    r"(?=[aclmpst])"
    r"(?:token|secret|credentials?|(?:api|access|secret|private|app|auth|account|license|signing|master)[ _-]?key)"
)
_IS = (
    r"(?: (?:for|of|to|on|in|at)(?: [^\s,;]{1,40}){1,5}?)?"
    r"(?:'s| is| was| are| will be| should be|(?: has been| was| is)? (?:changed|set|reset) to|:)"
    r"(?: now| still| just| always)?:? {1,4}(?:[\w@.-]{1,40} / )?"
)
_IS_ZH = (
    r"[*`]{0,2} ?(?:[都就也还還]|现在|默认|統一|统一|已经?){0,2}"
    r"(?:是|为|為|[改换換设設][成为為]了?|设置[成为]|重置[成为]|[:：=])[:： ]{0,3}(?:\*\* ?)?(?:[\w@.-]{1,40} / )?"
)
_PASSWORD_GUARDS = "password|passwd|passphrase|passcode|pwd"
_FILL = "a1B2c3D4e5"


def _shape(name: str, guards: str, regex: str, example: str, check: Check = is_filled_in) -> Pattern:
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
           has_digit),
    _shape("Stripe key", "k_live_|k_test_|whsec_",
           r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}", "sk_" + "live_" + _FILL * 3),
    _shape("registry token", "npm_|pypi-|hf_|dckr_pat_",
           r"(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,}|dckr_pat_[\w-]{20,}", "npm_" + _FILL * 4),
    _shape("SendGrid key", "sg.", r"SG\.[\w-]{16,64}\.[\w-]{16,}", "SG." + _FILL * 2 + "." + _FILL * 4),
    _shape("service token", "dop_v1_|shpat_|shpss_|hvs.|lin_api_|ntn_|atatt|sntry|glsa_|sbp_|nfp_|pmak-|figd_|tskey-",
           r"(?:dop_v1_|shp(?:at|ss)_|hvs\.|lin_api_|ntn_|ATATT|sntry[su]_|glsa_|sbp_|nfp_|PMAK-|figd_|tskey-)"
           r"[\w=-]{24,}", "hvs." + _FILL * 3, has_digit),
    Pattern("Telegram bot token", ":aa", r"\d{8,10}:AA[\w-]{30,}", "123456789:" + "AA" + _FILL * 4),
    Pattern("JSON web token", "eyj", r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*",
            "eyJ" + f"{_FILL}.eyJ{_FILL}.{_FILL}"),
    Pattern("webhook address", "hooks.slack.com|/api/webhooks/|/bot/v2/hook/|/webhook/send",
            r"(?:hooks\.slack\.com/services/|/api/webhooks/\d{1,20}/|/bot/v2/hook/|/webhook/send\?key=)"
            r"(?P<secret>[\w/-]{20,})", "https://hooks.slack.com/" + "services/T01/B01/" + _FILL * 2, is_token),
    Pattern("password in a URL", "://", r"://[^\s:/@]{0,128}:(?P<secret>(?!\d{1,5}[/?#])[^\s/]{1,256})@(?=[\w\[$<{])",
            "postgres://app:" + _FILL + "@db.example.com/shop", is_given, also="@"),
    Pattern("authorization header", "bearer |authorization",
            r"""(?i:\bbearer|authorization["']?: ?["']?(?:basic|token)) (?P<secret>[\w.~+/-]{7,}[\w=]=?)""",
            "Authorization: Bearer " + _FILL * 2, is_token),
    Pattern("password option", "-pass",
            rf"(?<![\w-])--(?!no-|ask-)(?:[a-z]{{1,12}}-)?pass(?:word|wd|phrase)?[ =]{_VALUE}",
            "deploy --password " + _FILL, is_password, also="--"),
    Pattern("MySQL password", "mysql|mariadb", rf"\b(?:mysql|mariadb)\w{{0,8}} (?:[^\s|]{{1,80}} ){{0,8}}?-p{_VALUE}",
            "mysql -u root -p" + _FILL, is_given, also=" -p"),
    Pattern("password argument", "sshpass|docker login|redis-cli|curl ",
            r"\b(?:(?:sshpass|docker login) (?:\S{1,80} ){0,6}?-p ?|redis-cli (?:\S{1,80} ){0,6}?-a "
            rf"""|curl (?:\S{{1,200}} ){{0,8}}?(?:-u|--user) ["']?[^\s:]{{1,80}}:){_VALUE}""",
            "curl -u admin:" + _FILL + " localhost", is_given, also=" -p| -a| -u| --user"),
    Pattern("SQL password", "identified |with password",
            rf"(?i:identified (?:with \w{{1,40}} )?by|with password) (?='){_VALUE}",
            "CREATE USER app IDENTIFIED BY '" + _FILL + "'", is_given),
    Pattern("password setting", _PASSWORD_GUARDS + "|_pass|_pw",
            rf"(?P<name>(?i:{_PASSWORD}|_pass|_pw)){_SIGN}{_VALUE}",
            "DB_PASSWORD=" + _FILL, is_assigned_password, also="=|:"),
    Pattern("short password label", "pass:|pass=|pw:|pw=",
            rf"(?i:(?:^|(?<=[,;(] )|(?<=\n)|(?<=[?&;]))(?:pass|pw)"
            rf"|\buser(?:name)?[:=] ?\S{{1,40}} (?:pass|pw))[:=] ?{_VALUE}",
            "user: bob pass: " + _FILL, is_odd_password, also=ODD_WORD),
    Pattern("token setting", "token|secret|credential|key", rf"(?i:{_TOKEN}(?:_base)?){_SIGN}{_VALUE}",
            "API_KEY=" + _FILL * 2, is_token, also=ODD_WORD),
    Pattern("password in English", _PASSWORD_GUARDS + "|pw |pin |pass is",
            rf"(?i:(?<![a-z])(?:{_PASSWORD}|pw|pin(?= is| code| for)(?: code)?|(?<=db )pass){_IS}){_VALUE}",
            "the password for staging is " + _FILL, is_password),
    Pattern("password beside its name", _PASSWORD_GUARDS + "|密码|密碼|口令",
            rf"(?:(?i:{_PASSWORD})(?: to)? |(?:密[码碼]|口令)[用填]? ?){_VALUE}",
            "log in with password " + _FILL, is_odd_password, also=ODD_WORD),
    Pattern("password in a cell, a tag or the next line", _PASSWORD_GUARDS + "|密码|密碼|口令",
            rf"(?:(?i:{_PASSWORD})|密[码碼]|口令)[*`]{{0,2}}"
            r"(?: ?\| ?|>|(?:(?: is|是|为)[:：]?|[:：])[* ]{0,3}\r?\n\s{0,8})"
            r"`?(?P<secret>[!#-&(-;=?-_a-{}~]{5,80}+)(?=`? ?(?:[|<\r\n，。]|$))",
            "| password | " + _FILL + " |", is_odd_password, also=ODD_WORD),
    Pattern("password before its name", "as the |is the |as password|为密码|当密码|做密码",
            r"""(?<![!-~])["'`]?(?P<secret>[!#-&(-_a-~]{5,80}+)["'`]?"""
            r"(?: [ai]s (?:the )?(?:\w{1,20} )?password\b(?! hash)| ?(?:作为|当|做)密码)",
            "use " + _FILL + " as the password", is_odd_password, also="password|密码"),
    Pattern("login in English", "login|log in|creds|credentials|sign in",
            r"(?i:login|creds|credentials|(?:log|sign) in)(?: for(?: [\w-]{1,20}){1,3})?(?: is| are| with| as|:)"
            r" [\w@.-]{2,40}(?: / |[/:])"
            r"(?P<secret>[\w!@#$%^&*]{6,}+)(?![/:-]|\.\w)",
            "the staging login is admin / " + _FILL, is_odd_password, also=ODD_WORD),
    Pattern("token in English", "token|secret|credential|key", rf"(?i:(?:{_TOKEN})(?:{_IS}| to | )){_VALUE}",
            "the API key for staging is " + _FILL * 2, is_token, also=ODD_WORD),
    Pattern("password in Chinese", "密码|密碼|口令|password|pwd",
            rf"(?:密[码碼]|口令|(?i:password|pwd)(?= ?[^ -~])){_IS_ZH}{_VALUE}",
            "测试库的密码是" + _FILL, is_password, also="密|口|是|为|："),
    Pattern("token in Chinese", "钥|鑰|令牌|凭证|授权码|token|secret|key",
            rf"(?:(?:[密秘私][钥鑰]|令牌|凭证|授权码)(?:{_IS_ZH}|[用填]? ?)|(?i:{_TOKEN})(?= ?[^ -~]){_IS_ZH}){_VALUE}",
            "网关的密钥是 " + _FILL * 2, is_token, also=ODD_WORD),
    Pattern("long key", "key is |key for |key=|key:|key =|key 是|key是|sk 是|sk是|sk=|sk：",
            r"(?i:(?<!cache.)(?<!public.)(?<!primary.)(?<!idempotency.)(?<![a-z])(?:key|sk)"
            rf"(?:{_IS}| ?[=是：] ?)){_VALUE}",
            "ENCRYPTION_KEY=" + _FILL * 3, is_long_token, also=ODD_WORD),
)
# fmt: on
