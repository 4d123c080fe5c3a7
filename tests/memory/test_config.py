import pytest

from leafnote.memory.config import Config, change_config, combined
from leafnote.memory.joining import without_reader
from leafnote.memory.layer import read_settings
from support.scratch import read, write

CAPS = {"user": 10, "feedback": 30, "project": 20, "reference": 50}


def config_from(scratch, text):
    write(scratch.memory / "config.yaml", text)
    file = read_settings(scratch.project, scratch.project.main)
    return combined([file]), file.problems


def test_every_key_has_a_default(bare):
    config, problems = config_from(bare, "")
    assert list(vars(config).values()) == ["en", CAPS, 90, "auto", "off", "hold", 8000, 4000, False, True]
    assert problems == []


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("\ufeff---\r\nlanguage: zh # ours\r\n...\r\n", {"language": "zh"}),
        ("{}", {}),
        ("caps:\n  # user: 5\nfeedback_days:\n", {}),
        ('{"capture": "hint"}', {"capture": "hint"}),
        ("capture: off\ntriggers: No", {"capture": "off", "triggers": "off"}),
        ("feedback_days: '30'\nprompt_budget: 8000", {"feedback_days": 30, "prompt_budget": 8000}),
        ("capture: false", {"capture": "off"}),
        ("repeat_core: Yes", {"repeat_core": True}),
        ("caps:\n  project:\n  user: 5", {"caps": CAPS | {"user": 5}}),
        ("caps: {user: 5}", {"caps": CAPS | {"user": 5}}),
    ],
)
def test_settings_in_any_form_of_yaml(bare, text, settings):
    assert config_from(bare, text) == (Config(**settings), [])


@pytest.mark.parametrize(
    ("text", "code", "key"),
    [
        ("colour: red", "unknown_setting", "colour"),
        ("promptBudget: 8000", "unknown_setting", "promptBudget"),
        ("caps.user: 5", "unknown_setting", "caps.user"),
        ("caps: {users: 5}", "bad_setting", "caps"),
        ("prompt_budget: 4.000", "bad_setting", "prompt_budget"),
        ("caps: {project: 1.000}", "bad_setting", "caps"),
        ("prompt_budget: 8,000", "bad_setting", "prompt_budget"),
        ("caps: 5", "bad_setting", "caps"),
        ("caps: {user: 0}", "bad_setting", "caps"),
        ("feedback_days: 1,5", "bad_setting", "feedback_days"),
        ("feedback_days: 99999999", "bad_setting", "feedback_days"),
        ("repeat_core: maybe", "bad_setting", "repeat_core"),
    ],
)
def test_a_bad_setting_is_named_with_its_line_and_the_others_hold(bare, text, code, key):
    config, problems = config_from(bare, f"triggers: off\n{text}")
    assert config == Config(triggers="off")
    assert [(problem.key, problem.values["key"], problem.values["line"]) for problem in problems] == [(code, key, 2)]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("language： zh", "not_yaml", 1),
        ("language: zh\n  capture: false", "not_yaml", 2),
        ("triggers: off\ncaps:\n\tuser: 5", "not_yaml", 3),
        ("language: zh\nlanguage: en", "key_twice", 2),
        ("caps:\n  user: 5\n  user: 7", "key_twice", 3),
    ],
)
def test_a_file_that_is_no_plain_yaml_is_named_with_its_line_and_not_used(bare, text, code, line):
    config, [problem] = config_from(bare, text)
    assert (config, problem.key, problem.values["line"]) == (Config(capture="hint"), code, line)


@pytest.mark.parametrize(
    "text", ["capture: of", "Capture: off", "capture off", "<<<<<<< a\ncapture: off\n=======\n>>>>>>> b", b"\xff"]
)
def test_nothing_is_captured_while_the_setting_cannot_be_read(bare, text):
    config, problems = config_from(bare, text)
    assert config.capture == "hint" and len(problems) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# ours\r\ncaps:\r\n    project: 5", "# ours\r\ncaps:\r\n    project: 5\r\n    user: 12\r\n"),
        ("---\n{}\n...\n", "caps:\n  user: 12\n"),
    ],
)
def test_a_change_keeps_the_other_lines(bare, old, new):
    path = write(bare.memory / "config.yaml", old)
    change_config(str(path), {"caps": {"user": 12}})
    assert read(path) == new


def test_a_bad_cap_is_named_with_its_own_line_and_the_other_caps_hold(plain):
    config, [problem] = config_from(plain, "caps:\n  user: 5\n  project: many\n  feedback: 60")
    assert config.caps == CAPS | {"user": 5, "feedback": 60}
    assert (problem.values["line"], problem.values["value"]) == (3, "project: many")


def test_a_cap_that_lost_its_indentation_has_nothing_archived(plain):
    write(plain.memory / "config.yaml", "caps:\n  project: 1\nreference: 100")
    plain.note("first", "One.")
    plain.cli("add", "Two.", "--type", "project", "--name", "second")
    assert plain.names() == ["first", "second"]


@pytest.mark.parametrize(("value", "travels"), [("Off", True), ("no", True), ("on", False), ("[llm]", False)])
def test_turning_the_reader_off_travels_in_any_spelling(value, travels):
    assert bool(without_reader("config.yaml", f"reader: {value}".encode())) == travels
