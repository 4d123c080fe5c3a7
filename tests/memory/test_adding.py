import os
import re
from datetime import date

import pytest

from leafnote.memory.schema import Frontmatter
from support.scratch import days_ago, frontmatter, read, write

SLUG = re.compile(r"[a-z0-9_][a-z0-9_-]{0,63}")
TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3


@pytest.fixture
def memory(bare):
    bare.tree({"people/user": "The user.", "money/payments": "Stripe, refunds."}, {}, core=["people/user"])
    return bare


def added(scratch, *arguments):
    return scratch.root / scratch.json("add", *arguments)["path"]


def test_a_note_is_written_in_the_strict_form(memory):
    options = ["--name", "PNPM, not npm", "--tag", "pnpm,tooling", "--cue", "lockfile", "--cue", "装依赖"]
    path = added(memory, "Use pnpm\r\nhere. **Why:** one lockfile.", *options, "--path", "*.json")
    assert read(path) == (
        f"---\nname: pnpm-not-npm\ndescription: Use pnpm here.\ntype: feedback\ncreated: {date.today()}\n"
        f"expires: {days_ago(-90)}\ntags: [pnpm, tooling]\nsource: agent\n"
        "metadata:\n  cues: [lockfile, 装依赖]\n  paths: ['*.json']\n---\n\nUse pnpm\nhere. **Why:** one lockfile.\n"
    )


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("Use pnpm.\n\n## Details\n\nMore.", "Use pnpm."),
        ("# Releases\nOn Mondays.", "Releases"),
        ("👩\u200d💻 writes the tests", "👩\u200d💻 writes the tests"),
        ("😀" * 150, "😀" * 99 + "…"),
        ("'" * 150, "'" * 98 + "…"),
    ],
    ids=range(5),
)
def test_the_description_is_the_opening_within_200_units_as_written(memory, text, description):
    assert frontmatter(added(memory, text))["description"] == description


@pytest.mark.parametrize("name", ["no", "2026-07-21", "CON", "README", "x" * 99, "Café", "订单导出", "привет"])
def test_names_and_tags_are_slugs_that_need_no_quotes(memory, name):
    path = added(memory, "Some text", "--name", name, "--tag", ",".join([name, *"abcdefghijk"]))
    fields = frontmatter(path)
    assert fields["name"] == path.stem and path.stem not in ("con", "readme") and "'" not in read(path)
    assert all(map(SLUG.fullmatch, [path.stem, *fields["tags"]])) and len(fields["tags"]) == 10


def test_chinese_text_gets_a_readable_name_in_any_locale(memory):
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    memory.process("add", "-", stdin="订单导出前先校验库存".encode(), env=ascii_locale)
    (name,) = memory.names()
    assert "export" in name and "订单导出前先校验库存" in memory.process("show", name, env=ascii_locale).out


def test_a_name_is_unique_across_types_letter_case_and_the_archive(memory):
    write(memory.memory / "user/Rule.md", "One.")
    write(memory.memory / "project/_archive/rule-2.md", "Two.")
    assert added(memory, "Three.", "--name", "rule").stem == "rule-3"


