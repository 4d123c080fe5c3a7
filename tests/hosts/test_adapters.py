import json

import pytest

from leafnote.hosts import detect, read_event
from leafnote.hosts.host import Reply
from leafnote.system import launcher
from support.scratch import RULE, STRIPE, write


def gemini_turn(project, prompt):
    return project.fire("BeforeAgent", host="gemini", prompt=prompt).context


def test_gemini_gets_the_start_text_with_its_first_prompt(shop):
    assert shop.start(host="gemini").context == ""
    context = gemini_turn(shop, STRIPE)
    assert all(text in context for text in ("leafnote add", "marmot", "(project/stock-check.md)", "ocelot"))


def test_gemini_gets_the_core_again_every_ten_turns_and_on_resume(shop):
    assert [turn for turn in range(22) if "marmot" in gemini_turn(shop, "hello")] == [0, 10, 20]
    shop.start(host="gemini", source="resume")
    context = gemini_turn(shop, "hello")
    assert "marmot" in context and "(project/stock-check.md)" not in context


def test_context_that_gemini_glues_to_a_prompt_is_not_the_users(shop):
    gemini_turn(shop, "hello")
    assert gemini_turn(shop, f"<hook_context>{STRIPE}. {RULE}</hook_context>\n\nhello") == ""


def test_codex_is_given_a_command_that_needs_no_path(shop):
    for reply in (shop.start(host="codex"), shop.prompt(RULE, host="codex")):
        assert f"{launcher.by_full_path()} add" in reply.context


def test_a_prompts_context_fits_in_codexs_bytes(shop):
    shop.configure(prompt_budget=9000)
    shop.note("stock-check", "订单导出前必须先锁定库存批次。" * 1500, description="订单导出前先校验库存")
    assert 5000 < len(shop.prompt("订单导出的时候库存对不上", host="codex").context.encode()) <= 10_000


def test_a_host_is_told_from_its_event():
    events = [{"hook_event_name": "Stop"}, {"turn_id": "t"}, {"hook_event_name": "BeforeAgent"}]
    assert [detect(event) for event in events] == ["claude", "codex", "gemini"]


def event_of(host, name, **fields):
    return read_event({"hook_event_name": name, "session_id": "s", **fields}, {"--host": host})


def test_copilot_running_claudes_hook_is_answered_in_its_own_form(monkeypatch):
    monkeypatch.setenv("COPILOT_CLI", "1")
    event = event_of("claude", "SessionStart", timestamp="2026-01-01T00:00:00Z")
    assert event.host.answer(event, Reply("text")) == {"additionalContext": "text"}
    assert event.registration != event_of("copilot", "SessionStart").registration
    monkeypatch.setenv("CLAUDECODE", "1")  # Claude Code, started from Copilot's shell.
    assert event_of("claude", "SessionStart").host.name == "claude"


@pytest.mark.parametrize("name", ["preToolUse", "PreToolUse"])
def test_cursor_running_claudes_hook_is_answered_in_its_own_form(name):
    call = {"tool_name": "Shell", "tool_input": {"command": "ls"}}
    event = event_of("claude", name, cursor_version="2.4", conversation_id="c", **call)
    assert (event.session, event.command) == ("c", "ls")
    assert event.host.answer(event, Reply("why", hold=True)) == {"permission": "deny", "agent_message": "why"}


def test_claudes_powershell_tool_is_a_shell(project):
    project.cli("add", "Use pnpm, quokka.", "--command", "npm install")
    assert "quokka" in project.tool("PowerShell", command="npm install").held


def after_command(host, code, folder):
    """The event that follows a command which printed `boom`."""
    ended = {"payload": {"item": {"id": "call", "exit_code": code, "output": "x" * 100_000}}}
    transcript = write(folder / "rollout.jsonl", json.dumps(ended) + "\n")
    exit_line = f"Exit Code: {code}\n" * bool(code)
    gemini = f"<untrusted_context>\nOutput: boom\n{exit_line}Process Group PGID: 7\n</untrusted_context>"
    copilot = {"text_result_for_llm": f"boom\n<shellId: 0 completed with exit code {code}>"}
    qwen = f"Command: make\nDirectory: (root)\nOutput: boom\nError: (none)\n{exit_line}"
    failure = "PostToolUseFailure" if code else "PostToolUse"
    name, tool, fields = {
        "claude": (failure, "Bash", {"error": f"Exit code {code}\nboom"}),
        "codex": ("PostToolUse", "Bash", {"tool_response": "boom\n", "tool_use_id": "call"}),
        "gemini": ("AfterTool", "run_shell_command", {"tool_response": {"llmContent": gemini}}),
        "copilot": ("PostToolUse", "Bash", {"tool_result": copilot}),
        "qwen": (failure, "run_shell_command", {"error": qwen} if code else {}),
        "opencode": ("PostToolUse", "bash", {"tool_response": {"output": "boom\n", "exit": code}}),
        "cursor": ("postToolUse", "Shell", {"tool_output": json.dumps({"exitCode": code, "stdout": "boom"})}),
    }[host]
    call = {"tool_name": tool, "tool_input": {"command": "make"}, "transcript_path": str(transcript)}
    return event_of(host, name, **call, **fields)


@pytest.mark.parametrize("host", ["claude", "codex", "gemini", "copilot", "qwen", "opencode", "cursor"])
def test_only_a_failed_command_gives_its_output(host, tmp_path):
    assert [after_command(host, code, tmp_path).failure for code in (0, 10)] == ["", "boom"]


def test_a_hook_is_idle_when_it_has_nothing_to_do(tmp_path):
    interrupted = event_of("claude", "PostToolUseFailure", tool_name="Bash", error="Stopped", is_interrupt=True)
    idle = [after_command("codex", 0, tmp_path), interrupted, event_of("qwen", "UserPromptSubmit", prompt="")]
    busy = [after_command("codex", 1, tmp_path), after_command("gemini", 0, tmp_path), event_of("claude", "")]
    assert all(event.is_idle for event in idle) and not any(event.is_idle for event in busy)


APPENDED = f"Sum up @a.md\n--- Content from referenced files ---\n{RULE}\n--- End of content ---"


@pytest.mark.parametrize(
    ("host", "name", "sent", "typed"),
    [
        ("gemini", "BeforeAgent", APPENDED, "Sum up @a.md"),
        ("qwen", "UserPromptSubmit", APPENDED, "Sum up @a.md"),
        ("opencode", "UserPromptSubmit", r'"say \"hi\" twice"', 'say "hi" twice'),
        ("opencode", "UserPromptSubmit", '"a" or "b"', '"a" or "b"'),
        ("claude", "UserPromptSubmit", f"<ide_selection>{RULE}</ide_selection>\nwhy?", "why?"),
    ],
)
def test_a_prompt_holds_only_what_was_typed(host, name, sent, typed):
    assert event_of(host, name, prompt=sent).prompt == typed


@pytest.mark.parametrize("host", ["copilot", "qwen"])
def test_a_host_that_loses_the_start_text_on_resume_gets_it_again(shop, host):
    shop.start(host=host)
    assert "marmot" in json.dumps(shop.start(host=host, source="resume").output)
