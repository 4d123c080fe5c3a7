import contextlib
import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.capture import TEMPLATES
from leafnote.capture.judge import judge
from leafnote.text.phrases import KEYS, merge
from leafnote.text.signs import find_signs, tokenize


def covered(phrase, text):
    phrases = merge([{"scope": [phrase], "verb": ["run | set up"], "spellings": ["don't=do not"]}])
    words = [token.name for token in tokenize(text, phrases["spellings"])]
    return [" ".join(words[sign.start : sign.end]) for sign in find_signs(words, phrases) if sign.name == "scope"]


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("always", "ALWAYS, but not always_inline", ["always"]),
        ("a | b c", "b c a b", ["b c", "a"]),
        ("(a|b c|) d", "b c d", ["b c d", "d"]),
        ("^a", "b a, a", ["a"]),
        ("a $", "a b a, a", ["a", "a"]),
        ("a ... b", "a x y b", ["a x y b"]),
        ("a ... b", "a x, b", []),
        ("a , b", "a: b", ["a , b"]),
        ("a _ b", "a x b a b", ["a x b"]),
        ("stop _ing", "stop it stop going", ["stop going"]),
        ("a > b", "a b a c", ["a"]),
        ("never {verb}", "never set up", ["never set up"]),
        ("never {craft}", "never mind", []),
        ("do not", "Don’t", ["do not"]),
        ("以后(都|)用", "以後都用", ["以 后 都 用"]),
        ("a.*b", "axxb", []),
    ],
)
def test_the_notation_matches_word_by_word(phrase, text, found):
    assert covered(phrase, text) == found


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("scope", "from now on"),
        ("scope", {"a": "b"}),
        ("scope", [["a"]]),
        ("scope", ["(a"]),
        ("scope", ["(a|(b|c))"]),
        ("scope", ["(a ... b|c)"]),
        ("scope", ["... a"]),
        ("scope", ["(a|)"]),
        ("scope", ["a {missing}"]),
        ("scope", ["a" + " ... a" * 20]),
        ("scope", ["a | " * 50_000]),
        ("spellings", ["dont"]),
        ("families", ["npm"]),
        ("scoep", ["from now on"]),
    ],
)
def test_a_malformed_value_is_named(key, value):
    with pytest.raises(ValueError, match=f"^{key}$"):
        merge([{key: value}])


def test_a_language_needs_only_a_few_keys_and_no_code():
    german = {"request": ["^merk dir"], "scope": ""}
    phrases = json.loads(json.dumps(merge([german])))
    draft = judge("Merk dir: Änderungen brauchen Tests", phrases).draft
    assert draft.text == "Änderungen brauchen Tests"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_bundled_languages_have_every_key(language):
    assert yaml.load((TEMPLATES / language / "capture.yaml").read_text("utf-8"), yaml.BaseLoader).keys() == KEYS


ENTRY = st.lists(st.sampled_from([*"ab 记^$|()_,>;~&={}", "...", "{verb}"]) | st.text(max_size=2)).map("".join)


@given(st.dictionaries(st.sampled_from(["request", "verb", "spellings"]), st.lists(ENTRY, max_size=2)), ENTRY)
def test_whatever_compiles_can_be_matched(language, prompt):
    phrases = merge([])
    with contextlib.suppress(ValueError):
        phrases = merge([language])
    judge("a b, a 记 " + prompt, phrases)
