"""Git gives leafnote the same answers whatever the user's settings, and whatever kind of checkout this is."""

import os
import shutil
from pathlib import Path

import pytest

from leafnote.system.git import Repository
from support.scratch import RULE, Scratch, frontmatter, read, write

TOTALS, SUMS = "src/totals.py", "src/合计 sums.py"
ASKED = "how are invoice totals rounded after tax?"
RELEASES = "## Cutting a release\n\nTo cut a release, tag the commit and run the publish workflow, narwhal.\n"
RELEASE = "how do we cut a release and run the publish workflow?"
SETTINGS = """
[log]
follow = true
showSignature = true
showRoot = false
date = relative
decorate = full
[diff]
renames = false
renameLimit = 1
relative = true
orderFile = no-such-file
external = false
[core]
quotePath = true
pager = false
abbrev = 4
[color]
ui = always
[format]
pretty = fuller
[i18n]
logOutputEncoding = UTF-16
[status]
showStash = true
showUntrackedFiles = no
[alias]
ls-files = !false
"""


def lines(word):
    return "".join(f"{word}_{number} = {number}\n" for number in range(40))


def cite(project):
    write(project.root / TOTALS, lines("RATE"))
    write(project.root / "src/other.py", lines("OTHER"))
    write(project.root / "web/GEMINI.md", RELEASES)
    project.configure(start_budget=0)
    project.note("rounding", f"Once, in `{TOTALS}`, ocelot.", description="Invoice totals are rounded after tax")
    project.commit()
    return project


def rename(project, edited=True):
    """Two files at once, so that a low `diff.renameLimit` would show."""
    project.git("mv", TOTALS, SUMS)
    project.git("mv", "src/other.py", "src/another.py")
    write(project.root / SUMS, lines("RATE") + "MORE = 1\n" * edited)
    write(project.root / "src/another.py", lines("OTHER") + "MORE = 1\n")
    project.commit()


def clone(project, *options):
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", *options, project.root.as_uri(), project.root.parent / "clone")
    return Scratch(project.root.parent / "clone")


def before_git(tmp_path, monkeypatch, line):
    """Put a `git` first on the PATH that runs a line of shell, and then the real one."""
    if os.name == "nt":
        pytest.skip("needs a shell")
    write(tmp_path / "bin/git", f'#!/bin/sh\n{line}\nexec "{shutil.which("git")}" "$@"\n').chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")


def test_the_users_settings_hide_no_rename_and_no_first_day(project, home, monkeypatch):
    write(project.memory / "project/undated.md", "Refunds need two approvals.\n")
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2020-02-03T12:00:00")
    cite(project)
    monkeypatch.delenv("GIT_AUTHOR_DATE")
    project.git("mv", ".agent/memory/project/undated.md", ".agent/memory/reference/refunds.md")
    rename(project)
    write(home / ".gitconfig", read(home / ".gitconfig") + SETTINGS)
    assert f"renamed to {SUMS}" in project.ask(ASKED)
    project.cli("doctor", "--fix", check=False)
    assert str(frontmatter(project.memory / "reference/refunds.md")["created"]) == "2020-02-03"


@pytest.mark.parametrize(
    "variable",
    ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR", "OBJECT_DIRECTORY", "CONFIG", "LITERAL_PATHSPECS"],
)
def test_an_inherited_variable_changes_nothing(project, tmp_path, monkeypatch, variable):
    expired = project.note("old", "Squash before merging.", "feedback", age=200)
    rename(cite(project))
    monkeypatch.setenv(f"GIT_{variable}", "1" if "PATHSPECS" in variable else str(tmp_path / "elsewhere"))
    assert SUMS in project.ask(ASKED) and "narwhal" in project.ask(RELEASE) and expired.exists()
    assert Repository(str(project.root)).user_name() == "dev"


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("edited", [False, True])
def test_a_partial_clone_fetches_nothing_and_tells_what_it_can(project, tmp_path, monkeypatch, is_old, edited):
    rename(cite(project), edited)
    partial = clone(project, "--filter=blob:none")
    partial.git("config", "protocol.file.allow", "always")
    objects = set(partial.root.glob(".git/objects/*/*"))
    if is_old:
        before_git(tmp_path, monkeypatch, "unset GIT_NO_LAZY_FETCH")
    context = partial.ask(ASKED)
    assert "ocelot" in context and "deleted" not in context and (SUMS in context) != edited
    assert set(partial.root.glob(".git/objects/*/*")) == objects


def sparse(project, *folders, options=()):
    found = clone(project, "--no-checkout", *options)
    found.git("sparse-checkout", "init", "--cone")
    found.git("sparse-checkout", "set", *folders)
    found.git("read-tree", "-mu", "HEAD")
    return found


@pytest.mark.parametrize("folder", ["src", ".agent/memory/feedback"])
def test_a_memory_that_is_left_out_is_named_and_not_written_over(project, folder):
    checkout = sparse(cite(project), folder)
    for command in (["init"], ["add", "Refunds need two approvals."], ["doctor"], ["doctor", "--fix"]):
        done = checkout.cli(*command, check=False)
        assert done.code and 'git sparse-checkout add ".agent"' in done.text
    status = checkout.cli("status", check=False).text
    assert "sparse" in status or "doctor" in status
    checkout.turn(RULE)
    assert "sparse" in checkout.start().message and checkout.git("status", "--porcelain") == ""
    checkout.git("sparse-checkout", "add", ".agent")
    assert "sparse" not in checkout.start("later").message and "ocelot" in checkout.ask(ASKED)
    checkout.cli("add", "Refunds need two approvals.")


