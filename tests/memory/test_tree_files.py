from pathlib import Path

import pytest

from leafnote.memory.layer import Layer
from leafnote.memory.tree_writer import TreeWriter
from leafnote.system.disk import bundled
from support.scratch import write


@pytest.fixture
def small(bare):
    bare.note("x", "Body.")
    bare.tree({"a/b": "One.", "a/c": "Two."}, {"x": ["a/b", "a/c"], "no-note": ["a/c"]}, core=["a/b"])
    return bare


def test_the_first_of_four_sources_is_read_whole(bare, tmp_path, monkeypatch):
    monkeypatch.setenv("LEAFNOTE_WORKSPACE", str(tmp_path / "shared"))
    bare.memory.mkdir(parents=True)
    assert Layer(bare.project).tree.origin == "stub"
    for origin, root in (("memory", bare.root / ".agent"), ("project", bare.root), ("workspace", tmp_path / "shared")):
        bare.tree({f"{origin}/deep/er/leaf": "Label."}, {}, at=root / "memory/v3/data")
        tree = Layer(bare.project).tree
        assert (tree.origin, list(tree.leaves)) == (origin, [f"{origin}/deep/er/leaf"])


def test_the_first_write_starts_a_real_tree_and_leaves_the_stub_alone(bare):
    def stub_files():
        return {path: path.read_bytes() for path in Path(bundled("stub_data")).rglob("*.*")}

    bare.note("page-a", "Body.")
    before, stub = stub_files(), Layer(bare.project).tree
    assert stub.core == ["domain-a/topic-x"] and len(stub.leaves_of("page-b")) == 2 and not stub.problems()
    with pytest.raises(ValueError, match="read-only"):
        TreeWriter(stub)
    bare.cli("forget", "page-a")
    assert bare.json("add", "Short answers", "--type", "user", "--layer", "team")["leaves"] == ["people/user"]
    assert Layer(bare.project).tree.origin == "memory" and stub_files() == before


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("assignments.json", '\ufeff{\r\n"x": ["a/b", "a/c"]\r\n}'),
        ("assignments.json", '{"x": ["a/b"], "x": ["a/c"]}'),
        ("assignments.json", '{"X": "A/B", "x.md": ["leaves\\\\a\\\\c.md"]}'),
        ("assignments.json", '{"x": ["/a/b", "leaves/a/c/", ""], "y": null}'),
        ("core.json", '{"always_on": "a/b"}'),
        ("leaves/a/b.md", "---\r\nPath: a\\b.md\r\ninCore: Yes\r\nid: 7\r\n---\r\nOne."),
        ("leaves/a/b.md", "---\nmetadata:\n  in-core: 是\n---\nOne."),
        ("leaves/a/c.md", "Two."),
    ],
)
def test_the_trees_files_in_any_spelling(small, file, text):
    write(small.data / file, text)
    tree = Layer(small.project).tree
    assert (sorted(tree.leaves_of("x")), tree.core, tree.problems()) == (["a/b", "a/c"], ["a/b"], [])


@pytest.mark.parametrize(
    ("file", "text", "key"),
    [
        ("assignments.json", '{"x": [', "not_json"),
        ("assignments.json", '{"x": ["a/b", // why\n "a/c"]}', "not_json"),
        ("assignments.json", '{"x": [a/b", "a/c"]}', "not_json"),
        ("assignments.json", "{'x': ['a/b', 'a/c']}", "not_json"),
        ("assignments.json", "｛“x”：【“a/b”，“a/c”】｝", "not_json"),
        ("assignments.json", '{"x": ["a/b",]}', "not_json"),
        ("assignments.json", "[" * 100_000, "not_json"),
        ("assignments.json", "[]", "not_an_object"),
        ("assignments.json", '{"x": [1]}', "not_leaf_paths"),
        ("assignments.json", '{"x": ["a/gone"]}', "no_leaf_file"),
        ("core.json", '{"alwaysOn": ["a/b", "a/gone"]}', "no_leaf_file"),
        ("core.json", "{}", "core_disagrees"),
        ("leaves/a/c.md", "---\nin_core: true\n---\nTwo.", "core_disagrees"),
        ("leaves/a/c.md", "---\npath: a/d\n---\nTwo.", "leaf_moved"),
        ("leaves/a/c.md", "---\nin_core: maybe\n---\nTwo.", "not_a_flag"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_once_and_the_core_is_still_read(small, file, text, key):
    write(small.data / file, text)
    tree = Layer(small.project).tree
    assert [problem.key for problem in tree.problems()] == [key] and "a/b" in tree.core


def test_a_fault_in_json_is_named_with_its_line(small):
    write(small.data / "assignments.json", '{\n"x": ["a/b"],\n"y": [a/c]\n}')
    assert [problem.values["line"] for problem in Layer(small.project).tree.problems()] == [3]


def test_a_tree_with_no_core_file_has_no_core(bare):
    write(bare.data / "leaves/a.md", "Label.")
    tree = Layer(bare.project).tree
    assert (list(tree.leaves), tree.core, tree.problems()) == (["a"], [], [])
