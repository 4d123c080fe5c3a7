import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafnote.text.terms import LONGEST_WORD, terms


def test_words_are_stemmed_in_order_with_repeats():
    assert terms("Running tests, running TESTS") == ["run", "test", "run", "test"]


@pytest.mark.parametrize("spelling", ["getUserId", "GetUserID", "get_user_id", "get-user-id", "GET_USER_ID"])
def test_an_identifier_is_kept_whole_and_split_however_it_is_spelled(spelling):
    assert terms(spelling) == ["getuserid", "get", "user", "id"]


def test_an_acronym_ends_where_the_next_word_starts():
    assert terms("HTTPClient APIs") == ["httpclient", "http", "client", "api"]


def test_a_path_gives_its_folders_and_its_file():
    assert terms("src/cart/index.ts") == ["src", "cart", *terms("indexts"), "index", "ts"]


def test_apostrophes_leave_no_stray_letters():
    assert terms("the user's don’t") == ["the", "user", "dont"]


def test_chinese_becomes_bigrams_and_breaks_where_the_script_changes():
    assert terms("用pnpm装依赖，好") == ["用", "pnpm", "装依", "依赖", "好"]


def test_width_and_traditional_characters_are_folded():
    assert terms("ＡＰＩ 訂單導出") == terms("api 订单导出")


def test_accented_words_stay_whole():
    assert terms("café Привет") == ["café", "привет"]


@pytest.mark.parametrize("unit", ["a", "aB", "a-", "_", "'", "中", "a中", "\u0301\u0316"])
def test_a_huge_run_gives_only_short_terms(unit):
    assert all(len(term) <= LONGEST_WORD for term in terms(unit * 50_000))


@given(st.text(st.characters()))
def test_any_text_gives_terms_without_spaces(text):
    assert all(term.split() == [term] for term in terms(text))


def test_half_of_a_surrogate_pair_is_skipped():
    assert terms("订单\ud83dcart") == ["订单", "cart"]


def test_c_sharp_c_plus_plus_and_c_are_three_terms():
    assert terms("C#, C++17 and C; 用c#写") == ["csharp", "cpp", "17", "and", "c", "用", "csharp", "写"]


def test_a_sign_after_another_word_names_no_language():
    assert terms("doc#intro abc++") == ["doc", "intro", "abc"]


def test_japanese_breaks_where_its_script_changes():
    assert terms("サーバーを更新して") == ["サーバー", "を", "更新", "して"]


def test_a_word_with_vowel_signs_stays_one_term():
    assert len(terms("डेटाबेस")) == 1
