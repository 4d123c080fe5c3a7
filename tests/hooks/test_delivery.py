"""Standing notes, the start budget, renewal by use, and notes that a cap pushed out."""

import re

import pytest
from freezegun import freeze_time

from leafnote import Memory
from leafnote.hosts import HOSTS
from support.scratch import STRIPE, days_ago, frontmatter, read, write

QUESTION = "how are invoice totals rounded after tax?"
ROUNDING = "Invoice totals are rounded half up, once, after tax, ocelot."
ALWAYS_RULE = "---\nalwaysApply: true\n---\nKeep every change small, okapi.\n"


@pytest.fixture
def shop(shop):
    shop.configure(start_budget=8000)
    return shop


def started(project, host="claude", session="s"):
    return [project.start(session, host=host, part=part).context for part in range(1, 5)]


@pytest.mark.parametrize("layer", ["team", "private", "personal"])
def test_a_standing_note_is_core_in_any_layer_and_has_no_second_description(project, layer):
    project.configure(start_budget=0)
    project.cli("add", "Never start the dev server, okapi.", "--name", "server", "--always", "--layer", layer)
    context = project.start().context
    assert context.count("okapi") == 1 and "](feedback/server.md)" in context
    assert "(always)" in project.cli("list").out and "(always)" in project.cli("tree").out
    project.cli("promote", "server", "--no-always")
    assert project.json("show", "server")["always"] is False


def test_the_api_saves_a_standing_note_and_a_successor_inherits_that(project):
    memory = Memory(project.root)
    assert memory.add("Ask first.", name="ask", always=True).always
    assert memory.add("Ask twice.", replace="ask").always


def test_promote_keeps_the_type(project):
    project.cli("add", "Check the audience.", "--name", "jwt")
    assert project.json("promote", "jwt", "--always").items() >= {"type": "feedback", "expires": None}.items()


def test_a_small_memory_arrives_whole_and_a_match_sends_a_note_once_more(shop):
    context = shop.start().context
    assert (context.count("ocelot"), context.count("Stripe webhooks arrive twice")) == (1, 1) and "穿山甲" in context
    assert "ocelot" in shop.prompt(STRIPE).context and "ocelot" not in shop.prompt(STRIPE).context


def test_the_budget_goes_to_rules_before_facts_and_to_a_long_note_last(project):
    project.configure(start_budget=1300)
    project.note("long", "Long, narwhal. " * 80, "feedback")
    project.note("rule", "A rule, okapi. " * 40, "feedback", age=5)
    project.note("new", "A fact, quokka. " * 40)
    project.note("old", "A fact, tapir. " * 40, age=9)
    assert set(re.findall("narwhal|okapi|quokka|tapir", project.start().context)) == {"okapi", "quokka"}


def test_words_written_in_the_index_stay_beside_the_whole_note(shop):
    shop.start()
    write(shop.memory / "MEMORY.md", shop.index().replace("arrive twice", "arrive twice; ask billing first"))
    context = shop.start("later").context
    assert "ask billing first" in context and "ocelot" in context


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_the_index_and_the_hosts_limit_hold_whatever_the_budget(project, host):
    project.configure(caps={"project": 150}, start_budget=1_000_000)
    for number in range(150):
        project.note(f"fact-{number}", "库存规则。" * 100 + f"end{number}")
    parts = started(project, host)
    assert all(HOSTS[host].size(part) <= 10_000 for part in parts) and "end" in "".join(parts)
    assert all("".join(parts).count(f"/fact-{number}.md)") == 1 for number in range(150))


def test_the_user_is_told_which_standing_notes_found_no_room(project):
    project.configure(start_budget=0)
    for name in "abcd":
        project.note(f"rule-{name}", "Mind this. " * 300, metadata={"always": True})
    reply = project.start()
    assert re.findall(r"rule-\w", reply.message) == ["rule-c", "rule-d"] and reply.context.count("Mind this") == 600


