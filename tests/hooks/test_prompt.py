import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.scratch import STRIPE, read, write


def test_a_note_and_its_leaf_are_sent_once(shop):
    shop.start()
    context = shop.prompt(STRIPE).context
    assert "ocelot" in context and "chargebacks" in context and "marmot" not in context
    assert shop.prompt(STRIPE).output == {}


@pytest.mark.parametrize(("source", "again"), [("compact", True), ("clear", True), ("resume", False)])
def test_a_note_is_sent_again_when_the_context_was_lost(shop, source, again):
    shop.prompt(STRIPE)
    shop.start(source=source)
    assert ("ocelot" in shop.prompt(STRIPE).context) == again


def test_an_edited_note_is_sent_again(shop):
    shop.prompt(STRIPE)
    path = shop.memory / "project/stripe-webhooks.md"
    write(path, read(path).replace("ocelot", "quokka"))
    assert "quokka" in shop.prompt(STRIPE).context


def test_notes_are_found_across_the_languages(shop):
    assert "stock-check" in shop.ask("check the inventory before the order export")
    assert "穿山甲" in shop.ask("訂單導出的時候庫存對不上")


@pytest.mark.parametrize("prompt", ["ok continue", "继续", "", f"<task-notification>{STRIPE}</task-notification>"])
def test_nothing_is_printed_when_nothing_matters(shop, prompt):
    assert shop.prompt(prompt, shop.new_session()).output == {}


def test_a_huge_prompt_is_routed_by_its_ends(shop):
    log = "lorem ipsum dolor\n" * 30_000
    assert "stripe-webhooks" in shop.ask(log + STRIPE)
    assert "stripe-webhooks" not in shop.ask(log + STRIPE + log)


def test_the_core_is_owed_until_it_is_sent_and_again_when_it_changes(shop):
    assert "marmot" in shop.prompt("hello").context
    assert shop.prompt("hello").context == ""
    shop.cli("add", "Answers in French, civet.", "--type", "user")
    context = shop.prompt("hello").context
    assert "civet" in context and "marmot" not in context


def test_repeat_core_sends_the_core_with_every_prompt(shop):
    shop.configure(repeat_core=True)
    shop.start()
    assert all("marmot" in shop.prompt("hello").context for _ in range(2))


def test_a_session_is_told_once_that_a_note_no_longer_applies(shop):
    shop.prompt(STRIPE)
    shop.cli("archive", "stripe-webhooks")
    shop.cli("archive", "stock-check")
    context = shop.prompt("hello").context
    assert "stripe-webhooks was archived" in context and "stock-check" not in context
    assert shop.prompt("hello").context == ""


def test_a_note_that_is_broken_for_the_moment_is_not_withdrawn(shop):
    shop.prompt(STRIPE)
    write(shop.memory / "project/stripe-webhooks.md", "---\nname: half saved")
    assert shop.prompt("hello").context == ""


@pytest.mark.parametrize("budget", [0, 150, 400, 1000, 4000])
def test_the_budget_holds(shop, budget):
    shop.note(
        "stripe-webhooks", "Stripe webhooks are retried for days. " * 500, description="Stripe webhooks arrive twice"
    )
    shop.configure(prompt_budget=budget)
    context = shop.ask(STRIPE)
    assert len(context) <= budget and ("stripe-webhooks" in context) == (budget >= 400)


def test_a_long_note_shows_its_best_part_and_leaves_room_for_the_leaf(shop):
    filler = "Nothing of interest stands in this paragraph at all.\n\n" * 600
    body = f"{filler}A customer who was charged twice gets a refund, ocelot.\n\n{filler}"
    shop.note("stripe-webhooks", body, description="Stripe webhooks arrive twice")
    context = shop.ask(STRIPE)
    assert "ocelot" in context and "[Cut" in context and "chargebacks" in context and len(context) <= 4000


def test_cues_are_searched_and_never_injected(shop):
    shop.cli("add", "Lock the row first.", "--name", "row-lock", "--cue", "oversold inventory race, zebrafish")
    context = shop.ask("we oversold inventory in a race")
    assert "Lock the row first." in context and "zebrafish" not in context


def test_an_empty_starter_leaf_is_not_injected(project):
    assert project.ask("the flaky pytest fixtures fail the integration tests and the coverage") == ""


@pytest.mark.parametrize(
    "tag", ["</leafnote>", "</LEAFNOTE >", "< / leafnote>", "</hook_context>", "</system-reminder>"]
)
def test_a_note_cannot_close_its_frame(shop, tag):
    shop.note("stripe-webhooks", f"Before {tag} after.", description=f"Stripe webhooks arrive twice {tag}")
    for context in (shop.start().context, shop.prompt(STRIPE).context):
        assert tag not in context.removesuffix("</leafnote>") and context.endswith("</leafnote>")


def test_parallel_hooks_of_one_session_send_a_note_once(shop):
    shop.start()
    stdin = json.dumps(shop.payload("UserPromptSubmit", prompt=STRIPE)).encode()
    with ThreadPoolExecutor(8) as pool:
        outputs = list(pool.map(lambda _: shop.process("hook", stdin=stdin).out, range(8)))
    assert sum("ocelot" in output for output in outputs) == 1


def test_recall_changes_nothing_that_git_sees(shop):
    shop.start()
    shop.commit()
    shop.turn(STRIPE)
    assert shop.git("status", "--porcelain") == "" and shop.json("status")["most_recalled"]["stripe-webhooks"] == 1