@pytest.mark.parametrize(
    ("arguments", "leaves"),
    [
        (["Refunds go through Stripe"], ["money/payments"]),
        (["Short answers", "--type", "user"], ["people/user"]),
        (["Zebras"], []),
        (["Zebras", "--leaf", "people/user", "--leaf", "money/payments"], ["money/payments", "people/user"]),
    ],
)
def test_a_note_gets_the_leaves_that_were_asked_for_or_the_best_one(memory, arguments, leaves):
    assert memory.json("add", *arguments)["leaves"] == leaves


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([" \n"], "nothing to save"),
        (["<private>all of it</private>"], "nothing to save"),
        (["x" * 200_000], "100 KB"),
        (["x " * 51_190], "100 KB"),
        (["<<<<<<< a\n=======\n>>>>>>> b"], "backticks"),
        (["Text", "--leaf", "money/payment"], "money/payments"),
        (["Text", "--replace", "gone"], "no note gone"),
        (["Text", "--evict", "fact"], "makes no room"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(memory, arguments, said):
    memory.note("fact", "Body.")
    done = memory.cli("add", *arguments, check=False)
    assert done.code == 1 and said in done.err and memory.names() == ["fact"]


@pytest.mark.parametrize(("options", "gone"), [([], "older"), (["--evict", "newer"], "newer")])
def test_over_a_cap_another_note_is_archived_and_named(memory, options, gone):
    memory.configure(caps={"project": 2})
    memory.note("older", "Body.", age=9)
    memory.note("newer", "Body.")
    said = memory.cli("add", "Third", "--type", "project", *options).out
    assert gone in said and (memory.memory / f"project/_archive/{gone}.md").exists()
    assert len(memory.names()) == 2 and gone not in memory.index()


def test_a_replacement_takes_the_old_notes_name_and_leaves_and_evicts_nothing(memory):
    memory.configure(caps={"feedback": 1})
    memory.cli("add", "Use npm", "--name", "manager", "--leaf", "money/payments")
    for text in ("Use yarn", "Use pnpm"):
        note = memory.json("add", text, "--name", "manager", "--replace", "manager")
        assert (note["name"], note["leaves"], note["evicted"]) == ("manager", ["money/payments"], [])
    archive = sorted((memory.memory / "feedback/_archive").iterdir())
    assert [frontmatter(path)["name"] for path in archive] == ["manager-2", "manager"]
    assert "Use pnpm" in memory.index() and "Use yarn" not in memory.index()


def test_a_near_duplicate_is_pointed_out_and_a_negation_is_none(memory):
    memory.cli("add", "Always run the linter before you commit", "--name", "lint")
    assert memory.json("add", "Never run the linter before you commit")["same"] == []
    assert memory.json("add", "Run the linter before each commit")["same"] == ["lint"]


@pytest.mark.parametrize(
    "fact",
    [
        "Our password policy is NIST800-63B compliant.",
        "Password hashing moved to libsodium23 in March.",
        "The token service runs on k8s-prod-01 behind OAuth2.",
        "Rotate the API key with rotate2026.sh each quarter.",
        "密码策略是 NIST800-63B，每年复审。",
    ],
)
def test_a_fact_about_secrets_is_saved_as_it_was_given(memory, fact):
    note = memory.json("add", fact)
    assert not note["masked"] and memory.json("show", note["name"])["body"] == note["description"] == fact


@pytest.mark.parametrize(
    "cue",
    [
        "[ERROR] Failed to bind [8080]",
        "[8080]",
        "error: could not connect, retrying",
        '"could not connect, retrying"',
        "'lock' held, try later",
        "expected (int, str)",
        "错误：连接失败，请重试",
    ],
)
def test_a_message_is_one_cue_as_it_was_given(memory, cue):
    name = memory.json("add", "Stop the old server.", "--cue", cue, "--cue", "port, socket，端口")["name"]
    assert memory.json("show", name)["cues"] == [cue, "port", "socket", "端口"]


@pytest.mark.parametrize("layer", ["team", "private", "personal"])
@pytest.mark.parametrize(
    "options",
    [
        ["--type", "user", "--always"],
        ["--type", "project", "--expires", "2999-01-01", "--name", "404", "--tag", "2026,true,库存"],
        ["--type", "reference", "--description", "2026-07-21", "--cue", "1", "--path", "1.0", "--command", "true"],
        ["--expires", "permanent", "--name", "x" * 99, "--description", "😀" * 300],
        ["--replace", "old"],
    ],
    ids=lambda options: options[1],
)
def test_what_add_writes_is_valid_by_the_schema(memory, layer, options):
    memory.note("old", "Body.", layer=layer, metadata={"always": "yes", "cues": "1, no", "paths": "*.py"})
    Frontmatter.model_validate(frontmatter(added(memory, "🎉", "--layer", layer, *options)), strict=True)


@pytest.mark.parametrize("option", ["--name", "--description", "--tag", "--cue", "--path", "--command", None])
def test_a_secret_in_any_field_reaches_no_file(memory, option):
    assert memory.json("add", *(["Deploy", option, f"gh {TOKEN}"] if option else [f"Deploy with {TOKEN}"]))["masked"]
    for path in filter(os.path.isfile, memory.memory.rglob("*")):
        assert TOKEN[4:16].lower().encode() not in (path.read_bytes() + os.fsencode(path)).lower()


def test_unreadable_assignments_are_left_alone(memory):
    path = write(memory.data / "assignments.json", '{"a": [')
    assert memory.json("add", "Refunds go through Stripe")["leaves"] == []
    assert memory.cli("add", "Text", "--leaf", "people/user", check=False).code == 1
    assert read(path) == '{"a": [' and len(memory.names()) == 1
