"""`demo`: play the whole loop in a temporary project, through the real hooks."""

import json
import os
import shutil
import site
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from typing import Annotated

import typer
from rich.panel import Panel

from leafnote.commands import console
from leafnote.commands.console import Json
from leafnote.commands.drawing import draw, text
from leafnote.hosts import HOSTS
from leafnote.memory.document import change_fields
from leafnote.memory.places import MEMORY
from leafnote.system import launcher
from leafnote.system.files import read_text, write_text
from leafnote.text.languages import BUNDLED, require_language
from leafnote.text.wording import Templates

app = typer.Typer()

# Variables that start so could lead to the user's own settings, notes or past sessions.
USERS_OWN = ("LEAFNOTE_", "XDG_", "GIT_", "PLUGIN_", *(name.upper() for name in HOSTS))
OLD_PATH, NEW_PATH = "src/coupons.py", "src/discounts.py"
PAST_SESSIONS = 3
DAY = 86_400
LINES_SHOWN = 30  # Of what the model gets in one scene.


@dataclass
class Scene:
    title: str
    said: str  # What the user typed or the agent tried.
    context: str  # What the model is given.
    message: str  # What the user is shown.


class Stage:
    """A project in a home folder of its own."""

    def __init__(self, folder: str, templates: Templates) -> None:
        self.home = os.path.realpath(folder)
        self.root = os.path.join(self.home, "shop")
        self.templates = templates
        os.makedirs(os.path.join(self.root, MEMORY))
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(USERS_OWN)} | {
            "HOME": self.home,
            "USERPROFILE": self.home,
            "PYTHONUSERBASE": site.getuserbase(),  # Where `pip install --user` put leafnote.
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", "")]),
            "GIT_CONFIG_NOSYSTEM": "1",
            "LEAFNOTE_LANG": templates.wording,
            "TTY_COMPATIBLE": "0",  # No colour codes in what is captured.
        }

    def say(self, key: str, **values: object) -> str:
        return self.templates(f"demo.{key}", **values)

    def path(self, file: str) -> str:
        return os.path.join(self.root, *file.split("/"))

    def run(self, *arguments: str, stdin: str = "") -> str:
        return self._output([sys.executable, *launcher.PYTHON_ARGUMENTS, *arguments], stdin)

    def git(self, *arguments: str) -> None:
        # Git's maintenance would go on in the background while the folder is removed.
        settings = ("-c", "maintenance.auto=false", "-c", "user.name=demo", "-c", "user.email=demo@example.com")
        self._output(["git", *settings, *arguments])

    def _output(self, command: list[str], stdin: str = "") -> str:
        return subprocess.run(
            command, input=stdin, cwd=self.root, env=self.env, stdout=subprocess.PIPE, encoding="utf-8", check=True
        ).stdout.rstrip()

    def hook(self, event: str, session: str, **fields: object) -> tuple[str, str]:
        payload = {"hook_event_name": event, "session_id": session, "cwd": self.root, **fields}
        output = json.loads(self.run("hook", "--host", "claude", stdin=json.dumps(payload)) or "{}")
        specific = output.get("hookSpecificOutput", {})
        text = specific.get("additionalContext") or specific.get("permissionDecisionReason", "")
        return text, output.get("systemMessage", "")

    def prompt(self, key: str, session: str) -> Scene:
        text = self.say(f"{key}_prompt")
        return Scene(self.say(key), text, *self.hook("UserPromptSubmit", session, prompt=text))

    def shell(self, key: str, session: str, event: str, command: str, error: str = "") -> Scene:
        fields = {"tool_name": "Bash", "tool_input": {"command": command}, "error": error}
        return Scene(self.say(key), f"$ {command}\n{error}".rstrip(), *self.hook(event, session, **fields))


@app.command()
def demo(lang: Annotated[str | None, typer.Option(metavar="LANG")] = None, as_json: Json = False) -> None:
    if lang:
        require_language(lang, BUNDLED)
    words = Templates(lang or console.templates().language, BUNDLED)
    if as_json:
        console.print_json([asdict(scene) for scene in play(words)])
        return
    for number, scene in enumerate(play(words), 1):
        console.line(f"\n{number}. {scene.title}", "bold")
        if scene.said:
            console.line(scene.said if scene.said.startswith("$") else f"> {scene.said}", "cyan")
        if scene.context or not scene.message:
            lines = (scene.context or words("demo.nothing")).split("\n")
            if (more := len(lines) - LINES_SHOWN) > 1:
                lines[LINES_SHOWN:] = [words("demo.lines_left_out", count=more)]
            shown = text("\n".join(lines))
            draw(Panel(shown, title=words("demo.model_gets"), title_align="left", border_style="dim"))
        if scene.message:
            console.line(scene.message, "green")
    console.line("\n" + words("demo.next"))


