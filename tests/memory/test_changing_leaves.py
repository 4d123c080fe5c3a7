import json

import pytest

from leafnote.memory.layer import Layer
from support.scratch import read, write


@pytest.fixture
def memory(bare):
    bare.note("x", "Body.")
    bare.note("y", "Body.")
    bare.tree({"a/core": "One.", "b/other": "Two."}, {"y": ["b/other"], "x": ["b/other", "a/core"]}, core=["a/core"])
    yield bare
    assert not [problem for problem in Layer(bare.project).tree.problems() if problem.key != "not_json"]


def test_a_new_leaf_has_its_path_its_flag_and_no_secret(memory):
    memory.cli("leaf", "add", "运维/发布", "Releases. The password is hunter2x9", "--core")
    text = read(memory.data / "leaves/运维/发布.md")
    assert text.startswith("---\npath: 运维/发布\nin_core: true\n---\n\nReleases.") and "hunter2x9" not in text


def test_a_moved_leaf_keeps_its_notes_its_keys_and_its_line_ends(memory):
    text = "---\r\nid: 007\r\npath: a/core\r\nin_core: true\r\n---\r\nOne.\r\n"
    write(memory.data / "leaves/a/core.md", text)
    write(memory.data / "core.json", '{"version": 3, "alwaysOn": ["a/core"]}')
    memory.cli("leaf", "move", "a/core", "c/d/e")
    assert read(memory.data / "leaves/c/d/e.md") == text.replace("a/core", "c/d/e")
    assert read(memory.data / "assignments.json") == '{\n  "x": ["b/other", "c/d/e"],\n  "y": ["b/other"]\n}\n'
    assert json.loads(read(memory.data / "core.json")) == {"version": 3, "alwaysOn": ["c/d/e"]}
    assert not (memory.data / "leaves/a").exists()


def test_a_removed_leaf_leaves_its_notes(memory):
    assert memory.json("leaf", "remove", "b/other")["unassigned"] == ["y"]
    assert memory.json("tree")["unassigned"] == ["y"] and memory.names() == ["x", "y"]


def test_the_core_changes_in_both_files(memory):
    memory.cli("leaf", "core", "b/other")
    memory.cli("leaf", "core", "a/core", "--off")
    assert Layer(memory.project).tree.core == ["b/other"]


def test_assign_sets_the_leaves_or_adds_to_them(memory):
    assert memory.json("assign", "y", "a/core")["leaves"] == ["a/core"]
    assert memory.json("assign", "y", "b/other", "--add")["leaves"] == ["a/core", "b/other"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["leaf", "add", "A/Core", "Label"], "exists"),
        (["leaf", "add", "a//b", "Label"], "cannot be"),
        (["leaf", "add", "a/b", " "], "needs a label"),
        (["leaf", "move", "a/core", "b/other"], "exists"),
        (["assign", "x", "a/cor"], "Did you mean a/core"),
        (["assign", "z", "a/core"], "no note z"),
    ],
)
def test_a_refusal_says_why(memory, command, said):
    done = memory.cli(*command, check=False)
    assert done.code == 1 and said in done.err and len(Layer(memory.project).tree.leaves) == 2


@pytest.mark.parametrize("file", ["assignments.json", "core.json"])
def test_no_leaf_moves_while_a_file_that_may_name_it_cannot_be_read(memory, file):
    path = write(memory.data / file, "{")
    assert file in memory.cli("leaf", "move", "a/core", "a/new", check=False).err
    assert file in memory.cli("leaf", "remove", "a/core", check=False).err
    assert read(path) == "{" and list(Layer(memory.project).tree.leaves) == ["a/core", "b/other"]
