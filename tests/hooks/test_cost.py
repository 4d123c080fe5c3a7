"""What the hooks cost in context and in processes."""

import subprocess
from unittest import mock

import pytest

from support.scratch import STRIPE, Scratch, write

GRPC = "what deadline does a gRPC client call get?"


@pytest.fixture
def crowded(shop):
    """Every kind of source, and a note that cites a file which git never had."""
    for layer in ("private", "personal"):
        shop.cli("add", f"Stripe webhooks are replayed by `tools/{layer}.py`.", "--layer", layer, "--type", "user")
    write(shop.root / "web/GEMINI.md", "## Webhooks\n\nVerify each stripe signature.\n")
    Scratch(shop.root / "api").note("deadlines", "Two seconds, narwhal.", description=GRPC)
    return shop


def work(project, session):
    project.prompt(STRIPE, session)
    project.tool("Read", session, file_path=str(project.root / "web/app.py"))
    project.fire("PostToolUseFailure", session, tool_name="Bash", tool_input={"command": "make"}, error=STRIPE)
    project.stop(session)


@pytest.mark.parametrize("place", ["checkout", "worktree", "worktree of an ignored memory"])
def test_a_warm_hook_starts_no_process(crowded, tmp_path, place):
    crowded.note("old", "Squash before merging.", "feedback", age=200)
    write(crowded.root / ".gitignore", "/.agent/\n" if "ignored" in place else "")
    crowded.commit()
    crowded.git("worktree", "add", "-q", tmp_path / "tree")
    project = crowded if place == "checkout" else Scratch(tmp_path / "tree")
    work(project, project.new_session())
    session = project.new_session()
    with mock.patch.object(subprocess, "Popen", wraps=subprocess.Popen) as started:
        work(project, session)
    started.assert_not_called()


def test_a_start_that_git_keeps_waiting_goes_on_with_what_was_found_before(crowded):
    crowded.start()
    with mock.patch.object(subprocess, "run", side_effect=subprocess.TimeoutExpired("git", 2)) as run:
        crowded.start("later", part=4)  # The last part searches.
        assert "narwhal" in crowded.ask(GRPC)
    assert run.called and all(call.kwargs["timeout"] for call in run.call_args_list)


def test_a_starter_label_is_sent_only_once_the_team_has_written_it(project):
    project.cli("add", "Snapshots are rebuilt by the golden script, ocelot.", "--leaf", "code/testing")
    asked = "how are the golden snapshots rebuilt?"
    context = project.ask(asked)
    assert "ocelot" in context and "Topic" not in context and len(context) < 300
    leaf = project.data / "leaves/code/testing.md"
    write(leaf, leaf.read_text("utf-8") + "\nOur suite runs on buildkite.\n")
    assert "buildkite" in project.ask(asked)


def test_chinese_cues_are_asked_for_only_once_the_project_uses_chinese(project):
    assert "Chinese" not in project.start().context
    project.cli("add", "订单导出前先校验库存。")
    assert "Chinese" in project.start("later").context
