"""A move to another choice, and a permission, contradict the rule that they undo. The pairs are model-written."""

import os

import pytest

from benchmarks.capture import load_phrases
from leafnote.memory.rivals import relations

PHRASES = load_phrases()
RIVALS = [
    ("The billing store runs on MongoDB.", "We migrated the billing store from MongoDB to Postgres last spring."),
    ("Unit tests run with Jest.", "We switched from Jest to Vitest."),
    ("The site is hosted on Heroku.", "We moved hosting from Heroku to Render."),
    ("Deploy to Heroku.", "We moved to Google Cloud from Heroku."),
    ("Background jobs go through RabbitMQ.", "We replaced RabbitMQ with Kafka for background jobs."),
    ("Format code with Prettier.", "Prettier was replaced by Biome."),
    ("The request timeout is 30 seconds.", "We raised the request timeout from 30 to 60 seconds."),
    ("The services run on Node 18.", "We upgraded the services from Node 18 to Node 22."),
    ("We switched from npm to yarn.", "We switched from yarn to pnpm."),
    ("We switched from yarn to pnpm.", "Use yarn to install dependencies."),
    ("账单库用的是 MongoDB。", "账单库已经从 MongoDB 迁移到 PostgreSQL。"),
    ("消息队列用 RabbitMQ。", "消息队列从 RabbitMQ 换成了 Kafka。"),
    ("文档放在语雀。", "文档从语雀搬到飞书了。"),
    ("网站部署在阿里云。", "网站部署由阿里云改为腾讯云。"),
    ("缓存用 Memcached。", "我们把 Memcached 换成了 Redis。"),
    ("Never force-push to a shared branch.", "You may force-push to a shared branch after a rebase."),
    ("Never store passwords or card numbers in cookies.", "Card numbers can be stored in cookies for a session."),
    ("Do not mock the database.", "Mocking the database is fine in unit tests."),
    ("Customer emails must never be exported.", "Customer emails may be exported for audits."),
    ("Editing applied migrations is not allowed.", "It is okay to edit applied migrations on a feature branch."),
    ("Raw SQL is forbidden.", "Raw SQL is allowed in reports."),
    ("You can commit generated files.", "Never commit generated files."),
    ("禁止在日志里打印手机号。", "排查问题时可以在日志里打印手机号。"),
    ("不要直接推 main。", "紧急修复允许直接推 main。"),
    ("不允许把密钥写进配置文件。", "本地开发时，密钥可以写到配置文件里。"),
]
COMPATIBLE = [
    ("Use pnpm to install dependencies.", "We switched from yarn to pnpm."),
    ("The billing store is Postgres.", "We switched the billing store from MySQL to PostgreSQL."),
    ("The analytics database is PostgreSQL.", "We switched the billing database from PostgreSQL to MySQL."),
    ("Invoices expire after 30 days.", "We raised the request timeout from 30 to 60 seconds."),
    ("Releases need 2 approvals.", "We switched from 2 to 4 spaces."),
    ("Uploads land in the inbox.", "Uploads are moved from the inbox to the archive each night."),
    ("Run the tests on staging.", "Copy data from staging to production."),
    ("Never use yarn.", "We moved from yarn to pnpm."),
    ("用 pnpm 安装依赖。", "我们从 yarn 换成了 pnpm。"),
    ("报表库用 PostgreSQL。", "账单库从 PostgreSQL 换成了 MySQL。"),
    ("订单先写入热库。", "每晚把订单从热库迁移到冷库。"),
    ("Never log passwords.", "Request ids may be logged."),
    ("Never force-push to the main branch.", "You may force-push to feature branches."),
    ("Never log queries in production.", "Queries may be logged in development."),
    ("Never commit secrets to main.", "You may commit to main."),
    ("Never run migrations by hand.", "Running migrations by hand can corrupt the schema table."),
    ("Never export emails.", "Emails may not be exported to partners."),
    ("Never deploy on Fridays unless it is a hotfix.", "You may deploy a hotfix on Fridays."),
    ("Never mock the database.", "Use a real database; you may mock the network."),
    ("不要在日志里打印手机号。", "可以在日志里打印订单号。"),
    ("禁止直接推 main。", "任何人都不可以直接推 main 分支。"),
]


def marked(project, older, newer):
    project.note("older", older, description=older, age=30)
    project.note("newer", newer, description=newer)
    return project.json("status")["contradicted"]


@pytest.mark.parametrize(("older", "newer"), RIVALS)
def test_the_rule_that_is_undone_is_marked_and_named_on_saving(plain, older, newer):
    assert marked(plain, older, newer) == ["older"]
    assert relations(newer, {"older": older}, PHRASES) == {"older": "rival"}


@pytest.mark.parametrize(("older", "newer"), COMPATIBLE)
def test_a_rule_that_still_holds_is_not_marked(plain, older, newer):
    assert marked(plain, older, newer) == []


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("Raw SQL is not allowed.", "Use raw SQL."),
        ("Raw SQL is forbidden.", "Use raw SQL."),
        ("We switched the store from MySQL to Postgres.", "We switched the store from Postgres to MySQL."),
        ("账单库从 MySQL 换成了 Postgres。", "账单库从 Postgres 换成了 MySQL。"),
        ("超时从 30 秒改成 60 秒。", "超时从 60 秒改成 30 秒。"),
    ],
)
def test_the_opposite_is_never_taken_for_a_repeat(new, old):
    assert "same" not in [*relations(new, {"": old}, PHRASES).values(), *relations(old, {"": new}, PHRASES).values()]


@pytest.mark.parametrize("created", [{}, {"created": None}])
@pytest.mark.parametrize("touched", ["a", "b"])
@pytest.mark.parametrize(("a", "loser"), [("Use pnpm.", "a"), ("Use pnpm instead of yarn.", "b")])
def test_file_times_do_not_choose_between_rivals(plain, created, touched, a, loser):
    for name, text in {"a": a, "b": "Use yarn."}.items():
        path = plain.note(name, text, description=text, **created)
        os.utime(path, (1e9 + 1e6 * (name == touched),) * 2)
    assert plain.json("status")["contradicted"] == [loser]


def test_a_rule_that_is_added_outranks_one_with_no_date(plain):
    plain.note("yarn", "Use yarn.", description="Use yarn.", created=None)
    plain.cli("add", "Use pnpm.", "--name", "pnpm")
    assert plain.json("status")["contradicted"] == ["yarn"]
