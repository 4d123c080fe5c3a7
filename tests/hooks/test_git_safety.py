"""A hook never makes a clean checkout dirty. Each test first shows that the hooks did act."""

import random
import shutil
import subprocess
import uuid

import pytest

from support.scratch import RULE, STRIPE, Scratch, write

RULES = [RULE, "From now on, never deploy on Fridays.", "以后提交前都要先跑测试。"]


def changed(project):
    return project.git("status", "--porcelain")


def teach(project, rule=RULE):
    assert "leafnote forget" in project.turn(rule)[1].message


def start_beside_expired(project, name="squash"):
    """A session starts, and the hook says that it found the note expired."""
    assert name in project.start(uuid.uuid4().hex).message


def commit_expired(project, name="squash"):
    """Commit a note that has expired since."""
    project.note(name, "Squash before merging, wombat.", "feedback")
    project.cli("doctor", "--fix", check=False)
    project.note(name, "Squash before merging, wombat.", "feedback", age=200)
    project.commit()


@pytest.fixture
def clone(shop, tmp_path):
    commit_expired(shop)
    shop.git("clone", "-q", ".", tmp_path / "clone")
    return Scratch(tmp_path / "clone")


def test_in_a_clone_what_expired_is_withheld_and_a_pull_goes_through(shop, clone):
    start = clone.start()
    assert "squash" in start.message and "marmot" in start.context and "squash" not in start.context
    assert "wombat" not in clone.ask("do we squash before merging?")
    teach(clone)
    assert changed(clone) == "" and "linter" in clone.start("later").context
    shop.cli("add", "Refunds need two approvals.")
    assert "squash" not in shop.names()
    shop.commit()
    clone.git("pull", "-q", "--rebase")


def test_the_user_hears_once_of_an_expired_note_that_a_hook_may_not_archive(clone):
    start_beside_expired(clone)
    assert clone.start("later").message == "" and "squash" in clone.names()


def test_doctor_does_what_the_hooks_had_to_leave(clone):
    clone.note("refunds", "Refunds need two approvals.")
    start_beside_expired(clone)
    assert "squash" in clone.names() and "refunds" not in clone.index()
    assert "next hook" not in clone.cli("doctor").out
    clone.cli("doctor", "--fix")
    assert "squash" not in clone.names() and "refunds" in clone.index()


def test_a_rule_that_is_captured_while_the_team_is_at_its_cap_is_sent_and_archives_nothing(project):
    project.configure(caps={"feedback": 1})
    project.cli("add", "Kafka keeps a week.")
    project.commit()
    teach(project)
    assert "linter" in project.start().context and changed(project) == ""


def test_an_expired_note_that_git_does_not_track_is_archived_and_no_committed_file_changes(shop):
    shop.cli("doctor", "--fix", check=False)
    shop.commit()
    shop.note("squash", "Squash before merging.", "feedback", age=200)
    start_beside_expired(shop)
    assert changed(shop) == "?? .agent/memory/feedback/\n" and "squash" not in shop.names()


def test_a_committed_note_is_archived_once_the_user_has_changed_the_memory(clone):
    start_beside_expired(clone)
    write(clone.memory / "MEMORY.md", clone.index() + "\nAsk Dana about billing.\n")
    start_beside_expired(clone)
    assert "squash" not in clone.names() and "squash" not in clone.index() and "Ask Dana" in clone.index()


def test_a_change_outside_the_memory_lets_no_hook_change_it(shop):
    write(shop.root / "app.py", "old")
    commit_expired(shop)
    write(shop.root / "app.py", "new")
    start_beside_expired(shop)
    assert changed(shop) == " M app.py\n"


def test_a_hook_makes_no_index_for_the_team(bare):
    bare.note("squash", "Squash before merging.", "feedback", age=200)
    bare.note("refunds", "Refunds need two approvals.")
    start_beside_expired(bare)
    assert bare.names() == ["refunds"] and not (bare.memory / "MEMORY.md").exists()


def test_a_stash_pops_after_a_capture(shop):
    commit_expired(shop)
    shop.cli("add", "Refunds need two approvals.")
    shop.git("stash")
    start_beside_expired(shop)
    teach(shop)
    shop.git("stash", "pop")


def test_a_rule_that_is_said_again_does_not_collide_with_its_stashed_note(shop):
    commit_expired(shop)
    teach(shop)
    shop.cli("move", *shop.names("private"), "team")
    shop.git("stash", "-u")
    teach(shop)
    shop.git("stash", "pop")


