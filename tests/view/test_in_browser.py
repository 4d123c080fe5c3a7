"""The page in Chromium. The `view` fixture also holds each test to no request and no console message."""

import shutil
import subprocess

import pytest

from leafnote.cache.opening import contents_at
from leafnote.capture import inbox
from leafnote.commands.view.content import content
from leafnote.commands.view.page import render
from leafnote.memory.new_note import NewNote
from leafnote.memory.state import State
from support.scratch import STRIPE, days_ago, write

LABELS = {
    "people/user": "Who the user is.",
    "money/payments": "Stripe webhooks, refunds, chargebacks and payouts.",
    "money/payments/cards/europe": "Strong customer authentication.",
    "ops/warehouse": "仓库、库存、订单导出、盘点与补货。",
    "misc": "Odds and ends.",
}
DEEP_RULES = ".cursor/rules/payments/gateway/card-networks/settlement.mdc"
needs_shell = pytest.mark.skipif(not shutil.which("sh"), reason="there is no POSIX shell")
MEMBERS = {
    "short-answers": ["people/user"],
    "stripe-webhooks": ["money/payments"],
    "stock-check": ["ops/warehouse"],
    "refund-restocks": ["money/payments", "ops/warehouse"],
}


@pytest.fixture
def grove(shop):
    """The shop, with a deep leaf, a leaf without a domain, and notes that are multi-homed, unassigned and archived."""
    metadata = {"cues": ["退货", "returns"], "paths": ["src/refunds/**"], "commands": ["make refund"]}
    shop.note("refund-restocks", "Line one.\n  Line two, tapir.", "feedback", age=85, metadata=metadata)
    shop.note("stray", "In no leaf.", "reference")
    shop.note("old-rule", "Once true, dodo.")
    shop.cli("archive", "old-rule")
    shop.tree(LABELS, MEMBERS, core=["people/user"])
    return shop


@pytest.fixture
def grove_page(request, written_once):
    """For the tests that change nothing in the grove."""
    return written_once("grove", lambda: request.getfixturevalue("grove"))


@pytest.fixture
def layered(request, written_once, tmp_path):
    return written_once("layered", lambda: with_every_state(request.getfixturevalue("grove"), tmp_path))


def with_every_state(grove, tmp_path):
    """A page with every layer, and a note in every state."""
    shown = content(grove.project)
    notes = {note["name"]: note for note in shown["notes"]}
    notes["stripe-webhooks"]["gone"] = [{"path": "old/hook.py", "now": "new/hook.py"}, {"path": "a.py", "now": ""}]
    notes["stock-check"]["contradicted_by"] = "refund-restocks"
    stray, rule = notes["stray"], "AGENTS.md#releases"
    shown["notes"] += [
        {**stray, "layer": "private", "body": "Mine alone, numbat."},
        {**stray, "name": "tabs", "layer": "personal", "muted": True},
        {**stray, "name": rule, "layer": "rules", "type": "rule", "body": "Tag it, numbat."},
    ]
    shown["caps"].append({"layer": "private", "type": "reference", "count": 1, "cap": 7})
    return write(tmp_path / "layered.html", render(shown, contents_at(grove.root).templates))


@pytest.fixture
def busy(request, written_once):
    return written_once("busy", lambda: after_some_use(request.getfixturevalue("shop")))


def after_some_use(shop):
    """By real commands: a name in two layers, a standing note, a full cap, a deep rule file and two candidates."""
    shop.configure(caps={"reference": 1})
    for text, name, *options in [
        ("Stripe webhooks reach my tunnel twice.", "stripe-webhooks", "--layer", "private"),
        ("My tunnel is on port 4040.", "tunnel", "--layer", "private"),
        ("Indent with tabs.", "tabs", "--layer", "personal"),
        ("Ask before you push.", "ask-first", "--always"),
        ("The wiki is at the old address, dodo.", "retired", "--type", "reference"),
    ]:
        shop.cli("add", text, "--name", name, *options)
    shop.cli("archive", "retired")
    shop.cli("add", "Grafana shows the latency, dodo.", "--name", "grafana", "--type", "reference")
    shop.cli("add", "Sentry has the crashes.", "--name", "sentry", "--type", "reference")
    shop.note("script", f"```\n{'x' * 80}\n```\n\n" + "A line.\n\n" * 99)
    write(shop.root / DEEP_RULES, "## Releases\n\nSign each release tarball with the hardware key.\n")
    offer(shop, "I run the dev server myself, <b>quoll</b>.", "Never squash.")
    shop.cli("list")
    for prompt in (STRIPE, "sign the release tarball with the hardware key"):
        shop.ask(prompt)
    return shop


