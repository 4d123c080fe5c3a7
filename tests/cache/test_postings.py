import sqlite3

from leafnote.cache import postings
from leafnote.cache.records import BLOCK_SIZE
from leafnote.cache.terms import LEAF, NOTE, TermIndex
from leafnote.recall.scoring import score

PROMPT = "the stripe webhook refunded a telescope order 订单退款"


def scores(index, prompt=PROMPT):
    found = score(index, prompt)
    return [vars(entry) for entry in found.notes + found.leaves]


def test_edits_end_where_a_fresh_build_would():
    long_body = "Nothing much here. " * 60 + "Refunds take a week."
    edited = TermIndex.in_memory()
    postings.put_note(edited, "gone", "Stripe orders", [], [], long_body)
    postings.put_note(edited, "refunds", "Telescope care", ["optics"], ["mirror"], "Webhook. " * 200)
    postings.put_note(edited, "webhooks", "Stripe webhooks", [], [], "")
    postings.put_leaf(edited, "sky", "Telescopes")
    postings.put_leaf(edited, "money", "Orders")
    edited.assign({"refunds": ["sky"], "webhooks": ["sky", "money"]})
    edited.drop(NOTE, "gone")
    edited.drop(LEAF, "sky")
    fresh = TermIndex.in_memory()
    postings.put_note(fresh, "webhooks", "Stripe webhooks", [], [], "")
    for index in (edited, fresh):
        postings.put_leaf(index, "money", "Stripe and refunds")
        postings.put_note(index, "refunds", "订单退款", [], [], long_body)
        index.assign({"refunds": ["money"]})
    assert len(scores(fresh)) == 3
    assert scores(edited) == scores(fresh)


def test_dropping_everything_leaves_no_row():
    db = sqlite3.connect(":memory:")
    index = TermIndex(db)
    index.create()
    postings.put_note(index, "a", "Stripe 退款", [], [], "Long body. " * 200 + "Telescope.")
    postings.put_leaf(index, "a", "Stripe")
    index.assign({"a": ["a"]})
    for kind in (NOTE, LEAF) * 2:
        index.drop(kind, "a")
    index.assign({})
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert not any(db.execute(f"SELECT * FROM {table}").fetchall() for table in tables)


def test_a_note_and_a_leaf_may_share_a_name():
    index = TermIndex.in_memory()
    postings.put_note(index, "stripe", "", [], [], "")
    postings.put_leaf(index, "stripe", "")
    index.drop(LEAF, "stripe")
    assert [note.name for note in score(index, PROMPT).notes] == ["stripe"]


def test_assignments_may_come_before_what_they_name():
    index = TermIndex.in_memory()
    index.assign({"webhooks": ["money", "never-put"], "never-put": ["money"]})
    postings.put_note(index, "webhooks", "", [], [], "")
    postings.put_leaf(index, "money", "Stripe")
    assert [(note.name, note.leaf) for note in score(index, PROMPT).notes] == [("webhooks", "money")]


def test_notes_beyond_the_first_block_are_found_and_replaced():
    index = TermIndex.in_memory()
    for number in range(BLOCK_SIZE + 2):
        postings.put_note(index, f"n{number}", "", [], [], "qzxv" if number in (0, BLOCK_SIZE) else "")
    assert [note.name for note in score(index, "qzxv").notes] == ["n0", f"n{BLOCK_SIZE}"]
    postings.put_note(index, f"n{BLOCK_SIZE}", "", [], [], "")
    assert [note.name for note in score(index, "qzxv").notes] == ["n0"]


def test_the_callers_transaction_stays_open():
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.execute("BEGIN")
    index = TermIndex(db)
    index.create()
    postings.put_note(index, "a", "", [], [], "")
    index.assign({"a": ["b"]})
    assert db.in_transaction


def test_a_batch_ends_where_single_changes_would():
    def change(index):
        postings.put_note(index, "old", "Telescope orders", [], [], "")
        postings.put_note(index, "twice", "Stripe", [], [], "")
        postings.put_note(index, "twice", "Refunds", [], [], "Long body. " * 200 + "Webhook.")
        index.drop(NOTE, "twice")
        postings.put_note(index, "new", "订单退款", [], [], "Long body. " * 200 + "Telescope.")

    single, batched = TermIndex.in_memory(), TermIndex.in_memory()
    for index in (single, batched):
        postings.put_note(index, "old", "Stripe webhooks", [], [], "")
    change(single)
    with batched.batch():
        change(batched)
    assert len(scores(single)) == 2
    assert scores(batched) == scores(single)