def play(templates: Templates) -> Iterator[Scene]:
    with tempfile.TemporaryDirectory(prefix="leafnote-demo-") as folder:
        stage, has_git = Stage(folder, templates), bool(shutil.which("git"))
        _before_leafnote(stage, has_git)
        stage.run("init", "--host", "none", "--lang", templates.wording)
        yield from _first_day(stage)
        _add_notes(stage)
        yield from _at_work(stage)
        if has_git:  # Only git's history tells a renamed file from one that never was.
            yield _renamed(stage)
        yield _expired(stage)


def _before_leafnote(stage: Stage, has_git: bool) -> None:
    """Some code, rules that were written for Cursor, and a history of Claude Code."""
    write_text(stage.path(OLD_PATH), "LIMIT = 1\n")
    write_text(stage.path(".cursor/rules/shop.mdc"), stage.say("rule_file"))
    lines = (
        {
            "display": stage.say(f"past_prompt_{number}"),
            "timestamp": (time.time() - number * DAY) * 1000,
            "project": stage.root,
            "sessionId": f"past-{number}",
        }
        for number in range(1, PAST_SESSIONS + 1)
    )
    write_text(os.path.join(stage.home, ".claude", "history.jsonl"), "\n".join(map(json.dumps, lines)))
    if has_git:
        stage.git("init", "--quiet")
        stage.git("add", ".")
        stage.git("commit", "-m", "Start the shop")


def _first_day(stage: Stage) -> Iterator[Scene]:
    stage.hook("SessionStart", "first", source="startup")
    yield stage.prompt("section", "first")
    yield Scene(stage.say("learned"), "$ leafnote learn", "", stage.run("learn"))
    stage.run("learn", "--save", "1")


def _add_notes(stage: Stage) -> None:
    fact = ("--type", "project", "--name")
    stage.run("leaf", "add", "shop/payments", stage.say("leaf_label"))
    stage.run("add", stage.say("fact"), *fact, "stripe-webhooks", "--leaf", "shop/payments")
    stage.run("add", stage.say("rule"), *fact, "pnpm-not-npm", "--command", "npm install")
    stage.run("add", stage.say("remedy"), *fact, "test-database", "--leaf", "code/testing")
    stage.run("add", stage.say("citing", path=OLD_PATH), *fact, "coupon-limit")
    stage.run("add", stage.say("old_rule"), "--name", "release-freeze")
    stage.run("add", stage.say("standing"), "--name", "ask-before-commit", "--always")


def _at_work(stage: Stage) -> Iterator[Scene]:
    yield Scene(stage.say("start"), "", *stage.hook("SessionStart", "monday", source="startup"))
    yield stage.prompt("routed", "monday")
    yield stage.prompt("quiet", "monday")
    yield stage.shell("held", "monday", "PreToolUse", "cd web && npm install left-pad")
    error = 'OperationalError: FATAL: role "ci_runner" does not exist'
    yield stage.shell("failed", "monday", "PostToolUseFailure", "pytest", error)
    taught = stage.prompt("taught", "monday")
    taught.message = stage.hook("Stop", "monday")[1]
    yield taught
    stage.hook("SessionStart", "tuesday", source="startup")
    yield stage.prompt("recalled", "tuesday")


def _renamed(stage: Stage) -> Scene:
    stage.git("mv", OLD_PATH, NEW_PATH)
    stage.git("commit", "-m", "Rename coupons")
    return stage.prompt("renamed", "tuesday")


def _expired(stage: Stage) -> Scene:
    old = stage.path(f"{MEMORY}/feedback/release-freeze.md")
    days = {"created": date.today() - timedelta(91), "expires": date.today() - timedelta(1)}
    write_text(old, change_fields(read_text(old), days))
    return Scene(stage.say("expired"), "", "", stage.hook("SessionStart", "spring", source="startup")[1])
