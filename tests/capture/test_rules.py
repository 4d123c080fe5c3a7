import pytest

from benchmarks.capture import load_phrases
from leafnote.capture import judge
from leafnote.text.signs import SIGNS

PHRASES = load_phrases()
EFFECTS = {"SAVE": "draft", "HINT": "hint", "INSTRUCTION": "instructions"}
ROWS = [pytest.param(table, rule, id=rule.example) for table in EFFECTS for rule in getattr(judge, table)]


@pytest.mark.parametrize(("table", "rule"), ROWS)
def test_each_rule_has_an_example_that_fails_without_it(table, rule, monkeypatch):
    assert getattr(judge.judge(rule.example, PHRASES, with_instructions=True), EFFECTS[table])
    others = tuple(other for other in getattr(judge, table) if other is not rule)
    monkeypatch.setattr(judge, table, others)
    assert not getattr(judge.judge(rule.example, PHRASES, with_instructions=True), EFFECTS[table])


@pytest.mark.parametrize(("table", "rule"), ROWS)
def test_each_rule_names_only_signs_that_there_are(table, rule):
    assert set(rule.unless).union(*rule.needs) <= {*SIGNS, "short", "alone", "telling"}
