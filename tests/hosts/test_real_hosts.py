"""The real hosts against a mock model, with an empty environment and no network. See docs/contributing.md."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from leafnote import launcher
from support import driver
from support.driver import text_of
from support.scratch import RULE, STRIPE, Scratch, write

REPOSITORY = Path(__file__).parents[2]
BIN = [os.path.dirname(sys.executable)]
AS_PLUGIN = ["--plugin-dir", REPOSITORY]
SHELLS = {
    "claude": ("Bash", "command", ["--allowedTools", "Bash"]),
    "codex": ("exec_command", "cmd", ["-s", "danger-full-access"]),
    "gemini": ("run_shell_command", "command", ["--yolo"]),
}


def session(host, folder, prompts=(), path=BIN, **options):
    if not driver.host_binary(host).exists():
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(
            f"{host} is not installed; HOSTS_BIN names its folder"
        )
    result = driver.session(host, folder, prompts, path, **options)
    assert [step for step in result.steps if step["rc"]] == []
    return result


def requests(*arguments, **options):
    return [text_of(body) for body in session(*arguments, **options).requests]


def shell(host, *commands):
    tool, key, _ = SHELLS[host]
    return [{"tool": tool, "input": {key: command}} for command in commands]


@pytest.mark.parametrize("host", driver.HOSTS)
def test_recall_and_capture(shop, host):
    shop.cli("init", "--host", host)
    first, second = requests(host, shop.root, [STRIPE, "记住：以后提交前都要先跑单元测试。"])
    assert [first.count(text) for text in ("marmot", "ocelot", "(project/stock-check.md)")] == [1, 1, 1]
    assert "marmot" in second and second.count("(project/stock-check.md)") == 1 and "单元测试" in shop.index()


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_a_full_index_arrives_whole_from_a_cold_cache(shop, host):
    shop.cli("init", "--host", host)
    shop.configure(caps={"reference": 200})
    for number in range(135):
        shop.note(f"ref-{number:03}", "See the wiki.", "reference", f"{'filler words ' * 10}end-{number:03}")
    shutil.rmtree(shop.memory / ".cache")
    [request] = requests(host, shop.root, ["hello"])
    assert all(f"end-{number:03}" in request for number in range(135))


@pytest.mark.parametrize("host", driver.HOSTS)
def test_a_command_is_held_before_it_runs_and_only_once(project, host):
    project.cli("init", "--host", host)
    project.cli(
        "add", "Use the script, wombat.", "--name", "rule", "--description", "Scaffolding", "--command", "touch"
    )
    seen = requests(host, project.root, ["go"], script=shell(host, "touch first", "touch second"), args=SHELLS[host][2])
    assert ["wombat" in request for request in seen] == [False, True, True]
    assert not (project.root / "first").exists() and (project.root / "second").exists()


@pytest.mark.parametrize("host", driver.HOSTS)
def test_a_file_brings_its_note(project, host):
    project.cli("init", "--host", host)
    project.cli("add", "Never edit one, wombat.", "--name", "rule", "--description", "Migrations", "--path", "db/**")
    opened = {"file_path": str(write(project.root / "db/01.sql", "select 1;\n"))}
    script = {
        "claude": [{"tool": "Read", "input": opened}],
        "codex": shell(
            "codex", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: db/02.sql\n+x\n*** End Patch\nEOF"
        ),
        "gemini": [{"tool": "read_file", "input": opened}],
    }
    seen = requests(host, project.root, ["go"], script=script[host], args=SHELLS[host][2])
    assert [request.count("wombat") for request in seen] == [0, 1]


def test_claude_may_save_without_asking_and_may_not_forget(shop):
    script = shell("claude", "leafnote add 'Payouts run on Mondays' --name payouts", "leafnote forget short-answers")
    session("claude", shop.root, ["go"], script=script)
    assert {"payouts", "short-answers"} <= set(shop.names())


def test_codex_can_save_from_its_sandbox_with_the_command_that_it_is_given(project):
    project.cli("init", "--host", "codex")
    command = f"{launcher.by_full_path()} add"
    script = shell("codex", f"{command} 'Payouts run on Mondays' --name payouts")
    assert command in requests("codex", project.root, ["go"], script=script, args=["-s", "workspace-write"])[0]
    assert project.names() == ["payouts"]


def test_a_subagent_gets_the_core(shop):
    task = {"description": "d", "prompt": "SUBTASK", "subagent_type": "general-purpose", "run_in_background": False}
    subagent = requests("claude", shop.root, ["go"], script=[{"tool": "Agent", "input": task}])[1]
    assert "marmot" in subagent and "(project/stock-check.md)" not in subagent


@pytest.mark.parametrize("scope", [None, "local", "team"])
def test_with_the_plugin_everything_happens_once(shop, scope):
    shop.cli("uninstall")
    if scope:
        shop.cli("init", "--scope", scope)
    [request] = requests("claude", shop.root, [f"{STRIPE}. {RULE}"], args=AS_PLUGIN)
    assert [request.count(text) for text in ("marmot", "ocelot", "If this prompt holds")] == [1, 1, 1]
    assert len(shop.notes()) == 4


def test_claude_runs_the_main_checkouts_hooks_in_a_worktree(shop, tmp_path):
    shop.commit()
    shop.git("worktree", "add", "-q", tmp_path / "worktree")
    Scratch(tmp_path / "worktree").note("only-here", "Body.")
    for args in ([], AS_PLUGIN):
        assert requests("claude", tmp_path / "worktree", ["hello"], args=args)[0].count("(project/only-here.md)") == 1


def test_the_plugin_validates_and_installs_from_its_marketplace(shop):
    shop.cli("uninstall")
    setup = [
        ["plugin", "validate", "--strict", REPOSITORY],
        ["plugin", "marketplace", "add", REPOSITORY],
        ["plugin", "install", "leafnote@leafnote"],
    ]
    [request] = requests("claude", shop.root, [STRIPE], setup=setup)
    assert "ocelot" in request and "grow-tree" in request


@pytest.mark.parametrize("host", driver.HOSTS)
def test_team_hooks_are_harmless_for_a_teammate_who_lacks_leafnote(shop, host):
    shop.cli("uninstall")
    shop.cli("init", "--scope", "team", "--host", host)
    [request] = requests(host, shop.root, [STRIPE], path=[])
    assert STRIPE in request and "marmot" not in request