def test_a_note_that_came_at_the_start_is_withdrawn_and_doubted_like_any_other(shop):
    write(shop.root / "src/totals.py", "RATE = 1\n")
    shop.note("rounding", "Totals are rounded in `src/totals.py`.")
    shop.commit()
    shop.git("mv", "src/totals.py", "src/sums.py")
    shop.commit()
    assert "src/sums.py" in shop.start().context
    shop.cli("archive", "stock-check")
    assert "stock-check" in shop.prompt("hello").context


@pytest.mark.parametrize(("host", "count"), [("claude", 1), ("cursor", 0)])
def test_an_always_rule_reaches_once_a_host_that_does_not_load_it(project, host, count):
    write(project.root / ".cursor/rules/style.mdc", ALWAYS_RULE)
    said = [project.start(host=host), project.prompt("keep every change small", host=host)]
    assert str([reply.output for reply in said]).count("okapi") == count


@pytest.mark.parametrize("use", ["routed", "triggered", "standing"])
def test_use_in_the_last_third_renews_and_again_later(project, use):
    metadata = {"commands": ["pip install"], "always": use == "standing"}
    path = project.note("rounding", ROUNDING, "feedback", age=70, metadata=metadata)
    idle = project.note("idle", "Squash first.", "feedback", age=70)
    for today in (days_ago(0), days_ago(-80)):
        with freeze_time(today):
            session = project.new_session()
            project.prompt(QUESTION if use == "routed" else "hello", session)
            project.tool("Bash", session, command="pip install x" if use == "triggered" else "ls")
            project.stop(session)
            assert frontmatter(path)["expires"] == days_ago(-90)
    assert not idle.exists()


@pytest.mark.parametrize("fields", [{"age": 10}, {"age": 70, "expires": days_ago(-3)}], ids=["young", "chosen date"])
def test_use_leaves_other_dates_alone(project, fields):
    text = read(path := project.note("rounding", ROUNDING, "feedback", **fields))
    assert "ocelot" in project.turn(QUESTION)[0].context and read(path) == text


def test_a_pointer_is_no_use(project):
    project.configure(start_budget=0)
    text = read(path := project.note("halves", "Halves go up, ocelot.", "feedback", age=70, description="Halves"))
    project.tree({"money/invoices": "Invoice totals, rounding and tax."}, {"halves": ["money/invoices"]})
    context = project.turn(QUESTION)[0].context
    assert "halves.md" in context and "ocelot" not in context and read(path) == text


def test_a_use_that_a_hook_may_not_write_is_remembered_until_a_command_does(project):
    path = project.note("rounding", ROUNDING, "feedback", age=85)
    project.start()
    project.commit()
    project.git("branch", "other")
    project.turn(QUESTION)
    until = days_ago(-90)
    with freeze_time(days_ago(-20)):
        assert "ocelot" in project.ask(QUESTION) and project.git("status", "--porcelain") == ""
        project.cli("add", "Payouts run on Mondays.")
    assert frontmatter(path)["expires"] == until


def test_what_a_cap_pushed_out_comes_marked_until_it_is_retired(project):
    project.configure(caps={"project": 1})
    project.note("rounding", ROUNDING, age=9)
    project.cli("add", "The scheduler runs in UTC.", "--type", "project")
    assert "ocelot" not in project.start().context
    context = project.prompt(QUESTION).context
    assert "ocelot" in context and "Archived" in context and project.prompt("hello").context == ""
    project.cli("restore", "rounding")
    project.cli("archive", "rounding")
    assert "ocelot" not in project.ask(QUESTION) and "restore rounding" in project.cli("route", QUESTION).out


def test_route_names_an_expired_note(project):
    project.note("rounding", ROUNDING, "feedback", age=91)
    assert [(one["name"], one["reason"]) for one in project.json("route", QUESTION)["retired"]] == [
        ("rounding", "expired")
    ]


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        ("Icons come from lucide, and each is checked by eye.", []),
        ("A flaky test is never skipped: reproduce the failure, and fix its fixture.", ["code/testing"]),
    ],
)
def test_a_starter_leaf_takes_only_what_clearly_belongs(project, text, leaves):
    assert project.json("add", text)["leaves"] == leaves
