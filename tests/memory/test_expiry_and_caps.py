import pytest
from freezegun import freeze_time

from leafnote.memory import expiry
from leafnote.memory.contents import Contents
from leafnote.memory.layer import Layer
from support.scratch import days_ago, write


def planned(scratch):
    due = expiry.due(Layer(scratch.project))
    return [note.name for note in due.expired + due.evicted]


@pytest.mark.parametrize(
    ("folder", "fields", "today", "is_due"),
    [
        ("feedback", "expires: 2026-03-01", "2026-03-01 23:59", False),
        ("feedback", "expires: 2026-03-01", "2026-03-02", True),
        ("project", "expires: 2026-03-01", "2026-03-02", True),
        ("feedback", "created: 2026-01-01", "2026-04-01", False),
        ("feedback", "created: 2026-01-01", "2026-04-02", True),
        ("feedback", "created: 9999-12-31", "2099-01-01", False),
        ("project", "created: 2026-01-01", "2099-01-01", False),
        ("feedback", "name: undated", "2099-01-01", False),
        ("feedback", "created: 2026-01-01\nexpires: Permanent", "2099-01-01", False),
        ("feedback", "expires: 2026-03-01\ntype: user", "2099-01-01", False),
    ],
)
def test_a_note_is_due_once_its_last_day_has_passed(bare, folder, fields, today, is_due):
    write(bare.memory / folder / "a.md", f"---\n{fields}\n---\nBody.")
    with freeze_time(today):
        assert planned(bare) == (["a"] if is_due else [])


def test_feedback_is_announced_fourteen_days_ahead(bare):
    for left in (15, 14, 0, -1):
        bare.note(f"left{left}", "Body.", "feedback", expires=days_ago(-left))
    bare.note("soon", "Body.", "feedback", expires=days_ago(0))
    layer = Layer(bare.project)
    assert [note.name for note in expiry.expiring(layer, layer.notes)] == ["left0", "soon", "left14"]


def test_automatic_notes_go_first_then_the_oldest_and_core_notes_last(bare):
    bare.note("core", "Body.", "feedback", age=50, source="auto")
    bare.note("kept", "Body.", "feedback", age=60, expires="permanent")
    for name, age in (("new", 1), ("old-b", 9), ("old-a", 9)):
        bare.note(name, "Body.", "feedback", age=age)
    bare.note("auto", "Body.", "feedback", source="auto")
    bare.tree({"a/b": "Label."}, {"core": ["a/b"]}, core=["a/b"])
    bare.configure(caps={"feedback": 1})
    assert planned(bare) == ["auto", "old-a", "old-b", "new", "kept"]


def test_the_agent_chooses_among_permanent_notes(bare):
    bare.configure(caps={"project": 1})
    bare.note("a", "Body.")
    bare.note("b", "Body.")
    assert planned(bare) == [] and expiry.due(Layer(bare.project)).over_cap == {"project": 2}


@pytest.mark.parametrize("file", [".git/MERGE_HEAD", ".git/rebase-merge/onto", ".agent/memory/config.yaml"])
def test_nothing_moves_in_a_merge_or_with_a_bad_setting_and_nothing_expired_is_injected(bare, file):
    bare.note("old", "Body.", "feedback", age=200)
    write(bare.root / file, "feedback_dayz: 365")
    assert planned(bare) == [] and Contents(bare.project).in_force == []


def test_a_key_that_is_like_no_known_one_stops_nothing(bare):
    bare.note("old", "Body.", "feedback", age=200)
    bare.configure(automatic_notes="team")
    assert planned(bare) == ["old"]


def test_a_commands_write_archives_what_has_expired_in_its_own_layer_and_the_user_is_told(project):
    project.note("ours", "Body.", "feedback", age=200)
    project.note("mine", "Body.", "feedback", age=200, layer="private")
    project.cli("add", "Payouts run on Mondays.", "--name", "payouts")
    assert (project.names(), project.names("private")) == (["payouts"], ["mine"])
    assert "ours" in project.prompt("hello").message


def test_a_hook_archives_without_overwriting(project):
    earlier = write(project.memory / "feedback/_archive/old.md", "The first.")
    project.note("old", "The second.", "feedback", age=200)
    project.start()
    assert earlier.read_text() == "The first." and project.json("show", "old-2")["body"] == "The second."
    assert project.names() == [] and "old" not in project.index()


def test_a_preference_in_the_teams_layer_reaches_only_its_author(project):
    project.cli("add", "Answer in haiku", "--type", "user", "--name", "mine", "--layer", "team")
    project.note("everyones", "Answer in metric units.", "user")
    assert "haiku" in project.start().context
    project.git("config", "user.name", "Teammate")
    context = project.start("theirs").context
    assert "haiku" not in context and "user/mine.md" not in context and "user/everyones.md" in context
    assert project.json("status")["hidden"] == {"dev": 1}
