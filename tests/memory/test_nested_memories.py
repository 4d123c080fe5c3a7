"""Monorepos, submodules and worktrees."""

import shutil

import pytest

from support.scratch import RULE, STRIPE, Scratch, write

GRPC = "what deadline does a gRPC client call get?"


@pytest.fixture
def api(shop):
    """A service of the shop, with a memory of its own."""
    service = Scratch(shop.root / "services/api")
    triggers = {"paths": ["proto/**"], "commands": ["buf generate"]}
    body = "Two seconds, as in `client/dial.go`, narwhal."
    service.note("deadlines", body, description="Every gRPC client call sets a deadline", metadata=triggers)
    return service


@pytest.fixture
def library(shop, tmp_path):
    origin = Scratch(tmp_path / "library")
    origin.git("init", "-q")
    write(origin.root / "a.txt", "a")
    origin.commit()
    shop.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", origin.root, "libs/library")
    return Scratch(shop.root / "libs/library")


def opens(project, path):
    return project.tool("Read", project.new_session(), file_path=str(path)).context


def worktree(project, folder):
    project.commit()
    project.git("worktree", "add", "-q", folder)
    return Scratch(folder)


def test_both_memories_are_routed_from_either_folder(shop, api):
    for where in (shop, api, Scratch(api.root / "client")):
        assert "ocelot" in where.ask(STRIPE) and "narwhal" in where.ask(GRPC)


def test_the_start_has_the_memories_at_and_above_the_session(shop, api):
    below, above = api.start().context, shop.start().context
    assert below.index("deadlines") < below.index("stripe-webhooks") and "marmot" in below
    assert "deadlines" not in above


def test_a_note_is_shown_with_a_path_that_opens_from_the_session(shop, api):
    assert "services/api/.agent/memory/project/deadlines.md" in shop.ask(GRPC)
    assert "../../.agent/memory/project/stripe-webhooks.md" in api.ask(STRIPE)


def test_paths_start_from_each_notes_own_folder(shop, api):
    shop.note("ci", "Pin each action, wombat.", metadata={"paths": ["services/*/ci.yaml"]})
    for where in (shop, api):
        assert "narwhal" in opens(where, api.root / "proto/a.proto") and not opens(where, shop.root / "proto/a.proto")
        assert "deadlines" in opens(where, api.root / "client/dial.go")
        assert "wombat" in opens(where, api.root / "ci.yaml")


def test_the_roots_commands_are_held_in_a_nested_folder(shop, api):
    shop.note("no-force", "Never force, wombat.", metadata={"commands": ["git push --force"]})
    assert "wombat" in api.tool("Bash", command="git push --force").held


def test_of_one_name_the_nearest_counts_and_the_root_still_reaches_both(shop, api):
    shop.note("deadlines", "Invoices are due in thirty days, wombat.", description="Invoice payment terms")
    assert "narwhal" in api.json("show", "deadlines")["body"] and "wombat" in shop.json("show", "deadlines")["body"]
    assert "narwhal" in shop.ask(GRPC)


def test_the_nearest_setting_counts_and_one_below_does_not(shop, api):
    api.configure(capture="off")
    api.turn(RULE)
    assert len(shop.all_notes()) == 3 and api.names() == ["deadlines"]
    shop.turn(RULE)
    assert len(shop.notes("private")) == 1


def test_add_goes_to_the_nearest_memory_and_archive_finds_any(shop, api):
    api.cli("add", "Regenerate the stubs.", "--name", "stubs")
    shop.cli("archive", "deadlines")
    api.cli("archive", "stock-check")
    assert api.names() == ["stubs"] and "stock-check" not in shop.names()


@pytest.mark.parametrize("muted_from_root", [True, False])
def test_a_mute_holds_from_either_folder(shop, api, muted_from_root):
    (shop if muted_from_root else api).cli("mute", "deadlines")
    assert "narwhal" not in shop.ask(GRPC) + api.ask(GRPC)


def test_a_nested_note_that_moves_still_governs_its_own_files(shop, api):
    api.cli("move", "deadlines", "private")
    assert "narwhal" in opens(api, api.root / "proto/a.proto")


