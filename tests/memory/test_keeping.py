"""Private notes outlive the clone or the home folder, follow their project, and are neither lost nor doubled."""

import os
import shutil
from itertools import count

import pytest

from leafnote.capture import inbox
from leafnote.memory.new_note import NewNote
from leafnote.memory.state import State
from support.faults import at_once, full_disk, posix_only, read_only, was_killed
from support.scratch import RULE, Scratch, holders, read, write

ORIGIN, FORK = "git@git.example:acme/shop.git", "https://git.example/dev/shop"
TUNNEL, KAFKA = "My tunnel is on port 4040, quokka.", "Kafka keeps a week, numbat."


def add(scratch, name, text, **more):
    scratch.open().add(NewNote(text, "project", name, layer="private", **more))


def edit(scratch, name, old, new):
    scratch.open()
    write(path := scratch.private / f"project/{name}.md", read(path).replace(old, new))


def keys(home):
    return sorted(os.listdir(home / ".local/share/leafnote/projects"))


@pytest.fixture
def mine(bare):
    """A clone of `ORIGIN` with one private note."""
    bare.git("remote", "add", "origin", ORIGIN)
    add(bare, "tunnel", TUNNEL)
    return bare


@pytest.fixture
def second(mine, tmp_path):
    """Another clone, whose copy is up to date."""
    clone = mine.clone(tmp_path / "second", "https://git.example/acme/shop")
    clone.open()
    return clone


def test_a_new_clone_has_the_notes_of_one_that_was_deleted(mine, tmp_path):
    clone = mine.clone(tmp_path / "again", "https://git.example/acme/shop")
    shutil.rmtree(mine.root)
    assert "quokka" in clone.start().context and clone.git("status", "--porcelain", "--ignored") == ""


def test_a_clone_of_another_remote_at_the_same_place_has_none(bare, tmp_path):
    (other := Scratch(tmp_path / "other")).git("init", "-q")
    other.git("commit", "-qm", "start", "--allow-empty")
    add(bare, "tunnel", TUNNEL)
    shutil.rmtree(bare.root)
    assert other.clone(bare.root, FORK).bodies() == {}


@pytest.mark.parametrize("has_git", [True, False])
def test_they_follow_a_folder_that_is_renamed(bare, home, has_git):
    if not has_git:
        shutil.rmtree(bare.root / ".git")
    write(bare.root / "app.py", "")
    add(bare, "tunnel", TUNNEL)
    renamed = Scratch(bare.root.rename(bare.root.with_name("商店")))
    assert "quokka" in renamed.start().context and keys(home) == [renamed.project.key]


def test_a_copied_folder_takes_nothing_from_its_original(tmp_path):
    write((plain := Scratch(tmp_path / "plain")).root / "app.py", "")
    add(plain, "tunnel", TUNNEL)
    assert Scratch(shutil.copytree(plain.root, tmp_path / "copy")).bodies() == {} and plain.bodies() == {
        "tunnel": TUNNEL
    }


@pytest.mark.parametrize("remote", [False, True])
def test_they_survive_git_init_in_a_folder_that_was_empty(tmp_path, home, remote):
    add(new := Scratch(tmp_path / "new"), "tunnel", TUNNEL)
    write(new.root / "app.py", "")
    new.git("init", "-q")
    if remote:
        new.git("remote", "add", "origin", ORIGIN)
    assert "quokka" in new.start().context and len(keys(home)) == 1


def test_a_first_rule_survives_a_remote_that_is_added_in_its_turn(project):
    project.prompt(RULE)
    project.git("remote", "add", "origin", ORIGIN)
    assert "linter" in project.stop().message


def test_they_follow_a_change_of_remote_with_all_that_waits(mine, home):
    mine.prompt(RULE)
    mine.cli("add", "Reply in German.", "--layer", "personal")
    with State(mine.project) as state:
        inbox.offer(state, inbox.Candidate(NewNote(KAFKA), 1, 0))
    mine.git("remote", "set-url", "origin", FORK)
    start = mine.start("later")
    assert "quokka" in start.context and "German" in start.message and "linter" in mine.stop().message
    assert [one.note.text for one in inbox.waiting(mine.project)] == [KAFKA]
    assert keys(home) == os.listdir(home / ".local/state/leafnote") == ["git.example+dev+shop"]


def test_a_change_of_remote_leaves_them_to_another_clone_too(mine, second):
    mine.git("remote", "set-url", "origin", FORK)
    add(mine, "kafka", KAFKA)
    assert sorted(mine.bodies()) == ["kafka", "tunnel"] and list(second.bodies()) == ["tunnel"]


def test_that_other_clone_needs_no_copy_of_its_own_to_keep_them(mine, second):
    shutil.rmtree(second.root / ".git/leafnote")
    mine.git("remote", "set-url", "origin", FORK)
    assert mine.bodies() == second.bodies() == {"tunnel": TUNNEL}


