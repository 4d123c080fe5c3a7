"""A company's template: applied, updated three ways, and checked for drift."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from freezegun import freeze_time

from support.scratch import Scratch, contents, frontmatter, markdown, read, write

EXAMPLE = Path(__file__).parents[2] / "examples/template"
ON_CALL, LOGS = "reference/on-call.md", "project/no-personal-data-in-logs.md"


class Template(Scratch):
    def file(self, path):
        return self.root / "en/.agent/memory" / path


def edit(path, old, new):
    assert old in read(path)
    write(path, read(path).replace(old, new))


def steps(project, *options):
    report = project.json("init", "--update", *options)
    return {(step["action"], step["file"].rpartition("memory/")[2], *step["keys"]) for step in report["template"]}


def drifted(project):
    return {one["file"].rpartition("/")[2] for one in project.json("doctor")["findings"] if one["code"] == "drift"}


@pytest.fixture
def acme(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "acme")
    return Template(tmp_path / "acme")


@pytest.fixture
def applied(project, acme):
    project.cli("init", "--templates", acme.root)
    project.commit()
    return project


@pytest.fixture
def served(acme):
    """The template at the tag v1 behind an address with a token, which git's settings lead to its folder."""
    acme.git("init", "-q")
    acme.commit()
    acme.git("tag", "v1")
    acme.git("config", "--global", f"url.{acme.root}.insteadOf", "https://me:t0ken@example.com/acme.git")
    acme.git("config", "--global", "--add", f"url.{acme.root}.insteadOf", "https://example.com/acme.git")
    return "https://me:t0ken@example.com/acme.git"


@pytest.mark.parametrize(("language", "rule"), [("en", "email addresses"), ("zh", "手机号")])
def test_the_example_gives_a_new_project_its_core_rules_and_passes_a_strict_doctor(bare, acme, language, rule):
    bare.cli("init", "--lang", language, "--templates", acme.root)
    bare.configure(start_budget=0)
    assert rule in bare.start().context
    assert {"people/user", "company/rules"} == set(bare.json("status")["tree"]["core"])
    assert bare.cli("doctor", "--strict").code == 0


def test_a_template_with_its_own_core_list_takes_the_place_of_the_bundled_tree(bare, acme):
    write(acme.file("v3/data/core.json"), '{"alwaysOn": ["company/rules"]}')
    bare.cli("init", "--lang", "en", "--templates", acme.root)
    assert {leaf["path"] for leaf in bare.json("tree")["leaves"]} == {"company/rules", "company/on-call"}


def test_an_unchanged_template_changes_nothing_on_a_later_day(applied):
    with freeze_time("2040-01-01"):
        assert steps(applied) == set()
    assert applied.git("status", "--porcelain") == ""


def test_what_the_project_left_alone_follows_the_template(applied, acme):
    edit(acme.file(ON_CALL), "Where the on-call rota", "Where the pager rota")
    acme.file("project/protected-main.md").unlink()
    edit(acme.file("v3/data/assignments.json"), "protected-main", "no-prod-data")
    write(acme.file("project/no-prod-data.md"), "Never copy production data, wombat.\n")
    write(acme.file("config.yaml"), "capture: off\n")
    (acme.root / "en/hooks.yaml").unlink()
    planned = steps(applied, "--dry-run")
    assert applied.git("status", "--porcelain") == ""
    assert steps(applied) == planned >= {("archived", "project/protected-main.md"), ("updated", ON_CALL)}
    assert "pager rota" in applied.index() and "protected-main" not in applied.index()
    assert "feedback_days" not in read(applied.memory / "config.yaml") and applied.open().config.capture == "off"
    assert "no-prod-data" in [note.name for note in applied.open().core_notes]
    assert not (applied.memory / "templates/en/hooks.yaml").exists() and drifted(applied) == set()


