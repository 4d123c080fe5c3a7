import re

import pytest

from support.scratch import days_ago, frontmatter, read, write

TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3


@pytest.fixture
def source(tmp_path):
    return tmp_path / "source"


@pytest.fixture
def memory(bare):
    bare.tree({"people/user": "The user.", "work/conventions": "Habits."}, {}, core=["people/user"])
    return bare


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.md")}


def imported(scratch, *arguments):
    return {note["name"]: note for note in scratch.json("import", *arguments, "--yes")["notes"]}


def test_auto_memory_is_found_and_imported_once_and_stays_as_it_is(memory, home):
    folder = home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(memory.root)) / "memory"
    write(folder / "MEMORY.md", "# Memory\n\n- [Diffs](show_diff.md) — first\n")
    fields = (
        "name: Show the diff\ndescription: Rule #1: diffs\ncreated: 2020-01-01\nmetadata:\n  type: feedback\n  id: a1"
    )
    write(folder / "show_diff.md", f"---\n{fields}\n---\nShow it first.\n")
    before = contents(folder)
    assert list(imported(memory)) == ["show_diff"]
    fields = frontmatter(memory.private / "feedback/show_diff.md")
    assert (fields["description"], fields["created"].year, fields["expires"]) == ("Rule #1: diffs", 2020, days_ago(-90))
    assert (fields["metadata"]["title"], fields["metadata"]["id"]) == ("Show the diff", "a1")
    assert (
        imported(memory) == {} and contents(folder) == before and "(feedback/show_diff.md)" in memory.index("private")
    )


@pytest.mark.parametrize(("options", "layer"), [([], "private"), (["--layer", "team"], "team")])
def test_notes_reach_the_team_only_when_that_is_asked_for(memory, source, options, layer):
    write(source / "fact.md", "A marmot.")
    imported(memory, source, *options)
    assert memory.all_notes() == [memory.folder(layer) / "project/fact.md"]


def test_any_folder_with_subfolders_gives_each_note_a_type_and_a_free_name(memory, source):
    files = ["user/a.md", "deep/er/a.md", "feedback_b.md", "user/_archive/c.md", "订单导出.md"]
    skipped = ["README.md", ".obsidian/x.md", "web/node_modules/x/y.md", "memory/v3/data/leaves/x.md"]
    for file in files + skipped:
        write(source / file, f"From {file}")
    notes = imported(memory, source).values()
    found = {note["source"]: (note["type"], note["archived"]) for note in notes}
    assert [found.pop(file) for file in files] == [
        *(("user", False), ("project", False), ("feedback", False), ("user", True), ("project", False))
    ]
    assert not found and len(memory.names("private")) == 4 and all(note["name"].isascii() for note in notes)
    assert memory.json("show", "a-2")["leaves"] == ["people/user"]


@pytest.mark.parametrize(
    ("text", "bodies"),
    [
        ("# Facts\n- [A](a.md) — a\n- Deploys run on Mondays\n", ["# Facts\n- Deploys run on Mondays"]),
        ("# Memory\n\nThe index.\n\n## user (0/10)\n", []),
    ],
)
def test_only_the_facts_of_an_index_are_imported(memory, source, text, bodies):
    write(source / "MEMORY.md", text)
    assert [memory.json("show", name)["body"] for name in imported(memory, source)] == bodies


def test_a_changed_source_supersedes_its_note_and_keeps_its_leaves(memory, source):
    write(source / "rule.md", "Use yarn.")
    imported(memory, source / "rule.md")
    memory.cli("assign", "rule", "people/user")
    write(source / "rule.md", "Use pnpm.")
    assert list(imported(memory, source)) == memory.names("private") == ["rule"]
    assert memory.json("show", "rule")["leaves"] == ["people/user"]


