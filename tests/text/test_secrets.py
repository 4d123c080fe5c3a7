import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafnote.text.secret_shapes import SHAPES
from leafnote.text.secrets import MASK, redact, secret_kinds

ODD = "Zq7" + "madeUp41x"
LONG = "9fK2" + "mQ7xLp04Rt8vWz31Bn6c"
WORDS = "correct horse battery staple"
SEED = "ribbon about ocean this panel velvet dizzy because timber unlock gravity sketch"


@pytest.mark.parametrize("row", SHAPES, ids=lambda row: row.name)
def test_each_row_masks_its_example(row):
    assert row.name in secret_kinds(row.example)
    masked = redact(row.example)
    assert MASK in masked
    assert "a1b2c3" not in masked.lower()
    assert secret_kinds(masked) == []


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Remember that the staging db password is {}.", ODD),
        ("the password is {}", "swordfish"),
        ("the password is {}, keep it safe", "123456"),
        ("my password's {} by the way", "hunter2"),
        ("the password is {} for now", "P@ssw0rd!"),
        ('the passphrase is "{}"', "correct horse battery staple"),
        ("the password for the admin account on staging is {}", ODD),
        ("I changed the password to {} yesterday", ODD),
        ("the password is `{}`", ODD),
        ("**Password:** {}", ODD),
        ("user admin, password {}", ODD),
        ("user: bob pass: {}", "s3cr3tPw"),
        ("pw: {}", "hunter22"),
        ('{{\\"password\\":\\"{}\\"}}', ODD),
        ("测试账号 admin {}", ODD),
        ("REDIS_AUTH={}", "Winter2031!"),
        ("password: {}", "purple-otter-lamp"),
        ("DB_PASS={}", "postgres"),
        ("ｐａｓｓｗｏｒｄ：\u3000{}，好", "Ｋｑ８３ｚｚｐｗ"),
        ("İİ password\u00a0=\t{} ok", ODD),
        ("https://{}@git.example.com/shop", LONG),
        ("Das Passwort ist {}", ODD),
        ("the PIN is {}", "4821"),
        ("creds are admin:{}", ODD),
        ("记住：测试库的密码是{}", ODD),
        ("密码是 {}，别告诉别人", "swordfish"),
        ("密码：{}", "123456"),
        ("账号 admin 密码{}登录", ODD),
        ("密码改成了{}。", ODD),
        ("密碼為「{}」", "芝麻开门啊"),
        ("账号密码是 admin / {}", ODD),
        ("测试环境的 token 是 {}", LONG),
        ("高德的 key 是 {}", LONG),
        ("the API key for staging is {}", LONG),
        ("the api key is {}", "123e4567-e89b-42d3-a456-426614174000"),
        ("use the token {} for releases", LONG),
        ("export PGPASSWORD={} && psql", "postgres"),
        ("AWS_SECRET_ACCESS_KEY={}", "wJal/" + LONG + "+bPx"),
        ('{{"password": "{}", "user": "app"}}', "letmein"),
        ("db:\n  password: {}\n  port: 5432", "letmein"),
        ("Server=db;Password={};Database=shop", ODD),
        ("https://example.com/hook?access_token={}&v=2", LONG),
        ("redis://:{}@cache:6379", ODD),
        ("postgres://app:{}@db/shop", "p@ss" + "word1"),
        ("deploy --token {} --prod", LONG),
        ("deploy --api-key={}", LONG),
        ("mysql -h db -u root -p{} shop", "root"),
        ("curl -H 'Authorization: Basic {}'", "YWRtaW46" + "aHVudGVyMg=="),
        ("用这个{}发布", "ghp_" + "a1B2c3" * 6),
        ("{}\nand then some words", "-----BEGIN " + "PRIVATE KEY-----\n" + LONG * 2),
    ],
)
def test_only_the_secret_is_masked(text, secret):
    assert redact(text.format(secret)) == text.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "the password is stored in Vault",
        "the password is wrong",
        "the password is required.",
        "the password is in 1Password",
        "the password is 12 characters long",
        "the password is base64-encoded",
        "the password is $DB_PASSWORD",
        "the password is `DB_PASSWORD`",
        "send the password to users",
        "never write the password to disk.",
        "the password reset link lasts 24h",
        "we use argon2id as the password hash",
        "the token is expired",
        "tests pass: 123456 of 123460",
        "the token is RS256",
        "the refresh token is 256-bit",
        "the design token is color-gray-100",
        "the cache key is user_id",
        "the cache key is 9fK2mQ7xLp04Rt8vWz31",
        "the key is user:1234:profile:avatar",
        "the secret is prod/db/password",
        "the token fix is 3f2a9c1d",
        "密码是加密存储的",
        "密码是8位以上",
        "密码用 bcrypt 加密",
        "密码用 bcrypt，不要用 md5",
        "密码在 1Password 里",
        "密钥是2048位的",
        "token 是 JWT 格式",
        "fixed in 3f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39",
        "request 123e4567-e89b-42d3-a456-426614174000 failed",
        "password: str",
        "password = base64.b16encode(seed)",
        "use the --username and --password options",
        "password = request.form['password']",
        "connect(password=password, token=get_token())",
        "DB_PASSWORD=${DB_PASSWORD}",
        "API_KEY=<your-key>",
        "API_KEY=your_api_key_here",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "PASSWORD_MIN_LENGTH=12 max_tokens=4096",
        "PWD=/srv/app",
        '"password": "Password is required"',
        "postgres://user:password@localhost/db",
        "postgres://app:$PGPASSWORD@db/shop",
        "http://localhost:3000/@scope/name",
        "ssh://git@example.com:22/repo",
        "docker login --password-stdin",
        "pass it with the --password flag",
        "mysql -u root -p shop",
        "Authorization: Bearer $TOKEN",
        "use bearer authentication",
        "task-runner-configuration-for-2026 and sk-learn-compatible-estimators-v2",
        "keys start with -----BEGIN " + "PRIVATE KEY----- and live in the vault",
        "ghp_" + "x" * 36,
        "the login page is at app/login2fa",
        "the password form is in src/auth/LoginForm2.tsx, see https://example.com/d/9fK2mQ7xLp04Rt8vWz31",
        "send the password reset mail to user123@example.com by 2031-04-01",
        "the password check broke in 3f2a9c1d on node18 and python3.12",
        "the password policy is in ticket AUTH-1234",
        "password rules: see PROJ-4821",
        "PASSWORD_HASH_ROUNDS=12",
        "PASS password.test.ts\n2031-04-01T12:30:48.1234567Z done",
        "密码错误的错误码是E40012，记在 t_user_2031 里",
        "resetting a password takes 1500ms and 200MB",
        "Done. PASS=33 WARN=0",
        "POSTGRES_PASSWORD_FILE=/run/secrets/db",
        "the token limit is 128000 for gpt-4o-2024-08-06",
        "Cache restored from key: node-Linux-x64-9fK2mQ7xLp04Rt8vWz31",
        "pin it to actions/checkout@v4 and node:20-alpine3",
        "ssh://git@example.com:team/repo@main",
        "| field | password |\n|---|---|\n| type | varchar(255) |",
        "登录页的密码框在 iOS17 上错位",
        "bypass=Level42x and the compass: North2031",
    ],
)
def test_ordinary_text_survives(text):
    assert redact(text) == text
    assert secret_kinds(text) == []


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a <private>b</private> c", "a  c"),
        ("a\n<PRIVATE>b\nb</Private>\nc", "a\n\nc"),
        ("a <private>b\nc", "a "),
        ("a<private>b<private>c</private>d</private>e", "ae"),
        ("a<pri<private>b</private>vate>c", "a"),
        ("Write `<private>` first. <private>b</private> c", "Write `<private>` first.  c"),
        ("a ``x ` <private>`` b", "a ``x ` <private>`` b"),
        ("```xml\n<private>\n```\nb<private>c", "```xml\n<private>\n```\nb"),
        ("~~~\n<private>\n~~~\nb", "~~~\n<private>\n~~~\nb"),
        ("a <private>```\nb\n``` `<private>` c</private> d", "a  d"),
        ("it`s <private>b</private> and `c`", "it`s  and `c`"),
        ("```\nnever closed <private>b</private>", "```\nnever closed "),
    ],
)
def test_private_spans_are_removed_and_not_reported(text, kept):
    assert redact(text) == kept
    assert secret_kinds(text) == []


