"""The first hook or command brings a project from format 2, which `released/format-2` holds, to format 3."""

import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from itertools import count
from unittest import mock

import pytest

from leafnote.hooks import log
from leafnote.memory import outbox
from leafnote.memory.state import read_rows
from support.faults import at_once, full_disk, full_state, posix_only, read_only, was_killed
from support.released import RELEASED, old_cache
from support.scratch import RULE, STRIPE, Scratch, contents, holders, read, write

FORMAT_2 = RELEASED / "format-2"
IN_GIT, WITHOUT_GIT = ".git/leafnote/memory", ".agent/memory/.private"


def lay_out(scratch, private):
    layers = {"project": scratch.root, "private": scratch.root / private, "personal": scratch.personal}
    for name, folder in layers.items():
        shutil.copytree(FORMAT_2 / name, folder, dirs_exist_ok=True)
    for folder in (scratch.root / private / ".cache", scratch.personal / ".cache"):
        write(folder / ".gitignore", "*\n")
        write(folder / "lock", "")
    if private == WITHOUT_GIT:
        write(scratch.root / private / ".gitignore", "*\n")
    old_cache(scratch.memory / ".cache")
    return scratch


@pytest.fixture
def old(bare):
    return lay_out(bare, IN_GIT)


def assert_whole(scratch):
    """Once a command has opened the memory, and before any hook has run."""
    assert list(scratch.bodies()) == ["tunnel"] and list(scratch.bodies(archived=True)) == ["sandbox"]
    memory = scratch.open()
    assert memory.leaves_of(memory.find("tunnel")) == ["money/payments"] and memory.muted == {"spaces"}
    assert [line.subject for line in log.latest(scratch.project, 9)] == ["startup", STRIPE, RULE]
    assert len(read_rows(scratch.project, "SELECT 1 FROM queue")) == 1
    assert [pending.put_back() for pending in list(outbox.take(scratch.project))] == [None]
    assert not (scratch.memory / ".cache").exists() and not (scratch.root / WITHOUT_GIT).exists()


@pytest.mark.parametrize("case", ["git", "no git", "git init since"])
def test_all_of_it_arrives_and_nothing_of_yours_stays_in_the_working_tree(bare, home, case):
    if case == "no git":
        shutil.rmtree(bare.root / ".git")
    lay_out(bare, IN_GIT if case == "git" else WITHOUT_GIT)
    assert_whole(bare)
    assert bare.private.is_relative_to(home) and not list(bare.root.rglob(".cache")) + list(bare.personal.glob(".*"))
    assert holders(bare.root / ".agent", "quokka") == holders(bare.root / ".agent", RULE) == []
    assert "ocelot" not in bare.prompt(STRIPE, "old").context  # That session has it already.
    assert "linter" in bare.stop("old").message and "wombat" in bare.bodies()["payouts"]
    assert "narwhal" in bare.start().context and "quokka" in bare.tool("Bash", command="stripe listen").held


def test_a_hook_does_it_too_and_git_sees_no_change(old):
    old.commit()
    context = old.start().context
    assert "quokka" in context and "gibbon" not in context and old.git("status", "--porcelain", "--ignored") == ""


@posix_only
def test_the_personal_layer_is_closed_to_other_users(old):
    old.open()
    assert {folder.stat().st_mode & 0o077 for folder in (old.personal, old.private, old.root / IN_GIT)} == {0}


def test_a_private_setup_without_git_leaves_no_folder_behind(tmp_path):
    plain = Scratch(tmp_path / "plain")
    shutil.copytree(FORMAT_2 / "private", plain.root / WITHOUT_GIT)
    assert "quokka" in Scratch(plain.root / "src").start().context and os.listdir(plain.root) == ["src"]


def test_a_cache_that_lay_in_the_home_is_taken_over_and_removed(bare, home):
    shutil.copytree(FORMAT_2 / "personal", bare.personal)
    folder = old_cache(home / f".cache/leafnote/{zlib.crc32(str(bare.root).encode()):08x}")
    assert "linter" in bare.stop("old").message and not folder.exists()


