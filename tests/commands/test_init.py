import json
import os
import shutil
import sys

import pytest

from leafnote.memory.schema import json_schema
from support.scratch import RULE, Scratch, contents, holders, markdown, read, write


def is_chinese(text):
    return sum("\u4e00" <= character <= "\u9fff" for character in text) > len(text) / 20


@pytest.mark.parametrize(
    ("arguments", "locale", "chinese"),
    [
        ((), "zh_CN.UTF-8", True),
        ((), "fr_FR.UTF-8", False),
        (("--lang", "zh-CN"), "C", True),
        (("--lang", "en"), "zh_CN", False),
    ],
)
def test_the_language_comes_from_the_option_or_the_locale(bare, monkeypatch, arguments, locale, chinese):
    monkeypatch.setenv("LANG", locale)
    said = bare.cli("init", *arguments).out
    texts = [
        read(bare.root / ".agent" / path)
        for path in ("memory/MEMORY.md", "memory/README.md", "rules/memory-protocol.md")
    ]
    assert [is_chinese(text) for text in (*texts, said, bare.start().context)] == [chinese] * 5
    assert read(bare.memory / "memory.schema.json") == json_schema() and bare.json("doctor")["findings"] == []


def test_a_second_init_changes_nothing_and_no_machine_path_is_committed(bare):
    bare.cli("init", "--host", "claude", "--host", "codex", "--host", "gemini")
    bare.commit()
    before = {path: path.stat().st_mtime_ns for path in bare.root.rglob("*") if path.is_file()}
    bare.cli("init")
    assert before == {path: path.stat().st_mtime_ns for path in before}
    assert (
        bare.git("grep", "-lF", os.path.dirname(sys.executable), check=False) == bare.git("status", "--porcelain") == ""
    )


def test_switching_the_language_keeps_notes_and_edited_files(project):
    project.cli("add", "Payouts run on Mondays.", "--name", "payouts")
    project.configure(feedback_days=30)
    note, readme = read(project.memory / "feedback/payouts.md"), write(project.memory / "README.md", "Ours.\n")
    project.cli("leaf", "remove", "code/testing")
    assert "README.md" in project.cli("init", "--lang", "zh").out
    assert (read(readme), read(project.memory / "feedback/payouts.md")) == ("Ours.\n", note)
    assert "30 天" in read(project.root / ".agent/rules/memory-protocol.md")
    assert project.index().startswith("# 记忆") and "(feedback/payouts.md)" in project.index()
    assert (
        is_chinese(read(project.data / "leaves/people/user.md"))
        and not (project.data / "leaves/code/testing.md").exists()
    )


def test_one_person_can_use_another_language(project, monkeypatch):
    monkeypatch.setenv("LEAFNOTE_LANG", "zh_CN.UTF-8")
    prompt, stop = project.turn(RULE)
    texts = [prompt.context, project.cli("add", "--help").out, project.cli("show", "x", check=False).err]
    assert all("笔记" in text for text in texts) and "撤销" in stop.message
    project.cli("init")
    assert project.index().startswith("# Memory")


def test_an_existing_memory_folder_and_tree_are_kept(bare):
    theirs = {"memory/memory.schema.json": "{}", "rules/memory-protocol.md": "Theirs."}
    for path, text in theirs.items():
        write(bare.root / ".agent" / path, text)
    write(bare.memory / "MEMORY.md", "# Their index\n")
    bare.tree({"a/b": "A label."}, {}, at=bare.root / "memory/v3/data")
    bare.cli("init")
    assert {path: read(bare.root / ".agent" / path) for path in theirs} == theirs
    assert bare.index().startswith("# Their index\n") and not bare.data.exists()


def test_init_in_a_subfolder_sets_up_the_checkout(bare):
    Scratch(bare.root / "src").cli("init")
    assert bare.memory.is_dir()


def test_init_refuses_the_home_folder_but_for_user_hooks(home):
    assert Scratch(home).cli("init", check=False).code == 1
    Scratch(home).cli("init", "--scope", "user")
    assert (home / ".claude/settings.json").exists() and not (home / ".agent").exists()


@pytest.mark.parametrize("linked", [".agent", ".claude"])
def test_init_writes_nothing_through_a_symlink(bare, tmp_path, linked):
    (outside := tmp_path / "outside").mkdir()
    (bare.root / linked).symlink_to(outside)
    assert "symbolic link" in bare.cli("init", check=False).err and os.listdir(outside) == []


def test_init_says_how_to_import_and_turn_off_auto_memory(bare, home):
    slug = "".join(character if character.isalnum() else "-" for character in str(bare.root))
    write(home / ".claude/projects" / slug / "memory/fact.md", "A fact.")
    said = bare.cli("init").out
    assert "1 file(s)" in said and "leafnote import" in said and "autoMemoryEnabled" in said
    write(bare.root / ".claude/settings.json", json.dumps({"autoMemoryEnabled": False}))
    assert "autoMemoryEnabled" not in bare.cli("init").out


