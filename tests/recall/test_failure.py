import pytest

from benchmarks import failures, routing
from leafnote.recall.failure import telling_lines

REFUSED = "Error: connect ECONNREFUSED 127.0.0.1:5433"
SHOP = routing.read_projects(routing.DATA / "tuning")[-1]


@pytest.fixture(scope="module")
def memory():
    memory = failures.Memory(SHOP)
    memory.add("database", "ECONNREFUSED on 5433: the test database is down", "Run `make db`.")
    return memory


def memory_with(body, notes):
    memory = failures.Memory(SHOP | {"notes": SHOP["notes"][:notes]})
    memory.add("quoting", "What to do", body)
    return memory


@pytest.mark.parametrize("noise", ["compiling", "file {}: 0 errors", "下载中 {}%"])
@pytest.mark.parametrize("after", [0, 3000])
def test_one_error_is_found_in_any_noise(memory, noise, after):
    lines = [noise.format(number) for number in range(3000)]
    output = "\n".join(["Exit code 1", *lines, REFUSED, *lines[:after]])
    assert memory.recall(output) == "database"


@pytest.mark.parametrize(
    "output",
    [
        "",
        "Exit code 1",
        "bash: jq: command not found",
        "FAILED tests/stripe/webhooks/test_total.py::test_total - AssertionError: assert 3 == 4",
        "error \ud83d " * 200_000,
    ],
    ids=["empty", "bare", "missing command", "a topic's folder", "one huge line"],
)
def test_a_failure_that_no_note_explains_gets_none(memory, output):
    assert memory.recall(output) is None


@pytest.mark.parametrize("notes", [0, 100])
@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("If the database is locked, close the viewer.", "sqlite3.OperationalError: database is locked"),
        ("If the database is locked, close the viewer.", "database is locked"),
        ('"Address already in use" means the old server.', "OSError: [Errno 98] Address already in use"),
        ("`port 80 is already allocated`: stop nginx.", "Bind failed: port 8443 is already allocated"),
        ("On `cannot write to /a/b.txt while open`, wait.", "error: cannot write to /var/log while open"),
        ("It says `out of memory` on big files.", "Error: worker 3 ran out of memory during the second pass"),
        ("`No module named 'yaml'`: use the venv.", "ModuleNotFoundError: No module named 'yaml'"),
        ("`jq: command not found`: use the container.", "bash: jq: command not found"),
        ("Disk quota exceeded means old builds.", "error: copying to 'cache' stopped: disk quota exceeded"),
        ("The order can't be sent until the seed has run.", "Error: order can't be sent"),
        ("提示数据库已被锁定时，先关掉查看器。", "错误：数据库已被锁定"),
        ("报“连接数过多”就重启。", "写入失败，当前连接数过多，请稍后再试"),
    ],
)
def test_a_note_that_quotes_the_error_is_found(body, error, notes):
    noise = [f"step {number} done" for number in range(2000)]
    assert memory_with(body, notes).recall("\n".join([*noise, error, *noise])) == "quoting"


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("`No module named 'yaml'`: use the venv.", "ModuleNotFoundError: No module named 'requests'"),
        ("`pnpm: command not found`: use the container.", "bash: jq: command not found"),
        ('"No such file or directory" for the socket: start it.', "ls: out: No such file or directory"),
        ("`No rule to make target 'docs'`: pull.", "make: *** No rule to make target 'lint'.  Stop."),
        ("The file is not in git.", "error: the file is not a valid archive of this version"),
        ("Keep it locked: the database is shared.", "Error: database is locked"),
    ],
)
def test_a_note_that_quotes_another_error_or_shares_a_phrase_is_not_found(body, error):
    assert memory_with(body, 0).recall(error) is None


def test_colours_folders_and_repeats_are_left_out():
    output = "\x1b[31merror\x1b[0m in src/cart/a.ts:1\nok\nerror in src/cart/a.ts:2"
    assert telling_lines(output) == ["error in /a.ts:1"]


def test_most_notes_that_quote_or_describe_an_error_are_found():
    hits = failures.found(SHOP, "tuning")
    assert sum(hits) >= 0.7 * len(hits)
