"""The private, team and personal layers, as a user and an agent meet them."""

import shutil

import pytest

from leafnote.api import Memory
from support.scratch import RULE, STRIPE, Scratch, days_ago, frontmatter, holders, markdown, read, write

OWN = ["private", "personal"]
TUNNEL = "Stripe webhooks reach my laptop through a tunnel, quokka."


def layers(project, *options):
    return {note["name"]: note["layer"] for note in project.json("list", *options)}


def put(folder, name, body, type="project", age=0, **more):
    fields = {"name": name, "description": body.partition(",")[0], "type": type, "created": days_ago(age), **more}
    return write(folder / type / f"{name}.md", markdown({**fields, "tags": ["misc"]}, body))


def settled(project):
    project.start("first")
    project.commit()
    return project


@pytest.mark.parametrize("layer", OWN)
def test_a_note_of_your_own_is_recalled_and_triggers_and_git_sees_nothing(shop, layer):
    options = ["--leaf", "money/payments", "--command", "stripe listen", "--path", "hooks/**"]
    said = settled(shop).cli("add", TUNNEL, "--name", "tunnel", "--layer", layer, *options).out
    assert f"It is {layer}" in said
    assert "quokka" in shop.ask("do stripe webhooks reach my laptop through the tunnel?")
    assert "quokka" in shop.tool("Bash", command="stripe listen").held
    assert "quokka" in shop.tool("Read", file_path=str(shop.root / "hooks/a.py")).context
    assert shop.git("status", "--porcelain") == ""


@pytest.mark.parametrize("layer", OWN)
def test_curating_a_note_of_your_own_changes_nothing_that_git_sees(shop, layer):
    settled(shop).cli("add", TUNNEL, "--name", "tunnel", "--layer", layer)
    for command in (
        ["assign", "tunnel", "ops/warehouse"],
        ["promote", "tunnel"],
        ["archive", "tunnel"],
        ["restore", "tunnel"],
        ["add", "The tunnel is gone.", "--replace", "tunnel", "--name", "tunnel"],
        ["mute", "tunnel"],
        ["forget", "tunnel"],
    ):
        assert layers(shop).get("tunnel", layer) == layer
        shop.cli(*command)
        assert shop.git("status", "--porcelain") == "", command


@pytest.mark.parametrize("layer", OWN)
def test_a_note_of_your_own_keeps_its_leaf_when_the_leaf_is_renamed(shop, layer):
    shop.cli("add", TUNNEL, "--name", "tunnel", "--layer", layer, "--leaf", "money/payments")
    shop.cli("leaf", "move", "money/payments", "money/stripe")
    assert shop.json("show", "tunnel")["leaves"] == ["money/stripe"]
    assert "tunnel" not in read(shop.data / "assignments.json")


def test_each_command_says_the_layer(shop):
    shop.cli("add", TUNNEL, "--name", "tunnel", "--layer", "private")
    shop.ask("the tunnel to my laptop")
    for command in (["list"], ["search", "tunnel"], ["route", "laptop tunnel"], ["log"], ["show", "tunnel"]):
        assert "private" in shop.cli(*command).out, command
    assert [one["layer"] for one in shop.json("status")["layers"]] == ["private", "team"]
    assert layers(shop, "--layer", "private") == {"tunnel": "private"}


def test_a_page_that_git_could_commit_has_no_note_of_your_own(shop):
    shop.cli("add", TUNNEL, "--layer", "private")
    shop.cli("view", "--output", "page.html")
    assert "ocelot" in read(shop.root / "page.html") and "quokka" not in read(shop.root / "page.html")


def test_the_api_takes_a_layer(project):
    Memory(project.root).add(TUNNEL, name="tunnel", layer="personal")
    assert layers(project) == {"tunnel": "personal"}


