"""`learn`: the inbox of notes that are proposed from what the user said."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from math import ceil
from typing import Annotated

import typer

from leafnote.cache.opening import open_memory
from leafnote.capture import asking, inbox, reader
from leafnote.capture.answer import save_sure, take_answer
from leafnote.capture.history import project_prompts
from leafnote.capture.inbox import Candidate
from leafnote.capture.proposals import propose
from leafnote.capture.turns import HOST, OFF, Turn
from leafnote.commands import console, shapes
from leafnote.commands.console import InLayer, Json, say, tell, warn
from leafnote.commands.notes import tell_added
from leafnote.hosts.sessions import PastPrompt, Tally
from leafnote.memory.memory import HOOK, Change, Memory
from leafnote.memory.places import PRIVATE, TEAM
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.text.plain import utf8_bytes

app = typer.Typer()

RANGE = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")
Numbers = Annotated[list[str] | None, typer.Option(metavar="N")]
WAIT_FOR_READER = reader.CALLS_OF_A_CHILD * asking.DEADLINE_SECONDS
MOST_PAST = 600  # The past prompts that one `learn` sends.


@app.command()
def learn(
    save: Numbers = None,
    drop: Numbers = None,
    layer: InLayer = None,
    yes: Annotated[bool, typer.Option("--yes", "-y")] = False,
    request: Annotated[bool, typer.Option("--request")] = False,
    answer: Annotated[str | None, typer.Option(metavar="FILE")] = None,
    as_json: Json = False,
) -> None:
    saving, dropping, into = _numbers(save), _numbers(drop), str(layer or PRIVATE)
    memory, report = console.memory(into), Report(as_json)
    memory.project.folder_for(into)  # A layer that is not there is refused before the long reading.
    if request:
        _print_request(memory, report)
        return
    listed = [one for one in inbox.waiting(memory.project) if one.number] if save or drop else []
    if not ((save or drop) and inbox.has_list(memory.project)):
        with asking.only_reader(WAIT_FOR_READER) if answer or memory.config.reader != OFF else nullcontext():
            if answer:
                _take_answer(memory, report, answer)
            else:
                _read(memory, report, yes)
        listed = inbox.new_list(memory)
    to_save, to_drop = inbox.pick(listed, saving), inbox.pick(listed, dropping)
    for candidate in to_save:
        report.keep(memory, candidate, into)
    for candidate in to_drop:
        report.drop(memory, candidate)
    if as_json:
        console.print_json(report.shape(listed))
    elif not (save or drop):
        _show(memory, report, listed, into)
    for problem in report.problems:
        console.complain(problem)
    raise typer.Exit(bool(report.problems))


@app.command(hidden=True)
def read_turns() -> None:
    """The child that a hook starts."""
    memory = open_memory(".", actor=HOOK)
    if memory.config.reader != OFF:
        reader.read_unasked(memory)


class Report:
    """What was read and settled. It is told as it happens, or kept for `--json`."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.tally = Tally()
        self.settled: dict[str, list[object]] = {"saved": [], "known": [], "dropped": [], "learned": []}
        self.problems: list[Problem] = []
        self.read = 0  # The turns that a model has read.

    def learned(self, memory: Memory, saved: list[Change], count: int) -> None:
        self.read += count
        for change in saved:
            self.settled["learned"].append(shapes.added(memory, change, PRIVATE))
            if not self.as_json:
                console.line(change.note.description, "bold")
                tell_added(memory, change, PRIVATE)

    def keep(self, memory: Memory, candidate: Candidate, layer: str) -> None:
        if not self.as_json:
            console.line(f"{candidate.number}. {candidate.note.text}", "bold")
        if inbox.is_known(memory, candidate):
            self.settled["known"].append(candidate.number)
            if not self.as_json:
                tell("learn_known")
            return
        change = inbox.keep(memory, candidate, layer)
        self.settled["saved"].append({"number": candidate.number, **shapes.added(memory, change, layer)})
        if not self.as_json:
            tell_added(memory, change, layer)

    def drop(self, memory: Memory, candidate: Candidate) -> None:
        inbox.drop(memory, candidate)
        self.settled["dropped"].append(candidate.number)
        if not self.as_json:
            tell("learn_dropped", number=candidate.number)

    def shape(self, listed: list[Candidate]) -> shapes.Shape:
        tally, candidates = self.tally, list(map(shapes.candidate, listed))
        found = {"sessions": len(tally.sessions), "prompts": tally.prompts}
        skipped = {"damaged": tally.damaged, "compressed": tally.compressed}
        return {**found, **skipped, "read": self.read, "candidates": candidates, **self.settled}


def _numbers(given: list[str] | None) -> list[int]:
    """From `1,3 5-7`."""
    plain = re.sub(r"\s*[-–~]\s*", "-", unicodedata.normalize("NFKC", ",".join(given or ())))
    found = [RANGE.fullmatch(word) for word in re.findall(r"[^\s,;、]+", plain)]
    spans = [range(int(one[1]), int(one[2] or one[1]) + 1) if one else range(0) for one in found]
    if given and not (spans and all(spans)):
        raise typer.BadParameter(say("learn_bad_pick"))
    return [number for span in spans for number in span]


