import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafnote.text.secret_patterns import PATTERNS
from leafnote.text.secrets import MASK, redact, secret_kinds

ODD = "Zq7" + "madeUp41x"
LONG = "9fK2" + "mQ7xLp04Rt8vWz31Bn6c"


@pytest.mark.parametrize("row", PATTERNS, ids=lambda row: row.name)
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


@given(st.lists(st.sampled_from(PIECES + [row.example for row in PATTERNS]) | st.text(max_size=3)).map("".join))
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
