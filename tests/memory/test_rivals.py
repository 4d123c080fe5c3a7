import pytest

from benchmarks.capture import load_phrases
from leafnote.memory.rivals import relations

PHRASES = load_phrases()
PNPM = "Install and run scripts with pnpm, never npm\nUse pnpm here. **Why:** npm writes a second lockfile."


def relation(new, old, phrases):
    return relations(new, {"old": old}, phrases).get("old", "")


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("Remember: always run the linter before committing", "From now on, always run the linter before you commit."),
        ("before you commit, run the linter", "Run the linter before committing. **Why:** CI rejects it otherwise."),
        ("no, we use pnpm here", PNPM),
        ("use pnpm, not npm", PNPM),
        ("run the linter before you commit", "Before you commit, run the linter."),
        ("Never use mocks. Use a real database.", "Never use mocks. Use a real database."),
        ("don't push to main", "Never push to main"),
        ("stop adding emoji to commit messages", "Never add emoji to commit messages"),
        ("never mock the database, because it hid a bug", "Do not mock the database"),
        ("Don't forget to update the changelog", "Always update the changelog"),
        ("indent with 4 spaces", "Always indent with 4 spaces."),
        ("以后注释都用中文写", "注释一律用中文写"),
        ("记住：提交之前一定要跑 lint", "提交前先跑 lint"),
        ("别直接推 master", "永远不要直接推 master"),
    ],
)
def test_a_rule_said_again_is_the_same(new, old):
    assert relation(new, old, PHRASES) == "same"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("we moved to pnpm", "use yarn"),
        ("we moved from pnpm to bun", PNPM),
        ("we switched from yarn to pnpm", "From now on use yarn to install packages"),
        ("use npm, not pnpm", PNPM),
        ("never squash", "always squash"),
        ("indent with 2 spaces", "indent with 4 spaces"),
        ("indent with tabs", "indent with 4 spaces"),
        ("use Alpha not Beta", "use Beta not Alpha"),
        ("I prefer composition over inheritance", "I prefer inheritance over composition"),
        ("never run the linter before you commit", "always run the linter before you commit"),
        ("run the linter after you commit", "run the linter before you commit"),
        ("migrate before you deploy", "deploy before you migrate"),
        ("deploy billing from main", "deploy billing from develop"),
        ("use structlog for logging", "use loguru for logging"),
        ("the staging region is eu-west-1", "the staging region is us-east-1"),
        ("target Python 3.12", "target Python 3.9"),
        ("mocking the database is fine", "never mock the database"),
        ("以后注释用英文写", "注释一律用中文写"),
        ("我们换成 pnpm 了", "以后都用 yarn"),
        ("以后都用 pnpm", "always use yarn"),
        ("提交前不要跑 lint", "提交前先跑 lint"),
        ("缩进用两个空格", "缩进用四个空格"),
        ("Use pnpm to install dependencies", "Use yarn to install dependencies"),
        ("We moved to pnpm", "Use yarn to install dependencies"),
        ("用 pnpm 安装依赖", "用 yarn 安装依赖"),
        ("我们改用 pnpm 了", "用 yarn 安装依赖"),
        ("From now on, always write new services in C#.", "From now on, always write new services in C++."),
        ("Ana reviews the changes of Bo", "Bo reviews the changes of Ana"),
    ],
)
def test_a_changed_rule_is_a_rival(one, other):
    assert relation(one, other, PHRASES) == relation(other, one, PHRASES) == "rival"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("always run the tests before you commit", "always run the linter before you commit"),
        ("never push to main", "always rebase on main"),
        ("never commit secrets", "write commit messages in English"),
        ("never commit generated files", "always run the linter before you commit"),
        ("keep functions under 40 lines", "indent with 4 spaces"),
        ("reply in Chinese", "write comments in English"),
        ("cache the pnpm store in CI", "never mock the database"),
        ("提交信息用英文", "注释用中文"),
        ("不要提交日志文件", "提交前先跑测试"),
        ("", PNPM),
        ("Deploy with Helm. **Why:** npm scripts drifted.", "Never use npm. **Why:** it writes a second lockfile."),
        ("always write docstrings", "always write changelogs"),
        ("keep answers short", "keep functions short"),
        ("never log passwords", "log requests as JSON"),
        ("Store dates in UTC", "Store prices in cents"),
    ],
)
def test_rules_on_different_subjects_are_unrelated(one, other):
    assert relation(one, other, PHRASES) == relation(other, one, PHRASES) == ""


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("run the linter and the formatter before you commit", "run the linter before you commit"),
        ("never push", "never push to main"),
        ("copy data from staging to production", "copy data from production to staging"),
        ("Ana owns search", "Ana owns billing, Bo owns search"),
        ("Ana owns search, Bo owns billing", "Ana owns billing, Bo owns search"),
        ("I prefer mocks to fakes", "I prefer fakes to mocks"),
        ("小王审小李的代码", "小李审小王的代码"),
        ("never commit to main", "never commit secrets to main"),
        ("always use docker", "Run the integration tests of the billing service in docker"),
        ("run the tests", "Run the tests only when asked"),
        ("use pnpm", "Use yarn. We tried to use pnpm and it broke the build."),
    ],
)
def test_a_wider_or_narrower_rule_is_not_the_same(new, old):
    assert relation(new, old, PHRASES) != "same"
