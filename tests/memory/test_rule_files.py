"""The rule files of other tools, as a source that is only read."""

import shutil

import pytest

from support.scratch import Scratch, write

MIGRATIONS = "## Alembic migrations\n\nNever edit an applied alembic migration; add a revision, wombat.\n"
KAFKA = "## Kafka consumers\n\nCommit the kafka consumer offset after the handler, axolotl.\n"
ASKED = "can I edit an applied alembic migration?"
CURSOR = ".cursor/rules/db.mdc"


def ask(project, text=ASKED, host="claude"):
    event = "BeforeAgent" if host == "gemini" else "UserPromptSubmit"
    return project.fire(event, project.new_session(), host, prompt=text).context


def opens(project, path, session=None):
    return project.tool("Read", session or project.new_session(), file_path=str(project.root / path)).context


def sections(project):
    return [row["name"] for row in project.json("list", "--layer", "rules")]


def test_every_kind_is_found_and_nothing_ignored_or_vendored(project):
    ours = ["CLAUDE.md", "a/b/AGENTS.md", "文档 x/GEMINI.md", ".claude/rules/a/b.md", CURSOR, "web/.cursor/rules/a.md"]
    ours += [".cursorrules", ".github/copilot-instructions.md", ".github/instructions/a.instructions.md"]
    for file in [*ours, "node_modules/x/AGENTS.md", "vendor/x/CLAUDE.md", "build/AGENTS.md", "docs/style.md"]:
        write(project.root / file, MIGRATIONS)
    write(project.root / ".gitignore", "build/\n")
    assert sorted(name.partition("#")[0] for name in sections(project)) == sorted(ours)
    assert project.json("list") == []


def test_they_are_found_with_no_git(project):
    shutil.rmtree(project.root / ".git")
    write(project.root / CURSOR, MIGRATIONS)
    assert "wombat" in ask(project)


def test_a_section_arrives_once_with_its_path_and_heading_and_no_index_line(project):
    write(project.root / CURSOR, f"# Backend\n\n{MIGRATIONS}\n{KAFKA}")
    assert "lembic" not in project.start().context + project.index()
    context = project.prompt(ASKED).context
    assert f"{CURSOR}: Backend › Alembic migrations" in context and "wombat" in context and "axolotl" not in context
    assert project.prompt(ASKED).context == ""
    assert CURSOR in project.cli("log").out and CURSOR in project.cli("route", ASKED).out


def test_at_most_two_sections_follow_the_note_that_matches_as_well(project):
    for number in range(4):
        write(project.root / f".cursor/rules/{number}.mdc", MIGRATIONS.replace("wombat", f"wombat {number}"))
    project.note("frozen", "Never edit an applied alembic migration; add a revision, ocelot.", description="Alembic")
    context = ask(project, "never edit an applied alembic migration, or add a revision? wombat")
    assert 1 <= context.count("wombat") <= 2 and context.index("ocelot") < context.index("wombat")


def test_an_edit_and_a_removal_are_seen_within_the_session(project):
    path = write(project.root / CURSOR, MIGRATIONS)
    project.start()
    write(path, MIGRATIONS.replace("wombat", "narwhal"))
    assert "narwhal" in project.prompt(ASKED).context
    path.unlink()
    assert project.prompt(ASKED, "other").output.get("systemMessage") is None and "lembic" not in ask(project)


@pytest.mark.parametrize(
    ("file", "hosts"),
    [("CLAUDE.md", ["codex", "gemini"]), ("AGENTS.md", ["gemini"]), ("GEMINI.md", ["claude", "codex"])],
)
def test_a_file_goes_only_to_the_hosts_that_do_not_load_it(project, file, hosts):
    write(project.root / file, MIGRATIONS)
    assert [host for host in ("claude", "codex", "gemini") if "wombat" in ask(project, host=host)] == hosts


@pytest.mark.parametrize(
    ("claude_md", "sent"),
    [
        ("Be brief.\n", True),
        ("@AGENTS.md\n", False),
        ("See @./AGENTS.md for more.\n", False),
        ("@docs/more.md\n", False),
        ("Write `@AGENTS.md` to import it.\n", True),
        (MIGRATIONS, False),
    ],
)
def test_what_the_host_has_through_an_import_or_a_copy_is_not_sent(project, claude_md, sent):
    write(project.root / "AGENTS.md", MIGRATIONS)
    write(project.root / "docs/more.md", "@../AGENTS.md\n@../CLAUDE.md\n")
    write(project.root / "CLAUDE.md", claude_md)
    assert ("wombat" in ask(project)) == sent


