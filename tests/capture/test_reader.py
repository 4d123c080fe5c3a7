"""The child that reads: whatever happens to it, no turn is lost or saved twice, and the session is not hurt."""

import json
import os
import signal
import subprocess
from itertools import count
from unittest import mock

import pytest
from freezegun import freeze_time

from leafnote.capture import asking, reader, turns
from leafnote.hosts import HOSTS
from leafnote.hosts.host import Call
from leafnote.system import launcher
from leafnote.system.launcher import start_detached
from support.faults import at_once, full_disk, full_state, was_killed
from support.reading import PLAIN_WORDS, SERVER, eventually, is_running, keep_turns, note, run_child, unread
from support.scratch import PROGRAM, RULE, Scratch, read, write

WAITS = 'echo $$ >> "$here/pids"; until [ -e "$here/go" ] || [ ! -e "$here" ]; do sleep 0.05; done'
FAILS = "echo Not logged in >&2; exit 3"


def test_no_hook_waits_for_the_real_child_and_the_next_one_tells_of_its_note(plain, model, monkeypatch):
    monkeypatch.setattr(launcher, "start_detached", start_detached)
    model.answers(note(name="server", always=True), first=f'echo $PPID > "$here/child"; {WAITS}')
    plain.turn(PLAIN_WORDS)
    try:
        assert plain.start("next").message == ""
        eventually(model.processes)
        assert plain.stop("next").output == {}
    finally:
        write(model.folder / "go", "")
    eventually(lambda: not is_running(int(read(model.folder / "child"))))
    start = plain.start("later")
    assert "quokka" in start.context and "forget server" in start.message and "move server team" in start.message
    assert model.heard == [PLAIN_WORDS] and plain.stop("later").message == ""


def test_it_runs_in_an_empty_folder_that_goes_and_with_our_hooks_off(plain, model, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(plain.root))
    model.answers(first='{ pwd; ls -A; echo "$LEAFNOTE_READER$CLAUDE_PROJECT_DIR"; } > "$here/seen"')
    keep_turns(plain)
    run_child(plain)
    folder, mark = read(model.folder / "seen").splitlines()
    assert mark == "1" and not os.path.exists(folder)


def test_of_eight_sessions_at_once_one_reads_at_a_time_and_each_turn_once(plain, model, monkeypatch):
    monkeypatch.setattr("leafnote.system.databases.BUSY_SECONDS", 60)
    model.answers(note(), first='mkdir "$here/one" || touch "$here/two"; sleep 0.05; rmdir "$here/one"')
    plain.start()
    prompts = [[f"rename button {session}.{turn}" for turn in range(2)] for session in range(8)]

    def session(own):
        for prompt in own:
            plain.prompt(prompt, own[0])
            plain.stop(own[0])
            run_child(plain)

    at_once(*(lambda own=own: session(own) for own in prompts))
    plain.cli("learn")
    assert sorted(model.heard) == [prompt for own in prompts for prompt in own] and not (model.folder / "two").exists()
    assert list(plain.bodies().values()) == [SERVER]


def test_a_child_that_is_killed_at_any_write_loses_doubles_and_hides_nothing(model, tmp_path):
    model.answers(note(name="server", replaces="port"))
    for step in count(1):
        scratch = Scratch(tmp_path / str(step))
        scratch.note("port", "The agent starts the dev server.", "feedback", layer="private", source="auto")
        keep_turns(scratch)
        if not was_killed(lambda scratch=scratch: run_child(scratch), step, in_state_too=True):
            break
        model.children.clear()
        told = scratch.start().message
        if model.children:
            run_child(scratch)
        assert scratch.bodies() == {"server": SERVER} and list(scratch.bodies(archived=True)) == ["port"], step
        assert unread(scratch) == 0 and "forget server" in told + scratch.stop().message, step
    assert step > 8


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM"])
def test_the_model_and_all_it_started_end_with_a_child_that_is_killed(plain, model, how):
    model.answers(note(), first=f'({WAITS.replace("$$", "")}) & echo $! >> "$here/pids"; {WAITS}')
    keep_turns(plain)
    with subprocess.Popen([*PROGRAM, "read-turns"], cwd=plain.root) as child:
        try:
            eventually(lambda: len(model.processes()) == 2)
            child.send_signal(getattr(signal, how))
            eventually(lambda: not model.processes())
        finally:
            write(model.folder / "go", "")
    assert unread(plain) == 1
    run_child(plain)
    assert list(plain.bodies().values()) == [SERVER]


