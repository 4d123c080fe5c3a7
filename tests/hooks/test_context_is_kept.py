"""What the agent needs reaches it after a compaction, in a subagent, and when a shell line hides a failure."""

import json
import os
import subprocess
import sys

import pytest

from leafnote.hosts import read_event
from leafnote.text.outcome import hidden_failure
from support.scratch import STRIPE, write

REFUSED = "Error: connect ECONNREFUSED 127.0.0.1:5433"


def said(project, host, event, **fields):
    return json.dumps(project.fire(event, host=host, **fields).output)


def test_after_copilots_compaction_the_next_prompt_brings_everything_again(shop):
    shop.start(host="copilot")
    assert "ocelot" in said(shop, "copilot", "UserPromptSubmit", prompt=STRIPE)
    assert said(shop, "copilot", "PreCompact") == "{}"
    context = said(shop, "copilot", "UserPromptSubmit", prompt=STRIPE)
    assert [context.count(text) for text in ("marmot", "ocelot", "(project/stock-check.md)")] == [1, 1, 1]
    assert said(shop, "copilot", "UserPromptSubmit", prompt=STRIPE) == "{}"


def test_after_a_compaction_in_mid_turn_the_next_tool_call_brings_the_core(shop):
    call = {"tool_name": "Bash", "tool_input": {"command": "ls"}}
    shop.start(host="copilot")
    shop.prompt("go", host="copilot")
    assert said(shop, "copilot", "PreToolUse", **call) == "{}"
    shop.fire("PreCompact", host="copilot")
    assert ["marmot" in said(shop, "copilot", "PreToolUse", **call) for _ in range(2)] == [True, False]
    context = said(shop, "copilot", "UserPromptSubmit", prompt="go on")
    assert "(project/stock-check.md)" in context and "marmot" not in context


def test_after_cursors_compaction_a_note_is_sent_again(shop):
    for _ in range(2):
        assert "ocelot" in said(shop, "cursor", "beforeSubmitPrompt", prompt=STRIPE)
        shop.fire("preCompact", host="cursor")


def test_copilots_nameless_event_for_claudes_subagent_hook_is_no_fault():
    assert read_event({"hook_event_name": "", "agentName": "explore", "agent_id": "a"}, {"--host": "copilot"}).is_idle


def test_a_subagent_of_qwen_gets_the_core_with_its_first_tool_result(shop):
    call = {"tool_name": "read_file", "tool_input": {"file_path": "a.py"}}
    seen = [said(shop, "qwen", "PostToolUse", agent_id=agent, **call) for agent in ("", "a", "a", "b")]
    assert ["marmot" in context for context in seen] == [False, True, False, True]


def test_each_of_geminis_agents_gets_its_own_reminder(shop, tmp_path):
    shop.cli("add", "Keep it pure, narwhal.", "--path", "src/**")
    main = write(tmp_path / "chats/session-1.jsonl", "{}\n")

    def read(transcript, file, at):
        write(transcript, json.dumps({"toolCalls": [{"args": {"file_path": file}}]}, separators=(",", ":")) + "\n")
        os.utime(transcript, (at, at))
        os.utime(main, (at if transcript == main else 1,) * 2)
        call = {"tool_name": "read_file", "tool_input": {"file_path": file}, "transcript_path": str(main)}
        context = said(shop, "gemini", "AfterTool", **call)
        return "marmot" in context, "narwhal" in context

    first, second = (tmp_path / f"chats/s/{name}.jsonl" for name in "ab")
    assert read(first, "src/a.py", at=5) == (True, True) and read(first, "src/a.py", at=6) == (False, False)
    assert read(second, "src/b.py", at=4) == (True, True)  # It runs beside the first.
    assert read(main, "src/a.py", at=9) == (False, True)