def test_a_deployment_overrides_texts_the_tree_and_starter_notes(bare, tmp_path):
    own = tmp_path / "acme/en"
    write(own / "hooks.yaml", "recalled: From the Acme handbook")
    write(own / ".agent/memory/README.md", "Acme, up to {{ caps.user }}.")
    write(
        own / ".agent/memory/project/on-call.md", "---\ncreated: {{ today }}\n---\nPagerduty escalation goes to ops.\n"
    )
    write(own / ".agent/memory/v3/data/core.json", '{"alwaysOn": ["acme/all"]}')
    write(own / ".agent/memory/v3/data/leaves/acme/all.md", markdown({"path": "acme/all", "in_core": True}, "Acme."))
    bare.cli("init", "--templates", own.parent)
    assert read(bare.memory / "README.md") == "Acme, up to 10." and "(project/on-call.md)" in bare.index()
    assert [leaf["path"] for leaf in bare.json("tree")["leaves"]] == ["acme/all"]
    assert "Acme handbook" in bare.ask("where does the pagerduty escalation go")
    bare.cli("forget", "on-call")
    bare.cli("init")
    assert bare.names() == [] and read(bare.memory / "README.md").startswith("Acme")


def test_a_language_is_added_with_a_folder_and_falls_back_to_english(bare, tmp_path):
    write(tmp_path / "own/de/hooks.yaml", "recalled: Aus dem Gedächtnis")
    write(tmp_path / "own/de/capture.yaml", "request: [merk dir]")
    assert bare.cli("init", "--lang", "no-such-tongue", check=False).code == 1
    bare.cli("init", "--lang", "de_DE.UTF-8", "--templates", tmp_path / "own")
    prompt, stop = bare.turn("Merk dir: Releases laufen dienstags über Jenkins.")
    assert "If this prompt holds" in prompt.context and "leafnote forget" in stop.message
    assert "Aus dem Gedächtnis" in bare.ask("laufen Releases dienstags über Jenkins?")


@pytest.mark.parametrize(
    "template", ["{{ ''.__class__.__mro__ }}", "{{ 'a' * 10**10 }}", "{% include 'x' %}", "{{ unclosed"]
)
def test_templates_run_in_a_sandbox(project, tmp_path, template):
    write(tmp_path / "own/en/.agent/memory/README.md", template)
    fresh = Scratch(tmp_path / "fresh")
    assert (
        "README.md" in fresh.cli("init", "--templates", tmp_path / "own", check=False).err and not fresh.memory.exists()
    )
    write(project.memory / "templates/en/hooks.yaml", json.dumps({"protocol": template}))
    reply = project.start()
    assert "leafnote add" in reply.context and "hooks.yaml" in reply.message


@pytest.mark.parametrize("text", ["{{ txet }}", "{{ text | upper }}", "{% for a in text %}{{ a }}{% endfor %}"])
def test_a_hook_text_that_would_lose_the_note_or_loop_is_named_and_not_used(shop, text):
    write(shop.memory / "templates/en/hooks.yaml", json.dumps({"note": text}))
    reply = shop.start()
    assert "marmot" in reply.context and "hooks.yaml (note)" in reply.message


@pytest.mark.parametrize("has_git", [True, False])
def test_after_user_scope_every_project_learns_by_itself_and_shows_no_trace(bare, tmp_path, home, has_git):
    Scratch(home).cli("init", "--scope", "user")
    if not has_git:
        shutil.rmtree(bare.root / ".git")
    assert "leafnote forget" in bare.turn(RULE)[1].message and "linter" in bare.start().context
    assert [path.name for path in bare.root.iterdir()] == [".git"] * has_git and bare.cli("status").code == 0
    assert "linter" not in Scratch(tmp_path / "another").start().context


def test_user_scope_in_a_project_puts_no_file_into_it(bare):
    assert "all of your projects" in bare.cli("init", "--scope", "user").out
    assert bare.git("status", "--porcelain", "--ignored") == ""


def test_a_hook_of_user_scope_learns_where_only_the_hosts_settings_were_copied(bare):
    bare.prompt(RULE, scope="user")
    assert "leafnote forget" in bare.stop(scope="user").message


def test_user_scope_leaves_a_teams_memory_and_its_language_to_the_team(bare):
    write(bare.memory / "MEMORY.md", "# Memory\n")
    bare.configure(language="zh")
    bare.commit()
    bare.cli("init", "--scope", "user")
    assert bare.git("status", "--porcelain") == "" and not holders(bare.personal, "zh")


@pytest.mark.parametrize("host", ["claude", "cursor"])
def test_in_the_home_folder_too_the_users_hooks_go_only_when_they_are_named(home, host):
    (scratch := Scratch(home)).cli("init", "--scope", "user", "--host", host)
    before = contents(home / f".{host}")
    assert "--scope user" in scratch.cli("uninstall").out and contents(home / f".{host}") == before