def test_changes_in_different_keys_and_lines_are_both_kept(applied, acme):
    edit(applied.memory / LOGS, "a year", "two years")
    edit(applied.memory / LOGS, "[privacy]", "[privacy, logs]")
    applied.configure(prompt_budget=3000)
    applied.cli("add", "Rotate keys monthly.", "--name", "rotate", "--leaf", "company/rules")
    edit(acme.file(LOGS), "Log the record", "Log only the record")
    edit(acme.file(LOGS), "description: Never", "description: Do not")
    edit(acme.file("config.yaml"), "120", "150")
    edit(acme.file("v3/data/assignments.json"), '["company/on-call"]', '["company/on-call", "company/rules"]')
    assert {step[0] for step in steps(applied)} == {"updated"}
    note, config = applied.json("show", "no-personal-data-in-logs"), applied.open().config
    assert "two years" in note["body"] and "Log only" in note["body"]
    assert (note["tags"], note["description"][:6]) == (["privacy", "logs"], "Do not")
    assert (config.prompt_budget, config.feedback_days) == (3000, 150)
    assert {"rotate", "on-call"} <= {note.name for note in applied.open().core_notes}


def test_what_both_changed_stays_is_named_and_is_drift_until_it_is_overwritten(applied, acme):
    edit(applied.memory / ON_CALL, "wiki.example", "docs.example")
    applied.configure(feedback_days=60, prompt_budget=3000)
    edit(acme.file(ON_CALL), "wiki.example", "handbook.example")
    edit(acme.file("config.yaml"), "120", "150")
    assert steps(applied) == {("kept", ON_CALL), ("kept", "config.yaml", "feedback_days")}
    assert "docs.example" in read(applied.memory / ON_CALL)
    assert drifted(applied) == {"on-call.md", "config.yaml"} and applied.cli("doctor", "--strict", check=False).code
    steps(applied, "--overwrite")
    assert "handbook.example" in read(applied.memory / ON_CALL) and drifted(applied) == set()
    assert applied.open().config.prompt_budget == 3000


def test_what_the_template_dropped_stays_if_the_project_changed_it_or_uses_it(applied, acme):
    edit(applied.memory / ON_CALL, "wiki.example", "docs.example")
    applied.cli("add", "Swap shifts in the calendar.", "--name", "swaps", "--leaf", "company/on-call")
    acme.file(ON_CALL).unlink()
    acme.file("v3/data/leaves/company/on-call.md").unlink()
    edit(acme.file("v3/data/assignments.json"), '  "on-call": ["company/on-call"],\n', "")
    assert {("kept", ON_CALL), ("kept", "v3/data/leaves/company/on-call.md")} <= steps(applied)
    assert "on-call" in applied.names() and applied.json("show", "swaps")["leaves"] == ["company/on-call"]


def test_a_note_of_the_project_is_not_replaced_by_a_namesake(project, acme):
    project.note("on-call", "Ask in the chat, quokka.", "project")
    assert "kept your version" in project.cli("init", "--templates", acme.root).out
    assert "quokka" in project.json("show", "on-call")["body"] and not (project.memory / ON_CALL).exists()


def test_its_feedback_never_expires_and_no_cap_evicts_it(project, acme):
    write(acme.file("feedback/squash.md"), markdown({"created": "2020-01-01"}, "Squash before merging."))
    project.cli("init", "--templates", acme.root)
    project.configure(caps={"feedback": 1, "project": 2})
    project.cli("add", "The lunch bot posts at noon.", "--type", "project")
    project.cli("add", "Ask before a rebase.")
    assert {"squash", "protected-main", "no-personal-data-in-logs"} <= set(project.names())
    assert frontmatter(project.memory / "feedback/squash.md")["expires"] == "permanent"


@pytest.mark.parametrize(("layer", "flags"), [("private", ["--private"]), ("personal", ["--scope", "user"])])
def test_it_is_applied_to_your_own_layer_and_never_turns_the_reader_on(project, acme, layer, flags):
    project.configure(start_budget=0)
    project.commit()
    write(acme.file("config.yaml"), "reader: host\ncapture: hint\n")
    project.cli("init", *flags, "--templates", acme.root)
    assert "email addresses" in project.start().context and project.git("status", "--porcelain") == ""
    assert (project.open().config.reader, project.open().config.capture) == ("off", "hint")
    edit(acme.file(ON_CALL), "wiki.example", "handbook.example")
    project.cli("init", "--update")
    assert "handbook" in read(project.folder(layer) / ON_CALL)


def test_a_ref_holds_and_the_record_has_no_token(project, acme, served):
    edit(acme.file(ON_CALL), "wiki.example", "handbook.example")
    acme.commit()
    project.cli("init", "--templates", f"{served}@v1")
    assert json.loads(read(project.memory / "template.json"))["source"] == "https://example.com/acme.git@v1"
    assert steps(project) == set()
    project.cli("init", "--templates", served)
    assert "handbook" in read(project.memory / ON_CALL)


