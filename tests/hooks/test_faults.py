import errno
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from leafnote.cache import entries, postings
from leafnote.hooks import run
from leafnote.memory import state
from leafnote.memory.memory import HOOK, WAIT_SECONDS
from leafnote.memory.writer import locked
from leafnote.system import databases, launcher
from leafnote.system.disk import PACKAGE
from support.faults import full_state, read_only
from support.scratch import PROGRAM, RULE, STRIPE, write

HOOKS = Path(__file__).parents[2] / "hooks"
HEAVY = {"pydantic", "yaml", "jinja2", "frontmatter", "filelock", "pathspec", "typer", "rich", "dateutil"}
SLOW_STANDARD = {"typing", "dataclasses", "pathlib", "logging", "subprocess", "importlib.metadata"}


def imported_by_hook(payload):
    def imported(*arguments):
        command = [sys.executable, "-X", "importtime", *arguments]
        done = subprocess.run(command, input=json.dumps(payload), capture_output=True, text=True, check=True)
        return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

    return imported(*launcher.PYTHON_ARGUMENTS, "hook") - imported("-c", "pass")


@pytest.mark.parametrize("event", ["SessionStart", "UserPromptSubmit", "Stop", "PreToolUse"])
def test_a_warm_hook_imports_nothing_heavy(shop, event):
    shop.cli("add", "Use pnpm.", "--command", "npm install")
    shop.turn("warm up")
    shop.prompt("hello")
    fields = {"prompt": f"{STRIPE}. {RULE}", "tool_name": "Bash", "tool_input": {"command": "npm install"}}
    modules = imported_by_hook(shop.payload(event, **fields))
    if event == "SessionStart":
        modules -= {"subprocess"}  # Its first part asks git for nested memories and rule files.
    assert "leafnote.hooks.ledger" in modules and not modules & (HEAVY | SLOW_STANDARD)


def test_no_private_module_of_pythons_is_imported():
    sources = [path.read_text("utf-8") for path in Path(PACKAGE).rglob("*.py")]
    assert not [found for text in sources for found in re.findall(r"(?m)^\s*(?:import|from) _[a-z]\w*", text)]


def test_after_an_edit_of_a_note_neither_the_settings_nor_the_templates_are_read_again(shop):
    shop.start()
    shop.note("stripe-webhooks", "Deduplicate them by event id, quokka.", description="Stripe webhooks arrive twice")
    modules = imported_by_hook(shop.payload("UserPromptSubmit", prompt=STRIPE))
    assert "leafnote.cache.build" in modules and not modules & {"pydantic", "jinja2"}


def test_a_bad_event_is_reported_once_and_exits_0(shop):
    first, second = (shop.process("hook", "--part", "x", "--what", stdin=b'{"prompt": "cut') for _ in range(2))
    assert (first.code, first.err, second.code, second.text) == (0, "", 0, "")
    assert "not one JSON event" in json.loads(first.out)["systemMessage"] and "fault" in shop.cli("log").out


@pytest.mark.parametrize("stdin", [b"", b"[]", b"\xff\xfe", b"[" * 100_000], ids=range(4))
def test_anything_but_one_object_is_a_bad_event(stdin):
    with mock.patch("select.select"), mock.patch("os.read", side_effect=[stdin, b""]):
        assert run._read_payload() is None