def test_an_import_that_is_added_further_down_is_seen(project):
    write(project.root / "AGENTS.md", MIGRATIONS)
    write(project.root / "CLAUDE.md", "@docs/more.md\n")
    write(project.root / "docs/more.md", "Be brief.\n")
    assert "wombat" in ask(project)
    write(project.root / "docs/more.md", "@../AGENTS.md\n")
    assert "wombat" not in ask(project)


@pytest.mark.parametrize(("link", "real"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")])
def test_a_linked_file_counts_once(project, link, real):
    write(project.root / real, MIGRATIONS)
    (project.root / link).symlink_to(real)
    assert [ask(project, host=host).count("wombat") for host in ("claude", "codex", "gemini")] == [0, 0, 1]


def test_a_link_out_of_the_repository_is_not_followed(project, tmp_path):
    (project.root / "GEMINI.md").symlink_to(write(tmp_path / "diary.md", MIGRATIONS))
    assert "wombat" not in ask(project) and "GEMINI.md" in project.cli("doctor", check=False).out


def test_one_rule_in_two_tools_files_is_sent_once(project):
    for file in (CURSOR, ".github/copilot-instructions.md"):
        write(project.root / file, MIGRATIONS)
    assert ask(project).count("wombat") == 1


@pytest.mark.parametrize(
    ("file", "head", "inside", "outside"),
    [
        (CURSOR, "globs: *.sql, db/**/*.{py,pyi}", "db/a/b.pyi", "app/b.py"),
        (CURSOR, "globs: *.sql", "db/a/b.sql", "db/a.py"),
        (".github/instructions/db.instructions.md", "applyTo: '**/*.sql,**/*.py'", "a.py", "a.ts"),
        ("web/.cursor/rules/db.mdc", "globs: db/**", "web/db/a.sql", "db/a.sql"),
        ("web/GEMINI.md", "", "web/db/a.sql", "webapp/a.sql"),
        ("app/[id]/GEMINI.md", "", "app/[id]/page.tsx", "app/i/page.tsx"),
    ],
)
def test_globs_and_folders_govern_their_files_once(project, file, head, inside, outside):
    write(project.root / file, f"---\n{head}\n---\n{MIGRATIONS}" if head else MIGRATIONS)
    project.start()
    assert opens(project, outside, "s") == "" and "wombat" in opens(project, inside, "s")
    assert opens(project, inside, "s") == "" and project.prompt(ASKED).context == ""


def test_a_path_does_not_bring_a_file_that_the_host_loads(project):
    write(project.root / "web/CLAUDE.md", MIGRATIONS)
    assert opens(project, "web/a.py") == ""


def test_the_same_rule_for_other_files_still_fires(project):
    for name in ("py", "sql"):
        write(project.root / f".cursor/rules/{name}.mdc", f"---\nglobs: *.{name}\n---\n{MIGRATIONS}")
    assert "wombat" in opens(project, "a.py") and "wombat" in opens(project, "a.sql")


def test_a_long_file_does_not_flood_a_path(project):
    text = "".join(f"## Part {number}\n\n{f'Rule {number} holds. ' * 40}\n\n" for number in range(60))
    write(project.root / "web/GEMINI.md", text)
    context = opens(project, "web/a.py")
    assert len(context) < 3500 and "more section" in context


def test_prose_holds_no_command(project):
    write(project.root / CURSOR, "## Git\n\nNever run `git push --force`.\n")
    assert project.tool("Bash", project.new_session(), command="git push --force").output == {}


def test_the_setting_turns_them_off_or_adds_files_at_once(project):
    write(project.root / CURSOR, MIGRATIONS)
    write(project.root / "docs/adr/0007.md", KAFKA)
    project.start()
    project.configure(rule_files=False)
    assert project.prompt(ASKED).context == "" and sections(project) == []
    project.configure(rule_files=["docs/adr/*.md"])
    assert "wombat" in project.prompt(ASKED).context
    assert "axolotl" in project.prompt("when does the kafka consumer commit its offset?").context


@pytest.mark.parametrize("has_git", [True, False])
@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("docs/*.md", ["docs/a.md"]),
        ("./docs/?.md", ["docs/a.md"]),
        ("docs/*", ["docs/a.md"]),
        ("*.md", ["a.md"]),
        ("docs/*/*.md", ["docs/deep/b.md"]),
        ("docs/**/*.md", ["docs/a.md", "docs/deep/b.md"]),
        ("docs/**", ["docs/a.md", "docs/deep/b.md"]),
        ("docs/", ["docs/a.md", "docs/deep/b.md"]),
        ("**/docs/*.md", ["docs/a.md", "web/docs/c.md"]),
    ],
)
def test_a_pattern_finds_the_same_files_with_git_and_without(project, pattern, found, has_git):
    if not has_git:
        shutil.rmtree(project.root / ".git")
    for file in ("a.md", "docs/a.md", "docs/deep/b.md", "web/docs/c.md"):
        write(project.root / file, KAFKA)
    project.configure(rule_files=[pattern])
    assert sorted(name.partition("#")[0] for name in sections(project)) == found


