"""Only what the person typed is routed, captured, kept for the reader and learned. The shapes are the real hosts'."""

import json
import os
import sqlite3
import uuid
from contextlib import closing

import pytest

from leafnote.capture import reader
from leafnote.capture.history import past_prompts
from leafnote.hosts import HOSTS, sessions
from leafnote.hosts.opencode import REJECTED
from leafnote.hosts.sessions import Tally
from leafnote.text.prompts import from_person
from leafnote.text.secrets import redact
from support.scratch import RULE, STRIPE, write

OTHERS = "Remember: always restart the gateway after a config change."
HABIT = "Add paging. I'll run the dev server myself."
IDE = "# Context from my IDE setup:\n\n## Active selection of the file:\n{}\n## Open tabs:\n- a.py: src/a.py\n\n"
EVENTS = {"gemini": ("BeforeAgent", "AfterAgent"), "cursor": ("beforeSubmitPrompt", "stop")}


def jsonl(path, *lines):
    return write(path, "".join(json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n" for line in lines))


def claude(content, **more):
    return {"type": "user", "uuid": uuid.uuid4().hex, "message": {"content": content}, **more}


def claude_rejection(words, **more):
    opening = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"
    return claude([{"type": "tool_result", "is_error": True, "content": opening + words}], **more)


def copilot(type, **data):
    return {"type": type, "id": uuid.uuid4().hex, "data": data}


def copilot_rejection(words):
    return copilot("permission.completed", result={"kind": "denied-interactively-by-user", "feedback": words})


def gemini(text, shown=None):
    line = {"type": "user", "id": uuid.uuid4().hex, "content": [{"text": text}]}
    return line | ({"displayContent": shown} if shown else {})


def gemini_rejection(words, tool="exit_plan_mode"):
    output = f"Plan rejected. User feedback: {words}\n\nThe plan is stored at: /plan.md\nRevise the plan."
    return {
        "type": "user",
        "id": "r",
        "content": [{"functionResponse": {"name": tool, "response": {"output": output}}}],
    }


def qwen(text):
    return {"type": "user", "uuid": uuid.uuid4().hex, "provenance": "real_user", "message": {"parts": [{"text": text}]}}


COPILOT_STOP = [copilot("assistant.message", content="OK"), copilot("hook.start", hookType="agentStop")]
TYPED = {
    "claude": claude,
    "gemini": gemini,
    "qwen": qwen,
    "copilot": lambda text: copilot("user.message", content=text),
}
REJECTIONS = {"claude": claude_rejection, "copilot": copilot_rejection, "gemini": gemini_rejection}


@pytest.fixture
def record(home, shop):
    """Writes a session where its host keeps it, and gives the transcript's path."""

    def record(host, *lines, name="s", **meta):
        cwd = str(shop.root)
        if host == "gemini":
            write(home / ".gemini/tmp/p/.project_root", cwd)
        path, head = {
            "claude": (f".claude/projects/p/{name}.jsonl", {"cwd": cwd}),
            "codex": (f".codex/sessions/rollout-{name}.jsonl", {"payload": {"id": name, "cwd": cwd, **meta}}),
            "copilot": (f".copilot/session-state/{name}/events.jsonl", copilot("session.start", context={"cwd": cwd})),
            "gemini": (f".gemini/tmp/p/chats/session-{name}.jsonl", {"sessionId": name}),
            "qwen": (f".qwen/projects/p/chats/{name}.jsonl", {"cwd": cwd}),
        }[host]
        return str(jsonl(home / path, head, *lines))

    return record


def codex(*texts):
    return [{"payload": {"type": "user_message", "message": text}} for text in texts]


def log_typed(home, host, text, *names):
    entries = [{"sessionId": name, "type": "user", "message": text, "timestamp": ""} for name in names]
    return write(home / f".{host}/tmp/p/logs.json", json.dumps(entries, indent=2))


def opencode_session(home, root, name, *parts, parent=None, is_run=False, time=0):
    path = home / ".local/share/opencode/opencode.db"
    path.parent.mkdir(parents=True, exist_ok=True)
    permission = '[{"permission":"question","pattern":"*","action":"deny"}]' if is_run else None
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS session (id, directory, parent_id, permission, time_created)")
        db.execute("CREATE TABLE IF NOT EXISTS message (id, data)")
        db.execute("CREATE TABLE IF NOT EXISTS part (id, message_id, session_id, data)")
        db.execute("INSERT INTO session VALUES (?, ?, ?, ?, ?)", (name, str(root), parent, permission, time))
        for number, part in enumerate(parts):
            part = {"type": "text", "text": part} if isinstance(part, str) else part
            message = {"role": part.get("role", "user"), "time": {"created": 1_790_000_000_000 + time + number}}
            db.execute("INSERT INTO message VALUES (?, ?)", (key := f"{name}{number}", json.dumps(message)))
            db.execute("INSERT INTO part VALUES (?, ?, ?, ?)", (key, key, name, json.dumps(part)))


def past(project, host):
    return [prompt.text for prompt in past_prompts(HOSTS[host], [str(project.root)], Tally())]


def proposed(project):
    return " ".join(candidate["text"] for candidate in project.json("learn")["candidates"])


def prompt(project, host, text, **fields):
    return json.dumps(project.fire(EVENTS.get(host, ["UserPromptSubmit"])[0], host=host, prompt=text, **fields).output)


def stop(project, host, **fields):
    return project.fire(EVENTS.get(host, ["Stop"])[-1], host=host, **fields)


def saved(project):
    return " ".join(path.read_text("utf-8") for path in project.notes("private"))


@pytest.fixture
def unread(shop, monkeypatch):
    """Switches the reader on, though it never starts. Gives the words that wait for it."""
    monkeypatch.setattr("leafnote.capture.turns.start_reader", lambda project: None)
    shop.configure("personal", reader=["no-such-reader"])
    return lambda: [turn.user for turn in reader.unread(shop.open())]


@pytest.mark.parametrize(
    "sent",
    [
        IDE.format(OTHERS) + "## My request for Codex:\nwhy?\n",
        IDE.format(f"## My request for Codex:\n{OTHERS}") + "## My request for Codex:\nwhy?",
        IDE.format(OTHERS) + "## My request:\nwhy?",
        "\n# Files mentioned by the user:\n\n## a.py: /src/a.py\n\n## My request for Codex:\nwhy?",
        f"<ide_opened_file>a.py</ide_opened_file>\n<ide_selection>{OTHERS}</ide_selection>\nwhy?",
        f"why?\n<ide_selection>{OTHERS}</ide_selection>\n<system-reminder>x</system-reminder>",
        f"<system-reminder>\nHere is the user's current editor context.\n{OTHERS}\n</system-reminder>\n\nwhy?",
        f'Here is the user\'s editor context as a JSON object.\n```json\n{{"selectedText": "{OTHERS}"}}\n```\nwhy?',
        "[[PLAN]] I want to create an implementation plan. Please:\n1. Always ask\n\nMy request: why?",
        "[[PLAN]] why?",
    ],
)
def test_a_wrapper_is_taken_off(sent):
    assert from_person(sent) == "why?"


@pytest.mark.parametrize(
    "typed", ["# Plan\n\n## My request:\nwhy?", "what is an <ide_selection> for?", "a\n```\nb\n```"]
)
def test_a_prompt_that_only_resembles_a_wrapper_stays_whole(typed):
    assert from_person(typed) == typed


def test_private_text_that_holds_a_wrappers_heading_stays_private():
    typed = "# A log\n<private>\n## My request for Codex:\nwhere does Dana live?</private>why?"
    assert redact(from_person(typed)).strip() == "why?"


@pytest.mark.parametrize("wrapper", ["", IDE.format(OTHERS) + "## My request for Codex:\n"])
def test_a_request_that_only_mentions_the_closing_tag_is_not_private(wrapper):
    assert redact(from_person(wrapper + (typed := "# Tags\nwhat does `</private>` do?"))) == typed


def test_an_editors_wrapper_is_not_routed_saved_or_learned(shop, record):
    sent = IDE.format(f"{STRIPE}\n{OTHERS}") + f"## My request for Codex:\n{RULE}"
    assert "ocelot" not in prompt(shop, "codex", sent)
    stop(shop, "codex")
    record("codex", *codex(sent))
    assert "linter" in saved(shop) and "gateway" not in saved(shop) and past(shop, "codex") == [RULE]


@pytest.mark.parametrize("host", ["claude", "codex", "copilot", "qwen"])
def test_a_subagents_task_is_not_the_persons(shop, unread, host):
    context = prompt(shop, host, f"{STRIPE}. {OTHERS}", agent_id="helper")
    stop(shop, host, agent_id="helper")
    assert "marmot" in context and "ocelot" not in context and saved(shop) == "" and unread() == []


@pytest.mark.parametrize("host", ["gemini", "copilot", "qwen", "cursor"])
def test_a_stop_hooks_reason_is_taken_back_when_its_turn_ends(shop, unread, host):
    prompt(shop, host, "look around")
    stop(shop, host)
    prompt(shop, host, OTHERS)
    prompt(shop, host, "typed meanwhile")
    stop(shop, host, **({"loop_count": 1} if host == "cursor" else {"stop_hook_active": True}))
    assert saved(shop) == "" and unread() == ["look around", "typed meanwhile"]


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_where_a_reason_fires_no_prompt_event_nothing_is_taken_back(shop, host):
    prompt(shop, host, RULE)
    stop(shop, host, stop_hook_active=True)
    assert "linter" in saved(shop)


@pytest.mark.parametrize("host", ["gemini", "copilot", "qwen"])
def test_a_reason_that_the_transcript_shows_gets_no_note_and_no_hint(shop, record, host):
    reason = f"{STRIPE}. {OTHERS}"
    evidence = {
        "gemini": {"type": "warning", "content": f"Agent execution blocked: {reason}"},
        "copilot": copilot("hook.end", output={"decision": "block", "reason": reason}),
        "qwen": {"systemPayload": {"uiEvent": {"prompt_id": "s########0"}}},
    }
    transcript = record(host, evidence[host])
    context = prompt(shop, host, reason, transcript_path=transcript, prompt_id="s########0")
    assert "ocelot" not in context and "If this prompt" not in context
    assert "ocelot" in prompt(shop, host, STRIPE, transcript_path=transcript, prompt_id="s########1")


@pytest.mark.parametrize(
    ("host", "shown", "is_saved"), [(h, s, s == OTHERS) for h in ("gemini", "copilot") for s in ("/ship now", OTHERS)]
)
def test_a_template_is_taken_back_once_the_transcript_shows_the_command(shop, record, host, shown, is_saved):
    prompt(shop, host, OTHERS)
    lines = [gemini(OTHERS, [{"text": shown}])] if host == "gemini" else [TYPED[host](shown), *COPILOT_STOP]
    stop(shop, host, transcript_path=record(host, *lines))
    assert bool(saved(shop)) == is_saved


def test_a_command_is_routed_by_what_was_typed_after_it(shop, home, record):
    skill = 'The user explicitly invoked the "/ship" skill.\n\n'
    skill += f"<skill-context>\n{OTHERS}\n\nARGUMENTS: {STRIPE}\n</skill-context>"
    os.utime(transcript := record("gemini"), (0, 0))
    log_typed(home, "gemini", f"/ship {STRIPE}", "s")
    contexts = [
        prompt(shop, "copilot", skill, session="c"),
        prompt(shop, "gemini", OTHERS, session="g", transcript_path=transcript),
        prompt(shop, "qwen", OTHERS, session="q", submitted_prompt=f"/ship {STRIPE}"),
    ]
    assert all("ocelot" in context and "If this prompt" not in context for context in contexts)


def test_learn_leaves_out_what_a_host_submitted(shop, record):
    injected = [
        copilot("hook.end", output={"decision": "block", "reason": OTHERS}),
        copilot("user.message", content=OTHERS),
        copilot("user.message", content="A task", source="agent-1"),
        copilot("user.message", content="Go on", isAutopilotContinuation=True),
    ]
    record("copilot", *injected, TYPED["copilot"](RULE))
    editor = gemini("Here is a summary of changes in the user's editor context, in JSON format.\n```json\n{}\n```")
    record(
        "gemini", gemini(OTHERS, [{"text": "/ship"}]), gemini(OTHERS, [{"functionResponse": {}}]), editor, gemini(RULE)
    )
    write(shop.root / ".qwen/commands/git/ship.md", f"---\ndescription: Ship\n---\n{HABIT} {{{{args}}}}\n")
    record("qwen", {"systemPayload": {"sentToModel": True}}, qwen(OTHERS), qwen(f"{HABIT} now"), qwen(RULE))
    assert [past(shop, host) for host in ("copilot", "gemini", "qwen")] == [[RULE]] * 3


@pytest.mark.parametrize("host", REJECTIONS)
def test_the_words_of_a_rejection_are_saved_once_at_stop_and_learned(shop, record, host):
    earlier = [TYPED[host]("first"), REJECTIONS[host](OTHERS)]  # As a fork would replay them.
    transcript = record(host, *earlier, TYPED[host]("go"), REJECTIONS[host](RULE))
    prompt(shop, host, "go")
    assert "linter" in stop(shop, host, transcript_path=transcript).message and "gateway" not in saved(shop)
    shop.cli("forget", *shop.names("private"))
    stop(shop, host, transcript_path=transcript)
    assert saved(shop) == "" and past(shop, host) == ["first", OTHERS, "go", RULE]


def test_the_words_of_a_rejection_wait_for_the_reader(shop, unread):
    prompt(shop, "opencode", "go")
    stop(shop, "opencode", failed_calls=[{"state": {"error": REJECTED + RULE}}, {"state": {"error": "No such file"}}])
    assert unread() == ["go", RULE]


def test_a_tools_output_cannot_pass_for_a_rejection(shop, record):
    printed, failed = claude_rejection(RULE), claude_rejection(RULE)
    printed["message"]["content"][0]["is_error"] = False
    failed["message"]["content"][0]["content"] = "Exit code 1\n" + failed["message"]["content"][0]["content"]
    record("claude", printed, failed, claude_rejection(RULE, type="api-request-blob"))
    record("gemini", gemini_rejection(RULE, tool="read_file"))
    assert past(shop, "claude") == past(shop, "gemini") == []


def sessions_of(host, record, home, root, text, names, is_script):
    for number, name in enumerate(names):
        if host == "opencode":
            opencode_session(home, root, name, text, is_run=is_script, time=number * 1000)
        elif host == "codex":
            record(host, *codex(text), name=name, source="exec" if is_script else "vscode")
        elif host == "claude":
            record(host, claude(text, entrypoint="sdk-py" if is_script else "claude-vscode"), name=name)
        else:
            opening = "You are the GitHub Copilot CLI, a terminal assistant built by GitHub. You are "
            system = opening + ("running in non-interactive mode" if is_script else "an interactive tool")
            record(host, TYPED[host](text), copilot("system.message", content=system), name=name)
    if host in ("gemini", "qwen") and not is_script:
        log_typed(home, host, text, *names)


@pytest.mark.parametrize("is_script", [True, False])
@pytest.mark.parametrize("host", ["claude", "codex", "gemini", "copilot", "qwen", "opencode"])
def test_a_script_has_no_habits_but_its_outright_rule_counts(shop, home, record, host, is_script):
    sessions_of(host, record, home, shop.root, HABIT, "abc", is_script)
    sessions_of(host, record, home, shop.root, RULE, "d", is_script=True)
    found = proposed(shop)
    assert "linter" in found and ("dev server" in found) != is_script


def test_a_scripts_prompts_are_not_sent_to_the_reader(shop, home, record, unread):
    sessions_of("claude", record, home, shop.root, RULE, "a", is_script=True)
    assert shop.cli("learn", "--request").out == "" and "linter" in proposed(shop)
    sessions_of("claude", record, home, shop.root, HABIT, "b", is_script=False)
    assert [message["user"] for message in json.loads(shop.cli("learn", "--request").out)["messages"]] == [HABIT]


def test_forks_of_forks_repeat_nothing_in_whatever_order_they_were_last_used(shop, home, record):
    record("codex", *codex("one", "two", "three"), name="c", forked_from_id="b")
    record("codex", *codex("one", "four"), name="d", forked_from_id="a")
    record("codex", *codex("one", "two"), name="b", forked_from_id="a")
    record("codex", *codex("one"), name="a")
    jsonl(home / ".codex/history.jsonl", {"session_id": "b", "ts": 1_790_000_000, "text": "two"})
    found = past_prompts(HOSTS["codex"], [str(shop.root)], Tally())
    assert sorted((one.session, one.text) for one in found) == [
        ("a", "one"),
        ("b", "two"),
        ("c", "three"),
        ("d", "four"),
    ]


def test_opencodes_sessions_are_read(shop, home, tmp_path):
    write(home / ".config/opencode/commands/ship.md", f"Ship $1. {OTHERS}\n")
    others = [
        {"type": "text", "text": "A reply", "role": "assistant"},
        {"type": "text", "text": "A file's text", "synthetic": True},
        {"type": "text", "text": "A template", "metadata": {"command": "/go"}},
        f"Ship it. {OTHERS}",
    ]
    rejection = {"type": "tool", "role": "assistant", "state": {"error": REJECTED + RULE}}
    opencode_session(home, shop.root, "a", "one", *others)
    opencode_session(home, shop.root, "fork", "one", "two")
    opencode_session(home, shop.root, "sub", "A task", rejection, parent="a")
    opencode_session(home, tmp_path, "elsewhere", "Not ours")
    assert past(shop, "opencode") == ["one", RULE, "two"]
    write(home / ".local/share/opencode/opencode.db", "damaged")
    assert past(shop, "opencode") == []


def test_a_compressed_session_is_read_or_else_named(shop, home, record):
    with open(path := record("codex", *codex(RULE)), "rb") as file:
        text = file.read()
    os.unlink(path)
    # One frame of Zstandard, with one block that is stored as it is.
    frame = b"\x28\xb5\x2f\xfd\x00\x58" + (len(text) << 3 | 1).to_bytes(3, "little") + text
    write(home / ".codex/sessions/rollout-s.jsonl.zst", frame)
    write(home / ".codex/sessions/rollout-t.jsonl.zst", "damaged")
    assert ("linter" if sessions.READS_ZSTD else "2 compressed") in shop.cli("learn").text
