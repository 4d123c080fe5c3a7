"""`learn`, `init` and `status` where a model reads, or the agent itself does."""

import json
import threading
from contextlib import contextmanager
from unittest import mock

import pytest
import typer

from leafnote.capture import asking, reader
from leafnote.commands import console, learn
from support.faults import full_state
from support.reading import PLAIN_WORDS, SERVER, candidates, keep_turns, note, run_child, unread
from support.scratch import Scratch, holders, read, write

PAST = "the staging box sleeps at night, so wake the numbat first"


@contextmanager
def terminal(*answers, keys=""):
    """Gives the mock that was asked yes or no."""
    with (
        mock.patch.object(console, "is_terminal"),
        mock.patch.object(typer, "getchar", side_effect=keys),
        mock.patch.object(typer, "confirm", side_effect=answers) as confirm,
    ):
        yield confirm


def answer(scratch, *notes, **options):
    return scratch.cli("learn", "--answer", "-", stdin=json.dumps({"notes": notes}), **options)


def test_it_reads_what_the_hooks_kept_in_spite_of_a_back_off(plain, model):
    keep_turns(plain)
    model.does("exit 1")
    run_child(plain)
    assert plain.cli("learn", check=False).code == 1 and unread(plain) == 1
    model.answers(note(), note("Payouts run on Mondays.", sure=False))
    found = plain.json("learn")
    assert (found["read"], len(found["learned"]), len(found["candidates"])) == (1, 1, 1)
    figures = plain.json("status")["reader"]
    assert (figures["calls"], figures["unread"], figures["failures"]) == (3, 0, [])
    assert figures["bytes"] == (model.folder / "requests").stat().st_size - 3
    assert all(text in plain.cli("status").out for text in ("3 call(s)", "1 candidate(s)"))


def test_it_waits_for_a_read_that_is_running(plain, model, monkeypatch):
    keep_turns(plain)
    (running := asking.only_reader(0)).__enter__()
    with monkeypatch.context() as impatient:
        impatient.setattr(learn, "WAIT_FOR_READER", 0)
        assert "still busy" in plain.cli("learn", check=False).err and model.requests == []
    threading.Timer(0.1, running.__exit__, [None] * 3).start()
    assert plain.json("learn")["read"] == 1


@pytest.mark.parametrize("consent", ["--yes", "terminal"])
def test_past_sessions_are_sent_only_once_you_agree_and_give_candidates_only(project, model, said, consent):
    said(PAST, "My salary is secret. Do not save this.", "/model haiku")
    model.answers(note())
    with terminal(False):
        project.cli("learn")
    assert "1 of your past prompts" in project.cli("learn").out and model.requests == []
    with terminal(True, keys="q"):
        project.cli("learn", *["--yes"] * (consent == "--yes"))
    project.cli("learn", "--yes")
    assert model.heard == [PAST] and candidates(project) == [SERVER] and project.all_notes() == []


def test_a_turn_that_the_hooks_kept_is_not_read_again_from_its_transcript(project, model, said):
    said(PLAIN_WORDS)
    project.prompt(PLAIN_WORDS, "s0")
    project.cli("learn", "--yes")
    assert model.heard == [PLAIN_WORDS]


def test_past_prompts_that_could_not_be_read_are_not_copied_and_are_offered_again(project, model, said):
    said(PAST)
    model.does("exit 1")
    assert project.cli("learn", "--yes", check=False).code == 1 and holders(project.state_folder, "numbat") == []
    assert "1 of your past prompts" in project.cli("learn").out


def test_an_older_session_does_not_overwrite_the_candidate_of_a_newer(project, said, monkeypatch):
    monkeypatch.setattr(reader, "MESSAGE_BYTES", 30)
    said("we listen on port 3000", "we listen on port 4000")
    while request := project.cli("learn", "--request").out:
        [message] = json.loads(request)["messages"]
        answer(project, note(message["user"], message["id"], name="port"))
    assert "we listen on port 4000" in candidates(project)