FAILURES = {
    "fails": (FAILS, "Not logged in"),
    "fails after a warning": ("echo Warning: old Node >&2; echo Not logged in; exit 1", "Not logged in"),
    "fails in a long answer": ("seq 500; echo Out of memory >&2; exit 1", "Out of memory"),
    "shows a secret": ("echo bad key ghp_" + "a1B2c3" * 6 + " >&2; exit 1", "bad key [redacted"),
    "hangs": ("sleep 600", "gave no answer"),
    "floods": ("yes", "printed more than"),
    "chats": ("echo Happy to help.", "Happy to help"),
    "echoes the request": ('cat "$here/requests"', "not the JSON"),
    "is cut short": ("""echo '{"notes": [{"text": "Half", "from": [1]}, {"te'""", "not the JSON"),
    "has no valid note": ("""echo '{"notes": ["Use pnpm."]}'""", "not the JSON"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_after_a_failure_the_turns_stay_and_the_user_is_told_why(plain, model, monkeypatch, failure):
    script, cause = FAILURES[failure]
    monkeypatch.setattr(asking, "DEADLINE_SECONDS", 0 if failure == "hangs" else 120)
    model.does(script)
    keep_turns(plain)
    run_child(plain)
    assert unread(plain) == 1 and cause in plain.stop().message and plain.all_notes() == []


def test_an_error_of_the_systems_is_a_failure_like_any_other(plain, model):
    keep_turns(plain)
    with mock.patch.object(asking, "run_bounded", side_effect=OSError(28, "No space left on device")):
        run_child(plain)
    assert unread(plain) == 1 and "No space left" in plain.stop().message and model.children == []


def test_it_backs_off_tells_once_and_lets_the_rules_hint_until_it_works_again(plain, model):
    model.does(FAILS)
    with freeze_time(tick=True, ignore=["leafnote.system"]) as clock:
        keep_turns(plain, provider=HOSTS["claude"].provider_here())
        run_child(plain)
        assert "Not logged in" in plain.start().message and "Not logged in" in plain.cli("status").out
        assert "leafnote add" in plain.turn(RULE)[0].context and model.children == []
        for calls in (2, 2, 3):
            clock.tick(turns.FIRST_PAUSE + 1)
            run_child(plain)
            assert len(model.requests) == calls
        model.answers(note())
        clock.tick(turns.LONGEST_PAUSE)
        assert plain.stop().message == "" and model.children
        run_child(plain)
    assert "quokka" in plain.stop().message and plain.json("status")["reader"]["failures"] == []


def test_the_daily_cap_holds_for_all_projects_and_not_for_learn(plain, model, tmp_path, monkeypatch):
    monkeypatch.setattr(asking, "DAILY_CALLS", 1)
    other = Scratch(tmp_path / "other")
    with freeze_time("2027-01-04 08:00", tick=True, ignore=["leafnote.system"]) as clock:
        for scratch in (plain, other):
            keep_turns(scratch)
            run_child(scratch)
        assert len(model.requests) == 1 and "calls for today" in other.stop().message
        keep_turns(plain)
        plain.cli("learn")
        clock.tick(86_400)
        run_child(other)
    assert len(model.requests) == 3 and unread(plain) == unread(other) == 0


def test_a_provider_that_cannot_be_reached_spends_none_of_the_days_calls(plain, model, monkeypatch):
    monkeypatch.setattr(asking, "DAILY_CALLS", 1)
    monkeypatch.setattr(HOSTS["claude"], "reader", lambda *_: Call(model.command, {}, {}))
    plain.configure("personal", reader="host")
    keep_turns(plain, "for cursor", host="cursor")
    keep_turns(plain, "for claude")
    run_child(plain)
    assert model.heard == ["for claude"]


def test_a_note_that_a_full_disk_held_back_is_saved_later_without_another_call(plain, model):
    model.answers(note("Payouts run on Mondays.", name="payouts", type="project"), note())
    keep_turns(plain)
    with full_disk("feedback"):
        run_child(plain)
    told = plain.start().message
    assert "forget payouts" in told and "No space left" in told and model.children
    run_child(plain)
    assert SERVER in plain.bodies().values() and len(model.requests) == 1 and "quokka" in plain.stop().message


def test_a_state_that_cannot_be_written_keeps_the_turns_and_costs_one_call(plain, model):
    model.answers(note())
    keep_turns(plain)
    with full_state():
        run_child(plain)
    assert (unread(plain), plain.all_notes(), len(model.requests)) == (1, [], 1)


def test_a_long_backlog_goes_in_requests_of_bounded_size(plain, model):
    prompts = [f"{number} {'很长的话' * 300}" for number in range(12)] + [f"turn {number}" for number in range(40)]
    keep_turns(plain, *prompts)
    run_child(plain)
    sizes = [[len(one["user"].encode()) for one in request["messages"]] for request in model.requests]
    assert model.heard == prompts and all(sum(one) <= reader.MESSAGE_BYTES and len(one) <= 30 for one in sizes)


def test_with_host_a_turn_goes_only_to_who_heard_it_and_one_failure_holds_back_no_other(plain, model, monkeypatch):
    def reader_of(host):
        return lambda provider, *_: Call([*model.command, host], {}, {}) if provider == "usual" else None

    for host in ("claude", "codex"):
        monkeypatch.setattr(HOSTS[host], "reader", reader_of(host))
    model.answers(first='echo "$1" >> "$here/hosts"')
    plain.configure("personal", reader="host")
    keep_turns(plain, "for a proxy", provider="proxy")
    keep_turns(plain, "for codex", host="codex", provider="usual")
    keep_turns(plain, *["for claude"] * 30, provider="usual")
    run_child(plain)
    asked = [[one["user"] for one in request["messages"]] for request in model.requests]
    assert asked == [["for codex"], ["for claude"] * 30] and read(model.folder / "hosts").split() == ["codex", "claude"]
    assert "sends your words to no other" in plain.stop().message
    assert [one["user"] for one in json.loads(plain.cli("learn", "--request").out)["messages"]] == ["for a proxy"]