def test_a_change_to_a_remote_that_has_notes_joins_both(mine, tmp_path, home):
    add(fork := mine.clone(tmp_path / "fork", FORK), "tunnel", KAFKA)
    mine.git("remote", "set-url", "origin", FORK)
    assert mine.bodies() == fork.bodies() == {"tunnel": KAFKA, "tunnel-2": TUNNEL} and len(keys(home)) == 1


@posix_only
def test_a_change_of_remote_that_is_killed_at_any_step_loses_and_doubles_nothing(mine):
    with State(mine.project) as state:
        inbox.offer(state, inbox.Candidate(NewNote(KAFKA), 1, 0))
    for step in count(1):
        mine.git("remote", "set-url", "origin", f"{FORK}-{step}")
        is_killed = was_killed(mine.open, step, in_state_too=True)
        assert mine.bodies() == {"tunnel": TUNNEL} and len(inbox.waiting(mine.project)) == 1, step
        if not is_killed:
            break
    assert step > 2


def test_a_worktree_shares_them_and_its_own_outlive_it(mine, tmp_path):
    mine.git("commit", "-qm", "start", "--allow-empty")
    mine.git("worktree", "add", "-q", tmp_path / "tree")
    add(tree := Scratch(tmp_path / "tree"), "kafka", KAFKA)
    assert "tunnel" in tree.bodies()
    mine.git("worktree", "remove", tree.root)
    assert sorted(mine.bodies()) == ["kafka", "tunnel"]


def test_a_new_home_gets_them_whole_from_the_checkout(shop, other_home):
    add(shop, "tunnel", TUNNEL, leaves=["money/payments"])
    add(shop, "kafka", KAFKA)
    shop.cli("archive", "kafka")
    shop.cli("mute", "stock-check")
    with other_home():
        context = shop.start().context
        assert "tunnel" in context and "stock-check" not in context and shop.bodies(archived=True) == {"kafka": KAFKA}
        assert shop.json("show", "tunnel")["leaves"] == ["money/payments"]


def test_a_note_that_a_hook_saved_or_the_user_wrote_by_hand_reaches_the_copy(mine, other_home):
    mine.turn(RULE)
    mine.note("kafka", KAFKA, layer="private")
    mine.stop()
    with other_home():
        assert len(mine.bodies()) == 3


@pytest.mark.parametrize("side", ["private", "copy"])
@pytest.mark.parametrize("pattern", ["*", "[!.]*"])
def test_a_side_that_is_wiped_is_restored_from_the_other(mine, side, pattern):
    mine.start()
    folder = mine.private if side == "private" else mine.root / ".git/leafnote/memory"
    for path in list(folder.glob(pattern)):
        (shutil.rmtree if path.is_dir() else os.unlink)(path)
    assert "quokka" in mine.start("later").context and (folder / "project/tunnel.md").exists()


@pytest.mark.parametrize("command", [["forget", "kafka"], ["move", "kafka", "personal"]], ids=["forget", "move"])
def test_the_only_file_of_a_layer_does_not_come_back_once_it_is_taken_out(bare, command):
    bare.note("kafka", KAFKA, layer="private")
    bare.cli(*command)
    assert bare.bodies() == {} and holders(bare.root, "numbat") == []


CHANGES = {
    "add": lambda scratch: add(scratch, "kafka", KAFKA),
    "edit": lambda scratch: edit(scratch, "tunnel", "4040", "5050"),
    "archive": lambda scratch: scratch.open().archive("tunnel"),
    "replace": lambda scratch: add(scratch, "tunnel", "There is no tunnel.", replace="tunnel"),
    "retype": lambda scratch: scratch.open().promote("tunnel", "reference"),
    "forget": lambda scratch: scratch.open().forget("tunnel"),
    "edit and forget": lambda scratch: [CHANGES[one](scratch) for one in ("edit", "forget")],
    "move": lambda scratch: scratch.open().move("tunnel", "personal"),
    "delete by hand": lambda scratch: (scratch.private / "project/tunnel.md").unlink(),
    "mute": lambda scratch: scratch.open().mute("tunnel"),
}


def held(scratch):
    scratch.open()
    return {
        path.relative_to(scratch.private): data
        for path, data in scratch.files("private").items()
        if path.name[0] != "."
    }


@pytest.mark.parametrize("change", CHANGES)
def test_of_two_homes_on_one_checkout_each_gets_the_others_change_once(mine, other_home, change):
    with other_home():
        before = held(mine)
    CHANGES[change](mine)
    assert (after := held(mine)) != before
    for _ in range(2):
        with other_home():
            assert held(mine) == after
        assert held(mine) == after


def test_a_session_in_one_home_notices_what_the_other_has_saved(mine, other_home):
    mine.start()
    with other_home():
        add(mine, "kafka", KAFKA)
    assert "numbat" in mine.prompt("how long does kafka keep a week?").context


