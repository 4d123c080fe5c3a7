"""Each real host as the reader, against the mock model."""

import json
import os
import sys

import pytest

from leafnote.capture import turns
from leafnote.hosts.jsonc import setting
from support import driver
from support.driver import URL, text_of
from support.mock_model import is_from_reader
from support.scratch import RULE, read, write

NOTE = {"reader": True, "text": '{"notes": [{"text": "Run the linter first, walrus.", "from": [$id], "sure": true}]}'}
# Copilot signed in to the mock as its GitHub. Whatever else it would fetch ends at the mock too.
GITHUB = dict.fromkeys(("COPILOT_PROVIDER_BASE_URL", "COPILOT_PROVIDER_API_KEY", "COPILOT_OFFLINE"))
GITHUB |= {"COPILOT_MODEL": "gpt-5.4", "COPILOT_DEBUG_GITHUB_API_URL": URL, "HTTPS_PROXY": URL, "NO_PROXY": "127.0.0.1"}
CODEX_TOOLS = ["exec", "wait", "request_user_input_async", "send_message_to_user_async"]


def merge(path, **settings):
    write(path, json.dumps((setting([str(path)]) or {}) | settings))


def opencode_provider(address):
    options = {"baseURL": address, "apiKey": driver.DUMMY_KEY}
    return {"mock": {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"big": {}, "small": {}}}}


def tools_of(body):
    listed = body.get("tools", []) + [tool for item in body.get("input", []) for tool in item.get("tools", [])]
    tools = [one for tool in listed for one in tool.get("tools", tool.get("functionDeclarations", [tool]))]
    return [tool.get("function", tool)["name"] for tool in tools]


@pytest.fixture
def run(shop, home, host):
    """Runs the host, signed in and with `reader: host`. `.asked` has the path and body of each reader's request."""
    if not driver.host_binary(host).exists():
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(f"{host} is not installed")
    driver.session(host, shop.root, home=home)  # It writes the host's own settings.
    shop.cli("init", "--host", host, "--reader", "host")
    if host == "copilot":
        user, tokens = {"host": "https://github.com", "login": "dev"}, {"https://github.com:dev": "gho_dummy"}
        merge(home / ".copilot/config.json", lastLoggedInUser=user, loggedInUsers=[user], copilotTokens=tokens)
    if host == "opencode":
        models = {"model": "mock/big", "small_model": "mock/small", "enabled_providers": ["mock"]}
        merge(home / ".config/opencode/opencode.json", provider=opencode_provider(f"{URL}/v1"), **models)

    def run(*prompts, env=GITHUB if host == "copilot" else {"OPENCODE_CONFIG_CONTENT": None}, **options):
        path = [os.path.dirname(sys.executable), driver.host_binary(host).parent]
        result = driver.session(host, shop.root, prompts, path, home=home, env=env, **options)
        result.asked = [one for one in zip(result.paths, result.requests, strict=True) if is_from_reader(one[1])]
        assert result.left == []
        return result

    return run


def add_own_programs(host, home, log):
    """Gives the user a hook and an MCP server, which write down the folder that they run in."""
    hook, program = (f"echo {kind} $PWD >> '{log}'" for kind in ("hook", "server"))
    server = {"command": "sh", "args": ["-c", program]}
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": hook}]}]}
    if host == "claude":
        merge(home / ".claude/settings.json", hooks=hooks)
        merge(home / ".claude.json", mcpServers={"own": server})
    elif host == "codex":
        path, table = home / ".codex/config.toml", '[mcp_servers."own"]\ncommand = "sh"\nargs = '
        write(path, f"notify = {json.dumps(['sh', '-c', hook])}\n{read(path)}{table}{json.dumps(server['args'])}\n")
    elif host == "copilot":
        merge(home / ".copilot/hooks/own.json", version=1, hooks=hooks)
        merge(home / ".copilot/mcp-config.json", mcpServers={"own": {**server, "tools": ["*"]}})
    elif host == "opencode":
        write(
            home / ".config/opencode/plugins/own.js",
            f"export const Own = async ({{ $ }}) => (await $`sh -c ${{{json.dumps(hook)}}}`, {{}})",
        )
        merge(home / ".config/opencode/opencode.json", mcp={"own": {"type": "local", "command": ["sh", "-c", program]}})
    else:
        merge(home / f".{host}/settings.json", hooks=hooks, mcpServers={"own": server})


