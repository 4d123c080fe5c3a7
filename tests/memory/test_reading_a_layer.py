"""What is read of a memory folder, and how a note is found in it."""

import pytest

from leafnote.memory import expiry
from leafnote.memory.contents import Contents
from leafnote.memory.layer import Layer, read_notes
from leafnote.memory.note import ReadFile
from leafnote.memory.tree_writer import TreeWriter
from leafnote.problem import Problem
from support.scratch import Scratch, write

CONFLICTED = "## user\n<<<<<<< ours\n- [a](user/a.md)\n=======\n- [b](user/b.md)\n>>>>>>> theirs\n"


@pytest.fixture
def memory(plain):
    plain.note("short-answers", "Body.", "user")
    write(plain.memory / "project/_archive/old.md", "Body.")
    return plain


def problem_of(find, *arguments):
    with pytest.raises(Problem) as raised:
        find(*arguments)
    return raised.value


@pytest.mark.parametrize(
    "name",
    ["Short-Answers", "short-answers.md", "user/short-answers", "C:\\code\\.agent\\memory\\user\\short-answers.md"],
)
def test_a_note_is_found_by_its_name_or_any_form_of_its_path(memory, name):
    assert Layer(memory.project).find(name).name == "short-answers"


@pytest.mark.parametrize("name", ["latin", "project/latin.md"])
def test_asking_for_a_broken_note_names_its_fault(memory, name):
    write(memory.memory / "project/latin.md", b"caf\xe9")
    assert problem_of(Layer(memory.project).find, name).key == "not_utf8"


def test_a_note_is_said_to_be_archived_or_live_when_it_is_sought_as_the_other(memory):
    layer = Layer(memory.project)
    assert problem_of(layer.find, "old").key == problem_of(Contents(memory.project).find, "old").key == "is_archived"
    assert problem_of(layer.find, "short-answers", layer.archive).key == "is_live"


@pytest.mark.parametrize("name", ["shrot-answers", "sho"])
def test_a_mistyped_or_partial_name_gets_a_suggestion(memory, name):
    assert problem_of(Layer(memory.project).find, name).values["close"] == "short-answers"


def test_a_file_is_read_again_only_when_its_stamp_has_changed(memory):
    place, [note] = memory.project.main, Layer(memory.project).notes
    stamp = place.stamps()[note.file]
    note.body = "As it was."
    read = (read_notes(place, {note.file: now}, {note.file: ReadFile(stamp, [note])}) for now in (stamp, stamp + 1))
    assert [files.notes[0].body for files in read] == ["As it was.", "Body."]


@pytest.mark.parametrize(
    ("file", "text", "key"),
    [
        (".agent/memory/config.yml", "capture: off", "misnamed_config"),
        (".agent/memory/project/Short-Answers.md", "Body.", "name_twice"),
        (".agent/memory/project/a.md", "---\ncreated: 03/04/2026\n---\nBody.", "ambiguous_date"),
    ],
)
def test_what_keeps_a_part_from_working_is_named(memory, file, text, key):
    write(memory.root / file, text)
    assert [problem.key for problem in Layer(memory.project).problems()] == [key]


def test_a_memory_folder_that_is_a_link_is_named_once(memory, tmp_path):
    memory.memory.symlink_to(memory.memory.rename(tmp_path / "outside"))
    assert [problem.values["file"] for problem in Layer(memory.project).problems_outside_tree()] == [".agent/memory"]


@pytest.mark.parametrize(
    ("file", "text"),
    [(".git/MERGE_HEAD", ""), (".agent/memory/MEMORY.md", CONFLICTED), (".agent/memory/MEMORY.md", b"\xff")],
    ids=["merging", "conflicted", "unreadable"],
)
def test_an_index_that_is_the_users_to_mend_is_not_for_hooks_to_write(memory, file, text):
    assert Layer(memory.project).hooks_may_write_index is True
    write(memory.root / file, text)
    assert Layer(memory.project).hooks_may_write_index is False


def test_a_conflicted_index_is_read_as_both_sides_without_the_markers(memory):
    write(memory.memory / "MEMORY.md", CONFLICTED)
    index = Layer(memory.project).index()
    assert index.files() == ["user/a.md", "user/b.md"] and "=======" not in str(index)


def test_a_hand_written_entry_is_restored_with_its_note(memory):
    entry = "- [Be brief!](user/short-answers.md) — my words\n"
    write(memory.memory / "MEMORY.md", f"## user\n{entry}")
    with memory.open().writing() as writer:
        writer.restore(writer.archive(writer.layer.find("short-answers")))
    assert entry in memory.index()


@pytest.mark.parametrize(("count", "evicted", "over_cap"), [(2, [], {}), (3, ["feedback-2"], {"project": 3})])
def test_a_type_may_be_exactly_at_its_cap(plain, count, evicted, over_cap):
    plain.configure(caps={"feedback": 2, "project": 2})
    for number in range(count):
        for note_type in ("feedback", "project"):
            plain.note(f"{note_type}-{number}", "Body.", note_type, age=number)
    due = expiry.due(Layer(plain.project))
    assert ([note.name for note in due.evicted], due.over_cap) == (evicted, over_cap)


def test_only_the_user_notes_of_ones_own_layers_are_core_without_a_leaf(memory):
    for file in ("user/metric.md", "project/laptop.md"):
        write(memory.personal / file, "Body.")
    assert [note.name for note in Contents(memory.project).core_notes] == ["metric"]


def test_a_note_has_the_leaves_that_its_own_layer_assigns(memory):
    memory.tree({"a/b": "Label."}, {})
    write(memory.personal / "project/laptop.md", "Body.")
    write(memory.personal / "v3/data/assignments.json", '{"laptop": ["a/b"]}')
    contents = Contents(memory.project)
    assert contents.leaves_of(contents.find("laptop")) == ["a/b"]


def test_a_private_layer_with_no_tree_of_its_own_has_no_fault(plain):
    plain.memory.rmdir()
    write(plain.root / ".git/HEAD", "")
    write(plain.private / "project/laptop.md", "Body.")
    write(plain.private / "v3/data/assignments.json", '{"laptop": ["a/b"]}')
    assert Layer(plain.project).problems() == []


def test_the_memories_above_add_the_leaves_that_the_nearest_lacks(memory):
    write(memory.root / ".git/HEAD", "")
    memory.tree({"a/both": "Outer.", "a/outer": "Outer."}, {})
    (inner := Scratch(memory.root / "api")).tree({"a/both": "Inner."}, {})
    labels = {path: leaf.label for path, (_, leaf) in Contents(inner.project).leaves.items()}
    assert labels == {"a/both": "Inner.", "a/outer": "Outer."}


def test_a_leaf_that_someone_adds_is_no_starter(memory):
    memory.tree({"a/b": "Label."}, {})
    assert not TreeWriter(Layer(memory.project).tree).add("a/c", "Ours.", in_core=False).starter


def test_the_projects_language_is_that_of_its_settings(memory):
    memory.configure(language="zh")
    assert Contents(memory.project).templates.language == "zh"
