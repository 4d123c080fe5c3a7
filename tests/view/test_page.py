"""The file that `leafnote view` writes."""

import html
import json
import os
import re
from pathlib import Path

import pytest

from leafnote.cache.opening import contents_at
from leafnote.commands.view.page import SCRIPTS, SLOTS, SOURCES, as_html, write_page
from leafnote.problem import Problem
from leafnote.system.disk import bundled
from leafnote.text.wording import read_catalog
from support.scratch import STRIPE, Scratch, read, write


def page_of(scratch):
    return read(Path(scratch.json("view")["path"]))


def embedded(page, name):
    return json.loads(re.search(f'<script id="{name}" type="application/json">(.*?)</script>', page)[1])


def notes_of(scratch):
    return {note["name"]: note for note in embedded(page_of(scratch), "memory")["notes"]}


def catalog(language):
    return read_catalog(f"{bundled('templates')}/{language}/view.yaml")


def test_the_page_goes_to_the_users_cache_folder(shop):
    shop.commit()
    assert Path(shop.json("view")["path"]) == shop.cache_folder / "view.html"
    assert not shop.git("status", "--porcelain")


def test_output_names_another_file(shop):
    shop.cli("view", "--output", "out/memory.html")
    assert "ocelot" in read(shop.root / "out/memory.html")


def test_an_output_that_cannot_be_written_is_named(shop):
    (shop.root / "taken").mkdir()
    done = shop.cli("view", "--output", "taken", check=False)
    assert done.code == 1 and "taken" in done.text


def test_a_tree_alone_needs_an_output_and_gets_no_memory_folder(bare, tmp_path):
    bare.tree({"money/payments": "Refunds."}, {}, at=bare.root / "memory/v3/data")
    templates = contents_at(bare.root).templates
    with pytest.raises(Problem) as raised:
        write_page(bare.project, templates, None)
    assert raised.value.key == "no_memory"
    assert "Refunds." in read(Path(write_page(bare.project, templates, str(tmp_path.resolve() / "page.html"))))
    assert not (bare.root / ".agent").exists()


def test_the_policy_allows_no_source_but_the_page(shop):
    page = page_of(shop)
    policy = re.search('Content-Security-Policy" content="(.*?)"', page)[1].replace("&#39;", "'")
    assert policy.startswith("default-src 'none';") and "unsafe" not in policy
    assert not re.search(r"https?:|src=|url\(|@import", page)


def test_the_page_names_no_folder_of_this_machine(shop, tmp_path, monkeypatch):
    shop.tree({"team/shared": "Shared."}, {}, at=tmp_path / "workspace/memory/v3/data")
    monkeypatch.setenv("LEAFNOTE_WORKSPACE", str(tmp_path / "workspace"))
    page = page_of(shop)
    assert "team/shared" in page and tmp_path.name not in page


def test_a_note_cannot_end_its_script_element_or_run_as_a_template(shop):
    text = "</script><!-- <b>{{ 6 * 7 }}"
    shop.note("markup", text)
    assert text not in page_of(shop) and notes_of(shop)["markup"]["body"] == text


