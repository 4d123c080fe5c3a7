import pytest

from benchmarks.capture import load_phrases
from leafnote.capture.habits import is_repeat
from leafnote.capture.judge import judge

PHRASES = load_phrases()


def instructions(prompt):
    return judge(prompt, PHRASES, with_instructions=True).instructions


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("Add paging to orders. I'll run the dev server myself.", "I'll run the dev server myself."),
        ("Why is the cart slow? Don't write any code yet, just explain.", "Don't write any code yet, just explain."),
        ("fix the login loop, and ask me questions first", "ask me questions first"),
        ("Speed up search. Before you finish, run the tests.", "Before you finish, run the tests."),
        ("Rename the export. Keep your answers short.", "Keep your answers short."),
        ("The login loops. Don't commit anything.", "Don't commit anything."),
        ("把首页的轮播图换掉，有不清楚的地方先问我。", "有不清楚的地方先问我。"),
        ("给订单列表加上分页。改完之后记得跑测试。", "改完之后记得跑测试。"),
        ("登录页再加一个验证码。先不要写代码。", "先不要写代码。"),
    ],
)
def test_an_instruction_comes_without_its_task(prompt, text):
    assert [instruction.text for instruction in instructions(prompt)] == [text]


@pytest.mark.parametrize(
    "prompt",
    [
        "Let's go with option B please. What do you think?",
        "commit and push",
        "run the tests",
        "继续下一步",
        "```\nAsk me questions first.\n```",
        "For the code present, we get this error:\nboom\nIf you propose a fix, never use a cast.",
        "You are a release bot. Ask me questions first.",
        "Don't save this. Ask me questions first.",
    ],
)
def test_small_talk_tasks_and_pasted_text_are_no_instruction(prompt):
    assert instructions(prompt) == []


@pytest.mark.parametrize(
    ("one", "other", "repeats"),
    [
        ("I'll run the server myself", "i will start the dev server myself", True),
        ("Ask me questions first", "ask me any questions that you need to settle the design", True),
        ("Don't modify the main workspace", "do not touch files in the main workspace", True),
        ("有不清楚的地方先问我", "有不清楚的地方请先问我", True),
        ("Run the tests before committing", "Run the linter before committing", False),
        ("Always squash commits", "Never squash commits", False),
    ],
)
def test_a_repeat_has_nearly_the_same_terms(one, other, repeats):
    [first], [second] = instructions(one), instructions(other)
    assert is_repeat(first.terms, second.terms) == repeats


@pytest.mark.parametrize(
    "prompt", ["Add a search box. Ask me questions first.", "把轮播图换掉。有不清楚的地方先问我。"]
)
def test_inviting_questions_about_a_task_is_an_instruction_and_gets_no_hint(prompt):
    verdict = judge(prompt, PHRASES, with_instructions=True)
    assert verdict.instructions and not verdict.hint