@pytest.mark.parametrize("pattern", ["../*.md", "/etc/*.md", ""])
def test_a_pattern_that_git_cannot_use_costs_no_other_file(project, pattern):
    write(project.root / CURSOR, MIGRATIONS)
    project.configure(rule_files=[pattern])
    assert [name.partition("#")[0] for name in sections(project)] == [CURSOR]


@pytest.mark.parametrize("pattern", ["docs\\*.md", "docs\\adr.md", "a.md, b.md", "a.md,docs/*.md"])
def test_a_windows_path_or_several_patterns_in_one_are_named(plain, pattern):
    plain.configure(rule_files=[pattern])
    assert "rule_files" in plain.start().message


@pytest.mark.parametrize("name", [CURSOR, f"{CURSOR}#alembic-migrations"])
def test_a_file_or_a_section_can_be_muted(project, name):
    write(project.root / CURSOR, f"---\nglobs: db/**\n---\n{MIGRATIONS}\n{KAFKA}")
    project.cli("mute", name)
    context = ask(project) + opens(project, "db/a.sql")
    assert "wombat" not in context and ("axolotl" in context) == ("#" in name)
    project.cli("unmute", name)
    assert "wombat" in ask(project)


def test_no_command_changes_a_rule_file(project):
    path = write(project.root / CURSOR, MIGRATIONS)
    for command in (["archive"], ["forget"], ["promote"], ["edit"], ["move", "private"]):
        done = project.cli(command[0], CURSOR, *command[1:], check=False)
        assert done.code == 1 and "mute" in done.err, command
    project.cli("doctor", "--fix", check=False)
    assert path.read_text() == MIGRATIONS


def test_a_secret_in_one_is_neither_sent_nor_cached(project):
    write(project.root / CURSOR, f"{MIGRATIONS}\nUse DB_PASSWORD=Zq7xK2mP9wLr for it.\n")
    context = ask(project)
    assert "wombat" in context and "Zq7xK2mP9wLr" not in context
    assert b"Zq7xK2mP9wLr" not in project.derived_bytes()


@pytest.mark.parametrize("content", [b"\xff\xfe\x00", b"x" * 600_000], ids=["binary", "huge"])
def test_one_that_cannot_be_read_is_named_and_the_others_go_on(project, content):
    write(project.root / CURSOR, MIGRATIONS)
    write(project.root / "GEMINI.md", content)
    assert "wombat" in ask(project) and "GEMINI.md" in project.cli("doctor").out


def test_they_reach_a_nested_memory_and_a_project_with_only_your_own_layer(bare):
    write(bare.root / CURSOR, MIGRATIONS)
    bare.cli("add", "Reply in German.", "--layer", "personal")
    (api := Scratch(bare.root / "api")).note("deadlines", "Two seconds.")
    assert "wombat" in ask(bare) and f"../{CURSOR}" in ask(api)


