import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafnote.hosts.jsonc import JsonEditor, blank_comments, comments_in

WORDS = st.text('ab"\\/*,:{]中 ', max_size=4)
VALUES = st.recursive(
    st.none() | st.integers() | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=6
)
COMMENTED = [
    '{"a": 1, // one\n "b": [2, /* two */ 3], // three\n "c": 4}',
    '{ // one\n"a": 1 /* two */ , "b": [ // three\n2, 3], "c": 4 // four\n}',
]


@given(st.dictionaries(WORDS, VALUES), VALUES, st.sampled_from([None, 2, "\t"]))
def test_removing_what_was_added_gives_back_the_text(settings, item, indent):
    editor = JsonEditor(text := json.dumps(settings, indent=indent, ensure_ascii=False))
    editor.append(("hooks", "Stop"), item)
    assert json.loads(editor.text) == {**settings, "hooks": {"Stop": [item]}}
    editor.remove(("hooks", "Stop", 0))
    assert editor.text == text


@pytest.mark.parametrize("text", COMMENTED)
@pytest.mark.parametrize("key", "abc")
def test_no_comment_is_lost_or_swallows_a_value(text, key):
    editor = JsonEditor(text)
    editor.remove((key,))
    assert json.loads(blank_comments(editor.text)) == {
        k: v for k, v in {"a": 1, "b": [2, 3], "c": 4}.items() if k != key
    }
    assert comments_in(editor.text) == comments_in(text)
