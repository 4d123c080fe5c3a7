import pytest

from benchmarks import failures, routing
from leafnote.compiler import postings
from leafnote.recall.failure import explaining_note, telling_lines

REFUSED = "Error: connect ECONNREFUSED 127.0.0.1:5433"
SHOP = routing.read_projects(routing.DATA / "tuning")[-1]


@pytest.fixture(scope="module")
def index():
    index = routing.compile_project(SHOP, cues=True)
    postings.put_note(index, "database", "ECONNREFUSED on 5433: the test database is down", [], [], "Run `make db`.")
    return index


@pytest.mark.parametrize("noise", ["compiling", "file {}: 0 errors", "下载中 {}%"])
@pytest.mark.parametrize("after", [0, 3000])
def test_one_error_is_found_in_any_noise(index, noise, after):
    lines = [noise.format(number) for number in range(3000)]
    output = "\n".join(["Exit code 1", *lines, REFUSED, *lines[:after]])
    assert explaining_note(index, output).name == "database"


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
def test_a_failure_that_no_note_explains_gets_none(index, output):
    assert explaining_note(index, output) is None


def test_a_skipped_note_is_not_returned(index):
    assert explaining_note(index, REFUSED, frozenset({"database"})) is None


def test_colours_folders_and_repeats_are_left_out():
    output = "\x1b[31merror\x1b[0m in src/cart/a.ts:1\nok\nerror in src/cart/a.ts:2"
    assert telling_lines(output) == ["error in a.ts:1"]


def test_most_notes_that_quote_or_describe_an_error_are_found():
    hits = failures.found(routing.compile_project(SHOP, cues=True), "tuning")
    assert sum(hits) >= 0.7 * len(hits)
