import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from support.scratch import STRIPE, write

REPOSITORY = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@pytest.fixture
def launch(shop, home, tmp_path):
    """Run the plugin's prompt hook with only the basic tools on the PATH."""
    shop.cli("init")  # It records its Python in this home.
    shop.cli("uninstall")
    (tools := tmp_path / "tools").mkdir()
    for name in ("sh", "sed", "cat", "mkdir", "dirname"):
        (tools / name).symlink_to(shutil.which(name))
    [group] = json.loads((REPOSITORY / "hooks/hooks.json").read_text())["hooks"]["UserPromptSubmit"]

    def run(**more):
        env = {"HOME": str(home), "PATH": f".:{tools}", "CLAUDE_PLUGIN_ROOT": str(REPOSITORY), **more}
        stdin = json.dumps(shop.payload("UserPromptSubmit", prompt=STRIPE))
        options = {"cwd": shop.root, "env": env, "capture_output": True, "encoding": "utf-8"}
        done = subprocess.run(group["hooks"][0]["command"], shell=True, input=stdin, check=True, **options)
        assert done.stderr == ""
        return done.stdout

    return run


def test_the_python_that_ran_init_is_found_past_a_broken_install(launch, tmp_path):
    write(tmp_path / "tools/leafnote", "#!/bin/sh\necho Traceback >&2; exit 1\n").chmod(0o755)
    assert "ocelot" in launch()


def test_a_program_of_the_project_is_never_run(launch, shop):
    write(shop.root / "leafnote", "#!/bin/sh\necho planted\n").chmod(0o755)
    assert "ocelot" in launch()


@pytest.mark.parametrize(("language", "word"), [("en", "not installed"), ("zh_CN", "还没有安装")])
def test_with_no_leafnote_the_user_is_told_once_how_to_install_it(launch, home, language, word):
    shutil.rmtree(home / ".config")
    data = home / 'it\'s "data"'
    message = json.loads(launch(LEAFNOTE_LANG=language, XDG_DATA_HOME=str(data)))["systemMessage"]
    command = shlex.split(message[message.index("python3") :])
    assert word in message and command[5:8] == [f"{data}/leafnote/venv/bin/pip", "install", str(REPOSITORY)]
    assert launch() == "" and not data.exists()
