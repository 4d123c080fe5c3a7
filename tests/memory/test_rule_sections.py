import pytest

from leafnote.memory.rule_files import imports_of
from leafnote.memory.rule_sections import LONGEST_SECTION, read_rule_file
from leafnote.problem import Problem
from support.scratch import write

GUIDE = """Read this first.

# Guide

## Webhooks
They arrive twice.

### Examples
```sh
# not a heading
make replay
```

---

发布 流程
--------
先打标签。
"""


def sections(text):
    return read_rule_file("AGENTS.md", text).sections


def slugs(text):
    return {section.body: section.slug for section in sections(text)}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_split_at_the_headings_that_have_text(newline):
    assert [vars(section) for section in sections(GUIDE.replace("\n", newline))] == [
        {"heading": "", "trail": [], "slug": "opening", "body": "Read this first."},
        {"heading": "Webhooks", "trail": ["Guide"], "slug": "webhooks", "body": "They arrive twice."},
        {
            "heading": "Examples",
            "trail": ["Guide", "Webhooks"],
            "slug": "webhooks-examples",
            "body": "```sh\n# not a heading\nmake replay\n```",
        },
        {"heading": "发布 流程", "trail": ["Guide"], "slug": "发布-流程", "body": "先打标签。"},
    ]


def test_no_break_spaces_from_a_web_page_hide_no_heading():
    assert sections(GUIDE.replace(" ", "\u00a0")) == sections(GUIDE)


def test_an_edit_elsewhere_changes_no_slug():
    edited = GUIDE.replace("# Guide\n", "# Handbook\n\n## Queues\nAck late.\n\n### Examples\nSee the worker.\n")
    assert slugs(GUIDE).items() <= slugs(edited).items()


def test_slugs_are_unique():
    assert list(slugs("## A\none\n## A\ntwo\n## A 2\nthree\n## 🚀\nfour\n").values()) == ["a", "a--2", "a-2", "opening"]


@pytest.mark.parametrize(
    "text",
    ["", "@AGENTS.md\n", "# Rules\n\n- @docs/a.md\n- @docs/b.md\n", "# Rules\n\n---\n", "<!--\n# Old\nGone.\n-->"],
)
def test_a_file_that_says_nothing_has_no_sections(text):
    assert sections(text) == []


def test_a_sentence_above_a_rule_is_not_lost_as_a_heading():
    [section] = sections("## Git\nNever force a push.\n---\n## Empty\n")
    assert section.heading == "Git" and "Never force a push." in section.body


@pytest.mark.parametrize("form", ["Rule {} holds.\n\n", "- Rule {} holds.\n", "Rule {} holds.\n"])
def test_a_long_section_is_split_and_loses_nothing(form):
    text = "".join(map(form.format, range(400)))
    parts = sections(text)
    assert all(len(part.body) <= LONGEST_SECTION and part.body.endswith("holds.") for part in parts)
    assert " ".join(part.body for part in parts).split() == text.split()
    assert len({part.slug for part in parts}) == len(parts) > 1


def test_a_long_code_block_stays_whole_and_with_the_line_that_leads_to_it():
    text = "Run this:\n\n```sh\n" + "make one\n\n" * 400 + "```"
    assert [section.body for section in sections(text)] == [text]


@pytest.mark.parametrize(
    ("fields", "globs"),
    [
        ("globs: *.ts,*.tsx", ["*.ts", "*.tsx"]),
        ("globs: src/**/*.{ts,tsx}, docs/**", ["src/**/*.{ts,tsx}", "docs/**"]),
        ("globs: {app,lib}/**", ["{app,lib}/**"]),
        ('globs: ["*.{ts,tsx}", "a/**,b/**"]', ["*.{ts,tsx}", "a/**", "b/**"]),
        ("globs: [*.ts, src/*.{c,h}]", ["*.ts", "src/*.{c,h}"]),
        ('globs: "*.ts", "*.go"', ["*.ts", "*.go"]),
        ('paths:\n  - *.ts\n  - "app/[id]/**"  # Routes.', ["*.ts", "app/[id]/**"]),
        ("applyTo: '**/*.py, **/*.go'", ["**/*.py", "**/*.go"]),
        ("description:\nglobs:\nalwaysApply:", []),
        ("globs: []", []),
    ],
)
@pytest.mark.parametrize("above", ["", "<!-- Generated. -->\n"])
def test_globs_are_read_in_every_form(fields, globs, above):
    rules = read_rule_file("a.mdc", f"{above}---\n{fields}\n---\nBe strict.\n")
    assert (rules.globs, rules.always, [section.body for section in rules.sections]) == (globs, False, ["Be strict."])


def test_the_description_and_the_switch_are_read():
    rules = read_rule_file("a.mdc", "---\ndescription: Types: be strict\nalwaysApply: true\n---\nText.")
    assert (rules.description, rules.always) == ("Types: be strict", True)


def test_imports_in_code_and_comments_do_not_count(plain):
    text = "See @docs/git.md. 详见 @../说明.md。\n\n"
    text += "Ask a@b.org, not `x @c.md` <!-- @d.md -->\n\n```\n@e.md\n```\n\n- @my\\ f.md"
    imported = ["web/docs/git.md", "说明.md", "web/my f.md"]
    for file in (*imported, *(f"web/{name}" for name in ("b.org", "c.md", "d.md", "e.md"))):
        write(plain.root / file, "Text.")
    write(plain.root / "web/CLAUDE.md", text)
    assert list(imports_of(str(plain.root), ["web/CLAUDE.md"])) == imported


def test_secrets_are_masked_everywhere():
    secret = "password=Zq7xK2mP9wLr"
    rules = read_rule_file("a.mdc", f"---\ndescription: Use {secret}\n---\n# Use {secret}\nLog in with {secret}\n")
    assert rules.sections and "zq7x" not in repr(rules).lower()


def test_a_file_that_cannot_be_read_is_named():
    with pytest.raises(Problem) as raised:
        read_rule_file("web/AGENTS.md", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n")
    assert (raised.value.key, raised.value.values["file"]) == ("conflict", "web/AGENTS.md")