def test_a_rule_that_another_branch_has_does_not_block_the_way_there(shop):
    commit_expired(shop)
    shop.git("switch", "-qc", "feature")
    teach(shop)
    shop.cli("move", *shop.names("private"), "team")
    shop.commit()
    shop.git("switch", "-q", "main")
    teach(shop)
    shop.git("switch", "feature")


def test_a_bisect_ends_after_hooks_on_old_commits(shop):
    commit_expired(shop)
    for number in range(3):
        write(shop.root / "app.py", str(number))
        shop.commit()
    shop.cli("archive", "squash")
    shop.commit()
    shop.git("bisect", "start", "HEAD", "HEAD~4")
    start_beside_expired(shop)
    teach(shop)
    shop.git("bisect", "reset")


def test_a_staged_index_is_not_changed_under_the_user(shop):
    commit_expired(shop)
    shop.git("branch", "feature")
    write(shop.memory / "MEMORY.md", shop.index() + "\nAsk Dana about billing.\n")
    shop.git("add", "-A")
    start_beside_expired(shop)
    teach(shop)
    shop.git("commit", "-qm", "Name who knows billing")
    assert changed(shop) == ""
    shop.git("switch", "feature")


def test_a_quiet_turn_on_the_only_branch_does_not_block_the_way_to_a_tag(shop):
    shop.cli("doctor", "--fix", check=False)
    shop.commit()
    shop.git("tag", "v1")
    commit_expired(shop)
    start_beside_expired(shop)
    shop.turn("hello")
    shop.git("switch", "--detach", "v1")


def test_a_branch_from_before_init_gets_no_stub_beside_a_note_that_was_left(bare):
    write(bare.root / "app.py", "")
    bare.commit()
    bare.git("branch", "release")
    bare.cli("init", "--lang", "en")
    bare.commit()
    teach(bare)
    bare.note("never-committed", "Body.")
    bare.git("switch", "release")
    context = bare.start("old").context
    assert "linter" in context and "bundled example" not in context
    teach(bare, RULES[1])
    bare.git("switch", "main")


def test_a_folder_that_never_had_files_is_a_memory_even_after_a_hook(bare):
    bare.memory.mkdir(parents=True)
    assert all("Project memory" in bare.start(session).context for session in ("first", "again"))


def accepts(project, *command):
    return subprocess.run(["git", *command], cwd=project.root, capture_output=True, check=False).returncode == 0


def random_step(chance, number):
    """The git commands of one step. Each that can stop halfway is followed by the way out."""
    branch = chance.choice(["main", "feature", "release"])
    return chance.choice(
        [
            [("commit", "-qam", f"step {number}", "--allow-empty")],
            [("switch", "-c", f"topic-{number}")],
            [("switch", branch)],
            [("switch", "--detach", f"{branch}~1")],
            [("stash",)],
            [("stash", "pop")],
            [("merge", "--no-edit", branch), ("merge", "--abort")],
            [("rebase", branch), ("rebase", "--abort")],
            [("bisect", "start", "feature", "release"), ("bisect", "reset")],
        ]
    )


@pytest.mark.parametrize("seed", range(2))
def test_git_refuses_nothing_that_it_would_accept_with_no_hooks(bare, tmp_path, seed):
    chance = random.Random(seed)
    for text in ("one", "two"):
        write(bare.root / "app.py", text)
        bare.commit()
    bare.git("branch", "release")  # It is from before `init`.
    bare.cli("init", "--lang", "en")
    commit_expired(bare)
    bare.git("switch", "-qc", "feature")
    bare.cli("archive", "squash")
    bare.cli("add", RULE)
    bare.commit()
    commit_expired(bare, "rebase")
    twin = Scratch(shutil.copytree(bare.root, tmp_path / "twin"))
    start_beside_expired(bare, "rebase")
    teach(bare, RULES[1])
    steps = []
    for number in range(14):
        if chance.random() < 0.3:
            for project in (bare, twin):
                write(project.root / "app.py", f"edit {number}")
        for command in random_step(chance, number):
            steps += [prompt := chance.choice(["hello", STRIPE, *RULES]), command]
            bare.turn(prompt)
            assert accepts(bare, *command) == accepts(twin, *command), steps
