from leafnote import launcher
from leafnote.hosts import detect
from support.scratch import RULE, STRIPE


def gemini_turn(project, prompt):
    return project.fire("BeforeAgent", host="gemini", prompt=prompt).context


def test_gemini_gets_the_start_text_with_its_first_prompt(shop):
    assert shop.start(host="gemini").context == ""
    context = gemini_turn(shop, STRIPE)
    assert all(text in context for text in ("leafnote add", "marmot", "(project/stock-check.md)", "ocelot"))


def test_gemini_gets_the_core_again_every_ten_turns_and_on_resume(shop):
    assert [turn for turn in range(22) if "marmot" in gemini_turn(shop, "hello")] == [0, 10, 20]
    shop.start(host="gemini", source="resume")
    context = gemini_turn(shop, "hello")
    assert "marmot" in context and "(project/stock-check.md)" not in context


def test_context_that_gemini_glues_to_a_prompt_is_not_the_users(shop):
    gemini_turn(shop, "hello")
    assert gemini_turn(shop, f"<hook_context>{STRIPE}. {RULE}</hook_context>\n\nhello") == ""


def test_codex_is_given_a_command_that_needs_no_path(shop):
    for reply in (shop.start(host="codex"), shop.prompt(RULE, host="codex")):
        assert f"{launcher.by_full_path()} add" in reply.context


def test_a_prompts_context_fits_in_codexs_bytes(shop):
    shop.configure(prompt_budget=9000)
    shop.note("stock-check", "订单导出前必须先锁定库存批次。" * 1500, description="订单导出前先校验库存")
    assert 5000 < len(shop.prompt("订单导出的时候库存对不上", host="codex").context.encode()) <= 10_000


def test_a_host_is_told_from_its_event():
    events = [{"hook_event_name": "Stop"}, {"turn_id": "t"}, {"hook_event_name": "BeforeAgent"}]
    assert [detect(event) for event in events] == ["claude", "codex", "gemini"]
