"""`move`, `mute` and `unmute`."""

import itertools
import os
from unittest import mock

import pytest

from support.scratch import RULE, STRIPE, Scratch, read, write

TUNNEL = "Stripe webhooks reach my laptop through a tunnel, quokka."
OPTIONS = ["--name", "tunnel", "--leaf", "money/payments", "--leaf", "ops/warehouse", "--command", "stripe listen"]
MOVES = list(itertools.permutations(["team", "private", "personal"], 2))
HAND_WRITTEN = "---\r\n# mine\r\nName: A title\r\ncolour:   red\r\n---\r\n\r\n\t{}  \r\n\r\nNo line end"
FACTS = ["Password hashing moved to libsodium23 in March.", "密码策略是 NIST800-63B。"]
NOT_FOR_THE_TEAM = ["Staging has DB_PASSWORD=Zq7xK2mP9wLr", "Ask <private>Dana, at home</private> first."]


class Killed(BaseException):
    pass


def copies(project, name):
    return [note.layer for note in project.open().notes if note.name == name]


def committable(project, word):
    return project.git("grep", "--untracked", "-l", word, check=False).split()


def test_a_note_keeps_its_text_leaves_and_triggers_through_every_layer(shop):
    shop.cli("add", TUNNEL, *OPTIONS)
    text = read(shop.memory / "feedback/tunnel.md")
    for layer in ("private", "personal", "team", "personal", "private", "team"):
        said = shop.cli("move", "tunnel", layer).out
        assert layer in said and copies(shop, "tunnel") == [layer]
        assert sorted(shop.json("show", "tunnel")["leaves"]) == ["money/payments", "ops/warehouse"]
        assert bool(committable(shop, "tunnel")) == (layer == "team")
    assert read(shop.memory / "feedback/tunnel.md") == text
    assert "quokka" in shop.tool("Bash", command="stripe listen").held


@pytest.mark.parametrize(("source", "target"), MOVES)
def test_a_move_keeps_the_file_byte_for_byte(project, source, target):
    text = "\n".join(FACTS + NOT_FOR_THE_TEAM * (target != "team"))
    old = write(project.folder(source) / "project/fact.md", HAND_WRITTEN.format(text))
    project.cli("move", "fact", target)
    assert read(project.folder(target) / "project/fact.md") == HAND_WRITTEN.format(text) and not old.exists()


@pytest.mark.parametrize("source", ["private", "personal"])
@pytest.mark.parametrize("text", NOT_FOR_THE_TEAM)
@pytest.mark.parametrize(
    ("file", "form"),
    [
        ("project/fact.md", "{}"),
        ("project/fact.md", "---\nmetadata:\n  remark: {}\n---\nBody."),
        ("MEMORY.md", "## project\n\n- [Fact](project/fact.md) — {}\n"),
    ],
    ids=["body", "field", "index line"],
)
def test_a_move_to_the_team_that_would_expose_a_secret_is_refused(project, source, text, file, form):
    project.note("fact", "Body.", layer=source)
    path = write(project.folder(source) / file, form.format(text))
    before = project.files()
    done = project.cli("move", "fact", "team", check=False)
    assert done.code == 1 and "the team would get" in done.err and "leafnote edit fact" in done.err
    assert project.files() == before and read(path) == form.format(text) and project.names(source) == ["fact"]


def test_several_notes_move_at_once_unless_one_is_misspelt(shop):
    assert shop.cli("move", "stock-check", "stripe-webhoks", "private", check=False).code == 1
    assert shop.names("private") == []
    moved = shop.json("move", "stock-check", "stripe-webhooks", "private")
    assert [note["name"] for note in moved] == shop.names("private") == ["stock-check", "stripe-webhooks"]


def test_a_hand_written_index_line_moves_with_its_note(shop):
    shop.start()
    write(shop.memory / "MEMORY.md", shop.index().replace("Stripe webhooks arrive twice", "my own words"))
    shop.cli("move", "stripe-webhooks", "private")
    assert "my own words" in shop.index("private") and "my own words" not in shop.index()


@pytest.mark.parametrize("other", ["project/deploy.md", "reference/deploy.md", "project/Deploy.md"])
def test_a_move_never_overwrites(project, other):
    ours, theirs = project.note("deploy", "By pipeline."), write(project.personal / other, "By hand.\n")
    done = project.cli("move", "deploy", "personal", check=False)
    assert done.code == 1 and other in done.err
    assert "By pipeline" in read(ours) and read(theirs) == "By hand.\n"


def test_a_move_never_overwrites_a_file_that_cannot_be_read(project):
    project.note("deploy", "By pipeline.")
    theirs = write(project.private / "project/deploy.md", b"\xff\xfe\x00")
    assert project.cli("move", "deploy", "private", check=False).code == 1
    assert theirs.read_bytes() == b"\xff\xfe\x00" and project.names() == ["deploy"]


def test_a_namesake_with_the_same_text_and_no_triggers_does_not_swallow_the_note(project):
    project.cli("add", "Deploy by pipeline.", "--name", "deploy", "--layer", "private")
    project.cli("add", "Deploy by pipeline.", "--name", "deploy", "--command", "helm upgrade")
    project.cli("move", "deploy", "private", check=False)
    assert any("helm upgrade" in read(path) for path in project.all_notes())


