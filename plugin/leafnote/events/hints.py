"""The one line that asks the agent to save what a prompt says."""

from __future__ import annotations

import time

from leafnote import launcher
from leafnote.cache.records import Item
from leafnote.session import queue
from leafnote.text.plain import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache
    from leafnote.capture.judge import Verdict
    from leafnote.hosts.event import Event
    from leafnote.recall.gate import Decision
    from leafnote.session.habits import Habit
    from leafnote.session.ledger import Ledger

LONGEST_QUOTE = 160


def hints(event: Event, cache: Cache, ledger: Ledger, verdict: Verdict, decision: Decision) -> list[Item]:
    """At most one. It names a note that the new one may repeat or replace."""
    command = launcher.agent_command(event.host.keeps_path)
    if habit := _habit(cache, ledger, verdict, decision):
        text = cache.say("hint_habit", text=clip(habit.text, LONGEST_QUOTE), count=habit.sessions, leafnote=command)
        return [Item("hint", "", "", text, "hint", "habit")]
    if not verdict.hint:
        return []
    related = _relations(cache, verdict.topic, decision)
    rivals = [name for name, kind in related.items() if kind == "rival"]
    close = [*rivals, *related, *(choice.name for choice in decision.notes if choice.form == "whole")]
    key, name = ("hint_rival" if rivals else "hint_close", close[0]) if close else ("hint", "")
    return [Item("hint", name, "", cache.say(key, name=name, leafnote=command), "hint")]


def _habit(cache: Cache, ledger: Ledger, verdict: Verdict, decision: Decision) -> Habit | None:
    """An instruction that recurs and is in no note. The first time, Stop tells the user unless the agent saves it."""
    if not verdict.instructions or verdict.draft:
        return None
    from leafnote.session import habits

    habit = habits.count(ledger, ledger.session, verdict.instructions)
    if not habit or "same" in _relations(cache, habit.text, decision).values():
        return None
    if habit.is_new:
        from leafnote.capture.drafting import Draft

        queue.enqueue(ledger, ledger.session, Draft(habit.text, "feedback", queue.HABIT), time.time())
    return habit


def _relations(cache: Cache, text: str, decision: Decision) -> dict[str, str]:
    if not (compared := cache.texts_to_compare([choice.name for choice in decision.notes])):
        return {}
    from leafnote.capture.likeness import relations

    return relations(text, compared, cache.phrases())
