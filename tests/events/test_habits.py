"""An instruction that recurs, and what else decides whether a prompt is captured."""

import shlex

import pytest

from support.scratch import RULE

HABIT = "Ask me questions first."
TASKS = ["Add paging to orders.", "Why is the cart slow?", "Rename the export.", "Speed up search."]


def say(project, times, habit=HABIT):
    return [project.turn(f"{task} {habit}") for task in TASKS[:times]]


@pytest.mark.parametrize("habit", [HABIT, "有不清楚的地方先问我。"])
def test_the_third_session_gets_a_hint_and_the_user_is_told_once(project, habit):
    turns = say(project, 4, habit)
    assert ["sessions" in prompt.context for prompt, _ in turns] == [False, False, True, True]
    assert [habit in stop.message for _, stop in turns] == [False, False, True, False]
    assert project.json("list") == []


def test_nearly_the_same_words_count(project):
    habits = ["Ask me questions first.", "Please ask me some questions first!", "First ask me questions."]
    hints = [project.turn(f"{task} {habit}")[0].context for task, habit in zip(TASKS, habits, strict=False)]
    assert "3 sessions" in hints[2]


def test_one_session_counts_once(project):
    assert not any("sessions" in project.prompt(f"{task} {HABIT}").context for task in TASKS)


def test_the_user_is_not_told_if_the_agent_saves_it_and_the_hints_end(project):
    say(project, 2)
    project.prompt(f"{TASKS[2]} {HABIT}")
    project.cli("add", "Ask the user clarifying questions before starting a task.", "--layer", "private")
    assert project.stop().message == ""
    assert "sessions" not in project.turn(f"{TASKS[3]} {HABIT}")[0].context


def test_the_command_that_the_user_is_given_ends_the_counting(project):
    command = say(project, 3)[2][1].message.rpartition(": leafnote ")[2]
    project.cli(*shlex.split(command))
    assert "sessions" not in project.turn(f"{TASKS[3]} {HABIT}")[0].context and HABIT in project.start().context


def test_with_capture_off_nothing_is_counted(project, monkeypatch):
    monkeypatch.setenv("LEAFNOTE_CAPTURE", "off")
    say(project, 2)
    monkeypatch.delenv("LEAFNOTE_CAPTURE")
    assert "sessions" not in say(project, 1)[0][0].context


@pytest.mark.parametrize(
    ("setting", "variable", "hinted", "saved"),
    [("auto", "off", False, 0), ("auto", "hint", True, 0), ("off", "auto", True, 1), ("auto", "of", True, 0)],
)
def test_the_variable_overrides_the_setting(project, monkeypatch, setting, variable, hinted, saved):
    project.configure(capture=setting)
    monkeypatch.setenv("LEAFNOTE_CAPTURE", variable)
    assert (bool(project.turn(RULE)[0].context), len(project.notes())) == (hinted, saved)


@pytest.mark.parametrize("command", ["forget", "archive"])
def test_a_note_that_is_retired_before_stop_does_not_come_back(project, command):
    project.prompt(RULE)
    project.cli("add", "Lint first: run the linter ahead of every commit.", "--name", "lint")
    project.cli(command, "lint")
    assert project.stop().message == "" and project.notes() == []


def test_a_rule_is_saved_though_the_agent_saved_another_with_one_of_its_words(project):
    project.prompt("From now on, always use pnpm to install dependencies.")
    project.cli("add", "Dependencies are updated by renovate each Monday.", "--type", "project")
    assert "pnpm" in project.stop().message


def test_a_rule_outlives_the_old_note_that_it_made_the_agent_retire(project):
    project.note("yarn", "Use yarn to install dependencies.", "feedback", age=30)
    project.prompt("From now on, always use pnpm to install dependencies.")
    project.cli("forget", "yarn")
    assert "pnpm" in project.stop().message
