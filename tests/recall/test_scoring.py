import inspect
import textwrap

import pytest

from benchmarks import routing
from leafnote.cache import postings
from leafnote.cache.terms import TermIndex
from leafnote.recall.gate import decide
from leafnote.recall.scoring import score

STRIPE = "the stripe webhooks handler charged a customer twice"
TUNING = routing.read_projects(routing.DATA / "tuning")
HANDBOOK = "\n\n".join(note["body"] for project in TUNING for note in project["notes"]) * 2


@pytest.fixture
def index():
    index = TermIndex.in_memory()
    postings.put_note(
        index, "stripe-webhooks", "Stripe webhooks arrive twice", ["misc"], [], "Deduplicate by event id."
    )
    postings.put_note(index, "stock-check", "订单导出前先校验库存", ["misc"], [], "导出前必须先锁定批次。")
    return index


def sent(index, prompt, **options):
    routed = decide(score(index, prompt, **options))
    return {choice.name: choice.form for choice in routed.notes + routed.leaves if choice.form}


@pytest.mark.parametrize(
    ("prompt", "name"),
    [
        (STRIPE, "stripe-webhooks"),
        ("订单导出的时候库存对不上", "stock-check"),
        ("訂單匯出的時候庫存對不上", "stock-check"),
        ("the inventory is wrong in the order export", "stock-check"),
        ("why does StripeWebhookHandler run twice", "stripe-webhooks"),
    ],
)
def test_a_tiny_project_without_a_tree_gives_the_note_whole(index, prompt, name):
    assert sent(index, prompt) == {name: "whole"}


@pytest.mark.parametrize("prompt", ["", "?!", "ok continue", "继续", "write a function that reverses a string"])
def test_a_prompt_about_nothing_in_memory_gets_nothing(index, prompt):
    assert sent(index, prompt) == {}


@pytest.mark.parametrize("prompt", ["run the linter and commit", "提交前跑一下 linter"])
def test_a_one_sentence_rule_is_recalled_in_either_language(index, prompt):
    rule = "From now on, always run the linter before you commit."
    postings.put_note(index, "run-linter-commit", rule, ["linter", "commit"], [], rule)
    assert list(sent(index, prompt)) == ["run-linter-commit"]


def test_cues_find_a_note_that_its_words_would_not(index):
    postings.put_note(index, "pnpm", "Use pnpm", [], ["add lodash", "node_modules"], "")
    assert sent(index, "node_modules has no lodash") == {"pnpm": "whole"}


def test_a_leaf_routes_on_its_label_alone(index):
    postings.put_leaf(index, "sky/optics", "Telescope collimation, eyepiece and mirror care.")
    assert sent(index, "the telescope collimation is off with the new eyepiece") == {"sky/optics": "leaf"}


def test_a_routed_leaf_offers_a_note_that_shares_no_word_with_the_prompt(index):
    postings.put_leaf(index, "sky/optics", "Telescope collimation, eyepiece and mirror care.")
    index.assign({"stock-check": ["sky/optics"]})
    assert sent(index, "telescope collimation eyepiece")["stock-check"] == "pointer"


def test_a_note_gains_from_its_best_leaf(index):
    alone = score(index, STRIPE).notes[0].score
    postings.put_leaf(index, "a/people", "A customer.")
    postings.put_leaf(index, "b/money", "Stripe webhooks, and customers who are charged twice.")
    index.assign({"stripe-webhooks": ["a/people", "b/money"]})
    best = score(index, STRIPE).notes[0]
    assert best.leaf == "b/money"
    assert best.score > alone


def test_skipped_notes_do_not_compete(index):
    postings.put_note(index, "second", "Stripe webhooks are signed", [], [], "")
    assert list(sent(index, STRIPE)) == ["stripe-webhooks", "second"]
    assert sent(index, STRIPE, skip=frozenset({"stripe-webhooks"})) == {"second": "whole"}


