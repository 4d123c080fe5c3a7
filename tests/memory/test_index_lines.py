"""`MEMORY.md` follows the notes, and the rest of it is the user's."""

import pytest

from leafnote.memory.config import Config
from leafnote.memory.index import Index
from leafnote.memory.note import Note, name_and_type
from leafnote.memory.places import Place
from support.scratch import read, write


def note_at(file, description, body="", **fields):
    name, note_type = name_and_type(file)
    place = Place("team", ".agent/memory", "/project")
    return Note(place, file, name, note_type, description, body, **fields)


A, B = note_at("user/a.md", "first"), note_at("user/b-c.md", "second")
LINE_A, LINE_B = "- [a](user/a.md) — first\n", "- [b c](user/b-c.md) — second\n"
REST = "\n## feedback (0/30)\n\n## project (0/20)\n\n## reference (0/50)\n"


def synced(text, *notes):
    index = Index(text)
    index.sync(notes, Config().cap)
    return str(index)


def test_an_empty_index_gets_four_sections_and_a_line_for_each_note():
    assert synced("", A, B) == f"## user (2/10)\n\n{LINE_A}{LINE_B}{REST}"


@pytest.mark.parametrize(
    "line",
    [
        "- [My own title](user/a.md) — my own words <!-- and a comment -->",
        "* **Style**: [A](./user/a.md#why)",
        "1. [A](<.agent/memory/user/a.md>)",
        "[A](User\\A.MD): first",
        "- 【甲】（user/a.md）——第一",
        "- [A](user/a.md) — unlike [B](user/gone.md)",
    ],
)
def test_a_hand_written_entry_counts_and_is_kept(line):
    text = f"## user (1/10)\n\n{line}\n{REST}"
    assert synced(text, A) == text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## User", "## user (0/10)"),
        ("### **users**（3／10）", "### user (0/10)"),
        ("## user (3) — what I like <!-- keep -->", "## user (0/10) — what I like <!-- keep -->"),
    ],
)
def test_a_heading_is_recounted_in_place(old, new):
    assert synced(f"{old}\n{REST}") == f"{new}\n{REST}"


@pytest.mark.parametrize(
    "aside",
    [
        "<!--\n## user\n- [a](user/a.md)\n-->\n",
        "```\n## user\n- [a](user/a.md)\n```\n",
        "- Read [a](user/a.md) and [b](user/b-c.md) before a release.\n",
        "An unclosed <!-- comment, and\n```\nan unclosed fence.\n",
    ],
)
def test_comments_examples_and_prose_are_no_entries(aside):
    text = synced(f"{aside}\n## user (0/10)\n{REST}", A)
    assert text == f"{aside}\n## user (1/10)\n\n{LINE_A}{REST}"
    index = Index(text)
    index.remove({A.file})
    assert str(index) == f"{aside}\n## user (1/10)\n{REST}"


@pytest.mark.parametrize("tail", ["  more about it\n", "  <!-- a\nlong comment -->\n"])
def test_a_new_line_follows_all_of_the_last_entry(tail):
    before, after = f"## user (2/10)\n{LINE_A}{tail}", f"Closing prose.\n{REST}"
    assert synced(before + after, A, B) == before + LINE_B + after


@pytest.mark.parametrize(
    ("entry", "left"),
    [(f"{LINE_B}  wrapped words\n", ""), ("- [b](user/B-C.md) <!-- a\nb -->\n", "<!-- a\nb -->\n")],
)
def test_a_removed_entry_leaves_nothing_that_reads_as_part_of_another(entry, left):
    index = Index(f"## user\n{LINE_A}{entry}Prose.\n")
    index.remove({B.file})
    assert str(index) == f"## user\n{LINE_A}{left}Prose.\n"


@pytest.mark.parametrize("name", ["a b (1)", "100%41", "甲.md）乙】", "[x]#<y>", " " * 200, "n" * 64])
@pytest.mark.parametrize("description", ["长" * 300, "<!-- [x](user/z.md) -->", ""], ids=["long", "markup", "none"])
def test_any_note_is_listed_once(name, description):
    note = note_at(f"user/{name}.md", description, "")
    text = synced("Never closed: <!--\n", note)
    assert Index(text).files() == [note.file] and synced(text, note) == text


def test_a_generated_line_has_at_most_200_characters():
    assert max(map(len, synced("", note_at(f"user/{'n' * 64}.md", "long" * 60, "")).split("\n"))) == 200


def test_a_write_changes_only_the_count_and_its_own_line(project):
    path = project.memory / "MEMORY.md"
    old = (read(path) + "\n- [Theirs](project/untracked.md) — soon\n\nAsk first.\n").replace("\n", "\r\n")
    write(path, old)
    project.cli("add", "Tabs", "--type", "user", "--name", "tabs", "--layer", "team")
    assert read(path) == old.replace("(0/10)\r\n", "(1/10)\r\n\r\n- [tabs](user/tabs.md) — Tabs\r\n")
    project.cli("forget", "tabs")
    assert read(path) == old


def test_a_generated_line_follows_an_edited_description(project):
    project.note("queue", "Body.", description="Old words")
    project.turn("hello")
    project.note("queue", "Body.", description="New words")
    project.turn("hello")
    assert "— New words" in project.index() and "Old words" not in project.index()


def test_an_unreadable_index_is_never_rewritten(project):
    path = write(project.memory / "MEMORY.md", "# 记忆\n".encode("gb18030"))
    project.cli("add", "A note")
    assert project.cli("doctor", "--fix", check=False).code == 1
    assert path.read_bytes() == "# 记忆\n".encode("gb18030")
