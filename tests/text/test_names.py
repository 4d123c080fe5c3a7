import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafnote.text.names import keywords


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("From now on, always run the linter before you commit.", "run-linter-commit"),
        ("以后提交前都要先跑单元测试", "commit-unit-test"),
        ("記住：回答都用中文", "reply-chinese"),
        ("用 pnpm 装依赖", "pnpm-dependency"),
        ("Use Python 3.12", "python-3-12"),
        ("Always back up the database before a migration", "backup-database-migration"),
        ("Log in to staging with SSO", "login-staging-sso"),
        ("Log in JSON", "log-json"),
        ("I'll start the server myself", "start-server-myself"),
        ("Update the OpenAPI spec too", "update-openapi-spec"),
        ("删除文件之前先问我一下", "delete-file"),
        ("开发时调用支付接口", "develop-call-payment-api"),
    ],
)
def test_filler_goes_and_chinese_is_glossed(text, name):
    assert "-".join(keywords(text, 4)) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("never use npm", "no-npm"),
        ("Use pnpm instead of npm", "pnpm-no-npm"),
        ("Stop using emojis", "no-emojis"),
        ("不要直接推到主分支", "no-push-main-branch"),
        ("别用 npm", "no-npm"),
        ("用 pnpm 而不是 npm", "pnpm-no-npm"),
        ("npm 不要用", "no-npm"),
        ("代码里不加注释", "code-no-comment"),
        ("数据库只能读，不能写", "database-no-write"),
        ("日志不要删", "log-no-delete"),
    ],
)
def test_a_negation_is_kept(text, name):
    assert "-".join(keywords(text, 4)) == name


@pytest.mark.parametrize(
    "text",
    [
        "No, use uv",
        "Don't forget the changelog",
        "Stop the server first",
        "不对，要用 pnpm",
        "别忘了更新文档",
        "特别是别名",
    ],
)
def test_what_only_looks_like_a_negation_is_none(text):
    assert "no" not in keywords(text, 5)


def test_a_tight_limit_never_turns_a_rule_into_its_opposite():
    rule = "Never squash or rebase the kubernetes manifests"
    assert keywords(rule, 2) == ["no", "squash"]
    assert keywords(rule, 1) == []


def test_pinyin_is_the_last_resort():
    assert keywords("魑和魍", 4) == ["chi", "wang"]


@pytest.mark.parametrize("text", ["", "🎉", "Never do that", "please remember this"])
def test_a_text_with_nothing_telling_gives_nothing(text):
    assert keywords(text, 4) == []


@given(st.text() | st.text("不别要提交测试 no't-Aé1"), st.integers(0, 6))
def test_any_text_gives_distinct_ascii_words_within_the_limit(text, limit):
    found = keywords(text, limit)
    assert len(found) == len(set(found)) <= limit
    assert all(re.fullmatch("[a-z0-9]+", word) for word in found)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Миграции запускаем только вручную", "migratsii-zapuskaem-vruchnuyu"),
        ("Не используй npm", "no-ispolzuy-npm"),
        ("Der Server ist nur mit dem VPN zu erreichen", "server-vpn-erreichen"),
        ("別のテストを使う", "tesuto"),
        ("배포 스크립트", "baepo-seukeulibteu"),
        ("Use C# or C++, not C", "csharp-cpp-no-c"),
    ],
)
def test_any_language_gives_telling_words(text, name):
    assert "-".join(keywords(text, 4)) == name