def test_two_clones_with_notes_of_one_name_keep_both(old, tmp_path):
    old.git("remote", "add", "origin", "git@git.example:acme/shop.git")
    old.commit()
    second = lay_out(old.clone(tmp_path / "second", "https://git.example/acme/shop"), IN_GIT)
    write(path := second.root / IN_GIT / "project/tunnel.md", read(path).replace("quokka", "tapir"))
    write(second.root / IN_GIT / "v3/data/assignments.json", '{"tunnel": ["work/operations"]}')
    for clone in (old, second, old, second):
        memory = clone.open()
    notes = [(note.name, note.body.split()[-1], memory.leaves_of(note)) for note in memory.named("private")[0].notes]
    assert sorted(notes) == [("tunnel", "quokka.", ["money/payments"]), ("tunnel-2", "tapir.", ["work/operations"])]
    assert list(old.bodies(archived=True)) == ["sandbox"]


@posix_only
@pytest.mark.parametrize("private", [IN_GIT, WITHOUT_GIT])
def test_a_kill_at_any_write_loses_and_doubles_nothing(tmp_path, other_home, private):
    for step in count(1):
        with other_home(str(step)):
            scratch = lay_out(Scratch(tmp_path / str(step)), private)
            is_killed = was_killed(scratch.open, step, in_state_too=True)
            left = scratch.root / WITHOUT_GIT
            assert (left / ".gitignore").exists() or not list(left.rglob("*.md")), step
            assert_whole(scratch)
        if not is_killed:
            break
    assert step > 15


@posix_only
@pytest.mark.parametrize("private", [IN_GIT, WITHOUT_GIT])
def test_sessions_that_start_at_once_do_it_once(bare, private):
    at_once(*[lay_out(bare, private).open] * 4)
    assert_whole(bare)


@pytest.mark.parametrize("fault", ["full disk", "full state", "sandbox", "state in use"])
def test_what_cannot_be_done_now_is_done_later_and_notes_are_found_meanwhile(old, home, fault):
    [state] = (old.memory / ".cache").glob("state-*")
    connect = sqlite3.connect
    faults = {
        "full disk": full_disk,
        "full state": full_state,
        "sandbox": lambda: read_only(home, old.root / ".git"),
        "state in use": lambda: mock.patch.object(
            sqlite3, "connect", lambda path, **more: connect(path, **more | {"timeout": 0})
        ),
    }
    with closing(connect(state, isolation_level=None)) as other, faults[fault]():
        other.execute("BEGIN EXCLUSIVE" if fault == "state in use" else "SELECT 1")
        assert "quokka" in old.cli("show", "tunnel").out
    assert_whole(old)


@pytest.mark.parametrize("pattern", ["state-*", "outbox-*/*"])
@pytest.mark.parametrize("rubbish", [b"", b"rubbish" * 999], ids=["empty", "rubbish"])
def test_a_ruined_file_holds_nothing_back(old, pattern, rubbish):
    write(next((old.memory / ".cache").glob(pattern)), rubbish)
    assert list(old.bodies()) == ["tunnel"] and not (old.memory / ".cache").exists()


def test_what_came_with_a_clone_is_neither_believed_nor_removed(bare, tmp_path, other_home):
    lay_out(bare, WITHOUT_GIT).git("add", "-f", ".agent")
    bare.commit()
    clone = bare.clone(tmp_path / "clone")
    with other_home():
        assert "quokka" not in clone.start().context and clone.stop("old").message == ""
        assert clone.bodies() == {} and clone.git("status", "--porcelain") == ""


def test_a_file_of_the_users_own_stays_and_stays_ignored(old):
    write(old.memory / ".cache/scratch.txt", "Mine.")
    old.open()
    assert sorted(os.listdir(old.memory / ".cache")) == [".gitignore", "scratch.txt"]


@posix_only
@pytest.mark.parametrize("link", [".cache", ".private"])
def test_a_link_is_not_followed(bare, tmp_path, link):
    inside = lay_out(bare, WITHOUT_GIT).memory / link
    inside.symlink_to(outside := inside.rename(tmp_path / "outside"))
    before = contents(outside)
    assert "ocelot" in bare.ask(STRIPE) and contents(outside) == before
