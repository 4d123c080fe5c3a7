from datetime import date

import pytest

import leafnote
from support.scratch import STRIPE, days_ago, frontmatter


def test_the_public_api_is_four_names():
    assert sorted(leafnote.__all__) == ["LeafnoteError", "Memory", "Note", "Routing"]
    assert all(getattr(leafnote, name).__doc__ for name in leafnote.__all__)


def test_a_note_that_is_added_is_listed_and_routed(shop):
    memory = leafnote.Memory(shop.root / ".agent")
    note = memory.add("Payouts run on Mondays.", name="payout-day", leaves=["money/payments"], cues="settlement")
    assert (note.path, note.created, note.expires) == (
        ".agent/memory/feedback/payout-day.md",
        date.today(),
        days_ago(-90),
    )
    assert memory.list("feedback") == [note] and len(memory.list()) == 4
    assert memory.route("when do the payouts and the settlement run?").whole == ("payout-day",)


def test_each_argument_of_add_reaches_its_own_field(shop):
    lists = {"cues": ["settlement"], "paths": ["db/**"], "commands": ["make payout"]}
    note = leafnote.Memory(shop.root).add(
        "On Mondays.", type="project", name="payout-day", description="Payouts", tags=["money"], **lists
    )
    assert (note.name, note.type, note.description, note.body) == ("payout-day", "project", "Payouts", "On Mondays.")
    assert note.tags == ("money",) and frontmatter(shop.root / note.path)["metadata"] == lists


def test_add_archives_the_note_that_it_is_told_to_replace_or_evict(shop):
    shop.configure(caps={"project": 2})
    memory = leafnote.Memory(shop.root)
    assert memory.add("Webhooks arrive once.", name="once", replace="stripe-webhooks").leaves == ("money/payments",)
    memory.add("Payouts run on Mondays.", type="project", name="payout-day", evict="stock-check")
    assert shop.names() == ["once", "payout-day", "short-answers"]


def test_route_and_start_context_are_what_the_hooks_inject(shop):
    memory = leafnote.Memory(shop.root)
    assert memory.start_context() == shop.start().context
    routing = memory.route(STRIPE)
    assert (routing.whole, routing.leaves) == (("stripe-webhooks",), ("money/payments",))
    assert routing.context == shop.prompt(STRIPE).context


def test_errors_name_the_cause_and_the_next_step(shop, tmp_path):
    with pytest.raises(leafnote.LeafnoteError, match="leafnote init"):
        leafnote.Memory(tmp_path)
    with pytest.raises(leafnote.LeafnoteError, match="money/payments"):
        leafnote.Memory(shop.root).add("Payouts run on Mondays.", leaves=["money/payment"])
    with pytest.raises(leafnote.LeafnoteError, match="no type memo"):
        leafnote.Memory(shop.root).add("Payouts run on Mondays.", type="memo")


def test_listing_a_type_that_there_is_not_is_an_error(plain):
    with pytest.raises(leafnote.LeafnoteError, match="no type projects"):
        leafnote.Memory(plain.root).list("projects")
