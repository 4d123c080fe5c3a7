import sqlite3

from leafnote.compiler import postings
from leafnote.recall.matching import BLOCK_SIZE
from leafnote.recall.scoring import score

PROMPT = "the stripe webhook refunded a telescope order 订单退款"


def new_cache():
    db = sqlite3.connect(":memory:", isolation_level=None)
    postings.create(db)
    return db


def scores(db, prompt=PROMPT):
    found = score(db, prompt)
    return [vars(entry) for entry in found.notes + found.leaves]


def test_edits_end_where_a_fresh_build_would():
    long_body = "Nothing much here. " * 60 + "Refunds take a week."
    edited = new_cache()
    postings.put_note(edited, "gone", "Stripe orders", [], [], long_body)
    postings.put_note(edited, "refunds", "Telescope care", ["optics"], ["mirror"], "Webhook. " * 200)
    postings.put_note(edited, "webhooks", "Stripe webhooks", [], [], "")
    postings.put_leaf(edited, "sky", "Telescopes")
    postings.put_leaf(edited, "money", "Orders")
    postings.assign(edited, {"refunds": ["sky"], "webhooks": ["sky", "money"]})
    postings.drop_note(edited, "gone")
    postings.drop_leaf(edited, "sky")
    fresh = new_cache()
    postings.put_note(fresh, "webhooks", "Stripe webhooks", [], [], "")
    for db in (edited, fresh):
        postings.put_leaf(db, "money", "Stripe and refunds")
        postings.put_note(db, "refunds", "订单退款", [], [], long_body)
        postings.assign(db, {"refunds": ["money"]})
    assert len(scores(fresh)) == 3
    assert scores(edited) == scores(fresh)


def test_dropping_everything_leaves_no_row():
    db = new_cache()
    postings.put_note(db, "a", "Stripe 退款", [], [], "Long body. " * 200 + "Telescope.")
    postings.put_leaf(db, "a", "Stripe")
    postings.assign(db, {"a": ["a"]})
    for drop in (postings.drop_note, postings.drop_leaf) * 2:
        drop(db, "a")
    postings.assign(db, {})
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert not any(db.execute(f"SELECT * FROM {table}").fetchall() for table in tables)


def test_a_note_and_a_leaf_may_share_a_name():
    db = new_cache()
    postings.put_note(db, "stripe", "", [], [], "")
    postings.put_leaf(db, "stripe", "")
    postings.drop_leaf(db, "stripe")
    assert [note.name for note in score(db, PROMPT).notes] == ["stripe"]


def test_assignments_may_come_before_what_they_name():
    db = new_cache()
    postings.assign(db, {"webhooks": ["money", "never-put"], "never-put": ["money"]})
    postings.put_note(db, "webhooks", "", [], [], "")
    postings.put_leaf(db, "money", "Stripe")
    assert [(note.name, note.leaf) for note in score(db, PROMPT).notes] == [("webhooks", "money")]


def test_notes_beyond_the_first_block_are_found_and_replaced():
    db = new_cache()
    for number in range(BLOCK_SIZE + 2):
        postings.put_note(db, f"n{number}", "", [], [], "qzxv" if number in (0, BLOCK_SIZE) else "")
    assert [note.name for note in score(db, "qzxv").notes] == ["n0", f"n{BLOCK_SIZE}"]
    postings.put_note(db, f"n{BLOCK_SIZE}", "", [], [], "")
    assert [note.name for note in score(db, "qzxv").notes] == ["n0"]


def test_the_callers_transaction_stays_open():
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.execute("BEGIN")
    postings.create(db)
    postings.put_note(db, "a", "", [], [], "")
    postings.assign(db, {"a": ["b"]})
    assert db.in_transaction
