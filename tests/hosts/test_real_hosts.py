"""The real hosts against a mock model, with an empty environment and no network. See docs/contributing.md."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from benchmarks import delivery, routing
from leafnote.capture.history import count_sessions, past_prompts
from leafnote.hosts import HOSTS
from leafnote.hosts.auto_memory import auto_memory_folder
from leafnote.hosts.sessions import Tally
from leafnote.system import launcher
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
    "copilot": ("bash", "command", ["--allow-tool", "shell"]),
    "qwen": ("run_shell_command", "command", ["--yolo"]),
    "opencode": ("bash", "command", []),
}


def session(host, folder, prompts=(), path=BIN, **options):
    if not driver.host_binary(host).exists():
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(
            f"{host} is not installed; HOSTS_BIN names its folder"
        )
    # The test's own home, where the private notes, the state and the cache lie.
    result = driver.session(host, folder, prompts, path, home=Path.home(), **options)
    assert [step for step in result.steps if step["rc"]] == []
    return result


def requests(host, *arguments, **options):
    """The main requests. OpenCode also asks for a title, without tools."""
    bodies = session(host, *arguments, **options).requests
    return [text_of(body) for body in bodies if host != "opencode" or body.get("tools")]


def shell(host, *commands):
    tool, key, _ = SHELLS[host]
    described = {} if host == "codex" else {"description": "d"}
    return [{"tool": tool, "input": {key: command, **described}} for command in commands]


@pytest.mark.parametrize("host", driver.HOSTS)
def test_recall_and_capture(shop, host):
    shop.cli("init", "--host", host)
    first, second = requests(host, shop.root, [STRIPE, "记住：以后提交前都要先跑单元测试。"])
    assert [first.count(text) for text in ("marmot", "ocelot", "(project/stock-check.md)")] == [1, 1, 1]
    assert "marmot" in second and second.count("(project/stock-check.md)") == 1 and "单元测试" in shop.index("private")


@pytest.mark.parametrize("host", driver.HOSTS)
def test_a_full_index_arrives_whole_from_a_cold_cache(shop, host):
    shop.cli("init", "--host", host)
    shop.configure(caps={"reference": 200})
    for number in range(135):
        shop.note(f"ref-{number:03}", "See the wiki.", "reference", f"{'filler words ' * 10}end-{number:03}")
    shutil.rmtree(shop.project.cache_folder)
    [request] = requests(host, shop.root, ["hello"])
    assert all(f"end-{number:03}" in request for number in range(135))


@pytest.mark.parametrize("host", driver.HOSTS)
def test_a_command_is_held_before_it_runs_and_only_once(project, host):
    project.configure(start_budget=0)
    project.cli("init", "--host", host)
    project.cli(
        "add", "Use the script, wombat.", "--name", "rule", "--description", "Scaffolding", "--command", "touch"
    )
    seen = requests(host, project.root, ["go"], script=shell(host, "touch first", "touch second"), args=SHELLS[host][2])
    assert ["wombat" in request for request in seen] == [False, True, True]
    assert not (project.root / "first").exists() and (project.root / "second").exists()


@pytest.mark.parametrize("host", driver.HOSTS)
def test_a_file_brings_its_note(project, host):
    project.configure(start_budget=0)
    project.cli("init", "--host", host)
    project.cli("add", "Never edit one, wombat.", "--name", "rule", "--description", "Migrations", "--path", "db/**")
    opened = {"file_path": str(write(project.root / "db/01.sql", "select 1;\n"))}
    script = {
        "claude": [{"tool": "Read", "input": opened}],
        "codex": shell(
            "codex", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: db/02.sql\n+x\n*** End Patch\nEOF"
        ),
        "gemini": [{"tool": "read_file", "input": opened}],
        "copilot": [{"tool": "view", "input": {"path": opened["file_path"]}}],
        "qwen": [{"tool": "read_file", "input": opened}],
        "opencode": [{"tool": "read", "input": {"filePath": opened["file_path"]}}],
    }
    seen = requests(host, project.root, ["go"], script=script[host], args=SHELLS[host][2])
    assert [request.count("wombat") for request in seen] == [0, 1]


def test_an_agent_without_hooks_recalls_and_saves_over_mcp(shop):
    shop.cli("uninstall")
    write(shop.root / ".mcp.json", json.dumps({"mcpServers": {"leafnote": {"command": "leafnote", "args": ["mcp"]}}}))
    script = [
        {"tool": "mcp__leafnote__recall", "input": {"prompt": STRIPE}},
        {"tool": "mcp__leafnote__remember", "input": {"text": "Payouts run on Mondays.", "name": "payouts"}},
    ]
    seen = requests("claude", shop.root, ["go"], script=script, args=["--allowedTools", "mcp__leafnote"])
    assert ["marmot" in request for request in seen] == [False, True, True] and "payouts" in shop.names()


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


def test_codex_finds_the_memory_from_its_sandbox_in_a_subfolder(shop):
    shop.cli("init", "--host", "codex")
    (below := shop.root / "web").mkdir()
    command = launcher.by_full_path()
    script = shell("codex", f"{command} show stripe-webhooks", f"{command} add 'Payouts run on Mondays' --name payouts")
    assert "ocelot" in requests("codex", below, ["go"], script=script, args=["-s", "workspace-write"])[1]
    assert "payouts" in shop.names()


def test_claude_gets_a_real_projects_notes_whole(project):
    notes = routing.read_projects(delivery.DATA / "tuning")[1]["notes"]
    for note in notes:
        project.note(
            note["name"], note["body"], note["type"], note["description"], metadata={"always": note["standing"]}
        )
    [request] = requests("claude", project.root, ["go"])
    assert len(notes) > 25 and [note["name"] for note in notes if request.count(note["body"]) != 1] == []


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
    assert len(shop.all_notes()) == 4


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
    result = session(host, shop.root, [STRIPE], path=[])
    request = text_of(result.requests[-1])
    assert STRIPE in request and "marmot" not in request and "not found" not in text_of(result.steps)


@pytest.mark.parametrize("scope", ["team", "user"])
@pytest.mark.parametrize("host", driver.HOSTS)
def test_the_other_scopes_work_too(shop, host, scope):
    shop.cli("uninstall")
    if scope == "user":
        session(host, shop.root)  # The driver writes the host's own settings only where there are none.
    shop.cli("init", "--scope", scope, "--host", host)
    assert requests(host, shop.root, [STRIPE])[0].count("ocelot") == 1


@pytest.mark.parametrize("host", driver.HOSTS)
def test_a_failed_command_brings_the_note_that_explains_it(shop, host):
    shop.cli("init", "--host", host)
    shop.note("test-database", "Run `make db`, wombat.", description="ECONNREFUSED on 5433: the test database is down")
    write(shop.root / "check.sh", "echo 'Error: connect ECONNREFUSED 127.0.0.1:5433' >&2; exit $1\n")
    write(shop.root / "pack.sh", "echo 'error: the wheelhouse lockfile is out of date'; exit 1\n")
    shop.note(
        "relock", "Run `make lock`, okapi.", description="`the wheelhouse lockfile is out of date` needs a relock"
    )
    script = shell(host, "sh check.sh 0", "sh check.sh 1", "sh pack.sh | tail -3")
    seen = requests(host, shop.root, ["go"], script=script, args=SHELLS[host][2])
    assert [request.count("wombat") for request in seen] == [0, 0, 1, 1]
    assert [request.count("okapi") for request in seen] == [0, 0, 0, 1]


def test_copilot_gets_context_from_claudes_hooks_alone(shop):
    [request] = requests("copilot", shop.root, [STRIPE])
    assert (request.count("marmot"), request.count("ocelot")) == (1, 1)


def test_a_registration_that_the_host_never_loads_silences_no_other(shop):
    shop.cli("init", "--scope", "user")
    [request] = requests("claude", shop.root, [STRIPE], args=["--setting-sources", "user"])
    assert (request.count("marmot"), request.count("ocelot")) == (1, 1)


def test_codex_gets_its_hooks_from_an_init_in_a_worktree(shop, tmp_path):
    shop.commit()
    shop.git("worktree", "add", "-q", tmp_path / "worktree")
    worktree = Scratch(tmp_path / "worktree")
    worktree.note("only-here", "Body.")
    worktree.cli("init", "--host", "codex")
    assert requests("codex", worktree.root, ["hello"])[0].count("(project/only-here.md)") == 1


def test_a_subagent_of_codex_gets_the_core(shop):
    shop.cli("init", "--host", "codex")
    task = {"task_name": "sub", "message": "SUBTASK", "fork_turns": "none"}
    script = [{"tool": "spawn_agent", "namespace": "collaboration", "input": task, "when": "PARENT"}]
    script += [{"tool": "exec_command", "input": {"cmd": "sleep 5", "yield_time_ms": 9000}, "when": "PARENT"}]
    seen = requests("codex", shop.root, ["PARENT"], script=script, args=SHELLS["codex"][2])
    assert [request.count("marmot") for request in seen if "PARENT" not in request] == [1]


@pytest.mark.parametrize("host", ["gemini", "copilot", "qwen"])
def test_a_subagent_gets_the_core_and_a_reminder_of_its_own(shop, host):
    shop.cli("init", "--host", host)
    shop.cli("add", "Keep it pure, narwhal.", "--name", "pure", "--description", "Purity", "--path", "a.py")
    file, task = str(write(shop.root / "a.py", "x = 1\n")), {"description": "d", "prompt": RULE}
    general = {"name": "a", "mode": "sync", "agent_type": "general-purpose"}
    start, given = {
        "gemini": ("invoke_agent", {"agent_name": "generalist", "prompt": RULE}),
        "copilot": ("task", task | general),
        "qwen": ("agent", task | {"subagent_type": "general-purpose", "run_in_background": False}),
    }[host]
    tool, key = ("view", "path") if host == "copilot" else ("read_file", "file_path")
    read = {"tool": tool, "input": {key: file}}
    end = {"tool": "complete_task", "input": {"result": {"response": "ok"}}} if host == "gemini" else {"text": "ok"}
    script = [{"tool": start, "input": given}, read, end, read]
    _, _, subagent, _, main = requests(host, shop.root, ["go"], script=script, args=["--yolo"])
    assert [(text.count("marmot"), text.count("narwhal")) for text in (subagent, main)] == [(1, 1)] * 2
    assert shop.names("private") == []


def test_the_template_of_an_opencode_command_is_neither_saved_nor_learned(project):
    project.cli("init", "--host", "opencode")
    command = write(project.root / ".opencode/commands/ship.md", RULE)
    assert RULE in requests("opencode", project.root, ["now"], args=["--command", "ship"])[0]
    command.unlink()
    assert project.all_notes() == list(past_prompts(HOSTS["opencode"], [str(project.root)], Tally())) == []


def test_what_opencode_tells_a_subagent_is_not_captured(shop):
    shop.cli("init", "--host", "opencode")
    task = {"description": "d", "prompt": RULE, "subagent_type": "general"}
    subagent = requests("opencode", shop.root, ["go"], script=[{"tool": "task", "input": task}])[1]
    assert "marmot" in subagent and "(project/stock-check.md)" not in subagent and len(shop.all_notes()) == 3


@pytest.mark.parametrize(("host", "verb"), [("claude", "install"), ("codex", "add")])
def test_the_command_that_uninstall_names_removes_the_plugin(shop, host, verb):
    setup = [["plugin", "marketplace", "add", REPOSITORY], ["plugin", verb, "leafnote@leafnote"]]
    shop.cli("uninstall")
    assert "ocelot" in requests(host, shop.root, [STRIPE], setup=setup)[0]
    command = shop.cli("uninstall").out.partition("To remove it: ")[2].split("\n")[0].split()
    session(command[0], shop.root, setup=[command[1:]])
    assert "plugin" not in shop.cli("uninstall").out


def test_the_setup_skill_installs_from_the_plugins_own_folder(bare):
    [request] = requests("claude", bare.root, ["/leafnote:setup"], args=AS_PLUGIN)
    assert f'pipx install --force "{REPOSITORY}"' in request


@pytest.mark.parametrize("host", driver.HOSTS)
def test_past_prompts_are_read_from_the_hosts_own_files(shop, tmp_path, host):
    shop.cli("init", "--host", host)
    write(shop.root / "a.md", "The text of a file.\n")
    prompts = [f"{STRIPE}, see @a.md", "再看看退款"]
    session(host, shop.root, prompts)
    tally = Tally()
    found = past_prompts(HOSTS[host], [str(shop.root)], tally)
    assert [(prompt.text, prompt.is_scripted) for prompt in found] == [(text, True) for text in prompts]
    assert tally.damaged == 0 and count_sessions(HOSTS[host], [str(tmp_path / "my")]) == 0


def test_a_fork_does_not_repeat_past_prompts(bare):
    session("claude", bare.root, ["first"])
    session("claude", bare.root, ["second"], args=["--continue", "--fork-session"])
    assert [prompt.text for prompt in past_prompts(HOSTS["claude"], [str(bare.root)], Tally())] == ["first", "second"]


@pytest.mark.parametrize("name", ["商城 🚀", "long-" * 45, "bare"])
def test_the_auto_memory_folder_is_the_one_that_claude_names(project, tmp_path, name):
    folder = Scratch(tmp_path / name)
    if name == "bare":
        project.commit()
        project.git("clone", "-q", "--bare", ".", tmp_path / "store.git")
        project.git("-C", tmp_path / "store.git", "worktree", "add", "-q", folder.root)
    assert auto_memory_folder(folder.project) in requests("claude", folder.root, ["hello"])[0]
