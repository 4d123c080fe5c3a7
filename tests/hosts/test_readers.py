"""Which provider a turn is said to have, and when a host's reader reaches it. test_real_readers.py runs them."""

import json
import os
from hashlib import sha256
from threading import Timer

import pytest

from leafnote.capture import asking, reader, turns
from leafnote.hosts import HOSTS, copilot
from leafnote.hosts.host import UNKNOWN
from leafnote.problem import Problem
from support.scratch import RULE, read, write

HERE, ELSEWHERE = "https://key@here.example/v1", "https://elsewhere.example/v1"
READERS = ("claude", "codex", "gemini", "copilot", "qwen", "opencode")
CODEX_CONFIG = f'[model_providers.own]\nbase_url = "{HERE}"\n'


@pytest.fixture(autouse=True)
def no_provider(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "OPENAI_", "GOOGLE_", "OPENCODE_"))]:
        monkeypatch.delenv(name)


def stop(host, **fields):
    return HOSTS[host].read({"hook_event_name": "AfterAgent" if host == "gemini" else "Stop", **fields})


def heard_by(host, **fields):
    provider = HOSTS[host].provider(stop(host, **fields))
    assert provider and "key@" not in provider
    return provider


def call_for(host, provider):
    call = HOSTS[host].reader(provider, "Be brief.", {}, "/folder")
    assert not call or "key@" not in str(call.command)
    return call


def save(path, settings):
    return write(path, json.dumps(settings, indent=2))


