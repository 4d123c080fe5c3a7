"""Another program cannot outlive its deadline, nor can what it starts."""

import os
import time

import pytest

from leafnote.problem import Problem
from leafnote.system import process
from support.faults import posix_only
from support.reading import PATIENCE, eventually, is_running
from support.scratch import read

pytestmark = posix_only
FORKS = "trap '' TERM; sleep 600 & echo $$ $! > part; mv part pids"


def run(folder, script, given=b""):
    return process.run_bounded(["sh", "-c", script], given, str(folder), dict(os.environ), PATIENCE)


def assert_all_ended(folder):
    eventually(lambda: not any(is_running(int(number)) for number in read(folder / "pids").split()))


def test_a_large_request_and_answer_pass_whole(tmp_path):
    assert run(tmp_path, "cat", b"x" * 500_000) == b"x" * 500_000


def test_a_program_may_answer_without_reading_and_what_it_leaves_running_is_ended(tmp_path):
    assert run(tmp_path, f"{FORKS}; echo done", b"x" * 500_000) == b"done\n"
    assert_all_ended(tmp_path)


def test_at_the_deadline_a_hung_program_is_ended_with_all_that_it_started(tmp_path, monkeypatch):
    clock = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + PATIENCE * (tmp_path / "pids").exists())
    with pytest.raises(Problem, match="reader_late"):
        run(tmp_path, f"sleep 0.1; {FORKS}; sleep 600", b"x" * 500_000)
    assert_all_ended(tmp_path)


@pytest.mark.parametrize("stream", [1, 2])
def test_a_flood_is_cut_off(tmp_path, stream):
    with pytest.raises(Problem, match="reader_flood"):
        run(tmp_path, f"{FORKS}; yes >&{stream}; sleep 600")
    assert_all_ended(tmp_path)


@pytest.mark.parametrize("program", ["no-such-program", "/", "a\0b"])
def test_a_program_that_cannot_be_started_is_named(tmp_path, program):
    with pytest.raises(Problem, match="reader_missing"):
        process.run_bounded([program], b"", str(tmp_path), {}, 1)
