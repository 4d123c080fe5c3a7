import json

import pytest

from leafnote.commands.evaluate import Case, read_cases
from leafnote.problem import Problem
from support.scratch import STRIPE, Scratch, write


def test_eval_reports_each_case_and_a_summary(shop):
    write(
        shop.root / "cases.jsonl",
        f'{{"prompt": "{STRIPE}", "expect": ["stripe-webhooks"]}}\n{{"prompt": "hi", "expect": []}}',
    )
    report = shop.json("eval", "cases.jsonl")
    assert [case["whole"] for case in report["cases"]] == [["stripe-webhooks"], []]
    assert report["summary"] == {"cases": 2, "whole": 1, "shown": 1, "recall_at_5": 1, "precision": 1, "quiet": 1}


def test_eval_names_an_expected_note_that_is_not_there(shop):
    write(shop.root / "cases.jsonl", json.dumps({"prompt": STRIPE, "expect": ["stripe-webhooks", "strype-hooks"]}))
    done = shop.cli("eval", "cases.jsonl", "--json")
    assert "cases.jsonl: expects strype-hooks, which" in done.err and json.loads(done.out)["summary"]["whole"] == 0.5


@pytest.mark.parametrize("expected", ["{}/deadlines", "{}/.agent/memory/project/deadlines.md"])
@pytest.mark.parametrize("folder", ["api", "services/API", "services/user", "user"])
def test_eval_scores_a_nested_note_by_its_id_or_its_path(shop, tmp_path, folder, expected):
    question = "what deadline does a gRPC client call get?"
    Scratch(shop.root / folder).note("deadlines", "Two seconds.", description=question)
    case = json.dumps({"prompt": question, "expect": [expected.format(folder)]})
    summary = shop.json("eval", write(tmp_path / "cases.jsonl", case))["summary"]
    assert [summary[key] for key in ("whole", "shown", "recall_at_5", "precision")] == [1] * 4


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff\r\n{"Prompt": "p", "Expect": ["a", "B"]}\r\n\r\n',
        '{"prompt": "p", "expect": "a, b"}',
        '{"prompt": "p", "expect": ["a.md", ".agent/memory/user/b.md"], "id": 7}',
    ],
)
def test_cases_in_any_spelling(tmp_path, text):
    assert read_cases(str(write(tmp_path / "cases.jsonl", text))) == [Case("p", {"a", "b"}, set())]


@pytest.mark.parametrize(
    "line",
    [
        "[",
        "[]",
        '{"prompt": "p", "expect": [],}',
        '{"prompt": "p"}',
        '{"prompt": 1, "expect": []}',
        '{"prompt": "", "expect": [1]}',
    ],
)
def test_a_bad_case_is_named_by_its_line(tmp_path, line):
    with pytest.raises(Problem) as raised:
        read_cases(str(write(tmp_path / "cases.jsonl", f"\n{line}")))
    assert (raised.value.key, raised.value.values["line"]) == ("bad_case", 2)
