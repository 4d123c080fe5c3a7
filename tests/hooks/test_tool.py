import pytest

from leafnote.system import databases
from support.scratch import write


@pytest.fixture
def governed(project):
    project.cli("add", "Use pnpm here, wombat.", "--name", "package-tool", "--command", "npm install")
    project.cli("add", "Never edit an applied migration, numbat.", "--name", "migrations", "--path", "db/**")
    return project


def test_a_command_is_held_once_and_never_approved(governed):
    first = governed.tool("Bash", command="cd web && npm install")
    assert "wombat" in first.held and "repeat it" in first.held
    assert first.output["hookSpecificOutput"].keys() == {
        "hookEventName",
        "permissionDecision",
        "permissionDecisionReason",
    }
    assert governed.tool("Bash", command="npm install").output == {}
    assert "package-tool" in governed.cli("log").out


def test_a_path_gives_its_note_once_even_after_a_prompt_brought_it(governed):
    assert "numbat" in governed.prompt("edit the applied migration").context
    first = governed.tool("Edit", file_path=str(governed.root / "db/01.sql"))
    assert "numbat" in first.context and not first.held
    assert governed.tool("Read", file_path=str(governed.root / "db/02.sql")).output == {}


def test_a_subagent_gets_its_own_reminder(governed):
    assert all(governed.tool("Bash", agent_id=agent, command="npm install").held for agent in ("", "a1", "a2"))


@pytest.mark.parametrize(("mode", "given"), [("context", True), ("off", False)])
def test_other_modes_hold_nothing(governed, mode, given):
    governed.configure(triggers=mode)
    reply = governed.tool("Bash", command="npm install")
    assert not reply.held and ("wombat" in reply.context) == given


def test_with_no_ledger_a_call_is_not_held(governed, monkeypatch):
    monkeypatch.setattr("leafnote.memory.state.state_path", lambda project: databases.IN_MEMORY)
    reply = governed.tool("Bash", command="npm install")
    assert not reply.held and "wombat" in reply.context


@pytest.mark.parametrize(("fields", "is_held"), [({"source": "auto"}, True), ({"age": 100}, False)])
def test_an_automatic_note_has_triggers_and_an_expired_one_has_none(project, fields, is_held):
    project.note("rule", "Body.", "feedback", metadata={"commands": ["make"]}, **fields)
    assert bool(project.tool("Bash", command="make").output) == is_held


def test_many_long_notes_share_one_hold(project):
    for number in range(4):
        project.note(f"rule-{number}", f"Rule {number} is long. " * 2000, metadata={"commands": ["make"]})
    held = project.tool("Bash", command="make").held
    assert all(f"rule-{number}.md" in held for number in range(4)) and len(held) <= 10_000
    assert project.tool("Bash", command="make").output == {}


@pytest.mark.parametrize("tool_input", [None, [], {"command": 7}, {"file_path": 7}, {"command": "npm 'install"}])
def test_odd_input_lets_the_call_go_ahead(governed, tool_input):
    assert not any(governed.fire("PreToolUse", tool_name=tool, tool_input=tool_input).held for tool in ("Bash", "Read"))


def test_a_codex_patch_names_its_files(governed):
    patch = {"command": "*** Begin Patch\n*** Update File: db/01.sql\n+select 1;\n*** End Patch"}
    assert "numbat" in governed.fire("PreToolUse", host="codex", tool_name="apply_patch", tool_input=patch).context


def test_gemini_holds_before_a_call_and_gives_context_after_it(governed):
    shell = {"host": "gemini", "tool_name": "run_shell_command", "tool_input": {"command": "npm install"}}
    file = {
        "host": "gemini",
        "tool_name": "read_file",
        "tool_input": {"file_path": str(write(governed.root / "db/a", ""))},
    }
    assert governed.fire("BeforeTool", **shell).output["decision"] == "deny"
    assert governed.fire("AfterTool", **shell).output == governed.fire("BeforeTool", **file).output == {}
    assert "numbat" in governed.fire("AfterTool", **file).context
