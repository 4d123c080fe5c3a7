"""Cursor, the hosts that drop a hook's messages, and which project a hook or the MCP server serves."""

import json
import os
import shutil
import subprocess

import pytest

from leafnote.hosts import launch_folder
from support.scratch import RULE, STRIPE, read, write

EVENTS = {
    "cursor": ("sessionStart", "beforeSubmitPrompt", "stop"),
    "copilot": ("SessionStart", "UserPromptSubmit", "Stop"),
}


def for_agent(reply):
    return reply.output.get("additional_context") or reply.output.get("additionalContext") or reply.context


def test_cursor_gets_notes_with_the_prompt(shop):
    output = shop.fire("beforeSubmitPrompt", host="cursor", prompt=STRIPE).output
    assert output.keys() == {"continue", "additional_context"} and output["continue"] is True
    assert "ocelot" in output["additional_context"]


@pytest.mark.parametrize("session", ["s", "another"])
@pytest.mark.parametrize("host", EVENTS)
def test_the_agent_is_asked_once_to_tell_of_a_saved_note(shop, host, session):
    _, prompt, stop = EVENTS[host]
    shop.fire(prompt, host=host, prompt=RULE)
    assert for_agent(shop.fire(stop, host=host)) == ""
    first, second = (for_agent(shop.fire(prompt, session, host, prompt=text)) for text in ("thanks", "go on"))
    assert "cannot see" in first and f"forget {shop.names('private')[0]}" in first and "forget" not in second


@pytest.mark.parametrize(
    ("host", "is_passed_on"), [("claude", False), ("cursor", True), ("copilot", True), ("qwen", True)]
)
def test_a_problem_at_the_start_goes_through_the_agent_where_the_host_drops_it(shop, host, is_passed_on):
    write(shop.data / "core.json", "{")
    assert ("core.json" in for_agent(shop.start(host=host))) == is_passed_on


def test_so_does_a_fault(shop, monkeypatch):
    monkeypatch.setattr("leafnote.hooks.prompt.recall", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in for_agent(shop.fire("beforeSubmitPrompt", host="cursor", prompt=STRIPE))


@pytest.mark.parametrize("shell", ["sh", "bash", "pwsh"])
def test_cursors_team_hook_runs_in_sh_and_in_its_windows_wrapper(shop, tmp_path, shell):
    if not (program := shutil.which(shell)):
        pytest.skip(f"{shell} is not on the PATH")
    shop.cli("init", "--host", "cursor", "--scope", "team")
    command = json.loads(read(shop.root / ".cursor/hooks.json"))["hooks"]["beforeSubmitPrompt"][0]["command"]
    event = json.dumps(shop.payload("beforeSubmitPrompt", prompt=STRIPE))
    env = {**os.environ, "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    if shell == "pwsh":
        command, event = f"Get-Content '{write(tmp_path / 'event', event)}' -Raw | & {{ $input | {command} }}", ""
    else:
        env["PYTHONPATH"] = str(write(shop.root / "json.py", "raise SystemExit\n").parent)
    options = {"input": event, "cwd": shop.root, "capture_output": True, "text": True, "check": True}
    done = subprocess.run([program, "-c", command], env=env, **options)
    assert "ocelot" in done.stdout and done.stderr == ""
    assert subprocess.run([program, "-c", command], env=env | {"PATH": os.defpath}, **options).stdout == ""
    shop.cli("uninstall", "--scope", "team")
    assert not (shop.root / ".cursor").exists()


@pytest.mark.parametrize("host", ["codex", "opencode", "gemini", "qwen", "copilot", "cursor"])
def test_only_the_hosts_own_variable_outranks_its_event(monkeypatch, host):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/inherited")
    event = {"cwd": "/here/sub", "workspace_roots": ["/here"]} if host == "cursor" else {"cwd": "/here"}
    assert launch_folder(event, {"--host": host}) == "/here"
    assert launch_folder({"cwd": "/here", "turn_id": "t"}, {}) == "/here"
    assert launch_folder({"cwd": "/here"}, {}) == "/inherited"


def test_the_mcp_server_finds_the_open_project(shop, home, tmp_path, monkeypatch):
    mcp = pytest.importorskip("leafnote.commands.mcp")
    write(home / ".cursor/mcp.json", json.dumps({"mcpServers": {"leafnote": {"command": "leafnote", "args": ["mcp"]}}}))
    shop.cli("init", "--scope", "user", "--host", "cursor")
    [(variable, value)] = json.loads(read(home / ".cursor/mcp.json"))["mcpServers"]["leafnote"]["env"].items()
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path))
    for started_in, named in ((home, value.replace("${workspaceFolder}", str(shop.root))), (shop.root, value)):
        monkeypatch.chdir(started_in)
        monkeypatch.setenv(variable, named)
        assert mcp.project_folder() == str(shop.root)
