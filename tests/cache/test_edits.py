"""An edit below a note's first sentence takes the short way to a fresh cache, which must end where a build would."""

import pytest

from support.scratch import read, write

BODY = "Keep answers short. Lead with the result, marmot."


@pytest.mark.parametrize("start_budget", [0, 8000])
@pytest.mark.parametrize("why_core", ["leaf", "always", "private preference"])
def test_an_edited_core_note_is_fresh_at_the_next_session(project, why_core, start_budget):
    project.configure(start_budget=start_budget)
    layer = "private" if why_core == "private preference" else "team"
    path = project.note("brief", BODY, "user", layer=layer, metadata={"always": why_core == "always"})
    if why_core == "leaf":
        project.cli("assign", "brief", "people/user")
    assert "marmot" in project.start("before").context
    project.turn("hello")
    write(path, read(path).replace("marmot", "quokka"))
    for reply in (project.start("after"), project.fire("SubagentStart", "after", agent_id="helper")):
        assert "quokka" in reply.context and "marmot" not in reply.context
