"""Write the command lines that start a hook, and recognise them in a host's settings."""

import os
import shlex
import sys
from itertools import product

from leafnote import launcher
from leafnote.hosts.host import Host

SCOPES = ("local", "team", "user")
SCRIPTS = ("hooks/session_start.py", "hooks/user_prompt_submit.py", "hooks/stop.py")
IMPORT = shlex.join(launcher.HOOK_ARGUMENTS[2:])
WINDOWS = os.name == "nt"

# A portable command finds leafnote on the PATH, keeps the project out of Python's import path, and is silent for a
# teammate who lacks leafnote. All commands end in `exit 0`, since Gemini blocks the prompt if a program is missing.
PORTABLE_SH = "PYTHONPATH= leafnote hook {options} 2>/dev/null || exit 0"
# The same for a team that also has Windows. PowerShell takes each ${...} for an unset variable, and so for nothing.
PORTABLE_BOTH = "${PYTHONPATH+unset PYTHONPATH}; leafnote hook {options} 2>${null-/dev/null}; exit 0"
PORTABLE_STARTS = tuple(form.partition(" hook ")[0] for form in (PORTABLE_SH, PORTABLE_BOTH))


def hook_options(host: Host, scope: str, part: int = 1) -> list[str]:
    options = ["--host", host.name]
    if scope != "local":
        options += ["--scope", scope]
    if part > 1:
        options += ["--part", str(part)]
    return options


def program_words(portable: bool) -> list[str]:
    """How leafnote is started where there is no shell."""
    return ["leafnote"] if portable else [sys.executable, *launcher.HOOK_ARGUMENTS]


def hook_command(host: Host, scope: str, portable: bool, part: int = 1) -> str:
    options = " ".join(hook_options(host, scope, part))
    if portable:
        return (PORTABLE_BOTH if host.may_use_powershell else PORTABLE_SH).replace("{options}", options)
    if WINDOWS:
        return f"{launcher.through_powershell(launcher.HOOK_ARGUMENTS)} hook {options}; exit 0"
    return f"{launcher.through_python(launcher.HOOK_ARGUMENTS)} hook {options} || exit 0"


def own_commands(host: Host) -> set[str]:
    """Every command line that this installation, or its last release, would register."""
    commands = set()
    for scope, portable, part in product(SCOPES, (True, False), range(1, host.parts + 1)):
        options = hook_options(host, scope, part)
        commands.add(hook_command(host, scope, portable, part))
        commands.add(PORTABLE_SH.format(options=" ".join(options)))
        commands.add(f"{launcher.through_python()} hook {' '.join(options)} || exit 0")
        commands.add(shlex.join([*program_words(portable), "hook", *options]))
    return commands


def is_ours(command: str) -> bool:
    """Whether `init` wrote the command. No other is ever removed."""
    program, _, options = command.partition(" hook --host ")
    is_program = program in PORTABLE_STARTS or program.endswith((" -m leafnote", f" {IMPORT}"))
    return is_program and options.endswith((" || exit 0", "; exit 0"))


def runs_leafnote(command: str) -> bool:
    """Whether the command is a leafnote hook, also one that was registered by hand."""
    if command.startswith(PORTABLE_STARTS) or IMPORT in command:
        return " hook " in command
    words = [word.strip("'\"") for word in command.split()]
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        is_program = word.endswith("/leafnote") or (word == "leafnote" and before in ("", "-m", "run"))
        if (is_program and after == "hook") or ("leafnote" in word and word.endswith(SCRIPTS)):
            return True
    return False


def program_of(command: str) -> str:
    """The program of a command line, without the quotes that `init` may have put around it."""
    if command.startswith(PORTABLE_STARTS):
        return "leafnote"
    if command.startswith("& '"):
        return command[3:].partition("' -")[0].replace("''", "'")
    if command.startswith("'"):
        return command[1:].partition("' -")[0].partition("' hook")[0].replace("'\"'\"'", "'")
    return command.split()[0]


def is_portable(command: str) -> bool:
    return program_of(command) == "leafnote"


def can_start(command: str) -> bool:
    """Whether the leafnote that a registered command names is there."""
    program = program_of(command)
    if program == "leafnote":
        return launcher.on_path()
    if not is_ours(command):
        return os.path.isfile(program) or not os.path.isabs(program)
    # A virtual environment that was made anew has its Python back, but not leafnote.
    script = os.path.join(os.path.dirname(program), launcher.SCRIPT)
    return program == sys.executable.replace(os.sep, "/") or (os.path.isfile(program) and os.path.isfile(script))
