"""The page in Chromium. The `view` fixture also holds each test to no request and no console message."""

import shutil

import pytest

from support.scratch import STRIPE, days_ago, write

LABELS = {
    "people/user": "Who the user is.",
    "money/payments": "Stripe webhooks, refunds, chargebacks and payouts.",
    "money/payments/cards/europe": "Strong customer authentication.",
    "ops/warehouse": "仓库、库存、订单导出、盘点与补货。",
    "misc": "Odds and ends.",
}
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


def test_the_tree_has_its_domains_leaves_and_notes(grove, view):
    page = view(grove)
    assert texts(page, ".domain > .node") == ["misc", "money", "ops", "people", "unassigned"]
    assert notes_under(page, "money/payments") == ["stripe-webhooks", "refund-restocks"]
    assert texts(page, ".loose .chip") == ["stray"] and not chip(page, "old-rule").count()
    assert page.get_by_role("button", name="people/user, core leaf, 1 note").is_visible()
    assert texts(page, "#tree .badge.core") == ["core"]
    assert page.locator("#lines path").count() > len(LABELS)


def test_a_deep_leaf_hangs_below_its_parent(grove, view):
    page = view(grove)
    parent, deep = (leaf(page, path).bounding_box() for path in ("money/payments", "money/payments/cards/europe"))
    assert deep["x"] > parent["x"] and deep["y"] > parent["y"]


@pytest.mark.parametrize("width", [1400, 360])
def test_a_multi_homed_note_is_tied_to_each_of_its_leaves(grove, view, width):
    page = view(grove, width)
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
    assert texts(page, "#caps .quiet") == ["1 of 10", "1 of 30", "2 of 1", "1 over the cap", "1 of 50"]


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


def test_search_finds_english_and_chinese_in_every_field(grove, view):
    page = view(grove)
    assert found(page, "OCELOT dedup") == found(page, "ｏｃｅｌｏｔ") == ["stripe-webhooks"]
    assert found(page, "穿山甲") == found(page, "批次锁定") == ["stock-check"]
    assert found(page, "退货") == found(page, "refunds/**") == ["refund-restocks"]
    assert found(page, "chargebacks") == ["money/payments"]
    assert found(page, "dodo") == ["old-rule"]
    assert found(page, "ocelot (") == [] and "Nothing matches" in page.get_by_role("status").text_content()


def test_search_marks_the_words_and_narrows_the_tree_until_escape(grove, view):
    page = view(grove)
    found(page, "ocelot")
    assert texts(page, "mark") == ["ocelot"] and texts(page, "#tree .chip") == ["stripe-webhooks"]
    press(page, "Escape")
    assert page.locator("#results").is_hidden() and page.locator("#tree .chip").count() == 6


def test_the_reader_shows_all_of_a_note(grove, view):
    page = view(grove)
    chip(page, "refund-restocks").first.click()
    assert page.locator("#reader .body").inner_text() == "Line one.\n  Line two, tapir."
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


def test_the_reader_leads_from_a_note_to_its_leaf_and_on(grove, view):
    page = view(grove)
    chip(page, "stock-check").click()
    page.locator("#reader .chip", has_text="ops/warehouse").click()
    assert texts(page, "#reader .body") == [LABELS["ops/warehouse"]]
    page.locator("#reader .chip", has_text="refund-restocks").click()
    assert texts(page, "#reader-title") == ["refund-restocks"]
    assert press(page, "Escape") == "stock-check"


def test_an_archived_note_can_be_read(grove, view):
    page = view(grove)
    page.locator("#archive .chip").click()
    assert all(text in page.inner_text("#reader") for text in ("dodo", "archived", "leafnote restore old-rule"))
    assert press(page, "Escape") == "old-rule"


@pytest.mark.parametrize("width", [1400, 360])
def test_the_keyboard_searches_reads_and_returns(grove, view, width):
    page = view(grove, width)
    assert press(page, "/") == "search"
    page.keyboard.type("ocelot")
    assert press(page, "ArrowDown", "Enter") == "reader-title" and "ocelot" in page.inner_text("#reader")
    assert press(page, "Escape").startswith("stripe-webhooks") and page.locator("#reader").is_hidden()
    assert press(page, "Enter", "/") == "search" and page.input_value("#search") == "ocelot"


def test_the_tree_is_one_tab_stop_and_arrows_move_in_it(grove, view):
    page = view(grove)
    assert [press(page, "Tab") for _ in range(4)] == ["search", "theme", "Skip to the overview", "misc"]
    assert press(page, "ArrowDown", "ArrowRight") == "stripe-webhooks"
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    assert press(page, "Tab").startswith("refund-restocks") and page.locator("#expiry :focus").count()
    assert press(page, "Shift+Tab") == "stripe-webhooks"
    assert [press(page, key) for key in ("End", "ArrowLeft", "Home")] == ["stray", "short-answers", "misc"]
    assert press(page, "Shift+Tab", "Enter") == "overview"


def test_the_theme_follows_the_system_until_it_is_toggled(grove, view):
    assert not is_dark(view(grove, color_scheme="light"))
    page = view(grove, color_scheme="dark")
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
    assert page.inner_text("#reader").count(text) == 4 and not page.locator("#reader footer").count()
    assert not page.locator("img, b").count()
    page.click("#tree button.node")
    assert texts(page, "#reader .body") == [text]
    assert len(found(page, "<b>")) == 2 and texts(page, "mark") == ["<b>", "<b>"]
    assert not page.locator("img, b").count()


def test_the_page_speaks_the_projects_language(grove, view):
    grove.configure(language="zh")
    page = view(grove)
    assert page.get_attribute("html", "lang") == "zh" and page.title() == "my project 的记忆"
    assert texts(page, "h2") == ["主题树", "用量与上限", "到期时间", "召回最多", "从未召回", "归档"]


def test_an_empty_memory_says_how_to_begin(project, view):
    page = view(project)
    assert "No notes yet" in page.inner_text("#notices") and leaf(page, "people/user").is_visible()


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