def test_a_move_into_a_full_layer_says_what_made_room(project):
    write(project.private / "config.yaml", "caps: {project: 1}\n")
    project.cli("add", "Kafka keeps a week.", "--name", "kafka", "--type", "project", "--layer", "private")
    project.note("deploy", "By pipeline.")
    assert "kafka" in project.cli("move", "deploy", "private").out
    assert (project.private / "project/_archive/kafka.md").exists()


def test_a_preference_that_moves_to_the_team_stays_its_authors(project):
    project.cli("add", "Reply in German, narwhal.", "--name", "german", "--type", "user", "--layer", "personal")
    project.cli("move", "german", "team")
    assert "narwhal" in project.start("mine").context
    project.git("config", "user.name", "teammate")
    assert "narwhal" not in project.start("theirs").context


def test_there_is_no_moving_to_a_team_that_has_no_memory(bare):
    bare.cli("add", TUNNEL, "--name", "tunnel", "--layer", "private")
    done = bare.cli("move", "tunnel", "team", check=False)
    assert done.code == 1 and "init" in done.err and bare.git("status", "--porcelain") == ""


@pytest.mark.parametrize(("source", "target"), [("team", "private"), ("personal", "team")])
def test_a_move_that_is_killed_at_any_write_keeps_the_note_and_can_be_repeated(shop, source, target):
    for fatal in itertools.count():
        shop.cli("add", TUNNEL, *OPTIONS, "--layer", source)
        writes = itertools.count()

        def mortal(write, writes=writes, fatal=fatal):
            def call(path, *more, **options):
                if next(writes) >= fatal:  # A dead process does not clean up either.
                    raise Killed
                return write(path, *more, **options)

            return call

        try:
            with mock.patch.multiple(
                os, **{name: mortal(getattr(os, name)) for name in ("replace", "rename", "unlink")}
            ):
                shop.cli("move", "tunnel", target)
        except Killed:
            assert shop.open().find("tunnel").body == TUNNEL
        else:
            break
        if source in copies(shop, "tunnel"):
            shop.cli("move", "tunnel", target)
        memory = shop.open()
        assert copies(shop, "tunnel") == [target] and len(memory.leaves_of(memory.find("tunnel"))) == 2
        memory.forget("tunnel")
    assert fatal >= 5


def test_a_muted_note_reaches_you_in_no_way_and_the_team_in_every_way(shop, tmp_path, other_home):
    shop.cli("add", TUNNEL, *OPTIONS, "--path", "hooks/**")
    shop.commit()
    shop.git("clone", "-q", ".", tmp_path / "teammate")

    def given(project):
        session = project.new_session()
        texts = [
            project.start(session + "-start").context,
            project.prompt("do stripe webhooks reach my laptop through the tunnel?", session).context,
            project.tool("Bash", session, command="stripe listen").held,
            project.tool("Read", session, file_path=str(project.root / "hooks/a.py")).context,
        ]
        return ["tunnel" in text for text in texts]

    shop.cli("mute", "tunnel")
    assert not any(given(shop))
    with other_home():
        assert all(given(Scratch(tmp_path / "teammate")))
    assert shop.git("status", "--porcelain") == "" and shop.json("status")["muted"] == ["tunnel"]
    shop.cli("unmute", "tunnel")
    assert all(given(shop))


def test_a_muted_core_note_leaves_the_start_and_stays_in_the_teams_index(shop):
    shop.cli("mute", "short-answers")
    assert "marmot" not in shop.start().context and "short-answers" in shop.index()


def test_a_mute_holds_in_a_worktree_and_outlives_the_cache(shop, tmp_path):
    shop.commit()
    shop.cli("mute", "stripe-webhooks")
    shop.git("worktree", "add", "-q", tmp_path / "tree")
    shop.delete_derived_files()
    assert "ocelot" not in shop.ask(STRIPE) + Scratch(tmp_path / "tree").ask(STRIPE)


def test_a_session_is_told_when_a_note_that_it_has_is_muted(shop):
    assert "ocelot" in shop.prompt(STRIPE).context
    shop.cli("mute", "stripe-webhooks")
    assert "no longer applies" in shop.prompt("go on").context


def test_saying_a_muted_rule_saves_no_second_copy(project):
    project.cli("add", RULE, "--name", "lint")
    project.cli("mute", "lint")
    project.turn(RULE)
    assert [path.stem for path in project.all_notes()] == ["lint"]


def test_a_new_note_does_not_inherit_the_mute_of_a_forgotten_one(project):
    project.note("tunnel", "There is none.")
    project.cli("mute", "tunnel")
    project.cli("forget", "tunnel")
    project.cli("add", TUNNEL, "--name", "tunnel")
    assert "quokka" in project.start().context


@pytest.mark.parametrize("command", ["mute", "unmute"])
def test_a_misspelt_name_gets_the_right_one(shop, command):
    done = shop.cli(command, "stripe-webhook", check=False)
    assert done.code == 1 and "stripe-webhooks" in done.err
