import json
import os
import shutil
import sys

from support.scratch import Scratch, write


def test_it_plays_without_git_and_leaves_the_users_folders_alone(tmp_path, home, monkeypatch):
    folder = Scratch(tmp_path / "anywhere")
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
        monkeypatch.setenv(name, str(home))
    write(home / "history.jsonl", "A damaged line, which `learn` would report.\n")
    write(home / "leafnote/memory/user/mine.md", "A marmot.")
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    before = sorted(tmp_path.rglob("*"))
    scenes = json.dumps(folder.json("demo"))
    assert "Read 3 of your prompts" in scenes and "make test-db" in scenes and "git mv" not in scenes
    assert "Ask before you commit" in scenes and "deduplicate them" in scenes
    assert "marmot" not in scenes and "damaged" not in scenes and sorted(tmp_path.rglob("*")) == before