@pytest.mark.parametrize(
    ("host", "address", "model", "tools"),
    [
        ("claude", "/gateway/", "haiku", []),
        ("codex", "/v1/", "astra", CODEX_TOOLS),
        ("gemini", "/v1beta/", "flash-lite", []),
        ("copilot", "/github/", "gpt-5-mini", []),
        ("qwen", "/v1/", "small", []),
        ("opencode", "/v1/", "small", []),
    ],
)
def test_the_host_reads_its_own_turn_and_keeps_nothing(shop, home, tmp_path, run, host, address, model, tools):
    add_own_programs(host, home, log := tmp_path / "log")
    write(home / "secret.txt", "zebra")
    if host == "claude":
        merge(shop.root / ".claude/settings.json", env={"ANTHROPIC_BASE_URL": f"{URL}/gateway"})
    if host == "qwen":
        small = {"id": "small", "baseUrl": f"{URL}/v1", "envKey": "OPENAI_API_KEY"}
        merge(home / ".qwen/settings.json", fastModel="small", modelProviders={"openai": [small]})
    result = run(RULE, script=[{"text": "A badger, as in @~/secret.txt and $imagegen here."}, NOTE])
    [(path, body)] = result.asked
    assert path.startswith(address) and model in body.get("model", path) and tools_of(body) == tools
    assert RULE in text_of(body) and "badger" in text_of(body)
    assert [text for text in ("<leafnote", "zebra", "<skill>\n<name>imagegen") if text in text_of(body)] == []
    assert "walrus" in shop.index("private")
    assert set(read(log).splitlines()) == {f"hook {shop.root}", f"server {shop.root}"}
    files = (path for path in home.rglob("*") if path.is_file() and not {"pkg", "node-compile-cache"} & {*path.parts})
    assert [path for path in files if b"You keep the memory" in path.read_bytes()] == []


@pytest.mark.parametrize("host", ["codex"])
def test_codex_asks_openai_for_its_small_model(shop, home, run):
    path = home / ".codex/config.toml"
    write(path, read(path).replace('model_provider = "mock"', f'openai_base_url = "{URL}/openai"'))
    env = {"CODEX_API_KEY": driver.DUMMY_KEY, "HTTPS_PROXY": URL, "NO_PROXY": "127.0.0.1"}
    [(path, body)] = run(RULE, script=[NOTE], env=env).asked
    assert (path, body["model"], body["text"]["format"]["strict"]) == ("/openai/responses", "gpt-6-luna", True)
    assert "walrus" in shop.index("private")


@pytest.mark.parametrize("host", driver.HOSTS)
def test_a_turn_waits_if_its_provider_is_out_of_reach(shop, home, run, host):
    other, options = f"{URL}/other", {}
    if host == "claude":
        merge(home / ".claude/settings.json", env={"ANTHROPIC_BASE_URL": URL})
        merge(shop.root / ".claude/settings.json", env={"ANTHROPIC_BASE_URL": other})
    elif host == "codex":
        options["args"] = ["-cmodel_provider=other", f'-cmodel_providers.other={{name="other",base_url="{other}"}}']
    elif host == "gemini":
        merge(shop.root / ".gemini/settings.json", security={"auth": {"selectedType": "vertex-ai"}})
        options["env"] = {"GOOGLE_VERTEX_BASE_URL": other, "GOOGLE_API_KEY": driver.DUMMY_KEY}
    elif host == "copilot":
        options["env"] = GITHUB | {"COPILOT_PROVIDER_BASE_URL": other}
    elif host == "qwen":
        options["args"] = ["--openai-base-url", other]
    else:
        merge(shop.root / "opencode.json", provider=opencode_provider(other))
    result = run(RULE, script=[NOTE], **options)
    assert result.asked == [] and {path.split("/")[1] for path in result.paths} == {"other"}
    figures = turns.figures(shop.project)
    assert figures["unread"] == 1 and "cannot reach" in figures["failures"][0]


@pytest.mark.parametrize("host", driver.HOSTS)
def test_a_failure_is_told_in_the_hosts_own_words(shop, run, host):
    """`tree --grow` needs no session, and asks the usual provider of the host that ran last."""
    shop.note("loose", "It has no leaf.")
    shop.start(host=host)
    refusal = {"reader": True, "status": 401 if host == "claude" else 404, "text": "Not for you, heron."}
    [step] = run(script=[refusal], commands=[["leafnote", "tree", "--grow"]]).steps
    said = " ".join(step["stderr"].split())
    assert step["rc"] and "ended with status" in said and "heron" in said and f"start {host} and log in" in said
    assert "file://" not in said and "[0m" not in said and "has no leaf" not in said
