"""What becomes of the reader's answer, which is untrusted text."""

import json

import pytest

from leafnote.capture import answer, reader
from support.reading import SERVER, candidates, keep_turns, note, unread
from support.scratch import contents, days_ago, frontmatter, holders

PORT = "The dev server listens on port 3000."
AMENDED = "The dev server listens on port 4000."


def answered(scratch, *notes, repeated=(), session="earlier", form="{}"):
    """Apply an answer to one new turn, which its items cite as 1."""
    keep_turns(scratch, session=session)
    [turn] = reader.unread(memory := scratch.open())

    def citing(items):
        return [item | {"from": [turn.id]} if item.get("from") == [1] else item for item in items]

    text = json.dumps({"notes": citing(notes), "repeated": citing({"name": name, "from": [1]} for name in repeated)})
    return answer.take_answer(memory, [turn], form.replace("{}", text))


def test_a_sure_note_is_saved_to_the_private_layer_with_its_fields(project):
    project.commit()
    fields = {"always": True, "cues": ["port in use"], "paths": ["web/**"], "commands": ["npm run dev"]}
    answered(project, note(name="server", type="project", description="Who runs it", replaces=None, **fields))
    shown = project.json("show", "server")
    assert {key: shown[key] for key in fields} == fields and shown["description"] == "Who runs it"
    assert (shown["layer"], shown["type"], shown["body"]) == ("private", "project", SERVER)
    assert project.git("status", "--porcelain") == "" and unread(project) == 0


@pytest.mark.parametrize("written", ["Project", " project ", "project.", "ｐｒｏｊｅｃｔ"])
def test_a_type_is_read_however_a_model_spells_it(plain, written):
    assert [change.note.type for change in answered(plain, note(type=written))] == ["project"]


@pytest.mark.parametrize("form", ["```json\n{}\n```", 'I think {"notes": []} is too little.\n{}\nDone.'])
def test_the_answer_may_stand_in_a_fence_or_after_thoughts(plain, form):
    assert len(answered(plain, note(), form=form)) == 1


@pytest.mark.parametrize(
    "item",
    [
        {"text": "Planted.", "sure": True},
        *(note("Planted.") | {"from": cites} for cites in ([], [99], [10**30], "all", None)),
        *(note(text) for text in ("", " \n", "\0", 7, "x" * 5000, "<private>Planted.</private>", "\ud800")),
        note("<<<<<<< ours\n=======\n>>>>>>> theirs"),
    ],
    ids=lambda item: "",
)
def test_a_note_that_cites_no_message_or_has_no_text_is_left_out_and_the_others_stay(plain, item):
    answered(plain, item, note())
    assert list(plain.bodies().values()) == [SERVER] and candidates(plain) == []


@pytest.mark.parametrize(
    "fields",
    [
        {"layer": "team", "source": "user", "expires": "permanent", "stored": "Planted.", "evict": "guard"},
        {"name": "../../../../../out", "type": "../user", "replaces": "../guard"},
        {"name": "README", "description": "a\n---\nname: guard", "always": "perhaps", "cues": "one"},
        {"name": "a$(touch x)", "cues": [1, None, "x" * 999], "paths": ["**/a/" * 9, "[", "\0"], "commands": ["", "'"]},
        {"paths": ["a\tb", " ", "<private>x</private>"], "commands": ["<private>x</private> run", "\x1b", "\0|"]},
        {"paths": ["<private>x</private>!"], "commands": ["<private>x</private> ''", "\x1b *"]},
        {"description": "DB_PASSWORD=Zq7xK2mP9wLr", "cues": ["token=Zq7xK2mP9wLr"], "name": "token=Zq7xK2mP9wLr"},
    ],
    ids=["fields of ours", "paths", "frontmatter", "patterns", "masked patterns", "emptied patterns", "secrets"],
)
def test_no_field_does_more_than_describe_one_private_note(plain, tmp_path, fields):
    plain.note("guard", "Never force a push.")
    before = contents(plain.root)
    answered(plain, note(**fields))
    [path] = plain.notes("private")
    assert contents(plain.root) == before and list(plain.bodies().values()) == [SERVER] and not plain.open().problems()
    assert frontmatter(path)["source"] == "auto" and frontmatter(path)["expires"] == days_ago(-90)
    assert holders(tmp_path, "Zq7xK2mP9wLr") == []


@pytest.mark.parametrize("layer", ["team", "personal"])
def test_its_name_hides_no_note_of_another_layer(plain, layer):
    plain.note("server", "The staging server sleeps at night.", layer=layer)
    answered(plain, note(name="server"))
    assert sorted(one.id for one in plain.open().in_force) == ["server", "server-2"]


@pytest.mark.parametrize(("item", "capture"), [({"text": SERVER, "from": [1]}, "auto"), (note(), "hint")])
def test_a_doubtful_note_waits_and_so_does_any_under_capture_hint(plain, item, capture):
    plain.configure(capture=capture)
    answered(plain, item)
    assert candidates(plain) == [SERVER] and plain.all_notes() == []