def test_of_one_name_the_private_note_counts_then_the_teams_then_the_personal(project):
    animals = {project.private: "quokka", project.memory: "ocelot", project.personal: "marmot"}
    paths = [put(folder, "deploy", f"Deploy the canary with helm, {animal}.") for folder, animal in animals.items()]
    assert "marmot" in project.json("show", "deploy", "--layer", "personal")["body"]
    assert str(project.personal) in project.cli("doctor", check=False).out.replace(
        "~", str(project.personal.parents[2])
    )
    for path, animal in zip(paths, animals.values(), strict=True):
        context = project.ask("deploy the canary with helm")
        assert [word for word in animals.values() if word in context] == [animal]
        path.unlink()


def test_forget_does_not_take_the_teams_note_for_your_archived_one(project):
    project.note("deploy", "By pipeline.")
    project.cli("add", "By hand.", "--name", "deploy", "--layer", "private")
    project.cli("archive", "deploy")
    project.cli("forget", "deploy", check=False)
    assert project.names() == ["deploy"]


def test_a_note_that_is_sought_in_the_wrong_layer_is_named_with_its_own(shop):
    assert "team" in shop.cli("archive", "stock-check", "--layer", "private", check=False).err


def test_a_setting_comes_from_the_first_layer_that_states_it(project):
    for days, layer in enumerate(("personal", "team", "private"), 1):
        project.configure(layer, feedback_days=days)
        assert project.open().config.feedback_days == days


@pytest.mark.parametrize(
    ("personal", "team", "private", "counts"),
    [
        ("off", "auto", None, "off"),
        ("off", "hint", None, "off"),
        (None, "auto", "hint", "hint"),
        ("auto", "off", "auto", "off"),
        ("off", "hint", "auto", "hint"),
        ("off", "auto", "auto", "auto"),
    ],
)
def test_on_capture_the_team_can_be_more_careful_than_you_and_never_less(project, personal, team, private, counts):
    for layer, mode in {"personal": personal, "team": team, "private": private}.items():
        project.configure(layer, capture=mode)
    prompt, _ = project.turn(RULE)
    assert (bool(prompt.context), bool(project.all_notes())) == (counts != "off", counts == "auto")


def test_each_layer_has_its_own_caps(project):
    write(project.private / "config.yaml", "caps: {project: 1}\n")
    for layer in ("team", "private"):
        project.cli("add", "Payouts run on Mondays.", "--type", "project", "--name", f"{layer}-1", "--layer", layer)
        project.cli("add", "Kafka keeps a week.", "--type", "project", "--name", f"{layer}-2", "--layer", layer)
    assert sorted(layers(project)) == ["private-2", "team-1", "team-2"]


@pytest.mark.parametrize("layer", OWN)
def test_a_note_of_your_own_expires_whatever_git_is_doing(project, layer):
    settled(project).git("switch", "--detach")
    folder = project.folder(layer)
    put(folder, "squash", "Squash before merging, quokka.", "feedback", age=200)
    reply = project.start()
    assert "squash" in reply.message and "squash" not in reply.context
    assert (folder / "feedback/_archive/squash.md").exists()


@pytest.mark.parametrize("layer", OWN)
def test_a_secret_reaches_no_layer(project, tmp_path, layer):
    project.cli("add", "For staging use DB_PASSWORD=Zq7xK2mP9wLr", "--layer", layer)
    assert holders(tmp_path, "Zq7xK2mP9wLr") == []


def test_the_start_has_each_index_and_your_preferences_whole(shop):
    put(shop.private, "tunnel", TUNNEL)
    put(shop.private, "tabs", "Indent with tabs, wombat.", "user")
    put(shop.personal, "editor", "My editor is helix, axolotl.", "reference")
    put(shop.personal, "german", "Reply in German, narwhal.", "user")
    context = shop.start().context
    assert context.index("tunnel.md") < context.index("stripe-webhooks.md") < context.index("editor.md")
    assert all(word in context for word in ("private notes", "personal notes", "outrank them", "wombat", "narwhal"))
    assert "quokka" not in context and "axolotl" not in context


def test_a_personal_preference_follows_you_under_another_git_name(project):
    project.cli("add", "Reply in German, narwhal.", "--type", "user", "--layer", "personal")
    project.git("config", "user.name", "dev at work")
    assert "narwhal" in project.start().context


