"""The whole loop, through the installed program and the commands that it registers.

INSTALLED_LEAFNOTE names another installation's `leafnote` to try instead of this one.
"""

import json
import os
import re
import shutil
import subprocess

import pytest

from support.scratch import RULE, read, write


@pytest.fixture
def leafnote(bare):
    program = os.environ.get("INSTALLED_LEAFNOTE") or shutil.which("leafnote")

    def run(*arguments):
        return subprocess.run(
            [program, *arguments], cwd=bare.root, capture_output=True, encoding="utf-8", check=True
        ).stdout

    return run


def fire(project, event, session, **fields):
    """Run the registered commands with a minimal PATH, and an ASCII locale."""
    [group] = json.loads(read(project.root / ".claude/settings.local.json"))["hooks"][event]
    env = {"PATH": "/usr/bin:/bin", "HOME": os.environ["HOME"], "LC_ALL": "C", "PYTHONPATH": str(project.root)}
    stdin = json.dumps(project.payload(event, session, **fields), ensure_ascii=False).encode()
    done = [
        subprocess.run(
            hook["command"], shell=True, input=stdin, cwd=project.root, env=env, capture_output=True, check=True
        )
        for hook in group["hooks"]
    ]
    assert not any(one.stderr for one in done)
    return json.dumps([json.loads(one.stdout) for one in done if one.stdout], ensure_ascii=False)


@pytest.mark.parametrize(
    ("language", "rule", "question", "word"),
    [
        ("en", RULE, "run the linter and commit this", "always run the linter"),
        ("zh", "记住：以后提交前都要先跑单元测试。", "跑一下单元测试然后提交", "提交前都要先跑"),
    ],
)
def test_a_rule_is_learned_once_and_recalled_in_the_next_session(bare, leafnote, language, rule, question, word):
    for module in ("json.py", "sqlite3.py", "leafnote.py"):
        write(bare.root / module, "raise SystemExit('a hook imported a module of the project')")
    leafnote("init", "--lang", language)
    assert "guide remember" in fire(bare, "SessionStart", "one", source="startup")
    fire(bare, "UserPromptSubmit", "one", prompt=rule)
    told = fire(bare, "Stop", "one")
    [note] = json.loads(leafnote("list", "--json"))
    assert note["name"] in told
    assert f"(feedback/{note['name']}.md)" in fire(bare, "SessionStart", "two", source="startup")
    assert word in fire(bare, "UserPromptSubmit", "two", prompt=question)
    assert json.loads(leafnote("doctor", "--json"))["findings"] == []


def test_the_demo_plays_every_scene(leafnote):
    """`commands/test_demo.py` plays it in English."""
    scenes = json.loads(leafnote("demo", "--lang", "zh", "--json"))
    section, learned, start, routed, quiet, held, failed, taught, recalled, renamed, expired = scenes
    assert section["context"].count("### .cursor/rules/shop.mdc") == 1
    assert "learn --save" in learned["message"] and re.search(r"(?m)^### \S+（private", start["context"])
    assert "make test-db" in failed["context"] and "src/discounts.py" in renamed["context"]
    assert "(project/stripe-webhooks.md)" in start["context"]
    assert "### .agent/memory/project/stripe-webhooks.md" in routed["context"]
    assert quiet["context"] == ""
    assert "pnpm" in held["context"]
    assert "leafnote forget" in taught["message"]
    saved = re.search(r"/feedback/([\w-]+)\.md", taught["message"])[1]
    assert f"### {saved}" in recalled["context"]
    assert "release-freeze" in expired["message"]
    assert not start["title"].isascii()


def test_the_bundled_tree_and_the_page_are_installed(bare, leafnote):
    bare.memory.mkdir(parents=True)
    assert "domain-a/topic-x" in leafnote("tree")
    assert "domain-a" in read(bare.root / json.loads(leafnote("view", "--json"))["path"])
