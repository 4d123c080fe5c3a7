import pytest

from leafnote.capture.judge import judge
from leafnote.text.languages import BUNDLED
from leafnote.text.phrases import capture_phrases
from leafnote.text.wording import Templates


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "en").mkdir()
        (tmp_path / "en" / "capture.yaml").write_text(text, "utf-8")
        templates = Templates("en", [str(tmp_path), *BUNDLED])
        return capture_phrases(templates), templates.problems

    return load


def test_an_unknown_key_is_named_and_the_files_other_keys_have_effect(load):
    phrases, [problem] = load("points: ['+3 = we {taste}']\nrequest: ['^kindly stash this $']")
    assert (problem.key, problem.values["key"]) == ("unknown_phrases", "points")
    assert judge("Kindly stash this: the VPN drops hourly", phrases).draft.text == "the VPN drops hourly"


def test_a_misspelt_key_is_reported_and_the_bundled_phrases_stay(load):
    phrases, [problem] = load("scoep: [as of now]")
    assert "scoep" in str(vars(problem))
    assert judge("From now on, sign commits.", phrases).draft
