import pytest

from leafnote.memory.project import find_project
from support.scratch import STRIPE, Scratch


def test_the_nearest_memory_above_is_found(project):
    (deep := project.root / "a/b").mkdir(parents=True)
    assert find_project(str(deep)).root == str(project.root)
    (project.root / "a/.agent/memory").mkdir(parents=True)
    assert find_project(str(deep)).root == str(project.root / "a")


def test_the_search_stops_at_the_git_root(project):
    inner = Scratch(project.root / "vendor/library")
    inner.git("init", "-q")
    assert find_project(str(inner.root)) is None


def test_the_search_never_climbs_into_the_home_folder(home):
    (home / ".agent/memory").mkdir(parents=True)
    (home / "code").mkdir()
    assert find_project(str(home / "code")) is None


def test_a_tree_alone_gives_recall_and_creates_nothing(bare):
    bare.tree({"money/payments": "Stripe webhooks, refunds and payouts."}, {}, at=bare.root / "memory/v3/data")
    assert "leafnote init" in bare.start().context
    assert "refunds and payouts" in bare.prompt(STRIPE).context
    assert bare.prompt("From now on, always use tabs.").context == bare.stop().message == ""
    assert not (bare.root / ".agent").exists()


@pytest.mark.parametrize("folder", [".agent", ".agent/memory/v3"])
def test_the_project_is_found_from_inside_its_memory(project, folder):
    assert find_project(str(project.root / folder)).root == str(project.root)
