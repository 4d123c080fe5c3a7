"""Notes beside the files that they cite, and beside the notes that contradict them."""

import shutil
import subprocess
from unittest import mock

import pytest

from support.scratch import Scratch, frontmatter, read, write

TOTALS, SUMS = "src/billing/totals.py", "src/billing/sums.py"
ASKED = "how are invoice totals rounded after tax?"
YARN, PNPM = "Use yarn to install dependencies", "Use pnpm to install dependencies"


@pytest.fixture
def billing(project):
    write(project.root / TOTALS, "def total(lines):\n    return round(sum(lines), 2)\n")
    project.note("rounding", f"Once, in `{TOTALS}`, ocelot.", description="Invoice totals are rounded after tax")
    project.start("first")
    project.commit()
    return project


@pytest.fixture
def rivals(project):
    project.note("a-yarn", f"{YARN}.", "feedback", YARN, age=30)
    project.note("b-pnpm", f"{PNPM}.", "feedback", PNPM)
    return project


def opens(project, path, session="s"):
    return project.tool("Read", session, file_path=str(project.root / path)).context


def commit(project, *command):
    project.git(*command)
    project.commit()


def test_a_cited_file_brings_a_pointer_once_however_it_is_opened(billing):
    context = opens(billing, TOTALS)
    assert "rounding" in context and "ocelot" not in context and opens(billing, TOTALS) == ""
    assert "rounding" in billing.tool("Bash", "other", command=f"cat {TOTALS}").context


def test_a_note_that_the_session_has_is_not_pointed_at(billing):
    billing.prompt(ASKED)
    assert opens(billing, TOTALS) == ""


def test_a_file_that_most_notes_cite_brings_three_in_all(project):
    for key in ("scripts", "engines", "exports", "workspaces", "overrides", "browserslist"):
        project.note(key, f"See `package.json` for the {key}, and mind how {key} are ordered.")
    assert "".join(opens(project, "package.json") for _ in range(3)).count(".agent/memory/") == 3


def test_a_personal_note_cites_no_file_of_this_project(billing):
    billing.cli("move", "rounding", "personal")
    commit(billing, "rm", TOTALS)
    assert "deleted" not in billing.ask(ASKED)


def test_a_deleted_file_is_marked_counted_and_listed_until_it_is_back(billing):
    commit(billing, "rm", TOTALS)
    assert f"{TOTALS} has since been deleted" in billing.ask(ASKED)
    assert billing.json("status")["with_gone_files"] == ["rounding"] and TOTALS in billing.cli("doctor").out
    billing.git("revert", "--no-edit", "HEAD")
    assert "deleted" not in billing.ask(ASKED)


def test_renames_are_followed_to_the_end(billing):
    commit(billing, "mv", TOTALS, SUMS)
    commit(billing, "mv", "src/billing", "src/账单 v2")
    assert "renamed to src/账单 v2/sums.py" in billing.ask(ASKED)
    commit(billing, "rm", "-r", "src")
    assert "has since been deleted" in billing.ask(ASKED)


def test_a_rename_that_came_with_a_merge_is_marked(billing):
    billing.git("switch", "-qc", "feature")
    commit(billing, "mv", TOTALS, SUMS)
    billing.git("switch", "-q", "main")
    assert "renamed" not in billing.ask(ASKED)
    billing.git("merge", "--no-ff", "--no-edit", "feature")
    assert f"renamed to {SUMS}" in billing.ask(ASKED)


def test_the_mark_comes_with_the_core_a_trigger_and_a_pointer(billing):
    billing.cli("add", f"Explain `{TOTALS}` to me slowly.", "--type", "user")
    billing.note("guard", f"Check `{TOTALS}` first.", metadata={"commands": ["make release"]})
    billing.note("both", f"Keep `{TOTALS}` in step with `README.md`.", description=f"{TOTALS} follows the README")
    commit(billing, "mv", TOTALS, SUMS)
    assert SUMS in billing.start().context and SUMS in billing.tool("Bash", command="make release").held
    assert SUMS in opens(billing, "README.md")


@pytest.mark.parametrize("state", ["uncommitted", "shallow", "no git"])
def test_nothing_is_marked_unless_history_shows_it(billing, tmp_path, state):
    (billing.root / TOTALS).unlink()
    if state == "shallow":
        billing.commit()
        billing.git("clone", "-q", "--depth=2", billing.root.as_uri(), tmp_path / "clone")
        billing = Scratch(tmp_path / "clone")
    elif state == "no git":
        shutil.rmtree(billing.root / ".git")
    context = billing.ask(ASKED)
    assert "ocelot" in context and "has since" not in context


def test_git_is_asked_once_for_a_missing_file(billing):
    commit(billing, "rm", TOTALS)
    billing.ask(ASKED)
    with mock.patch.object(subprocess, "run") as run:
        assert "deleted" in billing.prompt(ASKED).context
    run.assert_not_called()


def test_a_file_that_git_did_not_know_this_morning_can_be_gone_by_noon(billing):
    billing.note("plan", "The exporter will be `src/export.py`.")
    assert billing.json("status")["with_gone_files"] == []
    write(billing.root / "src/export.py", "pass\n")
    billing.commit()
    commit(billing, "rm", "src/export.py")
    assert billing.json("status")["with_gone_files"] == ["plan"]


def test_doctor_does_not_go_by_a_hook_that_ran_out_of_time(billing, monkeypatch):
    monkeypatch.setattr("leafnote.recall.gone.SLOW_SECONDS", -1)
    commit(billing, "rm", TOTALS)
    billing.start()
    with mock.patch.object(subprocess, "run", side_effect=subprocess.TimeoutExpired("git", 1)):
        assert "ocelot" in billing.prompt(ASKED).context
    assert TOTALS in billing.cli("doctor").out