@pytest.mark.parametrize(
    "prefix",
    [
        *["ghp_", "github_pat_", "glpat-", "xoxb-12345-", "AKIA", "LTAI", "AIza", "ya29.", "sk-ant-api03-", "sk_live_"],
        *["whsec_", "npm_", "hf_", "pypi-Ag", f"SG.{LONG}.", "hvs.", "tskey-auth-", "AGE-SECRET-KEY-1"],
    ],
)
def test_a_vendors_token_is_masked_whole_with_no_name_beside_it(prefix):
    assert redact(f"Deploy with {prefix}{LONG}.") == f"Deploy with {MASK}."


@pytest.mark.parametrize("secret", [ODD, "swordfish", "48213377"])
@pytest.mark.parametrize(
    "command",
    [
        "unzip -P {} dump.zip",
        "unzip -o 备份.zip -P '{}'",
        "zip -r -P {} out.zip src",
        "7z a -p{} out.7z src",
        "7za x dump.7z -p{}",
        "unrar x -p{} dump.rar",
        "openssl enc -aes-256-cbc -k {} -d",
        "openssl enc -d -in dump.enc -pass pass:{}",
        "openssl pkcs12 -export -passout pass:{} -out app.p12",
        "echo {} | sudo -S ls",
        'echo "{}" | sudo -k -S apt update',
        "printf '%s' '{}' | docker login -u ci --password-stdin",
        "echo {} | gpg --batch --passphrase-fd 0 -d dump.gpg",
        "echo {} | passwd --stdin app",
        "gpg --batch --passphrase {} dump.gpg",
        "deploy --password {} --prod",
        "deploy --db-password={}",
        "keytool -list -storepass {} -keystore app.jks",
        "htpasswd -b .htpasswd app {}",
        "htpasswd -cbB /etc/nginx/users app {}",
        "htpasswd -nb app {}",
        "sshpass -p {} ssh -p 2222 app@db",
        "docker login -u ci -p {} registry.example.com",
        "mysqldump -h db \\\n  -u root \\\n  -p{} shop",
        "mongosh --host db -p {}",
        "redis-cli -h cache -a {} ping",
        "ldapsearch -x -D 'cn=admin, dc=shop' -w {}",
        "sqlcmd -S db -U sa -P {}",
        "ssh-keygen -t ed25519 -N '{}'",
        "curl -H 'Accept: a; b' -u app:{} localhost",
        "CREATE USER app IDENTIFIED BY '{}';",
    ],
)
def test_a_commands_password_is_masked(command, secret):
    for sentence in ("{}", "For staging use `{}` from now on.", "测试环境用 {}，别外传"):
        text = sentence.format(command)
        assert redact(text.format(secret)) == text.format(MASK)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Cookie: session={}", LONG),
        ("Cookie: theme=dark; sid={}", f"{LONG}; csrf={ODD}"),
        ("Set-Cookie: sid={}; Path=/; HttpOnly", f"s%3A{LONG}.{ODD}"),
        ("curl -H 'cookie: sid={}' localhost", ODD),
        ('curl -s -b "sid={}" localhost', ODD),
        ("curl --cookie sid={} localhost", ODD),
        ('{{"Cookie": "sid={}"}}', ODD),
        ("请求头带上 Cookie：sid={}，就能登录", ODD),
        ("the session cookie is {}", LONG),
        ("For staging use the passphrase is {}", WORDS),
        ("the passphrase for the backup is {} and it never changes", WORDS),
        ("The wifi password is {}.", WORDS),
        ("passphrase: {}\nport: 22", "Purple Otter Lamp"),
        ("my seed phrase is {}.", SEED),
        ("Recovery phrase:\n{}", SEED.replace(" ", ", ")),
        ('MNEMONIC="{}"', SEED),
        ("钱包的助记词是 {}，别外传", SEED),
        ("助记词：{}", "的 一 是 在 不 了 有 和 人 这 中 大"),
        ("备份的口令是 {}。", WORDS),
        ("口令是{}，别告诉别人", "芝麻开门"),
        ("密码短语：{}", "床前明月光"),
        ("the passphrase is {}", WORDS.replace(" ", "-")),
        ("the order was paid by {}", "4242 4242 4242 4242"),
        ("card {}", "4242 4242 4242 4242"),
        ("we paid {}.", "5555-5555-5555-4444"),
        ("pay with {} please", "4111111111111111"),
        ("Amex {}", "3782 822463 10005"),
        ("卡号{}，招商银行", "6200000000000005"),
        ("银行卡 {}", "6205 5000 0000 0000 004"),
        ("Authorization: Bearer {}", "abcdef" + "1234567890abcdef"),
        ("echo {} | gh auth login --with-token", ODD),
        ("password: {}", "a1b2(c3!x"),
        ("DB_PASSWORD={} DB_PASSWORD_FILE=/run/db", "admin"),
        ("host=db password={} user=app", "swordfish"),
        ("DB_PASSWORD2={}", ODD),
        ("DB_PASSWORD2={}", "swordfish"),
        ("db_password_prod: {}", ODD),
        ("dbPasswordProd={}", ODD),
        ("the password for staging: {}", ODD),
        ("staging password - {}", ODD),
        ('password: str = "{}"', ODD),
        ('api_key: str = "{}"', ODD),
        ("deploy --token {}", "hunter22"),
        ("For staging we use the username and password are admin and {}", "swordfish"),
        ("user/password: admin/{}", ODD),
        ("log in with admin / {} on staging", ODD),
        ("sign in as qa@example.com / {}", ODD),
        ("账号密码：admin {}", "123456"),
        ("用户名和密码分别是 admin 和 {}", ODD),
    ],
)
def test_cookies_phrases_cards_and_logins_are_masked(text, secret):
    assert redact(text.format(secret)) == text.format(MASK)


