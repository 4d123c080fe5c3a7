"""`learn`: the inbox of notes that are proposed from what the user said."""

import re
import unicodedata
from dataclasses import replace
from typing import Annotated

import typer

from leafnote.capture import inbox
from leafnote.capture.history import project_prompts
from leafnote.capture.inbox import Candidate
from leafnote.capture.proposals import propose
from leafnote.commands import console, shapes
from leafnote.commands.console import InLayer, Json, say, tell, warn
from leafnote.commands.notes import tell_added
from leafnote.hosts.sessions import Tally
from leafnote.memory.memory import Memory
from leafnote.memory.places import PRIVATE, TEAM

app = typer.Typer()

RANGE = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")
Numbers = Annotated[list[str] | None, typer.Option(metavar="N")]


@app.command()
def learn(save: Numbers = None, drop: Numbers = None, layer: InLayer = None, as_json: Json = False) -> None:
    saving, dropping, into = _numbers(save), _numbers(drop), str(layer or PRIVATE)
    memory, report = console.memory(into), Report(as_json)
    memory.project.folder_for(into)  # A layer that is not there is refused before the long reading.
    listed = [one for one in inbox.waiting(memory.project) if one.number] if save or drop else []
    if not ((save or drop) and inbox.has_list(memory.project)):
        _read(memory, report)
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


class Report:
    """What was read and settled. It is told as it happens, or kept for `--json`."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.tally = Tally()
        self.settled: dict[str, list[object]] = {"saved": [], "known": [], "dropped": []}

    def keep(self, memory: Memory, candidate: Candidate, layer: str) -> None:
        is_known = inbox.is_known(memory, candidate)
        change = None if is_known else inbox.keep(memory, candidate, layer)
        shape = shapes.added(memory, change) if change else shapes.deferred(layer)
        self.settled["known" if is_known else "saved"].append(
            candidate.number if is_known else {"number": candidate.number, **shape}
        )
        if not self.as_json:
            console.line(f"{candidate.number}. {candidate.note.text}", "bold")
            if change:
                tell_added(memory, change)
            else:
                tell("learn_known" if is_known else "left_for_hook", layer=layer)

    def drop(self, memory: Memory, candidate: Candidate) -> None:
        inbox.drop(memory, candidate)
        self.settled["dropped"].append(candidate.number)
        if not self.as_json:
            tell("learn_dropped", number=candidate.number)

    def shape(self, listed: list[Candidate]) -> shapes.Shape:
        counts = {"sessions": len(self.tally.sessions), "prompts": self.tally.prompts, "damaged": self.tally.damaged}
        return {**counts, "candidates": list(map(shapes.candidate, listed)), **self.settled}


def _numbers(given: list[str] | None) -> list[int]:
    """From `1,3 5-7`."""
    plain = re.sub(r"\s*[-–~]\s*", "-", unicodedata.normalize("NFKC", ",".join(given or ())))
    found = [RANGE.fullmatch(word) for word in re.findall(r"[^\s,;、]+", plain)]
    spans = [range(int(one[1]), int(one[2] or one[1]) + 1) if one else range(0) for one in found]
    if given and not (spans and all(spans)):
        raise typer.BadParameter(say("learn_bad_pick"))
    return [number for span in spans for number in span]


def _read(memory: Memory, report: Report) -> None:
    with console.progress("learn_reading") as advance:
        report.tally.on_progress = lambda tally: advance(tally.bytes_done, tally.bytes_total)
        prompts = project_prompts(memory.project, report.tally)
        inbox.take_proposals(memory, propose(prompts, memory.phrases))


def _show(memory: Memory, report: Report, listed: list[Candidate], layer: str) -> None:
    tally = report.tally
    if tally.prompts or not listed:
        tell("learn_read" if tally.prompts else "learn_no_history", prompts=tally.prompts, sessions=len(tally.sessions))
    if tally.damaged:
        warn("learn_damaged", count=tally.damaged)
    if not listed:
        if tally.prompts:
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
