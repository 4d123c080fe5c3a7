import json
import os
import sys

import pytest

from leafnote.hosts import HOSTS
from leafnote.hosts.registration import register
from leafnote.problem import Problem
from support.scratch import Scratch, read, write

WITH_HOOKS = [host.name for host in HOSTS.values() if host.hooks]
WITH_SETTINGS = ["claude", "codex", "gemini", "qwen"]
THEIRS = {
    "model": "opus",
    "permissions": {"allow": ["Bash(leafnote add:*)", "Bash(uv run leafnote list:*)"]},
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": 'say 完成 "leafnote hook fired"'}]}]},
}


def settings(project, file=".claude/settings.local.json"):
    return json.loads(read(project.root / file))


@pytest.mark.parametrize("host", WITH_SETTINGS)
@pytest.mark.parametrize("scope", ["local", "team"])
def test_uninstall_gives_back_the_settings_byte_for_byte(bare, host, scope):
    text = json.dumps(THEIRS, indent=4, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    file = write(bare.root / (HOSTS[host].local_file if scope == "local" else HOSTS[host].team_file), text)
    bare.cli("init", "--host", host, "--scope", scope)
    assert " hook --host" in read(file) and "say 完成" in read(file)
    bare.cli("uninstall")
    assert read(file) == text and bare.git("config", "merge.leafnote.driver", check=False) == ""


def test_uninstall_leaves_only_the_memory(bare):
    exclude = read(bare.root / ".git/info/exclude")
    bare.cli("init", *(f"--host={host}" for host in HOSTS))
    assert not any(found["changed"] for found in bare.json("init")["hooks"])
    bare.cli("uninstall")
    assert sorted(os.listdir(bare.root)) == [".agent", ".git"] and read(bare.root / ".git/info/exclude") == exclude


def test_only_narrow_commands_are_allowed_and_the_user_is_told(bare):
    assert "without asking: leafnote add" in bare.cli("init").out
    rules = settings(bare)["permissions"]["allow"]
    allowed = {rule.split()[-1].removesuffix(":*)") for rule in rules}
    assert allowed == {"add", "search", "show", "list", "guide", "archive", "assign", "tree"}


def test_each_host_gets_its_own_events_units_and_trust_step(bare):
    said = bare.cli("init", "--host", "codex", "--host", "gemini").out
    gemini = settings(bare, ".gemini/settings.json")
    assert gemini.keys() == {"hooks"} and gemini["hooks"]["BeforeAgent"][0]["hooks"][0]["timeout"] == 30_000
    assert settings(bare, ".codex/hooks.json")["hooks"]["Stop"][0]["hooks"][0]["timeout"] == 30
    assert "/hooks" in said and "trust the folder" in said and not (bare.root / ".claude").exists()


@pytest.mark.parametrize("host", [host for host in WITH_HOOKS if host != "opencode"])
def test_a_file_that_git_tracks_gets_no_machine_path(bare, host):
    file = write(bare.root / HOSTS[host].local_file, "{}")
    bare.commit()
    bare.cli("init", "--host", host)
    assert "leafnote hook" in read(file) and os.path.dirname(sys.executable) not in read(file)


def test_personal_settings_stay_out_of_a_repository_that_is_made_later(bare, tmp_path):
    later = Scratch(tmp_path / "later")
    later.cli("init")
    later.git("init", "-q")
    later.commit()
    assert "settings.local.json" not in later.git("ls-files")


def test_personal_hooks_can_become_the_teams(bare):
    bare.cli("init", "--host", "codex")
    bare.cli("init", "--host", "codex", "--scope", "team")
    bare.commit()
    assert ".codex/hooks.json" in bare.git("ls-files") and sys.executable not in read(bare.root / ".codex/hooks.json")


@pytest.mark.parametrize("text", ['{"hooks": ', "// comment\n{}", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}'])
def test_settings_that_do_not_parse_are_left_alone(bare, text):
    file = write(bare.root / ".claude/settings.local.json", text)
    for command in ("init", "uninstall"):
        done = bare.cli(command, check=False)
        assert done.code == 1 and "settings.local.json" in done.err and read(file) == text
    assert (bare.memory / "MEMORY.md").exists()


def test_a_moved_installation_is_registered_anew(project):
    file = project.root / ".claude/settings.local.json"
    text = read(file)
    write(file, text.replace(os.path.dirname(sys.executable), "/gone/bin"))
    project.cli("init")
    assert read(file) == text


def test_user_hooks_are_removed_only_when_asked(bare, home):
    bare.cli("init", "--scope", "user")
    assert "--scope user" in bare.cli("uninstall").out and (home / ".claude/settings.json").exists()
    bare.cli("uninstall", "--scope", "user")
    assert not (home / ".claude/settings.json").exists()


@pytest.mark.parametrize("host", ["claude", "codex", "opencode", "agents"])
def test_what_the_team_has_committed_is_removed_only_when_asked(bare, host):
    bare.cli("init", "--host", host, "--scope", "team")
    bare.commit()
    said = bare.cli("uninstall").out
    assert bare.git("status", "--porcelain") == "" and (host == "agents" or f"--host {host} --scope team" in said)
    bare.cli("uninstall", "--host", host, "--scope", "team")
    assert bare.git("status", "--porcelain") and bare.json("status")["registered"] == []


def test_hooks_that_were_registered_by_hand_are_kept_and_named(bare):
    by_hand = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "leafnote", "args": ["hook"]}]}]}}
    write(bare.root / ".claude/settings.local.json", json.dumps(by_hand))
    assert "registered by hand" in bare.cli("init").out
    bare.cli("uninstall")
    assert settings(bare) == by_hand


