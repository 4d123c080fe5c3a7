"""What `doctor` finds in the files, and what `--fix` makes of it."""

import json
from datetime import date

import pytest

from leafnote.commands.doctor.examine import examine, mend
from leafnote.memory.layer import Layer
from support.scratch import days_ago, frontmatter, read, write

SECRET = "The password is hunter2x9"


@pytest.fixture
def memory(bare, monkeypatch):
    monkeypatch.setattr("leafnote.commands.doctor.hooks.check_hooks", lambda layer: ())
    bare.note("fact", "A marmot.")
    bare.tree({"a/core": "One.", "a/other": "Two."}, {"fact": ["a/core"]}, core=["a/core"])
    with bare.open().writing():
        return bare


def codes(scratch):
    return sorted(finding.problem.key for finding in examine(scratch.open()))


def append(path, text):
    write(path, (read(path) if path.exists() else "") + text)


def test_a_sound_memory_has_no_finding(memory):
    assert memory.cli("doctor", "--strict").code == 0 and codes(memory) == []


@pytest.mark.parametrize(
    ("file", "text", "code", "is_error", "is_fixed"),
    [
        ("MEMORY.md", "- [Gone](user/gone.md)\n", "dead_line", False, True),
        ("MEMORY.md", "- [Again](project/fact.md)\n", "listed_twice", False, True),
        ("MEMORY.md", "<<<<<<< a\nOurs.\n=======\nTheirs.\n>>>>>>> b\n", "mergeable_conflict", True, True),
        ("MEMORY.md", SECRET, "secret", False, False),
        ("config.yaml", "caps:\n  user: 3", "stale_counts", False, True),
        ("config.yaml", "colour: red", "unknown_setting", False, True),
        ("config.yaml", "automatic_notes: team", "unknown_setting", False, True),
        ("config.yaml", "feedback_dayz: 9", "unknown_setting", True, False),
        ("config.yaml", "caps: [", "not_yaml", True, False),
        ("config.yaml", "language: no-such-tongue", "unknown_language", True, False),
        ("project/fact.md", SECRET, "secret", False, False),
        ("project/fact.md", "<<<<<<< a\n=======\n>>>>>>> b\n", "conflict", True, False),
        ("project/_archive/old.md", SECRET, "secret", False, False),
        ("project/_archive/old.md", "---\nname: old", "unclosed", False, False),
        ("project/deeper/lost.md", "Lost", "stray", False, False),
        ("project/lost.md.txt", "Lost", "stray", False, False),
        ("lost.md", "Lost", "stray", False, False),
        ("v3/data/leaves/a/other.md", SECRET, "secret", False, False),
        ("v3/data/leaves/a/copy.md", "Two.", "label_twice", False, True),
        ("v3/data/leaves/a/new.md", "---\nin_core: true\n---\nThree.", "core_disagrees", True, True),
        ("v3/data/leaves/a/new.md", "---\npath: a/core\n---\nThree.", "leaf_moved", True, True),
        ("v3/data/assignments.json", "}", "not_json", True, False),
    ],
)
def test_a_fault_is_found_and_mended_if_that_is_safe(memory, file, text, code, is_error, is_fixed):
    append(memory.memory / file, text)
    findings = {finding.problem.key: finding for finding in examine(memory.open())}
    assert (findings[code].is_error, bool(findings[code].fix)) == (is_error, is_fixed)
    assert findings.keys() <= {code, "stale_counts"}
    mend(memory.open())
    assert codes(memory) == ([] if is_fixed else [code]) and "A marmot." in read(memory.memory / "project/fact.md")


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ({"name": "Odd Name"}, ["off_schema"]),
        ({"colour": "red"}, ["off_schema"]),
        ({"description": "long " * 50}, ["off_schema"]),
        ({"metadata": {"password": "hunter2x9"}}, ["secret"]),
        ({"created": "03/04/2026"}, ["ambiguous_date"]),
        ({"name": "fact"}, ["name_twice"]),
        ({"description": "fact", "body": "A  marmot."}, ["duplicate"]),
        ({"body": "See docs/gone.md and [this](gone.md)."}, ["dead_pointer", "dead_pointer"]),
        ({"body": "See docs/here.md, [a](../project/fact.md), https://example.com/a/b.md, and/or src/*.py"}, []),
        ({"metadata": {"paths": ["docs/*.md", "docs/"], "commands": ["git push"]}}, []),
        ({"metadata": {"paths": ["src/*.py"]}}, ["matches_nothing"]),
        ({"metadata": {"paths": ["*a" * 9]}}, ["bad_path_pattern"]),
        ({"metadata": {"commands": ["a && b"]}}, ["bad_command_pattern"]),
    ],
)
def test_a_notes_own_faults_are_left_to_its_author(memory, note, expected):
    write(memory.root / "docs/here.md", "Here.")
    path = memory.note(**{"name": "other", "body": "Body.", "type": "reference"} | note)
    before = read(path)
    assert [finding.problem.key for finding in mend(memory.open())] == ["unlisted"]
    assert codes(memory) == expected and read(path) == before


def test_a_full_type_and_a_reworded_rule_are_found(memory):
    memory.configure(caps={"user": 1})
    memory.note("one", "Body.", "user", description="Always run the linter before you commit")
    memory.note("two", "Body.", "user", description="Run the linter before each commit")
    mend(memory.open())
    assert codes(memory) == ["duplicate", "over_cap"]


def test_a_dry_run_tells_what_a_fix_then_does(memory):
    append(memory.memory / "MEMORY.md", "- [Gone](user/gone.md)\n")
    write(memory.data / "assignments.json", '{"fact": ["a/core", "a/gone"]}')
    before = memory.index()
    done = memory.cli("doctor", "--fix", "--dry-run", check=False)
    assert done.code == 1 and "user/gone.md" in done.out and memory.index() == before
    report = memory.json("doctor", "--fix")
    assert [found["code"] for found in report["fixed"]] == ["no_leaf_file", "dead_line"] and not report["findings"]
    assert json.loads(read(memory.data / "assignments.json")) == {"fact": ["a/core"]}


def test_a_leaf_that_was_moved_by_hand_takes_its_notes_and_the_core_along(memory):
    (memory.data / "leaves/a").rename(memory.data / "leaves/b")
    mend(memory.open())
    tree = Layer(memory.project).tree
    assert (tree.assignments, tree.always_on, codes(memory)) == ({"fact": ["b/core"]}, ["b/core"], [])


def test_created_comes_from_git_and_the_mended_note_does_not_expire(memory):
    path = write(memory.memory / "feedback/bare.md", "Run the linter.\r\n")
    mend(memory.open())
    assert codes(memory) == ["missing_fields"]
    memory.git("add", "-A")
    memory.git("commit", "-qm", "save", "--date", "2020-02-03T12:00:00")
    mend(memory.open())
    fields = frontmatter(path)
    assert (fields["created"], fields["expires"], codes(memory)) == (date(2020, 2, 3), days_ago(-90), [])
    assert read(path).endswith("---\r\n\r\nRun the linter.\r\n")


def test_fields_under_metadata_move_up_whole(memory):
    long = "word " * 50 + "end"
    path = write(memory.memory / "user/a.md", f"---\nmetadata:\n  name: A title\n  description: {long}\n  id: 1\n---\n")
    mend(memory.open())
    fields = frontmatter(path)
    assert (fields["name"], fields["description"], fields["metadata"]) == ("A title", long, {"id": 1})