def test_a_folders_path_is_remembered_on_this_machine_alone(applied, acme, home):
    assert str(acme.root) not in applied.git("log", "-p")
    shutil.rmtree(home / ".local/state")
    assert "--templates SOURCE" in applied.cli("init", "--update", check=False).err


@pytest.mark.parametrize("source", ["/etc", "../acme", "ext::sh -c true", "file:///etc"])
def test_a_cloned_record_cannot_name_a_source_on_this_machine(project, acme, source):
    write(project.memory / "template.json", json.dumps({"source": source, "files": {".agent/x.md": [""]}}))
    assert project.cli("init", "--update", check=False).code == 1 and project.names() == []


def test_a_cloned_record_cannot_have_a_file_outside_the_memory_removed(project, acme):
    kept = write(project.root / "app.py", "x")
    write(project.memory / "template.json", json.dumps({"files": {"app.py": ["x"], ".agent/../app.py": ["x"]}}))
    project.cli("init", "--templates", acme.root)
    assert kept.exists()


@pytest.mark.parametrize(
    ("file", "text", "named"),
    [
        ("en/.agent/memory/config.yaml", "capture: sometimes\n", "capture"),
        ("en/.agent/memory/project/a.md", "---\nname: a\ntype: project\n\nText.\n", "a.md"),
        ("en/.agent/memory/project/a.md", "{{ range(9) }}", "a.md"),
        ("en/.agent/memory/v3/data/assignments.json", '{"on-call": ["no/such"]}', "no/such"),
        ("en/.agent/memory/v3/data/assignments.json", "{", "assignments.json"),
        ("zh/hooks.yaml", "recalled: '{{ '\n", "hooks.yaml"),
    ],
)
def test_a_broken_template_is_named_and_changes_nothing(applied, acme, file, text, named):
    edit(acme.file(ON_CALL), "wiki.example", "handbook.example")
    write(acme.root / file, text)
    done = applied.cli("init", "--update", check=False)
    assert done.code == 1 and named in done.err and str(acme.root) in done.err
    assert applied.git("status", "--porcelain") == ""


def test_a_source_or_a_ref_that_is_not_there_changes_nothing(bare, acme, served):
    assert "`v9`" in (unknown := bare.cli("init", "--templates", f"{served}@v9", check=False)).err
    shutil.rmtree(acme.root)
    assert "could not be fetched" in (gone := bare.cli("init", "--templates", served, check=False)).err
    assert "t0ken" not in unknown.err + gone.err and [path.name for path in bare.root.iterdir()] == [".git"]


def test_a_link_in_a_template_is_refused(bare, acme, served, home):
    acme.file("project/leak.md").symlink_to(home / ".gitconfig")
    acme.commit()
    for source in (served, acme.root):
        assert "symbolic link" in bare.cli("init", "--templates", source, check=False).err


def move_on_call(acme):
    acme.file(ON_CALL).rename(acme.file("project/on-call.md"))
    edit(acme.file("project/on-call.md"), "[operations]", "[paging]")


@pytest.mark.parametrize("address", ["wiki.example", "docs.example"])
def test_a_note_follows_the_template_to_another_type_with_the_projects_changes(applied, acme, address):
    edit(applied.memory / ON_CALL, "wiki.example", address)
    created = frontmatter(applied.memory / ON_CALL)["created"]
    move_on_call(acme)
    with freeze_time("2040-01-01"):
        assert steps(applied) == {("updated", "project/on-call.md")}
    note = applied.json("show", "on-call")
    assert (note["type"], note["tags"], note["leaves"]) == ("project", ["paging"], ["company/on-call"])
    assert address in note["body"] and note["created"] == str(created)
    assert applied.json("list", "--archived") == [] and "(reference/on-call.md)" not in applied.index()


def test_a_note_to_which_the_project_gave_another_type_is_updated_there(applied, acme):
    applied.cli("promote", "on-call", "--type", "project")
    edit(acme.file(ON_CALL), "wiki.example", "handbook.example")
    assert steps(applied) == {("updated", "project/on-call.md")}
    assert "handbook" in read(applied.memory / "project/on-call.md") and drifted(applied) == {"on-call.md"}
    steps(applied, "--overwrite")
    assert applied.json("show", "on-call")["type"] == "reference" and drifted(applied) == set()