@pytest.mark.parametrize(
    "text",
    [
        "Edit __init__.py, __main__.py, _private_ and __all__",
        "Lint src/*.py and tests/*.py, *.js and *.ts, *test* and *_test.go or test_*",
        "Match **/*.ts, src/**/fixtures/** and **/dist/**, or docs/** and lib/**",
        "Call f(*args, **kwargs), then g(**a) and h(**b)",
        "It is 2*3*4, 2**3 + 4**5 or (a)**2 + (b)**2",
        'Write "**" or "**"',
        r"Open C:\Users\me\.config\_cache\*.log, \\server\share\$x and C:\[old]\#1",
        "The folder is C:\\build\\\nand no other",
        r"Match ^\d+\.\d+\(x\)$",
        "Write &amp; or &lt; or &#39; or &copy;",
        "Use List<String>, <std::vector> and <br>",
        "Call handlers[name]() and rows[0](x), as in [the guide](docs/guide.md)",
        "[key]: value",
        ">= 3.11\n>>> print(1)\n>out.txt",
        "* * * * * backup\n*/5 * * * * sync",
        "| step | command |\n|---|---|\n| count | ls | wc |",
        "在__init__.py里导出，匹配src/*.py和lib/*.py",
    ],
)
def test_text_that_only_looks_like_markdown_keeps_every_character(text):
    assert html.unescape(re.sub("</?p>|<br>", "", as_html(text))).strip() == text


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("Rule. **Why:** speed", "Rule. <strong>Why:</strong> speed"),
        ("规则。**原因：**太慢", "规则。<strong>原因：</strong>太慢"),
        ("**Never edit __init__.py or src/*.py.**", "<strong>Never edit __init__.py or src/*.py.</strong>"),
        ("**Match `a/**` only** or `**b**`", "<strong>Match <code>a/**</code> only</strong> or <code>**b**</code>"),
        ("[**Docs**](https://example.com/a_b_)", '<a href="https://example.com/a_b_"><strong>Docs</strong></a>'),
        ("<https://example.com>", '<a href="https://example.com">'),
        ("* **One**\n* two", "<li><strong>One</strong></li>"),
        ("1. one\n5. five", '<li value="5">five</li>'),
        ("~~Old~~ **new**", "<s>Old</s> <strong>new</strong>"),
        ("> Said so", "<blockquote>"),
        ("```\n>>> a[0]()\n```", "<code>&gt;&gt;&gt; a[0]()\n</code>"),
    ],
)
def test_real_markdown_is_rendered(text, part):
    assert part in as_html(text)


def test_a_secret_in_a_note_is_masked(shop):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    shop.note("leak", f"The token is {token}")
    assert token not in page_of(shop)


def test_recalls_and_the_days_left_are_given(shop):
    shop.note("soon", "A rule.", "feedback", age=87)
    shop.ask(STRIPE)
    notes = notes_of(shop)
    assert (notes["stripe-webhooks"]["recalls"], notes["stripe-webhooks"]["days_left"]) == (1, None)
    assert (notes["soon"]["recalls"], notes["soon"]["days_left"]) == (0, 3)


def test_a_project_can_change_the_wording(shop):
    write(shop.memory / "templates/en/view.yaml", "tree: Our <topics>\n")
    assert "Our &lt;topics&gt;</h2>" in page_of(shop)


def test_both_languages_have_the_same_keys_and_variables():
    english, chinese = (
        {key: set(re.findall(r"{{ (\w+) }}", text)) for key, text in catalog(language).items()}
        for language in ("en", "zh")
    )
    assert english == chinese
    assert set().union(*english.values()) == set(SLOTS)


def test_every_script_is_inlined_and_every_word_that_it_says_exists():
    scripts = list((SOURCES / "scripts").glob("*.js"))
    assert {path.stem for path in scripts} == set(SCRIPTS)
    said = {key for path in scripts for key in re.findall(r'say\("(\w+)"', read(path))}
    assert said | set(re.findall(r"words\.(\w+)", read(SOURCES / "page.html"))) <= set(catalog("en"))


def test_your_notes_stay_out_of_a_page_in_another_repository_and_from_other_users(project, tmp_path):
    project.note("landlord", "The landlord is an okapi.", layer="private")
    (site := Scratch(tmp_path / "site")).git("init", "-q")
    assert "left out" in project.cli("view", "-o", shared := site.root / "docs/memory.html").err
    project.cli("view", "-o", own := tmp_path / "memory.html")
    assert b"okapi" not in shared.read_bytes() and b"okapi" in own.read_bytes()
    assert os.name == "nt" or own.stat().st_mode & 0o077 == 0


def test_a_rule_file_that_git_ignores_stays_out_of_a_page_that_may_be_committed(project):
    write(project.root / "CLAUDE.md", "## Style\n\nTabs, says the marmot. See also @mine.md\n")
    write(project.root / "mine.md", "## Mine\n\nMy narwhal sandbox is at home.\n")
    write(project.root / ".gitignore", "mine.md\n")
    project.cli("view", "-o", page := project.root / "memory.html")
    assert b"marmot" in page.read_bytes() and b"narwhal" not in page.read_bytes() and "narwhal" in page_of(project)