@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("npm test 2>&1 | tail -20", REFUSED),
        ("cd web && timeout 60 npm test |& grep -i error | head", REFUSED),
        ("make test || true", REFUSED),
        ("make test || echo 'no luck'", "port 5433 is in use\nno luck"),
        ('make test; echo "status: $?"', "port 5433 is in use\nstatus: 10"),
        ('make test | tail; echo "exit $?"', f"{REFUSED}\nexit 0"),
        ("make test > out.log 2>&1; tail out.log", REFUSED),
        ("make test 2>&1 | tee out.log\ntail -3 out.log", REFUSED),
        ("pytest | tail", f"E   {REFUSED}\n1 failed, 40 passed in 2s"),
        ("go test ./... | tail", f"{REFUSED}\nFAIL\tshop/db\nok  \tshop/web"),
        ("./build; ./migrate | tail", f"Build succeeded\n{REFUSED}"),
        ("git push 2>&1 | tail -3", "! [rejected] main -> main (fetch first)"),
        ("npm test 2>&1 | Select-Object -Last 5", "连接数据库失败"),
    ],
)
def test_a_hidden_failure_is_seen(line, output):
    assert output.split("\n")[0] in hidden_failure(line, output)


@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("make test", REFUSED),
        ("make && make test", REFUSED),
        ("cat old.log | tail", REFUSED),
        ("grep -rn ECONNREFUSED . | head", f"docs/faq.md:3:{REFUSED}"),
        ("grep ECONNREFUSED old.log || echo none", REFUSED),
        ("make build; cat old.log", REFUSED),
        ("git -C web log --oneline | head", f"a1b2c3 Fix {REFUSED}"),
        ("sudo docker compose logs db | tail", REFUSED),
        (f"echo '{REFUSED}' | tee note.txt", REFUSED),
        ("make test || echo failed", REFUSED),
        ("make test; echo $?", f"{REFUSED}\n0"),
        ("set -o pipefail && make test | tail", REFUSED),
        ("pytest -v | head -1", "test_db.py::test_error[connect ECONNREFUSED 5433] PASSED"),
        ("npx jest | head -1", f"  ✓ retries on {REFUSED} (3 ms)"),
        ("npx jest 2>&1 | tail", f"console.error\n  {REFUSED}\nTests: 5 passed, 5 total\nTime: 1 s"),
        ("cargo test | tail", f"{REFUSED}\ntest result: ok. 3 passed; 0 failed"),
        ("./list-tests | head", "test_connection_refused_on_5433"),
        ("npx tsc | tail", "Found 0 errors."),
    ],
)
def test_a_success_that_prints_an_errors_words_is_none(line, output):
    assert hidden_failure(line, output) == ""


def after_success(host, command):
    event, tool, result = {
        "claude": ("PostToolUse", "Bash", {"stdout": REFUSED, "stderr": ""}),
        "codex": ("PostToolUse", "Bash", REFUSED),
        "gemini": ("AfterTool", "run_shell_command", {"llmContent": f"Output: {REFUSED}\nProcess Group PGID: 7"}),
        "copilot": ("PostToolUse", "Bash", {"text_result_for_llm": f"{REFUSED}\n<completed with exit code 0>"}),
        "qwen": ("PostToolUse", "run_shell_command", {"llmContent": f"Command: c\nOutput: {REFUSED}\nError: (none)"}),
        "opencode": ("PostToolUse", "bash", {"output": REFUSED, "exit": 0}),
        "cursor": ("postToolUse", "Shell", json.dumps({"exitCode": 0, "stdout": REFUSED})),
    }[host]
    key = {"copilot": "tool_result", "cursor": "tool_output"}.get(host, "tool_response")
    return {"event": event, "tool_name": tool, "tool_input": {"command": command}, key: result}


@pytest.mark.parametrize("host", ["claude", "codex", "gemini", "copilot", "qwen", "opencode", "cursor"])
def test_a_failure_behind_a_pipe_brings_its_note(shop, host):
    shop.note("test-database", "Run `make db`, wombat.", description="ECONNREFUSED on 5433: the test database is down")
    seen = [said(shop, host, **after_success(host, line)) for line in ("cat old.log | tail", "make test | tail")]
    assert ["wombat" in context for context in seen] == [False, True]


def test_after_a_success_the_hook_ends_before_it_imports_the_cache(shop):
    event = json.dumps(shop.payload(**after_success("claude", "make test")))
    command = [sys.executable, "-X", "importtime", "-m", "leafnote", "hook"]
    done = subprocess.run(command, input=event, cwd=shop.root, capture_output=True, text=True, check=True)
    assert "leafnote.text.outcome" in done.stderr and "leafnote.cache" not in done.stderr and done.stdout == ""
