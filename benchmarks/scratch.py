"""A temporary project in a temporary home, driven through the real hooks in this process."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any
from unittest import mock

from leafnote.hooks.dispatch import dispatch
from leafnote.hosts import read_event
from leafnote.memory.document import write_document
from leafnote.memory.project import project_at


class Scratch:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.memory = root / ".agent" / "memory"

    def run(self, *arguments: str) -> str:
        command = [sys.executable, "-m", "leafnote", *arguments]
        return subprocess.run(command, cwd=self.root, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    def configure(self, **settings: object) -> None:
        with (self.memory / "config.yaml").open("a", encoding="utf-8") as file:
            file.writelines(f"{key}: {json.dumps(value)}\n" for key, value in settings.items())

    def set_reader(self, command: list[str]) -> None:
        personal = Path(project_at(str(self.root)).personal.folder)
        personal.mkdir(parents=True, exist_ok=True)
        (personal / "config.yaml").write_text(json.dumps({"reader": command}), "utf-8")

    def write_note(self, note: dict[str, Any]) -> None:
        fields = {key: note[key] for key in ("name", "description", "type", "tags")}
        fields |= {"created": date.today(), "metadata": {"cues": note["cues"], "always": note.get("standing", False)}}
        (self.memory / note["type"] / f"{note['name']}.md").write_text(write_document(fields, note["body"]), "utf-8")

    def fire(self, event: str, session: str, part: int = 1, **fields: str) -> str:
        """The context that the hook gives."""
        payload = {"hook_event_name": event, "session_id": session, "cwd": str(self.root), **fields}
        read = read_event(dict(payload), {"--host": "claude", "--part": str(part)})
        output: Any = dispatch(project_at(str(self.root)), read)
        if " log` " in (message := output.get("systemMessage", "")):  # A fault must not pass for a quiet hook.
            raise RuntimeError(message)
        return str(output.get("hookSpecificOutput", {}).get("additionalContext", ""))

    def start(self, session: str) -> str:
        return "\n".join(filter(None, (self.fire("SessionStart", session, n, source="startup") for n in range(1, 5))))

    def prompt(self, session: str, text: str) -> str:
        return self.fire("UserPromptSubmit", session, prompt=text)


@contextmanager
def opened(folder: Path) -> Iterator[Scratch]:
    """The project in `folder`, with this process's home moved there too."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "LEAFNOTE_", "CLAUDE"))}
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    (folder / "project").mkdir(parents=True, exist_ok=True)
    with mock.patch.dict(os.environ, {**kept, "HOME": str(folder / "home"), "PATH": path}, clear=True):
        yield Scratch(folder / "project")


@contextmanager
def new_project(language: str) -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder).resolve()) as project:
        project.run("init", "--host", "none", "--lang", language)
        yield project
