import pytest

from leafnote.hosts import HOSTS
from support.scratch import write

CLAUDES = {"CLAUDE.md", "web/CLAUDE.md", ".claude/rules/a.md"}
AGENTS = {"AGENTS.md", "web/AGENTS.md"}
GEMINIS = {"GEMINI.md", "web/GEMINI.md"}
CURSORS = {".cursorrules", ".cursor/rules/a.mdc"}
ALL = CLAUDES | AGENTS | GEMINIS | CURSORS | {"QWEN.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md"}


def loaded(host, root, files, launched_in=""):
    for file in files:
        write(root / file, "A rule.\n")
    return HOSTS[host].loaded_rules(str(root), str(root / launched_in), files)


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("claude", CLAUDES | {".claude/CLAUDE.md"}),
        ("codex", {"AGENTS.md"}),
        ("gemini", GEMINIS),
        ("copilot", CLAUDES | AGENTS | GEMINIS | {".github/copilot-instructions.md"}),
        ("qwen", {"AGENTS.md", "QWEN.md"}),
        ("opencode", AGENTS),
        ("cursor", AGENTS | CURSORS | {"CLAUDE.md"}),
    ],
)
def test_each_host_loads_its_own_files(tmp_path, host, expected):
    assert loaded(host, tmp_path, ALL) == expected


def test_even_a_personal_file_switches_claudes_agents_md_off(tmp_path):
    assert loaded("claude", tmp_path, AGENTS | {".claude/rules/a.md"}) >= AGENTS
    write(tmp_path / "CLAUDE.local.md", "Mine.\n")
    assert loaded("claude", tmp_path, AGENTS) == set()


def test_codex_loads_from_the_root_down_to_where_it_was_launched(tmp_path):
    assert loaded("codex", tmp_path, AGENTS | {"api/AGENTS.md", "web/a/AGENTS.md"}, "web") == AGENTS


def test_opencode_falls_back_on_claude_md(tmp_path):
    assert loaded("opencode", tmp_path, CLAUDES) == {"CLAUDE.md"}


def test_gemini_loads_the_files_that_its_settings_name(tmp_path):
    write(tmp_path / ".gemini/settings.json", '{"context": {"fileName": ["AGENTS.md"]}} // Shared with Codex')
    assert loaded("gemini", tmp_path, ALL) == AGENTS
