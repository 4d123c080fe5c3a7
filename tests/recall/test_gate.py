import pytest
import yaml

from leafnote.recall.gate import EVICTED_SCORE, LEAF_SCORE, POINTER_SCORE, SECTION_SCORE, WHOLE_SCORE, decide
from leafnote.recall.scoring import LeafScore, NoteScore, Scores, TextScore
from leafnote.system.disk import bundled

USUAL, SHORT, LONG = 185, 50, 3000
with open(f"{bundled('templates')}/en/cli.yaml", encoding="utf-8") as file:
    EXPLAINED = set(yaml.safe_load(file))


def verdicts(notes=(), leaves=(), core=(), sections=(), size=USUAL, evicted=False):
    """Route notes given as (score, leaf) and leaves given as (path, score)."""
    scores = Scores(
        {},
        [NoteScore(f"n{at}", score, leaf, [], score, size, evicted) for at, (score, leaf) in enumerate(notes)],
        [LeafScore(path, score, []) for path, score in leaves],
        [TextScore(f"s{at}", score, []) for at, score in enumerate(sections)],
    )
    routing = decide(scores, frozenset(core))
    choices = routing.notes + routing.leaves + routing.sections
    assert {f"reason_{choice.reason}" for choice in choices} <= EXPLAINED
    return [f"{choice.form}:{choice.reason}" for choice in choices]


def test_nothing_scored_is_nothing_sent():
    assert verdicts() == []


def test_several_notes_go_whole_unless_they_are_far_behind():
    notes = [(4, ""), (3, ""), (1, ""), (0.7, ""), (0.1, "")]
    assert verdicts(notes) == ["whole:clear"] * 3 + [":outscored", ":weak"]


@pytest.mark.parametrize(
    ("size", "score", "verdict"),
    [
        (USUAL, WHOLE_SCORE, "whole:clear"),
        (USUAL, WHOLE_SCORE - 0.01, ":weak"),
        (SHORT, WHOLE_SCORE - 0.1, "whole:clear"),
        (LONG, POINTER_SCORE, "pointer:possible"),
        (LONG, POINTER_SCORE - 0.01, ":weak"),
        (LONG, 0.8, "whole:clear"),
    ],
)
def test_the_bar_goes_with_what_a_note_costs(size, score, verdict):
    assert verdicts([(score, "")], size=size) == [verdict]


def test_a_clear_note_lowers_the_bar_for_the_next():
    assert verdicts([(WHOLE_SCORE, ""), (WHOLE_SCORE - 0.03, "")]) == ["whole:clear"] * 2


def test_a_note_that_a_cap_pushed_out_needs_a_strong_match():
    assert verdicts([(EVICTED_SCORE, ""), (EVICTED_SCORE - 0.01, "")], evicted=True) == ["whole:evicted", ":weak"]


def test_at_most_five_notes_and_three_leaves_are_sent():
    assert verdicts([(2, "")] * 6) == ["whole:clear"] * 5 + [":full"]
    assert verdicts(leaves=[(path, 2) for path in "abcd"]) == ["leaf:clear"] * 3 + [":full"]


def test_only_the_best_note_brings_its_leaf():
    found = verdicts([(2, "a"), (1, "b")], [("b", 0.5), ("a", 0.1)])
    assert found == ["whole:clear", "whole:clear", ":weak", "leaf:has-note"]


def test_a_clear_leaf_offers_its_best_two_notes():
    assert verdicts([(0.2, "a")] * 3, [("a", LEAF_SCORE)]) == ["pointer:in-leaf"] * 2 + [":weak", "leaf:clear"]


def test_a_core_leaf_is_never_routed_and_takes_no_place():
    found = verdicts([(3, "a")], [(path, 2) for path in "abcd"], core="a")
    assert found == ["whole:clear", ":core"] + ["leaf:clear"] * 3


def test_only_clear_sections_are_sent_and_at_most_two():
    assert verdicts(sections=[SECTION_SCORE] * 3 + [WHOLE_SCORE]) == ["whole:clear"] * 2 + [":full", ":weak"]
