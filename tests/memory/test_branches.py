"""Teams share the memory through git, with the merge driver and without it."""

import json

import pytest

from leafnote.memory.index import merge_index
from leafnote.memory.tree import merge_assignments
from support.scratch import STRIPE, Scratch, read, write


def index(items):
    """Capitals are entries, `_` is a blank line, and other words are prose."""
    lines = [f"- [{item}](user/{item[0]}.md)" if item.isupper() else item.strip("_") for item in items.split()]
    return "\n".join([f"## user ({sum(map(str.isupper, items.split()))}/10)", *lines, "", "## project (0/20)", ""])


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("", "_ A", "_ B", "_ A B"),
        ("_ A", "_ A B", "_ C A D", "_ C A B D"),
        ("_ A B", "_ A", "_ B", ""),
        ("_ A", "", "_ A B", "_ B"),
        ("_ A", "_ A B", "", "_ B"),
        ("_ A B", "_ A B C", "_ AA B", "_ AA B C"),
        ("_ A", "_ AA", "_ AAA", "_ AA"),
        ("_ A", "_ A B", "_ A _ one _ two", "_ A B _ one _ two"),
        ("_ old _ A", "_ old _ A B", "_ new _ A", "_ new _ A B"),
        ("<!-- a --> A", "<!-- a --> A B", "<!-- a --> <!-- b --> A", "<!-- a --> <!-- b --> A B"),
    ],
)
def test_the_index_takes_both_sides_changes_where_they_were_made(base, ours, theirs, merged):
    assert merge_index(index(base), index(ours), index(theirs)) == index(merged)


def test_a_section_of_their_own_arrives():
    assert (
        merge_index(index(""), index("_ A"), index("") + "\n## Team\n\nAsk.\n") == index("_ A") + "\n## Team\n\nAsk.\n"
    )


def test_assignments_take_both_sides_changes():
    base = {"moved": ["a"], "forgotten": ["a"]}
    ours, theirs = {"moved": ["b"], "new": ["a"]}, {"moved": ["a", "c"], "forgotten": ["a"]}
    assert merge_assignments(base, ours, theirs) == {"moved": ["b", "c"], "new": ["a"]}


@pytest.fixture
def branches(shop):
    """Each of two branches adds, archives and assigns."""
    shop.start()
    shop.commit()
    for branch, gone, leaf in (("left", "short-answers", "people/user"), ("right", "stock-check", "ops/warehouse")):
        shop.git("switch", "-qc", branch, "main")
        shop.cli("add", f"Turn {branch}", "--type", "project", "--name", branch, "--leaf", "money/payments")
        shop.cli("archive", gone)
        shop.cli("assign", "stripe-webhooks", leaf, "--add")
        shop.commit()
    return shop


def assert_merged(scratch):
    assignments = json.loads(read(scratch.data / "assignments.json"))
    assert assignments["left"] == assignments["right"] == ["money/payments"]
    assert assignments["stripe-webhooks"] == ["money/payments", "ops/warehouse", "people/user"]
    assert scratch.names() == ["left", "right", "stripe-webhooks"] and "## project (3/20)" in scratch.index()
    assert scratch.json("doctor")["findings"] == []


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_the_driver_merges_with_no_conflict(branches, command, monkeypatch):
    monkeypatch.setenv("GIT_EDITOR", "true")
    branches.git(command, "left")
    assert_merged(branches)


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_with_no_driver_recall_reads_through_the_markers_and_doctor_resolves_them(branches, style):
    branches.git("config", "--remove-section", "merge.leafnote")
    branches.git("-c", f"merge.conflictStyle={style}", "merge", "left", check=False)
    conflicted = branches.index()
    assert "<<<<<<<" in conflicted and "<<<<<<<" in read(branches.data / "assignments.json")
    context = branches.start("later").context
    assert "project/left.md" in context and "project/right.md" in context and "<<<<<<<" not in context
    assert "money/payments" in branches.ask(STRIPE) and branches.index() == conflicted
    branches.cli("doctor", "--fix")
    assert_merged(branches)


def test_two_branches_that_each_add_a_note_merge_with_no_driver(project, tmp_path):
    for name in ("billing", "kafka", "redis"):
        project.cli("add", f"About {name}.", "--name", name)
    project.commit()
    project.git("clone", "-q", ".", tmp_path / "site")
    site = Scratch(tmp_path / "site")
    for branch, name in (("one", "auth"), ("two", "queues")):
        site.git("switch", "-qc", branch, "main")
        site.cli("add", f"About {name}.", "--name", name)
        site.commit()
    site.git("config", "--remove-section", "merge.leafnote", check=False)
    site.git("merge", "-q", "one")
    assert "auth" in site.index() and "queues" in site.index()


def test_the_driver_keeps_our_line_ends_and_leaves_a_broken_side_to_git(bare):
    base, ours, theirs = (write(bare.root / name, '{\r\n  "a": ["x"]\r\n}\r\n') for name in ("base", "ours", "theirs"))
    write(theirs, '{"a": ["y"]}')
    bare.cli("merge-driver", base, ours, theirs)
    write(theirs, '{"a": [')
    assert bare.cli("merge-driver", base, ours, theirs, check=False).code == 1
    assert read(ours) == '{\r\n  "a": ["y"]\r\n}\r\n'


def test_a_merge_does_not_hold_up_the_private_layer(project):
    write(project.root / ".git/MERGE_HEAD", "")
    project.note("old", "Body.", "feedback", age=200, layer="private")
    project.note("new", "Body.", layer="private")
    project.start()
    assert project.names("private") == ["new"] and "(project/new.md)" in project.index("private")


def test_the_driver_gives_the_other_sides_words_where_both_reworded_an_entry(plain):
    sides = [write(plain.root / name, index(items)) for name, items in (("base", "A B"), ("ours", "AA B"))]
    done = plain.cli("merge-driver", *sides, write(plain.root / "theirs", index("AAA BB")))
    assert read(sides[1]) == index("AA BB") and done.err.count("The other said") == 1 and "[AAA]" in done.err