def test_outside_a_project_a_hook_prints_and_creates_nothing(bare, home):
    done = bare.process("hook", stdin=json.dumps(bare.payload("UserPromptSubmit", prompt=RULE)).encode())
    assert (
        (done.code, done.text) == (0, "") and os.listdir(bare.root) == [".git"] and os.listdir(home) == [".gitconfig"]
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot wait on a pipe")
def test_a_hook_does_not_wait_for_input_that_never_ends(shop):
    with subprocess.Popen([*PROGRAM, "hook"], cwd=shop.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(shop.payload("UserPromptSubmit", prompt=STRIPE)).encode())
        process.stdin.flush()
        assert b"ocelot" in process.stdout.read()


def test_the_scripts_run_the_same_hooks(shop):
    def output_of(script, **fields):
        stdin = json.dumps({"session_id": "s", "cwd": str(shop.root), **fields})
        return subprocess.run(
            [sys.executable, HOOKS / script], input=stdin, capture_output=True, text=True, check=True
        ).stdout

    assert "marmot" in output_of("session_start.py")
    assert "ocelot" in output_of("user_prompt_submit.py", prompt=STRIPE)
    output_of("user_prompt_submit.py", prompt=RULE)
    assert "leafnote forget" in output_of("stop.py")


def test_a_bad_file_is_named_once_and_the_rest_works(shop):
    write(shop.memory / "project/latin.md", b"caf\xe9")
    assert "project/latin.md" in shop.start().message
    reply = shop.prompt(STRIPE)
    assert "ocelot" in reply.context and reply.message == shop.stop().message == ""


def test_an_unexpected_error_is_told_once_a_session(shop, monkeypatch):
    monkeypatch.setattr("leafnote.hooks.prompt.recall", None)
    assert ["TypeError" in shop.prompt("hello", session).message for session in "aab"] == [True, False, True]


def test_the_log_has_a_faults_traceback_without_its_secrets(shop, monkeypatch):
    secret = "ghp_" + "a1B2c3" * 6

    def broken_recall(*_):
        raise RuntimeError(f"refused {secret}")

    monkeypatch.setattr("leafnote.hooks.prompt.recall", broken_recall)
    message, said = shop.prompt("hello").message, shop.cli("log").out
    assert "RuntimeError" in message and "Traceback" not in message
    assert all(text in said for text in ("Traceback", "in on_prompt", "in broken_recall"))
    assert secret not in message + said


@pytest.mark.parametrize("kind", ["cache", "state"])
@pytest.mark.parametrize(
    "ruin",
    [
        lambda data: b"rubbish" * 999,
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: data[:4096] + b"x" * (len(data) - 4096),
    ],
    ids=["rubbish", "half", "empty", "pages"],
)
def test_a_ruined_database_heals(shop, kind, ruin):
    shop.ask(STRIPE)
    write(shop.database(kind), ruin(shop.database(kind).read_bytes()))
    assert "ocelot" in shop.ask(STRIPE)
    assert ["ocelot" in shop.prompt(STRIPE, "later").context for _ in range(2)] == [True, False]


@pytest.mark.parametrize("kind", ["cache", "state"])
def test_recall_goes_on_past_a_locked_database(shop, kind, monkeypatch):
    monkeypatch.setattr(databases, "BUSY_SECONDS", 0.01)
    shop.start()
    with closing(sqlite3.connect(shop.database(kind), isolation_level=None)) as stuck:
        stuck.execute("BEGIN EXCLUSIVE")
        reply = shop.prompt(STRIPE)
    assert "ocelot" in reply.context and reply.message == ""


def test_recall_does_not_wait_for_the_lock_and_a_rule_waits_in_the_queue(shop, monkeypatch):
    monkeypatch.setitem(WAIT_SECONDS, HOOK, 0)
    with locked(shop.project.main, 0), locked(shop.project.private, 0):
        assert "(project/stripe-webhooks.md)" in shop.start().context and "ocelot" in shop.prompt(STRIPE).context
        shop.prompt(RULE)
        assert shop.stop().output == {}
    assert "linter" in shop.stop().message


def test_a_rule_outlives_a_full_disk(project, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    project.prompt(RULE)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert os.strerror(errno.ENOSPC) in project.stop().message
    assert os.listdir(project.private / "feedback") == [] and "linter" in project.stop().message


def test_the_user_is_told_of_a_rule_that_a_full_disk_kept_from_the_queue(project):
    project.start()
    with full_state():
        assert project.prompt("hello").message == "" and "say it again" in project.prompt(RULE).message


@pytest.mark.parametrize("home_too", [False, True])
def test_a_read_only_project_still_recalls(shop, home, tmp_path, home_too):
    old = shop.note("old-rule", "Too old.", "feedback", age=100)
    with read_only(tmp_path if home_too else shop.root):
        assert "marmot" in shop.start().context and "ocelot" in shop.prompt(STRIPE).context
        assert ("ocelot" in shop.prompt(STRIPE).context) == home_too
        assert shop.stop().output == {} and old.exists()


def test_init_and_add_work_with_a_home_that_cannot_be_written(bare, home):
    write(home / ".config", "not a folder")
    write(home / ".cache", "not a folder")
    bare.cli("init")
    bare.cli("add", "Payouts run on Mondays.", "--name", "payouts")
    assert bare.names() == ["payouts"]


def test_a_session_id_is_never_a_path(shop, tmp_path):
    assert "ocelot" in shop.prompt(STRIPE, "../../../escaped\ud800").context and not list(tmp_path.rglob("escaped*"))


def test_ledgers_and_the_log_stay_bounded(shop, monkeypatch):
    monkeypatch.setattr(state, "KEPT_ROWS", dict.fromkeys(state.KEPT_ROWS, 5))
    for number in range(12):
        shop.prompt(RULE, f"session-{number}")
    with closing(sqlite3.connect(shop.database("state"))) as db:
        assert [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in ("ledgers", "queue", "log")] == [
            5
        ] * 3


@pytest.fixture
def compiled(monkeypatch):
    """The names of the notes whose terms are compiled from now on."""
    names, put_note = [], postings.put_note
    monkeypatch.setattr(postings, "put_note", lambda db, name, *rest: (names.append(name), put_note(db, name, *rest)))
    return names


def test_an_edit_recompiles_that_note_only(shop, compiled):
    shop.start()
    compiled.clear()
    shop.note("stock-check", "Changed.")
    (shop.memory / "user/short-answers.md").touch()
    shop.prompt("hello")
    assert compiled == ["stock-check"]


def test_a_build_that_runs_out_of_time_keeps_its_progress(shop, compiled, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("time.monotonic", lambda: 3 * next(ticks))
    monkeypatch.setattr(entries, "SECONDS_PER_BATCH", 4)
    assert "marmot" in shop.start().context and len(compiled) < 3
    contexts = [shop.prompt(STRIPE).context for _ in range(6)]
    assert any("ocelot" in context for context in contexts) and sorted(compiled) == shop.names()
