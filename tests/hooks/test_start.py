import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from freezegun import freeze_time

from leafnote.hosts import HOSTS
from support.scratch import PROGRAM, STRIPE, days_ago, write


def parts(project, host="claude", **options):
    return [project.start(host=host, part=part, **options).context for part in range(1, 5)]


def fill_index(project, filler, count):
    project.configure(caps={"reference": 500})
    for number in range(count):
        project.note(f"ref-{number:03}", "See the wiki.", "reference", f"{filler} end-{number:03}", age=count - number)


def test_the_start_gives_the_protocol_the_core_and_the_index(shop):
    first, *rest = parts(shop)
    assert all(
        text in first for text in ("leafnote add", "how they like replies", "marmot", "(project/stock-check.md)")
    )
    assert "ocelot" not in first and rest == ["", "", ""]


@pytest.mark.parametrize("host", ["claude", "codex"])
@pytest.mark.parametrize(
    "filler", ["filler words " * 10, "填充文字" * 11, "😀" * 32], ids=["ascii", "chinese", "emoji"]
)
def test_a_full_index_arrives_whole_beside_a_full_core(shop, host, filler):
    fill_index(shop, filler, 135)
    for number in range(9):
        shop.note(f"habit-{number}", f"习惯 {number}。" * 300, "user")
    with shop.open().changing_tree() as writer:
        writer.assign({f"habit-{number}": ["people/user"] for number in range(9)})
    texts = parts(shop, host)
    assert 24_000 < len(shop.index().encode()) <= 25 * 1024
    assert all(HOSTS[host].size(text) <= 10_000 for text in texts)
    assert all("".join(texts).count(f"end-{number:03}") == 1 for number in range(135))
    assert all(f".agent/memory/user/habit-{number}.md" in texts[0] for number in range(9))
    assert re.search(r"If you do not see them, run `.*leafnote.* list`", texts[0])


def test_parallel_parts_on_a_cold_cache_agree_while_part_one_archives(shop):
    fill_index(shop, "filler words " * 10, 125)
    shop.note("old-rule", "Too old.", "feedback", age=100)
    shop.delete_derived_files()

    def part(number):
        stdin = json.dumps(shop.payload("SessionStart", source="startup")).encode()
        out = subprocess.run(
            [*PROGRAM, "hook", "--part", str(number)], input=stdin, capture_output=True, check=True
        ).stdout
        return json.loads(out)["hookSpecificOutput"]["additionalContext"] if out else ""

    with ThreadPoolExecutor(4) as pool:
        cold = list(pool.map(part, range(1, 5)))
    assert cold == parts(shop, session="warm") and "old-rule" not in "".join(cold)


def test_later_parts_archive_nothing(shop):
    old = shop.note("old-rule", "Too old.", "feedback", age=100)
    index = shop.index()
    shop.start(part=2)
    assert old.exists() and shop.index() == index


def test_past_its_limits_the_index_loses_whole_entries_and_says_how_many(shop):
    fill_index(shop, "short", 260)
    text = "".join(parts(shop))
    shown = text.count("](reference/")
    assert 180 < shown < 200 and f"({260 - shown} more entries" in text
    assert "(user/short-answers.md)" in text and "end-259" in text and "end-000" not in text


def test_an_entry_is_left_out_together_with_its_indented_lines(project):
    fill_index(project, "short", 130)
    project.configure(start_budget=0)
    project.start()
    write(project.memory / "MEMORY.md", re.sub(r"end-(\d+)", r"end-\1\n  detail-\1", project.index()))
    text = "".join(parts(project, session="later"))
    shown = re.findall(r"end-(\d+)", text)
    assert shown == re.findall(r"detail-(\d+)", text) and f"({130 - len(shown)} more entries" in text


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_a_resumed_session_gets_only_what_it_lacks(shop, host):
    assert "marmot" in shop.start(host=host, source="resume").context
    assert shop.start(host=host, source="resume").output == {}
    shop.note("new-fact", "Body.")
    context = shop.start(host=host, source="resume").context
    assert "(project/new-fact.md)" in context and "marmot" not in context


def test_another_tools_index_is_left_alone(bare):
    write(bare.memory / "MEMORY.md", "# Theirs\n")
    assert "# Theirs" in bare.start().context and bare.index() == "# Theirs\n"


def test_comments_and_dead_lines_stay_in_the_file_and_out_of_the_text(shop):
    shop.start()
    write(
        shop.memory / "MEMORY.md", shop.index() + "<!-- a\nsecret plan -->\n- [gone](project/gone.md) — x\nBe kind.\n"
    )
    text = shop.start("later").context
    assert "Be kind." in text and "secret plan" not in text and "gone.md" not in text and "gone.md" in shop.index()


def test_a_teammates_preference_reaches_only_their_sessions(shop):
    shop.note("likes-tabs", "Indent with tabs, tapir.", "user", metadata={"author": "teammate"})
    shop.cli("assign", "likes-tabs", "people/user")
    assert "likes-tabs" not in shop.start().context + shop.prompt("indent with tabs, tapir").context
    assert shop.json("status")["hidden"] == {"teammate": 1}
    shop.git("config", "user.name", "teammate")
    assert "tapir" in shop.start("theirs").context


def test_feedback_is_announced_for_two_weeks_and_then_archived(project):
    project.note("keep-me", "Still wanted.", "feedback")
    with freeze_time(days_ago(-75)):
        assert project.start("early").message == ""
    with freeze_time(days_ago(-76)):
        soon = project.start("soon")
        assert "leafnote promote" in soon.context and "keep-me" in soon.message
    with freeze_time(days_ago(-91)):
        assert "leafnote restore" in project.start("late").message and project.names() == []


def test_too_much_feedback_is_archived_and_other_types_are_left_to_the_agent(project):
    project.configure(caps={"feedback": 1, "project": 1})
    for name, note_type, age in (("a", "feedback", 2), ("b", "feedback", 1), ("c", "project", 2), ("d", "project", 1)):
        project.note(f"note-{name}", f"Body {name}.", note_type, age=age)
    context = project.start().context
    assert project.names() == ["note-b", "note-c", "note-d"]
    assert "cap: note-a" in context and "2 project notes" in context


def test_nothing_moves_during_a_merge_and_what_expired_is_still_withheld(shop):
    old = shop.note("old-webhooks", "Retry Stripe webhooks by hand, lemur.", "feedback", age=100)
    write(shop.root / ".git/MERGE_HEAD", "")
    assert "old-webhooks" not in shop.start().context + shop.prompt(STRIPE).context and old.exists()
    (shop.root / ".git/MERGE_HEAD").unlink()
    shop.stop()
    assert not old.exists()


def test_nothing_is_archived_while_the_config_is_faulty(project):
    old = project.note("old-rule", "Too old.", "feedback", age=100)
    project.configure(feedback_dayz=365)
    assert "feedback_dayz" in project.start().message and old.exists()


def test_the_stub_is_marked_as_an_example(shop):
    shutil.rmtree(shop.memory / "v3")
    context = shop.start().context
    assert "domain-a/topic-x" in context and "bundled example" in context and "leafnote init" in context


def test_a_subagent_gets_the_core_without_the_protocol(shop):
    shop.start()
    context = shop.fire("SubagentStart", agent_id="a1").context
    assert "marmot" in context and "leafnote add" not in context