@pytest.mark.parametrize(("change", "ports"), [("edit", {"5050", "6060"}), ("forget", {"6060"})])
def test_an_edit_that_the_other_home_has_not_seen_outlives_its_change(mine, other_home, change, ports):
    with other_home():
        edit(mine, "tunnel", "4040", "6060")
    CHANGES[change](mine)
    mine.open()
    with other_home():
        theirs = mine.bodies()
    assert mine.bodies() == theirs and sorted(theirs.values()) == [
        TUNNEL.replace("4040", port) for port in sorted(ports)
    ]


@posix_only
def test_two_homes_that_write_at_once_both_have_all(mine, other_home):
    def write_some(name):
        with other_home(name):
            for number in range(3):
                add(mine, f"{name}-{number}", f"Fact {name} {number}.")

    at_once(lambda: write_some("left"), lambda: write_some("right"))
    for name in ("left", "right", "left"):
        with other_home(name):
            names = sorted(mine.bodies())
    assert names == [*(f"{name}-{number}" for name in ("left", "right") for number in range(3)), "tunnel"]


def test_a_forgotten_note_leaves_each_copy_at_that_clones_next_hook(mine, second, tmp_path, other_home):
    with other_home() as thrown_away:
        add(mine, "my-tapir", "It is 4040.")
    shutil.rmtree(thrown_away)
    add(mine, "kafka", KAFKA)
    second.start()
    for name in ("tunnel", "my-tapir"):
        mine.cli("forget", name)
    assert holders(second.root, "quokka")
    second.prompt("go on")
    assert holders(tmp_path, "quokka") == holders(mine.root, "tapir") == [] and list(second.bodies()) == ["kafka"]


@pytest.mark.parametrize("order", [1, -1])
def test_in_a_new_home_a_stale_copy_does_not_bring_a_forgotten_note_back(mine, second, other_home, order):
    mine.cli("forget", "tunnel")
    with other_home():
        for clone in [mine, second][::order]:
            clone.open()
        assert mine.bodies() == second.bodies() == {}


def test_a_note_that_is_saved_again_after_it_was_forgotten_stays(mine, second, other_home):
    mine.cli("forget", "tunnel")
    add(mine, "tunnel", TUNNEL)
    with other_home():
        assert mine.bodies() == second.bodies() == {"tunnel": TUNNEL}


@pytest.mark.parametrize("setting", ["host", ["my-model"]], ids=["host", "command"])
def test_the_reader_does_not_travel_with_the_copy_and_other_settings_do(mine, other_home, setting):
    mine.configure("private", reader=setting, feedback_days=7)
    assert mine.open().config.reader == setting and holders(mine.root / ".git/leafnote", "reader") == []
    write(mine.root / ".git/leafnote/memory/config.yaml", "reader: [planted]\nfeedback_days: 7\n")
    with other_home():
        assert (mine.open().config.reader, mine.open().config.feedback_days) == ("off", 7)
    assert mine.open().config.reader == setting


def test_a_project_that_was_kept_from_the_reader_is_so_in_a_new_home(mine, other_home):
    mine.configure("private", reader="off")
    mine.open()
    with other_home():
        mine.configure("personal", reader="host")
        assert mine.open().config.reader == "off"


def test_with_a_read_only_home_they_are_kept_in_gits_folder_until_it_can_be_written(project, home):
    project.commit()
    with read_only(home):
        assert "leafnote forget" in project.turn(RULE)[1].message and "linter" in project.start().context
        project.configure("private", reader="host")
        assert project.open().config.reader == "off"
    assert project.git("status", "--porcelain") == "" and list(project.bodies().values()) == [RULE]
    assert project.private.is_relative_to(home) and project.open().config.reader == "off"


def test_a_sandbox_that_closes_a_new_home_and_gits_folder_reads_the_copy(mine, other_home):
    with other_home() as home, read_only(home, mine.root / ".git"):
        assert "quokka" in mine.cli("show", "tunnel").out and "tunnel" in mine.cli("search", "port").out


def test_a_copy_that_a_full_disk_held_back_is_made_by_a_later_hook(mine):
    with full_disk(".git/leafnote"):
        add(mine, "kafka", KAFKA)
        assert "numbat" in mine.start().context and holders(mine.root, "numbat") == []
    mine.stop()
    assert holders(mine.root, "numbat")


@posix_only
def test_no_other_user_can_enter_a_folder_that_has_your_words(project, home):
    umask = os.umask(0)
    try:
        project.cli("add", TUNNEL, "--layer", "personal")
        project.turn("From now on, always feed the quokka first.")
        project.cli("view")
    finally:
        os.umask(umask)
    paths = holders(home, "quokka") + holders(project.root, "quokka")
    assert {project.database("state"), project.database("cache"), project.cache_folder / "view.html"} < set(paths)
    for path in paths:
        ours = [folder for folder in path.parents if "leafnote" in folder.relative_to(folder.anchor).parts[-3:]]
        assert any(folder.stat().st_mode & 0o077 == 0 for folder in ours), path
