"""`learn`: propose notes from past sessions, and let the user pick."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from leafnote.actions import learning
from leafnote.actions.learning import Lesson, Proposal, Saved
from leafnote.cli import console
from leafnote.cli.console import InLayer, Json, say, tell, warn
from leafnote.cli.notes import tell_audience
from leafnote.hosts.past import Tally
from leafnote.problem import Problem
from leafnote.text.secrets import MASK
from leafnote.vocabulary import PRIVATE, TEAM

app = typer.Typer()

RANGE = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")


@app.command()
def learn(
    save: Annotated[list[str] | None, typer.Option(metavar="N")] = None, layer: InLayer = None, as_json: Json = False
) -> None:
    numbers = _numbers(",".join(save or ()))
    if save and not numbers:
        raise typer.BadParameter(say("learn_bad_pick"))
    project, into = console.project(layer), layer.value if layer else PRIVATE
    project.folder_for(into)  # A layer that is not there is refused before the long reading.
    with _progress() as tally:
        lesson = learning.as_last_listed(project, tally) if save else learning.propose(project, tally)
    picked = learning.pick(lesson, numbers)
    if not (as_json or save):
        _tell_found(lesson)
        if lesson.proposals and sys.stdin.isatty() and sys.stdout.isatty():
            picked = _ask(lesson, into)
        elif lesson.proposals:
            tell("learn_how_to_save", layer=layer and layer.value)
    for proposal in picked:
        lesson.saved.append(saved := learning.save(project, proposal, into, by_agent=not sys.stdout.isatty()))
        if not as_json:
            _tell_saved(saved, into)
    if as_json:
        console.print_json(lesson.shape(project, into))


def _numbers(text: str) -> list[int]:
    """From `1,3 5-7`. Empty if any of it is something else."""
    plain = re.sub(r"\s*[-–~]\s*", "-", unicodedata.normalize("NFKC", text))
    numbers: list[int] = []
    for word in re.findall(r"[^\s,;、]+", plain):
        found = RANGE.fullmatch(word)
        if not (found and (span := range(int(found[1]), int(found[2] or found[1]) + 1))):
            return []
        numbers += span
    return numbers


@contextmanager
def _progress() -> Iterator[Tally]:
    terminal = Console(stderr=True)
    with Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as bar:
        task = bar.add_task(say("learn_reading"), total=None)
        yield Tally(lambda tally: bar.update(task, completed=tally.bytes_done, total=tally.bytes_total))


def _tell_found(lesson: Lesson) -> None:
    history = lesson.history
    tell("learn_read" if history.prompts else "learn_no_history", prompts=history.prompts, sessions=history.sessions)
    if history.damaged:
        warn("learn_damaged", count=history.damaged)
    if lesson.proposals:
        rows = ((one.number, one.candidate.sessions, one.last, one.candidate.text) for one in lesson.proposals)
        console.table(["number", "sessions", "last", "said"], rows, whole=3)
    elif history.prompts:
        tell("learn_all_known" if history.candidates else "learn_nothing")


def _ask(lesson: Lesson, layer: str) -> list[Proposal]:
    while answer := typer.prompt(say("learn_ask", layer=layer), default="", show_default=False).strip():
        try:
            if numbers := _numbers(answer):
                return learning.pick(lesson, numbers)
            warn("learn_bad_pick")
        except Problem as problem:
            console.complain(problem)
    tell("aborted")
    return []


def _tell_saved(saved: Saved, layer: str) -> None:
    proposal, added = saved.proposal, saved.added
    console.line(f"{proposal.number}. {proposal.candidate.text}", "bold")
    if not added:
        tell("learn_known" if proposal.is_known else "left_for_hook", layer=layer)
        return
    note = added.note
    console.line(say("added", path=note.path, expires=note.expires), "green")
    tell_audience(note)
    if note.type == "user" and note.layer != TEAM:
        tell("learn_core")
    if saved.missed_core:
        warn("learn_core_full")
    if MASK in note.text:
        warn("masked")
    for other in added.evicted:
        warn("evicted", name=other.name, type=other.type)
    for rival in added.rivals[:3]:
        warn("rival", name=rival.name, text=rival.description)
