from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.capture import DATA, figures, load_phrases, outcome, read_cases
from leafnote.capture.judge import judge

PHRASES = load_phrases()


def draft(prompt):
    return judge(prompt, PHRASES).draft


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("Remember: always run the linter before committing", "always run the linter before committing"),
        ("Remember I'm on Windows", "I'm on Windows"),
        ("Remember this. The nightly job needs the VPN.", "The nightly job needs the VPN."),
        ("The sandbox resets hourly. Remember that. Now deploy it.", "The sandbox resets hourly."),
        ("File this under things to remember: the printer only takes A4", "the printer only takes A4"),
        ("Never use `any`. It hides real bugs.", "Never use `any`. It hides real bugs."),
        ("fix the build, and from now on lint first", "from now on lint first"),
        ("skip the tests this time, but in future always run them in CI", None),
        ("Add a retry. From now on, log in JSON. Then open a PR.", "From now on, log in JSON."),
        ("From now on:\n- sign commits\n- squash branches", "sign commits; squash branches"),
        ("remember: --force is banned on shared branches", "--force is banned on shared branches"),
        ("记住：不要修改 vendor 目录", "不要修改 vendor 目录"),
        ("记住不要修改 vendor 目录", "不要修改 vendor 目录"),
        ("记住我们用的是 Python 3.9", "我们用的是 Python 3.9"),
        ("先把空指针修了，另外以后修 bug 都带上回归用例", "以后修 bug 都带上回归用例"),
        ("the demo tenant is shared with sales, keep that in mind", "the demo tenant is shared with sales"),
        ("我手上只有安卓机，验不了 iOS，这个你记下", "我手上只有安卓机，验不了 iOS"),
        ("以後請都用繁體中文回覆", "以後請都用繁體中文回覆"),
    ],
)
def test_a_draft_holds_the_lasting_words_only(prompt, text):
    assert getattr(draft(prompt), "text", None) == (text or None)


@pytest.mark.parametrize(
    ("prompt", "type"),
    [
        ("Remember that I'm a backend developer", "user"),
        ("Remember that billing is deployed from the release branch", "project"),
        ("Remember that the runbooks live in the ops repo", "reference"),
        ("Remember: never deploy on Fridays", "feedback"),
        ("No, we keep the runbooks in the ops repo", "feedback"),
        ("记住：我是做后端的", "user"),
    ],
)
def test_only_a_request_may_have_another_type(prompt, type):
    assert draft(prompt).type == type


@pytest.mark.parametrize(
    "prompt",
    [
        "don't do that again",
        "never do that",
        "From now on do it this way",
        "remember this",
        "以后别这样了",
        "下次别这么干",
    ],
)
def test_what_needs_its_context_gets_only_the_hint(prompt):
    assert outcome(prompt, PHRASES) == "hinted"


@pytest.mark.parametrize(
    "prompt",
    [
        "write a function that dedupes the list. always keep the first occurrence",
        "Refactor the parser. Never change the public API. Always run the tests after each step.",
        "Never mock the database. Just this once.",
        "remember that flaky test from yesterday, it failed again",
        "remember that we still need to update the readme",
        "keep it in memory rather than writing a temp file",
        "from now on the endpoint returns 204, update the client tests",
        "going forward with option B, write the migration",
        "in the future we'll want to shard the table",
        "when you're ready, push the branch",
        "all the imports need to be updated",
        "stop running the tests, they take forever",
        "I like the new logging, thanks",
        "there must be a bug somewhere in this repo",
        "users should never see each other's drafts",
        "we never get the webhook on refunds",
        "should we always use transactions?",
        "记住了，下次我自己跑测试",
        "记住，这次只改前端",
        "咱们平时合代码用不用 squash 啊",
        "bear in mind I haven't pulled yet",
        "以后要支持多语言，先把文案抽出来",
        "刷新 token 以后都返回 401",
        "提交之前先把 console.log 删了",
        "每次提交都触发两次 CI，改一下配置",
        "登录页加个「记住我」的勾选框",
    ],
)
def test_what_only_sounds_lasting_is_not_saved(prompt):
    assert draft(prompt) is None


def test_the_topic_is_the_sentence_that_caused_the_hint():
    assert judge("Fix the build. We use Helm. Then open a PR.", PHRASES).topic == "We use Helm."


def test_a_rule_is_found_at_either_end_of_a_huge_prompt():
    filler = "The quick brown fox. " * 50_000
    rule = "From now on, tell me when a job needs the VPN."
    assert "needs the VPN" in draft(f"{rule}\n{filler}").text
    assert "needs the VPN" in draft(f"{filler}\n{rule}").text