def transcript(path, *lines):
    return str(write(path, "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)))


@pytest.mark.parametrize("host", list(HOSTS))
def test_a_past_session_goes_to_the_usual_provider_and_an_unknown_one_nowhere(host):
    assert bool(call_for(host, "")) == (host in READERS) and not call_for(host, UNKNOWN)


@pytest.mark.parametrize("variable", ["ANTHROPIC_BASE_URL", "CLAUDE_CODE_USE_BEDROCK", "ANTHROPIC_VERTEX_PROJECT_ID"])
def test_claude_needs_the_sessions_variables_from_the_environment_or_the_users_settings(home, monkeypatch, variable):
    monkeypatch.setenv(variable, HERE)
    provider = heard_by("claude")
    assert call_for("claude", provider)
    save(home / ".claude/settings.json", {"env": {variable: ELSEWHERE}})
    assert not call_for("claude", provider)
    monkeypatch.delenv(variable)
    save(home / ".claude/settings.json", {})
    assert not call_for("claude", provider)
    save(home / ".claude/settings.json", {"env": {variable: HERE}})
    assert call_for("claude", provider)


def codex_session(folder, name):
    path = transcript(folder / "rollout.jsonl", {"type": "session_meta", "payload": {"model_provider": name}})
    return heard_by("codex", transcript_path=path, model="big")


def test_codex_uses_the_sessions_model_at_a_custom_provider(home):
    write(home / ".codex/config.toml", CODEX_CONFIG)
    assert {"--config=model_provider=own", "--model=big"} < {*call_for("codex", codex_session(home, "own")).command}
    assert "--model=gpt-6-luna" in call_for("codex", codex_session(home, "openai")).command
    assert not call_for("codex", codex_session(home, "by-flag")) and not call_for("codex", heard_by("codex"))


@pytest.mark.parametrize(
    ("name", "file", "text"),
    [
        ("own", "config.toml", CODEX_CONFIG.replace(HERE, ELSEWHERE)),
        ("own", "config.toml", f"{CODEX_CONFIG}["),
        ("own", "work.config.toml", CODEX_CONFIG.replace(HERE, ELSEWHERE)),
        ("openai", "work.config.toml", f'openai_base_url = "{ELSEWHERE}"'),
    ],
)
def test_codex_waits_if_the_name_may_stand_for_another_address(home, name, file, text):
    write(home / ".codex/config.toml", CODEX_CONFIG)
    provider = codex_session(home, name)
    write(home / ".codex" / file, text)
    assert not call_for("codex", provider)


@pytest.mark.parametrize(("in_project", "is_reached"), [("oauth-personal", True), ("vertex-ai", False)])
def test_gemini_reaches_only_the_users_own_sign_in(home, tmp_path, in_project, is_reached):
    for folder, sign_in in ((home, "oauth-personal"), (tmp_path, in_project)):
        save(folder / ".gemini/settings.json", {"security": {"auth": {"selectedType": sign_in}}})
    assert bool(call_for("gemini", heard_by("gemini", cwd=str(tmp_path)))) == is_reached


def test_gemini_takes_no_address_that_the_session_lacked(tmp_path):
    assert call_for("gemini", heard_by("gemini", cwd=str(tmp_path))).variables["GOOGLE_GEMINI_BASE_URL"] == ""
    assert "GOOGLE_GEMINI_BASE_URL" not in call_for("gemini", "").variables


@pytest.mark.parametrize(
    ("variable", "listed", "model"),
    [
        (HERE, [], "big"),
        (ELSEWHERE, [], None),
        (ELSEWHERE, [("big", HERE)], "big"),
        (HERE, [("big", ELSEWHERE)], None),
        (HERE, [("big", ELSEWHERE), ("big", HERE)], None),
        (HERE, [("small", HERE)], "small"),
        (HERE, [("small", ELSEWHERE)], "big"),
    ],
)
def test_qwen_takes_a_model_at_the_sessions_address(home, monkeypatch, variable, listed, model):
    identity = sha256(b"openai\0" + HERE.encode()).hexdigest()[:8]
    monkeypatch.setenv("QWEN_CODE_MODEL_IDENTITY", f"big@{identity}")
    monkeypatch.setenv("OPENAI_BASE_URL", variable)
    entries = [{"id": name, "baseUrl": address} for name, address in listed]
    save(home / ".qwen/settings.json", {"fastModel": "small", "modelProviders": {"openai": entries}})
    call = call_for("qwen", heard_by("qwen"))
    assert f"--model={model}" in call.command if model else not call


def copilot_turn(reply, **more):
    said = {"type": "assistant.message", "data": {"content": reply, **more}}
    return [{"type": "user.message"}, said, {"type": "hook.start", "data": {"hookType": "agentStop"}}]


BY_GITHUB = [*copilot_turn("Earlier.", providerId="copilot"), {"type": "hook.end", "data": {"hookType": "agentStop"}}]


def test_copilot_sends_to_github_only_what_github_answered(home, monkeypatch):
    path = home / "events.jsonl"
    assert not call_for(
        "copilot", heard_by("copilot", transcript_path=transcript(path, *BY_GITHUB, *copilot_turn("A")))
    )
    provider = heard_by("copilot", transcript_path=transcript(path, *copilot_turn("A", providerId="copilot")))
    assert call_for("copilot", provider)
    monkeypatch.setenv("COPILOT_PROVIDER_BASE_URL", HERE)
    assert not call_for("copilot", provider) and "--model=gpt-5-mini" not in call_for("copilot", "").command


def test_copilot_waits_for_its_transcript_and_never_takes_an_earlier_turn(home, monkeypatch):
    path = transcript(home / "events.jsonl", *BY_GITHUB)
    with monkeypatch.context() as impatient:
        impatient.setattr(copilot, "PAUSES", (0,))
        assert not call_for("copilot", heard_by("copilot", transcript_path=path))
    Timer(0.05, transcript, (home / "events.jsonl", *BY_GITHUB, *copilot_turn("Now."))).start()
    assert HOSTS["copilot"].last_reply(stop("copilot", transcript_path=path)) == "Now."


def test_copilots_usual_provider_cannot_be_told_inside_a_session(monkeypatch):
    monkeypatch.setenv("COPILOT_CLI", "1")
    assert not call_for("copilot", "")


@pytest.mark.parametrize(("address", "is_reached"), [(HERE, True), (ELSEWHERE, False)])
def test_opencode_reaches_no_address_that_only_the_project_has(home, tmp_path, address, is_reached):
    (tmp_path / ".git").mkdir()
    for folder, url in ((home / ".config/opencode", HERE), (tmp_path / ".opencode", address)):
        save(folder / "opencode.json", {"provider": {"own": {"options": {"baseURL": url}}}})
    call = call_for("opencode", heard_by("opencode", cwd=str(tmp_path / "below"), model="own/small"))
    assert "--model=own/small" in call.command if is_reached else not call


def test_opencode_shares_nothing_and_starts_no_server(home, monkeypatch):
    write(home / ".config/opencode/opencode.jsonc", '{"mcp": {"a,}": {"url": "https://a",},}, // Mine.\n}')
    monkeypatch.setenv("OPENCODE_CONFIG_CONTENT", '{"share": "auto", "model": "own/big"}')
    settings = json.loads(call_for("opencode", "").variables["OPENCODE_CONFIG_CONTENT"])
    assert (settings["mcp"], settings["share"], settings["model"]) == (
        {"a,}": {"enabled": False}},
        "disabled",
        "own/big",
    )


def test_a_turn_is_not_read_before_stop_has_named_its_provider(plain, monkeypatch):
    monkeypatch.setattr(turns, "start_reader", (started := []).append)
    plain.configure("personal", reader="host")
    plain.prompt(RULE, host="opencode")
    plain.start("another", host="opencode")
    assert not started and not reader.unread(plain.open(), with_paused=False)
    plain.stop(host="opencode", model="own/small", last_assistant_message="Done.")
    [turn] = reader.unread(plain.open(), with_paused=False)
    assert started and turn.provider.endswith(" own/small") and turn.agent == "Done."


@pytest.mark.skipif(os.name == "nt", reason="The stand-in is a shell script.")
def test_a_host_gets_no_mention_and_its_error_shows_none_of_the_request(plain, home, monkeypatch):
    script = f"#!/bin/sh\ntee '{home}/given' >&2; echo \"$PWD\" > '{home}/folder'; echo '\x1b[1mLog in.' >&2; exit 1\n"
    write(home / "bin/claude", script).chmod(0o755)
    monkeypatch.setenv("PATH", str(home / "bin"), os.pathsep)
    plain.configure("personal", reader="host")
    request = {"schema": {}, "user": "see  @~/file and $skill"}
    with pytest.raises(Problem) as raised:
        asking.ask(plain.open(), request, "claude", "")
    assert raised.value.values["said"] == "Log in."
    assert json.loads(given := read(home / "given")) == request and not {"@", "$"} & {*given}
    assert (folder := read(home / "folder").strip()).startswith(str(home)) and not os.path.exists(folder)