def test_the_personal_layer_follows_xdg_config_home(project, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "dotfiles"))
    project.cli("add", TUNNEL, "--name", "tunnel", "--layer", "personal")
    assert (tmp_path / "dotfiles/leafnote/memory/feedback/tunnel.md").exists()


def test_the_personal_layer_may_be_a_link_into_your_dotfiles(project, tmp_path):
    put(tmp_path / "dotfiles", "german", "Reply in German, narwhal.", "user")
    project.personal.parent.mkdir(parents=True, exist_ok=True)
    project.personal.symlink_to(tmp_path / "dotfiles")
    project.cli("add", TUNNEL, "--layer", "personal")
    assert "narwhal" in project.start().context


@pytest.mark.parametrize("has_git", [True, False])
def test_a_personal_layer_alone_recalls_and_learns_and_leaves_the_working_tree_alone(bare, has_git):
    if not has_git:
        shutil.rmtree(bare.root / ".git")
    bare.cli("add", TUNNEL, "--layer", "personal")
    assert "quokka" in bare.ask("do stripe webhooks reach my laptop through the tunnel?")
    assert "leafnote add" in bare.turn(RULE)[0].context
    assert list(layers(bare).values()) == ["private", "personal"]
    assert [path.name for path in bare.root.iterdir()] == [".git"] * has_git


def test_a_personal_layer_alone_names_no_index_that_is_missing(bare):
    put(bare.personal, "tunnel", TUNNEL)
    context = bare.start().context
    assert "tunnel" in context and bare.shown(bare.private) not in context and ".agent/" not in context


def test_muting_a_rule_where_there_is_only_a_tree_does_not_switch_capture_on(bare):
    bare.tree({"money/payments": "Stripe."}, {}, at=bare.root / "memory/v3/data")
    write(bare.root / "AGENTS.md", "## Tabs\n\nIndent with tabs.\n")
    bare.cli("mute", "AGENTS.md")
    bare.turn(RULE)
    assert bare.all_notes() == []


def test_init_private_leaves_git_clean_and_everything_goes_there(bare):
    write(bare.root / "app.py", "")
    bare.commit()
    bare.cli("init", "--private")
    bare.turn(RULE)
    bare.cli("add", "Payouts run on Mondays.")
    bare.cli("leaf", "add", "money/payments", "Stripe webhooks and refunds.")
    assert list(layers(bare).values()) == ["private", "private"]
    assert "All is well" in bare.cli("doctor").out
    assert bare.git("status", "--porcelain") == "" and not (bare.root / ".agent").exists()


def test_after_init_private_beside_a_team_layer_a_captured_rule_is_private(project):
    settled(project).cli("init", "--private")
    project.turn(RULE)
    assert list(layers(project).values()) == ["private"] and project.git("status", "--porcelain") == ""


def test_private_notes_stay_when_the_team_takes_leafnote_up(bare):
    bare.cli("init", "--private")
    bare.cli("add", TUNNEL, "--name", "tunnel", "--leaf", "code/testing")
    bare.cli("init")
    bare.cli("add", "Payouts run on Mondays.", "--name", "payouts")
    assert layers(bare) == {"tunnel": "private", "payouts": "team"}
    assert bare.json("show", "tunnel")["leaves"] == ["code/testing"]


def test_with_no_git_a_private_note_stays_out_of_a_later_repository(tmp_path):
    plain = Scratch(tmp_path / "plain")
    plain.cli("init")
    plain.cli("add", TUNNEL, "--name", "tunnel", "--layer", "private")
    assert plain.names("private") == ["tunnel"] and "tunnel" in plain.start().context
    plain.git("init", "-q")
    plain.commit()
    assert plain.git("grep", "-il", "tunnel", check=False) == ""
    assert "tunnel" in plain.start("later").context


@pytest.mark.parametrize("prompt", [RULE, "From now on, always reply to me in German.", "以后都用中文回复我。"])
def test_an_automatic_note_is_private_and_the_command_that_is_given_shares_it(project, prompt):
    _, stop = settled(project).turn(prompt)
    assert list(layers(project).values()) == ["private"] and project.git("status", "--porcelain") == ""
    project.cli(*stop.message.partition("share it with the team: leafnote ")[2].split())
    assert list(layers(project).values()) == ["team"]


