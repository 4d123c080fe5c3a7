"""A host may run several of leafnote's registrations for one event, such as the user's and the project's."""

import pytest

from leafnote.hooks.dispatch import dispatch
from leafnote.hosts import read_event
from support.scratch import RULE, STRIPE, Reply

SCOPES = ["user", "local"]


def fire(project, event, scopes=SCOPES, session="s", **fields):
    payload = project.payload(event, session, **fields)
    events = (read_event(payload, {"--host": "claude", "--scope": scope}) for scope in scopes)
    return [Reply(dispatch(project.project, one)) for one in events]


@pytest.mark.parametrize("source", ["startup", "compact"])
def test_one_gives_the_start_text(shop, source):
    assert ["marmot" in reply.context for reply in fire(shop, "SessionStart", source=source)] == [True, False]


def test_one_hints_and_one_note_is_saved_whichever_is_first(project):
    prompts = fire(project, "UserPromptSubmit", prompt=RULE)
    stops = fire(project, "Stop", SCOPES[::-1])
    assert [bool(reply.output) for reply in prompts + stops] == [True, False, True, False]
    assert len(project.all_notes()) == 1


def test_a_second_turn_is_answered_even_if_the_other_is_first(project):
    for scopes, rule in ((SCOPES, RULE), (SCOPES[::-1], "From now on, never deploy on Fridays.")):
        fire(project, "UserPromptSubmit", scopes, prompt=rule)
        assert sum("saved" in reply.message for reply in fire(project, "Stop", scopes)) == 1


def test_another_session_is_answered_by_its_own_first(shop):
    fire(shop, "UserPromptSubmit", prompt=STRIPE)
    assert "ocelot" in fire(shop, "UserPromptSubmit", ["local"], "other", prompt=STRIPE)[0].context


def test_a_command_is_held_once(shop):
    shop.note("no-force", "Never force.", metadata={"commands": ["git push --force"]})
    replies = fire(shop, "PreToolUse", tool_name="Bash", tool_input={"command": "git push --force"})
    assert [bool(reply.output) for reply in replies] == [True, False]