@pytest.mark.parametrize(("keys", "layers"), [("k", ["private"]), ("t", ["team"]), ("d", []), ("s", [])])
def test_a_key_settles_a_candidate_of_the_readers_with_all_its_fields(plain, model, keys, layers):
    keep_turns(plain)
    model.answers(note(name="server", sure=False, commands=["npm run dev"]))
    with terminal(keys=keys):
        plain.cli("learn")
    assert [(one.layer, one.commands) for one in plain.open().notes] == [(layer, ["npm run dev"]) for layer in layers]
    assert candidates(plain) == [SERVER] * (keys == "s")


def test_the_agent_can_be_the_reader_and_the_next_hook_tells_the_user(plain, model, tmp_path):
    keep_turns(plain)
    request = json.loads(plain.cli("learn", "--request").out)
    assert request.keys() == {"instructions", "schema", "notes", "messages"} and model.requests == []
    keep_turns(plain, "said while the agent was reading")
    assert plain.cli("learn", "--answer", write(tmp_path / "answer", "Sure!"), check=False).code == 1
    answer(plain, note(name="server"), note("Planted.", cites=2))
    assert plain.bodies() == {"server": SERVER} and unread(plain) == 1 and "forget server" in plain.stop().message
    assert "no request is waiting" in answer(plain, note("Again."), check=False).err


def test_an_answer_comes_too_late_once_the_child_has_read_those_turns(plain, model):
    keep_turns(plain)
    plain.cli("learn", "--request")
    run_child(plain)
    assert answer(plain, note(), check=False).code == 1 and plain.cli("learn", "--request").text == ""


def test_no_request_is_handed_out_that_could_not_be_answered(plain):
    keep_turns(plain)
    with full_state():
        done = plain.cli("learn", "--request", check=False)
    assert (done.code, done.out) == (1, "")


@pytest.mark.parametrize(("agrees", "setting"), [(True, "host"), (False, "off")])
def test_init_asks_once_in_a_terminal_and_suggests_yes(project, agrees, setting):
    with terminal(agrees) as confirm:
        project.cli("init")
        project.cli("init")
    confirm.assert_called_once_with(mock.ANY, default=True)
    assert project.open().config.reader == setting and "reader" in read(project.personal / "config.yaml")


def test_elsewhere_init_names_the_command_which_sets_it_for_you_alone(project):
    project.commit()
    assert "leafnote init --reader host" in project.cli("init").out and project.open().config.reader == "off"
    for setting in ("host", "off"):
        project.cli("init", "--reader", setting)
        assert project.open().config.reader == setting and project.git("status", "--porcelain") == ""


@pytest.mark.parametrize("options", [["--private"], ["--private", "--host", "none"], ["--scope", "user"]])
def test_the_command_that_init_names_starts_no_team_layer(bare, options):
    assert "leafnote init --reader host" in bare.cli("init", *options).out
    bare.cli("init", "--reader", "host")
    assert bare.open().config.reader == "host" and bare.git("status", "--porcelain") == ""


def test_the_reader_can_be_set_from_the_home_folder(home):
    assert "reader is on" in Scratch(home).cli("init", "--reader", "host").out


@pytest.mark.parametrize(("layer", "stated", "asked"), [("team", "off", "host"), ("private", "host", "off")])
def test_init_says_when_this_project_has_another_setting(project, layer, stated, asked):
    assert "outranks" not in project.cli("init", "--reader", asked).out
    project.configure(layer, reader=stated)
    assert "outranks" in project.cli("init", "--reader", asked).out


def test_a_question_that_is_broken_off_does_not_deny_what_was_written(bare):
    with terminal(typer.Abort()):
        assert "Nothing was changed" not in bare.cli("init", check=False).out and bare.memory.exists()


def test_a_turn_that_no_reader_can_reach_holds_back_no_past_session(project, said):
    project.configure("personal", reader="host")
    keep_turns(project, host="cursor")
    said(PAST)
    assert "1 of your past prompts" in project.cli("learn", check=False).out


def test_init_offers_to_read_past_sessions_and_shows_the_first_notes(project, model, said):
    said(PAST)
    model.answers(note())
    with terminal(True, True, keys="k"):
        assert SERVER in project.cli("init").out
    assert list(project.bodies().values()) == [SERVER]
