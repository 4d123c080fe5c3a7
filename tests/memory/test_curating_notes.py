import shlex
import sys

import pytest

from support.scratch import days_ago, frontmatter, read, write


@pytest.fixture
def memory(bare):
    bare.note("rule", "A marmot.", "feedback", source="auto", expires=days_ago(-5))
    bare.tree({"a/b": "Label."}, {"rule": ["a/b"]})
    write(bare.memory / "MEMORY.md", "## feedback\n\n- [My title](feedback/rule.md) — my words\n  and more\n")
    return bare


def test_restore_undoes_archive(memory):
    before = read(memory.memory / "feedback/rule.md")
    memory.cli("archive", ".agent/memory/feedback/rule.md")
    assert memory.names() == [] and "rule" not in memory.index()
    assert "restore rule" in memory.cli("archive", "rule", check=False).err
    assert memory.json("restore", "rule")["leaves"] == ["a/b"] and "(feedback/rule.md)" in memory.index()
    assert read(memory.memory / "feedback/rule.md") == before


@pytest.mark.parametrize(("note_type", "expires"), [("feedback", str(days_ago(-90))), ("project", None)])
def test_restore_renews_an_expired_note(memory, note_type, expires):
    memory.note("old", "Body.", note_type, expires=days_ago(1))
    memory.cli("archive", "old")
    assert memory.json("restore", "old")["expires"] == expires


def test_restore_beside_a_namesake_takes_another_name_and_keeps_its_leaves(memory):
    memory.cli("archive", "rule")
    memory.note("rule", "Another.", "user")
    note = memory.json("restore", "rule")
    assert (frontmatter(memory.root / note["path"])["name"], note["leaves"]) == ("rule-2", ["a/b"])


@pytest.mark.parametrize("command", [["restore", "rule"], ["promote", "rule", "--type", "feedback"]])
def test_coming_back_into_a_full_type_makes_room(memory, command):
    memory.configure(caps={"feedback": 1})
    memory.cli("archive", "rule")
    memory.note("other", "Body.", "feedback")
    assert memory.json(*command)["evicted"] == ["other"] and memory.names() == ["rule"]


@pytest.mark.parametrize(
    ("note_type", "more"),
    [("project", {}), ("user", {"metadata": {"author": "dev"}}), ("feedback", {"expires": "permanent"})],
)
def test_promote_keeps_a_note_for_good_with_its_leaves_and_its_line(memory, note_type, more):
    before = frontmatter(memory.memory / "feedback/rule.md")
    del before["expires"]
    assert memory.json("promote", "rule", "--type", note_type)["leaves"] == ["a/b"]
    assert frontmatter(memory.memory / note_type / "rule.md") == before | {"type": note_type, "source": "user"} | more
    assert f"- [My title]({note_type}/rule.md) — my words\n  and more\n" in memory.index()
    assert memory.index().count("rule.md") == 1


@pytest.mark.parametrize("layer", ["team", "private", "personal"])
@pytest.mark.parametrize("is_archived", [False, True])
def test_a_note_that_is_promoted_to_a_preference_is_core_like_one_that_is_added_as_such(shop, layer, is_archived):
    shop.cli("add", "Reply in German, narwhal.", "--type", "user", "--layer", layer)
    shop.cli("add", "Amounts in euros, quokka.", "--name", "euros", "--leaf", "money/payments", "--layer", layer)
    if is_archived:
        shop.cli("archive", "euros")
    assert "money/payments" in shop.json("promote", "euros", "--type", "user")["leaves"]
    core = shop.fire("SubagentStart", agent_id="helper").context
    assert "narwhal" in core and "quokka" in core


def test_promote_of_a_note_from_windows_changes_only_its_type(memory):
    text = "---\r\nname: A title\r\nmetadata:\r\n  type: feedback\r\n  id: 010\r\n---\r\n    Body.\r\n"
    write(memory.memory / "feedback/theirs.md", text)
    memory.cli("promote", "theirs", "--type", "project")
    expected = text.replace("  type: feedback\r\n", "").replace("010\r\n", "010\r\ntype: project\r\n")
    assert read(memory.memory / "project/theirs.md") == expected


@pytest.mark.parametrize("command", ["archive", "promote"])
def test_a_note_in_doubt_stays_as_it_is(memory, command):
    path = memory.note("doubt", "Body.", "feedback", created="03/04/2026")
    before = read(path)
    assert "more than one date" in memory.cli(command, "doubt", check=False).err and read(path) == before


@pytest.mark.parametrize("archived", [False, True])
def test_forget_deletes_the_note_its_line_and_its_assignment(memory, archived):
    if archived:
        memory.cli("archive", "rule")
    memory.cli("forget", "rule")
    assert not list(memory.memory.rglob("rule.md"))
    assert "rule" not in memory.index() + read(memory.data / "assignments.json")