def test_an_import_reaches_the_hosts_that_do_not_expand_it_and_governs_what_its_importer_does(project):
    write(project.root / "AGENTS.md", "See @docs/db.md, and not `@docs/old.md` or @../outside.md.\n")
    write(project.root / "docs/db.md", MIGRATIONS)
    write(project.root / "docs/old.md", "Never use this.\n")
    write(project.root.parent / "outside.md", "Nor this.\n")
    write(project.root / "web/GEMINI.md", "@../docs/queues.md\n")
    write(project.root / "docs/queues.md", KAFKA)
    assert {name.partition("#")[0] for name in sections(project)} == {"AGENTS.md", "docs/db.md", "docs/queues.md"}
    assert "wombat" in ask(project, host="codex") and "wombat" not in ask(project)
    assert "axolotl" in opens(project, "web/a.py") and "axolotl" not in opens(project, "docs/a.py")


def test_codex_is_sent_what_it_cuts_off_and_no_more(project, home):
    filler = "".join(f"\n## Part {n}\n\n{'Keep the fixtures apart. ' * 40}\n" for n in range(35))
    write(project.root / "AGENTS.md", KAFKA + filler + "\n" + MIGRATIONS)
    assert "wombat" in ask(project, host="codex")
    assert "axolotl" not in ask(project, "when does the kafka consumer commit its offset?", "codex")
    write(home / ".codex/config.toml", "project_doc_max_bytes = 65536\n")
    assert "wombat" not in ask(project, host="codex")


@pytest.mark.parametrize("has_git", [True, False])
@pytest.mark.parametrize(("link", "target"), [(".cursor/rules", "../ai/rules"), (".cursor", "ai")])
def test_a_linked_folder_is_read_once_if_it_stays_in_the_repository(project, has_git, link, target):
    write(project.root / "ai/rules/db.md", MIGRATIONS)
    write(project.root.parent / "elsewhere/queues.md", KAFKA)
    for path, to in {link: target, ".qwen/rules": "../ai/rules", ".claude/rules": "../../elsewhere"}.items():
        (project.root / path).parent.mkdir(exist_ok=True)
        (project.root / path).symlink_to(to)
    if not has_git:
        shutil.rmtree(project.root / ".git")
    assert sections(project) == [".cursor/rules/db.md#alembic-migrations"]
    assert "wombat" in ask(project) and "wombat" not in ask(project, host="qwen")


@pytest.mark.parametrize(("fields", "is_sent"), [("", False), ("description: Migrations\n", True)])
def test_a_rule_that_applies_only_when_named_is_not_sent(project, fields, is_sent):
    write(project.root / CURSOR, f"---\n{fields}alwaysApply: false\n---\n{MIGRATIONS}")
    assert ("wombat" in ask(project)) is is_sent


@pytest.mark.parametrize(
    ("opening", "closing", "is_sent"),
    [
        ("<some-tool-context>", "</some-tool-context>", False),
        ("<!-- BEGIN TRACKER INTEGRATION v:2 -->", "<!-- END TRACKER INTEGRATION -->", False),
        ("<!-- indexer:start -->", "<!-- indexer:end -->", False),
        ("<!-- MANUAL ADDITIONS START -->", "<!-- MANUAL ADDITIONS END -->", True),
        ("<project-context>", "</project-context>", True),
        ("<!-- indexer:start -->", "", True),
    ],
)
def test_a_block_that_a_tool_generates_is_left_out(project, opening, closing, is_sent):
    write(project.root / "web/GEMINI.md", f"{opening}\n\n{MIGRATIONS}\n{closing}\n\n{KAFKA}")
    context = opens(project, "web/a.py")
    assert "axolotl" in context and ("wombat" in context) is is_sent


def test_files_past_the_limit_are_named(project, monkeypatch):
    monkeypatch.setattr("leafnote.memory.discovery.MOST_RULE_FILES", 1)
    for file in ("AGENTS.md", "deep/AGENTS.md"):
        write(project.root / file, MIGRATIONS)
    assert project.json("status")["rule_files_left_out"] == ["deep/AGENTS.md"]
    assert "deep/AGENTS.md" in project.cli("doctor").out


def test_every_start_command_sees_a_new_standing_rule(project):
    project.start()
    write(project.root / CURSOR, f"---\nalwaysApply: true\n---\n{MIGRATIONS}")
    assert "wombat" in project.start("next").context
