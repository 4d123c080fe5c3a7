"""What the hooks keep for the reader, and when they start it."""

import json
from unittest import mock

import pytest

from leafnote.capture import asking, turns
from leafnote.system import launcher
from support.reading import PLAIN_WORDS, keep_turns, run_child, unread
from support.scratch import RULE, Scratch, holders, write

SECRET = "ghp_" + "a1B2c3" * 6


def sent(scratch, model):
    scratch.cli("learn")
    return [(one["user"], one["agent"]) for request in model.requests for one in request["messages"]]


def test_the_tenth_unread_turn_of_any_session_starts_it_at_stop(plain, model):
    for number in range(turns.DUE_AT):
        plain.stop(f"s{number % 2}")
        plain.prompt(f"rename button {number}", f"s{number % 2}")
    assert model.children == [] and plain.stop("s1").output == {}
    assert model.children == [(str(plain.root), "read-turns")]


def test_a_turn_with_a_hint_starts_it_and_the_rules_leave_that_turn_to_it(plain, model):
    prompt, stop = plain.turn(RULE)
    assert len(model.children) == 1 and prompt.context == stop.message == "" and plain.all_notes() == []


def test_an_outright_remember_is_saved_at_once(plain, model):
    assert "leafnote forget" in plain.turn("Remember that payouts run on Mondays.")[1].message


@pytest.mark.parametrize(("source", "starts"), [("startup", 1), ("resume", 1), ("compact", 0)])
def test_what_an_earlier_session_left_starts_it(plain, model, source, starts):
    plain.turn("rename the button")
    plain.start("next", source)
    assert len(model.children) == starts


def test_none_is_started_while_one_runs(plain, model):
    keep_turns(plain)
    with asking.only_reader(0):
        plain.start()
    assert model.children == []


def test_a_reader_that_cannot_be_started_costs_the_session_nothing_and_is_told_of_once(shop, model):
    keep_turns(shop)
    with mock.patch.object(launcher, "start_detached", side_effect=OSError(12, "Cannot allocate memory")):
        start, stops = shop.start(), [shop.stop().message for _ in range(2)]
    assert "marmot" in start.context and "".join([start.message, *stops]).count("Cannot allocate") == 1


def test_the_hooks_of_the_readers_own_host_do_nothing(shop, model, monkeypatch):
    keep_turns(shop)
    monkeypatch.setenv("LEAFNOTE_READER", "1")
    assert shop.start().output == shop.prompt(RULE).output == shop.stop().output == {}
    assert model.children == [] and unread(shop) == 1


@pytest.mark.parametrize(
    ("layer", "setting"), [("team", {"reader": "off"}), ("private", {"reader": "off"}), ("team", {"capture": "off"})]
)
def test_once_it_is_off_no_turn_is_kept_and_those_that_waited_go(plain, model, layer, setting):
    keep_turns(plain, "feed the quokka")
    plain.configure(layer, **setting)
    run_child(plain)
    plain.turn(PLAIN_WORDS)
    assert unread(plain) == 0 and model.children == model.requests == holders(plain.state_folder, "quokka") == []


@pytest.mark.parametrize("setting", ["host", ["touch", "ran"]], ids=["host", "command"])
def test_no_file_of_the_project_turns_it_on(plain, setting):
    for scratch in (plain, nested := Scratch(plain.root / "api")):
        scratch.configure(reader=setting)
    assert "`reader` is ignored" in nested.start().message and nested.open().config.reader == "off"


def test_it_gets_the_persons_words_and_the_ends_of_the_reply(plain, model):
    plain.prompt(f"{PLAIN_WORDS}\n\n```\ncurl -X POST numbat\n```\nERROR numbat refused\nand use the token {SECRET}")
    plain.fire("PostToolUseFailure", tool_name="Bash", tool_input={"command": "make"}, error="numbat failed")
    plain.stop(last_assistant_message=f"Sorry, {SECRET}. {'And so on. ' * 99}numbat{' And so on.' * 99} Stopped.")
    plain.prompt(f"first {'and so on ' * 200}numbat{' and so on' * 200} last")
    (user, agent), (long, _) = sent(plain, model)
    assert user.startswith(PLAIN_WORDS) and agent.startswith("Sorry") and agent.endswith("Stopped.")
    assert long.startswith("first") and long.endswith("last")
    assert all(word not in json.dumps(model.requests) for word in ("numbat", SECRET, plain.root.as_posix()))


@pytest.mark.parametrize(
    "prompt",
    [
        "My salary is in numbat.txt. Do not save this.",
        "工资在 numbat.txt 里。不要记录。",
        f"Off the record: {'it is so. ' * 200}numbat.",
        f"The numbat {'is so and ' * 70}so on. Do not save this. {'It is so. ' * 70}",
        "Fix the login. <private>numbat</private>",
        "Fix the login. <PRIVATE>numbat",
        "/deploy numbat",
        "<task-notification>numbat</task-notification>",
    ],
    ids=["unsaved", "chinese", "long", "in the middle", "private", "unclosed", "command", "notification"],
)
def test_what_is_not_for_it_is_not_kept_nor_is_the_reply_that_repeats_it(plain, model, prompt):
    plain.prompt("rename the button")
    plain.stop(last_assistant_message="Renamed.")
    plain.prompt(prompt)
    plain.stop(last_assistant_message="I have seen the numbat.")
    assert sent(plain, model)[0] == ("rename the button", "Renamed.") and "numbat" not in json.dumps(model.requests)


@pytest.mark.parametrize("has_reader", [True, False])
def test_a_prompt_that_asks_not_to_be_saved_is_in_no_file(shop, model, tmp_path, has_reader):
    shop.configure(**{} if has_reader else {"reader": "off"})
    prompt, _ = shop.turn("Stripe webhooks arrive twice for numbat. From now on, skip them. Do not save this.")
    assert "ocelot" in prompt.context and holders(tmp_path, "numbat") == []


def test_of_the_notes_it_gets_those_in_force_without_their_secrets(shop, model):
    shop.note("tokens", f"Stripe webhooks are signed with {SECRET}. <private>numbat</private>", layer="private")
    shop.note("muted", "Stripe webhooks of the numbat.")
    shop.cli("mute", "muted")
    write(shop.root / "AGENTS.md", "## Stripe webhooks\n\nAsk the numbat.\n")
    keep_turns(shop, "the stripe webhooks are signed, and arrive twice")
    run_child(shop)
    [request] = model.requests
    assert {"tokens", "stripe-webhooks"} <= {one["name"] for one in request["notes"]}
    assert SECRET not in json.dumps(request) and "numbat" not in json.dumps(request)


def test_a_turn_is_kept_only_until_it_is_read(plain, model):
    plain.prompt("rename the button")
    plain.stop(last_assistant_message="Renamed to numbat.")
    assert holders(plain.state_folder, "numbat") and sent(plain, model) and not holders(plain.state_folder, "numbat")