@pytest.mark.parametrize(("options", "live"), [([], ["here", "new"]), (["--raise-caps"], ["here", "new", "old"])])
@pytest.mark.parametrize("config", ["caps:\n  project: 2\n", "caps: {project: 2}"])
def test_overflow_goes_to_the_archive_unless_the_caps_are_raised(memory, source, options, live, config):
    write(memory.private / "config.yaml", config)
    memory.note("here", "Body.", age=9999, layer="private")
    for name, year in (("old", 2020), ("new", 2021)):
        write(source / f"{name}.md", f"---\ncreated: {year}-01-01\n---\nThe {name} one.")
    imported(memory, source, *options)
    assert memory.names("private") == live and memory.json("show", "old")["body"] == "The old one."
    assert memory.json("status")["layers"][0]["caps"]["project"] == {"count": len(live), "cap": len(live)}


@pytest.mark.parametrize(("answer", "names"), [("y\n", ["fact"]), ("n\n", []), ("", [])])
def test_it_shows_a_preview_and_asks_first(memory, source, answer, names):
    write(source / "fact.md", "A marmot.")
    assert memory.json("import", source)["written"] is False
    said = memory.cli("import", source, stdin=answer, check=False).out
    assert "A marmot." in said and source.name in said and memory.names("private") == names


def test_secrets_are_masked_in_every_field_and_in_the_name(memory, source):
    fields = "\n".join(f"{key}: {TOKEN}" for key in ("name", "description", "tags", "related", "cues", "author", "own"))
    write(source / f"{TOKEN}.md", f"---\n{fields}\npassword: hunter2x9\n---\nUse {TOKEN}.")
    assert len(imported(memory, source)) == 1
    written = "".join(read(path) + path.name for path in memory.private.rglob("*.md")).lower()
    assert written and TOKEN[4:16].lower() not in written and "hunter2x9" not in written


def test_a_long_description_loses_nothing(memory, source):
    write(source / "long.md", f"---\ndescription: {'word ' * 60}marmot\n---\nBody.")
    imported(memory, source)
    assert memory.json("show", "long")["body"].endswith("marmot\nBody.") and imported(memory, source) == {}


def test_an_unreadable_file_is_named_and_the_rest_arrives(memory, source):
    write(source / "good.md", "Fine.")
    write(source / "bad.md", "坏".encode("gb18030"))
    done = memory.cli("import", source, "--yes", check=False)
    assert done.code == 1 and "bad.md" in done.err and memory.names("private") == ["good"]


@pytest.mark.parametrize(("path", "said"), [("nowhere", "nothing at"), (".agent/memory/v3", "own memory")])
def test_a_wrong_source_is_refused(memory, path, said):
    assert said in memory.cli("import", path, "--yes", check=False).err


def test_a_cortex_agent_folder_works_in_place(bare):
    own = {
        bare.memory / "memory.schema.json": '{"not": {}}',
        bare.root / ".agent/rules/memory-protocol.md": "Their protocol.\n",
        bare.memory / "MEMORY.md": "# Ours\n\n## user (0/10)\n\n## feedback (0/30)\n\n## project (1/20)\n"
        "- [Queue](project/queue.md) — when jobs pile up\n\n## reference (0/50)\n",
    }
    for path, text in own.items():
        write(path, text)
    bare.note("queue", "The zanzibar queue drains at night.")
    bare.cli("init", "--host", "none")
    assert "drains" in bare.ask("why is the zanzibar queue stuck") and bare.cli("doctor").code == 0
    assert {path: read(path) for path in own} == own


@pytest.mark.parametrize("layer", ["team", "personal"])
def test_a_note_that_was_moved_on_is_not_imported_again(project, source, layer):
    write(source / "deploys.md", "Deploys go out on Tuesdays only.\n")
    project.cli("move", *imported(project, source), layer)
    assert imported(project, source) == {} and len(project.all_notes()) == 1


def test_giving_your_local_rules_to_the_team_is_warned_of(project):
    file = write(project.root / "CLAUDE.local.md", "## Sandbox\n\nMy sandbox is the one named okapi.\n")
    assert [len(project.json("import", file, "--layer", layer)["warnings"]) for layer in ("team", "private")] == [1, 0]
