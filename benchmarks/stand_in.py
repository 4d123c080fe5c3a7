"""Put a model in the reader's place, through `learn --request` and `learn --answer`, and ask another to judge."""

import argparse
import json
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.scratch import Scratch, new_project
from leafnote.capture.asking import answer_in
from leafnote.memory.contents import Contents
from leafnote.memory.project import project_at


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="a command that reads a request and prints the answer; default: rules only")
    parser.add_argument("--judge", help="the same for the model that judges; default: nothing is judged")
    parser.add_argument("--answers", type=Path, required=True, help="a folder that keeps the answers, for a rerun")


class Model:
    """Its answers are kept under `name` by their number, so that a run can go on or be repeated."""

    def __init__(self, command: str, folder: Path, name: str) -> None:
        self.command, self.folder, self.calls = command, folder / name.replace("/", "+"), 0
        self.folder.mkdir(parents=True, exist_ok=True)

    def answer_file(self, request: str) -> Path:
        self.calls += 1
        if not (kept := self.folder / f"{self.calls:04}.json").exists():
            command = shlex.split(self.command)
            kept.write_bytes(subprocess.run(command, input=request.encode(), stdout=subprocess.PIPE, check=True).stdout)
        return kept

    def judge(self, instructions: str, **material: object) -> list[Any]:
        request = json.dumps({"instructions": instructions, **material}, ensure_ascii=False, indent=0)
        return list(answer_in(self.answer_file(request).read_text("utf-8"), "verdicts")["verdicts"])


class Conversation:
    """Plays turns through the hooks. Where a hook would start the reader, the model reads before the next turn."""

    def __init__(self, project: Scratch, model: Model | None, started: mock.Mock) -> None:
        self.project, self.model, self.started = project, model, started
        self.count = Counter[str]()
        self.saved: list[str] = []  # The text of each note that was ever saved.
        self.saved_at: list[int] = []  # How many prompts had been played by then.

    def start(self, session: str) -> str:
        context = self.project.start(session)
        self.count.update(sessions=1, start=len(context))
        self._read()
        return context

    def prompt(self, session: str, text: str) -> str:
        context = self.project.prompt(session, text)
        self.count.update(prompts=1, later=len(context))
        return context

    def stop(self, session: str, reply: str) -> None:
        self.project.fire("Stop", session, last_assistant_message=reply)
        self._read()

    def _read(self) -> None:
        while self.model and self.started.called and (request := self.project.run("learn", "--request")):
            self.count.update(calls=1, bytes=len(request.encode()))
            self.project.run("learn", "--answer", str(self.model.answer_file(request)))
        self.started.reset_mock()
        memory = Contents(project_at(str(self.project.root)))
        self.saved += [note.body for note in memory.notes + memory.evicted if note.body not in self.saved]
        self.saved_at += [self.count["prompts"]] * (len(self.saved) - len(self.saved_at))


@contextmanager
def conversation(language: str, model: Model | None) -> Iterator[Conversation]:
    with new_project(language) as project, mock.patch("leafnote.system.launcher.start_detached") as started:
        project.run("init", "--host", "none", "--reader", "host" if model else "off")
        yield Conversation(project, model, started)


def costs(count: Counter[str]) -> str:
    prompts = count["prompts"]
    return (
        f"{100 * count['calls'] / prompts:.0f} calls for 100 prompts, {count['bytes'] / prompts:.0f} bytes a prompt; "
        f"context: {count['start'] / count['sessions']:.0f} characters a start, {count['later'] / prompts:.0f} a prompt"
    )
