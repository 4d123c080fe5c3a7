from hypothesis import given
from hypothesis import strategies as st

from leafnote.text.plain import passages


def test_passages_end_with_a_sentence():
    assert passages("One two. Three four. Five.", 14) == ["One two.", " Three four.", " Five."]


@given(st.text() | st.text("ab .。\n中"), st.integers(4, 30))
def test_passages_lose_nothing_and_keep_to_their_size(text, size):
    found = passages(text, size)
    assert "".join(found) == text
    assert all(0 < len(passage.encode()) <= size for passage in found)
