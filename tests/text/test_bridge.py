from pathlib import Path

from leafnote.text.bridge import bridged, mentions
from leafnote.text.terms import terms

GLOSSARY = Path(__file__).parents[2] / "lexicon" / "glossary.txt"


def test_the_dictionary_bridges_both_ways():
    assert "telescop" in bridged("望远镜")
    assert "望远" in bridged("telescopes")


def test_the_glossary_knows_programming_senses_and_phrases():
    assert "canari" in bridged("先灰度再全量")
    assert "限流" in bridged("we are rate limited")


def test_a_synonym_is_worth_less_than_a_translation():
    found = bridged("rollback")
    assert 0 < found["revert"] < found["回滚"] < 1


def test_a_concept_gains_its_symptoms_and_not_the_reverse():
    assert {"twice", "两次"} <= mentions("idempotent", related=True).keys()
    assert "twice" not in bridged("idempotent")
    assert "idempot" not in mentions("twice", related=True)


def test_every_phrase_of_the_glossary_can_be_found():
    lines = [line for line in GLOSSARY.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    for first, *others in (line.split(", ") for line in lines):
        assert [phrase for phrase in others if terms(first)[0] not in bridged(phrase)] == []