def test_a_private_memory_works_beside_one_that_is_left_out(project):
    checkout = sparse(cite(project), "src")
    checkout.cli("init", "--private")
    checkout.turn(RULE)
    assert checkout.notes("private") and "sparse" in checkout.start().message
    assert checkout.git("status", "--porcelain") == ""


def test_a_hosts_file_that_is_left_out_is_not_written_over(project):
    write(project.root / ".cursor/hooks.json", '{"version": 1, "hooks": {"stop": [{"command": "make lint"}]}}\n')
    checkout = sparse(cite(project), ".agent")
    assert 'add ".cursor"' in checkout.cli("init", "--host", "cursor", check=False).text
    assert not (checkout.root / ".cursor/hooks.json").exists()


def test_a_sparse_checkout_of_a_project_with_no_memory_hears_nothing(bare):
    write(bare.root / "src/a.py", "")
    bare.commit()
    checkout = sparse(bare, "src")
    assert checkout.start().output == checkout.prompt(RULE).output == {}
    checkout.cli("init")


def test_a_file_that_is_only_left_out_is_not_gone_and_its_rename_is_told(project):
    checkout = sparse(cite(project), ".agent")
    assert "has since" not in checkout.ask(ASKED)
    rename(project)
    checkout.git("pull", "-q")
    assert f"renamed to {SUMS}" in checkout.ask(ASKED)


def test_rule_files_are_found_in_a_sparse_and_partial_clone(project):
    write(project.root / "src/.gitignore", "*.log\n")
    checkout = sparse(cite(project), ".agent", "web", options=["--filter=blob:none"])
    write(checkout.root / "src/stray.txt", "")
    assert "narwhal" in checkout.ask(RELEASE)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("detected dubious ownership; call git config --global --add safe.directory .", "safe.directory"),
        ("unknown repository extension found: refstorage", "too old"),
    ],
)
def test_a_checkout_that_git_refuses_is_named_still_recalls_and_stays_clean(project, tmp_path, words, advice):
    project.cli("init", "--host", "cursor", "--scope", "team")
    project.note("old", "Squash before merging.", "feedback", age=200)
    checkout = clone(cite(project))
    with pytest.MonkeyPatch.context() as monkeypatch:
        before_git(tmp_path, monkeypatch, f"echo 'fatal: {words}' >&2; exit 128")
        assert advice in checkout.start().message and checkout.json("status")["problems"] == 1
        assert "ocelot" in checkout.ask(ASKED) and "narwhal" in checkout.ask(RELEASE)
        for command in (["init", "--host", "cursor"], ["uninstall"], ["doctor"]):
            assert advice in checkout.cli(*command, check=False).text
        assert "merge driver" not in checkout.cli("doctor", check=False).text
        checkout.turn(RULE)
        assert checkout.notes("private")
    assert checkout.git("status", "--porcelain") == ""


@pytest.fixture(params=["no reflog", "reftable"])
def refs(request, tmp_path):
    project = Scratch(tmp_path / "refs")
    project.git("init", "-q", *["--ref-format=reftable"] * (request.param == "reftable"), check=False)
    if not (project.root / ".git").exists():
        pytest.skip("reftable needs git 2.45")
    project.git("config", "core.logAllRefUpdates", "false")
    project.git("symbolic-ref", "HEAD", "refs/heads/main")
    project.cli("init", "--lang", "en")
    return cite(project)


@pytest.mark.parametrize("in_worktree", [False, True])
def test_what_is_known_of_a_rename_follows_the_branch(refs, tmp_path, in_worktree):
    for name in ("sums", "amounts"):
        refs.git("checkout", "-qb", name, "main")
        refs.git("mv", TOTALS, f"src/{name}.py")
        refs.commit()
    if in_worktree:
        refs.git("worktree", "add", "-q", "-b", "other", tmp_path / "tree")
        refs = Scratch(tmp_path / "tree")
    assert "src/amounts.py" in refs.ask(ASKED)
    refs.git("reset", "-q", "--hard", "sums")
    assert "src/sums.py" in refs.ask(ASKED)


def test_a_cherry_pick_that_has_stopped_is_under_way(refs):
    for name in ("one", "two"):
        refs.git("checkout", "-qb", name, "main")
        write(refs.root / TOTALS, name)
        refs.commit()
    refs.git("cherry-pick", "one", check=False)
    assert Repository(str(refs.root)).merging
    refs.git("cherry-pick", "--abort")
    assert not Repository(str(refs.root)).merging


@pytest.mark.parametrize(
    "text",
    [
        '[Remote "origin"]\n\tURL = git@example.com:a/b.git',
        '[remote "origin"] # the fork\n\turl = "git@example.com:a/b.git" ; was https',
        '[remote "first"]\n\turl = x\n[remote "origin"] url = git@example.com:a/b.git # ssh',
        '[remote "origin"]\n\t# url = old\n\tpushurl = other\n\turl=git@example.com:a/b.git',
    ],
)
def test_the_remote_is_read_as_git_reads_it(bare, text):
    write(bare.root / ".git/config", f"{read(bare.root / '.git/config')}{text}\n")
    assert Repository(str(bare.root)).remote == bare.git("config", "remote.origin.url").strip()


@pytest.mark.parametrize("make", [Path.mkdir, Path.touch])
def test_an_empty_dot_git_starts_no_checkout(shop, plain, make):
    below = Scratch(shop.root / "web")
    make(below.root / ".git")
    assert below.project.top == str(shop.root) and "ocelot" in below.cli("show", "stripe-webhooks").out
    private = plain.private
    for folder in (plain.root.parent, plain.root):
        make(folder / ".git")
        assert (plain.project.repository.top, plain.private) == ("", private)