def test_a_private_path_that_is_given_in_a_nested_folder_fires_there(shop, api):
    api.cli("add", "Ask Dana first, wombat.", "--layer", "private", "--path", "client/**")
    assert "wombat" in opens(api, api.root / "client/pool.go")


def test_a_new_nested_memory_is_found_by_the_next_start(shop):
    shop.start()
    Scratch(shop.root / "web").note("deadlines", "Two seconds, narwhal.", description=GRPC)
    assert "narwhal" not in shop.prompt(GRPC).context
    shop.start("later", part=4)  # The last part searches.
    assert "narwhal" in shop.ask(GRPC)


def test_a_nested_memory_that_is_removed_is_missed_at_once(shop, api):
    shop.start()
    shutil.rmtree(api.root)
    reply = shop.prompt(GRPC)
    assert "narwhal" not in reply.context and reply.message == ""


@pytest.mark.parametrize("folder", ["node_modules/pkg", "vendor/pkg", "build/pkg"])
def test_a_vendored_or_ignored_memory_is_not_read(shop, folder):
    write(shop.root / ".gitignore", "build/\n")
    Scratch(shop.root / folder).note("deadlines", "Two seconds, narwhal.", description=GRPC)
    assert "narwhal" not in shop.ask(GRPC)


def test_a_root_with_no_memory_still_routes_those_below(bare):
    Scratch(bare.root / "web").note("deadlines", "Two seconds, narwhal.", description=GRPC)
    bare.cli("add", "Reply in German.", "--layer", "personal")
    assert "narwhal" in bare.ask(GRPC)


def test_a_submodule_uses_the_memory_around_it(shop, library):
    library.cli("add", "Rebuild after each bump.", "--name", "rebuild")
    library.turn(RULE)
    assert "ocelot" in library.ask(STRIPE) and len(shop.notes()) == 4 and len(shop.notes("private")) == 1
    assert library.git("status", "--porcelain", "--ignored") == ""


def test_a_submodule_with_a_memory_keeps_to_its_own(shop, library):
    library.note("rebuild", "Rebuild after each bump.")
    library.cli("add", "Tag each release.")
    assert len(library.notes()) == 2 and "ocelot" not in library.ask(STRIPE)


def test_a_private_note_in_a_submodule_does_not_cut_it_off(shop, library):
    library.cli("add", "My fork is called mine.", "--name", "fork", "--layer", "private")
    assert "ocelot" in library.ask(STRIPE) and "fork" in library.start().context


def test_a_separate_repository_inside_the_project_gets_nothing(shop):
    inner = Scratch(shop.root / "scratch/other")
    inner.git("init", "-q")
    assert inner.cli("list", check=False).code == 1


@pytest.mark.parametrize("ignored_in", [".gitignore", ".git/info/exclude"])
@pytest.mark.parametrize("place", ["tree", "my project/.claude/worktrees/tree"])
def test_a_worktree_shares_an_ignored_memory_and_its_notes_outlive_it(shop, tmp_path, ignored_in, place):
    write(shop.root / ignored_in, ".agent/\n")
    tree = worktree(shop, tmp_path / place)
    shop.note("schema", "Never edit an applied one, wombat.", metadata={"paths": ["db/**"]})
    tree.cli("add", "Deploy by hand.")
    tree.turn(RULE)
    assert "ocelot" in tree.ask(STRIPE) and "wombat" in opens(tree, tree.root / "db/1.sql")
    shop.git("worktree", "remove", tree.root)
    assert len(shop.notes()) == 5 and len(shop.notes("private")) == 1


def test_a_worktree_of_a_committed_memory_has_its_own_and_shares_the_private_one(shop, tmp_path):
    tree = worktree(shop, tmp_path / "tree")
    tree.cli("add", "Deploy by hand.", "--name", "by-hand")
    tree.cli("add", "My tunnel is on port 4040.", "--name", "tunnel", "--layer", "private")
    context = shop.start().context
    assert "by-hand" in tree.names() and "by-hand" not in context and "tunnel" in context
