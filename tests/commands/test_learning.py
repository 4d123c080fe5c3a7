import json
import re
import threading
from pathlib import Path
from unittest import mock

import pytest
import typer

from leafnote.commands import console, init
from support.scratch import Scratch, write

SERVER = "I'll run the dev server myself."
WOMBAT = "From now on, always deploy with the wombat script."
QUOKKA = "From now on, always squash the quokka branches."
TASKS = ["Add paging to orders.", "Fix the login loop.", "Rename the export button."]


def proposed(scratch):
    return [candidate["text"] for candidate in scratch.json("learn")["candidates"]]


def kept(scratch):
    return {note["description"]: (note["layer"], note["type"]) for note in scratch.json("list")}


def test_it_lists_this_projects_prompts_and_keeps_only_the_candidates(project, said, home, tmp_path):
    project.commit()
    project.git("worktree", "add", "-q", str(tmp_path / "twin"))
    for task, folder in zip(TASKS, (project.root, project.root / "web", tmp_path / "twin"), strict=True):
        said(f"{task} {SERVER}", folder=folder)
    said(WOMBAT, folder=f"{project.root} 2")
    found = project.json("learn")
    assert (found["sessions"], found["prompts"]) == (3, 3)
    assert [(one["text"], one["sessions"]) for one in found["candidates"]] == [(SERVER, 3)]

    def holders(text):
        return {path for path in tmp_path.rglob("*") if path.is_file() and text.encode() in path.read_bytes()}

    history = home / ".claude/history.jsonl"
    assert holders(SERVER) == {history, project.database("state")}
    assert all(holders(text) == {history} for text in (*TASKS, WOMBAT))


def test_a_repeated_instruction_is_private_and_reaches_every_session(project, said):
    said(*(f"{task} {SERVER}" for task in TASKS), WOMBAT)
    project.commit()
    assert [one["number"] for one in project.json("learn", "--save", "1-2")["saved"]] == [1, 2]
    assert kept(project) == {SERVER: ("private", "feedback"), WOMBAT: ("private", "feedback")}
    assert [note["description"] for note in project.json("list") if note["always"]] == [SERVER]
    assert f")\n{SERVER}" in project.start().context
    assert project.git("status", "--porcelain") == "" and proposed(project) == []


def test_a_habit_for_the_team_is_not_for_its_author_alone(project, said):
    said(SERVER, SERVER)
    project.cli("learn", "--save", "1", "--layer", "team")
    assert kept(project) == {SERVER: ("team", "feedback")}


def test_a_habit_never_pushes_a_note_out_of_the_core(project, said):
    project.cli("add", "Answer briefly.", "--type", "user", "--layer", "private")
    project.configure("private", caps={"user": 1})
    said(SERVER, SERVER)
    project.cli("learn", "--save", "1")
    assert kept(project) == {"Answer briefly.": ("private", "user"), SERVER: ("private", "feedback")}


SINCE_THE_LIST = {
    "a habit that would lead a new list": lambda project, said: said(SERVER, SERVER, SERVER),
    "the second is said more often": lambda project, said: said(QUOKKA, QUOKKA),
    "the first is saved": lambda project, said: project.cli("learn", "--save", "1"),
    "the first is dropped": lambda project, said: project.cli("learn", "--drop", "1"),
    "the first is added by hand": lambda project, said: project.cli("add", WOMBAT),
    "the history is gone": lambda project, said: write(Path.home() / ".claude/history.jsonl", ""),
}


@pytest.mark.parametrize("since", SINCE_THE_LIST)
def test_numbers_keep_their_meaning_whatever_is_said_or_saved_since(project, said, since):
    said(QUOKKA, WOMBAT)
    assert proposed(project) == [WOMBAT, QUOKKA]
    SINCE_THE_LIST[since](project, said)
    before = kept(project).keys()
    project.cli("learn", "--save", "2")
    assert kept(project).keys() - before == {QUOKKA}


@pytest.mark.parametrize("settled", ["1", "1-2"])
def test_a_number_that_is_settled_never_comes_to_mean_another(project, said, settled):
    said(QUOKKA, WOMBAT)
    proposed(project)
    project.cli("learn", "--save", settled)
    said(SERVER, SERVER, SERVER)
    before = kept(project)
    assert project.cli("learn", "--save", "1", check=False).code == 1 and kept(project) == before


def test_a_candidate_that_a_note_has_said_since_the_list_is_not_saved_twice(project, said):
    said(QUOKKA, WOMBAT)
    proposed(project)
    project.cli("add", WOMBAT)
    assert project.json("learn", "--save", "1", "--save", "2")["known"] == [1] and len(project.all_notes()) == 2


