import json
import os
import re
import subprocess

import pytest
from rich.cells import cell_len

from leafnote.commands.app import program
from leafnote.text.languages import BUNDLED
from leafnote.text.wording import Templates
from support.scratch import RULE, STRIPE, frontmatter, write


def commands(parent):
    return [parent, *(command for child in parent.subcommands() for command in commands(child))]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_command_and_parameter_has_help(language):
    every = commands(program(Templates(language, BUNDLED)))
    texts = [text for command in every for text in (command.summary, *dict(command.parameters()).values())]
    assert len(texts) > 100 and [text for text in texts if text.startswith("help.")] == []


def test_chinese_help_and_usage_errors_fit_a_narrow_terminal(project, monkeypatch):
    monkeypatch.setenv("LEAFNOTE_LANG", "zh")
    monkeypatch.setenv("COLUMNS", "50")
    said = project.cli("add", "--help").out
    assert said.startswith("用法") and "…" not in said and max(map(cell_len, said.splitlines())) <= 50
    assert "缺少 NAME" in project.cli("show", check=False).err
    assert "可选 user, feedback" in project.cli("add", "x", "--type", "memo", check=False).err


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "command",
    [
        ["list"],
        ["show", "stock-check"],
        ["search", "库存"],
        ["route", STRIPE],
        ["route", "--path", "a"],
        ["log"],
        ["tree"],
        ["status"],
        ["doctor"],
    ],
    ids=" ".join,
)
def test_reports_are_worded_and_have_json(shop, monkeypatch, command, language):
    monkeypatch.setenv("LEAFNOTE_LANG", language)
    shop.turn(f"{STRIPE}. {RULE}")
    said = shop.cli(*command).out
    assert said.strip() and not re.search(r"\b(cli|problems)\.\w", said)
    assert isinstance(shop.json(*command), dict | list)


def test_exit_codes_tell_bad_data_from_wrong_usage(shop):
    lines = (["show", "nothing"], ["show"], ["add", "x", "--type", "memo"], ["route"], ["nonsense"])
    assert [shop.cli(*line, check=False).code for line in lines] == [1, 2, 2, 2, 2]


def test_outside_a_project_the_next_step_is_init(bare):
    assert "leafnote init" in bare.cli("list", check=False).err


def test_a_mistyped_name_gets_a_suggestion(shop):
    assert "Did you mean stripe-webhooks" in shop.cli("archive", "stripe-webhoks", check=False).err
    assert "Did you mean money/payments" in shop.cli("assign", "stock-check", "money/payment", check=False).err


def test_tables_line_up_in_chinese(shop):
    shop.note("排班规则", "正文。", description="DESCRIPTION")
    shop.note("ascii", "Body.", description="DESCRIPTION")
    lines = [line for line in shop.cli("list").out.splitlines() if "DESCRIPTION" in line]
    assert len(lines) == 2 and len({cell_len(line.partition("DESCRIPTION")[0]) for line in lines}) == 1


def test_text_is_never_markup_or_a_terminal_command(shop):
    text = "[/bold] :smile: {{ 6 * 7 }} \x1b[2J"
    write(shop.memory / "project/markup.md", f"{text} stripe webhooks")
    shop.prompt(text)
    for command in (["show", "markup"], ["list"], ["search", "stripe"], ["log"], ["show", text]):
        said = shop.cli(*command, check=False).text
        assert "[/bold] :smile: {{ 6 * 7 }}" in said and "\x1b" not in said


def test_no_color_turns_colours_off(shop):
    def colours(**env):
        return re.findall(
            r"\x1b\[[\d;]*3\dm",
            shop.process("tree", env={**os.environ, "FORCE_COLOR": "1", "TERM": "xterm", **env}).out,
        )

    assert colours(NO_COLOR="") and not colours(NO_COLOR="1")


