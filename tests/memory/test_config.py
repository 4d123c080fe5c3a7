import pytest

from leafnote.memory.config import Config, change_config, combined
from leafnote.memory.layer import read_settings
from support.scratch import read, write

CAPS = {"user": 10, "feedback": 30, "project": 20, "reference": 50}


def config_from(scratch, text):
    write(scratch.memory / "config.yaml", text)
    file = read_settings(scratch.project, scratch.project.main)
    return combined([file]), file.problems


def test_every_key_has_a_default(bare):
    config, problems = config_from(bare, "")
    assert (
        list(vars(config).values()) == ["en", CAPS, 90, "auto", "team", "hold", 8000, 4000, False, True]
        and problems == []
    )


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("\ufeff---\r\nLanguage： ZH # ours\r\n...\r\n", {"language": "zh"}),
        ("{}", {}),
        ("caps:\n  # user: 5\nfeedback_days:\n", {}),
        ('{"capture": "hint"}', {"capture": "hint"}),
        ("capture: off\ntriggers: No", {"capture": "off", "triggers": "off"}),
        ("language: zh\n  capture: false", {"language": "zh", "capture": "off"}),
        ("feedback-days: '３０'\npromptBudget: 8,000", {"feedback_days": 30, "prompt_budget": 8000}),
        ("repeat_core: Yes", {"repeat_core": True}),
        ("caps:\n\tUser: 5", {"caps": CAPS | {"user": 5}}),
        ("caps: {user: 5}", {"caps": CAPS | {"user": 5}}),
        ("caps.user: 5", {"caps": CAPS | {"user": 5}}),
    ],
)
def test_settings_in_any_spelling(bare, text, settings):
    assert config_from(bare, text) == (Config(**settings), [])


@pytest.mark.parametrize(
    ("text", "code", "key"),
    [
        ("colour: red", "unknown_setting", "colour"),
        ("caps:\n  users: 5", "unknown_setting", "caps.users"),
        ("caps: 5", "bad_setting", "caps"),
        ("caps:\n  user: 0", "bad_setting", "caps.user"),
        ("prompt_budget: 4.000", "bad_setting", "prompt_budget"),
        ("feedback_days: 1,5", "bad_setting", "feedback_days"),
        ("feedback_days: 99999999", "bad_setting", "feedback_days"),
        ("repeat_core: maybe", "bad_setting", "repeat_core"),
    ],
)
def test_a_bad_setting_is_named_and_the_others_hold(bare, text, code, key):
    config, problems = config_from(bare, f"triggers: off\n{text}")
    assert config == Config(triggers="off")
    assert [(problem.key, problem.values["key"]) for problem in problems] == [(code, key)]


@pytest.mark.parametrize("text", ["capture: of", "capture off", "<<<<<<< a\ncapture: off\n=======\n>>>>>>> b", b"\xff"])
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