def offer(scratch, *said):
    with State(scratch.project) as state:
        for text in said:
            inbox.offer(state, inbox.Candidate(NewNote(text), 2, 0))


def run_in_shell(scratch, command):
    done = subprocess.run(["sh", "-c", command], cwd=scratch.root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def chip(page, name):
    return page.locator("#tree .chip", has_text=name)


def leaf(page, path):
    return page.locator(f'#tree .node[title="{path}"]')


def notes_under(page, path):
    return texts(page, f'.row:has(> [title="{path}"]) .chip')


def focused(page):
    return page.evaluate("document.activeElement.id || document.activeElement.textContent")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return focused(page)


def found(page, words):
    page.fill("#search", words)
    return texts(page, "#results .name")


def is_dark(page):
    return int(page.evaluate(r"getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]")) < 128


def overflows(page, selector):
    return page.locator(selector).evaluate("node => node.scrollWidth > node.clientWidth")


def tie_joins(page, first, second):
    """Whether the lit tie starts at the right edge of one element and ends at that of the other."""
    ends = page.locator(".tie.lit").evaluate("""tie => [0, tie.getTotalLength()].flatMap(length => {
        const point = tie.getPointAtLength(length).matrixTransform(tie.getScreenCTM());
        return [point.x, point.y];
    })""")
    boxes = first.bounding_box(), second.bounding_box()
    edges = [value for box in boxes for value in (box["x"] + box["width"], box["y"] + box["height"] / 2)]
    return ends == pytest.approx(edges, abs=1)


def test_the_tree_has_its_domains_leaves_and_notes(grove_page, view):
    page = view(grove_page)
    assert texts(page, ".domain > .node") == ["misc", "money", "ops", "people", "unassigned"]
    assert notes_under(page, "money/payments") == ["stripe-webhooks", "refund-restocks"]
    assert texts(page, ".loose .chip") == ["stray"] and not chip(page, "old-rule").count()
    assert page.get_by_role("button", name="people/user, core leaf, 1 note").is_visible()
    assert texts(page, "#tree .badge.core") == ["core"]
    assert page.locator("#lines path").count() > len(LABELS)


def test_a_deep_leaf_hangs_below_its_parent(grove_page, view):
    page = view(grove_page)
    parent, deep = (leaf(page, path).bounding_box() for path in ("money/payments", "money/payments/cards/europe"))
    assert deep["x"] > parent["x"] and deep["y"] > parent["y"]


@pytest.mark.parametrize("width", [1400, 360])
def test_a_multi_homed_note_is_tied_to_each_of_its_leaves(grove_page, view, width):
    page = view(grove_page, width)
    copies = chip(page, "refund-restocks")
    assert copies.first.get_attribute("aria-label") == "refund-restocks, feedback, also in ops/warehouse"
    copies.first.focus()
    assert texts(page, "#tree .node.lit") == ["payments", "warehouse"]
    assert tie_joins(page, copies.first, copies.last)


def test_a_tie_ends_at_the_fold_that_hides_its_note(shop, view):
    members = {f"early-{number}": ["b/two", "c/three"] for number in range(9)} | {"late": ["a/one", "b/two"]}
    for name in members:
        shop.note(name, "Text.")
    shop.tree(dict.fromkeys(["a/one", "b/two", "c/three"], "A label."), members)
    page = view(shop)
    chip(page, "late").focus()
    assert tie_joins(page, chip(page, "late"), page.locator(".shared .more").first)


def test_caps_show_what_is_used_and_what_is_over(grove, view):
    grove.configure(caps={"project": 1})
    page = view(grove)
    assert texts(page, "#caps .cap .quiet") == ["1 of 10", "1 of 30", "2 of 1", "1 over the cap", "1 of 50"]
    assert texts(page, "#caps code") == ["leafnote archive NAME"]


def test_the_timeline_puts_each_note_in_its_week(grove, view):
    for name, days in {"past": -1, "last-day": 0, "next-day": 1, "third-week": 15, "far": 400}.items():
        grove.note(name, "Text.", "feedback", expires=days_ago(-days))
    page = view(grove, timezone_id="America/Los_Angeles")
    assert texts(page, ".week") == ["4", "", "1", *[""] * 10, "1"]
    left = ["expired", "today", "tomorrow", "in 5 days", "in 15 days", "in 400 days"]
    assert texts(page, "#expiry .line .quiet") == left
    assert texts(page, "#tree .expired") == ["past"]


def test_recalls_leave_out_the_core_and_other_peoples_notes(grove, view):
    grove.note("theirs", "Tabs.", "user", metadata={"author": "Robin"})
    for prompt in (STRIPE, "订单导出前先校验库存", STRIPE):
        grove.ask(prompt)
    page = view(grove)
    most, never = texts(page, "#most_recalled .name"), texts(page, "#never_recalled .name")
    assert "stripe-webhooks" in most and "stray" in never and not {"theirs", "short-answers"} & {*most, *never}
    assert most.index("stripe-webhooks") < most.index("stock-check")
    chip(page, "theirs").click()
    assert texts(page, "#reader .kind .badge") == ["only for Robin"]


def test_search_finds_english_and_chinese_in_every_field(grove_page, view):
    page = view(grove_page)
    assert found(page, "OCELOT dedup") == found(page, "ｏｃｅｌｏｔ") == ["stripe-webhooks"]
    assert found(page, "穿山甲") == found(page, "批次锁定") == ["stock-check"]
    assert found(page, "退货")[0] == "refund-restocks" and "refund-restocks" in found(page, "src/refunds/**")
    assert "money/payments" in found(page, "chargebacks")
    assert found(page, "ocel") == ["stripe-webhooks"]
    assert found(page, "dodo") == ["old-rule"]
    assert found(page, "zyzzyva (") == [] and "Nothing matches" in page.get_by_role("status").text_content()


def test_search_marks_the_words_and_narrows_the_tree_until_escape(grove_page, view):
    page = view(grove_page)
    found(page, "ocelot")
    assert texts(page, "mark") == ["ocelot"] and texts(page, "#tree .chip") == ["stripe-webhooks"]
    press(page, "Escape")
    assert page.locator("#results").is_hidden() and page.locator("#tree .chip").count() == 6


def test_the_reader_shows_all_of_a_note(grove_page, view):
    page = view(grove_page)
    chip(page, "refund-restocks").first.click()
    assert page.locator("#reader .body").inner_text() == "Line one.\nLine two, tapir."
    assert texts(page, "#reader .description") == ["refund restocks"]
    assert dict(zip(texts(page, "dt"), texts(page, "dd"), strict=True)) == {
        "Leaves": "money/paymentsops/warehouse",
        "Created": str(days_ago(85)),
        "Expires": f"{days_ago(-5)} · in 5 days",
        "Recalled": "never on this machine",
        "Tags": "misc",
        "Cues": "退货returns",
        "File triggers": "src/refunds/**",
        "Command triggers": "make refund",
        "Path": ".agent/memory/feedback/refund-restocks.md",
    }


def test_the_reader_leads_from_a_note_to_its_leaf_and_on(grove_page, view):
    page = view(grove_page)
    chip(page, "stock-check").click()
    page.locator("#reader .chip", has_text="ops/warehouse").click()
    assert texts(page, "#reader .body p") == [LABELS["ops/warehouse"]]
    page.locator("#reader .chip", has_text="refund-restocks").click()
    assert texts(page, "#reader-title") == ["refund-restocks"]
    assert press(page, "Escape") == "stock-check"


def test_an_archived_note_can_be_read(grove_page, view):
    page = view(grove_page)
    page.locator("#archive .chip").click()
    assert all(text in page.inner_text("#reader") for text in ("dodo", "archived", "leafnote restore old-rule"))
    assert press(page, "Escape") == "old-rule"


@pytest.mark.parametrize("width", [1400, 360])
def test_the_keyboard_searches_reads_and_returns(grove_page, view, width):
    page = view(grove_page, width)
    assert press(page, "/") == "search"
    page.keyboard.type("ocelot")
    assert press(page, "ArrowDown", "Enter") == "reader-title" and "ocelot" in page.inner_text("#reader")
    assert press(page, "Escape").startswith("stripe-webhooks") and page.locator("#reader").is_hidden()
    assert press(page, "Enter", "/") == "search" and page.input_value("#search") == "ocelot"


def test_the_tree_is_one_tab_stop_and_arrows_move_in_it(grove_page, view):
    page = view(grove_page)
    stops = ["search", "theme", "Skip to the overview", "collapse", "misc"]
    assert [press(page, "Tab") for _ in stops] == stops
    assert press(page, *["ArrowDown"] * 3, "ArrowRight") == "stripe-webhooks"
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    assert press(page, "Tab").startswith("refund-restocks") and page.locator("#expiry :focus").count()
    assert press(page, "Shift+Tab") == "stripe-webhooks"
    assert [press(page, key) for key in ("End", "ArrowLeft", "Home")] == ["stray", "unassigned", "misc"]
    assert press(page, "Shift+Tab", "Shift+Tab", "Enter") == "overview"


def test_the_theme_follows_the_system_until_it_is_toggled(grove_page, view):
    assert not is_dark(view(grove_page, color_scheme="light"))
    page = view(grove_page, color_scheme="dark")
    assert is_dark(page)
    page.get_by_role("button", name="Dark theme", pressed=True).click()
    assert not is_dark(page)
    page.get_by_role("button", name="Dark theme", pressed=False).click()
    assert is_dark(page)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_overflows_a_narrow_screen(grove, view, language):
    long, deep = "w" * 64, "/".join(["w" * 30, *"abcdefgh"])
    grove.configure(language=language)
    grove.note(long, "x" * 500, "feedback", description="y" * 200, metadata={"cues": ["z" * 99], "paths": ["z" * 99]})
    grove.tree({**LABELS, deep: "Deep."}, {**MEMBERS, long: [deep, "misc"]})
    page = view(grove, 360)
    assert not overflows(page, "html") and page.locator("#search").bounding_box()["width"] > 200
    assert found(page, "xxx") == [long] and not overflows(page, "html")
    page.click(".result")
    assert not overflows(page, "#reader") and page.locator("#reader").bounding_box()["width"] == 360
    page.click("#close")
    assert page.locator("#reader").is_hidden()


def test_markup_stays_text(project, view):
    text, name = "<img src=x> </script><b>bold</b> &amp; {{ 6 * 7 }} {count} $&", "&lt;b&gt; {name}"
    project.note(name, text, description=text, metadata={"cues": [text], "commands": [text]})
    project.tree({f"{name}/{name}": text}, {name: [f"{name}/{name}"]})
    page = view(project)
    assert texts(page, ".domain > .node") == texts(page, "#tree .chip") == [name]
    page.click("#tree .chip")
    assert page.inner_text("#reader").count(text) == 3
    assert texts(page, "#reader .body p") == [text]
    assert not page.locator("img, b").count()
    page.click("#tree .row > .node")
    assert texts(page, "#reader .body p") == [text]
    assert len(found(page, "<b>")) == 2 and any(text.startswith("<b>") for text in texts(page, "mark"))
    assert not page.locator("img, b").count()


def test_the_page_speaks_the_projects_language(grove, view):
    grove.configure(language="zh")
    page = view(grove)
    assert page.get_attribute("html", "lang") == "zh" and page.title() == "my project 的记忆"
    assert texts(page, "h2") == ["主题树", "用量与上限", "到期时间", "召回最多", "从未召回", "归档"]


@needs_shell
@pytest.mark.parametrize(("language", "rules"), [("en", "## Style\n\nUse tabs.\n"), ("zh", "")])
def test_with_no_note_the_first_steps_run_as_written(project, view, language, rules):
    project.configure(language=language)
    if rules:
        write(project.root / "CLAUDE.md", rules)
    page = view(project)
    assert not page.inner_text("#summary").startswith("0") and leaf(page, "people/user").is_visible()
    assert (
        ("1 rule section" in page.inner_text("#summary")) == ("rule files" in page.inner_text("#start")) == bool(rules)
    )
    for command in texts(page, "code"):
        run_in_shell(project, command)
    assert len(project.json("list")) == 1 and not view(project).locator("#start").count()


def test_with_a_tree_alone_the_first_step_is_init(bare, view, tmp_path):
    bare.tree({"money/payments": "Refunds."}, {}, at=bare.root / "memory/v3/data")
    bare.cli("view", "--output", tmp_path / "page.html")
    assert texts(view(tmp_path / "page.html"), "code") == ["leafnote init"]


def test_the_bundled_tree_and_unreadable_files_are_pointed_out(shop, view):
    shutil.rmtree(shop.data)
    write(shop.memory / "project/latin.md", b"caf\xe9")
    assert texts(view(shop), "#notices code") == ["leafnote doctor", "leafnote init"]


def test_a_large_memory_is_folded_and_can_be_searched(project, view):
    members = {f"note-{number:04}": [f"area/topic-{number % 10}"] for number in range(1100)}
    for name in members:
        write(project.memory / f"reference/{name}.md", "Text.")
    project.tree({paths[0]: "A label." for paths in members.values()}, members)
    page = view(project)
    assert page.locator("button").count() < 200
    page.locator("#tree .more").first.click()
    assert len(notes_under(page, "area/topic-0")) == 110 and focused(page) == "note-0140"
    assert found(page, "1099") == ["note-1099"] == texts(page, "#tree .chip")


def test_markdown_is_rendered_and_fetches_nothing(project, view):
    body = "## Steps\n\n1. **Lock** `stock`\n2. See [docs](https://example.com/a)\n\n```\n<i>\n```\n\n"
    body += "| a | b |\n|--:|---|\n| 1 | 2 |\n\n![chart](https://example.com/a.png) [run](javascript:alert(1))"
    project.note("steps", body)
    page = view(project)
    chip(page, "steps").click()
    assert texts(page, ".body :is(h2, ol strong, code, td)") == ["Steps", "Lock", "stock", "<i>\n", "1", "2"]
    assert texts(page, ".body a[rel=noreferrer]") == texts(page, ".body a") == ["docs", "chart"]
    assert not page.locator("img").count()


def test_the_reader_shows_the_text_that_the_agent_gets(project, view):
    line = r"Keep __init__.py empty in src/*.py and lib/*.py, under C:\repo\.venv\_x."
    project.note("paths", body := f"{line}\n**Why:** speed\n\n- old\n+ new")
    page = view(project)
    chip(page, "paths").click()
    assert line in page.inner_text(".body") and texts(page, ".body strong") == ["Why:"]
    page.click("#reader summary")
    assert page.inner_text("#reader details pre") == body


def test_the_commands_stand_by_the_lists_and_above_a_long_note(grove, view):
    grove.note("long", "A line.\n\n" * 99, "feedback")
    page = view(grove)
    lists = {"tree-card": "archive", "expiry": "promote", "never_recalled": "archive", "archive": "restore"}
    for card, command in lists.items():
        assert texts(page, f"#{card} code") == [f"leafnote {command} NAME"]
    chip(page, "long").click()
    assert texts(page, ".commands code") == [f"leafnote {command} long" for command in ("promote", "edit", "archive")]
    assert page.locator(".commands code").last.bounding_box()["y"] < 450


@needs_shell
@pytest.mark.parametrize("name", ["it's $HOME;  a$(touch x) 退款", "-rf"])
def test_a_command_works_in_a_shell_whatever_the_name(project, view, name):
    write(project.private / f"project/{name}.md", "Text.")
    for command in ("move", "archive", "restore"):
        page = view(project)
        page.locator("#tree .chip, #archive .chip").click()
        page.reload()
        assert texts(page, "#reader-title") == [name]
        run_in_shell(project, page.locator(".commands code", has_text=command).inner_text())
    assert project.names() == [name] and not (project.root / "x").exists()


def test_a_muted_note_with_a_namesake_is_unmuted_by_its_name_alone(project, view):
    for layer in ("team", "private"):
        project.cli("add", f"A {layer} text.", "--name", "twice", "--layer", layer)
    project.cli("mute", "twice")
    page = view(project)
    chip(page, "twice").first.click()
    assert texts(page, ".commands code")[0] == "leafnote unmute twice"


def test_caps_leave_out_a_teammates_notes_and_expired_ones(grove, view):
    grove.note("theirs", "Tabs.", "user", metadata={"author": "Robin"})
    grove.note("past", "Text.", "feedback", age=200)
    assert texts(view(grove), "#caps .quiet")[:2] == ["1 of 10", "1 of 30"]


def test_a_question_finds_first_what_the_search_command_does(grove, view):
    grove.note("two-approvals", "A refund needs two approvals.", description="Refunds are approved by two people")
    grove.note("migrations", "Never edit an applied migration.", description="Database migrations are immutable")
    page = view(grove)
    questions = ["refund?", "how do refunds work", "退款怎么处理", "who is approving it", "庫存怎麼校驗", "数据库迁移"]
    for question in [*questions, "can I apply edits to migrations?", STRIPE]:
        assert found(page, question)[0] == grove.json("search", question)[0]["name"], question
    assert found(page, "the zyzzyva") == []


def test_search_finds_other_forms_of_a_word_and_the_other_language(project, view):
    project.cli("add", "Every error must be logged", "--name", "first")
    project.cli("add", "数据库迁移必须可以回滚", "--name", "second")
    project.cli("add", "Copy the red policy before you configure src/pay/__init__.py", "--name", "third")
    page = view(project)
    asked = {
        "first": ["errors", "logging", "logs", "错误", "錯誤", "日志", "logError"],
        "second": ["database", "migrations", "rollback", "迁移"],
        "third": ["policies", "copying", "configuration", "配置"],
    }
    for name, questions in asked.items():
        for question in questions:
            assert found(page, question)[0] == name == project.json("search", question)[0]["name"], question
    for question, name in {"logg": "first", "迁": "second", "pay/__in": "third", "polic": "third"}.items():
        assert found(page, question)[0] == name, question
    assert "third" not in found(page, "redis") and found(page, "constructor __proto__") == []


def test_better_matches_come_first(project, view):
    project.note("a-passing", "Write the summary, and then perhaps look at an invoice.")
    project.note("b-about", "An invoice is never edited.", description="Invoices are final")
    project.note("c-both", "Round the tax on each invoice line, as in src/tax.py.")
    project.note("d-path", "Ask first.", metadata={"paths": ["src/tax/**"]})
    page = view(project)
    assert found(page, "invoices")[0] == "b-about" and found(page, "invoices tax")[0] == "c-both"
    assert found(page, "src/tax/")[0] == "d-path"


def test_a_search_under_a_filter_offers_the_hits_of_other_layers(layered, view):
    page = view(layered)
    page.locator("#filters button", has_text="private").click()
    assert found(page, "numbat") == ["stray"] and "A note in another layer" in page.inner_text("#results")
    assert found(page, "ocelot") == [] and "under this filter" in page.get_by_role("status").text_content()
    page.get_by_role("button", name="Show all").click()
    assert texts(page, "#results .name") == ["stripe-webhooks"] and focused(page) == "search"
    assert page.locator("#filters [aria-pressed=true]").inner_text().startswith("all")


@pytest.mark.parametrize("width", [1400, 360])
def test_back_forward_and_reload_follow_the_open_note(grove_page, view, width):
    page = view(grove_page, width)
    chip(page, "stock-check").click()
    page.locator("#reader .chip", has_text="ops/warehouse").click()
    page.reload()
    assert texts(page, "#reader-title") == ["ops/warehouse"]
    page.go_back()
    page.locator("#reader-title", has_text="stock-check").wait_for()
    page.go_back()
    page.locator("#reader").wait_for(state="hidden")
    assert page.locator("#tree").is_visible()
    page.go_forward()
    page.click("#close")
    page.reload()
    assert page.locator("#reader").is_hidden()


def test_expiry_comes_before_the_tree_on_a_phone(grove_page, view):
    page = view(grove_page, 360)
    assert page.locator("#expiry").bounding_box()["y"] < page.locator("#tree").bounding_box()["y"]
    page.set_viewport_size({"width": 1400, "height": 900})
    page.locator("#overview #expiry").wait_for()


def test_topics_collapse_singly_or_all_and_a_search_opens_them(grove_page, view):
    page = view(grove_page)
    page.get_by_role("button", name="money", exact=True, expanded=True).click()
    assert not chip(page, "stripe-webhooks").count() and texts(page, ".domain > .quiet") == ["2 notes"]
    assert press(page, "Enter") == "money" and chip(page, "stripe-webhooks").is_visible()
    page.get_by_role("button", name="Collapse all").click()
    assert not page.locator("#tree .chip").count() and page.inner_text("#collapse") == "Expand all"
    found(page, "ocelot")
    assert texts(page, "#tree .chip") == ["stripe-webhooks"]


def test_one_layer_goes_unmentioned(grove_page, view):
    page = view(grove_page)
    chip(page, "stray").click()
    assert page.locator("#filters").is_hidden() and "team" not in page.inner_text("body")
    assert page.locator("#notices").is_hidden()


def test_the_page_says_that_it_holds_your_own_notes_and_caps_each_layer(layered, view):
    page = view(layered)
    assert "2 of your private or personal notes" in page.inner_text("#notices")
    assert texts(page, "#caps h3") == ["team", "private"] and texts(page, "#caps .cap .quiet")[-1] == "1 of 7"


def test_a_filter_narrows_the_tree_and_the_search(layered, view):
    page = view(layered)
    expected = {"personal": "tabs", "rule files": "AGENTS.md#releases", "muted": "tabs", "file gone": "stripe-webhooks"}
    for label, name in (expected | {"contradicted": "stock-check", "private": "stray"}).items():
        page.locator("#filters button", has_text=label).click()
        assert texts(page, "#tree .chip .name") == [name]
    assert found(page, "numbat") == ["stray"]
    page.locator("#filters button").first.click()
    assert sorted(texts(page, "#results .name")) == ["AGENTS.md#releases", "stray"]


def test_a_name_in_two_layers_opens_the_right_note_after_a_reload(layered, view):
    page = view(layered)
    chip(page, "stray").filter(has_text="private").click()
    page.reload()
    assert "numbat" in page.inner_text("#reader")
    assert texts(page, ".commands code")[-1] == "leafnote archive --layer private stray"


def test_a_rule_can_only_be_muted_and_a_muted_note_unmuted(layered, view):
    page = view(layered)
    chip(page, "AGENTS.md").click()
    assert texts(page, ".commands code") == ["leafnote mute 'AGENTS.md#releases'"]
    chip(page, "tabs").click()
    assert texts(page, ".commands code")[0] == "leafnote unmute tabs"


def test_the_reader_warns_of_gone_files_and_leads_to_a_rival(layered, view):
    page = view(layered)
    chip(page, "stripe-webhooks").click()
    warnings = ["It cites old/hook.py, which is now new/hook.py.", "It cites a.py, which was deleted."]
    assert texts(page, "#reader .notice") == warnings
    chip(page, "stock-check").click()
    page.click("#reader .notice .chip")
    assert texts(page, "#reader-title") == ["refund-restocks"]


def test_of_two_notes_with_one_name_the_sent_one_has_the_recalls(busy, view):
    page = view(busy)
    recalled = page.locator("#most_recalled .line", has_text="stripe-webhooks")
    assert recalled.get_attribute("aria-label") == "stripe-webhooks, private, once"
    assert "stripe-webhooks" not in texts(page, "#never_recalled .name")
    chip(page, "stripe-webhooks").filter(has_text="overridden").click()
    assert texts(page, "#kind .badge") == ["team", "overridden"] and "never on this machine" in texts(page, "dd")
    page.click("#reader .notice .chip")
    assert texts(page, "#kind .badge") == ["private"] and "once" in texts(page, "dd")


@pytest.mark.parametrize("width", [1400, 800, 360])
def test_the_reader_has_room_for_code_and_its_close_button_stays(busy, view, width):
    page = view(busy, width)
    chip(page, "script").click()
    assert overflows(page, ".body pre") == (width == 360) and not overflows(page, "#reading")
    before = page.locator("#close").bounding_box()
    page.locator("dd").last.scroll_into_view_if_needed()
    assert page.locator("#reader-title").bounding_box()["y"] < 0 and page.locator("#close").bounding_box() == before
    if width == 1400:
        tree, reader = (page.locator(part).bounding_box() for part in ("#tree-card", "#reader"))
        assert tree["x"] + tree["width"] < reader["x"]


def test_the_note_that_is_opened_stays_at_its_height(busy, view):
    page = view(busy)
    page.set_viewport_size({"width": 1280, "height": 500})
    (opened := chip(page, "stock-check")).scroll_into_view_if_needed()
    before = opened.bounding_box()["y"]
    opened.click()
    assert opened.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_every_list_marks_your_own_notes_and_the_standing_ones(busy, view):
    page = view(busy)
    for name, badge in {"tunnel": "private", "tabs": "personal", "ask-first": "always"}.items():
        found(page, name)
        for part in ("#tree", "#expiry", "#results"):
            assert texts(page, f"{part} button:has(.name:has-text('{name}')) .badge") == [badge], part
    chip(page, "ask-first").click()
    assert texts(page, "#kind .badge") == ["team", "always"] and "standing note" in page.inner_text("#reader .notice")
    assert "ask-first" not in texts(page, "#overview :is(#most_recalled, #never_recalled) .name")


def test_a_list_cuts_a_sections_path_and_keeps_its_heading(busy, view):
    page = view(busy, 360)
    found(page, "tarball")
    for part in ("#tree", "#most_recalled", "#results"):
        assert texts(page, f"{part} .section > *") == [DEEP_RULES, "#releases"]
        assert overflows(page, f"{part} .file") and not overflows(page, f"{part} .file + *")


def test_a_note_that_a_cap_pushed_out_is_told_from_a_retired_one(busy, view):
    page = view(busy)
    assert texts(page, "#evicted .name") == ["grafana"] and texts(page, "#archive .name") == ["retired"]
    assert found(page, "dodo") == ["grafana", "retired"] and texts(page, ".result .badge") == ["pushed out", "archived"]
    page.locator(".result").first.click()
    assert "still sent" in page.inner_text("#reader .notice")
    assert texts(page, ".commands code") == ["leafnote restore grafana", "leafnote archive grafana"]
    page.locator(".result").last.click()
    assert "no longer sent" in page.inner_text("#reader .notice")


def test_only_a_private_note_that_can_move_to_the_team_offers_to(busy, view):
    page = view(busy)
    for name, offered in {"tunnel": ["leafnote move tunnel team"], "tabs": [], "stripe-webhooks": []}.items():
        page.locator("#tree .chip:has(.yours)", has_text=name).click()
        assert texts(page, ".commands code:has-text('move')") == offered


def test_without_a_team_nothing_offers_to_share(bare, view):
    bare.cli("add", "My tunnel is on port 4040.", "--layer", "private")
    page = view(bare)
    page.click("#tree .chip")
    assert "team" not in page.inner_text("#reader") and texts(page, "#tree .chip .badge") == ["private"]


def test_the_candidates_wait_in_a_panel_with_their_command(busy, grove_page, view):
    page = view(busy)
    assert texts(page, "#waiting h3") == ["2 candidate notes"] and texts(page, "#waiting code") == ["leafnote learn"]
    assert texts(page, ".candidates p") == ["I run the dev server myself, <b>quoll</b>.", "Never squash."]
    assert not view(grove_page).locator("#waiting").count()


def test_the_readers_figures_are_shown_but_not_in_a_page_that_git_could_commit(shop, view, monkeypatch):
    repeated = {"stock-check": 3, "forgotten-quoll": 1}
    facts = {"unread": 7, "calls": 2, "bytes": 48_200, "repeated": repeated}
    monkeypatch.setattr("leafnote.capture.turns.figures", lambda project: facts)
    shop.configure("personal", reader="host")
    offer(shop, "I run the dev server myself, quoll.")
    page = view(shop)
    said = ["reader is on", "7 turns", "2 calls to a model, with 49 kB"]
    assert all(text in page.inner_text("#waiting") for text in said) and "past sessions" in page.inner_text("#notices")
    page.get_by_role("button", name="stock-check, 3 times").click()
    assert dict(zip(texts(page, "dt"), texts(page, "dd"), strict=True))["Said again"] == "3 times"

    shop.cli("add", "Mine, quoll.", "--name", "stock-check", "--layer", "private")
    shop.cli("view", "--output", "page.html")
    page = view(shop.root / "page.html")
    assert not page.locator("#waiting, .overridden").count()
    assert "quoll" not in page.content() and "48200" not in page.content()
