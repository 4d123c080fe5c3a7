"""`tree --grow`."""

from unittest import mock

import pytest
import typer

from leafnote.commands import console, status
from support.scratch import contents, holders, read

QUEUES = {"path": "ops/queues", "label": "Kafka topics and their retention.", "notes": ["kafka", "my-broker"]}


@pytest.fixture
def unfiled(shop):
    shop.note("kafka", "Kafka keeps a week.")
    shop.note("my-broker", "My broker has DB_PASSWORD=Zq7xK2mP9wLr", layer="private")
    shop.note("tabs", "Indent with tabs.", layer="personal")
    return shop


def leaves(scratch):
    return {leaf["path"]: leaf["notes"] for leaf in scratch.json("tree")["leaves"]}


def test_it_shows_first_and_applies_what_it_showed(unfiled, model):
    model.answers(leaves=[QUEUES, {"path": "money/payments", "label": "Planted.", "notes": ["kafka"]}])
    before, shown = contents(unfiled.memory), unfiled.cli("tree", "--grow").out
    assert (
        all(text in shown for text in ("ops/queues", "your team reads", "--yes")) and contents(unfiled.memory) == before
    )
    model.answers(leaves=[])
    unfiled.cli("tree", "--grow", "--yes")
    [request] = model.requests
    assert sorted(one["name"] for one in request["notes"]) == ["kafka", "my-broker"] and "Zq7x" not in str(request)
    assert sorted(leaves(unfiled)["ops/queues"]) == QUEUES["notes"] and "kafka" in leaves(unfiled)["money/payments"]
    assert holders(unfiled.memory, "my-broker") == holders(unfiled.memory, "Planted") == []
    assert "no leaf to add" in unfiled.cli("tree", "--grow").out and len(model.requests) == 1


@pytest.mark.parametrize("agrees", [True, False])
def test_a_terminal_is_asked(unfiled, model, agrees):
    model.answers(leaves=[QUEUES])
    with mock.patch.object(console, "is_terminal"), mock.patch.object(typer, "confirm", return_value=agrees):
        unfiled.cli("tree", "--grow")
    assert ("ops/queues" in leaves(unfiled)) == agrees


def test_the_answer_reaches_neither_the_core_nor_other_notes_nor_outside(unfiled, model, tmp_path):
    wrong = [{"path": path} for path in ("people/user", "People/User", "../../../../../out", "", 7)]
    wrong += [{"notes": ["stock-check", "tabs", "nothing"]}, {"label": " "}, {"label": "<<<<<<< a\n=======\n>>>>>>> b"}]
    model.answers(
        leaves=[*(QUEUES | one for one in wrong), QUEUES | {"path": "ops/kafka", "label": "token=Zq7xK2mP9wLr"}]
    )
    before = leaves(unfiled)
    unfiled.cli("tree", "--grow", "--yes")
    assert leaves(unfiled) == before | {"ops/kafka": mock.ANY} and not list(tmp_path.rglob("out*.md"))
    assert "Zq7x" not in read(unfiled.data / "leaves/ops/kafka.md")


def test_without_a_reader_or_an_answer_it_says_so_and_changes_nothing(unfiled, model):
    before = contents(unfiled.memory)
    model.does("echo No idea.")
    assert "No idea" in unfiled.cli("tree", "--grow", "--yes", check=False).err and contents(unfiled.memory) == before
    unfiled.configure(reader="off")
    assert "init --reader host" in unfiled.cli("tree", "--grow", check=False).err and len(model.requests) == 1


def test_status_suggests_it_once_many_notes_have_no_leaf(unfiled, model, monkeypatch):
    assert "--grow" not in unfiled.cli("status").out
    monkeypatch.setattr(status, "MANY_WITHOUT_LEAF", 2)
    assert "leafnote tree --grow" in unfiled.cli("status").out