def first_release():
    """Claude Code's team settings as version 0.1 wrote them."""
    hook = {"type": "command", "command": "PYTHONPATH= leafnote hook --host claude --scope team 2>/dev/null || exit 0"}
    events = ("SessionStart", "UserPromptSubmit", "Stop", "SubagentStart", "PreToolUse")
    rules = [f"Bash(leafnote {name}:*)" for name in ("add", "search", "show", "list", "guide")]
    hooks = {event: [{"hooks": [hook]}] for event in events}
    return json.dumps({"hooks": hooks, "permissions": {"allow": rules}})


@pytest.mark.parametrize("renewed", [False, True])
def test_uninstall_removes_what_an_older_release_registered(bare, renewed):
    file = write(bare.root / ".claude/settings.json", first_release())
    if renewed:
        bare.cli("init", "--scope", "team")
    bare.cli("uninstall")
    assert not file.exists()


def test_doctor_warns_of_an_older_registration_and_its_advice_renews_it(project):
    write(project.root / ".claude/settings.json", first_release())
    advice = project.cli("doctor").out.split("`")[1].split()
    project.cli(*advice[1:])
    assert "PostToolUseFailure" in settings(project, ".claude/settings.json")["hooks"]
    assert project.json("doctor")["findings"] == []


def test_renewing_mends_a_matcher_and_moves_no_other_hook(bare):
    bare.cli("init", "--host", "codex")
    fresh = settings(bare, ".codex/hooks.json")
    fresh["hooks"]["Stop"] += THEIRS["hooks"]["Stop"]
    write(bare.root / ".codex/hooks.json", json.dumps(fresh).replace("Bash|apply_patch", "Bash"))
    bare.cli("init")
    assert settings(bare, ".codex/hooks.json") == fresh


def test_geminis_settings_keep_their_comments(bare):
    text = '// Ours\n{\n  "url": "http://a/*b*/", /* why */\n  "ui": {"theme": "dark"} // last\n}\n'
    file = write(bare.root / ".gemini/settings.json", text)
    bare.cli("init", "--host", "gemini")
    assert all(part in read(file) for part in ("// Ours", "/* why */", '"dark"}, // last', "BeforeAgent"))
    bare.cli("uninstall")
    assert read(file) == text


def test_gemini_cli_home_moves_the_users_settings(bare, tmp_path, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path / "elsewhere"))
    bare.cli("init", "--host", "gemini", "--scope", "user")
    assert "BeforeAgent" in read(tmp_path / "elsewhere/.gemini/settings.json")


@pytest.mark.parametrize("linked", ["", "settings.json"], ids=["folder", "file"])
def test_uninstall_keeps_the_file_behind_a_link(bare, home, linked):
    real, link = write(home / "dotfiles/settings.json", "{}\n"), home / ".claude" / linked
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(home / "dotfiles" / linked)
    bare.cli("init", "--scope", "user")
    assert "leafnote" in read(real)
    bare.cli("uninstall", "--scope", "user")
    assert link.is_symlink() and read(real) == "{}\n"


@pytest.mark.parametrize("host", WITH_HOOKS)
def test_private_hooks_do_not_show_in_git(bare, host):
    assert register(bare.project, HOSTS[host], "local", private=True).changed
    assert bare.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("host", "file", "text"),
    [
        ("gemini", ".gemini/settings.json", "{}"),
        ("cursor", ".cursor/mcp.json", "{}"),
        ("agents", "AGENTS.md", "Ours."),
        ("claude", ".gitignore", "!.claude/settings.local.json"),
    ],
)
def test_private_hooks_are_refused_where_git_would_show_them(bare, host, file, text):
    write(bare.root / file, text)
    bare.commit()
    with pytest.raises(Problem):
        register(bare.project, HOSTS[host], "local", private=True)
    assert bare.git("status", "--porcelain", "--ignored") == ""