@pytest.mark.parametrize(
    "text", ["card {} cvc {}", "{} 12/29 {}", "{}, exp 12/29, CVV: {}.", "卡号 {}，有效期 12/29，安全码是{}"]
)
def test_the_code_beside_a_card_is_masked_with_it(text):
    assert redact(text.format("4242 4242 4242 4242", "314")) == text.format(MASK, MASK)


@pytest.mark.parametrize(
    "text",
    [
        "Password hashing moved to libsodium23 in March.",
        "Our password policy is NIST800-63B compliant.",
        "Every password is PCI4-2024 compliant.",
        "The password library was changed to passlib17.",
        "Password resets go through Mailgun2024, see runbook42.",
        "The password for new users expires and the library is libsodium23.",
        "PASSWORD_HASHER=libsodium23 and password_policy: NIST800-63B",
        "Passwords are checked against HaveIBeenPwned2024.",
        "Token refresh moved to AuthServiceV2Client in build 8f3Kq92LmZx7.",
        "Secret scanning uses gitleaks8 on every push.",
        "Login broke on Safari17 and iOS17.",
        "Users log in with Google / Auth0, or sign in with SAML/OAuth2.",
        "The username and password are required and validated.",
        "The username and password are in 1Password.",
        "The credentials are in vault/team2024.",
        "The secret is prod/app2024/db.",
        "Change password: Settings > Account",
        "Write to mailto:zhang2024@example.com, then npm i lodash/fp2024@latest",
        "The login test e2e_login01 is flaky.",
        "密码哈希三月份换成了 libsodium23。",
        "密码策略是 NIST800-63B，每年复审。",
        "密码是 libsodium23 加密的",
        "账号密码登录改用 Keycloak24 了",
        "账号密码是运维发的，问 zhangsan01",
        "密钥轮换由 vault2024 负责",
        "mkdir -p x && ssh -p 2222 app@db && scp -P 2222 a db:",
        "docker run --name mysql -p3306:3306 mysql",
        "docker run --name mongo -p 27017:27017 -u app mongo",
        "mysql -h db -P 3306 -p",
        "psql -U app -p 5432 shop",
        "sshpass -f secret.txt ssh -p 2222 app@db",
        "unzip dump.zip && cp -P link1 dir2",
        "unzip it, then rsync -P backup01 db:",
        "unzip -P takes the password, and zip -P leaks it.",
        "unzip -P $ZIP_PASSWORD dump.zip",
        "7z x -p dump.7z",
        "openssl rsa -passin env:KEY_PASS -pass file:secret.txt -keyout server1.key",
        "curl -k -b cookies.txt localhost:8080",
        "echo done | sudo tee status",
        'echo "$PASSWORD" | sudo -S ls',
        "echo README.md | git check-ignore --stdin",
        "--password overrides the config, and --token expects a JWT.",
        "Never pass --password directly.",
        "gpg --passphrase-file key1.txt --passphrase-fd 0",
        "deploy --token $TOKEN --max-tokens 4096 --password-file pw1.txt",
        "htpasswd -c .htpasswd alice",
        "htpasswd -b takes the password as an argument",
        "用 unzip -P 解压，密码问运维",
        "先 unzip 解压，再 cp -P link1 dir2",
        "the cookie is HttpOnly",
        "The session cookie is SameSite=Lax and lasts 30d.",
        "Cookie: theme=dark; lang=zh-CN",
        "Set-Cookie: sid=<id>; Max-Age=31536000; Secure",
        "Set-Cookie: sid=; Max-Age=31536000",
        "Set the cookie Max-Age=31536000 and the cookie domain=app01.example.com",
        "cookie 是 HttpOnly 的，有效期 7 天",
        "the passphrase is stored in the vault",
        "The passphrase is kept offline somewhere safe.",
        "The passphrase is rotated every quarter.",
        "The passphrase is never written down.",
        "The passphrase is four random words.",
        "The passphrase is case sensitive.",
        "The password is shared across staging servers.",
        "The password is too short for production use.",
        "Password: minimum twelve characters",
        "The seed phrase is twelve words long.",
        "The recovery phrase is shown once during setup and the user must write down all twelve words.",
        "The mnemonic is easy to remember.",
        "口令是运维统一保管的",
        "口令是必填项",
        "口令是敏感信息，不要写进日志",
        "口令是随机生成",
        "密码短语是可选的",
        "助记词是 12 个英文单词",
        "助记词保存在保险柜里",
        "created at 1718000000000, or 1718000000000002 in microseconds",
        "migration 20240115103000 ran on 2024-01-15 10:30:00",
        "order 4111111111111111 was refunded",
        "the tracking number is 4111 1111 1111 1111",
        "order_id=4111111111111111",
        "orders 4111111111111111, 5555555555554444",
        "GET /payments/4111111111111111",
        "the ratio is 0.4111111111111111",
        "card 4242 4242 4242 4241 fails the check",
        "the card ends in 4242, and the CVC is 3 digits",
        "ports 3000 4000 5000 6006 and years 2021 2022 2023 2024",
        "订单号：4111111111111111",
        "身份证号有 18 位，如 110101199003070003",
    ],
)
def test_a_fact_about_a_secret_is_not_one(text):
    assert redact(text) == text
    assert secret_kinds(text) == []


