"""A scratch project that is driven as a user and a host drive it, in this process or in a new one."""

import contextlib
import io
import json
import shutil
import subprocess
import sys
import uuid
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from unittest import mock

import yaml

from leafnote.cache.cache import cache_path
from leafnote.cache.opening import open_memory
from leafnote.commands import app, console
from leafnote.hooks import run
from leafnote.memory.places import NOTE_LAYERS, TYPES
from leafnote.memory.project import project_at
from leafnote.memory.state import state_path
from leafnote.system import launcher

PROGRAM = [sys.executable, *launcher.PYTHON_ARGUMENTS]
STRIPE = "the stripe webhooks handler charged a customer twice"
RULE = "From now on, always run the linter before you commit."


def days_ago(days):
    return date.today() - timedelta(days=days)


def write(path, text):
    """Write the text's own line ends, on any system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def read(path):
    return path.read_bytes().decode()


def markdown(fields, body):
    return f"---\n{yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=9999)}---\n\n{body}\n"


def frontmatter(path):
    return yaml.safe_load(path.read_text("utf-8").split("---\n")[1])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def holders(folder, word):
    """The files below `folder` that have the word, in their bytes or in their name."""
    return [path for path, data in contents(folder).items() if word.encode() in data or word in path.name]


@dataclass
class Done:
    code: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err


@dataclass
class Reply:
    output: dict

    @property
    def context(self):
        return self.output.get("hookSpecificOutput", {}).get("additionalContext", "")

    @property
    def message(self):
        return self.output.get("systemMessage", "")

    @property
    def held(self):
        """The reason, if the call was held."""
        specific = self.output.get("hookSpecificOutput", {})
        return specific.get("permissionDecisionReason") or self.output.get("reason", "")


class Scratch:
    """Tests learn only from here where the private layer, the cache and the state lie."""

    def __init__(self, root):
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()
        self.memory = self.root / ".agent/memory"
        self.data = self.memory / "v3/data"

    @property
    def project(self):
        return project_at(str(self.root))

    @property
    def private(self):
        return Path(self.project.private.folder)

    @property
    def cache_folder(self):
        return Path(self.project.cache_folder)

    @property
    def state_folder(self):
        return Path(self.project.state_folder)

    @property
    def personal(self):
        return Path.home() / ".config/leafnote/memory"

    def folder(self, layer):
        return self.memory if layer == "team" else getattr(self, layer)

    def shown(self, path):
        """A path as messages give it."""
        return self.project.shown(str(path))

    def database(self, kind):
        """The file of the `cache` or of the `state`."""
        return Path({"cache": cache_path, "state": state_path}[kind](self.project))

    def derived_files(self):
        """Every file of the cache and of the state."""
        folders = {self.cache_folder, self.state_folder}
        return sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())

    def derived_bytes(self):
        paths = self.derived_files()
        assert self.database("cache") in paths
        return b"".join(path.read_bytes() for path in paths)

    def delete_derived_files(self):
        for folder in {self.cache_folder, self.state_folder}:
            shutil.rmtree(folder, ignore_errors=True)

    def outbox_files(self):
        return sorted(self.state_folder.glob("outbox*/*"))

    def files(self, layer="team"):
        """The bytes of each file of a layer."""
        return contents(self.folder(layer))

    def open(self):
        """The `Memory`, as a command gets it."""
        return open_memory(str(self.root), "private")

    def git(self, *arguments, check=True):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, encoding="utf-8", check=False)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def clone(self, root, remote=""):
        """With `remote`, it looks as if it had been cloned from there."""
        self.git("clone", "-q", ".", root)
        clone = Scratch(root)
        if remote:
            clone.git("remote", "set-url", "origin", remote)
        return clone

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "save")

    def cli(self, *arguments, check=True, stdin=""):
        """Run a command in this process."""
        out, err, code = io.StringIO(), io.StringIO(), 0
        console.templates.cache_clear()
        streams = {
            "argv": ["leafnote", *map(str, arguments)],
            "stdin": io.StringIO(stdin),
            "stdout": out,
            "stderr": err,
        }
        with contextlib.chdir(self.root), mock.patch.multiple(sys, **streams):
            try:
                app.run()
            except SystemExit as stop:
                code = stop.code or 0
        assert not check or code == 0, out.getvalue() + err.getvalue()
        return Done(code, out.getvalue(), err.getvalue())

    def json(self, *arguments, check=True):
        return json.loads(self.cli(*arguments, "--json", check=check).out)

    def process(self, *arguments, stdin=b"", **options):
        """Run leafnote in a process of its own."""
        command = [*PROGRAM, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, cwd=self.root, capture_output=True, check=False, **options)
        return Done(done.returncode, done.stdout.decode(), done.stderr.decode())

    def payload(self, event, session="s", **fields):
        return {"hook_event_name": event, "session_id": session, "cwd": str(self.root), **fields}

    def fire(self, event, session="s", host="claude", part=1, scope="", **fields):
        """Run a hook in this process."""
        with mock.patch.object(run, "_read_payload", return_value=self.payload(event, session, **fields)):
            return Reply(run._answer(["--host", host, "--part", str(part), "--scope", scope], event))

    def start(self, session="s", source="startup", **options):
        return self.fire("SessionStart", session, source=source, **options)

    def prompt(self, text, session="s", **options):
        return self.fire("UserPromptSubmit", session, prompt=text, **options)

    def stop(self, session="s", **fields):
        return self.fire("Stop", session, **fields)

    def tool(self, name, session="s", agent_id="", **tool_input):
        return self.fire("PreToolUse", session, tool_name=name, tool_input=tool_input, agent_id=agent_id)

    def new_session(self):
        session = uuid.uuid4().hex
        self.start(session)
        return session

    def ask(self, text):
        """The context for the first prompt of a new session."""
        return self.prompt(text, self.new_session()).context

    def turn(self, text):
        session = self.new_session()
        return self.prompt(text, session), self.stop(session)

    def configure(self, layer="team", **settings):
        path = self.folder(layer) / "config.yaml"
        old = yaml.safe_load(read(path)) if path.exists() else None
        write(path, yaml.safe_dump({**(old or {}), **settings}))

    def note(self, name, body, type="project", description=None, age=0, layer="team", **more):
        fields = {"name": name, "description": description or name.replace("-", " "), "type": type}
        fields |= {"created": days_ago(age), "tags": ["misc"], **more}
        return write(self.folder(layer) / type / f"{name}.md", markdown(fields, body))

    def notes(self, layer="team"):
        folder = self.folder(layer)
        return sorted(path for type in TYPES for path in (folder / type).glob("*.md"))

    def all_notes(self):
        return [path for layer in NOTE_LAYERS for path in self.notes(layer)]

    def names(self, layer="team"):
        return sorted(path.stem for path in self.notes(layer))

    def bodies(self, layer="private", archived=False):
        """The text of each note by its name, as a command finds them."""
        found = self.open().layer_at(self.project.folder_for(layer))
        return {note.name: note.body for note in (found.archive if archived else found.live).notes}

    def index(self, layer="team"):
        return read(self.folder(layer) / "MEMORY.md")

    def tree(self, labels, assignments, core=(), at=None):
        """Replace the tree. `labels` holds each leaf's path and label."""
        folder = at or self.data
        shutil.rmtree(folder, ignore_errors=True)
        for path, label in labels.items():
            write(folder / f"leaves/{path}.md", markdown({"path": path, "in_core": path in core}, label))
        write(folder / "assignments.json", json.dumps(assignments))
        write(folder / "core.json", json.dumps({"alwaysOn": list(core)}))
