import json
import subprocess

import pytest

from support.scratch import PROGRAM, STRIPE, write


class Client:
    def __init__(self, process, name):
        self.process = process
        client = {"name": name, "version": "1"}
        self.hello = self.ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self.send("notifications/initialized")

    def send(self, method, **fields):
        print(json.dumps({"jsonrpc": "2.0", "method": method, **fields}), file=self.process.stdin, flush=True)

    def ask(self, method, **params):
        self.send(method, id=1, params=params)
        return next(reply for reply in map(json.loads, self.process.stdout) if "id" in reply)["result"]

    def call(self, tool, /, **arguments):
        result = self.ask("tools/call", name=tool, arguments=arguments)
        return ("error: " if result.get("isError") else "") + result["content"][0]["text"]


@pytest.fixture
def client(shop):
    pytest.importorskip("mcp")
    write(shop.root / "CLAUDE.md", "## Kafka offsets\nCommit Kafka offsets by hand, quokka.\n")
    write(shop.root / "AGENTS.md", "## Telescope collimation\nCollimate the telescope mirror first, narwhal.\n")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*PROGRAM, "mcp"], cwd=shop.root, **pipes) as process:
        yield Client(process, "claude-code")
        process.stdin.close()


def test_recall_brings_the_core_once_and_no_rule_that_the_client_loads(client):
    assert "recall" in client.hello["instructions"] and len(client.hello["instructions"]) <= 250
    first, second = (client.call("recall", prompt=STRIPE) for _ in range(2))
    assert "marmot" in first and "ocelot" in first and "marmot" not in second and "ocelot" in second
    assert "narwhal" in client.call("recall", prompt="how is the telescope mirror collimated?")
    assert client.call("recall", prompt="when do we commit Kafka offsets?") == "No note bears on this."
    [start] = client.ask("resources/read", uri="leafnote://start")["contents"]
    assert "(project/stock-check.md)" in start["text"]


def test_a_note_is_saved_found_shown_and_archived(client, shop):
    saved = json.loads(client.call("remember", text="周一结算。password=Zq7madeUp41x", name="payouts", layer="private"))
    assert (saved["layer"], saved["masked"]) == ("private", True)
    assert json.loads(client.call("search", words="结算"))[0]["name"] == "payouts"
    assert json.loads(client.call("show", name="payouts"))["body"] == "周一结算。password=[redacted]"
    client.call("archive", name="payouts")
    assert (shop.private / "feedback/_archive/payouts.md").exists()
    assert client.call("remember", text="x", layer="world").startswith("error: ")
    assert "There is no note nothing" in client.call("show", name="nothing")


def test_without_the_extra_it_says_how_to_install_it(project, monkeypatch):
    monkeypatch.setattr("leafnote.commands.hosts.find_spec", lambda name: None)
    done = project.cli("mcp", check=False)
    assert done.code == 1 and "-m pip install 'leafnote[mcp]'" in done.err and done.out == ""
