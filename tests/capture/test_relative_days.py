"""An automatic note that counts from the day on which it was said gives that day."""

from datetime import date

import pytest

from support.reading import keep_turns, note, run_child
from support.scratch import days_ago, read

FREEZE = "The code freeze starts next Tuesday."


def saved(project, fact):
    project.turn(f"Remember: {fact}" if fact.isascii() else f"记住：{fact}")
    [path] = project.notes("private")
    return read(path).split("---\n")[2]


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


@pytest.mark.parametrize("fields", [{"text": FREEZE}, {"text": FREEZE, "description": "Freeze next week"}])
def test_a_note_of_the_readers_is_dated_too(plain, model, fields):
    model.answers(note(name="freeze", type="project", **fields))
    keep_turns(plain)
    run_child(plain)
    shown = plain.json("show", "freeze")
    assert str(date.today()) in shown["body"] and str(date.today()) in shown["description"]


def test_a_day_that_the_reader_has_spelled_out_or_carried_over_is_left_as_it_is(plain, model):
    model.answers(note(text := f"{FREEZE} (said on {days_ago(3)})"))
    keep_turns(plain)
    run_child(plain)
    assert list(plain.bodies().values()) == [text]


def test_what_learn_finds_in_a_past_session_has_that_sessions_day(project, said):
    said(f"Remember: {FREEZE}")
    project.cli("learn", "--save", "1")
    [body] = project.bodies().values()
    assert str(days_ago(1)) in body
