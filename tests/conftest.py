import json
import os
import shutil
import sys
import time
from contextlib import contextmanager

import jinja2
import pytest
import typer
from hypothesis import settings

from leafnote.commands import app
from leafnote.system import launcher
from leafnote.text import phrases, wording
from leafnote.text.languages import BUNDLED
from support.reading import ScriptedReader
from support.scratch import Scratch, read, write

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

OUTSIDE_INFLUENCES = (
    "LEAFNOTE_",
    "CLAUDE",
    "CODEX_",
    "GEMINI_",
    "COPILOT_",
    "QWEN_",
    "CURSOR_",
    "GIT_",
    "XDG_",
    "LC_",
    "PLUGIN_",
    "FORCE_COLOR",
    "VISUAL",
    "PYTHONDONTWRITEBYTECODE",
)
# Git's maintenance would go on in the background, while a test copies or removes the repository.
GIT_CONFIG = "[user]\nname = dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n"


def move_home(folder, monkeypatch):
    write(folder / ".gitconfig", GIT_CONFIG)
    for name in [name for name in os.environ if name.startswith(OUTSIDE_INFLUENCES)]:
        monkeypatch.delenv(name)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    for name, value in {"HOME": folder, "USERPROFILE": folder, "LANG": "C.UTF-8", "COLUMNS": 300, "PATH": path}.items():
        monkeypatch.setenv(name, str(value))
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home folder of its own, and sees none of the user's settings."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # The outbox may lie there.
    return move_home(tmp_path / "home", monkeypatch)


@pytest.fixture
def other_home(tmp_path):
    """For a `with` block that runs as another person, or on another machine that has the same checkout."""

    @contextmanager
    def moved(name="other"):
        with pytest.MonkeyPatch.context() as monkeypatch:
            yield move_home(tmp_path / f"{name} home", monkeypatch)

    return moved


@pytest.fixture(autouse=True, scope="session")
def derived_once():
    """Parsing and compiling the same bundled texts for each command and project would be most of the suite's time."""

    def remembering(function, key=lambda *arguments: arguments):
        results = {}

        def call(*arguments):
            if (known := key(*arguments)) not in results:
                results[known] = function(*arguments)
            return results[known]

        return call

    app.program(wording.Templates("en", BUNDLED))  # A module that is first imported under freezegun keeps its clock.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(phrases, "merge", remembering(phrases.merge, repr))
        patch.setattr(wording, "read_yaml", remembering(wording.read_yaml))
        compile = remembering(jinja2.Environment.compile, lambda sandbox, text: text)
        patch.setattr(wording.Sandbox, "compile", compile)
        patch.setattr(typer.main, "get_params_from_function", remembering(typer.main.get_params_from_function))
        patch.setattr(os, "fsync", lambda descriptor: None)  # No test cuts the power.
        yield


@pytest.fixture(autouse=True)
def hooks_answer(monkeypatch):
    """`doctor` starts a process for each registered command. The tests of that check override this fixture."""
    monkeypatch.setattr("leafnote.commands.doctor.hooks._failure", lambda *_: "")


@pytest.fixture
def plain(tmp_path):
    """An empty memory folder with no git. It starts no process, which keeps the tests of single parts fast."""
    scratch = Scratch(tmp_path / "plain")
    scratch.memory.mkdir(parents=True)
    return scratch


@pytest.fixture
def bare(tmp_path):
    """An empty git repository, at a path with a space."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    scratch = Scratch(tmp_path / "my project")
    scratch.git("init", "-q")
    return scratch


@pytest.fixture(scope="session")
def initialised(tmp_path_factory):
    """The files that `init` leaves, made once. They name no path of the project, so a copy is as good."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    scratch = Scratch(tmp_path_factory.mktemp("initialised"))
    with pytest.MonkeyPatch.context() as monkeypatch:
        move_home(tmp_path_factory.mktemp("home"), monkeypatch)
        scratch.git("init", "-q")
        scratch.cli("init", "--lang", "en")
    return scratch.root


@pytest.fixture
def project(bare, initialised):
    """`bare` after `leafnote init --lang en`."""
    shutil.copytree(initialised, bare.root, ignore=shutil.ignore_patterns("*.sample", "*.db"), dirs_exist_ok=True)
    return bare


@pytest.fixture
def shop(project):
    """One core note and two routed ones. Each body holds an animal that is named nowhere else."""
    project.configure(start_budget=0)
    project.note("short-answers", "Keep every answer under ten lines, marmot.", "user")
    project.note("stripe-webhooks", "Deduplicate them by event id, ocelot.", description="Stripe webhooks arrive twice")
    project.note("stock-check", "导出前必须先锁定批次，穿山甲。", description="订单导出前先校验库存")
    labels = {
        "people/user": "Who the user is and how they like replies.",
        "money/payments": "Stripe webhooks, refunds, chargebacks and payouts.",
        "ops/warehouse": "仓库、库存、订单导出、盘点与补货。",
    }
    members = {
        "short-answers": ["people/user"],
        "stripe-webhooks": ["money/payments"],
        "stock-check": ["ops/warehouse"],
    }
    project.tree(labels, members, core=["people/user"])
    return project


@pytest.fixture
def model(tmp_path, plain, monkeypatch):
    """The user's reader, in every project. The child that a hook would start is only counted."""
    if os.name != "posix":
        pytest.skip("the scripted reader needs a POSIX shell")
    scripted = ScriptedReader(tmp_path / "model")
    plain.configure("personal", reader=scripted.command)
    monkeypatch.setattr(launcher, "start_detached", lambda *arguments: scripted.children.append(arguments))
    return scripted


@pytest.fixture
def said(home, bare):
    """Adds prompts to Claude Code's history, each in a new session and later than the last."""
    path = write(home / ".claude/history.jsonl", "")

    def say(*texts, folder=bare.root):
        for text in texts:
            number = read(path).count("\n")
            at = (time.time() - 86_400 + 60 * number) * 1000
            line = {"display": text, "timestamp": at, "project": str(folder), "sessionId": f"s{number}"}
            write(path, f"{read(path)}{json.dumps(line)}\n")

    return say
