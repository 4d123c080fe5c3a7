"""A hook never makes the user's next git command refuse."""

import random
import shutil
import subprocess

import pytest

from support.scratch import RULE, STRIPE, Scratch, write

RULES = [RULE, "From now on, never deploy on Fridays.", "以后提交前都要先跑测试。"]


def changed(project):
    """The committed files that differ from the commit."""
    return project.git("status", "--porcelain", "--untracked-files=no")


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
    assert "squash" not in clone.start().context and "wombat" not in clone.ask("do we squash before merging?")
    clone.turn(RULE)
    assert changed(clone) == "" and "linter" in clone.start("later").context
    shop.cli("add", "Refunds need two approvals.")
    shop.cli("archive", "squash")
    shop.commit()
    clone.git("pull", "-q", "--rebase")


def test_the_user_hears_of_an_expired_note_that_a_hook_may_not_archive(clone):
    assert "squash" in clone.start().message


def test_doctor_does_what_the_hooks_had_to_leave(clone):
    clone.turn(RULE)
    assert "next hook" not in clone.cli("doctor").out
    clone.cli("doctor", "--fix")
    assert "squash" not in clone.names() and "linter" in clone.index()


def test_a_rule_that_is_captured_at_the_cap_is_sent_though_no_note_may_be_archived(project):
    project.configure(caps={"feedback": 1})
    project.cli("add", "Kafka keeps a week.")
    project.commit()
    project.git("branch", "feature")
    project.turn(RULE)
    assert "linter" in project.start().context and changed(project) == ""


def test_a_stash_pops_after_a_capture(shop):
    commit_expired(shop)
    shop.cli("add", "Refunds need two approvals.")
    shop.git("stash")
    shop.turn(RULE)
    shop.git("stash", "pop")


def test_a_rule_that_is_said_again_does_not_collide_with_its_stashed_note(shop):
    commit_expired(shop)
    shop.turn(RULE)
    shop.git("stash", "-u")
    shop.turn(RULE)
    shop.git("stash", "pop")


def test_a_rule_that_another_branch_has_does_not_block_the_way_there(shop):
    commit_expired(shop)
    shop.git("switch", "-qc", "feature")
    shop.turn(RULE)
    shop.commit()
    shop.git("switch", "-q", "main")
    shop.turn(RULE)
    shop.git("switch", "feature")


def test_a_bisect_ends_after_hooks_on_old_commits(shop):
    commit_expired(shop)
    for number in range(3):
        write(shop.root / "app.py", str(number))
        shop.commit()
    shop.turn("hello")
    shop.commit()
    shop.git("bisect", "start", "HEAD", "HEAD~4")
    shop.turn(RULE)
    shop.git("bisect", "reset")


def test_an_edit_of_the_index_does_not_let_a_hook_archive_into_another_branchs_way(shop):
    commit_expired(shop)
    shop.git("switch", "-qc", "feature")
    index = shop.index()
    shop.cli("archive", "squash")
    write(shop.memory / "MEMORY.md", index)
    shop.commit()
    shop.git("switch", "-q", "main")
    write(shop.memory / "MEMORY.md", index + "\nAsk Dana about billing.\n")
    shop.turn("hello")
    shop.git("switch", "feature")


def test_a_staged_index_is_not_changed_under_the_user(shop):
    commit_expired(shop)
    shop.git("branch", "feature")
    shop.cli("add", "Refunds need two approvals.")
    shop.git("add", "-A")
    shop.turn(RULE)
    shop.git("commit", "-qm", "Add a note")
    shop.git("switch", "feature")


def test_a_quiet_turn_on_the_only_branch_does_not_block_the_way_to_a_tag(shop):
    shop.cli("doctor", "--fix", check=False)
    shop.commit()
    shop.git("tag", "v1")
    commit_expired(shop)
    shop.turn("hello")
    shop.git("switch", "--detach", "v1")


def test_a_branch_from_before_init_gets_no_stub_beside_a_note_that_was_left(bare):
    write(bare.root / "app.py", "")
    bare.commit()
    bare.git("branch", "release")
    bare.cli("init", "--lang", "en")
    bare.commit()
    bare.turn(RULE)
    bare.git("switch", "release")
    assert "bundled example" not in bare.start("old").context
    bare.turn(RULES[1])
    bare.git("switch", "main")


def test_a_folder_that_never_had_files_is_a_memory_even_after_a_hook(bare):
    bare.memory.mkdir(parents=True)
    bare.start()
    assert "Project memory" in bare.start("again").context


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


@pytest.mark.parametrize("seed", range(3))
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
    steps = []
    for number in range(14):
        if chance.random() < 0.3:
            for project in (bare, twin):
                write(project.root / "app.py", f"edit {number}")
        for command in random_step(chance, number):
            steps += [prompt := chance.choice(["hello", STRIPE, *RULES]), command]
            bare.turn(prompt)
            assert accepts(bare, *command) == accepts(twin, *command), steps