def test_overwriting_ends_the_drift_of_a_namesake_of_another_type(project, acme):
    project.note("on-call", "Ask in the chat.", "project")
    project.cli("init", "--templates", acme.root)
    steps(project, "--overwrite")
    assert drifted(project) == set() and project.names().count("on-call") == 1


def test_a_template_with_one_name_under_two_types_is_refused(project, acme):
    write(acme.file("project/on-call.md"), "Ask in the chat.")
    assert "duplicate name" in project.cli("init", "--templates", acme.root, check=False).err
    assert project.names() == []


def as_saved_on_windows(folder):
    for path, data in contents(folder).items():
        write(path, data.replace(b"\n", b"\r\n"))


def test_files_with_crlf_merge_alike_and_keep_their_line_ends(applied, acme):
    for folder in (applied.memory, acme.root):
        as_saved_on_windows(folder)
    applied.commit()
    assert steps(applied) == set() and applied.git("status", "--porcelain") == ""
    edit(applied.memory / LOGS, "a year", "two years")
    edit(acme.file(LOGS), "Log the record", "Log only the record")
    assert steps(applied) == {("updated", LOGS)}
    assert all(data.count(b"\n") == data.count(b"\r\n") for data in applied.files().values())


@pytest.mark.parametrize("settings", ["---\nfeedback_days: 120\nprompt_budget: 3000\n", "{feedback_days: 120}\n"])
def test_settings_in_any_form_of_yaml_are_merged(applied, acme, settings):
    write(applied.memory / "config.yaml", settings)
    edit(acme.file("config.yaml"), "120", "150")
    assert steps(applied) == {("updated", "config.yaml")}
    assert applied.open().config.feedback_days == 150 and applied.cli("doctor", "--strict").code == 0


def test_a_note_with_a_title_above_its_frontmatter_is_merged(applied, acme):
    write(applied.memory / LOGS, "# Logs\n\n" + read(applied.memory / LOGS))
    edit(acme.file(LOGS), "a year", "a month")
    steps(applied)
    note = applied.json("show", "no-personal-data-in-logs")
    assert note["body"].count("Never write") == 1 and "a month" in note["body"] and note["tags"] == ["privacy"]


def test_its_settings_reach_its_own_files_at_once(bare, acme):
    write(acme.file("project/days.md"), "Feedback lasts {{ feedback_days }} days.")
    bare.cli("init", "--lang", "en", "--templates", acme.root)
    assert "120 days" in read(bare.memory / "project/days.md") and steps(bare) == set()


def test_a_new_project_takes_the_templates_language_and_follows_it(bare, acme):
    write(acme.file("config.yaml"), "language: de\n")
    bare.cli("init", "--templates", acme.root)
    assert bare.open().config.language == "de" and drifted(bare) == set()
    write(acme.file("config.yaml"), "language: es\n")
    assert steps(bare) == {("updated", "config.yaml")} and bare.open().config.language == "es"


def test_a_project_keeps_its_own_language_until_it_is_overwritten(project, acme):
    write(acme.file("config.yaml"), "language: de\n")
    project.cli("init", "--templates", acme.root)
    assert project.open().config.language == "en" and drifted(project) == {"config.yaml"}
    steps(project, "--overwrite")
    assert project.open().config.language == "de" and drifted(project) == set()


def test_a_core_flag_in_any_spelling_counts(project, acme):
    edit(acme.file("v3/data/leaves/company/rules.md"), "true", "Yes")
    project.cli("init", "--templates", acme.root)
    assert "company/rules" in project.open().core_leaves


def test_a_copy_of_a_projects_memory_serves_as_a_template(applied, tmp_path):
    shutil.copytree(applied.root / ".agent", tmp_path / "copy/en/.agent", ignore=shutil.ignore_patterns("templates"))
    other = Scratch(tmp_path / "other")
    other.cli("init", "--templates", tmp_path / "copy")
    assert other.names() == applied.names() and drifted(other) == set()


def test_its_other_files_are_not_read_as_ours(project, acme):
    texts = {"steps.yaml": "- lint\n", "score.json": "[1]\n"}
    for name, text in texts.items():
        write(acme.root / "en/.agent" / name, text)
    project.cli("init", "--templates", acme.root)
    assert {name: read(project.root / ".agent" / name) for name in texts} == texts