@pytest.mark.parametrize(("words", "completed"), [("show str", "stripe-webhooks"), ("leaf core mon", "money/payments")])
def test_the_shell_completes_names(shop, words, completed):
    request = {
        "_LEAFNOTE_COMPLETE": "complete_bash",
        "COMP_WORDS": f"leafnote {words}",
        "COMP_CWORD": str(len(words.split())),
    }
    done = subprocess.run(
        ["leafnote"], cwd=shop.root, env=os.environ | request, capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == [completed]


def test_route_says_why_each_note_was_or_was_not_sent(shop):
    report = shop.json("route", STRIPE)
    [best, *_] = report["notes"]
    assert (best["name"], best["form"], best["leaf"]) == ("stripe-webhooks", "whole", "money/payments")
    assert "webhook" in best["matched"] and report["terms"]["webhook"] > 0 and "the" not in report["terms"]
    shop.configure(prompt_budget=10)
    assert "no room in prompt_budget" in shop.cli("route", STRIPE).out


def test_search_finds_core_notes_and_on_request_archived_ones(shop):
    shop.cli("archive", "stripe-webhooks")
    assert [row["name"] for row in shop.json("search", "marmot", "ocelot")] == ["short-answers"]
    assert [(row["name"], row["archived"]) for row in shop.json("search", "ocelot", "--archived")] == [
        ("stripe-webhooks", True)
    ]


def test_eval_scores_what_the_hook_would_send(shop, tmp_path):
    cases = [{"prompt": STRIPE, "expect": ["stripe-webhooks"]}, {"prompt": "hello", "expect": ["stock-check"]}]
    report = shop.json("eval", write(tmp_path / "cases.jsonl", "\n".join(map(json.dumps, cases))))
    assert (report["summary"]["whole"], report["summary"]["precision"]) == (0.5, 1)
    assert report["cases"][0].keys() == {"prompt", "whole", "pointers", "ranked"}


def test_log_shows_what_a_prompt_was_given_why_and_its_size(shop):
    context = shop.ask(STRIPE)
    entry = shop.json("log")[-1]
    assert (entry["subject"], entry["characters"]) == (STRIPE, len(context))
    assert [(given["name"], given["form"]) for given in entry["given"]] == [
        ("stripe-webhooks", "whole"),
        ("money/payments", "leaf"),
    ]


def test_status_shows_what_needs_attention_and_whether_hooks_fire(shop):
    shop.note("soon", "Body.", "feedback", age=85, source="auto", metadata={"cues": ["x"]})
    assert "have not fired" in shop.cli("status").out
    context = shop.start().context
    report = shop.json("status")
    team, private = report["layers"]
    assert private["folder"] == shop.private.as_posix()
    assert team["caps"]["project"] == {"count": 2, "cap": 20} and report["start"]["characters"] == len(context)
    assert [note["name"] for note in report["expiring"]] == report["awaiting_review"] == ["soon"]
    assert "soon" not in report["without_cues"] and list(report["fired"]) == ["claude SessionStart"]


def test_a_long_compile_shows_a_progress_bar(shop, monkeypatch):
    monkeypatch.setattr("leafnote.cache.entries.SECONDS_PER_BATCH", 4)
    ticks = iter(range(10**6))
    monkeypatch.setattr("leafnote.cache.entries.time.monotonic", lambda: 3 * next(ticks))
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "Compiling notes" in shop.cli("search", "stripe").err


def test_the_guides_are_printed_in_the_users_language(project, monkeypatch):
    assert "--command" in project.cli("guide", "remember").out
    monkeypatch.setenv("LEAFNOTE_LANG", "zh")
    assert "主题树" in project.cli("guide", "grow-tree").out


def test_a_replacement_inherits_what_it_is_not_given(project):
    project.cli("add", "Use yarn.", "--name", "tool", "--type", "project", "--cue", "lockfile", "--command", "npm ci")
    note = project.json("add", "Use pnpm.", "--replace", "tool", "--cue", "dependency, 依赖")
    assert frontmatter(project.root / note["path"])["metadata"] == {
        "cues": ["dependency", "依赖"],
        "commands": ["npm ci"],
    }
    assert (note["type"], note["expires"]) == ("project", None)


def test_an_unknown_language_stops_archiving_and_a_faulty_text_is_named(project):
    project.configure(language="xx", caps={"feedback": 1})
    for text in ("Payouts run on Mondays.", "Invoices are numbered."):
        project.cli("add", text)
    write(project.memory / "templates/en/cli.yaml", "added: '{% for a in path %}{% endfor %}'")
    said = project.cli("doctor", check=False).out
    assert len(project.notes()) == 2 and "language: xx" in said and "cli.yaml (added)" in said


def test_a_hand_written_index_entry_comes_back_with_its_note(shop):
    shop.start()
    entry = "- [Webhooks!](project/stripe-webhooks.md) — before touching billing\n  Ask the payments team.\n"
    write(shop.memory / "MEMORY.md", re.sub(r"- \[stripe.*\n", entry, shop.index()))
    shop.cli("archive", "stripe-webhooks")
    assert "billing" not in shop.index()
    shop.cli("restore", "stripe-webhooks")
    assert entry in shop.index() and os.listdir(shop.memory / "project/_archive") == []


def test_ones_own_preference_never_pushes_out_a_teammates(project):
    project.configure(caps={"user": 1})
    project.note("theirs", "Likes tabs.", "user", age=9, metadata={"author": "teammate"})
    for name in ("first", "second"):
        project.cli("add", f"The {name} preference.", "--type", "user", "--name", name, "--layer", "team")
    assert project.names() == ["second", "theirs"]