def test_what_is_dropped_is_not_proposed_again(project, said):
    said(QUOKKA, WOMBAT)
    assert project.json("learn", "--drop", "1")["dropped"] == [1]
    said(WOMBAT)
    assert proposed(project) == [QUOKKA] and kept(project) == {}


@pytest.mark.parametrize(("pick", "code"), [("1,9", 1), ("0", 1), ("first", 2), ("2-1", 2), ("1,x", 2), ("", 2)])
def test_a_wrong_pick_saves_nothing(project, said, pick, code):
    said(QUOKKA, WOMBAT)
    assert project.cli("learn", "--save", pick, check=False).code == code and kept(project) == {}


@pytest.mark.parametrize("pick", ["1,2", "1 2", "1 - 2", "１，２", "1、2", "2,1,2"])
def test_numbers_may_be_typed_in_several_ways(project, said, pick):
    said(QUOKKA, WOMBAT)
    project.cli("learn", "--save", pick)
    assert len(project.json("list")) == 2


@pytest.mark.parametrize(
    ("keys", "layers", "left"),
    [
        ("q", {}, [WOMBAT, QUOKKA]),
        ("\r?7k", {QUOKKA: "private"}, [WOMBAT]),
        ("Td", {WOMBAT: "team"}, []),
        ("ekq", {"Deploy by hand.": "private"}, [WOMBAT, QUOKKA]),
    ],
)
def test_a_terminal_settles_each_candidate_by_one_valid_key(project, said, keys, layers, left):
    said(QUOKKA, WOMBAT)
    terminal = mock.patch.multiple(console, is_terminal=lambda: True, edited=lambda text: "Deploy by hand.\n")
    with terminal, mock.patch.object(typer, "getchar", side_effect=keys):
        project.cli("learn")
    assert {text: layer for text, (layer, _) in kept(project).items()} == layers and proposed(project) == left


def test_what_a_note_a_rule_file_or_the_archive_says_is_not_proposed(project, said):
    tabs = "From now on, always indent Makefiles with tabs."
    said(WOMBAT, QUOKKA, SERVER, SERVER, tabs)
    write(
        project.root / "AGENTS.md", "# Ops\n" + "- Read the runbook.\n" * 40 + "- Always deploy with the wombat script."
    )
    project.cli("add", f'Leave servers to the user.\n\n**Why:** they said "{SERVER}"', "--layer", "personal")
    project.cli("add", QUOKKA, "--name", "old")
    project.cli("archive", "old")
    assert proposed(project) == [tabs]


def test_secrets_are_masked_and_damage_is_counted(project, said, home):
    said("Remember that the staging password is Zq7madeUp41x")
    with open(home / ".claude/history.jsonl", "a") as file:
        file.write('{"display": "cut off\n')
    done = project.cli("learn").out + project.cli("learn", "--save", "1", check=False).text
    assert "Skipped 1 damaged" in done and "Zq7madeUp41x" not in done + json.dumps(project.json("list"))


def test_it_says_why_there_is_nothing(project, said):
    assert "no past session" in project.cli("learn").out
    said(TASKS[0])
    assert "about one task" in project.cli("learn").out
    said(WOMBAT)
    project.cli("learn", "--save", "1")
    assert "say it already" in project.cli("learn").out


def test_it_works_without_git(tmp_path, said):
    plain = Scratch(tmp_path / "plain")
    plain.cli("init", "--host", "none")
    said(WOMBAT, folder=plain.root)
    plain.cli("learn", "--save", "1")
    assert kept(plain) == {WOMBAT: ("private", "feedback")}


@pytest.mark.parametrize("options", [[], ["--private"]])
def test_init_ends_with_what_it_found_and_only_that(bare, said, home, options):
    assert not re.search("Already here|leafnote (learn|import|list --layer)", bare.cli("init", *options).out)
    said(*TASKS)
    write(bare.root / "AGENTS.md", "## One\nFirst.\n\n## Two\nSecond.\n")
    write(home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(bare.root)) / "memory/fact.md", "A fact.")
    rules, sessions, auto_memory = bare.cli("init", *options).out.partition("Already here:\n")[2].splitlines()[:3]
    assert rules.startswith("- 2 ") and rules.endswith("leafnote list --layer rules")
    assert sessions.startswith("- 3 ") and sessions.endswith("leafnote learn")
    assert auto_memory.startswith("- 1 ") and auto_memory.endswith("leafnote import")
    found = bare.json("init", *options)["found"]
    assert (found["rule_sections"], found["sessions"], found["auto_memory_files"]) == (2, 3, 1)


def test_init_does_not_wait_for_a_huge_history(bare, monkeypatch):
    counted = threading.Event()
    monkeypatch.setattr(init, "COUNTING_SECONDS", 0)
    monkeypatch.setattr(init, "count_past_sessions", lambda _: counted.wait())
    assert "leafnote learn\n" in bare.cli("init").out
    counted.set()
