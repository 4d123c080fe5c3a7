"""Notes are read as people, editors and other agents save them."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from leafnote.memory.document import change_fields, read_document
from leafnote.memory.layer import Layer
from leafnote.memory.note import read_note
from leafnote.memory.places import Place
from leafnote.problem import Problem
from support.scratch import write

FORMS = Path(__file__).parent / "forms"
EXPECTED = json.loads((FORMS / "expected.json").read_bytes())
PLACE = Place("team", ".agent/memory", "/project")
DAY = date(2026, 7, 21)
FIELDS = "name: a\ndescription: Kept short\ncreated: 2026-07-21\n"


def note_from(text):
    return read_note(PLACE, "feedback/a.md", read_document(text))


def note_with(fields):
    return note_from(f"---\n{fields}\n---\n\nBody.\n")


def test_every_sample_form_is_read_or_named_and_none_is_rewritten(project):
    project.configure(feedback_days=36_500)
    for case in EXPECTED:
        shutil.copytree(FORMS / case, project.memory, dirs_exist_ok=True)
    before = {path: path.read_bytes() for path in project.notes()}
    listed = {note["name"]: note for note in project.json("list")}
    bodies = {note.file: note.body for note in Layer(project.project).notes}
    findings = project.json("doctor", check=False)["findings"]
    errors = {found["file"]: found["message"] for found in findings if found["level"] == "error"}
    for case, expected in EXPECTED.items():
        if "problem" in expected:
            assert expected["problem"] in errors.pop(f".agent/memory/{expected['file']}"), case
        else:
            note = listed[expected["read"]["name"]]
            assert {key: note[key] for key in expected["read"]} == expected["read"], case
            assert expected["body_has"] in bodies[expected["file"]], case
    project.turn("hello")
    assert not errors and {path: path.read_bytes() for path in project.notes()} == before


@pytest.mark.parametrize(
    "text",
    [
        f"---\n{FIELDS}---\nBody.".replace("\n", "\r"),
        f"--- \n{FIELDS}----\t\nBody.",
        f"---\n{FIELDS}...\nBody.",
        f"—\n{FIELDS}—\nBody.",
        f"\ufeff---\n{FIELDS}---\nBody.",
        f"{FIELDS}---\nBody.",
        f"---\n---\n{FIELDS}---\nBody.",
        f"# Title\n\n---\n{FIELDS}---\nBody.",
        f"<!-- generated -->\n---\n{FIELDS}---\nBody.",
        f"```markdown\n---\n{FIELDS}---\nBody.\n```",
        f"---\n# a comment\n\n{FIELDS}\n---\nBody.",
        f"---\n{FIELDS}---\nBody.".replace("\n", "\n    "),
        f"---\n{FIELDS}---\nBody.".replace(": ", " ： "),
        f"---\n{FIELDS}---\nBody.".replace("\ndescription", "\n description").replace("\ncreated", "\n\tcreated"),
        f"---\n{FIELDS}done?: yes\ndate (edited): today\n$schema: x\ncontent: y\n---\nBody.",
        '---\n{"Description": "Kept short",\n "created": "2026-07-21"}\n---\nBody.',
    ],
)
def test_the_frontmatter_is_found_however_it_is_laid_out(text):
    note = note_from(text)
    assert (note.description, note.created) == ("Kept short", DAY)
    assert "Body." in note.body and "Kept short" not in note.body


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("Only a line.\nAnd another.", "Only a line."),
        ("Intro.\n\n## Notes on C#\n", "Notes on C#"),
        ("# Closed ##\n", "Closed"),
        ("---\n\n---\nAfter an empty frontmatter.", "After an empty frontmatter."),
        ("---\nBetween two rules.\n---\n", "Between two rules."),
        ("<!-- draft -->\nAfter a comment.", "After a comment."),
        ("Run this:\n```sh\n# no heading\n```", "Run this:"),
        ("Type: a setext heading\n---\n", "Type: a setext heading"),
        ("", ""),
    ],
)
def test_a_note_with_no_description_is_described_by_its_body(text, description):
    assert note_from(text).description == description


@pytest.mark.parametrize(
    ("written", "description"),
    [
        ("'it's late'", "it's late"),
        ("'it''s late'  # sic", "it's late"),
        ('"a" or "b"', '"a" or "b"'),
        ('"\\u4f60\\u597d"', "你好"),
        ('"C:\\new\\table"', "C:\\new\\table"),
        ("[WIP] {braces} & *stars*", "[WIP] {braces} & *stars*"),
        ("> 5 retries is too many", "> 5 retries is too many"),
        ("|-\n  one\n\n  type: two", "one type: two"),
        ("\n  on the next line\n  Note: and on", "on the next line Note: and on"),
        ("wrapped by\nan editor", "wrapped by an editor"),
        ('"quoted and\n  type: wrapped"', "quoted and type: wrapped"),
        ("no", "no"),
    ],
)
def test_a_description_is_the_text_that_was_meant(written, description):
    assert note_with(f"description: {written}\ntags: [x]").description == description


@pytest.mark.parametrize(
    "written",
    [
        "a b",
        "#a #b",
        "#a, #b",
        "a, #b",
        "[#a, #b]",
        "[a, b,]  # two",
        "a; b # two",
        "【a，b】",
        "[“a”， “b”]",
        '"a, b"',
        "[\n  a,\n  b\n]",
        "\n- a\n- b",
        '\n  - "#a"\n  # not c\n  - b # last',
        "\n  - a\n   - b",
        "\n* a\n* b",
        "# two of them\n\t- a\n\t- b",
    ],
)
def test_tags_in_any_spelling(written):
    assert note_with(f"tags: {written}\nsource: user").tags == ["a", "b"]


@pytest.mark.parametrize("written", ["", "~", "null", '""', "# to do"])
def test_an_empty_field_is_a_missing_one(written):
    note = note_with(f"tags: {written}\ncreated: {written}\nexpires: {written}")
    assert (note.tags, note.created, note.expires, note.doubts) == ([], None, None, [])


def test_patterns_and_cues_keep_their_punctuation():
    note = note_with("metadata:\n  paths: [*.py, src/**]\n  commands: git push -f; true\n  cues: ticket #48, C#")
    assert (note.paths, note.commands, note.cues) == (["*.py", "src/**"], ["git push -f; true"], ["ticket #48", "C#"])


@pytest.mark.parametrize(
    "written",
    [
        *("2026.7.21", "20260721", "２０２６－０７－２１", "2026 年 7 月 21 号", "'2026-07-21 23:59:00 +0800'"),
        *("21/07/2026", "7/21/2026", "21.07.2026", "21 Jul 2026", "Tuesday, July 21st 2026", '"[[2026-07-21]]"'),
        *("Tue Jul 21 2026 09:00:00 GMT+0800 (China Standard Time)", "2026-07-21 #moved"),
    ],
)
def test_dates_in_any_spelling(written):
    assert note_with(f"created: {written}").created == DAY


@pytest.mark.parametrize(
    ("written", "key"),
    [
        *((written, "ambiguous_date") for written in ("03/04/2026", "21/07/26", "July 2026", "July 21", "90")),
        *((written, "not_a_date") for written in ("2026-02-30", "soon", "90 days", "1784592000000")),
    ],
)
def test_a_doubtful_date_is_never_guessed(written, key):
    note = note_with(f"created: 2020-01-01\nexpires: {written}")
    assert [doubt.key for doubt in note.doubts] == [key] and note.last_day(90) is None


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ("type: user\nType: project", "key_twice"),
        ("name: a\n\nA sentence that belongs to the body.", "not_a_field"),
        ("name: a\n**Why:** this is the body", "not_a_field"),
        ("a: &x [1, 2]\nb: [*x, *x]", "aliases"),
        ("a: " + "[" * 9 + "]" * 9, "too_deep"),
        ("".join(f"{' ' * depth}a:\n" for depth in range(20)), "too_deep"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(fields, key):
    with pytest.raises(Problem) as raised:
        note_with(fields)
    assert raised.value.key == key


@pytest.mark.parametrize(
    ("data", "key"),
    [(b"x" * 102_401, "too_large"), ("é".encode("cp1252"), "not_utf8"), ("text".encode("utf-16-le"), "not_utf8")],
    ids=["large", "cp1252", "utf-16"],
)
def test_an_unreadable_file_is_named_and_never_moved(project, data, key):
    path = write(project.memory / "feedback/odd.md", data)
    assert [problem.key for problem in Layer(project.project).problems()] == [key]
    assert "odd.md" in project.cli("archive", "odd", check=False).err
    assert project.json("add", "Another note", "--name", "odd")["name"] == "odd-2"
    assert path.read_bytes() == data


def test_a_note_of_100_kb_is_read(bare):
    write(bare.memory / "project/long.md", "word " * 20_480)
    assert len(Layer(bare.project).find("long").body) == 102_399


def test_a_secret_is_masked_as_it_is_read():
    note = note_with("description: The password is hunter2x9")
    assert note.secrets and "hunter2x9" not in note.text


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_rewrite_keeps_unknown_keys_comments_the_body_and_the_line_ends(newline):
    old = "---\n# mine\nExpires: 2026/1/1\ncontent: a: #b\nmetadata:\n    x: 010\n---\n\n    code\n\n---\nend  "
    new = old.replace("Expires: 2026/1/1", "expires: 2026-07-21").replace("010\n", "010\n    author: Li\n")
    changes = {"expires": DAY, "type": None, "metadata": {"author": "Li"}}
    assert change_fields(old.replace("\n", newline), changes) == new.replace("\n", newline)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Body", "---\ntype: user\n---\n\nBody"),
        ("---\n---\nBody", "---\ntype: user\n---\nBody"),
        ("---\nmetadata:\n  type: a\n---\n", "---\ntype: user\n---\n"),
        ("---\nmetadata: {Type: a, id: b}\n---\n", "---\nmetadata:\n  id: b\ntype: user\n---\n"),
        ("---\nmetadata: a remark\n---\n", "---\nmetadata:\n  earlier: a remark\ntype: user\n---\n"),
        ("---\ntype: a\nid: b\ntype: a\n---\n", "---\ntype: user\nid: b\n---\n"),
        ("---\n id: b\ntags:\n---\n", "---\n id: b\ntags:\ntype: user\n---\n"),
        ("# T\n---\nname: a\ntype: a\n---\n", "# T\n---\nname: a\ntype: user\n---\n"),
    ],
)
def test_a_field_is_set_in_any_layout(old, new):
    assert change_fields(old, {"metadata": {"type": None}, "type": "user"}) == new


def test_a_change_that_would_swallow_another_field_is_refused():
    with pytest.raises(Problem, match="uneven_fields"):
        change_fields("---\ntags:\nexpires: never\n  id: 1\n---\n", {"expires": None})