def test_cursor_gets_the_mcp_server_beside_the_users_own(bare):
    theirs = {"mcpServers": {"db": {"command": "db-server"}}}
    write(bare.root / ".cursor/mcp.json", json.dumps(theirs))
    assert "untested" in bare.cli("init", "--host", "cursor").out
    server = {"command": "leafnote", "args": ["mcp"], "env": {"LEAFNOTE_PROJECT": "${workspaceFolder}"}}
    assert settings(bare, ".cursor/mcp.json")["mcpServers"]["leafnote"] == server
    bare.cli("uninstall")
    assert settings(bare, ".cursor/mcp.json") == theirs


def test_a_plugin_script_of_the_users_is_left_alone(bare):
    file = write(bare.root / ".opencode/plugins/leafnote.js", "export const Mine = async () => ({})\n")
    assert bare.cli("init", "--host", "opencode", "--scope", "team", check=False).code == 1
    bare.cli("uninstall")
    assert "Mine" in read(file)


@pytest.mark.parametrize("text", ["# Guide\n", "# Guide\r\n\r\nOurs.\r\n\r\n", "No line end"])
def test_the_block_is_added_once_and_removed_without_a_trace(bare, text):
    file = write(bare.root / "AGENTS.md", text)
    for _ in range(2):
        bare.cli("init", "--host", "agents")
    assert read(file).startswith(text) and read(file).count("MEMORY.md") == 1 and sys.prefix not in read(file)
    bare.cli("uninstall")
    assert read(file) == text


def test_the_block_follows_a_link_to_a_file_beside_it_and_no_other(bare, home):
    outside, beside = write(home / "notes.md", "Mine.\n"), write(bare.root / "CLAUDE.md", "Ours.\n")
    (link := bare.root / "AGENTS.md").symlink_to(outside)
    assert bare.cli("init", "--host", "agents", check=False).code == 1 and read(outside) == "Mine.\n"
    bare.cli("uninstall")
    link.unlink()
    link.symlink_to("CLAUDE.md")
    bare.cli("init", "--host", "agents")
    assert "MEMORY.md" in read(beside) and link.is_symlink()


def test_a_block_that_lost_its_end_is_left_alone(bare):
    file = write(bare.root / "AGENTS.md", "<!-- leafnote:begin -->\nOur own words.\n")
    assert "has no end" in bare.cli("init", "--host", "agents", check=False).err and "Our own words" in read(file)


def test_uninstall_says_how_to_remove_a_plugin_that_is_still_active(project, home):
    write(home / ".claude/settings.json", json.dumps({"enabledPlugins": {"leafnote@ours": True, "other@ours": True}}))
    said = project.cli("uninstall").out
    assert "claude plugin uninstall leafnote@ours" in said and "other@" not in said
    write(project.root / ".claude/settings.json", json.dumps({"enabledPlugins": {"leafnote@ours": False}}))
    assert "plugin" not in project.cli("uninstall").out


@pytest.mark.parametrize("host", ["codex", "gemini"])
def test_init_in_a_worktree_brings_the_hosts_that_do_not_follow_it(bare, tmp_path, host):
    assert "worktree" in bare.cli("init", "--host", host).out
    bare.commit()
    bare.git("worktree", "add", "-q", tmp_path / "worktree")
    worktree = Scratch(tmp_path / "worktree")
    assert "leafnote init" in worktree.cli("doctor").out
    assert [hooks["host"] for hooks in worktree.json("init")["hooks"]] == [host]
    assert worktree.json("doctor")["findings"] == [] and worktree.git("status", "--porcelain") == ""


def test_doctor_says_that_codex_ignores_a_worktrees_own_hooks(project, tmp_path):
    project.commit()
    project.git("worktree", "add", "-q", tmp_path / "worktree")
    worktree = Scratch(tmp_path / "worktree")
    worktree.cli("init", "--host", "codex", "--scope", "team")
    assert [found["code"] for found in worktree.json("doctor")["findings"]] == ["only_main_hooks"]


@pytest.mark.parametrize(
    "line",
    [
        "./notify.sh; python -m leafnote hook --host claude || exit 0",
        "PYTHONPATH=src ./lint.sh && leafnote hook --host claude || exit 0",
        "PYTHONPATH= leafnote hook --host claude | tee -a hooks.log || exit 0",
    ],
)
def test_a_line_that_also_runs_something_of_the_users_is_never_removed(bare, line):
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": line}]}]}
    file = write(bare.root / ".claude/settings.local.json", json.dumps({"hooks": hooks}))
    assert "by hand" in bare.cli("init").out
    bare.cli("uninstall")
    assert json.loads(read(file)) == {"hooks": hooks}


def test_in_a_worktree_uninstall_says_where_the_main_checkouts_hooks_can_be_removed(bare, tmp_path):
    bare.cli("init")
    bare.commit()
    bare.git("worktree", "add", "-q", tmp_path / "tree")
    assert f"run this in {bare.root.as_posix()}/:" in Scratch(tmp_path / "tree").cli("uninstall").out
