"""An automatic note that counts from the day on which it was said gives that day."""

from datetime import date

import pytest

from support.scratch import read


def saved(project, fact):
    project.turn(f"Remember: {fact}" if fact.isascii() else f"记住：{fact}")
    [note] = project.notes("private")
    return read(note).split("---\n")[2]


@pytest.mark.parametrize(
    "fact",
    [
        "the code freeze starts in 10 days",
        "the audit is in about six weeks",
        "the contract runs out in 5 business days",
        "the old API goes away in a couple of months",
        "the cluster was rebuilt 3 days ago",
        "the launch is two weeks from now",
        "the vendor audits us in the next 4 days",
        "the certificate expires on Friday",
        "代码冻结10天后开始",
        "旧接口十五天之后下线",
        "合同 3 个月后到期",
        "集群是两周前重建的",
        "距离封版还有 5 天",
        "代码冻结周五结束",
        "灰度星期三下午截止",
        "主干冻结到周四",
    ],
)
def test_a_relative_day_is_dated(plain, fact):
    assert str(date.today()) in saved(plain, fact)


@pytest.mark.parametrize(
    "fact",
    [
        "delivery times are counted in business days",
        "backups are kept for 30 days",
        "we never deploy on Fridays",
        "payroll runs in the last week of a quarter",
        "备份保留 30 天",
        "周五不发版",
        "迭代每周五结束",
        "每个月底对账",
    ],
)
def test_a_span_or_a_day_that_recurs_is_not(plain, fact):
    assert str(date.today()) not in saved(plain, fact)
