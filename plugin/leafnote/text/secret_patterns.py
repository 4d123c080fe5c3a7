"""The secrets that are known by their shape (`ghp_...`) or their place (in a URL), each with an example for a test.

A row is reached only by a text that passes the first tests in `secrets._secrets`.
"""

from __future__ import annotations

import re

from leafnote.text.secret_values import VALUE, is_filled_in, is_given, is_mixed, is_password, is_random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Check = Callable[[str], bool]

_FILL = "a1B2c3D4e5"


class Pattern:
    """One kind of secret. The regex's group `secret` is masked, or else its whole match, provided that `check` agrees.

    The regex is compiled only for a text that holds one of `guards` (lower case, split at `|`).
    """

    def __init__(self, name: str, guards: str, regex: str, example: str, check: Check = is_filled_in) -> None:
        self.name = name
        self.guards = guards
        self.regex = regex
        self.example = example
        self.check = check

    def spans(self, text: str) -> list[tuple[int, int]]:
        group = "secret" if "(?P<secret>" in self.regex else 0
        # In ASCII mode \b also falls between a Chinese character and a letter.
        return [match.span(group) for match in re.finditer(self.regex, text, re.ASCII) if self.check(match[group])]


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
           is_mixed),
    _shape("Stripe key", "k_live_|k_test_|whsec_",
           r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}", "sk_" + "live_" + _FILL * 3),
    _shape("registry token", "npm_|pypi-|hf_|dckr_pat_",
           r"(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,}|dckr_pat_[\w-]{20,}", "npm_" + _FILL * 4),
    _shape("SendGrid key", "sg.", r"SG\.[\w-]{16,64}\.[\w-]{16,}", "SG." + _FILL * 2 + "." + _FILL * 4),
    _shape("service token", "dop_v1_|shpat_|shpss_|hvs.|lin_api_|ntn_|atatt|sntry|glsa_|sbp_|nfp_|pmak-|figd_|tskey-",
           r"(?:dop_v1_|shp(?:at|ss)_|hvs\.|lin_api_|ntn_|ATATT|sntry[su]_|glsa_|sbp_|nfp_|PMAK-|figd_|tskey-)"
           r"[\w=-]{24,}", "hvs." + _FILL * 3, is_mixed),
    Pattern("Telegram bot token", ":aa", r"\d{8,10}:AA[\w-]{30,}", "123456789:" + "AA" + _FILL * 4),
    Pattern("JSON web token", "eyj", r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*",
            "eyJ" + f"{_FILL}.eyJ{_FILL}.{_FILL}"),
    Pattern("webhook address", "hooks.slack.com|/api/webhooks/|/bot/v2/hook/|/webhook/send",
            r"(?:hooks\.slack\.com/services/|/api/webhooks/\d{1,20}/|/bot/v2/hook/|/webhook/send\?key=)"
            r"(?P<secret>[\w/-]{20,})", "https://hooks.slack.com/" + "services/T01/B01/" + _FILL * 2, is_random),
    Pattern("password in a URL", "@",
            r"""://[^\s:/]{0,128}:(?!\d{1,5}[/?#])(?P<secret>(?:(?![?&]\w+=|://)[^\s"'`]){1,256})@(?=[\w\[$<{])""",
            "postgres://app:" + _FILL + "@db.example.com/shop", is_given),
    Pattern("token in a URL", "@", r"://(?P<secret>[\w.~%+=-]{12,256})(?::[\w-]{0,20})?@",
            "https://" + _FILL * 2 + "@git.example.com/shop", is_random),
    Pattern("password before a host", "@",
            r"(?<![\w./@-])[\w.-]{1,40}+[:/](?P<secret>[\w!@#$%^&*+-]{6,80})@(?=[a-z(\d])",
            "app:" + _FILL + "@tcp(db:3306)/shop", is_password),
    Pattern("password argument", "mysql|mariadb|sshpass|docker login|redis-cli|curl |identified ",
            r"\b(?:(?:mysql|mariadb)\w{0,8} (?:[^\s|]{1,80} ){0,8}?-p|(?:sshpass|docker login) (?:\S{1,80} ){0,6}?-p ?"
            r"""|redis-cli (?:\S{1,80} ){0,6}?-a |curl (?:\S{1,200} ){0,8}?(?:-u ?|--user[ =])["']?[^\s:]{1,80}:"""
            rf"|(?i:identified (?:with \w{{1,40}} )?by) (?=['\"])){VALUE}",
            "mysql -u root -p" + _FILL, is_given),
    Pattern("password after a user", " -u| --user",
            rf" (?:-[uU]|--user(?:name)?)[ =]?[\w.@-]{{1,40}}+(?:[:%]|(?: \S{{1,80}}){{0,4}}? -[pPwW] ?){VALUE}",
            "sqlcmd -U sa -P " + _FILL, is_password),
)
# fmt: on