def run_alone(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout.split()


def test_an_ordinary_prompt_loads_no_shape_and_compiles_no_regex():
    prompts = [
        "the tests pass, so fix the token refresh in @src/auth/getUserProfileSettings.ts",
        "upgrade to python3.12 and read https://example.com/docs/page2",
        "mkdir -p build, then raise DATABASE_CONNECTION_TIMEOUT to 30000",
        "登录页的按钮错位了，帮我看看",
    ]
    code = f"""
import re, sys
re._compile = None
from leafnote.text.secrets import redact
list(map(redact, {prompts!a}))
print(*sys.modules)"""
    assert "leafnote.text.secret_shapes" not in run_alone(code)


def test_a_row_is_compiled_only_when_its_guard_is_there():
    code = """
import re
from leafnote.text.secret_shapes import SHAPES
from leafnote.text.secrets import redact
redact("unzip -P swordfish dump.zip")
print(sum(key[1] == row.regex for key in re._cache for row in SHAPES))"""
    assert run_alone(code) == ["1"]


@pytest.mark.parametrize(
    "piece",
    ["password=", 'password="a', "password is a ", "token:a1", "a1://b:", "@a:b1", "curl -a ", "zip '", "sk-", "4242 "],
)
def test_time_grows_in_step_with_hostile_input(piece):
    def seconds(size):
        start = time.process_time()
        redact("a1B2c3D4e5" * 2 + piece * (size // len(piece)))
        return time.process_time() - start

    assert seconds(160_000) < 24 * seconds(20_000) + 0.1  # Eight times the text; a quadratic cost would be 64 times.


def test_text_that_is_crafted_never_to_settle_is_masked_whole(monkeypatch):
    monkeypatch.setattr("leafnote.text.secrets._masked", lambda text: text + "x")
    assert redact("a") == MASK


def test_a_flood_of_secrets_is_masked_to_its_end():
    masked = redact("before " + "".join(f"password={ODD}{n} " for n in range(3000)) + "after")
    assert ODD not in masked
    assert masked.startswith("before ")
    assert masked.endswith(" after")
    assert redact(masked) == masked


PIECES = [
    "password",
    " is ",
    "=",
    ": ",
    "token",
    "密码",
    "是",
    ODD,
    LONG,
    '"',
    " ",
    "\n",
    "://",
    "@",
    MASK,
    "<private>",
]


@given(st.lists(st.sampled_from(PIECES + [row.example for row in SHAPES]) | st.text(max_size=3)).map("".join))
def test_redacted_text_has_nothing_left_to_mask(text):
    masked = redact(text)
    assert redact(masked) == masked
    assert secret_kinds(masked) == []


@pytest.mark.parametrize(
    "form",
    [
        "**密码**：{}",
        "**密码：** {}",
        "`password`: {}",
        "| password | {} |",
        "<password>{}</password>",
        "密码是：\n{}",
        "the password is\n{}\nok",
        "password:\n  {}",
    ],
)
@pytest.mark.parametrize("secret", ["Kq83zzpw", "Aes2024!x", "Md55bold"])
def test_a_password_in_markup_or_on_the_next_line_is_masked(form, secret):
    assert secret not in redact(form.format(secret))
