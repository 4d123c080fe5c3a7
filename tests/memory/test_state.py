import sqlite3
from contextlib import closing

import pytest

from leafnote.memory import state
from leafnote.memory.state import State, read_rows, recall_counts
from leafnote.system import databases
from support.scratch import write

RECALL = "REPLACE INTO recalls VALUES (?, 0, 1)"


@pytest.fixture
def used(plain):
    with State(plain.project) as opened:
        opened.run(RECALL, "first")
    assert opened.stored
    return plain


def test_the_write_lock_is_taken_before_anything_is_read(used):
    other = sqlite3.connect(used.database("state"), timeout=0, isolation_level=None)
    with closing(other), State(used.project), pytest.raises(sqlite3.OperationalError, match="locked"):
        other.execute("BEGIN IMMEDIATE")


def test_an_error_in_the_block_stores_nothing_and_frees_the_lock(used):
    with pytest.raises(KeyError), State(used.project) as failed:
        failed.run(RECALL, "second")
        raise KeyError
    with State(used.project) as later:
        later.run(RECALL, "third")
    assert not failed.stored and list(recall_counts(used.project)) == ["first", "third"]


@pytest.mark.parametrize("statement", ["SELECT * FROM no_such_table", "INSERT INTO recalls VALUES ('first', 0, 2)"])
def test_an_error_that_is_no_corruption_keeps_the_file(used, statement):
    with State(used.project) as opened:
        assert opened.run(statement) == opened.run("SELECT * FROM recalls") == []
    assert not opened.stored and recall_counts(used.project) == {"first": 1}


def test_a_locked_state_is_done_without_and_kept(used, monkeypatch):
    monkeypatch.setattr(databases, "BUSY_SECONDS", 0)
    with State(used.project), State(used.project) as second:
        second.run(RECALL, "second")
    assert not second.stored and list(recall_counts(used.project)) == ["first"]


def test_a_corrupt_state_is_replaced_at_once(used):
    write(used.database("state"), b"rubbish" * 999)
    assert recall_counts(used.project) == {}
    with State(used.project) as opened:
        opened.run(RECALL, "second")
    assert opened.stored and list(recall_counts(used.project)) == ["second"]


def test_a_state_of_an_earlier_schema_gets_the_new_tables_and_keeps_its_rows(used):
    with closing(sqlite3.connect(used.database("state"))) as db:
        db.executescript("DROP TABLE leases; PRAGMA user_version = 0")
    with State(used.project) as opened:
        assert opened.run("SELECT count(*) FROM leases") == [(0,)]
    assert list(recall_counts(used.project)) == ["first"]


def test_a_table_keeps_its_newest_rows(plain, monkeypatch):
    monkeypatch.setitem(state.KEPT_ROWS, "log", 3)
    with State(plain.project) as opened:
        for number in range(5):
            opened.append("log", "INSERT INTO log VALUES (NULL, ?, '')", number)
    assert read_rows(plain.project, "SELECT at FROM log") == [(2,), (3,), (4,)]


def test_a_large_table_is_trimmed_in_batches(plain):
    kept, sizes = state.KEPT_ROWS["leases"], []
    with State(plain.project) as opened:
        for number in range(3 * kept):
            for _ in range(2):  # A row that is replaced counts as a write too.
                opened.append("leases", "REPLACE INTO leases VALUES (?, 0, '')", str(number))
            sizes += opened.run("SELECT count(*) FROM leases")
    assert min(sizes[kept:]) == (kept,) and (kept,) < max(sizes) <= (kept * 1.05,)


def test_reading_creates_no_state(plain):
    assert recall_counts(plain.project) == {} and not plain.database("state").exists()