def _past(memory: Memory, report: Report) -> Iterator[PastPrompt]:
    with console.progress("learn_reading") as advance:
        report.tally.on_progress = lambda tally: advance(tally.bytes_done, tally.bytes_total)
        yield from project_prompts(memory.project, report.tally)


def _read(memory: Memory, report: Report, is_agreed: bool) -> None:
    """What the hooks kept, then the past sessions: by the reader if the user agrees, else by the rules."""
    if memory.config.reader == OFF:
        inbox.take_proposals(memory, propose(_past(memory, report), memory.phrases))
        return
    report.learned(memory, save_sure(memory), 0)
    _send(memory, report, reader.unread(memory))
    found = list(_past(memory, report))
    past, scripted = reader.unread_past(memory, found), [prompt for prompt in found if prompt.is_scripted]
    is_working = all(problem.key == "reader_unreachable" for problem in report.problems)  # That is about one host.
    if past and is_working and _agrees(memory, past, is_agreed, report.as_json):
        inbox.take_proposals(memory, propose(scripted, memory.phrases))
        _send(memory, report, past[:MOST_PAST])
    else:
        prompts = (PastPrompt(turn.session, turn.at, turn.user) for turn in past)
        inbox.take_proposals(memory, propose([*prompts, *scripted], memory.phrases))


def _agrees(memory: Memory, past: list[Turn], is_agreed: bool, as_json: bool) -> bool:
    sent, setting = past[:MOST_PAST], memory.config.reader
    to = ", ".join(sorted({turn.host for turn in sent})) if setting == HOST else " ".join(setting)
    size, calls = sum(utf8_bytes(turn.user) for turn in sent), ceil(len(sent) / reader.MOST_TURNS)
    offer = say("learn_send", count=len(sent), size=ceil(size / 1024), calls=calls, to=to, left=len(past) - len(sent))
    console.line(offer, error=as_json)
    if not is_agreed and console.is_terminal() and not as_json:
        return typer.confirm(say("learn_send_ask"), default=True)
    if not is_agreed:
        console.line(say("learn_send_needs_yes"), "yellow", error=as_json)
    return is_agreed


def _send(memory: Memory, report: Report, waiting: list[Turn]) -> None:
    before = report.read
    with console.progress("learn_asking") as advance:

        def done(saved: list[Change], count: int) -> None:
            report.learned(memory, saved, count)
            advance(report.read - before, len(waiting))

        if waiting:
            advance(0, len(waiting))
        report.problems += reader.read_all(memory, waiting, done)


def _print_request(memory: Memory, report: Report) -> None:
    with asking.only_reader(WAIT_FOR_READER):
        waiting = reader.unread(memory) or reader.unread_past(memory, _past(memory, report))
        if waiting:
            print(asking.as_text(reader.hand_out(memory, waiting)))


def _take_answer(memory: Memory, report: Report, file: str) -> None:
    with files.about(file):
        output = sys.stdin.read() if file == "-" else files.read_text(os.path.realpath(file))
        batch = reader.handed_out(memory)
        report.learned(memory, take_answer(memory, batch, output), len(batch))


def _show(memory: Memory, report: Report, listed: list[Candidate], layer: str) -> None:
    tally = report.tally
    if report.read:
        tell("learn_was_read", count=report.read)
    elif (tally.prompts or not listed) and not report.problems:
        tell("learn_read" if tally.prompts else "learn_no_history", prompts=tally.prompts, sessions=len(tally.sessions))
    if tally.damaged:
        warn("learn_damaged", count=tally.damaged)
    if tally.compressed:
        warn("learn_compressed", count=tally.compressed)
    if not listed:
        if (tally.prompts or report.read) and not (report.settled["learned"] or report.problems):
            tell("learn_nothing")
    elif console.is_terminal():
        _settle_by_keys(memory, report, listed, layer)
    else:
        rows = (shapes.candidate(one) for one in listed)
        cells = ((row["number"], row["sessions"], row["last"], say("candidate", **row)) for row in rows)
        console.table(["number", "sessions", "last", "said"], cells, whole=3)
        tell("learn_how_to_save", layer=layer if layer != PRIVATE else "")


def _settle_by_keys(memory: Memory, report: Report, listed: list[Candidate], layer: str) -> None:
    has_team = any(team.exists for team in memory.project.teams)
    for candidate in listed:
        key = "e"
        while key == "e":
            row = shapes.candidate(candidate)
            console.line("\n" + say("learn_card", count=len(listed), **row), "dim")
            console.line(say("candidate", **row), "bold")
            key = _ask_key(has_team)
            if key == "e" and (text := console.edited(candidate.note.text).strip()):
                candidate.note = replace(candidate.note, text=text, description="")
        if key == "q":
            return
        if key == "d":
            report.drop(memory, candidate)
        elif key in "kt":
            report.keep(memory, candidate, TEAM if key == "t" else layer)


def _ask_key(has_team: bool) -> str:
    tell("learn_keys", has_team=has_team)
    while (key := typer.getchar().lower().replace("\r", "s")) not in {*"kedsq", *"t" * has_team}:
        pass
    return key
