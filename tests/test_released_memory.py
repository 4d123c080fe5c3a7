"""`released/` has a memory of each format, as its release wrote it. Never renew its files: users still have such.

`memory/test_migration.py` reads that of format 2.
"""

import shutil

import pytest
from freezegun import freeze_time

from support.released import RELEASED, old_cache, restore_state
from support.scratch import STRIPE, write

NAMES = ["export-fields", "invoices-numbered-no-gaps", "migrations", "package-tool", "short-answers", "stripe-webhooks"]
ENTRY = "- [Migrations are final](project/migrations.md) — read before touching the schema\n  Ask the database team.\n"
before_expiry = freeze_time("2027-01-04", tick=True)


@pytest.fixture
def released(bare):
    shutil.copytree(RELEASED / "format-1/project", bare.root, dirs_exist_ok=True)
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
    assert 'saved "payouts are settled' in stop.message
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


@before_expiry
def test_its_log_and_its_waiting_rule_are_taken_over(upgraded):
    old_cache(upgraded.memory / ".cache", "format-1")
    assert "linter" in upgraded.stop("old").message and STRIPE in upgraded.cli("log").out
    assert not (upgraded.memory / ".cache").exists()


def assert_has_format_3(scratch):
    assert list(scratch.bodies()) == ["tunnel"] and list(scratch.bodies(archived=True)) == ["sandbox"]
    assert scratch.json("show", "tunnel")["leaves"] == ["money/payments"] and scratch.open().muted == {"spaces"}
    assert scratch.open().likeness_to_turned_down("The staging box is called gecko.") == 1


@pytest.fixture
def shop_of_format_3(bare):
    shutil.copytree(RELEASED / "format-2/project", bare.root, dirs_exist_ok=True)
    bare.git("remote", "add", "origin", "git@git.example:acme/shop.git")
    return bare


def test_format_3_is_found_in_the_home_with_what_waits_in_its_state(shop_of_format_3, home):
    shutil.copytree(RELEASED / "format-3/private", home / ".local/share/leafnote/projects/git.example+acme+shop")
    restore_state(home / ".local/state/leafnote/git.example+acme+shop/state.db", "format-3")
    assert_has_format_3(shop_of_format_3)
    assert "wombat" in shop_of_format_3.cli("learn", "--request").out
    assert "numbat" in shop_of_format_3.cli("learn").out and "linter" in shop_of_format_3.stop("old").message


def test_an_export_of_format_3_is_imported(shop_of_format_3):
    shop_of_format_3.cli("import", RELEASED / "format-3/export.zip", "--yes")
    assert_has_format_3(shop_of_format_3)
    assert shop_of_format_3.names("personal") == ["german"]
