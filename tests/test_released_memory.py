"""`released/` is a memory of format 1, as the first release wrote it. Never renew its files: users still have such."""

import shutil
from pathlib import Path

import pytest
from freezegun import freeze_time

from support.scratch import STRIPE, write

NAMES = ["export-fields", "invoices-numbered-no-gaps", "migrations", "package-tool", "short-answers", "stripe-webhooks"]
ENTRY = "- [Migrations are final](project/migrations.md) — read before touching the schema\n  Ask the database team.\n"
before_expiry = freeze_time("2027-01-04", tick=True)


@pytest.fixture
def released(bare):
    shutil.copytree(Path(__file__).parent / "released", bare.root, dirs_exist_ok=True)
    write(bare.root / "db/01.sql", "select 1;\n")
    bare.commit()
    return bare


@pytest.fixture
def upgraded(released):
    """After the one step that is asked of its owner: the phrases no longer use keys that are gone."""
    write(released.memory / "templates/en/capture.yaml", "request: [^for the handbook]\ncraft: [runbook | handbook]\n")
    released.commit()
    return released


@before_expiry
def test_its_retired_phrase_keys_are_named_and_stop_no_recall(released):
    start = released.start()
    assert "`points`" in start.message and "`polite`" in start.message
    assert "marmot" in start.context and "stripe-webhooks.md" in released.prompt(STRIPE).context


@before_expiry
def test_every_note_is_read_with_its_fields(released):
    notes = {note["name"]: note for note in released.json("list")}
    assert sorted(notes) == NAMES and {note["layer"] for note in notes.values()} == {"team"}
    assert {note["type"] for note in notes.values()} == {"user", "feedback", "project", "reference"}
    assert (notes["package-tool"]["created"], notes["package-tool"]["expires"]) == ("2026-12-25", "2027-03-25")
    assert notes["stripe-webhooks"]["leaves"] == ["money/payments"]
    assert released.json("status")["awaiting_review"] == ["invoices-numbered-no-gaps"]
    assert "lemur" in released.json("restore", "friday-releases")["description"]


@before_expiry
def test_the_hooks_give_its_notes_in_its_own_wording(upgraded):
    start, prompt = upgraded.start(), upgraded.prompt(STRIPE)
    assert all(text in start.context for text in ("# Acme handbook", "## Always: people/user", "marmot", ENTRY))
    assert "### Page .agent/memory/project/stripe-webhooks.md, written 2026-12-25" in prompt.context
    assert "Chapter money/payments: Card payments" in prompt.context
    assert start.message == prompt.message == "" and "lemur" not in start.context
    assert "穿山甲" in upgraded.ask("订单导出的字段说明在哪里")


@before_expiry
def test_its_triggers_fire(released):
    held = released.tool("Bash", command="npm install").held
    assert "The handbook has a page on this command" in held and "wombat" in held
    assert "numbat" in released.tool("Edit", file_path=str(released.root / "db/01.sql")).context


def test_its_own_phrases_capture(upgraded):
    _, stop = upgraded.turn("For the handbook: payouts are settled on Mondays.")
    assert 'the handbook now has "payouts are settled' in stop.message
    assert "settled on Mondays" in upgraded.index("private") and ENTRY in upgraded.index()


@before_expiry
def test_doctor_finds_nothing(upgraded, monkeypatch):
    # Registrations are per machine.
    monkeypatch.setattr("leafnote.commands.doctor.hooks.check_hooks", lambda layer: ())
    assert upgraded.json("doctor", "--strict")["findings"] == []


@before_expiry
def test_a_quiet_turn_says_nothing_and_changes_no_file(released):
    prompt, stop = released.turn("ok continue")
    assert prompt.output == stop.output == {} and released.git("status", "--porcelain") == ""
