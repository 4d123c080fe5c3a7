import re
from pathlib import Path

import jinja2.meta
import pytest
import yaml

from leafnote.system.disk import PACKAGE, bundled

EN, ZH = (Path(bundled("templates")) / language for language in ("en", "zh"))
FILES = sorted(path.relative_to(EN).as_posix() for path in EN.rglob("*") if path.is_file())
SOURCE = "\n".join(path.read_text("utf-8") for path in Path(PACKAGE).rglob("*.py"))


def variables(text):
    return jinja2.meta.find_undeclared_variables(jinja2.Environment().parse(text)) if isinstance(text, str) else set()


def catalog(folder, name):
    return yaml.load((folder / name).read_text("utf-8"), yaml.BaseLoader)


def test_both_languages_have_the_same_files():
    assert sorted(path.relative_to(ZH).as_posix() for path in ZH.rglob("*") if path.is_file()) == FILES


@pytest.mark.parametrize("name", FILES)
def test_both_languages_have_the_same_keys_and_variables(name):
    if "/" in name or not name.endswith(".yaml"):
        assert variables((EN / name).read_text("utf-8")) == variables((ZH / name).read_text("utf-8"))
    else:
        english, chinese = (
            {key: variables(text) for key, text in catalog(folder, name).items()} for folder in (EN, ZH)
        )
        assert english == chinese


def test_every_problem_in_the_code_has_a_text_and_every_text_is_used():
    texts = set(catalog(EN, "problems.yaml"))
    assert set(re.findall(r'Problem\(\s*"(\w+)"', SOURCE)) <= texts | set(catalog(EN, "hosts.yaml"))
    assert [key for key in texts if f'"{key}"' not in SOURCE] == []


def test_every_key_that_the_code_says_has_a_text():
    texts = {key for name in ("cli.yaml", "hooks.yaml", "notices.yaml", "demo.yaml") for key in catalog(EN, name)}
    said = set(re.findall(r'\b(?:say|tell|warn)\(\s*"(\w+)"', SOURCE))
    assert said <= texts


@pytest.mark.parametrize("name", ["cli.yaml", "help.yaml", "notices.yaml", "problems.yaml", "view.yaml"])
def test_what_users_read_has_one_word_for_a_thing_and_names_no_former_place(name):
    assert re.findall("叶子|提示词|静音", (ZH / name).read_text("utf-8")) == []
    assert not any("memory/.cache" in (folder / name).read_text("utf-8") for folder in (EN, ZH))


def test_starter_labels_have_100_to_300_words():
    labels = [path.read_text("utf-8").split("---\n")[2] for path in EN.rglob("leaves/*/*.md")]
    assert len(labels) == 5 and all(100 <= len(label.split()) <= 300 for label in labels)
