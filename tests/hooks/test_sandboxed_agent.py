"""An agent in a sandbox may write to the project, and not to `.git` or the home folder."""

from pathlib import Path

import pytest

from leafnote.memory.memory import HOOK, WAIT_SECONDS
from leafnote.memory.writer import locked
from support.faults import read_only
from support.scratch import RULE, Scratch, holders, write

PAYOUTS = ["add", "Payouts run on Mondays, quokka.", "--name", "payouts"]


def sandbox(project, *more):
    return read_only(Path.home(), project.root / ".git", *more)


def layers(project):
    return {note["name"]: note["layer"] for note in project.json("list")}


@pytest.mark.parametrize("layer", ["private", "personal"])
@pytest.mark.parametrize("hook", ["start", "prompt", "stop"])
def test_the_next_hook_files_the_note_once_and_tells_the_user(shop, layer, hook):
    shop.start()
    shop.commit()
    with sandbox(shop):
        shop.cli(*PAYOUTS, "--layer", layer, "--leaf", "money/payments", "--command", "stripe payouts")
    assert "payouts" not in layers(shop) and shop.git("status", "--porcelain") == ""
    reply = shop.prompt("go on") if hook == "prompt" else getattr(shop, hook)()
    assert "Payouts run" in reply.message and shop.stop().message == ""
    shown = shop.json("show", "payouts")
    assert (shown["layer"], shown["leaves"], shown["commands"]) == (layer, ["money/payments"], ["stripe payouts"])


def test_it_works_after_init_private_where_the_project_has_no_folder_of_ours(bare):
    bare.cli("init", "--private")
    bare.start()
    with sandbox(bare):
        bare.cli(*PAYOUTS)
    bare.stop()
    assert layers(bare) == {"payouts": "private"} and bare.git("status", "--porcelain", "--ignored") == "!! .claude/\n"


def test_it_works_in_a_worktree_whose_memory_is_the_main_checkouts(project, tmp_path):
    write(project.root / ".gitignore", ".agent/\n")
    project.commit()
    project.git("worktree", "add", "-q", tmp_path / "tree")
    tree = Scratch(tmp_path / "tree")
    tree.start()
    with sandbox(tree, project.root):
        tree.cli(*PAYOUTS)
    tree.stop()
    assert project.names() == ["payouts"]


def test_it_works_when_the_agent_has_gone_into_a_nested_memory(project):
    (api := Scratch(project.root / "api")).note("deadlines", "Two seconds.")
    project.start()
    with sandbox(project):
        api.cli(*PAYOUTS, "--layer", "private")
    project.stop()
    assert layers(project).get("payouts") == "private"


def test_a_rule_that_waits_in_the_outbox_is_not_saved_twice(project):
    project.prompt(RULE)
    with sandbox(project):
        project.cli("add", "Run the linter before each commit.", "--name", "lint", "--layer", "private")
    project.stop()
    assert layers(project) == {"lint": "private"}


def test_a_mistake_is_told_to_the_agent_and_not_left_for_the_hook(project):
    with sandbox(project):
        done = project.cli(*PAYOUTS, "--layer", "private", "--leaf", "no/such", check=False)
    assert done.code == 1 and "no/such" in done.err and project.stop().message == ""


def test_a_waiting_note_holds_no_secret(project, tmp_path):
    with sandbox(project):
        project.cli("add", "Staging has DB_PASSWORD=Zq7xK2mP9wLr", "--layer", "private", "--cue", "token=Zq7xK2mP9wLr")
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"Zq7xK2mP9wLr" in path.read_bytes()]


def test_a_note_waits_while_its_layer_is_locked(project, monkeypatch):
    monkeypatch.setitem(WAIT_SECONDS, HOOK, 0)
    with sandbox(project):
        project.cli(*PAYOUTS, "--layer", "private")
    with locked(project.project.private, 0):
        project.stop()
    assert layers(project) == {}
    project.stop()
    assert layers(project) == {"payouts": "private"}


def test_a_note_that_cannot_be_filed_is_given_to_the_user(project):
    project.cli("add", "Payouts run daily.", "--name", "old", "--layer", "private")
    with sandbox(project):
        project.cli(*PAYOUTS, "--replace", "old")
    project.cli("forget", "old")
    assert "quokka" in project.stop().message


def test_it_finds_and_shows_private_notes_and_leaves_none_in_the_working_tree(project):
    project.cli("add", "The tunnel is on port 4040, numbat.", "--name", "tunnel", "--layer", "private")
    with sandbox(project):
        project.cli(*PAYOUTS, "--layer", "private")
        assert "numbat" in project.cli("show", "tunnel").out and "tunnel" in project.cli("search", "port").out
    assert holders(project.root, "quokka") == []


def test_the_user_is_told_once_of_a_personal_note_from_an_agent_with_no_sandbox(project):
    project.cli(*PAYOUTS, "--layer", "personal")
    assert "forget payouts --layer personal" in project.stop().message and project.stop().message == ""


def test_the_user_is_told_of_a_note_that_an_agent_moves_to_the_personal_layer(project):
    project.cli(*PAYOUTS)
    project.cli("move", "payouts", "personal")
    assert "payouts" in project.stop().message


def test_the_user_is_told_what_an_agents_note_pushed_out_and_a_guard_goes_last(project):
    project.configure(caps={"project": 2})
    project.note("guard", "Never force.", age=30, metadata={"commands": ["git push --force"]})
    project.note("kafka", "It keeps a week.", age=10)
    project.cli(*PAYOUTS, "--type", "project")
    assert project.names() == ["guard", "payouts"] and "restore kafka" in project.stop().message


@pytest.mark.parametrize("command", [["archive", "kafka"], ["add", "It keeps a day.", "--replace", "kafka"]])
def test_the_user_is_told_once_of_a_note_that_an_agent_retires(project, command):
    project.note("kafka", "It keeps a week.")
    project.cli(*command)
    assert "restore kafka" in project.stop().message and project.stop().message == ""
