"""How this installation of leafnote is started from a shell."""

from __future__ import annotations

import os
import sys

SCRIPT = "leafnote.exe" if os.name == "nt" else "leafnote"
# -E and -P keep PYTHONPATH and the working folder, and so the user's project, out of the import path.
# `-m` would import modules that cost a hook a twentieth of its time.
PYTHON_ARGUMENTS = ("-EP", "-Xutf8", "-c", "import leafnote.__main__")


def on_path() -> bool:
    folders = os.environ.get("PATH", "").split(os.pathsep)
    return any(os.path.isabs(folder) and os.path.isfile(os.path.join(folder, SCRIPT)) for folder in folders)


def through_python() -> str:
    """A command that works with any PATH."""
    return " ".join(map(_quoted, (sys.executable, *PYTHON_ARGUMENTS)))


def through_powershell() -> str:
    """The same for PowerShell, where a quoted path is only a string until `&` runs it."""
    python = sys.executable.replace(os.sep, "/").replace("'", "''")
    return " ".join((f"& '{python}'", *map(_quoted, PYTHON_ARGUMENTS)))


def script_beside(python: str) -> str:
    """The `leafnote` of the environment that `python` belongs to, quoted for a shell."""
    return _quoted(os.path.join(os.path.dirname(python), SCRIPT))


def by_full_path() -> str:
    is_there = os.path.isfile(os.path.join(os.path.dirname(sys.executable), SCRIPT))
    return script_beside(sys.executable) if is_there else through_python()


def agent_command(same_path: bool = True) -> str:
    """The shortest command that works in a shell, which may or may not have this process's PATH."""
    return "leafnote" if same_path and on_path() else by_full_path()


def _quoted(path: str) -> str:
    return shell_word(path.replace(os.sep, "/"))


def shell_word(text: str) -> str:
    """Like `shlex.quote`, which would put every Chinese name in quotes too."""
    is_plain = text and all(sign.isalnum() or sign in "@%+=:,./-_" for sign in text)
    return text if is_plain else "'" + text.replace("'", "'\"'\"'") + "'"


def start_detached(folder: str, *arguments: str) -> None:
    """Run a command of ours that outlives the hook and its host."""
    import subprocess  # Too slow to import in every hook.

    command, nothing = [sys.executable, *PYTHON_ARGUMENTS, *arguments], subprocess.DEVNULL
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    subprocess.Popen(
        command, stdin=nothing, stdout=nothing, stderr=nothing, cwd=folder, start_new_session=True, creationflags=flags
    )
