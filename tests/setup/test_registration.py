import json
import os
import sys

import pytest

from leafnote.events.dispatch import dispatch
from leafnote.hosts import HOSTS
from support.scratch import Scratch, read, write

THEIRS = {
    "model": "opus",
    "permissions": {"allow": ["Bash(leafnote add:*)", "Bash(uv run leafnote list:*)"]},
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": 'say 完成 "leafnote hook fired"'}]}]},
}


def settings(project, file=".claude/settings.local.json"):
    return json.loads(read(project.root / file))


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("scope", ["local", "team"])
def test_uninstall_gives_back_the_settings_byte_for_byte(bare, host, scope):
    text = json.dumps(THEIRS, indent=4, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    file = write(bare.root / (HOSTS[host].local_file if scope == "local" else HOSTS[host].team_file), text)
    bare.cli("init", "--host", host, "--scope", scope)
    assert "leafnote hook --host" in read(file) and "say 完成" in read(file)
    bare.cli("uninstall")
    assert read(file) == text and bare.git("config", "merge.leafnote.driver", check=False) == ""


def test_uninstall_leaves_only_the_memory(bare):
    exclude = read(bare.root / ".git/info/exclude")
    bare.cli("init", "--host", "claude", "--host", "codex", "--host", "gemini")
    bare.cli("uninstall")
    assert sorted(os.listdir(bare.root)) == [".agent", ".git"] and read(bare.root / ".git/info/exclude") == exclude


def test_only_narrow_commands_are_allowed_and_the_user_is_told(bare):
    assert "without asking: leafnote add" in bare.cli("init").out
    rules = settings(bare)["permissions"]["allow"]
    assert {rule.split()[-1] for rule in rules} == {"add:*)", "search:*)", "show:*)", "list:*)", "guide:*)"}


def test_each_host_gets_its_own_events_units_and_trust_step(bare):
    said = bare.cli("init", "--host", "codex", "--host", "gemini").out
    gemini = settings(bare, ".gemini/settings.json")
    assert gemini.keys() == {"hooks"} and gemini["hooks"]["BeforeAgent"][0]["hooks"][0]["timeout"] == 30_000
    assert settings(bare, ".codex/hooks.json")["hooks"]["Stop"][0]["hooks"][0]["timeout"] == 30
    assert "/hooks" in said and "trust the folder" in said and not (bare.root / ".claude").exists()


@pytest.mark.parametrize("host", HOSTS)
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


def test_only_the_most_specific_working_registration_speaks(project):
    def speaking():
        event = project.payload("SessionStart")
        return [scope for scope in ("team", "user", "plugin") if dispatch(project.project, event, {"--scope": scope})]

    project.cli("init", "--scope", "team")
    project.cli("init", "--scope", "user")
    assert speaking() == []
    local = project.root / ".claude/settings.local.json"
    write(local, read(local).replace(sys.executable, "/gone/python"))
    assert speaking() == ["team"]
    project.cli("uninstall")
    assert speaking() == ["team", "user"]


def test_the_plugin_answers_an_event_that_no_registration_will(project, tmp_path):
    def plugin_speaks():
        return bool(dispatch(project.project, project.payload("SessionStart"), {"--scope": "plugin"}))

    local = project.root / ".claude/settings.local.json"
    write(local, read(local).replace(sys.executable, str(write(tmp_path / "rebuilt/bin/python", ""))))
    assert plugin_speaks()
    by_hand = [{"hooks": [{"type": "command", "command": "leafnote", "args": ["hook"]}]}]
    write(local, json.dumps({"hooks": {"Stop": by_hand}}))
    assert plugin_speaks()
    write(local, json.dumps({"hooks": {"SessionStart": by_hand}}))
    assert not plugin_speaks() and "registered by hand" in project.cli("init").out


def test_init_in_a_worktree_brings_the_hosts_that_do_not_follow_it(bare, tmp_path):
    assert "worktree" in bare.cli("init", "--host", "codex").out
    bare.commit()
    bare.git("worktree", "add", "-q", tmp_path / "worktree")
    worktree = Scratch(tmp_path / "worktree")
    assert "leafnote init" in worktree.cli("doctor").out
    assert [hooks["host"] for hooks in worktree.json("init")["hooks"]] == ["codex"]
