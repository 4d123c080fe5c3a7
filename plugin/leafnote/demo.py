"""Play the whole loop in a temporary project, through the real hooks."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from leafnote import launcher
from leafnote.files import read_text, write_text
from leafnote.formats.document import change_fields
from leafnote.sources.memory_folder import MEMORY
from leafnote.wording.templates import Templates


@dataclass
class Scene:
    title: str
    said: str  # What the user typed or the agent tried.
    context: str  # What the model is given.
    message: str  # What the user is shown.


class Stage:
    def __init__(self, folder: str, language: str) -> None:
        self.root = os.path.join(os.path.realpath(folder), "shop")
        os.makedirs(os.path.join(self.root, MEMORY))
        own = {"CLAUDE_PROJECT_DIR": self.root, "XDG_CONFIG_HOME": folder, "LEAFNOTE_LANG": language}
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", "")])
        self.env = {**os.environ, **own, "LEAFNOTE_WORKSPACE": "", "PATH": path}

    def run(self, *arguments: str, stdin: str = "") -> str:
        command = [sys.executable, *launcher.PYTHON_ARGUMENTS, *arguments]
        return subprocess.run(
            command, input=stdin, cwd=self.root, env=self.env, stdout=subprocess.PIPE, encoding="utf-8", check=True
        ).stdout

    def hook(self, event: str, session: str, **fields: object) -> tuple[str, str]:
        payload = {"hook_event_name": event, "session_id": session, "cwd": self.root, **fields}
        output = json.loads(self.run("hook", "--host", "claude", stdin=json.dumps(payload)) or "{}")
        specific = output.get("hookSpecificOutput", {})
        text = specific.get("additionalContext") or specific.get("permissionDecisionReason", "")
        return text, output.get("systemMessage", "")


def play(templates: Templates) -> Iterator[Scene]:
    def say(key: str) -> str:
        return templates(f"demo.{key}")

    def prompt(key: str, session: str) -> Scene:
        return Scene(
            say(key), say(f"{key}_prompt"), *stage.hook("UserPromptSubmit", session, prompt=say(f"{key}_prompt"))
        )

    with tempfile.TemporaryDirectory(prefix="leafnote-demo-") as folder:
        stage = Stage(folder, templates.language)
        stage.run("init", "--host", "none", "--lang", templates.language)
        stage.run("leaf", "add", "shop/payments", say("leaf_label"))
        stage.run("add", say("preference"), "--type", "user", "--name", "short-answers")
        stage.run("add", say("fact"), "--type", "project", "--name", "stripe-webhooks", "--leaf", "shop/payments")
        stage.run("add", say("rule"), "--type", "project", "--name", "pnpm-not-npm", "--command", "npm install")
        stage.run("add", say("old_rule"), "--name", "release-freeze")

        yield Scene(say("start"), "", *stage.hook("SessionStart", "monday", source="startup"))
        yield prompt("routed", "monday")
        yield prompt("quiet", "monday")
        command = {"command": "cd web && npm install left-pad"}
        yield Scene(
            say("held"),
            f"$ {command['command']}",
            *stage.hook("PreToolUse", "monday", tool_name="Bash", tool_input=command),
        )
        taught = prompt("taught", "monday")
        taught.message = stage.hook("Stop", "monday")[1]
        yield taught
        stage.hook("SessionStart", "tuesday", source="startup")
        yield prompt("recalled", "tuesday")

        old = os.path.join(stage.root, MEMORY, "feedback", "release-freeze.md")
        days = {"created": date.today() - timedelta(91), "expires": date.today() - timedelta(1)}
        write_text(old, change_fields(read_text(old), days))
        yield Scene(say("expired"), "", "", stage.hook("SessionStart", "spring", source="startup")[1])
