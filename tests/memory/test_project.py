import os

import pytest

from leafnote.memory.project import project_at
from support.scratch import STRIPE, Scratch, write


def test_the_nearest_memory_above_is_found(project):
    (deep := project.root / "a/b").mkdir(parents=True)
    assert project_at(str(deep)).root == str(project.root)
    (project.root / "a/.agent/memory").mkdir(parents=True)
    assert project_at(str(deep)).root == str(project.root / "a")


def test_the_search_stops_at_the_git_root(project):
    inner = Scratch(project.root / "vendor/library")
    inner.git("init", "-q")
    assert project_at(str(inner.root)).folders == []


def test_the_search_never_climbs_into_the_home_folder(home):
    (home / ".agent/memory").mkdir(parents=True)
    (home / "code").mkdir()
    assert project_at(str(home / "code")).folders == []


def test_a_tree_alone_gives_recall_and_creates_nothing(bare):
    bare.tree({"money/payments": "Stripe webhooks, refunds and payouts."}, {}, at=bare.root / "memory/v3/data")
    assert "leafnote init" in bare.start().context
    assert "refunds and payouts" in bare.prompt(STRIPE).context
    assert bare.prompt("From now on, always use tabs.").context == bare.stop().message == ""
    assert not (bare.root / ".agent").exists()


@pytest.mark.parametrize("folder", [".agent", ".agent/memory/v3"])
def test_the_project_is_found_from_inside_its_memory(project, folder):
    assert project_at(str(project.root / folder)).root == str(project.root)


def key_of(scratch, url, remote="origin"):
    write(scratch.root / ".git/config", f'[remote "{remote}"]\n\turl = {url}\n')
    return scratch.project.key


@pytest.mark.parametrize(
    "urls",
    [
        [
            "https://github.com/acme/shop",
            "https://github.com/Acme/Shop.git/",
            "https://dev:ghp_token@github.com/acme/shop.git",
            "git@github.com:acme/shop.git",
            "github.com:/acme/shop",
            "ssh://git@ssh.github.com:443/acme/shop.git",
            "git://github.com/acme/shop",
        ],
        ["https://git.example.com:8443/scm/pay/shop.git", "ssh://git@git.example.com:7999/pay/shop.git"],
        ["https://acme@dev.azure.com/acme/pay/_git/shop", "git@ssh.dev.azure.com:v3/acme/pay/shop"],
        ["https://gitee.com/团队/商店.git", "git@gitee.com:团队/商店.git"],
    ],
    ids=["github", "bitbucket", "azure", "chinese"],
)
def test_every_address_of_one_repository_has_one_key_without_its_credentials(plain, urls):
    [key] = {key_of(plain, url) for url in urls}
    assert "@" not in key and "token" not in key and key.endswith(("shop", "商店"))


def test_a_local_remote_has_one_key_however_its_path_is_written(plain):
    origin = (plain.root.parent / "origin.git").as_posix()
    assert len({key_of(plain, url) for url in (origin, f"file://{origin}", "../origin.git", f"{origin}/")}) == 1


def test_no_other_repository_has_the_same_key_and_each_is_one_file_name(plain):
    urls = [
        *(
            f"https://github.com/{path}"
            for path in ("acme/shop", "acme+shop", "acme%2b%shop", "acme-shop", "acme/shop2")
        ),
        *("https://gitlab.com/acme/shop", "https://gitlab.com/v3/acme/shop", "/github.com/acme/shop"),
        *(f"https://other.example{trick}github.com/acme/shop" for trick in ("/x://", "?@", "#@", "/@", "/../")),
        "another.example:x://github.com/acme/shop",
        *(f"https://example.com/{word * 200}{end}/{word * 40}" for word in "a店" for end in "12"),
        *("https://../..", "..:x"),
    ]
    keys = [key_of(plain, url) for url in urls]
    assert len(set(keys)) == len(urls)
    assert all(os.path.basename(key) == key and key[0] != "." and len(key.encode()) < 200 for key in keys)


def test_origin_gives_the_key_and_else_the_first_remote(plain):
    alone = key_of(plain, "git@github.com:acme/shop", remote="upstream")
    with open(plain.root / ".git/config", "a") as config:
        config.write('[remote "origin"]\n\turl = git@github.com:dev/shop\n')
    assert (alone, plain.project.key) == ("github.com+acme+shop", "github.com+dev+shop")


@pytest.mark.skipif(os.name == "nt", reason="the paths are too long for Windows")
def test_projects_at_long_chinese_paths_keep_their_notes_apart(tmp_path):
    one, other = (Scratch(tmp_path / name / ("很长的目录" * 15) / "商店") for name in ("甲", "乙"))
    one.cli("add", "隧道在 4040 端口。", "--name", "tunnel", "--layer", "private")
    assert list(one.bodies()) == ["tunnel"] and other.bodies() == {}


def test_a_relative_xdg_folder_does_not_lead_into_the_project(plain, home, monkeypatch):
    for kind in ("DATA", "STATE", "CACHE", "CONFIG"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", "here")
    folders = (plain.private, plain.state_folder, plain.cache_folder, plain.project.personal.folder)
    assert all(str(folder).startswith(str(home)) for folder in folders)
