"""Two copies of a layer become one, which has the words of both, once."""

import json

import pytest

from leafnote.memory.contents import word_digests
from leafnote.memory.joining import join, read_folder, write_files
from leafnote.memory.places import PRIVATE, MemoryFolder
from support.scratch import markdown, write

ASSIGNMENTS = "v3/data/assignments.json"


@pytest.fixture
def layer(tmp_path):
    """Makes a layer from its files. A note is given by its body."""

    def make(name, files):
        for file, text in files.items():
            fields = {"name": file.rpartition("/")[2][:-3], "description": "A fact", "type": file.partition("/")[0]}
            write(tmp_path / name / file, markdown(fields, text) if file.startswith("project/") else text)
        return MemoryFolder(PRIVATE, str(tmp_path.resolve() / name), name, str(tmp_path))

    return make


def joined(ours, theirs):
    write_files(ours, join(ours, read_folder(theirs)))
    assert join(ours, read_folder(theirs)) == {}
    return {file: data.decode().rpartition("---\n")[2].strip() for file, data in read_folder(ours).items()}


def test_a_namesake_gets_a_free_name_and_keeps_its_leaves(layer):
    ours = layer("ours", {"project/deploy.md": "By hand.", ASSIGNMENTS: '{"deploy": ["a"]}'})
    theirs = layer("theirs", {"project/deploy.md": "By pipeline.", ASSIGNMENTS: '{"deploy": ["b"]}'})
    files = joined(ours, theirs)
    assert (files["project/deploy.md"], files["project/deploy-2.md"]) == ("By hand.", "By pipeline.")
    assert json.loads(files[ASSIGNMENTS]) == {"deploy": ["a"], "deploy-2": ["b"]}
    assert b"name: deploy-2\n" in read_folder(ours)["project/deploy-2.md"]


@pytest.mark.parametrize("name", ["deploy", "d" * 64], ids=["short", "at the limit"])
def test_namesakes_that_go_there_and_back_are_not_doubled(layer, name):
    ours, theirs = (layer(side, {f"project/{name}.md": side}) for side in ("ours", "theirs"))
    for _ in range(2):
        assert sorted(joined(ours, theirs).values()) == sorted(joined(theirs, ours).values()) == ["ours", "theirs"]


def test_a_note_that_was_archived_here_is_not_brought_back(layer):
    ours = layer("ours", {"project/_archive/deploy.md": "By hand."})
    assert list(joined(ours, layer("theirs", {"project/deploy.md": "By hand."}))) == ["project/_archive/deploy.md"]


def test_only_a_note_that_was_forgotten_here_and_not_there_is_left_out(layer):
    forgotten = {"turned-down.txt": word_digests("Deploy by hand.") + "\n"}
    notes = {"project/deploy.md": "Deploy by hand.", "MEMORY.md": "## project\n\n- [Deploy](project/deploy.md)\n"}
    assert "deploy" not in str(joined(ours := layer("ours", forgotten), layer("stale", notes))).lower()
    assert "project/deploy.md" in joined(ours, layer("saved again", notes | forgotten))


def test_lists_and_settings_are_merged_and_any_other_file_is_kept_beside_ours(layer):
    leaf = "v3/data/leaves/a.md"
    ours = layer("ours", {"muted.txt": "a\n", "config.yaml": "# Mine\ncapture: hint\n", leaf: "Ours."})
    theirs = layer("theirs", {"muted.txt": "b\r\n", "config.yaml": "capture: auto\nlanguage: zh\n", leaf: "Theirs."})
    assert joined(ours, theirs) == {
        "muted.txt": "a\nb",
        "config.yaml": "# Mine\ncapture: hint\nlanguage: zh",
        leaf: "Ours.",
        f"{leaf}.other": "Theirs.",
    }


def test_a_note_that_cannot_be_read_arrives_as_it_is(layer):
    ours, theirs = layer("ours", {"user/a.md": b"\xff1"}), layer("theirs", {"user/a.md": b"\xff2"})
    assert join(ours, read_folder(theirs)) == {"user/a-2.md": b"\xff2"}
