"""`doctor` runs the registered hooks for real, and nothing else that a settings file names."""

import json

import pytest

from leafnote.commands.doctor.hooks import last_runs
from leafnote.hosts import HOSTS
from support.scratch import Scratch, read, write


@pytest.fixture(autouse=True)
def hooks_answer():
    """Here they are really run."""


def codes(scratch, *options):
    return [found["code"] for found in scratch.json("doctor", *options, check=False)["findings"]]


def change_hooks(scratch, change):
    path = scratch.root / ".claude/settings.local.json"
    settings = json.loads(read(path))
    change(settings["hooks"])
    write(path, json.dumps(settings))


def set_commands(scratch, make):
    def change(events):
        for hook in (hook for groups in events.values() for group in groups for hook in group["hooks"]):
            hook["command"] = make(hook["command"])

    change_hooks(scratch, change)


def test_a_missing_event_and_a_second_injector_are_named(project):
    assert codes(project) == []
    theirs = {"hooks": [{"type": "command", "command": "cat .agent/memory/MEMORY.md"}]}
    change_hooks(project, lambda events: (events.pop("Stop"), events["SessionStart"].append(theirs)))
    assert codes(project) == ["hooks_missing", "index_twice"]


@pytest.mark.parametrize(
    ("make", "code"),
    [("{}; touch ran".format, "hook_not_run"), (lambda _: "/gone/leafnote hook --host claude", "hook_gone")],
)
def test_a_command_that_is_not_ours_is_never_run(project, make, code):
    set_commands(project, make)
    assert codes(project) == [code] and not (project.root / "ran").exists()


def test_a_hook_that_does_not_answer_is_an_error(project, monkeypatch):
    monkeypatch.setattr("leafnote.commands.doctor.hooks.PROBE", "UNHEARD")
    assert codes(project) == ["hook_failed"] and project.cli("doctor", check=False).code == 1


def test_a_fresh_clone_is_told_of_the_hooks_and_gets_the_driver(bare):
    bare.cli("init", "--host", "none")
    bare.git("config", "--remove-section", "merge.leafnote")
    assert codes(bare) == ["no_hooks", "no_merge_driver"] and codes(bare, "--fix") == ["no_hooks"]


@pytest.mark.parametrize("scope", ["local", "team"])
def test_every_hosts_fresh_registration_answers(bare, scope):
    bare.cli("init", "--scope", scope, *(f"--host={host}" for host in HOSTS))
    assert codes(bare) == []


def test_a_host_whose_hooks_never_ran_is_told_from_one_whose_did(project):
    project.cli("init", "--host", "codex")
    project.start()
    runs = last_runs(project.project)
    assert runs["claude"] and runs["codex"] is None and len(runs) == 2


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_in_the_home_folder_the_users_hooks_are_not_taken_for_a_projects(home, host):
    (scratch := Scratch(home)).cli("init", "--scope", "user", "--host", host)
    assert codes(scratch) == [] and [one["scope"] for one in scratch.json("status")["registered"]] == ["user"]
