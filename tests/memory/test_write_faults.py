"""Whatever goes wrong during a write, no note is lost and nothing outside the memory is touched."""

import errno
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from unittest import mock

import pytest

from leafnote.commands.doctor.examine import examine, mend
from leafnote.memory.layer import Layer
from leafnote.memory.writer import locked
from leafnote.problem import Problem
from support.faults import posix_only, was_killed
from support.scratch import contents, holders, read, write

WRITES = [
    "add Another --name rule --replace rule",
    "archive rule",
    "restore old",
    "promote rule --type user",
    "leaf move a/core b/core",
    "leaf core a/core --off",
]


@pytest.fixture
def memory(bare, monkeypatch):
    monkeypatch.setattr("leafnote.commands.doctor.hooks.check_hooks", lambda layer: ())
    bare.note("rule", "A marmot.", "feedback")
    bare.note("old", "An ocelot.", "feedback", age=200)
    bare.tree({"a/core": "One.", "a/other": "Two."}, {"rule": ["a/core"]}, core=["a/core"])
    bare.open().archive("old")
    return bare


def untracked(scratch):
    return scratch.git("ls-files", "--others", "--exclude-standard").splitlines()


@posix_only
def test_the_next_write_clears_away_what_a_killed_one_left(memory):
    assert was_killed(lambda: memory.cli("add", "A quokka."), step=1) and holders(memory.memory, "quokka")
    memory.commit()
    assert memory.git("grep", "quokka", check=False) == ""
    memory.cli("add", "Another")
    assert holders(memory.memory, "quokka") == []


@posix_only
@pytest.mark.parametrize("command", WRITES)
def test_a_kill_at_any_step_loses_nothing_and_doctor_restores_order(memory, tmp_path, command):
    memory.cli("route", "compile the cache once")
    saved = shutil.copytree(memory.memory, tmp_path / "saved")
    for step in count(1):
        if not was_killed(lambda: memory.cli(*command.split()), step):
            break
        assert all(name.endswith((".md", ".json")) for name in untracked(memory)), step
        layer = Layer(memory.project)
        bodies = [note.body for note in layer.notes + layer.archive.notes]
        assert bodies.count("A marmot.") == bodies.count("An ocelot.") == 1, step
        assert {problem.key for problem in layer.problems()} <= {"core_disagrees"}, step
        mend(memory.open())
        tree = Layer(memory.project).tree
        assert {finding.problem.key for finding in examine(memory.open())} <= {"off_schema"}, step
        assert len(tree.leaves) == 2 and len(tree.leaves_of("rule")) == 1, step
        shutil.rmtree(memory.memory)
        shutil.copytree(saved, memory.memory)
    assert step > 2


@pytest.mark.parametrize("command", ["add Another", "promote rule", "restore old", "leaf move a/core b/core"])
def test_a_full_disk_is_told_and_changes_nothing(memory, command):
    before = memory.files()
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        done = memory.cli(*command.split(), check=False)
    assert done.code == 1 and "No space left" in done.err and memory.files() == before


def test_parallel_processes_that_want_one_name_lose_nothing(memory):
    words = ["apple", "basil", "cedar", "dahlia"]
    with ThreadPoolExecutor(len(words)) as pool:
        runs = list(pool.map(lambda word: memory.process("add", word, "--name", "n", "--leaf", "a/other"), words))
    layer = Layer(memory.project)
    assert [run.code for run in runs] == [0] * len(words) and examine(memory.open()) == []
    assert sorted(note.body for note in layer.notes if layer.tree.leaves_of(note.name) == ["a/other"]) == words


@posix_only
def test_a_lock_held_by_another_process_stops_writers_and_no_reader(memory):
    def write_and_read():
        with pytest.raises(Problem, match="locked"), locked(memory.project.main, wait=0.05):
            pass
        assert "marmot" in memory.start().context

    memory.note("due", "Body.", "feedback", age=200)
    with locked(memory.project.main, wait=0):
        assert not was_killed(write_and_read, step=0)
    assert "due" in memory.names()


@posix_only
@pytest.mark.parametrize(
    "link",
    [
        *(".", "feedback", "feedback/rule.md", "feedback/_archive", "MEMORY.md", "v3"),
        *("v3/data/leaves", "v3/data/leaves/a", "v3/data/assignments.json"),
    ],
)
def test_no_write_follows_a_symbolic_link(memory, tmp_path, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    inside = memory.memory / link
    inside.symlink_to(inside.rename(outside / "moved"))
    before = contents(outside)
    for command in ("doctor --fix", "add Another", "archive rule", "leaf add a/new Label", "leaf remove a/other"):
        assert memory.cli(*command.split(), check=False).code in (0, 1)
    assert contents(outside) == before and "a/core" in read(memory.data / "assignments.json")


@posix_only
@pytest.mark.parametrize("link", ["project/linked.md", "v3/data/leaves/linked.md", "config.yaml"])
def test_no_read_follows_a_symbolic_link(memory, tmp_path, link):
    (memory.memory / "project").mkdir()
    (memory.memory / link).symlink_to(write(tmp_path / "outside.md", "language: zh"))
    layer = Layer(memory.project)
    assert [problem.key for problem in layer.problems()] == ["symlink"]
    assert (len(layer.notes), len(layer.tree.leaves), layer.config.language) == (1, 2, "en")


@pytest.mark.parametrize("path", ["../../../../../out", "a/../../../../../../out", "..\\..\\..\\..\\..\\out", "C:out"])
def test_a_name_or_a_leaf_path_never_leads_outside(memory, path):
    outside = write(memory.root / "out.md", "Not a note.")
    write(memory.data / "core.json", f'{{"alwaysOn": ["a/core", "{path}"]}}'.replace("\\", "\\\\"))
    for command in (["leaf", "add", path, "Label"], ["leaf", "move", "a/other", path], ["leaf", "remove", path]):
        assert memory.cli(*command, check=False).code == 1
    assert memory.cli("forget", path, check=False).code == 1
    assert memory.json("add", "Text", "--name", path)["name"] in ("out", "a-out", "c-out")
    memory.cli("doctor", "--fix")
    assert read(outside) == "Not a note." and Layer(memory.project).tree.always_on == ["a/core"]
