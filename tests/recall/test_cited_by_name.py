"""A note that names a file without its folder cites it, if no other file has that name."""

import subprocess
from unittest import mock

import pytest

from support.scratch import Scratch, read, write

PROBE = "tests/unit/probe.py"
ASKED = "how are ledger totals checked?"


@pytest.fixture
def ledger(project):
    project.configure(start_budget=0)
    write(project.root / PROBE, "assert totals()\n")
    project.note("checks", "By `probe.py`, ocelot.", description="Ledger totals are checked")
    project.commit()
    return project


def opens(project, path, session="s"):
    return project.tool("Read", session, file_path=str(project.root / path)).context


def commit(project, *command):
    project.git(*command)
    project.commit()


def test_opening_it_brings_a_pointer_and_git_is_asked_once(ledger):
    assert "checks" in opens(ledger, PROBE)
    with mock.patch.object(subprocess, "run") as run:
        assert "checks" in opens(ledger, PROBE, "later") and opens(ledger, "node_modules/a/probe.py", "third") == ""
    run.assert_not_called()


def test_it_is_cited_without_git_too(plain):
    write(plain.root / PROBE, "")
    plain.note("checks", "By `probe.py`.")
    assert "checks" in opens(plain, PROBE)


@pytest.mark.parametrize("other", ["web/probe.py", "probe.py"])
def test_a_name_that_two_files_have_is_not_taken_for_this_one(ledger, other):
    write(ledger.root / other, "pass\n")
    ledger.commit()
    assert opens(ledger, PROBE) == "" and bool(opens(ledger, other)) == (other == "probe.py")
    commit(ledger, "rm", PROBE)
    assert "has since" not in ledger.ask(ASKED)


def test_a_move_leaves_the_note_true_and_a_deletion_does_not(ledger):
    commit(ledger, "mv", "tests/unit", "tests/small")
    assert "has since" not in ledger.ask(ASKED) and "checks" in opens(ledger, "tests/small/probe.py")
    commit(ledger, "rm", "-r", "tests")
    assert "probe.py has since been deleted" in ledger.ask(ASKED)
    assert ledger.json("status")["with_gone_files"] == ["checks"]


def test_a_new_name_is_told_and_followed(ledger):
    commit(ledger, "mv", PROBE, "tests/unit/sums.py")
    assert "renamed to tests/unit/sums.py" in ledger.ask(ASKED)
    ledger.cli("doctor", "--fix")
    assert "`tests/unit/sums.py`" in read(ledger.memory / "project/checks.md")


def test_a_file_that_is_only_ignored_now_is_not_gone(ledger):
    write(ledger.root / ".gitignore", "probe.py\n")
    commit(ledger, "rm", "--cached", PROBE)
    assert "has since" not in ledger.ask(ASKED)


def test_a_nested_note_means_a_file_of_its_own_folder(ledger):
    api = Scratch(ledger.root / "api")
    write(api.root / "src/routes.py", "")
    write(ledger.root / "web/routes.py", "")
    api.note("order", "Keep `routes.py` sorted.")
    ledger.commit()
    assert "order" in opens(ledger, "api/src/routes.py") and opens(ledger, "web/routes.py", "other") == ""