@pytest.mark.parametrize("layer", ["team", "private"])
def test_doctor_follows_a_rename_in_the_text_the_description_and_the_paths(billing, layer):
    text = f"Keep {TOTALS} pure (see ./{TOTALS}:12), unlike {TOTALS}.bak"
    billing.cli("add", text, "--name", "pure", "--path", TOTALS, "--path", "docs/**", "--layer", layer)
    commit(billing, "mv", TOTALS, SUMS)
    billing.cli("doctor", "--fix")
    folder = billing.folder(layer)
    fields = frontmatter(folder / "feedback/pure.md")
    assert fields["description"] == f"Keep {SUMS} pure (see ./{SUMS}:12), unlike {TOTALS}.bak"
    assert fields["metadata"]["paths"] == [SUMS, "docs/**"] and SUMS in read(folder / "MEMORY.md")
    assert "renamed" not in billing.cli("doctor").out


def test_doctor_follows_a_renamed_folder_in_a_glob(billing):
    billing.cli("add", f"Keep `{TOTALS}` pure, narwhal.", "--path", "src/billing/**")
    commit(billing, "mv", "src/billing", "src/invoices")
    billing.cli("doctor", "--fix")
    assert "narwhal" in opens(billing, "src/invoices/totals.py")


def test_a_nested_note_is_told_the_new_path_from_its_own_folder(project):
    api = Scratch(project.root / "api")
    write(api.root / TOTALS, "pass\n")
    note = api.note("rounding", f"Once, in `{TOTALS}`.", description="Invoice totals are rounded after tax")
    project.commit()
    commit(api, "mv", TOTALS, SUMS)
    assert f"renamed to {SUMS}" in project.ask(ASKED)
    project.cli("doctor", "--fix", check=False)
    assert f"`{SUMS}`" in read(note)


def test_the_newer_rival_leads_and_the_older_is_marked_everywhere(rivals):
    for context in (rivals.start().context, rivals.prompt("install the dependencies with yarn").context):
        assert context.index("b-pnpm") < context.index("a-yarn")
        assert "ontradicted by" in context[context.index("a-yarn") :]
    assert "archive a-yarn" in rivals.cli("doctor").out and "ontradicted" not in rivals.index()


@pytest.mark.parametrize("command", ["archive", "mute"])
def test_the_mark_goes_with_the_newer_note(rivals, command):
    rivals.start()
    rivals.cli(command, "b-pnpm")
    assert rivals.json("status")["contradicted"] == []


@pytest.mark.parametrize(
    ("older", "newer", "are_rivals"),
    [
        ("Use yarn for dependencies.", "We moved to pnpm for dependencies.", True),
        ("Always squash commits before merging.", "Never squash commits before merging.", True),
        ("用 yarn 安装依赖。", "用 pnpm 安装依赖。", True),
        ("Use pytest to test the backend.", "Use vitest to test the frontend.", False),
        ("Run the linter before you commit.", "Run the tests before you commit.", False),
        ("The staging database is on port 5433.", "The production database is on port 5432.", False),
        ("Use tabs in Makefiles.", "Use spaces in YAML files.", False),
        ("Invoices expire after 30 days.", "Sessions expire after 7 days.", False),
        ("前端用 pnpm。", "后端用 poetry。", False),
    ],
)
def test_only_notes_that_cannot_both_hold_are_marked(project, older, newer, are_rivals):
    project.note("older", older, "feedback", older, age=30)
    project.note("newer", newer, "feedback", newer)
    assert project.json("status")["contradicted"] == ["older"] * are_rivals


def test_an_edit_does_not_put_the_older_of_one_days_rivals_first(project):
    project.cli("add", f"{YARN}.", "--name", "a-yarn")
    project.cli("add", f"{PNPM}.", "--name", "b-pnpm")
    project.cli("promote", "a-yarn")
    assert "b-pnpm" not in project.json("status")["contradicted"]


def test_going_back_to_the_older_rule_names_the_note_that_is_in_its_way(rivals):
    assert "b-pnpm" in rivals.turn("From now on, always use yarn to install dependencies.")[1].message


def test_the_project_outranks_a_newer_personal_note(project):
    project.note("a-yarn", f"{YARN}.", "feedback", YARN, age=30)
    project.cli("add", f"{PNPM}.", "--name", "b-pnpm", "--layer", "personal")
    assert project.json("status")["contradicted"] == ["b-pnpm"]


def test_a_held_command_brings_the_newer_rival_first(rivals):
    rivals.note("a-yarn", f"{YARN}.", "feedback", YARN, age=30, metadata={"commands": ["npm install"]})
    held = rivals.tool("Bash", command="npm install").held
    assert held.index(PNPM) < held.index(YARN)


def test_doctor_gives_the_command_that_settles_a_duplicate(project):
    project.note("once", f"{YARN}.", "feedback", YARN, age=30)
    project.cli("add", f"{YARN}.", "--name", "twice", "--layer", "private")
    assert "archive once" in project.cli("doctor").out


def test_a_rule_that_its_rival_pushed_out_is_marked_too(plain):
    plain.configure(caps={"feedback": 1})
    plain.cli("add", "Use npm to install packages.", "--name", "old")
    plain.cli("add", "Use pnpm to install packages, never npm.", "--name", "new")
    context = plain.ask("should I use npm to install packages?")
    assert context.index("/new.md") < context.index("/old.md") < context.index("Contradicted by the note new")