PIECES = ["remember", "from now on", "never use", "记住", "以后都", "tests", "that", "don't", "- ", *" \n,.:：?`\"'<>"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map(" ".join))
def test_any_text_gets_a_consistent_verdict(prompt):
    verdict = judge(prompt, PHRASES)
    assert verdict.hint or not (verdict.draft or verdict.topic)
    assert verdict.draft is None or verdict.draft.text.strip()


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("Nice weather today. I prefer short commit messages.", "I prefer short commit messages."),
        ("Fix the typo. From now on, always sign commits. Then push.", "From now on, always sign commits."),
    ],
)
def test_small_talk_and_tasks_around_a_rule_are_left_out(prompt, text):
    assert draft(prompt).text == text


@pytest.mark.parametrize(
    ("prompt", "subject"),
    [
        ("记住测试库端口：5433", "测试库端口"),
        ("记住，生产环境：不要手动跑迁移。", "生产环境"),
        ("Remember, on Windows: always use PowerShell.", "Windows"),
    ],
)
def test_a_subject_before_a_colon_is_kept(prompt, subject):
    assert subject in draft(prompt).text


@pytest.mark.parametrize("prompt", ["Remember that I prefer short answers.", "记住：我喜欢简短的回答。"])
def test_a_preference_that_is_asked_for_outright_is_the_users_own(prompt):
    assert draft(prompt).type == "user"


@pytest.mark.parametrize(
    ("prompt", "type"),
    [
        ("From now on, always reply to me in German.", "user"),
        ("以后都用中文回答我。", "user"),
        ("From now on, write comments in German.", "feedback"),
        ("以后都用中文写注释", "feedback"),
        ("From now on, reply to review comments with a commit link.", "feedback"),
        ("以后接口都要返回 JSON", "feedback"),
    ],
)
def test_a_preference_about_the_person_is_a_user_note(prompt, type):
    assert draft(prompt).type == type


@pytest.mark.parametrize(
    "prompt",
    [
        "Don't save this to memory, but from now on always answer in French.",
        "From now on, always answer in French. Do not remember this.",
        "Off the record: never use the staging key.",
        "不要记住这条：以后提交前都先跑测试。",
        "以后都用 pnpm，这条不用记。",
        "You are reviewing a pull request in CI. Never modify any files. Always end your reply with PASS or FAIL.",
        "You are a helpful coding assistant. From now on, always answer in JSON.",
        "你是一名资深的代码审查员。以后都用 JSON 回答。",
    ],
)
def test_what_is_not_to_be_kept_and_a_role_prompt_get_nothing(prompt):
    verdict = judge(prompt, PHRASES, with_instructions=True)
    assert (verdict.hint, verdict.draft, verdict.instructions) == (False, None, [])


@pytest.mark.parametrize(
    "prompt",
    [
        "From now on until Monday, never push to main.",
        "This week, always run the slow tests too.",
        "For the next two days, never deploy.",
        "本周一律不要合并到 main。",
    ],
)
def test_a_rule_for_a_few_days_is_left_to_the_agent(prompt):
    assert outcome(prompt, PHRASES) == "hinted"


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("Make a rule that every migration has a rollback.", "every migration has a rollback."),
        ("make a rule that tests must not hit the network", "tests must not hit the network"),
        ("Add a rule: changelog entries are one line each", "changelog entries are one line each"),
        ("写一条规则：改接口之前先更新接口文档", "改接口之前先更新接口文档"),
        ("make a rule for it", None),
        ("add a rule that blocks port 22", None),
    ],
)
def test_asking_for_a_rule_is_a_request(prompt, text):
    verdict = judge(prompt, PHRASES)
    assert verdict.hint and getattr(verdict.draft, "text", None) == text


def test_a_draft_lists_its_rules_when_it_has_several():
    rules = ["From now on, always use pnpm.", "From now on, never deploy on Fridays."]
    assert draft(" ".join(rules)).rules == rules
    assert draft(rules[0]).rules == []


def test_a_rule_inside_a_long_brief_is_left_to_the_agent():
    brief = "The importer reads each row and checks it against the schema. " * 12
    assert outcome(f"{brief}Never skip a row.", PHRASES) == "hinted"


def test_quality_on_the_invented_prompts_holds():
    cases = read_cases(DATA / "tuning.jsonl")
    tally = Counter((case["capture"], outcome(case["prompt"], PHRASES)) for case in cases)
    precision, saved, noticed, false_hints = (count / total for count, total in figures(tally))
    assert precision >= 0.98 and saved >= 0.55 and noticed >= 0.85 and false_hints <= 0.12
