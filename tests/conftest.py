import os
import shutil
import sys
from unittest import mock

import pytest
from hypothesis import settings

from leafnote.text import phrases
from support.scratch import Scratch, write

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


def move_home(folder, monkeypatch):
    write(folder / ".gitconfig", "[user]\nname = dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n")
    for name in [name for name in os.environ if name.startswith(OUTSIDE_INFLUENCES)]:
        monkeypatch.delenv(name)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    for name, value in {"HOME": folder, "USERPROFILE": folder, "LANG": "C.UTF-8", "COLUMNS": 300, "PATH": path}.items():
        monkeypatch.setenv(name, str(value))
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home folder of its own, and sees none of the user's settings."""
    return move_home(tmp_path / "home", monkeypatch)


@pytest.fixture(autouse=True, scope="session")
def phrases_compiled_once():
    """Compiling the bundled phrases again for each new project would be half of the suite's time."""
    merge, merged = phrases.merge, {}

    def remembering(catalogs):
        if (key := repr(catalogs)) not in merged:
            merged[key] = merge(catalogs)
        return merged[key]

    with mock.patch.object(phrases, "merge", remembering):
        yield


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