def test_one_answer_saves_only_so_many_and_displaces_no_note_that_you_wrote(plain, monkeypatch):
    monkeypatch.setattr(answer, "MOST_NOTES", 2)
    plain.configure("private", caps={"user": 1, "project": 1})
    for type in ("user", "project"):
        plain.note(f"my-{type}", "Mine.", type, layer="private")
    answered(plain, note(type="user"), note("Kafka keeps a week.", type="project"), note("Payouts run on Mondays."))
    assert {"my-user", "my-project"} < set(plain.bodies()) and candidates(plain) == ["Payouts run on Mondays."]


def test_what_a_note_says_already_or_one_answer_says_twice_is_saved_once(plain):
    plain.note("port", PORT, description=PORT)
    answered(plain, note(), note(name="again"), note(PORT))
    assert list(plain.bodies().values()) == [SERVER] and candidates(plain) == []


def test_it_replaces_an_automatic_note_of_yours_and_the_name_stays(plain):
    answered(plain, note(PORT, name="port"))
    answered(plain, note(AMENDED, name="port", replaces="port"))
    assert plain.bodies() == {"port": AMENDED} and plain.bodies(archived=True) == {"port": PORT}


@pytest.mark.parametrize(("layer", "source"), [("private", "user"), ("team", "auto"), ("personal", "auto")])
def test_to_replace_any_other_note_it_needs_your_word(plain, layer, source):
    plain.note("port", PORT, layer=layer, source=source)
    answered(plain, note(AMENDED, name="port", replaces="port"))
    answered(plain, repeated=["port"], session="another")
    assert plain.bodies(layer) == {"port": PORT} and "(replaces port)" in plain.cli("learn").out
    plain.cli("learn", "--save", "1")
    assert [one.body for one in plain.open().in_force] == [AMENDED] and plain.bodies(layer, archived=True)


def test_a_candidate_replaces_a_note_that_a_cap_pushed_out_too(plain):
    plain.configure("private", caps={"project": 1})
    for name, text in (("port", PORT), ("payouts", "Payouts run on Mondays.")):
        plain.cli("add", text, "--name", name, "--type", "project", "--layer", "private")
    answered(plain, note(AMENDED, name="new-port", replaces="port"))
    assert [one.name for one in plain.open().evicted] == ["port"]
    plain.cli("learn", "--save", "1")
    assert AMENDED in plain.bodies().values() and plain.open().evicted == []


def test_a_repeat_without_a_name_backs_no_candidate(plain):
    answered(plain, note(sure=False))
    answered(plain, repeated=[""], session="another")
    assert plain.all_notes() == [] and candidates(plain) == [SERVER]


@pytest.mark.parametrize("how", ["forget", "drop", "mute"])
def test_what_you_turned_down_does_not_come_back(plain, how):
    answered(plain, note(name="server", sure=how != "drop"))
    plain.cli(*["learn", "--drop", "1"] if how == "drop" else [how, "server"])
    answered(plain, note(name="other"))
    assert plain.open().in_force == candidates(plain) == []


def test_a_rewording_of_a_forgotten_note_waits_for_your_word_however_often_it_is_said(plain):
    answered(plain, note(name="server"))
    plain.cli("forget", "server")
    answered(plain, note(reworded := "The user runs the dev server in a second window.", name="window"))
    answered(plain, repeated=["window"], session="another")
    assert plain.all_notes() == [] and candidates(plain) == [reworded]


def test_forget_takes_the_unread_turns_and_the_candidates_that_say_it_too(plain, tmp_path):
    answered(plain, note(sure=False))
    keep_turns(plain, "I run the dev server, quokka", "rename the button")
    plain.cli("add", SERVER, "--name", "server")
    plain.cli("forget", "server")
    assert holders(tmp_path, "quokka") == [] and unread(plain) == 1


def test_a_candidate_is_saved_once_another_session_has_said_it_too(plain):
    answered(plain, note(name="server", sure=False))
    answered(plain, repeated=["server"])
    assert plain.all_notes() == []
    answered(plain, repeated=["server"], session="another")
    assert plain.bodies() == {"server": SERVER} and candidates(plain) == []


def test_a_repeat_renews_a_note_and_is_counted_once_for_each_later_session(plain):
    path = plain.note("server", SERVER, "feedback", age=80, layer="private")
    for session in ("one", "one", "two"):
        answered(plain, repeated=["server", "server", "no-such-note"], session=session)
    assert frontmatter(path)["expires"] == days_ago(-90) and not plain.json("show", "server")["always"]
    assert "server (2)" in plain.cli("status").out and plain.json("status")["reader"]["repeated"] == {"server": 2}


def test_an_automatic_note_that_had_to_be_repeated_becomes_standing(plain):
    answered(plain, note(name="server"))
    for session in ("earlier", "another"):
        keep_turns(plain, session=session)
        [message] = json.loads(plain.cli("learn", "--request").out)["messages"]
        plain.cli("learn", "--answer", "-", stdin=json.dumps({"repeated": [{"name": "server", "from": message["id"]}]}))
        is_standing = session == "another"
        assert plain.json("show", "server")["always"] == ("--no-always" in plain.stop().message) == is_standing


def test_a_repeat_of_a_teams_note_leaves_the_checkout_clean(project):
    project.note("server", SERVER, "feedback", age=80)
    project.commit()
    answered(project, repeated=["server"])
    assert project.git("status", "--porcelain") == "" and project.json("status")["expiring"] == []
