import pytest

from benchmarks.capture import load_phrases, outcome
from leafnote.capture.judge import judge

PHRASES = load_phrases()
RULE = "From now on, always run the linter before you commit."


@pytest.mark.parametrize(
    "wrapping",
    [
        "```\n{}\n```",
        "~~~text\n{}",
        "````\n```\n{}\n```\n````",
        "look ```{}```",
        "see\n\n    {}",
        "> {}",
        'what about "{}"',
        "what about '{}'",
        "what about “{}”",
        "这句「{}」怎么样",
        '"Hello.\n{}\nBye."',
        "what about `{}`",
        "x = 1 // {}",
        "# {}",
        '<pasted_content id="1">{}</pasted_content id="1">',
        "<pasted_content>\n{}",
        "<task-notification>done</task-notification>\n{}",
        "<system-reminder>{}</system-reminder>",
        "<hook_context>{}</hook_context>",
        '<hook_prompt hook_run_id="1">{}</hook_prompt>',
        "<command-args>{}</command-args>",
        "<local-command-stdout>{}</local-command-stdout>",
        "<leafnote>\n{}\n</leafnote>",
        "<document>\n{}\n</document>",
        "/review {}",
        "2026-01-05 10:00:01 {}",
        "WARNING: {}",
        "[10:32] sam: {}",
        "From: Sam\nSubject: linting\n\n{}",
        "Hi team,\n{}",
        "Stop hook feedback:\n{}",
        "the README says: {}",
        "translate this\n{}",
        "帮我润色一下：{}",
    ],
)
def test_other_peoples_words_are_ignored(wrapping):
    assert outcome(wrapping.format(RULE), PHRASES) == "ignored"


@pytest.mark.parametrize(
    "wrapping",
    [
        "```\nx = 1\n```\n{}",
        "<leafnote>Never use tabs.</leafnote>{}",
        '{} <pasted_content id="1">Never use tabs.</pasted_content id="1">',
        "> Never use tabs.\n\n{}",
        "/etc/hosts is fine.\n{}",
        "Done.\r\n{}\r\n",
    ],
)
def test_the_persons_words_beside_them_count(wrapping):
    assert judge(wrapping.format(RULE), PHRASES).draft.text == RULE


def test_a_quotation_inside_a_rule_is_kept():
    rule = 'From now on, don\'t write "WIP. Do not merge" in commit messages'
    assert judge(rule, PHRASES).draft.text == rule


def test_an_unmarked_list_of_rules_is_left_to_the_agent():
    assert outcome("Contributing\nNever commit to main\nAlways write tests\nBe kind", PHRASES) == "hinted"


def test_a_chinese_sentence_with_a_date_is_not_taken_for_a_log_line():
    assert outcome("记住：2025-03-01起发版都走新流程", PHRASES) == "saved"
