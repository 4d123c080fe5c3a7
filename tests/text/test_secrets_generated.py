"""A generated secret, in a generated setting, is masked and reaches no file. Every secret is made up."""

import random
import string

import pytest

from leafnote.text.secrets import MASK, redact

VARIABLES = ["DB_PASSWORD", "DB_PASSWORD_PROD", "SMTP_PASS", "MYSQL_PWD", "dbPassword", "spring.datasource.password"]
VARIABLES += ["API_KEY_PROD", "client_secret", "authToken", "JWT_SECRET_2", "STRIPE_KEY", "x-api-key"]
SPACES = ["", " ", "\t", "   ", "\u00a0", "\u3000", "\u2003"]
SETTINGS = [
    "{name}{space}={space}{secret}",
    "export {name}='{secret}'",
    "{name}:{space}{secret}",
    "{name}：{space}{secret}",
    "{name}＝{secret}",
    "{name}: >-\n  {secret}",
    "- name: {name}\n  value: {secret}",
    '{{"name": "{name}", "value": "{secret}"}}',
    '{{"{name}":{space}"{secret}", "port": 5432}}',
    '<add key="{name}" value="{secret}"/>',
    "<{name}>{secret}</{name}>",
    'os.environ["{name}"] = "{secret}"',
    'os.getenv("{name}", "{secret}")',
    "define('{name}', '{secret}');",
    'const {name}: string = "{secret}";',
    'process.env.{name} || "{secret}"',
    'variable "{name}" {{\n  type = string\n  default = "{secret}"\n}}',
    "ENV {name} {secret}",
    "${{{name}:-{secret}}}",
    "deploy --{name} {secret} --prod",
    "| {name} | {secret} |",
    "**{name}** (staging): `{secret}`",
    "set {name} to {secret} and restart",
    "把 {name} 改成{secret}就行",
]
PROSE = [
    "the password for the replica in Frankfurt is {secret}.",
    "password (staging): {secret}",
    "password -> {secret}",
    "the username and password are admin and {secret}",
    "log in with admin/{secret}",
    "credentials: deploy / {secret}",
    "账号密码：admin {secret}",
    "账号 admin/{secret}",
    "密码是【{secret}】",
    "密码（测试环境）：{space}{secret}，别外传",
    "smtp://app@example.com:{secret}@smtp.example.com:587",
    "amqp://app:a/{secret}@queue/shop",
    "app:{secret}@tcp(db:3306)/shop",
    "sqlplus scott/{secret}@orcl",
    "Server=db;User Id=sa;Pwd={secret};Encrypt=true",
    "machine example.com login app password {secret}",
    "mongosh -u app -p {secret}",
    "echo {secret} | docker login --password-stdin",
    "openssl rsa -passin pass:{secret}",
    "keytool -storepass {secret}",
    'requests.get(url, auth=("app", "{secret}"))',
    "ALTER USER app PASSWORD '{secret}';",
    "log in with admin / {secret}",
    "unzip -P {secret} dump.zip",
    "7z x -p{secret} dump.7z",
    "openssl enc -k {secret} -d",
    "echo {secret} | sudo -S ls",
    "gpg --batch --passphrase {secret} -d dump.gpg",
    "htpasswd -b users app {secret}",
]
AROUND = [("", ""), ("For staging we use ", " from now on."), ("测试环境：\n", "\n谢谢"), ("```\n", "\n```")]


def token(chance):
    """Random, but for a digit and both cases in each stretch: a run that spells words is no secret to any reader."""
    alphabets = [string.ascii_lowercase, string.ascii_uppercase, string.digits, string.ascii_letters + string.digits]
    stretches = (chance.sample(alphabets, 4) for _ in range(chance.randint(4, 10)))
    return "".join(chance.choice(alphabet) for stretch in stretches for alphabet in stretch)


def password(chance):
    word = chance.choice(["Winter", "quokka", "Marmalade"])
    chosen = word + chance.choice(["", "@", "#", "_"]) + str(chance.randint(1000, 9999)) + chance.choice(["", "!"])
    return chance.choice([chosen, token(chance)[:12]])


def case(chance):
    """A text and the secret in it."""
    name, form = chance.choice(VARIABLES), chance.choice(SETTINGS + PROSE)
    secret = password(chance) if form in PROSE or "pass" in name.lower() else token(chance)
    before, after = chance.choice(AROUND)
    return before + form.format(name=name, secret=secret, space=chance.choice(SPACES)) + after, secret


@pytest.mark.parametrize("seed", range(5))
def test_the_secret_is_masked_and_the_text_before_it_stays(seed):
    chance = random.Random(seed)
    for text, secret in (case(chance) for _ in range(1000)):
        masked = redact(text)
        assert secret[:7] not in masked and secret[-7:] not in masked, text
        assert text.startswith(masked.partition(MASK)[0]) and text.endswith(masked.rpartition(MASK)[2]), text


@pytest.mark.parametrize("seed", range(6))
def test_the_secret_reaches_no_file(project, seed):
    text, secret = case(random.Random(seed))
    project.turn(f"Remember: {text}")
    project.cli("add", f"For the nightly job: {text}")
    project.cli("view")
    files = [path for path in project.root.rglob("*") if path.is_file()]
    assert project.notes()
    assert [path for path in files if secret.lower().encode() in (bytes(path) + path.read_bytes()).lower()] == []
