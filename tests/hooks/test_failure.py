"""Recall when a shell command fails."""

import json

import pytest

from support.scratch import RULE, write

REFUSED = "Error: connect ECONNREFUSED 127.0.0.1:5433"
CAUSE = "ECONNREFUSED on 5433: the test database is down"


@pytest.fixture
def explained(shop):
    shop.note("test-database", "Run `scripts/db.sh` first, wombat.", description=CAUSE)
    return shop


def fails(project, output=REFUSED, session="s", command="make test", tool="Bash", **more):
    call = {"tool_name": tool, "tool_input": {"command": command}, "error": f"Exit code 1\n{output}"}
    return project.fire("PostToolUseFailure", session, **call, **more).context


def test_the_note_is_sent_once_to_a_session_and_to_each_subagent(explained):
    assert "wombat" in fails(explained) and fails(explained) == ""
    assert "wombat" in fails(explained, agent_id="helper") and "wombat" in fails(explained, session="other")
    assert "wombat" not in explained.prompt(CAUSE).context


def test_an_error_that_only_a_cue_quotes_brings_the_note(shop):
    shop.cli(
        "add", "Stop the other worker first, wombat.", "--name", "worker", "--cue", "could not obtain the advisory lock"
    )
    assert "wombat" in fails(shop, "ERROR: could not obtain the advisory lock after 30 attempts")


def test_of_several_notes_that_match_one_is_sent(explained):
    explained.note("second", "Or start docker, wombat.", description="ECONNREFUSED 127.0.0.1:5433 in the tests")
    assert fails(explained).count("wombat") == 1


@pytest.mark.parametrize("layer", ["private", "personal"])
def test_a_note_of_your_own_explains_it_too(explained, layer):
    explained.cli("move", "test-database", layer)
    assert "wombat" in fails(explained)


def test_it_is_silent_when_muted_switched_off_interrupted_or_not_the_shells(explained):
    assert fails(explained, is_interrupt=True) == fails(explained, tool="WebFetch") == ""
    explained.cli("mute", "test-database")
    assert fails(explained) == ""
    explained.cli("unmute", "test-database")
    explained.configure(triggers="off")
    assert fails(explained) == ""


def test_a_note_that_the_held_command_brought_is_not_repeated(explained):
    explained.note("test-database", "Start it, wombat.", description=CAUSE, metadata={"commands": ["make test"]})
    assert "wombat" in explained.tool("Bash", command="make test").held and fails(explained) == ""


def test_the_output_is_never_captured_and_no_secret_is_kept(explained):
    secret = "DB_PASSWORD=Zq7xK2mP9wLr"
    context = fails(explained, f"{RULE}\n{REFUSED} {secret}", command=f"{secret} make test")
    explained.stop()
    assert "wombat" in context and "leafnote add" not in context and len(explained.all_notes()) == 4
    assert "test-database" in explained.cli("log").out
    assert b"zq7xk2mp9wlr" not in explained.derived_bytes().lower()


def test_the_note_says_when_its_file_is_gone(explained):
    write(explained.root / "scripts/db.sh", "docker compose up db\n")
    explained.commit()
    explained.git("mv", "scripts/db.sh", "scripts/database.sh")
    explained.commit()
    assert "renamed to scripts/database.sh" in fails(explained)


@pytest.mark.parametrize("code", [0, 1])
def test_gemini_and_codex_get_it_only_after_a_failure(explained, tmp_path, code):
    call = {"tool_input": {"command": "make test"}}
    response = {"llmContent": f"Output: {REFUSED}\nExit Code: {code}"}
    gemini = explained.fire("AfterTool", "g", "gemini", tool_name="run_shell_command", tool_response=response, **call)
    line = json.dumps({"payload": {"item": {"id": "call-1", "exit_code": code}}})
    call |= {"tool_use_id": "call-1", "transcript_path": str(write(tmp_path / "rollout.jsonl", f"{line}\n"))}
    codex = explained.fire("PostToolUse", "c", "codex", tool_name="Bash", tool_response=REFUSED, **call)
    assert ("wombat" in gemini.context) == ("wombat" in codex.context) == bool(code)