def test_ties_go_by_name_whatever_the_order_of_compiling(index):
    for number in reversed(range(60)):
        postings.put_note(index, f"n{number:02}", "qzxv", [], [], "")
    assert [note.name for note in score(index, "qzxv").notes[:3]] == ["n00", "n01", "n02"]


def test_a_huge_note_does_not_crowd_out_a_short_one(index):
    assert len(HANDBOOK.encode()) > 100_000
    postings.put_note(index, "handbook", "Team handbook", [], [], HANDBOOK)
    assert sent(index, STRIPE)["stripe-webhooks"] == "whole"
    assert sent(index, "订单导出的时候库存对不上")["stock-check"] == "whole"
    assert "whole" not in sent(index, "write a function that returns the longest word in a file").values()


def test_a_huge_note_is_found_by_its_head_and_by_one_passage_deep_inside(index):
    body = f"{HANDBOOK}\n\nThe telescope needs collimation after each eyepiece swap.\n\n{HANDBOOK[:5000]}"
    postings.put_note(index, "handbook", "Observatory handbook", [], [], body)
    assert sent(index, "where is the observatory handbook") == {"handbook": "whole"}
    assert "handbook" in sent(index, "the telescope collimation is off with the new eyepiece")


def test_a_long_paste_does_not_match_by_its_length_alone():
    paste = inspect.getsource(textwrap)[:8000]
    assert not any(routing.leafnote_router(project, False)(paste).whole for project in TUNING)


@pytest.mark.parametrize(("cues", "whole", "shown"), [(False, 0.60, 0.64), (True, 0.76, 0.80)])
def test_quality_on_the_tuning_projects_holds(cues, whole, shown):
    figures = routing.measure(TUNING, routing.leafnote_router, cues)
    assert figures["whole"] >= whole
    assert figures["shown"] >= shown
    assert figures["quiet"] >= 0.75


@pytest.mark.parametrize("prompt", ["the button test fails with an error on the page", "页面按钮点击后报错"])
def test_words_that_every_project_uses_recall_no_long_note_whole(index, prompt):
    body = "自助机的按钮要在真机上测试。" + "The lab keeps two spare units. " * 20
    postings.put_note(index, "kiosk", "Kiosk buttons are tested on hardware", [], [], body)
    assert "whole" not in sent(index, prompt).values()


@pytest.mark.parametrize(
    ("note", "unrelated", "related"),
    [
        ("Die Rechnung wird nur mit der Steuer gerundet", "Die Maus wird nur mit der Hand bewegt", "Rechnung Steuer"),
        ("Les factures ne sont pas dans le cache", "Les images ne sont pas dans le menu", "le cache des factures"),
        ("Это не для всех: миграции только вручную", "Это не для всех, только кнопка", "запусти миграции вручную"),
        ("請求書の金額は必ず整数で保存してください。", "必ず画像を小さくしてください", "請求書の金額を直して"),
        ("배포는 항상 금요일 전에 해주세요", "버튼 색을 변경해주세요", "금요일 배포는 괜찮나요"),
    ],
)
def test_another_language_is_recalled_by_its_topic_and_not_by_its_grammar(index, note, unrelated, related):
    postings.put_note(index, "foreign", note, [], [], note)
    assert sent(index, unrelated) == {}
    assert "foreign" in sent(index, related)


def test_an_english_word_keeps_its_weight_though_it_is_grammar_elsewhere(index):
    assert score(index, "why is the MIT licence in the war file").terms.keys() >= {"mit", "war"}


def test_sections_are_scored_apart_from_notes_and_may_be_skipped(index):
    before = [vars(note) for note in score(index, STRIPE).notes]
    for name in ("a", "b"):
        postings.put_section(index, name, "Stripe webhooks", "They arrive twice.")
    postings.put_section(index, "stripe", "Releases", "Tag them from main.")
    scores = score(index, STRIPE, skip_sections=frozenset({"a"}))
    assert [vars(note) for note in scores.notes] == before
    assert [choice.name for choice in decide(scores).sections if choice.form] == ["b"]
