from leafnote.recall.gate import LEAF_SCORE, POINTER_SCORE, REASONS, SECTION_SCORE, WHOLE_SCORE, decide
from leafnote.recall.scoring import LeafScore, NoteScore, Scores, TextScore


def verdicts(notes=(), leaves=(), core=(), note_count=50, sections=()):
    """Route notes given as (score, leaf) and leaves given as (path, score)."""
    scores = Scores(
        {},
        [NoteScore(f"n{at}", score, leaf, [], score) for at, (score, leaf) in enumerate(notes)],
        [LeafScore(path, score, []) for path, score in leaves],
        note_count,
        [TextScore(f"s{at}", score, []) for at, score in enumerate(sections)],
    )
    routing = decide(scores, frozenset(core))
    assert {choice.reason for choice in routing.notes + routing.leaves + routing.sections} <= set(REASONS)
    return [f"{choice.form}:{choice.reason}" for choice in routing.notes + routing.leaves + routing.sections]


def test_nothing_scored_is_nothing_sent():
    assert verdicts() == []


def test_only_the_best_notes_go_whole():
    notes = [(4, ""), (3.99, ""), (3, ""), (0.9, ""), (0.1, "")]
    assert verdicts(notes) == ["whole:clear", "whole:clear", "pointer:possible", ":outscored", ":weak"]


def test_a_best_note_that_is_not_clear_is_a_pointer():
    assert verdicts([(WHOLE_SCORE - 0.01, ""), (POINTER_SCORE - 0.01, "")]) == ["pointer:possible", ":weak"]


def test_a_close_rival_raises_the_bar():
    best = WHOLE_SCORE + 0.05
    assert verdicts([(best, ""), (0.5 * best, "")])[0] == "whole:clear"
    assert verdicts([(best, ""), (0.9 * best, "")])[0] == "pointer:possible"


def test_a_project_of_a_few_notes_has_a_higher_bar():
    assert verdicts([(WHOLE_SCORE, "")]) == ["whole:clear"]
    assert verdicts([(WHOLE_SCORE, "")], note_count=3) == ["pointer:possible"]


def test_at_most_five_notes_and_three_leaves_are_sent():
    assert verdicts([(2, "")] * 6) == ["whole:clear"] * 5 + [":full"]
    assert verdicts(leaves=[(path, 2) for path in "abcd"]) == ["leaf:clear"] * 3 + [":full"]


def test_a_whole_note_brings_its_leaf_and_a_pointer_does_not():
    found = verdicts([(2, "a"), (1, "b")], [("b", 0.5), ("a", 0.1)])
    assert found == ["whole:clear", "pointer:possible", ":weak", "leaf:has-note"]


def test_a_clear_leaf_offers_its_best_two_notes():
    assert verdicts([(0.2, "a")] * 3, [("a", LEAF_SCORE)]) == ["pointer:in-leaf"] * 2 + [":weak", "leaf:clear"]


def test_a_core_leaf_is_never_routed_and_takes_no_place():
    found = verdicts([(3, "a")], [(path, 2) for path in "abcd"], core="a")
    assert found == ["whole:clear", ":core"] + ["leaf:clear"] * 3


def test_only_clear_sections_are_sent_and_at_most_two():
    assert verdicts(sections=[SECTION_SCORE] * 3 + [WHOLE_SCORE]) == ["whole:clear"] * 2 + [":full", ":weak"]
