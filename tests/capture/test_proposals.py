from benchmarks.capture import load_phrases
from leafnote.capture import proposals
from leafnote.capture.proposals import Proposer

PHRASES = load_phrases()
RULE = "From now on, always deploy with the wombat script."


def proposer_of(prompts):
    proposer = Proposer(PHRASES)
    for at, (session, prompt) in enumerate(prompts):
        proposer.see(prompt, session, at)
    return proposer


def test_what_recurs_comes_first_then_what_was_stated_as_a_rule():
    proposer = proposer_of(
        [
            ("a", "Add paging. I'll start the dev server myself."),
            ("b", "Fix the loop. I'll run the server myself."),
            ("b", "I'll run the server myself."),
            ("c", RULE),
        ]
    )
    found = [(candidate.text, candidate.sessions, candidate.last) for candidate in proposer.best(5)]
    assert found == [("I'll run the server myself.", 2, 2), (RULE, 1, 3)]
    assert len(proposer.best(1)) == 1


def test_an_instruction_of_one_session_and_a_recurring_task_are_not_proposed():
    prompts = [("a", "Don't touch the tests.")] * 3 + [(session, "commit and push") for session in "abc"]
    assert proposer_of(prompts).best(5) == []


def test_what_is_only_worded_as_a_rule_is_proposed_from_its_second_session():
    taste = "I prefer short commit messages."
    assert proposer_of([("a", taste)] * 2).best(5) == []
    assert [candidate.text for candidate in proposer_of([("a", taste), ("b", taste)]).best(5)] == [taste]


def test_each_rule_of_a_prompt_is_proposed_apart():
    proposer = proposer_of([("a", "From now on, use pnpm. From now on, never deploy on Fridays.")])
    assert len(proposer.best(5)) == 2


def test_a_habit_about_the_person_is_a_user_note():
    [candidate] = proposer_of([(session, "看下日志，请用中文回答") for session in "ab"]).best(5)
    assert (candidate.text, candidate.type) == ("用中文回答", "user")


def test_a_long_history_keeps_only_its_strongest_wishes(monkeypatch):
    monkeypatch.setattr(proposals, "_MOST_WISHES", 10)
    noise = [(f"s{n}", f"From now on, sign thing{n} with key{n}.") for n in range(100)]
    best = proposer_of([("a", RULE), ("b", RULE), *noise]).best(100)
    assert best[0].text == RULE and len(best) <= 10
