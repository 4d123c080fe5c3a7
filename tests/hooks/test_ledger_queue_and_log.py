import time

import pytest
from freezegun import freeze_time

from leafnote.cache.records import BRIEF, Item
from leafnote.capture.drafting import Draft
from leafnote.hooks import log
from leafnote.hooks.ledger import Ledger
from leafnote.hosts import read_event
from leafnote.memory import queue
from leafnote.memory.state import State, last_firings, recall_counts


@pytest.fixture
def ledger(plain):
    def opened(session="s", scope="", prompt="hello"):
        event = read_event(plain.payload("UserPromptSubmit", session, prompt=prompt), {"--scope": scope})
        return Ledger(plain.project, event)

    return opened


def item(name, version="1", kind="note", form="whole", **more):
    return Item(kind, name, version, "Text.", form, **more)


def test_a_ledger_is_kept_for_its_own_session(plain, ledger):
    with ledger() as first:
        first.claim([item("a"), item("heading", form="")])
        first.notices.append("Notice.")
        first.turns += 1
        assert [first.first_time("Told.") for _ in range(2)] == [True, False]
    with ledger() as again:
        assert (again.sent, again.notices, again.turns) == ({"note:a": "1"}, ["Notice."], 1)
        assert not again.first_time("Told.")
    with ledger("other") as other:
        assert (other.sent, other.notices, other.told, other.turns) == ({}, [], [], 0)
    assert list(last_firings(plain.project)) == ["claude UserPromptSubmit"]


def test_a_hook_that_fails_claims_nothing(ledger):
    with pytest.raises(KeyError), ledger() as failed:
        failed.claim([item("a")])
        raise KeyError
    with ledger() as later:
        assert later.sent == {}


def test_a_pointer_may_be_followed_by_its_note_and_not_the_other_way_round():
    whole, pointer = item("a"), item("a", "1" + BRIEF)
    assert pointer.is_in({"note:a": "1"}) and not whole.is_in({"note:a": pointer.version})


def test_a_recall_counts_once_for_each_session_and_version(plain, ledger):
    for session, version in (("s", "1"), ("s", "1"), ("s", "2"), ("other", "2")):
        with ledger(session) as opened:
            opened.claim([item("a", version), item("topic", kind="leaf"), item("section", kind="rule")])
    assert recall_counts(plain.project) == {"a": 3, "section": 2}


def test_a_note_is_withdrawn_however_it_was_sent(ledger):
    with ledger() as opened:
        opened.claim([item("a"), item("a", kind="path"), item("b", kind="command"), item("c", kind="leaf")])
        assert opened.notes_sent() == {"a", "b"}
        opened.withdraw("a")
        opened.owe([item("c", kind="leaf"), item("never-sent")])
        assert list(opened.sent) == ["command:b"]


def test_of_two_registrations_the_first_answers_an_event(ledger):
    def is_first_to_answer(**event):
        with ledger(**event) as opened:
            return opened.is_first_to_answer()

    with freeze_time() as clock:
        assert is_first_to_answer(scope="user") and is_first_to_answer(scope="user")
        assert is_first_to_answer(session="other") and is_first_to_answer(prompt="another")
        clock.tick(29)
        assert not is_first_to_answer()
        clock.tick(2)
        assert is_first_to_answer()


def test_a_draft_waits_for_its_session_and_is_abandoned_after_half_an_hour(plain):
    def texts(waiting):
        return [rule for one in waiting for rule in one.rules]

    with State(plain.project) as state:
        for session, text, minutes in (("a", "Old.", 30.2), ("b", "Other.", 0), ("a", "New.", 29.8)):
            queue.enqueue(state, session, Draft(text, "feedback", "rule").waiting(time.time() - 60 * minutes))
        assert texts(queue.abandoned(state)) == ["Old."]
        old, new = queue.of_session(state, "a")
        old.rules, new.rules = [], ["Changed."]
        queue.replace(state, old)
        queue.replace(state, new)
        assert texts(queue.abandoned(state, seconds=0)) == ["Other.", "Changed."]


def test_the_log_gives_its_last_lines_oldest_first_and_keeps_them_short(plain, ledger):
    items = [item("heading", form=""), item("a", reason="best", layer="private", matched=list("abcdefghijk"))]
    with ledger() as opened:
        log.record(opened, "prompt", "first", [], 0)
        log.record(opened, "prompt", "many\nlines " * 99, items, 42)
    try:
        raise ValueError("It broke.")
    except ValueError as error:
        log.record_fault(opened.event, plain.project, error)
    prompt, fault = log.latest(plain.project, 2)
    assert (prompt.session, prompt.characters) == ("s", 42)
    assert prompt.subject.startswith("many lines many") and len(prompt.subject) <= 160
    assert [vars(given) for given in prompt.given] == [
        {"name": "a", "form": "whole", "reason": "best", "matched": list("abcdefgh"), "layer": "private"}
    ]
    assert (fault.event, fault.characters) == ("fault", 0)
    assert "It broke." in fault.subject and fault.traceback.startswith("Traceback")


def test_forgetting_a_note_takes_its_lines_and_its_count_and_no_others(plain, ledger):
    plain.note("bb", "Payouts run on Mondays.")
    with ledger() as opened:
        opened.claim([item("a"), item("bb"), item("c")])
        for subject, name in (("before", "a"), ("gave it", "bb"), ("payouts run on mondays", "c"), ("after", "c")):
            log.record(opened, "prompt", subject, [item(name)], 1)
    plain.cli("forget", "bb")
    assert [line.subject for line in log.latest(plain.project, 9)] == ["before", "after"]
    assert recall_counts(plain.project) == {"a": 1, "c": 1}
