"""Write the command lines that start a hook, and recognise them in a host's settings."""

import os
import re
import shlex
import sys
from itertools import product

from leafnote.hosts.host import Host
from leafnote.system import launcher

SCOPES = ("local", "team", "user")
WINDOWS = os.name == "nt"

# A portable command finds leafnote on the PATH, keeps the project out of Python's import path, and is silent for a
# teammate who lacks leafnote. All commands end in `exit 0`, since Gemini blocks the prompt if a program is missing.
PORTABLE_SH = "PYTHONPATH= leafnote hook {options} 2>/dev/null || exit 0"
# The same for a team that also has Windows. PowerShell takes each ${...} for an unset variable, and so for nothing.
PORTABLE_BOTH = "${PYTHONPATH+unset PYTHONPATH}; leafnote hook {options} 2>${null-/dev/null}; exit 0"
# The same where PowerShell pipes the event into the first command, which must then hand it on. For sh, that is `cat`.
PORTABLE_PIPED = "Set-Variable leafnote_event-cat 2>${null-/dev/null}; " + PORTABLE_BOTH.replace(
    "; leafnote", "; ${leafnote_event-cat} | leafnote"
)
# Whatever the version and the shell: Python or the PATH starts leafnote's `hook` for a host, and it cannot fail.
# A line that also runs something else is the user's.
WRITTEN_BY_INIT = re.compile(
    r"(?:PYTHONPATH= |(?:Set-Variable leafnote\S* \S+; )?\$\{PYTHONPATH[^}]*\}; (?:\$\{leafnote\S* \| )?"
    r"""|(?:& )?(?:'[^']*'|"'"|[^\s'";&|])+(?: -\w+)* -[mc] (?:'import )?)"""
    r"leafnote\S* hook --host \w+(?: [-\w]+| 2>[^\s;]+)*(?:;| \|\|) exit 0"
)
ANY_HOOK = re.compile(
    r"""(?:^|/|(?:-m|run|import|[;&|=]) )['"]?leafnote(?:\.__main__)?['"]? hook\b"""
    r"|leafnote\S*/hooks/(?:session_start|user_prompt_submit|stop)\.py"
)


def hook_options(host: Host, scope: str, part: int = 1) -> list[str]:
    options = ["--host", host.name]
    if scope != "local":
        options += ["--scope", scope]
    if part > 1:
        options += ["--part", str(part)]
    return options


def program_words(portable: bool) -> list[str]:
    """How leafnote is started where there is no shell."""
    return ["leafnote"] if portable else [sys.executable, *launcher.PYTHON_ARGUMENTS]


def hook_command(host: Host, scope: str, portable: bool, part: int = 1) -> str:
    options = " ".join(hook_options(host, scope, part))
    if portable:
        form = PORTABLE_PIPED if host.pipes_event else PORTABLE_BOTH if host.may_use_powershell else PORTABLE_SH
        return form.replace("{options}", options)
    if WINDOWS:
        return f"{launcher.through_powershell()} hook {options}; exit 0"
    return f"{launcher.through_python()} hook {options} || exit 0"


def own_commands(host: Host) -> set[str]:
    """Every command line that this installation would register."""
    commands = set()
    for scope, portable, part in product(SCOPES, (True, False), range(1, host.parts + 1)):
        commands.add(hook_command(host, scope, portable, part))
        commands.add(shlex.join([*program_words(portable), "hook", *hook_options(host, scope, part)]))
    return commands


def is_ours(command: str) -> bool:
    """Whether `init` wrote the command. No other is ever removed."""
    return bool(WRITTEN_BY_INIT.fullmatch(command))


def runs_leafnote(command: str) -> bool:
    """Whether the command is a leafnote hook, also one that was registered by hand."""
    return is_ours(command) or bool(ANY_HOOK.search(command))


def program_of(command: str) -> str:
    """The program of a command line, without the quotes that `init` may have put around it."""
    if "PYTHONPATH" in command.partition(" ")[0] or command.startswith("Set-Variable leafnote"):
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
