import re

import pytest

from support.scratch import Scratch, write

RULES = """# Guide

## Stripe webhooks
Stripe webhooks arrive twice. Deduplicate them by event id, ocelot.

## Releases
Tag the release from main, narwhal.

```sh
# not a heading
```
"""


@pytest.fixture
def source(tmp_path):
    return tmp_path / "source"


def imported(scratch, *arguments):
    return {note["name"]: note["paths"] for note in scratch.json("import", *arguments, "--yes")["notes"]}


@pytest.mark.parametrize(
    "file",
    ["CLAUDE.md", ".cursorrules", ".cursor/rules/a.mdc", ".github/instructions/a.md", "QWEN.md", ".qwen/rules/a/b.md"],
)
def test_a_rule_file_is_split_at_its_headings_once(project, source, file):
    write(source / file, RULES)
    assert list(imported(project, source)) == ["stripe-webhooks", "releases"]
    assert imported(project, source / file) == {} and project.cli("doctor").code == 0


@pytest.mark.parametrize("fields", ["globs: *.ts,*.tsx", 'applyTo: "*.ts, *.tsx"', "paths:\n  - '*.ts'\n  - '*.tsx'"])
def test_globs_become_paths_and_the_description_a_cue(project, source, fields):
    write(source / "a.md", f"---\ndescription: When shipping\n{fields}\n---\n{RULES}")
    assert imported(project, source) == {name: ["*.ts", "*.tsx"] for name in ("stripe-webhooks", "releases")}
    assert project.json("show", "releases")["cues"] == ["When shipping"]
    assert "ocelot" in project.tool("Read", project.new_session(), file_path=str(project.root / "src/a.ts")).context


@pytest.mark.parametrize(("file", "fields"), [("rules/a.md", "---\ntype: project\n---\n"), ("a.md", "")])
def test_a_note_stays_one_note(project, source, file, fields):
    write(source / file, fields + RULES)
    assert list(imported(project, source)) == ["a"]


def test_only_the_section_that_changed_is_updated_and_a_copy_is_left_out(project, source):
    write(source / "AGENTS.md", RULES)
    write(source / "CLAUDE.md", RULES)
    assert len(imported(project, source)) == 2
    write(source / "AGENTS.md", RULES.replace("narwhal", "axolotl"))
    assert list(imported(project, source)) == ["releases"] and project.names("private") == [
        "releases",
        "stripe-webhooks",
    ]


def test_a_file_that_was_imported_whole_is_not_imported_again(project, source):
    write(source / "AGENTS.md", f"---\ntype: project\n---\n{RULES}")
    imported(project, source)
    write(source / "AGENTS.md", RULES)
    assert imported(project, source) == {}


def test_a_file_that_is_read_in_place_does_not_arrive_twice(project):
    write(project.root / "web/.cursor/rules/a.mdc", f"---\nglobs: *.ts, src/*.css\n---\n{RULES}")
    said = project.cli("import", "web/.cursor/rules", "--yes").out
    assert "in place" in said and "leafnote unmute" in said
    assert project.json("show", "releases")["paths"] == ["web/**/*.ts", "web/src/*.css"]
    opened = project.tool("Read", project.new_session(), file_path=str(project.root / "web/a.ts"))
    assert opened.context.count("ocelot") == 1 and "a.mdc" not in opened.context


def test_other_text_files_are_imported_and_the_rest_is_named(project, source):
    for file in ("a.markdown", "b.TXT", "c.pdf", "README.md", ".obsidian/x.md", ".github/PULL_REQUEST.md"):
        write(source / file, f"From {file}")
    write(source / "empty.md", "")
    skipped = [".github/PULL_REQUEST.md", ".obsidian/", "README.md", "c.pdf", "empty.md"]
    assert sorted(project.json("import", source)["skipped"]) == skipped
    said = project.cli("import", source, "--yes").out
    assert all(name in said for name in skipped) and project.names("private") == ["a", "b"]


def auto_memory(home, scratch):
    write(home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(scratch.root)) / "memory/fact.md", "A fact.")


def test_ones_own_memory_goes_to_the_team_only_with_a_warning(project, home, source):
    auto_memory(home, project)
    write(source / "other.md", "Another fact.")
    assert project.json("import", source, "--layer", "team")["warnings"] == project.json("import")["warnings"] == []
    [warning] = project.json("import", "--layer", "team")["warnings"]
    said = project.cli("import", "--layer", "team", "--yes").out
    assert "--layer private" in warning and said.index(warning) < said.index("Imported 1")


def test_a_folder_that_another_project_may_share_gets_a_warning(tmp_path, home):
    shop = Scratch(tmp_path / "商城")
    shop.cli("init", "--host", "none", "--lang", "en")
    auto_memory(home, shop)
    [warning] = shop.json("import", "--layer", "private")["warnings"]
    assert "another project" in warning
