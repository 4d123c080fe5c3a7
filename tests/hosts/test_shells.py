"""The registered commands in the shells that hosts run them in. PowerShell stands in for Windows."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support.scratch import STRIPE, read, write

POWERSHELL = shutil.which("pwsh")
# Gemini CLI adds this to a hook's command in PowerShell.
PASS_ON_EXIT_CODE = "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"


def run_prompt_hook(shop, shell, **variables):
    [group] = json.loads(read(shop.root / ".gemini/settings.json"))["hooks"]["BeforeAgent"]
    command = group["hooks"][0]["command"]
    if shell == "pwsh" and not POWERSHELL:
        pytest.skip("pwsh is not on the PATH")
    in_powershell = [POWERSHELL, "-NoProfile", "-Command", command + PASS_ON_EXIT_CODE]
    env = {**os.environ, "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off", **variables}
    event = json.dumps(shop.payload("BeforeAgent", prompt=STRIPE))
    options = {"input": event, "cwd": shop.root, "env": env, "capture_output": True, "text": True}
    return subprocess.run(
        in_powershell if shell == "pwsh" else [shutil.which(shell), "-c", command], check=True, **options
    )


@pytest.mark.parametrize("shell", ["sh", "bash", "pwsh"])
def test_one_team_command_serves_every_shell(shop, shell):
    shop.cli("init", "--host", "gemini", "--scope", "team")
    shop.commit()
    done = run_prompt_hook(shop, shell)
    assert "ocelot" in done.stdout and done.stderr == "" and shop.git("status", "--porcelain") == ""
    assert run_prompt_hook(shop, shell, PATH=os.defpath).stdout == ""


def test_the_team_command_keeps_the_project_out_of_the_import_path(shop):
    shop.cli("init", "--host", "gemini", "--scope", "team")
    write(shop.root / "json.py", "raise SystemExit\n")
    assert "ocelot" in run_prompt_hook(shop, "sh", PYTHONPATH=str(shop.root)).stdout


def test_on_windows_a_personal_command_is_powershell(shop, tmp_path, monkeypatch):
    (odd := tmp_path / "it's $my env").symlink_to(sys.prefix)
    monkeypatch.setattr(sys, "executable", str(odd / "bin/python"))
    monkeypatch.setattr("leafnote.hosts.commands.WINDOWS", True)
    shop.cli("init", "--host", "gemini", "--host", "claude")
    assert '"shell": "powershell"' in read(shop.root / ".claude/settings.local.json")
    assert "ocelot" in run_prompt_hook(shop, "pwsh").stdout
    odd.unlink()
    assert run_prompt_hook(shop, "pwsh").stdout == ""
    shop.cli("uninstall")
    assert not (shop.root / ".gemini").exists() and not (shop.root / ".claude").exists()
