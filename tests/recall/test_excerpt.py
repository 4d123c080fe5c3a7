import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafnote.recall.excerpt import best_part, first_sentences
from leafnote.text.query import read_prompt

PADDING = "The office opens at nine. Lunch is at noon.\n\n" * 1200


def excerpt(body, prompt, limit=600):
    return best_part(body, read_prompt(prompt).weights, limit)


def test_a_short_body_is_left_whole():
    assert excerpt("One.\n\nTwo.\n", "two") == "One.\n\nTwo.\n"


@pytest.mark.parametrize(
    ("passage", "prompt"),
    [
        ("Retry a failed refund once.", "are refunds retried?"),
        ("退款失败只重试一次。", "退款要不要重试"),
        ("退款失敗只重試一次。", "重试失败了"),
        ("退款失败只重试一次。", "are refunds retried?"),
        ("Retry a failed refund once.", "退款要不要重试"),
    ],
)
def test_the_matching_part_of_a_long_body_is_cut_out_at_sentence_ends(passage, prompt):
    part = excerpt(f"{PADDING}{passage}\n\n{PADDING}", prompt)
    assert passage in part
    assert len(part) <= 600
    assert part.startswith(("The office", "Lunch", passage))
    assert part.endswith((".", "。"))


def test_terms_that_stand_together_beat_one_that_is_repeated():
    body = f"{'Refund, refund, refund. ' * 30}{PADDING}A refund by Stripe takes a week.\n\n{PADDING}"
    assert "takes a week" in excerpt(body, "stripe refund")


def test_with_no_match_the_opening_is_given():
    assert excerpt(f"Read this first. {PADDING}", "telescope").startswith("Read this first.")


@given(st.text("ab .。\n中İ", max_size=200), st.integers(-1, 40))
def test_any_part_is_a_stretch_of_the_body_within_the_limit(body, limit):
    for part in (best_part(body, {"ab": 1.0, "中中": 0.5}, limit), first_sentences(body, limit)):
        assert part in body
        assert len(part) <= max(0, limit)


@pytest.mark.parametrize(
    ("text", "limit", "kept"),
    [
        ("One. Two. Three.", 16, "One. Two. Three."),
        ("One. Two. Three.", 9, "One. Two."),
        ("Use v1.2 of it. Then stop.", 12, "Use v1.2 of"),
        ("仓库与库存。盘点与补货。", 9, "仓库与库存。"),
        ("unbreakable", 4, "unbr"),
    ],
)
def test_a_label_is_cut_at_a_sentence_else_at_a_word(text, limit, kept):
    assert first_sentences(text, limit) == kept