def set_editor(monkeypatch, old, new):
    script = f"import pathlib, sys; p = pathlib.Path(sys.argv[1]); p.write_text(p.read_text().replace({old}, {new}))"
    monkeypatch.setenv("EDITOR", shlex.join([sys.executable, "-c", script]))


def test_edit_brings_the_index_in_step(memory, monkeypatch):
    memory.cli("add", "Old words", "--name", "fact")
    set_editor(monkeypatch, '"Old"', '"New"')
    memory.cli("edit", "fact")
    assert "— New words" in memory.index()


def test_edit_tells_of_a_broken_note_and_opens_it_again(memory, monkeypatch):
    set_editor(monkeypatch, '"tags:"', '"oops"')
    assert "rule.md" in memory.cli("edit", "rule", check=False).err
    set_editor(monkeypatch, '"oops"', '"tags:"')
    assert memory.cli("edit", "feedback/rule.md").code == 0


def test_an_editor_that_is_missing_is_named(memory, monkeypatch):
    monkeypatch.setenv("EDITOR", "no-such-editor")
    assert "no-such-editor" in memory.cli("edit", "rule", check=False).err


@pytest.mark.parametrize("start", ["./", "{root}/", "src/../"])
def test_a_path_means_its_own_note_and_not_a_private_namesake(plain, start):
    plain.note("port", "The team's.")
    plain.note("port", "Mine.", layer="private")
    plain.cli("forget", start.format(root=plain.root) + ".agent/memory/project/port.md")
    assert (plain.names(), plain.names("private")) == ([], ["port"])


def test_the_path_of_another_projects_note_means_none_of_this_one(plain):
    plain.note("port", "The team's.")
    assert plain.cli("forget", "../other/.agent/memory/project/port.md", check=False).code and plain.names() == ["port"]


def test_moving_a_nested_note_by_its_path_shares_no_private_namesake(plain):
    plain.note("port", "Mine.", layer="private")
    write(plain.root / "api/.agent/memory/project/port.md", "The service's.")
    plain.cli("move", "api/.agent/memory/project/port.md", "team")
    assert (plain.bodies("team"), plain.bodies()) == ({"port": "The service's."}, {"port": "Mine."})


@pytest.mark.parametrize("command", [["mute", "old"], ["add", "Builds take an hour.", "--replace", "old"]])
def test_a_note_that_a_cap_pushed_out_can_be_muted_or_replaced(plain, command):
    plain.configure(caps={"feedback": 1})
    plain.cli("add", "Builds take a day.", "--name", "old")
    plain.cli("add", "Sign each tag.", "--name", "new")
    plain.cli(*command)
    assert "old" not in [note.name for note in plain.open().evicted]


def test_a_note_that_was_moved_back_by_hand_and_is_archived_is_sent_no_more(plain):
    plain.note("builds", "Builds take a day.", metadata={"evicted": True})
    plain.cli("archive", "builds")
    assert plain.open().evicted == []


def test_a_note_with_json_for_frontmatter_makes_room_and_is_still_sent(plain):
    plain.configure(caps={"project": 1})
    write(plain.memory / "project/old.md", '---\n{"description": "Builds", "created": "2020-01-02"}\n---\nA day.\n')
    plain.cli("add", "Sign each tag.", "--type", "project")
    assert [(note.text, str(note.created)) for note in plain.open().evicted] == [("Builds\nA day.", "2020-01-02")]


def test_a_standing_flag_that_cannot_be_read_is_named(plain):
    plain.note("builds", "Builds take a day.", metadata={"always": "ture"})
    assert "`always: ture` must be true or false" in plain.start().message


def test_a_fact_that_takes_the_name_of_a_preference_is_not_core(shop):
    shop.cli("add", "Zebras graze.", "--type", "reference", "--name", "short-answers", "--replace", "short-answers")
    assert shop.open().core_notes == []


def test_a_note_that_is_archived_under_another_name_comes_back_with_its_leaves(shop):
    shop.cli("add", "They arrive once.", "--name", "stripe-webhooks", "--replace", "stripe-webhooks")
    shop.cli("archive", "stripe-webhooks")
    shop.cli("restore", "stripe-webhooks-2")
    assert shop.open().main.tree.leaves_of("stripe-webhooks-2") == ["money/payments"]


@pytest.mark.parametrize("written", ["metadata: always: true", "metadata:\n  - always: true"])
def test_metadata_that_is_no_mapping_is_named(plain, written):
    write(plain.memory / "project/builds.md", f"---\nname: builds\n{written}\n---\nBuilds take a day.\n")
    assert "the fields of `metadata` are not read" in plain.start().message