def test_braces_that_name_no_setting_are_refused_and_not_dropped(project, acme):
    write(acme.file("project/helm.md"), "Quote {{ image_tag }} in every chart.")
    error = project.cli("init", "--templates", acme.root, check=False).err
    assert "helm.md" in error and "image_tag" in error and "{% raw %}" in error
    write(acme.file("project/helm.md"), "Quote {% raw %}{{ image_tag }}{% endraw %} in every chart.")
    project.cli("init", "--templates", acme.root)
    assert "{{ image_tag }}" in read(project.memory / "project/helm.md")


def test_the_other_folders_of_its_repository_are_left_out(project, acme):
    write(acme.root / "ci/pipeline.yaml", "steps: [lint]\n")
    write(acme.file("project/README.md"), "Facts go here.\n")
    project.cli("init", "--templates", acme.root)
    acme.file("project/README.md").unlink()
    assert not (project.memory / "templates/ci").exists() and steps(project) == {("removed", "project/README.md")}


def test_a_template_inside_the_project_is_no_nested_memory(project):
    shutil.copytree(EXAMPLE, project.root / "company")
    project.cli("init", "--templates", "company")
    names = sorted(note["name"] for note in project.json("list"))
    assert names == ["no-personal-data-in-logs", "on-call", "protected-main"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("v3/data/core.json", '{"alwaysOn": ["code/testing"]}'),
        ("v3/data/leaves/people/user.md", "How each engineer likes to work.\n"),
    ],
)
def test_the_core_is_sound_where_the_template_uses_a_bundled_leaf(project, acme, file, text):
    write(acme.file(file), text)
    project.cli("init", "--templates", acme.root)
    assert project.cli("doctor", "--strict").code == 0 and "people/user" in project.open().core_leaves


def test_a_dropped_core_leaf_that_stays_is_sound(applied, acme):
    applied.cli("add", "Rotate keys monthly.", "--name", "rotate", "--leaf", "company/rules")
    acme.file("v3/data/leaves/company/rules.md").unlink()
    write(acme.file("v3/data/assignments.json"), '{"on-call": ["company/on-call"]}')
    steps(applied)
    assert applied.cli("doctor").code == 0 and "rotate" in [note.name for note in applied.open().core_notes]


@pytest.mark.parametrize("files", [[], {".agent/memory/project/a.md": None}, {".agent/memory/project/a.md": "text"}])
def test_a_damaged_record_is_named(applied, acme, files):
    write(applied.memory / "template.json", json.dumps({"files": files}))
    assert "template.json" in applied.cli("doctor", "--strict", check=False).text
    assert "template.json" in applied.cli("init", "--templates", acme.root, check=False).err


@pytest.fixture
def applied_in_format_2(project, acme):
    """Then a template was copied whole, and its files were written as they stood, each with a fingerprint."""
    record = json.loads(read(project.memory / ".generated.json"))
    for path, data in contents(acme.root).items():
        file = path.relative_to(acme.root).as_posix()
        for target in [f".agent/memory/templates/{file}", *([file[3:]] if file.startswith("en/.agent") else [])]:
            write(project.root / target, data)
            record[target] = hashlib.sha256(data).hexdigest()[:16]
    write(project.memory / ".generated.json", json.dumps(record))
    project.cli("leaf", "core", "company/rules")
    return project


def test_a_template_of_format_2_is_the_base_of_the_first_update(applied_in_format_2, acme):
    project = applied_in_format_2
    project.configure(prompt_budget=3000)
    edit(project.memory / LOGS, "a year", "two years")
    edit(acme.file(LOGS), "Log the record", "Log only the record")
    edit(acme.file("config.yaml"), "120", "150")
    acme.file("project/protected-main.md").unlink()
    edit(acme.file("v3/data/assignments.json"), ',\n  "protected-main": ["company/rules"]', "")
    move_on_call(acme)
    said = project.cli("init", "--templates", acme.root).out
    assert "kept your" not in said and said.count("which the template dropped") == 1
    assert all(words in read(project.memory / LOGS) for words in ("two years", "Log only", "source: template"))
    assert (project.open().config.feedback_days, project.open().config.prompt_budget) == (150, 3000)
    assert project.names() == ["no-personal-data-in-logs", "on-call"] and drifted(project) == {LOGS.partition("/")[2]}
    assert not contents(project.memory / "templates/en/.agent")