@pytest.mark.parametrize(
    ("options", "layer", "author"),
    [([], "private", None), (["--layer", "personal"], "personal", None), (["--layer", "team"], "team", "dev")],
)
def test_a_preference_is_private_unless_asked_and_has_an_author_only_for_the_team(project, options, layer, author):
    project.cli("add", "Reply in German.", "--type", "user", *options)
    [path] = project.notes(layer)
    assert frontmatter(path).get("metadata", {}).get("author") == author


@pytest.mark.parametrize("layer", ["team", "personal"])
def test_no_setting_makes_a_hook_save_to_another_layer(project, layer):
    project.configure(automatic_notes=layer)
    project.turn(RULE)
    assert list(layers(project).values()) == ["private"] and "automatic_notes" in project.start("later").message


@pytest.mark.parametrize("layer", OWN)
def test_a_rule_that_you_keep_in_your_own_layer_is_not_saved_twice(project, layer):
    project.prompt(RULE)
    project.cli("add", "Run the linter before each commit.", "--layer", layer)
    project.stop()
    project.turn("From now on, run the linter before each commit.")
    assert list(layers(project).values()) == [layer]


DAMAGE = {
    "a file in place of the folder": ("", "oops"),
    "settings": ("config.yaml", "caps: [\n"),
    "index": ("MEMORY.md", b"\xff\xfe\x00"),
    "note": ("project/broken.md", b"\xff\xfe\x00"),
    "assignments": ("v3/data/assignments.json", "{"),
}


@pytest.mark.parametrize("layer", OWN)
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_layer_is_named_and_the_others_go_on(shop, layer, damage):
    file, content = DAMAGE[damage]
    named = shop.shown(write(shop.folder(layer) / file, content))
    assert named in shop.start().message and "ocelot" in shop.prompt(STRIPE).context
    assert named in shop.cli("doctor", check=False).out
    # Settings that cannot be read may have said to save nothing.
    can_save = damage != "settings" and (layer, file) != ("private", "")
    assert "leafnote add" in shop.turn(RULE)[0].context
    assert len(shop.notes()) == 3 and ("run-linter-commit" in shop.names("private")) == can_save


@pytest.mark.parametrize("layer", ["team", *OWN])
def test_forget_leaves_no_copy_on_this_machine(project, tmp_path, layer):
    project.cli("add", TUNNEL, "--name", "tunnel", "--layer", layer)
    project.turn(f"is it true that {TUNNEL}")
    project.cli("view")
    project.cli("forget", "tunnel")
    assert holders(tmp_path, "quokka") == []


@pytest.mark.parametrize("layer", OWN)
def test_forget_leaves_no_copy_in_another_worktree(project, tmp_path, layer):
    settled(project).git("worktree", "add", "-q", tmp_path / "tree")
    project.cli("add", TUNNEL, "--name", "tunnel", "--layer", layer)
    assert "quokka" in Scratch(tmp_path / "tree").start().context
    project.cli("forget", "tunnel")
    assert holders(tmp_path, "quokka") == []


@pytest.mark.parametrize(("options", "layer"), [([], "private"), (["--layer", "team"], "team")])
def test_a_preference_that_replaces_a_teams_note_is_private_unless_the_command_says_team(project, options, layer):
    project.cli("add", "Reviews are on Mondays.", "--name", "reviews", "--cue", "pull request")
    added = project.json("add", "I am off on Mondays, quokka.", "--type", "user", "--replace", "reviews", *options)
    assert (added["layer"], added["replaced"]) == (layer, "reviews") and layers(project) == {added["name"]: layer}
    assert project.json("show", added["name"])["cues"] == ["pull request"]
    assert bool(holders(project.memory, "quokka")) == (layer == "team")


def test_a_name_that_nobody_chose_hides_no_note_of_another_layer(project):
    names = [project.json("add", TUNNEL, "--layer", layer)["name"] for layer in ("team", "private")]
    assert layers(project) == dict(zip(names, ("team", "private"), strict=True)) and names[0] != names[1]
